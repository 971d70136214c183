"""Knowing when a rule that Gunflash lacks, or applies only in part, could have changed a ruling.

Each such limit of the catalogue has a test of the position. The tests are run on a viewer's own history whenever a
ruling is shown, and nothing of them is stored. So they can give no secret away, and they serve old logs too.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from gunflash_engine.kit.reports import Sight, Unchecked
from gunflash_events.base import Event
from gunflash_projections.state import State

S = TypeVar("S", bound=State)
R = TypeVar("R", bound=Event | Sight)

Figure = Literal["drm", "fp", "result", "los", "position"]
"""What a claim can be about. `position` is all that `show` gives: where units are, their state and their MF."""


class Case(NamedTuple, Generic[S, R]):
    """A ruling, as its viewer has it. `state` is the position just before it, and `events` are all of its order's."""

    state: S
    ruling: R
    events: Sequence[Event] = ()

    def all(self, kind: type[Any]) -> list[Any]:
        return [event for event in self.events if isinstance(event, kind)]


class Limit(NamedTuple):
    """`test` gives nothing where the rule cannot matter. Else it says what is left out, and the words that declare it.

    `changes` are the figures of the ruling that the rule could change, and `drm` the least and most that it could add.
    A `basic` limit is lifted by the full rules.
    """

    rule: str
    on: tuple[type[Event | Sight], ...]
    test: Callable[[Case[Any, Any]], str | None]
    changes: frozenset[Figure]
    drm: tuple[int, int] | None
    basic: bool = False


def limit(
    rule: str,
    *on: type[Event | Sight],
    changes: Iterable[Figure],
    drm: tuple[int, int] | None = None,
    basic: bool = False,
) -> Callable[[Callable[[Case[Any, Any]], str | None]], Limit]:
    """Make a function the test of a catalogue entry's limit, for rulings of these types."""
    return lambda test: Limit(rule, on, test, frozenset(changes), drm, basic)


@cache
def limits_in(name: str, kind: type[Event] | None = None) -> tuple[Limit, ...]:
    """Those of a module, or of every module in a package: one that is written cannot be forgotten.

    A package's `ONLY_IN` may name the few modules with limits on a `kind` of event. The others are then not loaded.
    """
    module = import_module(name)
    found = [value for value in vars(module).values() if type(value) is Limit]  # `isinstance` would load a lazy module
    if (inner := getattr(module, "ONLY_IN", {}).get(kind)) is None:
        inner = [each.name for each in iter_modules(getattr(module, "__path__", []))]
    found += (limit for each in inner for limit in limits_in(f"{name}.{each}"))
    return tuple(limit for limit in dict.fromkeys(found) if not kind or issubclass(kind, limit.on))


def met(limits: Iterable[Limit], case: Case[Any, Any]) -> Iterator[tuple[Limit, Unchecked]]:
    seq = case.ruling.seq if isinstance(case.ruling, Event) else None
    for each in limits:
        if isinstance(case.ruling, each.on) and not (each.basic and case.state.full) and (text := each.test(case)):
            yield each, Unchecked(each.rule, text, seq)
