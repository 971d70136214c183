"""What else a vehicle does with its MPh: Delay, its turret, Excessive Speed, and ending it (D2.17, D3.12, D2.4-.5)."""

from collections.abc import Mapping
from itertools import takewhile

from gunflash_engine.asl.draft import around, rolling
from gunflash_engine.asl.draft.slot_kinds import ToUnit
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import vehicle_damage
from gunflash_engine.asl.facts import arcs, motion, profile, rolls
from gunflash_engine.asl.movement import allowance, driving, expenditure, intrusion, route
from gunflash_engine.asl.movement.vehicles import as_vehicle
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.verb import never, verb
from gunflash_events.asl.driving import SpeedExceeded
from gunflash_events.asl.movement import TurretTurned
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.map.hexes import turned
from gunflash_projections.asl.state import AslState

_BUILT_BY: Mapping[str, int] = {"american": 0, "russian": 1, "chinese": 1, "british": 2, "german": 2}
_BUILT_BY_OTHERS = 3
_BREAKS_DOWN_ON = 12


@verb("delay", "D2.17", rolls=rolls.SPENDING, full=True, offered=around.lead_is(lambda unit: unit.vehicle))
def delay(turn: Turn, order: ToUnit) -> None:
    """A Stopped vehicle spends 1 MP where it is."""
    vehicle, moves = as_vehicle(order.unit), turn.state.moves
    in_platoon = vehicle.id in moves.stack and sum(turn.board.units[name].vehicle for name in moves.stack) > 1
    stopped = motion.is_stopped(turn.state, vehicle)
    turn.require(stopped or in_platoon, "D2.17", f"{vehicle.id} must first stop: '{vehicle.id} stop'")
    route.check_crew(turn, vehicle)
    allowance.begin(turn, [vehicle], "D2.17", mobile=not vehicle.is_("bogged", "immobilized"))
    expenditure.spend(turn, [vehicle], 1, "Delay", "D2.17")
    driving.be_seen(turn, vehicle)
    expenditure.draw_fire(turn, [vehicle])


class Traversing(ToUnit, frozen=True):
    way: str = slots.required_pick(kinds.choice("left or right", ("left", "right")))


def _has_turret(unit: Unit) -> bool:
    return unit.vehicle and unit.turret != "NT" and unit.facing is not None


@verb("turret", "D3.12", rolls=rolls.SPENDING, full=True, offered=around.lead_is(_has_turret))
def turret(turn: Turn, order: Traversing) -> None:
    """A vehicle turns its turret one hexspine, as often as it likes, with the MP just spent: 2 MP in close terrain."""
    vehicle, way = as_vehicle(order.unit), 1 if order.way == "right" else -1
    turn.require(vehicle.turret != "NT", "D3.12", f"{vehicle.id} has no turret")
    if not (arc := arcs.of_turret(vehicle)):
        raise turn.misread(f"{vehicle.id} has no facing: 'set {vehicle.id} facing N'.")
    route.check_crew(turn, vehicle)
    allowance.check_able(turn, vehicle, vehicle, "D3.12", mobile=False)
    needed = 2 if vehicle.at and motion.in_close_terrain(turn.state, vehicle) else 1
    spend = f"'{vehicle.id} delay'" if motion.is_stopped(turn.state, vehicle) else "move, turn or stop"
    lacking = f"The turret turns as {needed} MP {'are spent here' if needed > 1 else 'is spent'}, before any fire"
    turn.require(_just_spent(turn, vehicle) >= needed, "D3.12", f"{lacking}: first {spend}")
    facing = turned(arc, way)
    if (lie := motion.bypassing(turn.state, vehicle)) and lie.quarter_of_arc(facing) == lie.quarter_of_arc(arc):
        facing = turned(facing, way)  # D2.321: in Bypass each side is one Target Facing
    turn.emit(TurretTurned(vehicle.id, facing, rule="D3.12"))
    driving.be_seen(turn, vehicle)


class Speeding(ToUnit, frozen=True):
    mp: int = slots.word(kinds.whole(least=1))
    drm: tuple[Modifier, ...] = slots.drm()


