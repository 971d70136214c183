"""Where a broken unit must go, and may (A10.5-.532)."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from gunflash_engine.asl.effects import prisoners
from gunflash_engine.asl.facts import (
    armament,
    cover,
    crews,
    encircled,
    guards,
    mounts,
    pillboxes,
    profile,
    riding,
    rowhouses,
    streams,
)
from gunflash_engine.asl.movement import costs, pillbox_doors
from gunflash_engine.asl.sight import sight
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map.hexes import Point
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import per_state

Route = tuple[Location, ...]


def allowance(unit: Unit) -> int:
    """The MF that it has left once it is out of any foxhole, trench or pillbox."""
    mf = 3 if unit.is_("wounded") else 6
    return mf - 1 if unit.is_("entrenched") else mf


def has_routed(state: AslState, unit: Unit) -> bool:
    return unit.id in state.moves.acted or unit.id in state.firing.repulsed


def knows(state: AslState, unit: Unit, at: Location, enemy: Unit) -> bool:
    """Whether an unconcealed enemy would be Known to the unit in a Location. It is costly, so ask it last."""
    return enemy.at is not None and sight.look(state, at, state.map[enemy.at], viewer=unit, seen=enemy).known


def seen_from(state: AslState, unit: Unit, at: Location) -> list[Unit]:
    return [enemy for enemy in _armed_enemies(state, unit) if knows(state, unit, at, enemy)]


def is_close(state: AslState, at: Location, enemy: Unit) -> bool:
    """Whether the enemy is in that Location, or ADJACENT to it."""
    return enemy.at == at.name or (enemy.at is not None and sight.adjacent(state, at, state.map[enemy.at]))


def close_enemies(state: AslState, unit: Unit, at: Location) -> list[Unit]:
    return [e for e in _threats(state, unit) if is_close(state, at, e) and knows(state, unit, at, e)]


def exposed_to(state: AslState, unit: Unit, at: Location, came_from: Location | None = None) -> list[Unit]:
    """A10.531: the unbroken Known enemies, in Normal Range, who would get FFMO there."""
    if came_from and rowhouses.is_walled_off(state.map, came_from, at):
        corners = rowhouses.ways_round(state.map, came_from, at)
        return min((_watching(state, unit, corner, (at, came_from)) for corner in corners), key=len)
    found = []
    for enemy in _threats(state, unit):
        if enemy.at and not enemy.is_("melee") and _reaches(state, enemy, at) and knows(state, unit, at, enemy):
            view = sight.look(state, state.map[enemy.at], at, viewer=enemy, seen=unit)
            angle = cover.Angle(view.origin, at, came_from=came_from)
            if view.visible and not view.hindrances and cover.in_the_open(state, angle, unit):
                found.append(enemy)
    return found


def interdictors(state: AslState, unit: Unit, at: Location, came_from: Location) -> list[Unit]:
    """A10.532: the enemies that it is exposed to there, and whose fire is neither halved nor penalized."""
    return [
        enemy
        for enemy in exposed_to(state, unit, at, came_from)
        if not enemy.is_("cx", "pinned", "ti", "motion", "stunned", "shocked", "abandoned") and not enemy.buttoned_up
        if not enemy.aboard or _fires_freely(state, enemy)
        if not streams.is_wading(state, enemy)
        if not encircled.holds(state, enemy) and not guards.is_outnumbered(state, enemy)
        if enemy.type != "leader" or sum(other.smc for other in _able_friends(state, enemy)) > 1
    ]


def must_surrender(state: AslState, unit: Unit) -> bool:
    """A20.21: it has a captor, and is Disrupted, Encircled, or cannot get away without Interdiction."""
    if not prisoners.captors(state, unit) or (pillboxes.inside(state, unit) and not unit.is_("disrupted")):
        return False
    return unit.is_("disrupted") or encircled.holds(state, unit) or not can_escape(state, unit, safely=True)


def can_escape(state: AslState, unit: Unit, *, safely: bool = False) -> bool:
    """Whether a rout can take it clear of the enemy, and to its shelter if it has to make for one."""
    start, (ways, bound) = state.map[unit.at or ""], destinations(state, unit)
    goals = {way[-1] for way in ways}
    ends = (route[-1] for _, route in routes(state, unit, (start,), safely=safely))
    return any(end in goals if bound else end != start and not close_enemies(state, unit, end) for end in ends)


def must_rout(state: AslState, unit: Unit) -> bool:
    """No enemy drives a unit out of a pillbox (B30.5), or a vehicle (D6.1)."""
    if not unit.at or not unit.is_("broken") or unit.is_("melee") or unit.aboard:
        return False
    at = state.map[unit.at]
    if at.name in state.fires.blazes:
        return True
    return not pillboxes.inside(state, unit) and bool(close_enemies(state, unit, at) or exposed_to(state, unit, at))


def fault(state: AslState, unit: Unit, route: Route, to: Location) -> str | None:
    """A10.51: why the next step of a route is barred. An enemy once seen is not forgotten."""
    here = route[-1]
    if to.name in state.fires.blazes:
        return f"{to.name} is ablaze"
    for enemy in _armed_enemies(state, unit):
        there = state.map[enemy.at or ""]
        distance = to.hex.range_to(there.hex)
        closer = distance < here.hex.range_to(there.hex) or to == there
        barred = closer or (distance <= 1 and here != there and is_close(state, to, enemy))
        if barred and any(knows(state, unit, at, enemy) for at in route):
            return f"{to.name} is {'closer' if closer else 'ADJACENT'} to {enemy.id}"
    return None


def routes(
    state: AslState, unit: Unit, route: Route, spent: float = 0, *, safely: bool = False
) -> Iterator[tuple[float, Route]]:
    """The cheapest legal way on to each Location in reach, cheapest first. `safely`: free of Interdiction."""
    waiting, reached = [(spent, route[-1].name, 0, route)], set()
    while waiting:
        spent, name, _, route = heappop(waiting)
        if name in reached:
            continue
        reached.add(name)
        yield spent, route
        if spent >= allowance(unit):
            continue
        for to in (step for step in state.map.steps_from(route[-1]) if step.name not in reached):
            price = costs.on_foot(state, [unit], route[-1], to, "rout", spent)
            if price.barred or spent + price.total > allowance(unit):
                continue
            wary = safely and not gets_into_pillbox(state, [unit], to, spent + price.total)
            if not fault(state, unit, route, to) and not (wary and interdictors(state, unit, to, route[-1])):
                heappush(waiting, (spent + price.total, to.name, len(reached), (*route, to)))


def is_shelter(at: Location) -> bool:
    return at.building or at.wooded


def gets_into_pillbox(state: AslState, stack: Sequence[Unit], at: Location, spent: float) -> bool:
    """B30.5: one that they know of, with room for them, shelters as a building does. Going in takes 1 MF more."""
    pillbox = pillbox_doors.open_to(state, stack, at) if state.full and state.board.work(at.name, "pillbox") else None
    known = pillbox and (not pillbox.hidden or pillbox.owner == stack[0].side)
    return bool(known) and not stack[0].has("cavalry") and spent + 1 <= min(map(allowance, stack))


@per_state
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
        sheltered = is_shelter(end) or gets_into_pillbox(state, [unit], end, cost)
        if end != start and sheltered and not close_enemies(state, unit, end):
            found.append(route)
            no_farther = any(end.hex.range_to(enemy) <= start.hex.range_to(enemy) for enemy in enemies)
            if not no_farther and end.hex not in rowhouses.building_to_itself(state.map, start.hex):
                limit = cost
    return found, limit is not None


def is_armed(state: AslState, unit: Unit) -> bool:
    """A Gun that nobody mans is no unit. Only the full rules tell a vehicle's weapons, so without them any counts."""
    if unit.vehicle and state.full:
        return crews.is_menacing(unit)
    return not unit.weapon and guards.is_armed(unit)


