"""Attacks that the players resolve, and the log takes on their word: close combat, and all the rest."""

from typing import ClassVar

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, secrecy
from gunflash_engine.asl.draft.slot_kinds import ANY_UNITS, FP, SPOT, TARGET, ToStack
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import casualties, concealment, strikes
from gunflash_engine.asl.facts import combatants, cover, profile
from gunflash_engine.asl.fire import attack
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sniping import snipers
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.combat import AttackDeclared, CloseCombatFought, UnitFired
from gunflash_events.asl.unit import FireCounter, Unit
from gunflash_events.base import DECLARED, Modifier, Number
from gunflash_events.common import RulingDue
from gunflash_projections.asl.map.hexmap import Location

_FLASHES_AT_TARGET = {"ft": "E1.84", "mol": "E1.84", "dc": "E1.85", "atmm": "E1.85"}
_NO_MUZZLE_FLASH = ("mol", "dc", "atmm", "piat")
_MEANS = replace(kinds.name("ft|mol|dc|atmm|piat|WEAPON", "a weapon"), open=True)
CLOSE_COMBAT = "close combat"


def close_combats_due(turn: Turn) -> list[str]:
    return around.as_spots(turn, (due.at for due in turn.state.owed.due if due.topic == CLOSE_COMBAT and due.at))


def _those_in_close_combat(turn: Turn) -> list[str]:
    there = [unit for at in close_combats_due(turn) for unit in turn.board.at(at.removeprefix("@"))]
    return [unit.id for unit in there if unit.infantry and unit.id not in turn.state.masks.secret]


def _means(turn: Turn) -> list[str]:
    return [*dict.fromkeys((*_FLASHES_AT_TARGET, *_NO_MUZZLE_FLASH)), *around.weapons_held(turn)]


class CloseCombat(Command, frozen=True):
    at: Location = slots.word(SPOT, likely=close_combats_due)
    eliminated: tuple[tuple[Unit, ...], ...] = slots.repeated_option("eliminate", ANY_UNITS)
    reduced: tuple[tuple[Unit, ...], ...] = slots.repeated_option("reduce", ANY_UNITS, likely=_those_in_close_combat)
    no_melee: bool = slots.flag("no melee", declared=True)

    fillers: ClassVar[tuple[str, ...]] = ("melee",)


class OtherAttack(ToStack, frozen=True):
    target: Location = slots.word(TARGET)
    weapon: str | None = slots.option("with", _MEANS, among=_means, likely=kinds.nothing)
    dud: bool = slots.flag("dud")
    rof: bool = slots.flag("rof")
    fp: Number | None = slots.option("fp", FP, declared=True)
    drm: tuple[Modifier, ...] = slots.drm()


@verb("cc", "A11", declared=True, offered=close_combats_due)
def close_combat(turn: Turn, order: CloseCombat) -> None:
    """Record a close combat's dice and losses. If both sides are left there, they are in Melee.

    With 'no melee', a side that has caused a loss has attacked, and keeps its "?" only by an Ambush.
    """
    at, apart = order.at, order.no_melee
    turn.require(turn.phase != "MPh", "A11", f"It is the {turn.attacker} MPh; 'cc HEX' is for either side in the CCPh")
    lost = [unit for units in order.eliminated for unit in units]
    hurt = [unit for units in order.reduced for unit in units]
    turn.require(secrecy.both_show(turn.state, at.name), "A11", f"Both sides must have units in {at.name}")
    for unit in (*lost, *hurt):
        turn.require(unit.at == at.name, "A11", f"{unit.id} is not in {at.name}")

    ambusher = turn.state.night.ambushes.get(at.name)
    turn.emit(CloseCombatFought(at.name, tuple(sorted({*turn.state.scenario.sides} - {ambusher})), rule="A11"))
    struck = {turn.state.opponent(unit.side) for unit in (*lost, *hurt)}
    for unit in turn.board.at(at.name):
        if unit.side != ambusher and (not apart or unit.side in struck):
            concealment.lose(turn, unit, "E1.43" if unit.is_("cloaked") else "A11")
        elif unit.side != ambusher and unit.infantry and profile.is_concealed(unit):
            turn.notice(f"{unit.id} is taken not to have attacked. If it did, '{unit.id} reveal' is due.")
        if unit.is_("broken"):
            turn.mark(unit, "dm", "A10.62")
    for unit in hurt:
        casualties.reduce(turn, unit, "A11")
    for unit in lost:
        casualties.eliminate(turn, unit, "A11")
    if not apart and _contested(turn, at.name):
        for unit in turn.board.at(at.name):
            concealment.lose(turn, unit, "A11.15")
            if unit.infantry:
                turn.mark(unit, "melee", "A11.15")
    end_melees(turn)


