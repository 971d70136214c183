"""Whom a berserker charges, and by which steps (A15.43, A15.431, A15.45)."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.asl.movement import allowance, bypass, fortifications, walk, ways
from gunflash_engine.asl.movement.bypass import Position
from gunflash_engine.asl.movement.walk import Step
from gunflash_engine.asl.sight import sight
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Number
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import per_state

Goals = tuple[Location, ...]

_WIRE_MF = 1


class Course(NamedTuple):
    """A charge as it stands, or as it would after steps that cost the MF `ahead`, all `on_road` or not."""

    stack: tuple[Unit, ...]
    here: Position
    goals: Goals
    ahead: Number = 0
    on_road: bool = True


def course_of(state: AslState, stack: Sequence[Unit]) -> Course:
    """A charge that has yet to set out takes the nearest enemy afresh, and its old goal only if it sees none."""
    first = stack[0]
    old = tuple(state.map[name] for name in state.moves.goals.get(first.id, ()))
    goals = _aim(state, first, old) if state.moves.of(first.id).entered else nearest(state, first) or old
    return Course(tuple(stack), bypass.position(state, first), goals)


def after(state: AslState, course: Course, step: Step, goals: Goals) -> Course:
    cost, by_road = _cost(state, course, step)
    stack = _standing_in(state, course, step.to)
    ahead, on_road = course.ahead + cost, course.on_road and by_road
    return Course(stack, step.taken_from(course.here), _aim(state, stack[0], goals), ahead, on_road)


@per_state
def next_steps(state: AslState, course: Course) -> dict[Step, Goals]:
    """The steps that a charge may take now, each with the goals that it serves. It is over when there are none."""
    found: dict[Step, Goals] = {}
    if course.here.at in course.goals and not course.here.hexsides:
        return found
    routes = sorted(((_cheapest(state, course, goal), goal) for goal in course.goals), key=lambda each: each[0][0])
    for (_, firsts), goal in routes:
        for step in _within_means(state, course, firsts, goal):
            found[step] = (*found.get(step, ()), goal)
    return found


def minimum_moves(state: AslState, course: Course) -> dict[Step, Goals]:
    """A4.134: the first steps of its cheapest ways, whatever they cost, if it has yet to spend any MF."""
    goals = course.goals if not course.stack[0].spent else ()
    return {Step(step.to): (goal,) for goal in goals for step in _cheapest(state, course, goal)[1]}


def foreseen(state: AslState, course: Course) -> Iterator[Step]:
    """The whole of a charge, if nothing befalls it and nobody comes out of hiding."""
    while open_ := next_steps(state, course):
        step, goals = next(iter(open_.items()))
        yield step
        course = after(state, course, step, goals)


def nearest(state: AslState, unit: Unit) -> Goals:
    """The Locations of the nearest Known enemies that it could get to. Its own comes before any other."""
    if not unit.at:
        return ()
    start = state.map[unit.at]
    seen = list(dict.fromkeys(state.map[enemy.at or ""] for enemy in quarry(state, unit)))
    if start in seen:
        return (start,)
    seen = [at for at in seen if at.terrain != "sewer" and at.name not in state.fires.blazes]
    for ring in _rings(state, start.hex) if seen else ():
        if found := tuple(at for at in seen if at.hex in ring):
            return found
    return ()


def quarry(state: AslState, unit: Unit) -> list[Unit]:
    return [enemy for enemy in sight.known_enemies(state, unit) if not enemy.weapon and not enemy.is_("abandoned")]


def _aim(state: AslState, unit: Unit, goals: Goals) -> Goals:
    """It keeps to its goal, seen or not, until it gets there or sees an enemy that is nearer."""
    start, seen = state.map[unit.at or ""], nearest(state, unit)
    if not goals or start in goals or start in seen:
        return seen or goals
    for ring in _rings(state, start.hex):
        if kept := tuple(goal for goal in goals if goal.hex in ring):
            return kept
        if any(at.hex in ring for at in seen):
            break
    return seen


def _rings(state: AslState, start: Hex) -> Iterator[set[Hex]]:
    """A15.45: the hexes at each distance, counted round any water, cliff or Blaze."""
    ring, reached = {start}, {start}
    while ring:
        yield ring
        ring = {
            near for hex_ in ring for near in hex_.neighbours if near not in reached and _passable(state, hex_, near)
        }
        reached |= ring


def _passable(state: AslState, origin: Hex, to: Hex) -> bool:
    if not state.map.has(to) or state.map.hexside(origin, to) == "cliff":
        return False
    at = state.map.at(to)
    return at.name not in state.fires.blazes and (at.terrain != "water" or bool(state.map.road(origin, to)))


def _standing_in(state: AslState, course: Course, to: Location) -> tuple[Unit, ...]:
    """The stack as it would be in the next Location, which is in cover only if it goes there along a trench."""
    dug_in = course.here.at and fortifications.along_trench(state, course.stack, course.here.at, to)
    return tuple(
        replace(unit, at=to.name, status=tuple(status for status in unit.status if dug_in or status != "entrenched"))
        for unit in course.stack
    )


def _cost(state: AslState, course: Course, step: Step, spent: Number = 0) -> tuple[Number, bool]:
    """A step's MF, which are endless if it is barred; and whether it keeps the road bonus."""
    price, origin = walk.price_from(state, course.stack, course.here, step, spent), course.here.at
    if price.barred or step.to.name in state.fires.blazes or not origin:
        return inf, False
    return price.total + fortifications.cost_to_leave(state, course.stack, origin, step.to), price.road


