"""Claiming, keeping and losing Wall Advantage (B9.321-.324)."""

from collections.abc import Sequence

from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import ToStack
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import concealment, emplacements, watching
from gunflash_engine.asl.facts import profile, roadblocks, walls
from gunflash_engine.asl.facts.walls import ADVANTAGE
from gunflash_engine.kit import slots
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.ground import WorkRevealed
from gunflash_events.asl.movement import UnitMoved
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import MarkRemoved, UnitAmended, UnitEvent, UnitMarked, UnitPlaced
from gunflash_events.asl.works import WallDenied, WallOpened
from gunflash_events.base import Event
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import SETUP

_BEARS_ON_IT = ("broken", "entrenched", "wired", "hidden", "concealed", "cloaked", "unarmed", "abandoned")
_WHEN = "claims Wall Advantage only at setup, in a RPh, in its own MPh or APh, on leaving HIP or as the enemy loses it"


class Claim(ToStack, frozen=True):
    drop: bool = slots.flag("drop")


def _is_by_a_wall(turn: Turn) -> bool:
    unit = around.lead(turn)
    return unit is not None and not walls.why_not(turn.state, unit)


@verb("advantage", "B9.322", offered=_is_by_a_wall, full=True)
def advantage(turn: Turn, order: Claim) -> None:
    """A unit claims Wall Advantage, or with 'drop' gives it up. Where it is compulsory, no order is needed."""
    units = [unit for unit in profile.with_contents(turn.state, order.stack) if not unit.weapon] or order.stack
    for unit in sorted(units, key=walls.only_shares):
        unit = turn.now(unit)
        held = next((status for status in ("pinned", "ti", "bogged", "immobilized") if status in unit.status), None)
        turn.require(not held, "B9.322", f"{unit.id} is marked {held}, and neither claims nor drops Wall Advantage")
        (_drop if order.drop else _claim)(turn, unit)


def has_walls(turn: Turn) -> bool:
    return turn.state.full and bool(turn.map.hexsides or roadblocks.standing(turn.state))


def follow(turn: Turn, event: Event) -> None:
    """Whoever has just changed, or come, is the last to ask for the wall."""
    state, unit = turn.state, _subject(turn, event)
    if unit and isinstance(event, UnitMoved):
        for mover in profile.with_contents(state, [unit]):
            turn.unmark(mover, ADVANTAGE, "B9.322")
    if unit and _is_given_it(event) and not unit.is_("hidden") and walls.holds(state, unit):
        for rival in walls.rivals(state, unit):
            turn.unmark(rival, ADVANTAGE, "B9.321")
    if isinstance(event, UnitMarked | MarkRemoved) and event.status not in _BEARS_ON_IT:
        return
    if isinstance(event, WorkRevealed) and event.work.owner:
        settle(turn, state.opponent(event.work.owner))
    else:
        settle(turn, unit.side if unit and not isinstance(event, UnitPlaced) else None)


def settle(turn: Turn, last: str | None = None) -> None:
    """Bring every counter into line with the position. The side that is `last` loses a tie.

    Where nothing tells who came first, the DEFENDER is taken to have done so; as play begins, the Scenario Defender.
    """
    state = turn.state
    if not (near := _by_walls(state)):
        return
    opening = state.clock.number == 1 and turn.phase == "RPh" and state.scenario.scenario_defender
    behind = last or state.opponent(opening or turn.defender)
    near = sorted(near, key=lambda unit: (unit.is_("hidden"), unit.side == behind, walls.only_shares(unit)))
    for unit in near:
        if walls.why_not(state, unit):
            turn.unmark(unit, ADVANTAGE, "B9.32")
    for unit in map(turn.now, near if turn.phase != SETUP else ()):
        if not walls.why_not(state, unit):
            _contend(turn, unit, assumed=last is None)
        else:
            turn.unmark(unit, ADVANTAGE, "B9.32")


def _by_walls(state: AslState) -> list[Unit]:
    units = state.board.on_board()
    return [unit for unit in units if unit.is_(ADVANTAGE) or walls.across(state, state.map[unit.at or ""], unit.side)]


def _contend(turn: Turn, unit: Unit, *, assumed: bool) -> None:
    state = turn.state
    compelled, was_denied = walls.is_compulsory(state, unit), unit.id in state.walls.denied
    rivals = walls.rivals(state, unit)
    if rivals and compelled and not profile.is_concealed(unit) and not walls.only_shares(unit):
        rivals = _challenge(turn, rivals, proven=was_denied)
    if rivals:
        yielded = unit.is_("hidden") and (compelled or unit.is_(ADVANTAGE))
        turn.unmark(unit, ADVANTAGE, "B9.321")
        if not was_denied:
            turn.emit(WallDenied(unit.id, yielded, rule="B9.324" if yielded else "B9.321"))
        return
    if was_denied:
        turn.emit(WallOpened(unit.id, rule="B9.322"))
    if compelled and not unit.is_(ADVANTAGE) and walls.is_faced(state, unit):
        turn.emit(UnitMarked(unit.id, ADVANTAGE, rule="B9.323", assumed=assumed))


