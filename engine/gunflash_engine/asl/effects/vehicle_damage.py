"""What befalls a vehicle, whatever the cause: Stun, Recall, Shock, immobilization and destruction (C7.4-.6, D5)."""

from msgspec.structs import replace

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import casualties, checks, concealment, survival
from gunflash_engine.asl.facts import crews
from gunflash_events.asl.damage import VehicleWrecked
from gunflash_events.asl.fires import BlazePlaced
from gunflash_events.asl.ground import Work, WorkPlaced, WorkRemoved
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import MarkRemoved, TraitGained, TraitLost, UnitAmended, UnitMarked, UnitPlaced
from gunflash_events.asl.victory import PointsAwarded

IMMOBILIZATION_TC = "Immobilization TC"


def destroy(
    turn: Turn, vehicle: Unit, rule: str, *, burning: bool = False, survivors: bool = True, stated: bool = False
) -> None:
    """It leaves a wreck. Nobody gets out of one that is `burning`, or that is to have no `survivors`.

    Where the players have `stated` it, any Survival DRs were theirs too.
    """
    concealment.lose(turn, vehicle, "A12.2")
    vehicle = turn.now(vehicle)
    if not vehicle.in_play or not vehicle.at:
        casualties.eliminate(turn, vehicle, rule)
        return
    turn.emit(VehicleWrecked(vehicle.id, vehicle.at, burning, rule=rule))
    if survivors and not burning:
        if stated or vehicle.cs is None:
            survival.leave_to_the_players(turn, vehicle, owed=not stated)
        else:
            survival.roll_for_all(turn, vehicle, vehicle.cs)
    casualties.eliminate(turn, vehicle, rule)
    if not burning:
        turn.emit(WorkPlaced(Work("wreck", vehicle.at), rule="D10.1"))
    elif vehicle.at not in turn.state.fires.wrecks | turn.state.fires.blazes:
        turn.emit(BlazePlaced(vehicle.at, wreck=True, rule="B25.14"))


def immobilize(turn: Turn, vehicle: Unit, rule: str, *, check: bool = True) -> None:
    """Without `check` there is no Immobilization TC, as after CC. One that is immobilized already is no worse off."""
    if turn.now(vehicle).is_("immobilized", "eliminated"):
        return
    concealment.lose(turn, vehicle, "A12.2")
    turn.mark(vehicle, "immobilized", rule)
    if check:
        check_nerve(turn, vehicle)


def check_nerve(turn: Turn, vehicle: Unit) -> None:
    """D5.5, the Immobilization TC: a crew that fails it gets out."""
    vehicle = turn.now(vehicle)
    if not crews.has_crew(vehicle) or vehicle.is_("shocked", "stunned"):
        return
    if not checks.task_check(turn, vehicle, "D5.5", crews.stun_drm(turn.state, vehicle), IMMOBILIZATION_TC):
        survival.abandon(turn, vehicle, "D5.5", hazardous=True)


def shock(turn: Turn, vehicle: Unit, rule: str) -> None:
    """C7.42: a new Shock turns an Unconfirmed Kill back."""
    if turn.now(vehicle).has("unconfirmed kill"):
        turn.emit(TraitLost(vehicle.id, "unconfirmed kill", rule="C7.42"))
    turn.mark(vehicle, "shocked", rule)


def risk_shock(turn: Turn, vehicle: Unit) -> None:
    """C7.41: Shock, if a NTC fails. One that is under a fresh Shock has nothing to lose."""
    vehicle = turn.now(vehicle)
    if vehicle.is_("shocked") and not vehicle.has("unconfirmed kill"):
        return
    if not checks.task_check(turn, vehicle, "C7.41", crews.stun_drm(turn.state, vehicle)):
        shock(turn, vehicle, "C7.41")


def stun(turn: Turn, vehicle: Unit, rule: str) -> None:
    """D5.342: a second Stun is a Recall."""
    if turn.now(vehicle).is_("stunned"):
        recall(turn, vehicle, "D5.342")
    elif crews.is_manned(turn.now(vehicle)):
        turn.mark(vehicle, "stunned", rule)


