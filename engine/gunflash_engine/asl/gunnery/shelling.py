"""The order that fires ordnance."""

from typing import cast

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import FP, NAMED_SPOT, ROUND, STACK, UNIT, Spot
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import armament
from gunflash_engine.asl.gunnery import aiming, declaring, duels, firing
from gunflash_engine.asl.movement import interruption
from gunflash_engine.asl.sight.los_rulings import HINDRANCE, VERDICT, Ruling, Verdict
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.kinds import Kind
from gunflash_engine.kit.refusal import needs_full_rules
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.combat import Round
from gunflash_events.asl.gunnery import Call
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, Number

_PIERCING: tuple[Round, ...] = ("ap", "apcr", "apds", "heat")
_EVERY_ROUND = kinds.choice("a kind of round", (*ROUND.choices, *_PIERCING))


def _read_round(turn: Turn, word: str) -> Round:
    if word.casefold() in _PIERCING and not turn.state.full:
        raise needs_full_rules(f"'{word}'")
    return cast(Round, (_EVERY_ROUND if turn.state.full else ROUND).read(turn, word))


def _rounds(turn: Turn) -> tuple[str, ...]:
    return (_EVERY_ROUND if turn.state.full else ROUND).choices


def _rounds_on_hand(turn: Turn) -> list[str]:
    """The one that a player most likely means comes first."""
    stock = getattr(around.lead(turn), "ammo", None)
    special = [round_ for round_ in ("smoke", "wp", "apds") if turn.state.full and not getattr(stock, round_, None)]
    usual = dict.fromkeys((*(("ap", "heat") if turn.state.full else ()), "he", *_rounds(turn)))
    return [round_ for round_ in usual if round_ not in special]


def _read_vehicle(turn: Turn, word: str) -> str:
    return word if word in turn.state.masks.counters else names.unit(turn, word).id


def _enemy_vehicles(turn: Turn) -> list[str]:
    enemies = turn.board.on_board(turn.state.opponent(turn.side or turn.attacker))
    return [unit.id for unit in enemies if unit.vehicle and unit.id not in turn.state.masks.secret]


def _spotters(turn: Turn) -> list[str]:
    """C9.3: the Infantry in a mortar's hex, or next to it."""
    mortar, here = around.lead(turn), around.here(turn)
    if not mortar or not here or mortar.type != "mortar":
        return []
    others = (unit for unit in turn.board.on_board(mortar.side) if unit.infantry and unit.id != mortar.held_by)
    return [unit.id for unit in others if turn.place_of(unit).hex.range_to(here.hex) <= 1]


def _is_ordnance(turn: Turn) -> bool:
    if not (unit := around.lead(turn)) or unit.contact or unit.observer:
        return False
    armed = turn.state.full and (armament.gun_of(unit) or (unit.type == "mg" and _enemy_vehicles(turn)))
    return bool(unit.type in ("gun", "mortar") or unit.ammo or armed)


_ANY_ROUND = cast(Kind[Round], replace(_EVERY_ROUND, read=_read_round, values=_rounds, likely=_rounds_on_hand))
_VEHICLE: Kind[str] = Kind(shapes=("unit",), label="UNIT", what="a vehicle", read=_read_vehicle, values=_enemy_vehicles)
_SPOTTER = replace(UNIT, what="the Spotter")


class Shell(Command, frozen=True):
    stack: tuple[Unit, ...] = slots.actor(replace(STACK, label="WEAPON"))
    target: Spot = slots.word(NAMED_SPOT, likely=interruption.targets)
    round: Round = slots.word(_ANY_ROUND)
    vehicle: str | None = slots.option("target", _VEHICLE, full=True, likely=_enemy_vehicles, last_resort=True)
    infantry: bool = slots.flag("infantry", full=True)
    pillbox: bool = slots.flag("pillbox", full=True, likely=kinds.nothing)
    """The Infantry Target Type is at the pillbox, and not at the rest of its hex."""
    intensive: bool = slots.flag("intensive", full=True, last_resort=True)
    immobilize: bool = slots.flag("immobilize", full=True, likely=kinds.nothing)
    pivot: bool = slots.flag("pivot", full=True, likely=kinds.nothing)
    desperation: bool = slots.flag("desperation", full=True, likely=kinds.nothing)
    spotter: Unit | None = slots.option("spotter", _SPOTTER, likely=_spotters, last_resort=True)
    need: int | None = slots.option("need", kinds.whole(), declared=True)
    critical: bool = slots.flag("critical", declared=True)
    interrupt: bool = slots.flag("interrupt", likely=interruption.is_possible)
    mover: str | None = slots.option("move", interruption.MOVER)
    """Whose move is interrupted, if several went through that hex."""
    residual: bool = slots.flag("residual", likely=kinds.nothing)
    """It gives up its ROF, so as to leave Residual FP."""
    los: Verdict | None = slots.option("los", VERDICT, declared=True)
    hindrance: int | None = slots.option("hindrance", HINDRANCE, declared=True)
    fp: Number | None = slots.option("fp", FP, declared=True)
    drm: tuple[Modifier, ...] = slots.drm()


@verb("shell", "C3.33", rolls=firing.ROLLS, offered=_is_ordnance)
def shell(turn: Turn, order: Shell) -> None:
    """Ordnance fires a round. 'need' replaces the To Hit number; WEAPON+LEADER has him direct it."""
    if order.round not in ("smoke", "wp"):
        names.refuse_friend(turn, order.target.unit)
    remainder = interruption.cut_at(turn, order.target.at, order.mover) if order.interrupt or order.mover else None
    aim = aiming.take(turn, declaring.declare(turn, _call(order)), Ruling.of(order.los, order.hindrance))
    if not duels.is_offered(turn, aim):
        firing.fire(turn, aim)
    if remainder:
        interruption.go_on(turn, remainder)


def _call(order: Shell) -> Call:
    """A vehicle that stands for its hex is the target of a round that pierces."""
    named = order.target.unit
    implied = named.id if named and named.vehicle and order.round in _PIERCING and not order.infantry else None
    return Call(
        tuple(unit.id for unit in order.stack),
        order.target.at.name,
        order.round,
        vehicle=order.vehicle or implied,
        infantry=order.infantry,
        pillbox=order.pillbox,
        intensive=order.intensive,
        immobilize=order.immobilize,
        pivot=order.pivot,
        spotter=order.spotter.id if order.spotter else None,
        residual=order.residual,
        desperation=order.desperation,
        need=order.need,
        fp=order.fp,
        critical=order.critical,
        drm=order.drm,
    )
