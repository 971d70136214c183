"""Declaring a skill that needs no weapon: Move, Dodge, Change Facing and Reset."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from gunflash_engine.infinity import engagement, sight
from gunflash_engine.infinity.measuring import DodgeFacts, TemplateFacts
from gunflash_engine.infinity.slots import TrooperOrder
from gunflash_engine.infinity.turn import Turn
from gunflash_engine.kit import slots
from gunflash_engine.kit.kinds import Given, Ring
from gunflash_engine.tabletop.points import DEGREES, POINT, around, travelled
from gunflash_engine.tabletop.slots import points
from gunflash_events.base import Modifier, Number
from gunflash_events.infinity.orders import Aim, Measured, Skill, Step
from gunflash_events.infinity.troopers import Trooper
from gunflash_events.tabletop.table import Point, figure, spelt
from gunflash_projections.tabletop.geometry import TOUCH

DODGE = "infinity.dodge"
DODGE_MOVE = 2
USUAL_MOVE = 4
_MARGIN = 0.1
"""Points that are offered fall this far short of a limit, so that rounding never takes them past it."""


def _allowance(turn: Turn, mov: tuple[Number, Number]) -> Number:
    first, second = mov
    return second if any(skill.name == "move" for skill in turn.state.orders.own) else first


def _within_a_move(turn: Turn) -> list[str]:
    trooper = turn.actor
    return around(trooper.at, (_allowance(turn, trooper.mov) if trooper.mov else USUAL_MOVE) - _MARGIN, 8)


def _quarter_turns(turn: Turn) -> list[str]:
    facing = turn.actor.facing
    return [] if facing is None else [figure((facing + degrees) % 360) for degrees in (90, 180, 270)]


def _within_a_dodge(turn: Turn) -> list[str]:
    return around(turn.actor.at, DODGE_MOVE - _MARGIN, 3) if turn.actor.side != turn.attacker else []


def _rest_of_the_move(turn: Turn, path: Sequence[str], _: Given) -> Ring | None:
    if not (start := turn.actor.at):
        return None
    end, length = travelled(start, path)
    most = _allowance(turn, turn.actor.mov) if turn.actor.mov else None
    label = f"{figure(round(length, 1))}{f' of {figure(most)}' if most else ''} inches" if path else ""
    return Ring(spelt(end), max(0, (most or 0) - length), label)


def _reach_of_a_dodge(turn: Turn, *_: object) -> Ring | None:
    return Ring(spelt(turn.actor.at), DODGE_MOVE) if turn.actor.at and _within_a_dodge(turn) else None


class Move(TrooperOrder, frozen=True):
    fillers = ("to",)

    path: tuple[Point, ...] = points(
        replace(POINT, ring=_rest_of_the_move),
        many=True,
        likely=_within_a_move,
        expected=lambda turn: any(_within_a_move(turn)),
    )
    facing: Number | None = slots.option("facing", DEGREES, likely=_quarter_turns)


class Dodge(DodgeFacts, frozen=True):
    fillers = (*DodgeFacts.fillers, "to")

    to: tuple[Point, ...] = points(replace(POINT, ring=_reach_of_a_dodge), likely=_within_a_dodge)
    modifiers: tuple[Modifier, ...] = slots.drm()


class Face(TemplateFacts, frozen=True):
    facing: Number | None = slots.optional(DEGREES)
    modifiers: tuple[Modifier, ...] = slots.drm()


def move(turn: Turn, order: Move, step: Step) -> Skill:
    """With no point, a trooper that has coordinates stays where it is."""
    trooper, facing = order.trooper, order.facing
    for point in order.path:
        turn.require_on_table(point)
    path = (trooper.at, *order.path) if trooper.at else order.path
    if trooper.mov:
        length, most = sum(dist(*leg) for leg in pairwise(path)), _allowance(turn, trooper.mov)
        reason = f"That is {figure(length)} inches, and {trooper.id} moves {figure(most)}"
        turn.require(length <= most + TOUCH, "infinity.move", reason)
    return Skill(trooper.id, "move", step, (Aim(),), path=path, facing=None if facing is None else facing % 360)


def dodge(turn: Turn, order: Dodge, step: Step) -> Skill:
    trooper, told, point = order.trooper, order.measured, order.to[0] if order.to else None
    if len(order.to) > 1:
        raise turn.misread("A Dodge leads to one point.")
    if point:
        turn.require(step == "aro", DODGE, "A Dodge moves a trooper only in the Reactive Turn")
        turn.require_on_table(point)
        length = dist(trooper.at or point, point)
        reason = f"{spelt(point)} is {figure(length)} inches away, and a Dodge moves {DODGE_MOVE}"
        turn.require(length <= DODGE_MOVE + TOUCH, DODGE, reason)
        touched = " or ".join(enemy.id for enemy in sight.enemies_touching(turn.state, replace(trooper, at=point)))
        turn.require(not touched, DODGE, f"A Dodge cannot end in base contact with {touched}")
    if step == "aro":
        _note_unmeasured_lof(turn, trooper, told)
    return Skill(trooper.id, "dodge", step, (Aim(at=point, measured=told),), modifiers=order.modifiers)


def _note_unmeasured_lof(turn: Turn, dodger: Trooper, told: Measured) -> None:
    """Say so if a Dodge under a template has unmeasured LoF to the active trooper, on which a MOD of 3 hangs."""
    active = turn.state.units[turn.state.orders.skills[0].unit]
    unknown = told.lof is None and not told.through and not (dodger.at and active.at)
    if unknown and (told.under or engagement.under_template(turn.state, dodger.id, active.id)):
        remedy = f"If it has none, it Dodges at -3: {dodger.id} measure unseen"
        turn.notice(f"{dodger.id} is taken to have LoF to {active.id}. {remedy}")


def face(turn: Turn, order: Face, step: Step) -> Skill:
    """With no angle, it turns toward the active trooper."""
    aim = Aim(turn.state.orders.active, measured=order.measured)
    facing = None if order.facing is None else order.facing % 360
    return Skill(order.trooper.id, "face", step, (aim,), facing=facing, modifiers=order.modifiers)


def reset(turn: Turn, order: TemplateFacts, step: Step) -> Skill:
    return Skill(order.trooper.id, "reset", step, (Aim(turn.state.orders.active, measured=order.measured),))
