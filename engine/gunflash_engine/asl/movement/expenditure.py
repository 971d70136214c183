"""Spending MF or MP where a unit stands, and what every expenditure lays it open to."""

from collections.abc import Sequence

from gunflash_engine.asl.fire import residual
from gunflash_engine.asl.movement import allowance
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.movement import Activity, MovementSpent
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Number


def spend(turn: Turn, stack: Sequence[Unit], cost: Number, on: Activity, rule: str) -> None:
    allowance.check_affords(turn, stack, cost, rule)
    pay(turn, stack, cost, on, rule)


def pay(turn: Turn, stack: Sequence[Unit], cost: Number, on: Activity, rule: str) -> None:
    """Spend what has been checked already, or cannot be declined."""
    for unit in stack:
        turn.emit(MovementSpent(unit.id, turn.place_of(turn.now(unit)).name, cost, on, rule=rule))


def draw_fire(turn: Turn, stack: Sequence[Unit]) -> None:
    """A8.22: Residual FP attacks once the expenditure is resolved, ahead of any First Fire."""
    residual.attack(turn, [unit for unit in map(turn.now, stack) if unit.in_play])