def _watching(state: AslState, unit: Unit, corner: Point, ends: tuple[Location, Location]) -> list[Unit]:
    """B23.71: those who would get FFMO at one end of a black bar. A rout goes by the end that fewer see."""
    found = []
    for enemy in _threats(state, unit):
        origin = state.map[enemy.at or ""]
        if not enemy.is_("melee") and _reaches(state, enemy, ends[0]) and all(origin.hex != end.hex for end in ends):
            thread = state.board.sightlines.to_vertex(origin, corner, ends)
            view = sight.look(state, origin, ends[0], viewer=enemy, seen=unit, thread=thread)
            if view.known and not view.hindrances and not thread.walls and origin.level >= ends[0].level:
                found.append(enemy)
    return found


def _fires_freely(state: AslState, carried: Unit) -> bool:
    """D6.63: only from a Stopped armored vehicle is the FP of those aboard not halved."""
    vehicle = riding.vehicle_of(state, carried)
    return riding.is_sheltered(state, carried) and vehicle is not None and not vehicle.is_("motion")


def _armed_enemies(state: AslState, unit: Unit) -> list[Unit]:
    return [enemy for enemy in sight.unconcealed_enemies(state, unit.side) if is_armed(state, enemy)]


def _threats(state: AslState, unit: Unit) -> list[Unit]:
    return [enemy for enemy in _armed_enemies(state, unit) if not enemy.is_("broken")]


def _reaches(state: AslState, enemy: Unit, at: Location) -> bool:
    """Whether a Location is within 16 hexes, and the Normal Range of a unit or of a working weapon of its."""
    distance = state.map.range(enemy.at or "", at.name)
    pieces = [p for p in (enemy, *state.board.carried_by(enemy.id)) if not p.is_("malfunctioned", "dismantled")]
    spans = [piece.range or (0, _normal_range(state, piece)) for piece in pieces if not piece.is_("limbered")]
    spans += [(0, mounts.printed(enemy, mount)[1]) for mount in mounts.working(state, enemy)]
    in_range = any(most and least <= distance <= min(16, most) for least, most in spans)
    return in_range and riding.is_exposed(state, enemy)


def _normal_range(state: AslState, piece: Unit) -> int:
    gun = armament.gun_of(piece) if state.full and (piece.vehicle or piece.type == "gun") else None
    return 16 if gun and not gun.mount and not mounts.idle_crew(piece) else profile.normal_range(piece)


def _able_friends(state: AslState, unit: Unit) -> list[Unit]:
    return [other for other in state.board.at(unit.at or "", unit.side) if not other.is_("broken", "pinned")]