def _cheapest(state: AslState, course: Course, goal: Location) -> tuple[Number, list[Step]]:
    """The least MF that take a charge into a Location, and every first step of a way that costs no more.

    It is an A* search. Of equal estimates the shorter way is taken up first, so no tie is missed.
    """
    side, order = course.stack[0].side, count()
    best: dict[Position, tuple[Number, list[Step]]] = {course.here: (0, [])}
    waiting: list[tuple[Number, Number, int, Course]] = [(0, 0, next(order), course)]
    while waiting:
        _, so_far, _, at = heappop(waiting)
        least, firsts = best[at.here]
        if at.here == Position(goal):
            return least, firsts
        for step in ways.open_from(state, at.stack[0], at.here) if so_far == least else ():
            if firsts and step.to == at.here.at:
                continue
            wire = _WIRE_MF if step.to != goal and bypass.known_wire(state, side, step.to) else 0
            total, there = so_far + _cost(state, at, step)[0] + wire, step.taken_from(at.here)
            known, its_firsts = best.get(there, (inf, []))
            if total < known:
                best[there] = total, firsts or [step]
                onward = at._replace(stack=_standing_in(state, at, step.to), here=there)
                heappush(waiting, (total + step.to.hex.range_to(goal.hex), total, next(order), onward))
            elif total == known < inf:
                best[there] = total, list(dict.fromkeys((*its_firsts, *(firsts or [step]))))
    return inf, []


def _affords(state: AslState, course: Course, step: Step) -> bool:
    cost, by_road = _cost(state, course, step, course.stack[0].spent + course.ahead)
    return not allowance.shortfall(state, course.stack, course.ahead + cost, on_road=course.on_road and by_road)


def _within_means(state: AslState, course: Course, steps: Sequence[Step], goal: Location) -> list[Step]:
    """Those that it can pay for. It may not end in Bypass (A4.32), so with too few MF it enters the obstacle."""

    def gets_clear(step: Step) -> bool:
        cost, there = _cost(state, course, step)[0], step.taken_from(course.here)
        return not step.bypass or ways.way_out(state, course.stack, there, course.ahead + cost) is not None

    if able := [step for step in steps if _affords(state, course, step) and gets_clear(step)]:
        return sorted(able, key=lambda step: (not _cost(state, course, step)[1], step.to.hex.range_to(goal.hex)))
    if course.here.hexsides:
        return list(filter(None, [ways.way_out(state, course.stack, course.here, course.ahead)]))
    return [step for step in dict.fromkeys(Step(step.to) for step in steps) if _affords(state, course, step)]
