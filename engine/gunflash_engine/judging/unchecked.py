"""What was not checked in an order's rulings, or in a LOS, as far as a history's viewer can tell."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gunflash_engine.kit.limits import Case, Limit, met
from gunflash_engine.kit.reports import Sight, Unchecked
from gunflash_engine.kit.ruleset import ruleset_named
from gunflash_events.base import Event
from gunflash_events.common import OrderInterrupted
from gunflash_events.errors import Missing
from gunflash_projections.history import History
from gunflash_projections.state import State

_KNOWN: WeakKeyDictionary[History[Any], dict[int, list[tuple[Limit, Unchecked]]]] = WeakKeyDictionary()
"""Each line is tested once, since a history only grows."""


def in_line(history: History[Any], index: int, only: Container[int] | None = None) -> tuple[Unchecked, ...]:
    """For a stored order; or for `only` those of its events."""
    return _once_each(each for each in limits_of_line(history, index) if only is None or each[1].seq in only)


def in_events(history: History[Any], tip: int, events: Sequence[Event]) -> tuple[Unchecked, ...]:
    """For an order that is not stored, as in a dry run."""
    return _once_each(_limits_met(history, tip, events))


def in_sight(state: State, sight: Sight) -> tuple[Unchecked, ...]:
    return _once_each(limits_of_sight(state, sight))


def by_event(found: Iterable[Unchecked]) -> dict[int | None, list[Unchecked]]:
    grouped: dict[int | None, list[Unchecked]] = {}
    for each in found:
        grouped.setdefault(each.seq, []).append(each)
    return grouped


def limits_of_line(history: History[Any], index: int) -> list[tuple[Limit, Unchecked]]:
    """The first line, an undo and table talk hold no ruling. A log can be read without its boards, but not tested."""
    known = _KNOWN.setdefault(history, {})
    if index not in known and index and history.is_order(index):
        with suppress(Missing):
            known[index] = list(_limits_met(history, history.parent(index), history.lines[index].events, index))
    return known.get(index, [])


def limits_of_sight(state: State, sight: Sight) -> list[tuple[Limit, Unchecked]]:
    return list(met(ruleset_named(state.scenario.ruleset).limits(None), Case(state, sight)))


def _limits_met(
    history: History[Any], tip: int, events: Sequence[Event], line: int | None = None
) -> Iterator[tuple[Limit, Unchecked]]:
    """If the events are a stored `line`, the history takes over the state that they lead to."""
    tests = [_limits_on(history.scenario.ruleset, type(event)) for event in events]
    if not any(tests):
        return
    cut = events[0] if isinstance(events[0], OrderInterrupted) else None
    state = history.at(cut.first - 1).copy() if cut else history.working_copy(tip)
    for event, limits in zip(events, tests, strict=True):
        if limits:
            yield from met(limits, Case(state, event, events))
        state.fold((event,))
    if line and not cut:
        history.remember(line, state)


@cache
def _limits_on(ruleset: str, kind: type[Event]) -> Sequence[Limit]:
    return ruleset_named(ruleset).limits(kind)


def _once_each(found: Iterable[tuple[Limit, Unchecked]]) -> tuple[Unchecked, ...]:
    """A stack that moves through three hexes is told a thing once, at the first ruling that it bears on."""
    first: dict[Unchecked, Unchecked] = {}
    for _, unchecked in found:
        first.setdefault(replace(unchecked, seq=None), unchecked)
    return tuple(first.values())
