"""Two ways to keep the answer to a costly question about a state. Nobody may change such an answer."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from operator import attrgetter
from types import FunctionType
from typing import Concatenate, Generic, ParamSpec, TypeVar, cast

from gunflash_projections.fold import CONTAINERS, Projection
from gunflash_projections.state import State

S = TypeVar("S", bound=State)
P = ParamSpec("P")
T = TypeVar("T")


def per_state(question: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Keep every answer until the state's next event."""

    @wraps(question)
    def remembering(state: S, /, *facts: P.args, **named: P.kwargs) -> T:
        answers: dict[object, T] = state.__dict__.setdefault("_answers", {})
        key = (question, facts, *named.items())
        if key not in answers:
            answers[key] = question(state, *facts, **named)
        return answers[key]

    return remembering


class _Watched:
    """Stands in for a state or one of its projections, and notes the path of each field that is read of it."""

    def __init__(self, real: object, paths: list[str], prefix: str = "") -> None:
        self._real, self._paths, self._prefix = real, paths, prefix


class _Field:
    """Once it is read, the stand-in has the value as an attribute of its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, watched: _Watched, _: type) -> object:
        name = self._name
        if isinstance(value := getattr(watched._real, name), Projection):
            value = _watched(type(value))(value, watched._paths, f"{name}.")
        else:
            watched._paths.append(watched._prefix + name)
        setattr(watched, name, value)
        return value


@cache
def _watched(kind: type) -> type[_Watched]:
    """A class of stand-ins with that kind's own methods and properties, so that what they read is noted too."""
    members = {name: getattr(kind, name) for name in dir(kind) if not name.startswith("__")}
    own = {name: member for name, member in members.items() if isinstance(member, property | FunctionType)}
    fields = {name: _Field(name) for name in (*members, *getattr(kind, "__dataclass_fields__", ()))}
    return type(f"Watched{kind.__name__}", (_Watched,), fields | own)


class _Kept(Generic[T]):
    """An answer, with the arguments and the fields of the state that it came from."""

    def __init__(self, answer: T, state: State, paths: Sequence[str], arguments: tuple[object, ...]) -> None:
        self.answer, self._kind, self._read = answer, type(state), attrgetter(*paths)
        held = self._read(state) + arguments
        self._held = tuple(value.copy() if isinstance(value, CONTAINERS) else value for value in held)
        self._orders = [(n, [*value]) for n, value in enumerate(held) if isinstance(value, dict) and len(value) > 1]

    def holds_for(self, state: State, arguments: tuple[object, ...]) -> bool:
        """Dicts are equal in any order, but a rule or a picture may go by it."""
        if type(state) is not self._kind or (held := self._read(state) + arguments) != self._held:
            return False
        for number, keys in self._orders:  # noqa: SIM110  (`all` takes twice as long)
            if [*held[number]] != keys:
                return False
        return True


def kept_until_changed(question: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Give the last answer again, in any state, while the arguments and every field that it read are as they were.

    The question only reads the state, and does not copy it.
    """
    latest: _Kept[T] | None = None

    @wraps(question)
    def remembering(state: S, /, *facts: P.args, **named: P.kwargs) -> T:
        nonlocal latest
        kept, arguments = latest, (*facts, *named, *named.values()) if named else facts
        if not kept or not kept.holds_for(state, arguments):
            if isinstance(state, _Watched):  # another such question asks, and must hear of all that this one reads
                return question(state, *facts, **named)
            paths = ["scenario", "viewer"]
            answer = question(cast(S, _watched(cast(type, type(state)))(state, paths)), *facts, **named)
            kept = latest = _Kept(answer, state, paths, arguments)
        return kept.answer

    return remembering
