"""The berserker's MPh: its charge, what it drops first, and the calm of one that finds nobody (A15.43-.46)."""

from __future__ import annotations

from collections.abc import Sequence

from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import LOCATION, ToStack
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import berserk, portage
from gunflash_engine.asl.facts import rolls
from gunflash_engine.asl.movement import allowance, bypass, charge_route, path, path_slot, walk
from gunflash_engine.kit import slots
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.continuations import ChargeOn
from gunflash_events.asl.movement import ChargeAimed, MoveDeclared
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitMarked, WeaponPassed
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

_HEAVIEST_KEPT = 1


def _tied_goals(turn: Turn) -> list[str]:
    unit = around.lead(turn)
    goals = charge_route.course_of(turn.state, [unit]).goals if unit and unit.at else ()
    return [goal.name for goal in goals] if goals[1:] else []


class Charge(ToStack, frozen=True):
    goal: Location | None = slots.optional(LOCATION, likely=_tied_goals)


@verb("charge", "A15.43", rolls=rolls.MOVING, offered=around.lead_is(lambda unit: unit.is_("berserk")), full=True)
def charge(turn: Turn, order: Charge) -> None:
    """A berserker and those with it charge the nearest Known enemy by the cheapest way. HEX picks among equals."""
    named = allowance.without_weapons(order.stack)
    if calm := next((unit for unit in named if not unit.is_("berserk") or not unit.at), None):
        raise Refused("A15.43", f"{calm.id} is not a berserker on the board.")
    stack = allowance.begin(turn, list(dict.fromkeys((*named, *party(turn.state, named[0])))), "A15.43")
    _check_party(turn, stack)
    course = course_toward(turn, stack, order.goal)
    if not charge_route.next_steps(turn.state, course):
        raise Refused("A15.43", f"{stack[0].id} {_why_it_stays(course)}.")
    _run(turn, course)


def charge_on(turn: Turn, _: ChargeOn, __: str | None) -> None:
    _run(turn, _course_now(turn))


def course_toward(turn: Turn, stack: Sequence[Unit], goal: Location | None) -> charge_route.Course:
    course = charge_route.course_of(turn.state, stack)
    if not goal or not course.goals:
        return course
    turn.require(goal in course.goals, "A15.43", f"{stack[0].id} must charge {_either(course.goals)}")
    return course._replace(goals=(goal,))


def party(state: AslState, unit: Unit) -> list[Unit]:
    """A15.43: the berserkers that must move as one stack with this one."""

    def footing(each: Unit) -> object:
        return each.is_("wounded"), each.is_("entrenched"), each.is_("wired"), each.spent, bypass.position(state, each)

    there = state.board.at(unit.at or "", unit.side)
    return [each for each in there if _is_free(state, each) and footing(each) == footing(unit)]


def is_owed(state: AslState, unit: Unit) -> bool:
    """Whether a unit has a charge to begin or to finish in this MPh."""
    if not _is_free(state, unit):
        return False
    return bool(charge_route.next_steps(state, charge_route.course_of(state, party(state, unit))))


def check_path(turn: Turn, stack: Sequence[Unit], steps: Sequence[walk.Step], *, dash: bool, minimum: bool) -> None:
    """A berserker's typed move must be its charge, or a part of it. It may Dash only where that would end anyhow."""
    _check_party(turn, stack)
    course, name = charge_route.course_of(turn.state, stack), stack[0].id
    if minimum:
        able = charge_route.next_steps(turn.state, course)
        turn.require(not able, "A15.431", f"{name} has the MF to charge, and so makes no Minimum Move")
        if walk.Step(steps[0].to) in charge_route.minimum_moves(turn.state, course):
            return
    for step in (walk.Step(typed.to, bypass=typed.bypass, hexsides=typed.hexsides) for typed in steps):
        open_ = charge_route.next_steps(turn.state, course)
        if step not in open_:
            turn.require(False, "A15.431", f"{name} {_way(turn, course, [*open_]) if open_ else _why_it_stays(course)}")
            return
        course = charge_route.after(turn.state, course, step, open_[step])
    cut_short = dash and charge_route.next_steps(turn.state, course)
    turn.require(
        not cut_short, "A15.431", f"A Dash ends a move, so Gunflash allows {name} none while its charge could go on"
    )