@verb("attacks", DECLARED, declared=True)
def attacks(turn: Turn, order: OtherAttack) -> None:
    """Record any other attack, so that its counters, Gunflashes and loss of "?" follow. 'dud': a DC or ATMM failed."""
    units, target, weapon = order.stack, order.target, (order.weapon or "").casefold()
    side, places = units[0].side, [turn.place_of(unit) for unit in units]
    grouped = len(set(places)) > 1 and turn.state.night.dark
    turn.require(not grouped, "E1.75", "At night a fire group is in one Location")
    turn.emit(AttackDeclared(target.name, weapon or None, rule=DECLARED))
    if (rule := _FLASHES_AT_TARGET.get(weapon)) and not order.dud:
        gunflashes.place(turn, target, "explosion", side, rule, at_enemy=gunflashes.shows_enemy(turn, target, side))
    if weapon != "ft" and not order.dud:
        shown = [unit for unit in attack.victims(turn, target, side) if secrecy.shows(turn.state, unit)]
        angle = cover.Angle(places[0], target)
        strikes.show_cover(turn, target, (term for unit in shown for term in cover.tem(turn.state, angle, unit)))
    for unit, at in zip(units, places, strict=True):
        if weapon in _NO_MUZZLE_FLASH:
            gunflashes.uncover(turn, unit)
        else:
            gunflashes.open_fire(turn, unit, target)
        if turn.phase != "CCPh":
            mark = None if order.rof else _counter(turn, unit)
            turn.emit(UnitFired(unit.id, at.name, target.name, mark, rule=DECLARED))
        for held in turn.board.carried_by(unit.id):
            if held.id.casefold() == weapon and held not in units:
                snipers.draw_by_captured_mg(turn, held, at.name)


def close_combat_due(turn: Turn) -> None:
    for at in sorted({unit.at for unit in turn.board.on_board(turn.attacker) if unit.at}):
        if secrecy.both_show(turn.state, at) and (not turn.state.full or combatants.at(turn.state, at)):
            turn.emit(RulingDue(CLOSE_COMBAT, turn.attacker, at, by_order=turn.state.full, rule="A11"))


def end_melees(turn: Turn) -> None:
    """A11.15: a Melee is over when only one side is left in it."""
    for unit in turn.board.marked("melee"):
        if unit.at and not combatants.is_held(turn.state, unit):
            turn.unmark(unit, "melee", "A11.15")


def remove_pins(turn: Turn) -> None:
    """A7.8, A4.8: Pin and TI last for the Player Turn."""
    for unit in turn.board.on_board():
        turn.unmark(unit, "pinned", "A7.8")
        turn.unmark(unit, "ti", "A4.8")


def _counter(turn: Turn, unit: Unit) -> FireCounter:
    """An attack made on the move uses up a unit's fire, but not its movement."""
    if unit.side == turn.attacker:
        return "no fire" if turn.phase == "MPh" else "prep fire"
    return "first fire" if turn.phase == "MPh" and not unit.fired else "final fire"


def _contested(turn: Turn, at: str) -> bool:
    return len({unit.side for unit in turn.board.at(at) if profile.is_real(unit) and not unit.weapon}) == 2
