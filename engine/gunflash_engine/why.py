"""One event explained: its order, dice, rule and arithmetic, and the earlier events that it rests on."""

from collections.abc import Container
from itertools import islice, takewhile
from typing import Any

from gunflash_engine.catalogue import Rule, catalogue
from gunflash_engine.moments import check_seq
from gunflash_events.base import Event, Modifier, Value
from gunflash_events.common import DiceRolled, PhaseBegan
from gunflash_events.line import Line
from gunflash_projections.history import History

LEAD_UP = 12


class Cause(Value, frozen=True):
    """An earlier event, `depth` links away from the one explained, and the order that it came of."""

    event: Event
    order: str
    depth: int


class Explanation(Value, frozen=True):
    """`leading_up` are the events of the same order and phase that came just before it."""

    event: Event
    in_force: bool
    order: str
    by: str | None
    rule: Rule | None
    dice: tuple[DiceRolled, ...]
    modifiers: tuple[Modifier, ...]
    causes: tuple[Cause, ...]
    leading_up: tuple[Event, ...]


def explain(history: History[Any], seq: int, in_force: Container[int] | None = None) -> Explanation:
    """One who explains many events gives the numbers of those `in_force`, to save finding them each time."""
    event = history.event(check_seq(history, seq))
    index = history.index_of(seq)
    line, causes = history.lines[index], _causes(history, event)
    own = [event, *(cause.event for cause in causes if cause.event.seq >= line.first)]
    return Explanation(
        event,
        not history.is_order(index) or seq in (in_force or {kept.seq for kept in history.in_force()}),
        line.order,
        line.by,
        catalogue().get(event.rule),
        tuple(sorted((roll for roll in own if isinstance(roll, DiceRolled)), key=lambda roll: roll.seq)),
        next((terms for link in own if (terms := getattr(link, "modifiers", ()))), ()),
        tuple(causes),
        tuple(event for event in _leading_up(line, seq) if event not in own),
    )


def _leading_up(line: Line, seq: int) -> list[Event]:
    before = reversed(line.events[: seq - line.first] if not line.game else ())
    return list(islice(takewhile(lambda event: not isinstance(event, PhaseBegan), before), LEAD_UP))[::-1]


def _causes(history: History[Any], event: Event) -> list[Cause]:
    found: dict[int, Cause] = {}
    waiting = [(seq, 1) for seq in _rests_on(event)]
    while waiting:
        seq, depth = waiting.pop()
        if seq not in found:
            earlier = history.event(seq)
            found[seq] = Cause(earlier, history.lines[history.index_of(seq)].order, depth)
            waiting += [(further, depth + 1) for further in _rests_on(earlier)]
    return list(found.values())


def _rests_on(event: Event) -> list[int]:
    seqs = {*event.causes, *(term.cause for term in getattr(event, "modifiers", ()) if term.cause)}
    return sorted((seq for seq in seqs if 0 < seq < event.seq), reverse=True)
