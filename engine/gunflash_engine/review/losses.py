"""What one position has that another lacks. Every field of every fold is looked at, so nothing is lost unnoticed."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from gunflash_engine.kit.moments import Moments
from gunflash_events.base import Event
from gunflash_projections.fold import Projection
from gunflash_projections.state import State

S = TypeVar("S", bound=State)

MOST_NAMED = 12

_OF_THE_LOG = frozenset((*Event.__struct_fields__, "cause"))
"""How a fact came to be logged is no part of a position."""


def losses(state: S, reopened: S, moments: Moments[S]) -> Iterator[str]:
    for decision in state.owed.decisions:
        yield f"The decision that {decision.side} owes ({decision.topic}), and all of its order that waits for it."
    for waiting in state.owed.set_aside:
        yield f"What is set aside, and its dice: {waiting.called}."
    keys = {fact.path: key for key, fact in state.facts.items()}
    for path, _, _ in _fields(state):
        if path in moments.unheeded or path in ("owed.decisions", "owed.deferred", "owed.set_aside"):
            continue
        then, now = (_plain(_held(each, path, moments)) for each in (state, reopened))
        if then != now:
            label = moments.called.get(path) or keys.get(path, path.replace(".", ": ")).replace("_", " ").capitalize()
            named = sorted(_names_in(then, now))
            more = f" and {len(named) - MOST_NAMED} more" if named[MOST_NAMED:] else ""
            yield f"{label}: {', '.join(named[:MOST_NAMED])}{more}." if named else f"{label}."


def without(state: S, gone: Collection[str], outlast: Collection[str]) -> S:
    """A copy that remembers nothing of some pieces."""
    state = state.copy()
    for path, part, field in _fields(state) if gone else ():
        held = getattr(part, field)
        if path not in outlast and isinstance(held, dict):
            setattr(part, field, type(held)(pair for pair in held.items() if not _is_of(pair, gone)))
        elif path not in outlast and type(held) in (set, frozenset, list, tuple):
            setattr(part, field, type(held)(item for item in held if not _is_of(item, gone)))
    return state


def _is_of(value: object, gone: Collection[str]) -> bool:
    if isinstance(value, tuple):
        return any(_is_of(item, gone) for item in value)
    if isinstance(value, Event):
        return any(getattr(value, key, None) in gone for key in ("unit", "other"))
    return isinstance(value, str) and value in gone


def _fields(state: State) -> list[tuple[str, Projection, str]]:
    parts = {name: part for name, part in vars(state).items() if isinstance(part, Projection)}
    return [(f"{name}.{field}", part, field) for name, part in parts.items() for field in part.__struct_fields__]


def _held(state: S, path: str, moments: Moments[S]) -> object:
    part, _, field = path.partition(".")
    return moments.compared[path](state) if path in moments.compared else getattr(getattr(state, part), field)


def _plain(value: Any) -> Any:
    """A record is a table without the keys that are the log's own."""
    if isinstance(value, Struct) or hasattr(value, "_asdict"):
        keys = asdict(value) if isinstance(value, Struct) else value._asdict()
        return {key: _plain(item) for key, item in keys.items() if key not in _OF_THE_LOG}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _names_in(then: Any, now: Any) -> set[str]:
    """The pieces or places that two values differ about."""
    if isinstance(then, dict) and isinstance(now, dict):
        differing = [key for key in then.keys() | now.keys() if then.get(key) != now.get(key)]
    elif isinstance(then, set | frozenset | list) and isinstance(now, set | frozenset | list):
        differing = [item for item in (*then, *now) if item not in then or item not in now]
    else:
        differing = []
    return set(filter(None, map(_name, differing)))


def _name(item: object) -> str | None:
    if isinstance(item, dict):
        return _name(item.get("unit") or item.get("at"))
    if isinstance(item, tuple | list):
        return _name(item[0]) if item else None
    return item if isinstance(item, str) else None
