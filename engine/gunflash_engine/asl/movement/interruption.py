"""Cutting into a move that was typed whole, so that the DEFENDER can act at a hex along it (A8.1)."""

from collections.abc import Sequence
from typing import NamedTuple

from gunflash_engine.asl.movement import walk
from gunflash_engine.asl.turn import Turn
from gunflash_engine.refusal import DECLARED, Refused
from gunflash_events.asl.movement import MoveDeclared, MovementSpent, UnitMoved
from gunflash_events.base import Event
from gunflash_events.common import DiceRolled, OrderInterrupted
from gunflash_projections.asl.hexmap import Location


class Remainder(NamedTuple):
    """The part of a move that was cut off, and the dice that it had thrown."""

    steps: list[walk.Step]
    dice: list[DiceRolled]


def cut_at(turn: Turn, at: Location) -> Remainder:
    """Go back to the moment before the movers left a Location. If they are still in it, nothing is cut."""
    last = turn.state.moves.last
    if not (leaving := _leaving(turn.last_order(), at)):
        if last and last.at == at.name:
            return Remainder([], [])
        raise Refused("A8.1", f"The last order was not a move through {at.name}.")
    cut = turn.interrupt(leaving, "A8.1")
    steps: list[walk.Step] = []
    for move in cut:
        if isinstance(move, UnitMoved) and move.to and not (steps and steps[-1].to.name == move.to):
            pay = move.cost if any(term.rule == DECLARED for term in move.costs) else None
            steps.append(walk.Step(turn.map[move.to], pay, move.bypass, move.basis == "overridden"))
    return Remainder(steps, [event for event in cut if isinstance(event, DiceRolled)])


def go_on(turn: Turn, remainder: Remainder) -> None:
    turn.tray.keep(remainder.dice)
    walk.walk(turn, [turn.board.units[name] for name in turn.state.moves.movers], remainder.steps)


def _leaving(events: Sequence[Event], at: Location) -> Event | None:
    """The first event of the step out of a Location, if the chance to fire at it there is still open."""
    present = bool(events) and isinstance(events[0], OrderInterrupted)
    for number, event in enumerate(events):
        if isinstance(event, UnitMoved) and event.gait in ("move", "stray"):
            if present and event.origin == at.name:
                before = events[number - 1]
                return before if isinstance(before, MoveDeclared) else event
            present |= event.to == at.name
        elif isinstance(event, MovementSpent):
            present |= event.at == at.name
    return None
