"""Cutting into a move that was typed whole, so that the DEFENDER can act at a hex along it (A8.1)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from gunflash_engine.asl import profile
from gunflash_engine.asl.movement import path, walk
from gunflash_engine.asl.night import straying
from gunflash_engine.asl.turn import Turn
from gunflash_engine.refusal import DECLARED, Refused
from gunflash_events.asl.movement import MoveDeclared, MoveEnded, MovementSpent, UnitMoved
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Event, Number
from gunflash_events.common import DecisionOwed, DiceRolled, OrderInterrupted
from gunflash_projections.asl.hexmap import Location

TOPIC = "caught in the light"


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
    for event in cut:
        if (step := _step(turn, event)) and not (steps and steps[-1].to == step.to):
            steps.append(step)
    return Remainder(steps, [event for event in cut if isinstance(event, DiceRolled)])


def _step(turn: Turn, event: Event) -> walk.Step | None:
    """The step that an event made, or tried to make."""
    forced = event.basis == "overridden"
    if isinstance(event, UnitMoved) and event.to:
        pay = event.cost if any(term.rule == DECLARED for term in event.costs) else None
        return walk.Step(turn.map[event.to], pay, event.bypass, forced)
    if isinstance(event, MovementSpent) and event.toward:
        return walk.Step(turn.map[event.toward], forced=forced)
    return None


def go_on(turn: Turn, remainder: Remainder, lit_before: Collection[str] | None = None) -> None:
    """`lit_before` is given by a flare: if it has caught the movers, a strayer halts and a concealed unit may."""
    last, stack = turn.state.moves.last, walk.still_moving(turn) if lit_before is not None else []
    if last and stack and lit_before is not None and last.at in turn.state.lit and last.at not in lit_before:
        answer = turn.state.moves.intent.when_lit
        if turn.state.moves.of(stack[0].id).straying:
            straying.halt(turn, stack)
            return
        if remainder.steps and any(map(profile.is_concealed, stack)) and answer != "go":
            _offer_halt(turn, stack, remainder, ask=answer is None)
            return
    turn.tray.keep(remainder.dice)
    basis, turn.basis = turn.basis, "overridden" if any(step.forced for step in remainder.steps) else "enforced"
    path.follow(turn, remainder.steps)
    turn.basis = basis
    was_lost = any(die.purpose == "movement" for die in remainder.dice) and not turn.state.turn.decision
    if was_lost and (stack := walk.still_moving(turn)):
        straying.loses_way(turn, stack, None)


def halt_or_go_on(turn: Turn, owed: DecisionOwed, choice: str | None) -> None:
    """E1.31: halting at once keeps a unit's "?"."""
    if choice == "halt":
        for name in turn.state.moves.movers:
            turn.emit(MoveEnded(name, rule="E1.31"))
        return
    steps = msgspec.json.decode(owed.remains[0], type=list[tuple[str, Number | None, bool, bool]])
    dice = msgspec.json.decode(owed.remains[1], type=list[DiceRolled])
    go_on(turn, Remainder([walk.Step(turn.map[step[0]], *step[1:]) for step in steps], dice))


def _offer_halt(turn: Turn, stack: Sequence[Unit], remainder: Remainder, *, ask: bool) -> None:
    steps = [(step.to.name, *step[1:]) for step in remainder.steps]
    dice = [DiceRolled(die.purpose, die.dice, die.by, die.source, die.unit) for die in remainder.dice]
    remains, side = (msgspec.json.encode(steps).decode(), msgspec.json.encode(dice).decode()), stack[0].side
    owed = DecisionOwed(side, TOPIC, ("halt", "go"), remains, rule="E1.31", seen_by=(side,))
    if ask:
        turn.emit(owed)
    else:
        halt_or_go_on(turn, owed, "halt")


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