@verb("esb", "D2.5", rolls=("esb",), full=True, offered=never)
def exceed_speed(turn: Turn, order: Speeding) -> None:
    """A tracked vehicle tries for up to a quarter more MP, at the risk of breaking down."""
    vehicle, state = as_vehicle(order.unit), turn.state
    turn.require(vehicle.drives_on != "wheeled", "D2.5", f"{vehicle.id} is not tracked")
    turn.require(vehicle.id not in state.driving.extra_mp, "D2.5", f"{vehicle.id} has tried that in this MPh")
    most = (vehicle.mp or 0) // 4
    turn.require(order.mp <= most, "D2.5", f"{vehicle.id} can gain at most {most} MP, a quarter of those printed")
    route.check_has_mp(turn, vehicle)
    intrusion.check_may_stay(turn, vehicle)
    allowance.begin(turn, [vehicle], "D2.5")
    nation = profile.nationality(state, vehicle)
    maker = Modifier(
        "D2.5", _BUILT_BY.get(nation, _BUILT_BY_OTHERS), f"{nation}-built", assumed=not vehicle.nationality
    )
    terms = (Modifier("D2.5", order.mp, "MP sought"), maker, *order.drm)
    stakes = f"{_BREAKS_DOWN_ON} or more immobilizes it"
    final = rolling.two_dice(turn, "esb", "D2.5", vehicle.side, None, stakes, terms, about=vehicle).total + total(terms)
    turn.emit(SpeedExceeded(vehicle.id, final, order.mp if final < _BREAKS_DOWN_ON else 0, terms, rule="D2.5"))
    if final >= _BREAKS_DOWN_ON:
        vehicle_damage.immobilize(turn, vehicle, "D2.5", check=False)


def idlers(state: AslState) -> list[Unit]:
    """D2.4: those that began this MPh in Motion, and have yet to spend the MP that they must."""
    units = state.board.on_board(state.clock.attacker) if state.full else ()
    return [unit for unit in units if _is_idle(state, unit) and not state.moves.of(unit.id).ended]


def check_may_halt(turn: Turn, vehicle: Unit) -> None:
    """One that is Recalled may not stop, and so is let off."""
    if vehicle in idlers(turn.state) and not vehicle.has("recalled"):
        turn.require(False, "D2.4", f"{vehicle.id} is in Motion, and must spend a MP, if only on '{vehicle.id} stop'")
    if vehicle.is_("motion") and not allowance.shortfall(turn.state, [vehicle], 1):
        route.check_not_turning(turn, vehicle)
        intrusion.check_may_stay(turn, vehicle)


def note_idlers(turn: Turn) -> None:
    """The MPh may be ended all the same. A vehicle then stays in Motion where it is, and the log says what it owed."""
    for unit in turn.board.on_board(turn.attacker):
        secret = unit.id in turn.state.masks.secret
        if _is_idle(turn.state, unit):
            turn.lapse(f"the MP that {unit.id} must spend, being in Motion", unit.side, "D2.4", unit.at, secret=secret)
        elif unit.is_("motion") and turn.state.driving.turning.get(unit.id):
            turn.lapse(f"the hexside that {unit.id} has turned onto", unit.side, "D2.33", unit.at, secret=secret)


def _is_idle(state: AslState, unit: Unit) -> bool:
    if not unit.vehicle or not unit.is_("motion") or state.moves.of(unit.id).spent or unit.mp == 0:
        return False
    return allowance.handicaps(state, unit).keys() <= {"moved"}


def _just_spent(turn: Turn, vehicle: Unit) -> float:
    """The MP that it has spent in its hex since it last fired, at least one. None, once the last has drawn any fire."""
    moves, shots = turn.state.moves, turn.state.shots_this_phase
    if vehicle.id not in moves.movers or not moves.last or any(shot.seq > moves.last.seq for shot in shots):
        return 0
    fired = max((shot.seq for shot in shots if shot.unit == vehicle.id), default=0)
    here = takewhile(lambda spent: spent.at == vehicle.at and spent.seq > fired, reversed(moves.trail))
    return max(1, sum(spent.cost for spent in here))