def _challenge(turn: Turn, rivals: Sequence[Unit], *, proven: bool = False) -> list[Unit]:
    """B9.324: those who keep the wall from a real unit. Dummies give way.

    If all are concealed, their owner must show one or give the wall up. That he shows one is assumed.
    """
    real = [rival for rival in rivals if _is_real(turn, rival)]
    if real and not proven and all(map(profile.is_concealed, real)):
        watching.show(turn, real[0], assumed=True)
    for dummy in () if real else rivals:
        turn.unmark(dummy, ADVANTAGE, "B9.324")
    return real


def _claim(turn: Turn, unit: Unit) -> None:
    state = turn.state
    if reason := walls.why_not(state, unit):
        turn.require(False, "B9.32", f"{unit.id} {reason}")
        return
    if walls.holds(state, unit):
        turn.notice(f"{unit.id} has Wall Advantage already.")
        return
    standing = any(isinstance(event, WallDenied) and event.yielded for event in _just_befallen(turn, unit))
    rivals = [] if standing else walls.rivals(state, unit)
    if shown := next((rival for rival in rivals if not profile.is_concealed(rival) or turn.phase == SETUP), None):
        turn.require(False, "B9.321", f"The enemy in {shown.at} has Wall Advantage over a hexside of {unit.at}")
        rivals = []
    turn.require(standing or _is_time(turn, unit), "B9.322", f"{unit.id} {_WHEN}")
    turn.require(not rivals or _is_real(turn, unit), "B9.324", f"{unit.id} has no real unit to show")
    if unit.is_("hidden") and turn.phase != SETUP:
        concealment.put_under_counter(turn, unit, "B9.324")
    if rivals:
        watching.show(turn, unit)
    if _challenge(turn, rivals):
        turn.notice(f"A real enemy unit keeps Wall Advantage from {unit.id}.")
    else:
        turn.mark(unit, ADVANTAGE, "B9.322")
        settle(turn, state.opponent(unit.side))


def _drop(turn: Turn, unit: Unit) -> None:
    turn.require(walls.holds(turn.state, unit), "B9.322", f"{unit.id} does not have Wall Advantage")
    compelled = walls.is_compulsory(turn.state, unit)
    turn.require(not compelled, "B9.323", f"{unit.id} has no TEM in its hex, and must keep Wall Advantage")
    if unit.is_("hidden") and turn.phase != SETUP:
        concealment.put_under_counter(turn, unit, "B9.324")
    turn.unmark(unit, ADVANTAGE, "B9.322")
    emplacements.lose(turn, turn.board.carried_by(unit.id))
    settle(turn, unit.side)


def _is_time(turn: Turn, unit: Unit) -> bool:
    """B9.322. A hidden unit may leave HIP whenever it likes, and so claim."""
    moving = turn.phase == "MPh" and not turn.state.moves.of(unit.cloak or unit.id).ended
    if (
        turn.phase in (SETUP, "RPh")
        or unit.is_("hidden")
        or (unit.side == turn.attacker and (moving or turn.phase == "APh"))
    ):
        return True
    return any(
        isinstance(event, WallOpened) or (isinstance(event, MarkRemoved) and event.status == "hidden")
        for event in _just_befallen(turn, unit)
    )


def _just_befallen(turn: Turn, unit: Unit) -> list[Event]:
    """What the last order did to a unit. Notes do not count as orders here, nor do the claims of others."""
    befallen: list[Event] = []
    for events in turn.orders_back():
        befallen += [event for event in events if isinstance(event, UnitEvent) and event.unit == unit.id]
        of_units = [event for event in events if isinstance(event, UnitEvent)]
        claims = of_units and all(isinstance(event, UnitMarked) and event.status == ADVANTAGE for event in of_units)
        if not claims and not any(event.aside for event in events):
            break
    return befallen


def _is_real(turn: Turn, unit: Unit) -> bool:
    return any(map(profile.is_real, profile.with_contents(turn.state, [unit])))


def _subject(turn: Turn, event: Event) -> Unit | None:
    if isinstance(event, UnitPlaced | UnitAmended):
        return turn.now(event.piece)
    return turn.board.units[event.unit] if isinstance(event, UnitEvent) else None


def _is_given_it(event: Event) -> bool:
    if isinstance(event, UnitPlaced | UnitAmended):
        return event.piece.is_(ADVANTAGE)
    return isinstance(event, UnitMarked) and event.status == ADVANTAGE
