"""Where a broken unit must go, and may (A10.5-.532)."""

from collections.abc import Iterator
from heapq import heappop, heappush

from gunflash_engine.asl import profile, sight
from gunflash_engine.asl.fire import cover
from gunflash_engine.asl.movement import costs
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.hexmap import Location
from gunflash_projections.asl.state import AslState

Route = tuple[Location, ...]


def allowance(unit: Unit) -> int:
    return 3 if unit.is_("wounded") else 6


def seen_from(state: AslState, unit: Unit, at: Location) -> list[Unit]:
    """The enemy units that would be Known to the unit in a Location."""
    enemies = sight.unconcealed_enemies(state, unit.side)
    return [e for e in enemies if e.at and sight.look(state, at, state.map[e.at], viewer=unit, seen=e).known]


def is_close(state: AslState, at: Location, enemy: Unit) -> bool:
    """With it, or ADJACENT."""
    return enemy.at == at.name or (enemy.at is not None and sight.adjacent(state, at, state.map[enemy.at]))


def close_enemies(state: AslState, unit: Unit, at: Location) -> list[Unit]:
    return [e for e in seen_from(state, unit, at) if not e.is_("broken", "melee") and is_close(state, at, e)]


def exposed_to(state: AslState, unit: Unit, at: Location, came_from: Location | None = None) -> list[Unit]:
    """A10.531: the unbroken Known enemies, in Normal Range, who would get FFMO there."""
    found = []
    for enemy in seen_from(state, unit, at):
        weapons = [w for w in state.board.carried_by(enemy.id) if not w.is_("malfunctioned", "dismantled")]
        reach = min(16, max(map(profile.normal_range, (enemy, *weapons))))
        if enemy.at and reach and not enemy.is_("broken", "melee") and state.map.range(enemy.at, at.name) <= reach:
            view = sight.look(state, state.map[enemy.at], at, viewer=enemy, seen=unit)
            angle = cover.Angle(view.origin, at, came_from=came_from)
            if view.visible and not view.hindrances and cover.in_the_open(state, angle, unit):
                found.append(enemy)
    return found


def must_rout(state: AslState, unit: Unit) -> bool:
    if not unit.at or not unit.is_("broken") or unit.is_("melee"):
        return False
    at = state.map[unit.at]
    return at.name in state.fires.blazes or bool(close_enemies(state, unit, at) or exposed_to(state, unit, at))


def fault(state: AslState, unit: Unit, route: Route, to: Location) -> str | None:
    """A10.51: why the next step of a route is barred. An enemy once seen is not forgotten."""
    here = route[-1]
    if to.name in state.fires.blazes:
        return f"{to.name} is ablaze"
    for enemy in {enemy.id: enemy for at in route for enemy in seen_from(state, unit, at)}.values():
        there = state.map[enemy.at or ""]
        if to.hex.range_to(there.hex) < here.hex.range_to(there.hex) or to == there:
            return f"{to.name} is closer to {enemy.id}"
        if not enemy.is_("broken", "melee") and here != there and is_close(state, to, enemy):
            return f"{to.name} is ADJACENT to {enemy.id}"
    return None


def routes(state: AslState, unit: Unit, route: Route, spent: float = 0) -> Iterator[tuple[float, Route]]:
    """The cheapest legal way on to each Location in reach, cheapest first."""
    waiting, reached = [(spent, route[-1].name, 0, route)], set()
    while waiting:
        spent, name, _, route = heappop(waiting)
        if name in reached:
            continue
        reached.add(name)
        yield spent, route
        for to in state.map.steps_from(route[-1]):
            price = costs.on_foot(state, [unit], route[-1], to, "rout", spent)
            if to.name in reached or price.barred or spent + price.total > allowance(unit):
                continue
            if not fault(state, unit, route, to):
                heappush(waiting, (spent + price.total, to.name, len(reached), (*route, to)))


def is_shelter(at: Location) -> bool:
    return at.building or at.terrain == "woods"


def destinations(state: AslState, unit: Unit) -> tuple[list[Route], bool]:
    """A10.51: the routes to each shelter that it may make for, and whether it has to take one.

    It must take the cheapest, but may pass over one that is in its own building or no farther from a Known enemy.
    """
    start = state.map[unit.at or ""]
    enemies = [state.map[enemy.at].hex for enemy in seen_from(state, unit, start) if enemy.at]
    found: list[Route] = []
    limit = None
    for cost, route in routes(state, unit, (start,)):
        end = route[-1]
        if limit is not None and cost > limit:
            break
        if end != start and is_shelter(end) and not close_enemies(state, unit, end):
            found.append(route)
            no_farther = any(end.hex.range_to(enemy) <= start.hex.range_to(enemy) for enemy in enemies)
            if not no_farther and not state.map.same_building(start.hex, end.hex):
                limit = cost
    return found, limit is not None
