"""Spending MF or MP where a unit stands, and what every expenditure lays it open to."""

from collections.abc import Sequence

from gunflash_engine.asl import concealment
from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.fire import residual
from gunflash_engine.asl.movement import allowance
from gunflash_engine.asl.night import trip_flares
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.movement import Activity, MovementSpent
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Number

_QUIET: tuple[Activity, ...] = ("smoke grenades", "a smoke dispenser", "stopping")


def spend(turn: Turn, stack: Sequence[Unit], cost: Number, on: Activity, rule: str) -> None:
    allowance.check_affords(turn, stack, cost, rule)
    pay(turn, stack, cost, on, rule)


def pay(turn: Turn, stack: Sequence[Unit], cost: Number, on: Activity, rule: str, toward: str | None = None) -> None:
    """Spend what has been checked already, or cannot be declined."""
    at = turn.place_of(turn.now(stack[0]))
    if stack[0].vehicle and not turn.state.moves.of(stack[0].id).spent:
        vehicle_dust.settle(turn, stack[0])
    for unit in stack:
        turn.emit(MovementSpent(unit.id, at.name, cost, on, toward, rule=rule))
    if cost and not _is_quiet(turn, on, at.name):
        trip_flares.disturb(turn, stack, at, None)
    betraying = on != "smoke grenades" if turn.state.night.dark else on in ("leaving cover", "crossing wire")
    for unit in stack if betraying else ():
        concealment.lose_by_moving(turn, unit, carefully=turn.state.moves.of(unit.id).assault)


def draw_fire(turn: Turn, stack: Sequence[Unit]) -> None:
    """A8.22: Residual FP attacks once the expenditure is resolved, ahead of any First Fire."""
    residual.attack(turn, concealment.successors(turn, stack))


def _is_quiet(turn: Turn, on: Activity, at: str) -> bool:
    """E1.951: what cannot set a trip flare off. Getting into a foxhole can."""
    return on in _QUIET or (on == "entering cover" and turn.board.work(at, "trench", "pillbox") is not None)
