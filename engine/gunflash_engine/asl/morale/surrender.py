"""Surrender in the RtPh, and the captor's refusal of it (A19.12, A20.21, A20.3)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import UNIT, ToSide, ToUnit
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import casualties, prisoners
from gunflash_engine.asl.facts import encircled, feud
from gunflash_engine.asl.morale import rout_paths
from gunflash_engine.kit import slots
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.movement import UnitMoved
from gunflash_events.asl.prisoners import PrisonerFreed, PrisonerTaken, QuarterRefused
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Event
from gunflash_events.common import DiceRolled, PhaseBegan
from gunflash_projections.asl.state import AslState


def _captive(turn: Turn, word: str) -> Unit:
    unit = names.unit(turn, word)
    if not unit.in_play:
        raise Refused("A3", f"{unit.id} is no longer in play.")
    if unit.side == turn.side:
        raise turn.misread(f"{unit.id} is not an enemy unit.")
    return unit


CAPTIVE = replace(UNIT, label="PRISONER", what="a prisoner", read=_captive)
"""An enemy unit in play, which unlike any other that an order names may be a prisoner."""


def just_surrendered(turn: Turn) -> dict[str, str]:
    """The units that have only now given themselves up to the order's side, each with where it did."""
    given_up = (event for event in latest(turn) if isinstance(event, PrisonerTaken | PrisonerFreed))
    enemies = {unit.id for unit in turn.board.units.values() if unit.in_play and unit.side != turn.side}
    return {event.unit: event.origin for event in given_up if event.origin and event.unit in enemies}


def latest(turn: Turn) -> Iterator[Event]:
    """What a captor may still answer, newest first: no later order has rolled, moved a unit or ended a phase."""
    phases = 0
    for events in turn.orders_back():
        for event in reversed(events):
            phases += isinstance(event, PhaseBegan)
            if phases > 1:
                return
            yield event
        if any(isinstance(event, DiceRolled | UnitMoved | PhaseBegan) for event in events):
            return


class Reject(ToSide, frozen=True):
    captive: Unit = slots.word(CAPTIVE, likely=just_surrendered)


@verb("surrender", "A20.21", full=True, offered=around.lead_is(lambda unit: unit.is_("broken")))
def surrender(turn: Turn, order: ToUnit) -> None:
    """A broken unit that cannot get away gives itself up now, and not as the RtPh ends. So do all such with it."""
    state, unit = turn.state, order.unit
    turn.require(not state.night.dark, "E1.54", "At night nobody surrenders in the RtPh")
    turn.require(unit.is_("broken") and not unit.is_("melee"), "A20.21", f"{unit.id} is unbroken, or in Melee")
    turn.require(unit.side not in feud.denied_quarter(state), "A20.3", f"The {unit.side} side is given No Quarter")
    if not prisoners.captors(state, unit):
        why = "has no Known Good Order enemy Infantry ADJACENT" if prisoners.will_yield(state, unit) else "never yields"
        raise Refused("A20.21", f"{unit.id} {why}, so it cannot surrender.")
    turn.require(is_cornered(state, unit), "A20.21", f"{unit.id} surrenders only in place of a rout that is not safe")
    fellows = [
        other for other in turn.board.at(unit.at or "", unit.side) if other != unit and is_cornered(state, other)
    ]
    give_up(turn, [unit, *fellows], "A20.21")


@verb("reject", "A20.3", full=True, offered=just_surrendered)
def reject(turn: Turn, order: Reject) -> None:
    """No Quarter: as its next order, a side kills a unit that has surrendered, and all that gave up with it."""
    captive, surrendered = order.captive, just_surrendered(turn)
    turn.require(captive.id in surrendered, "A20.3", f"{captive.id} has not just surrendered")
    origin = surrendered.get(captive.id)
    for name in dict.fromkeys((captive.id, *(name for name, at in surrendered.items() if at == origin))):
        casualties.eliminate(turn, turn.board.units[name], "A20.3")
    if captive.side not in turn.state.quarter.refused:
        turn.emit(QuarterRefused(captive.side, order.side, rule="A20.3"))


def disrupted_give_up(turn: Turn) -> None:
    """A19.12: as the RtPh opens, before anyone routs."""
    disrupted = [unit for unit in turn.board.on_board() if unit.is_("disrupted") and not unit.is_("melee")]
    give_up(turn, disrupted, "A19.12")


def attackers_give_up(turn: Turn) -> None:
    """A10.5: the ATTACKER's surrenders, like his routs, come before the DEFENDER routs."""
    give_up(turn, [unit for unit in turn.board.on_board(turn.attacker) if is_cornered(turn.state, unit)], "A20.21")


def give_up(turn: Turn, units: Sequence[Unit], rule: str) -> None:
    for unit in units:
        if prisoners.surrender(turn, unit, rule) and turn.state.full:
            captors = turn.state.opponent(unit.side)
            turn.notice(f"To give No Quarter, the next order is '{captors} reject {unit.id}'.")


def is_cornered(state: AslState, unit: Unit) -> bool:
    """A20.21: it has a captor and no safe way out, or on. One that was pinned or turned back is lost instead."""
    if not unit.is_("broken") or unit.is_("melee", "pinned") or unit.id in state.firing.repulsed:
        return False
    if not (rout := state.moves.routs.get(unit.id)):
        return rout_paths.must_surrender(state, unit)
    way = tuple(state.map[name] for name in rout.way)
    onward = () if rout.crawled else rout_paths.routes(state, unit, way, rout.spent, safely=True)
    trapped = all(rout_paths.close_enemies(state, unit, route[-1]) for _, route in onward)
    return trapped and bool(prisoners.captors(state, unit))


def reason(state: AslState, unit: Unit) -> str:
    """Why a unit that must surrender may not rout."""
    if unit.is_("disrupted"):
        return "is Disrupted"
    return "is Encircled" if encircled.holds(state, unit) else "has no way out that is safe from Interdiction"