def recall(turn: Turn, vehicle: Unit, rule: str, *, stunned: bool = True) -> None:
    """D5.341. A crew that is Recalled for its disabled MA is not `stunned`, and keeps its Armor Leader (D3.7)."""
    if not crews.is_manned(turn.now(vehicle)):
        return
    concealment.lose(turn, vehicle, "A12.2")
    if not turn.now(vehicle).has("recalled"):
        turn.emit(TraitGained(vehicle.id, "recalled", rule=rule))
    if stunned:
        turn.mark(vehicle, "stunned", rule)
        _lose_commander(turn, turn.now(vehicle))


def follow_mark(turn: Turn, event: UnitMarked | MarkRemoved) -> None:
    """What a vehicle's marker brings with it, whether it came of play or of the players' word."""
    vehicle = turn.board.units[event.unit]
    if vehicle.vehicle and isinstance(event, UnitMarked):
        _follow(turn, vehicle, event.status)
        if event.status == "abandoned" and event.from_players and crews.is_armed(vehicle):
            turn.notice(f"If its crew has got out: '{survival.placing(turn, vehicle)}'.")
    elif event.status == "shocked" and vehicle.has("unconfirmed kill"):
        turn.emit(TraitLost(vehicle.id, "unconfirmed kill", rule=event.rule))


def follow_placing(turn: Turn, event: UnitPlaced) -> None:
    """Likewise for the markers that a vehicle is put down with. One that is eliminated lies there as a wreck."""
    vehicle = event.piece
    if not vehicle.vehicle:
        return
    if vehicle.has("unconfirmed kill"):
        turn.mark(vehicle, "shocked", "C7.42")
    for status in vehicle.status:
        _follow(turn, turn.now(vehicle), status)
    if vehicle.is_("eliminated") and vehicle.at and vehicle.at not in turn.state.fires.wrecks:
        turn.emit(WorkPlaced(Work("wreck", vehicle.at), rule="D10.1"))


def write_off(turn: Turn) -> None:
    """D8.1: an immobilized vehicle with neither armor nor weapons is a wreck once it carries and tows nothing."""
    for unit in turn.board.marked("immobilized"):
        worthless = unit.vehicle and not unit.armored and not crews.is_armed(unit)
        if worthless and not unit.has("towing") and not turn.board.borne_by(unit.id):
            destroy(turn, unit, "D8.1", survivors=False)


def burn_away(turn: Turn) -> None:
    """D10.41: no wreck lasts in a terrain Blaze."""
    for at in turn.state.fires.blazes:
        if wreck := turn.board.work(at, "wreck"):
            turn.emit(WorkRemoved(wreck, rule="D10.41"))


def _follow(turn: Turn, vehicle: Unit, status: Status) -> None:
    match status:
        case "immobilized":
            turn.unmark(vehicle, "motion", "D8.1")
        case "abandoned":
            _halt(turn, vehicle, "D5.41", buttons_up=not vehicle.has("open-topped"))
        case "shocked":
            concealment.lose(turn, vehicle, "A12.2")
            _halt(turn, vehicle, "C7.42")
        case "stunned":
            concealment.lose(turn, vehicle, "A12.2")
            _halt(turn, vehicle, "D5.34")
            if vehicle.has("once stunned") or vehicle.turret == "1MT":
                recall(turn, vehicle, "D5.342" if vehicle.has("once stunned") else "D5.341")


def _halt(turn: Turn, vehicle: Unit, rule: str, *, buttons_up: bool = True) -> None:
    if buttons_up:
        turn.unmark(vehicle, "ce", rule)
    turn.unmark(vehicle, "motion", rule)


def _lose_commander(turn: Turn, vehicle: Unit) -> None:
    if points := crews.commander_points(vehicle):
        turn.emit(UnitAmended(replace(vehicle, commander=None), "commander", rule="D5.341"))
        if turn.state.scenario.victory and turn.state.scenario.victory.counts_points:
            turn.emit(PointsAwarded(turn.state.opponent(vehicle.side), points, "Casualty", rule="A26.211"))