def leaves_its_course(turn: Turn, stack: Sequence[Unit], to: Location | None) -> bool:
    """Stop a path that is no longer the charge: a mover has gone berserk, or a nearer enemy has shown itself.

    One that sees nobody as it sets out is taken to make for its old goal, as one does that loses sight of it.
    """
    state, raging = turn.state, [unit for unit in stack if unit.is_("berserk") and unit.at]
    if not raging or not state.full or turn.basis == "overridden":
        return False
    first, course = raging[0], charge_route.course_of(state, raging)
    open_ = charge_route.next_steps(state, course) or charge_route.minimum_moves(state, course)
    goals = tuple(dict.fromkeys(goal for step, served in open_.items() if step.to == to for goal in served))
    if not goals or party(state, first) != [unit for unit in turn.board.at(first.at or "") if unit in stack]:
        rest = f"must charge {_either(course.goals)}: '{first.id} charge'" if open_ else _why_it_stays(course)
        turn.notice(f"The move stops here. {first.id} is berserk, and {rest}.")
        return True
    chosen = state.moves.goals.get(first.id, ())
    unseen = not state.moves.of(first.id).entered and not charge_route.nearest(state, first)
    _take_aim(turn, raging, tuple(goal for goal in goals if goal.name in chosen) or goals, assumed=unseen)
    drop_loads(turn, raging)
    return False


def mark_quarry(turn: Turn, event: UnitMarked) -> None:
    """A15.431: whom a unit sees as it goes berserk is its goal, even if they are gone before it can charge."""
    if event.status == "berserk":
        unit = turn.board.units[event.unit]
        _take_aim(turn, [unit], charge_route.nearest(turn.state, unit))


def drop_heavy_weapons(turn: Turn) -> None:
    """As the MPh opens. Which of its light ones to keep is the owner's choice, until it sets out."""
    for unit in turn.board.on_board(turn.attacker):
        if _is_free(turn.state, unit):
            _drop_heavy(turn, unit)


def drop_loads(turn: Turn, stack: Sequence[Unit]) -> None:
    for unit in stack:
        _drop_heavy(turn, unit)
        portage.drop_excess(turn, unit, "A15.431")


def calm_down(turn: Turn) -> None:
    """A15.46: as the MPh ends, so does the rage of one whose charge has left no Known enemy in its sight."""
    for unit in turn.board.on_board(turn.attacker):
        charged = unit.is_("berserk") and allowance.handicaps(turn.state, unit).keys() <= {"moved", "pinned"}
        if charged and not charge_route.nearest(turn.state, unit):
            berserk.calm(turn, unit)


def _is_free(state: AslState, unit: Unit) -> bool:
    return unit.is_("berserk") and bool(unit.at) and allowance.can_go_on(state, unit)


def _check_party(turn: Turn, stack: Sequence[Unit]) -> None:
    first = next(unit for unit in stack if unit.is_("berserk"))
    together = [unit.id for unit in party(turn.state, first)] or [first.id]
    whole = {unit.id for unit in stack} == set(together)
    turn.require(whole, "A15.43", f"The stack that charges is {'+'.join(together)}, with nobody more or less")


def _course_now(turn: Turn) -> charge_route.Course | None:
    """If a wound has parted the stack, those with the most MF go on first."""
    if not (raging := [unit for unit in walk.still_moving(turn) if unit.is_("berserk")]):
        return None
    stack = party(turn.state, min(raging, key=lambda unit: unit.is_("wounded")))
    if {unit.id for unit in stack} != set(turn.state.moves.movers):
        turn.emit(MoveDeclared(tuple(unit.id for unit in stack), rule="A15.43"))
    return charge_route.course_of(turn.state, stack)


def _run(turn: Turn, course: charge_route.Course | None) -> None:
    while course and not turn.defers(ChargeOn()) and (open_ := charge_route.next_steps(turn.state, course)):
        step, goals = next(iter(open_.items()))
        _take_aim(turn, course.stack, goals)
        if path.is_diverted(turn, course.stack, step.to) or not walk.take(turn, step):
            return
        course = _course_now(turn)


def _take_aim(turn: Turn, stack: Sequence[Unit], goals: charge_route.Goals, *, assumed: bool = False) -> None:
    names = tuple(goal.name for goal in goals)
    for unit in stack:
        if names and (assumed or names != turn.state.moves.goals.get(unit.id)):
            turn.emit(ChargeAimed(unit.id, names, rule="A15.43", assumed=assumed))


def _drop_heavy(turn: Turn, unit: Unit) -> None:
    for weapon in turn.board.carried_by(unit.id):
        if weapon.held_by and (weapon.type == "gun" or portage.weight(weapon) > _HEAVIEST_KEPT):
            turn.emit(WeaponPassed(weapon.id, None, rule="A15.431"))


def _either(goals: charge_route.Goals) -> str:
    return " or ".join(goal.name for goal in goals)


def _way(turn: Turn, course: charge_route.Course, steps: Sequence[walk.Step]) -> str:
    onward = " or ".join(f"'{path_slot.words(turn.map, step, course.here)}'" for step in steps)
    origin = course.stack[0].at
    return (
        f"must charge {_either(course.goals)} by the cheapest way, which from {origin} is {onward}. 'charge' finds it"
    )


def _why_it_stays(course: charge_route.Course) -> str:
    if not course.goals:
        return "has no Known enemy to charge"
    if course.here.at in course.goals:
        return f"ends its charge in {course.stack[0].at}"
    return f"can get no nearer to {_either(course.goals)} than {course.stack[0].at} in this MPh"
