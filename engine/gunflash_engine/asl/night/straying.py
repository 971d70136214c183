"""The Movement DR, and where a unit goes when it loses its way (E1.53-.533)."""

from collections.abc import Sequence

from gunflash_engine.asl import profile, sight
from gunflash_engine.asl.movement import allowance, expenditure, walk
from gunflash_engine.asl.night import jitter, stealth
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.movement import MoveEnded, VehicleTurned
from gunflash_events.asl.night import MovementRolled, StrayingBegan, StrayingEnded
from gunflash_events.asl.unit import Stealth, Unit
from gunflash_events.common import DecisionOwed
from gunflash_projections.asl.hexes import turned
from gunflash_projections.asl.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.asl.terrain import DEPRESSIONS

_STRAYS_ON: dict[Stealth, int] = {"lax": 1, "normal": 3, "stealthy": 5}


def loses_way(turn: Turn, stack: Sequence[Unit], to: Location | None) -> bool:
    """Make the Movement DR if one is due before a step to another hex. True if the typed path is given up."""
    state, names = turn.state, tuple(unit.id for unit in stack)
    if state.moves.of(names[0]).straying:
        stray(turn)
        return True
    if not _must_roll(state, stack, to):
        return False
    side, kind = stack[0].side, stealth.of_stack(state, stack)
    roll = turn.two_dice("movement", "E1.53", side, stakes="a colored 6 may Stray", about=stack[0])
    strays = roll.colored == 6 and roll.white >= _STRAYS_ON[kind]
    turn.emit(MovementRolled(names, kind, strays, rule="E1.53"))
    if not strays:
        return False
    roll = turn.two_dice("straying", "E1.53", side, stakes="the colored die is the direction", about=stack[0])
    for unit in stack:
        if state.moves.of(unit.id).double_time and not unit.spent:
            turn.unmark(unit, "cx", "E1.53")
    turn.emit(StrayingBegan(names, roll.colored, rule="E1.53"))
    if roll.doubles and state.night.shots_fired:
        jitter.strike(turn, stack, roll.total)
    stray(turn)
    return True


def after_jitter(turn: Turn, owed: DecisionOwed, choice: str | None) -> None:
    jitter.defenders_fire(turn, turn.map[choice or owed.options[0]].hex, int(owed.remains[0]))
    stray(turn)


def stray(turn: Turn) -> None:
    """On along the hex grain until the MF run out, something is in the way, or friends are met."""
    while not turn.state.turn.decision and (stack := walk.still_moving(turn)):
        progress, here = turn.state.moves.of(stack[0].id), turn.place_of(stack[0])
        ahead = turn.map.stack(here.hex.toward(progress.straying))
        step = walk.Step(next((at for at in ahead if turn.map.connected(here, at)), ahead[0]))
        price = walk.price(turn.state, stack, here, step, stack[0].spent)
        turns = _turns(stack[0], progress.straying)
        short = allowance.shortfall(turn.state, stack, price.total + abs(turns), on_road=price.road)
        if price.barred and stack[0].vehicle and turn.map.has(step.to.hex):
            _stop(turn, stack)
        if price.barred or _shunned(turn.state, stack[0], here, step.to) or (short and not progress.strayed):
            halt(turn, stack)
            return
        if short or not _step(turn, stack, step, turns):
            for unit in walk.still_moving(turn):
                turn.emit(MoveEnded(unit.id, rule="E1.53"))
            return
        if _meets_friends(turn, step.to):
            return


def halt(turn: Turn, stack: Sequence[Unit]) -> None:
    for unit in profile.with_contents(turn.state, stack):
        turn.mark(unit, "ti", "E1.53")


def _must_roll(state: AslState, stack: Sequence[Unit], to: Location | None) -> bool:
    """E1.531, E1.533. A unit entering the board rolls once it is on."""
    first, moves = stack[0], state.moves
    if not state.night.dark or not first.at or moves.intent.guided or any(unit.is_("berserk") for unit in stack):
        return False
    here = state.map[first.at]
    in_wave = first.id in moves.wave and any(moves.of(other).spent for other in moves.wave - {u.id for u in stack})
    if (
        all(moves.of(unit.id).rolled for unit in stack)
        or in_wave
        or (to and (to.hex == here.hex or to.terrain == "sewer"))
    ):
        return False
    near = [here, *(at for at in state.map.steps_from(here) if sight.adjacent(state, here, at))]
    return not any(_is_landmark(state, at, first.side) for at in near) and not any(
        sight.known_enemies(state, u) for u in stack
    )


def _is_landmark(state: AslState, at: Location, side: str) -> bool:
    trench = state.board.work(at.name, "trench")
    if at.name in state.lit or (trench and (not trench.hidden or trench.owner == side)):
        return True
    return not at.floor and (state.map.marked(at.hex) or at.terrain in (*DEPRESSIONS, "water", "bridge"))


def _shunned(state: AslState, unit: Unit, here: Location, to: Location) -> bool:
    """Where a strayer will not go, though it could be moved there."""
    if (
        not state.map.has(to.hex)
        or to.name in state.lit
        or to.name in state.fires.blazes
        or walk.enemy_holds(state, unit, to)
    ):
        return True
    enemies = [state.map[enemy.at].hex for enemy in sight.known_enemies(state, unit) if enemy.at]
    if any(to.hex.range_to(enemy) < here.hex.range_to(enemy) for enemy in enemies):
        return True
    mines = state.board.work(to.name, "mines")
    shelled = any(to.hex.name in ffe.area and ffe.mission != "spotting" for ffe in state.firing.barrages.values())
    return not state.classic and (shelled or bool(mines and (not mines.hidden or mines.owner == unit.side)))


def _turns(vehicle: Unit, direction: int) -> int:
    """The hexspines, clockwise if positive, that a vehicle must turn to have a direction in its arc."""
    facing = vehicle.facing
    return next(
        n for n in (0, 1, -1, 2, -2, 3) if not facing or direction in (turned(facing, n), turned(facing, n + 1))
    )


def _step(turn: Turn, stack: Sequence[Unit], step: walk.Step, turns: int) -> bool:
    if turns and stack[0].facing:
        expenditure.pay(turn, stack, abs(turns), "turning", "D2.11")
        turn.emit(VehicleTurned(stack[0].id, turned(stack[0].facing, turns), rule="D2.11"))
    return walk.take(turn, step, "stray")


def _stop(turn: Turn, stack: Sequence[Unit]) -> None:
    """A vehicle stops before an obstacle that could bog it."""
    if not allowance.shortfall(turn.state, stack, 1):
        expenditure.pay(turn, stack, 1, "stopping", "E1.53")
        turn.unmark(stack[0], "motion", "E1.53")


def _meets_friends(turn: Turn, at: Location) -> bool:
    """E1.532."""
    movers = turn.state.moves.movers
    others = [unit for unit in turn.board.at(at.name, turn.attacker) if (unit.cloak or unit.id) not in movers]
    if met := any(profile.is_real(unit) and profile.good_order(unit) for unit in others):
        turn.emit(StrayingEnded(movers, rule="E1.532"))
    return met
