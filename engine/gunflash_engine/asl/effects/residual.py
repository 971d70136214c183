"""Residual FP and Fire Lanes: leaving them, and their attacks (A8.2, A9.22)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import breakdowns, firers, strikes
from gunflash_engine.asl.facts import cover, exposure, firepower, ift, pillboxes, profile
from gunflash_engine.asl.facts.firepower import Firepower, Scale
from gunflash_engine.asl.sight import hindrances, sight
from gunflash_events.asl import combat
from gunflash_events.asl.factors import Factor, sum_of
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

MOST = 12


def leave(turn: Turn, column: int, lines: Iterable[tuple[sight.Look, cover.Angle]], firer: Iterable[Modifier]) -> None:
    """A8.2: First Fire leaves half the FP of the column that it used.

    A8.26: that drops a column for each +1 of the `firer`'s own, and for each on the worst of the `lines` to the hex.
    The rules do not say whether Heavy Dust is one of those; the example to F11.732 suggests that it is not.
    """
    view, angle = max(lines, key=lambda line: _columns_lost(turn.state, *line))
    handicap = total(term for term in firer if term.drm > 0)
    residual = min(MOST, ift.column(column / 2, _columns_lost(turn.state, view, angle) + handicap))
    there = turn.state.firing.residual.get(view.target.name)
    if residual > (there.fp if there else 0):
        turn.emit(combat.ResidualPlaced(view.target.name, residual, rule="A8.2", assumed=bool(view.thick_dust)))


def attack(turn: Turn, stack: Sequence[Unit]) -> None:
    """Residual FP and each Fire Lane attack a unit once in a Location, and again only at more FP or a lower DRM."""
    if not stack or not stack[0].at:
        return
    at, firing = turn.place_of(stack[0]), turn.state.firing
    if counter := firing.residual.get(at.name):
        smoke = hindrances.in_location(turn.state, at)
        _attack(
            turn, stack, at, "residual", (Factor("A8.2", counter.fp, "Residual FP"),), None, smoke, hindered=bool(smoke)
        )
    for lane in list(firing.lanes.values()):
        if at.name in lane.hexes:
            _lane_attack(turn, stack, at, lane)


def check_lane(turn: Turn, gun: Unit, target: Location) -> None:
    origin = turn.place_of(gun)
    holder = turn.board.units[gun.held_by or gun.id]
    turn.require(not turn.state.full or not holder.is_("berserk"), "A9.22", f"{holder.id} is not in Good Order")
    ready = not gun.fired and not holder.is_("pinned") and not gun.is_("dismantled")
    turn.require(ready, "A9.22", f"{gun.id} must be unmarked, and manned by unpinned Infantry, to lay a Fire Lane")
    in_reach = 0 < origin.hex.range_to(target.hex) <= profile.normal_range(gun) and origin.level == target.level
    turn.require(in_reach, "A9.22", f"{target.name} must be another hex, on {gun.id}'s level and in Normal Range")
    turn.require(origin.hex.direction_to(target.hex), "A9.22", f"{target.name} is not along the hex grain")


def lay_lane(turn: Turn, gun: Unit, target: Location, *, bore_sighted: bool = False) -> None:
    """A Fire Lane runs through the target to the end of the MG's LOS or Normal Range, one column below the MG's FP."""
    origin, firing = turn.place_of(gun), turn.state.firing
    if not (direction := origin.hex.direction_to(target.hex)):
        return
    row = [origin.hex.toward(direction, distance) for distance in range(1, profile.normal_range(gun) + 1)]
    places = [at for hex_ in row if turn.map.has(hex_) for at in turn.map.stack(hex_) if at.level == origin.level]
    swept = tuple(at.name for at in places if not sight.terrain_between(turn.state, origin, at).obstacle)
    if swept and (fp := ift.column(profile.firepower(gun), 1)):
        lane = max(firing.lanes, default=0) + 1
        turn.emit(combat.FireLanePlaced(lane, origin.name, swept, fp, rule="A9.22"))
        turn.emit(combat.FireLaneManned(gun.id, lane, bore_sighted, rule="A9.22"))


def remove_residual(turn: Turn) -> None:
    """A8.2: Residual FP lasts only for the MPh."""
    if turn.state.firing.residual or turn.state.firing.lanes:
        turn.emit(combat.ResidualRemoved(rule="A8.2"))


def _columns_lost(state: AslState, view: sight.Look, angle: cover.Angle) -> int:
    return total((*view.hindrances_outside_target, *cover.at_the_edge(state, angle), *cover.on_bursting(state, angle)))


def _lane_attack(turn: Turn, stack: Sequence[Unit], at: Location, lane: combat.FireLanePlaced) -> None:
    state, origin = turn.state, turn.map[lane.origin]
    gun = turn.board.units.get(state.firing.lane_guns.get(lane.lane, ""))
    holder = turn.board.units.get(gun.held_by or "") if gun else None
    if gun and (not holder or holder.is_("pinned", "broken") or gun.is_("malfunctioned")):
        turn.emit(combat.FireLaneEnded(lane.lane, lane.origin, rule="A9.22"))
        return
    fp: Firepower = (Factor("A9.22", lane.fp, "Fire Lane"),)
    if sight.adjacent(state, origin, at):
        fp = firepower.scaled(fp, Scale("A7.21", 2, "doubled at point blank"))
    solid, hindered = sight.look(state, origin, at, "fire-lane").modifiers, sight.hinders_fire_lane(state, origin, at)
    rolled = _attack(turn, stack, at, "fire-lane", fp, origin, solid, hindered=hindered)
    firer = firers.Firer(gun, holder, origin, "first fire") if gun and holder else None
    if firer and rolled >= breakdowns.breakdown_number(turn, firer):
        breakdowns.fail(turn, firer, rolled)
        turn.emit(combat.FireLaneEnded(lane.lane, lane.origin, rule="A9.22"))


def _attack(
    turn: Turn,
    stack: Sequence[Unit],
    at: Location,
    kind: str,
    factors: Firepower,
    origin: Location | None,
    terms: Sequence[Modifier],
    *,
    hindered: bool,
) -> int:
    """Resolve one attack by Residual FP. Gives its Original DR, or 0 if it could hurt nobody (A8.222)."""
    state, angle = turn.state, exposure.angle_on(turn.state, origin, at)
    source, fp = origin.name if origin else at.name, int(sum_of(factors))

    def odds(unit: Unit | None) -> strikes.Odds:
        moving = exposure.first_fire(state, angle, unit or stack[0], hindered=hindered)
        return strikes.Odds(factors, (*terms, *cover.tem(state, angle, unit), *moving))

    in_doubt = not origin and state.dust.at_least("heavy")
    strike = strikes.Strike(kind, "A9.22" if origin else "A8.2", at, (), odds, assumed=in_doubt, angle=angle)

    def fresh(unit: Unit) -> bool:
        if not strike.can_harm(state, unit) or pillboxes.inside(state, unit) or cover.is_immune(state, angle, unit):
            return False
        met = state.firing.residual_met.get((unit.id, at.name, source))
        return not met or fp > met[0] or total(odds(unit).modifiers) < met[1]

    victims = [unit for unit in strikes.targets(state, [turn.now(unit) for unit in stack]) if not unit.guard]
    victims = [unit for unit in victims if fresh(unit)]
    if not victims:
        return 0
    for unit in victims:
        turn.emit(combat.ResidualMet(unit.id, at.name, source, fp, total(odds(unit).modifiers), rule="A8.22"))
    held = [prisoner for unit in victims for prisoner in state.board.prisoners(of=unit.id)]
    strike = replace(strike, victims=victims + held)
    roll = strike.roll(turn, turn.defender)
    strikes.strike(turn, strike, roll)
    return roll.total
