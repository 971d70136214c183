"""Gaining Control (A26.1).

Control can turn on a secret unit, so it is reckoned several times over: from what is public, from what each side
knows, and in truth. Each reckoning is logged for its own audience, and only where it differs from the one before.
"""

from collections.abc import Iterable, Mapping, Sequence

from gunflash_engine.asl.draft.slot_kinds import LOCATION, ToSide
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import profile
from gunflash_engine.asl.victory import arson, home_ground, places
from gunflash_engine.asl.victory.places import Occupant
from gunflash_engine.kit import slots
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.victory import ControlDeclared, ControlGained, ControlKept, Place
from gunflash_projections.asl.control import PUBLIC, Knower
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import ENDED, SETUP
from gunflash_projections.remembering import kept_until_changed

Holders = Mapping[Place, str | None]


class Claim(ToSide, frozen=True):
    places: tuple[Location, ...] = slots.several(LOCATION, among=lambda turn: turn.state.control.objectives)


@verb("control", "A26.1", declared=True, full=True)
def claim(turn: Turn, order: Claim) -> None:
    """Record that a side Controls these objectives, by a rule that Gunflash leaves to the players."""
    objectives = turn.state.control.objectives
    if strange := [at.name for at in order.places if at.name not in objectives]:
        known = f"They are {', '.join(objectives)}" if objectives else "The scenario has none"
        raise Refused("A26.1", f"{strange[0]} is not an objective. {known}.")
    turn.emit(ControlGained(order.side, tuple(dict.fromkeys(objectives[at.name] for at in order.places)), rule="A26.1"))


def take_stock(turn: Turn) -> None:
    if turn.state.full and turn.phase not in (SETUP, ENDED):
        settle(turn)


def settle(turn: Turn) -> None:
    """Give each place to whoever has now gained it."""
    state, forfeited = turn.state, arson.forfeits(turn.state)
    for place, side in forfeited.items():
        give(turn, side, [place], "A26.16")
    if contested := [place for place in _contested(state) if place not in forfeited]:
        before = {knower: _recorded(state, knower, contested) for knower in _knowers(state)}
        after = {knower: _reckon(state, knower, holders) for knower, holders in before.items()}
        for knower in after:
            _log(turn, knower, before[knower], after[knower])


def give(turn: Turn, side: str, gained: Iterable[Place], rule: str) -> None:
    """A gain that both sides know of. It lists what is news in public, or else only puts the secret records right."""
    state, gained = turn.state, list(dict.fromkeys(gained))
    for knower in _knowers(state):
        if news := tuple(place for place in gained if state.control.holder(place, knower) != side):
            turn.emit_aside(ControlGained(side, news, rule=rule, seen_by=_audience(knower)))


def holders(state: AslState) -> dict[Place, str | None]:
    """Who has each objective, as far as the viewer knows. An armed vehicle has one only while it stays (A26.12)."""
    held = _recorded(state, state.viewer, state.control.objectives.values())
    if state.clock.phase == SETUP:
        return _at_the_outset(state, held) if state.full else held
    as_told = state.clock.phase == ENDED and state.viewer
    if as_told or not any(unit.vehicle for unit in state.board.units.values()):
        return held
    present, forfeited = list(places.occupants(state, state.viewer)), arson.forfeits(state)
    for place in held.keys() - forfeited.keys():
        there = [each for each in present if places.is_in(state, place, each)]
        driven = any(each.unit and _holds_while_there(each.unit) and not each.bypassing for each in there)
        if driven and _is_one_location(state, place) and len({each.side for each in there}) == 1:
            held[place] = there[0].side
    return held


def declare(turn: Turn, held: Holders) -> None:
    """A26.15: what secret units have gained or denied is told as the game ends."""
    for side in dict.fromkeys(held.values()):
        turn.emit(ControlDeclared(side, tuple(place for place in held if held[place] == side), rule="A26.15"))


def _at_the_outset(state: AslState, held: Holders) -> dict[Place, str | None]:
    """In setup, a place is shown with the side that will have it as play begins."""
    boards = home_ground.boards(state)
    homes = {place: side for side in state.scenario.sides for place in home_ground.of(state, side, boards)}
    return {place: side or homes.get(place) for place, side in held.items()}


def _knowers(state: AslState) -> Sequence[Knower]:
    """From the widest audience to the narrowest. An order that is tried on a side's view has only two."""
    return (PUBLIC, state.viewer) if state.viewer else state.control.knowers


def _audience(knower: Knower) -> tuple[str, ...] | None:
    return None if knower == PUBLIC else (knower,) if knower else ()


def _recorded(state: AslState, knower: Knower, these: Iterable[Place]) -> dict[Place, str | None]:
    return {place: state.control.holder(place, knower) for place in these}


@kept_until_changed
def _contested(state: AslState) -> list[Place]:
    """Where a unit that could gain Control stands in what anyone takes not to be its side's."""
    found = {
        place
        for unit in state.board.on_board()
        if places.can_gain(unit)
        for place in places.around(state, state.map[unit.at or ""])
        if any(state.control.holder(place, knower) != unit.side for knower in _knowers(state))
    }
    return sorted(found, key=lambda place: (place.kind != "pillbox", place.kind, place.at))


def _reckon(state: AslState, knower: Knower, before: Holders) -> Holders:
    present, after = list(places.occupants(state, knower)), dict(before)
    for place in before:
        there = [each for each in present if places.is_in(state, place, each)]
        if len({each.side for each in there}) != 1 or not any(_gains(place, each) for each in there):
            continue
        if place.kind == "hex" and (work := places.pillbox(state, place.at, knower)):
            pillbox = Place("pillbox", place.at)
            if (after.get(pillbox) or state.control.holder(pillbox, knower) or work.owner) != there[0].side:
                continue
        after[place] = there[0].side
    return after


def _gains(place: Place, occupant: Occupant) -> bool:
    """A26.11, A26.13: never in Bypass, and a hex only from the ground."""
    able = occupant.unit is not None and places.can_gain(occupant.unit) and not occupant.bypassing
    return able and not (place.kind == "hex" and occupant.at.floor)


def _holds_while_there(unit: Unit) -> bool:
    """A26.12: an armed vehicle, or a Good Order MMC aboard any."""
    return unit.vehicle or bool(unit.aboard and unit.mmc and profile.good_order(unit))


def _is_one_location(state: AslState, place: Place) -> bool:
    at = state.map[place.at]
    layered = state.map.stack(at.hex)[1:] or at.terrain == "bridge" or places.pillbox(state, at.name, state.viewer)
    return place.kind == "hex" and not layered


def _log(turn: Turn, knower: Knower, before: Holders, after: Holders) -> None:
    """Bring one record from what wider audiences have just been told to what this one knows."""
    news: dict[tuple[str | None, bool], list[Place]] = {}
    for place, side in after.items():
        if side != turn.state.control.holder(place, knower):
            news.setdefault((side, side == before[place]), []).append(place)
    for (side, kept), these in news.items():
        kind, rule = (ControlKept, "A26.15") if kept else (ControlGained, "A26.11")
        turn.emit_aside(kind(side, tuple(these), rule=rule, seen_by=_audience(knower)))
