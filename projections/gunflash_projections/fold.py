"""A projection is a set of handlers, each for the event types that concern it."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan, Recalled

Topic = type[Event] | str
Handler = Callable[..., None]
Reset = Callable[[Any], None]
H = TypeVar("H", bound=Handler)
R = TypeVar("R", bound=Reset)

CONTAINERS = (dict, list, set)
_MUTABLE = frozenset(CONTAINERS)


def on(*topics: Topic, until: str | None = None) -> Callable[[H], H]:
    """Mark a projection's method as its handler for these event types. A phase's name stands for its `PhaseBegan`.

    A handler that has a parameter `phase` after its event is told the phase that the game is in.

    `until` names a phase whose start wipes out all that the handler writes. A long fold skips the handler for events
    before that, so nothing that lasts longer may be worked out from what it writes.
    """

    def mark(handler: H) -> H:
        vars(handler).update(folds=topics, until=until)
        return handler

    return mark


def wants_phase(handler: Handler) -> bool:
    return "phase" in getattr(handler, "__annotations__", ())


def resets_on(*topics: Topic) -> Callable[[R], R]:
    """Mark a method that only puts fields back as they began, before the handlers of these events.

    Most phases leave most projections alone, so a state skips it if no handler of theirs has run since it last did.
    """

    def mark(reset: R) -> R:
        vars(reset)["resets"] = topics
        return reset

    return mark


class Projection(Struct, gc=False):
    """Holds frozen values, alone or in flat dicts, lists and sets, so that a shallow copy is a whole one."""

    handlers: ClassVar[dict[Topic, list[Handler]]]
    resets: ClassVar[dict[Topic, list[Reset]]]

    def __init_subclass__(cls) -> None:
        cls.handlers, cls.resets = {}, {}
        for member in vars(cls).values():
            for topic in getattr(member, "folds", ()):
                cls.handlers.setdefault(topic, []).append(member)
            for topic in getattr(member, "resets", ()):
                cls.resets.setdefault(topic, []).append(member)

    def fold(self, events: Iterable[Event]) -> Self:
        """By itself, with no state around it. It knows the phase only from these events."""
        phase = "setup"
        for event in events:
            topics: list[Topic] = [type(event)]
            if isinstance(event, PhaseBegan):
                topics.append(phase := event.phase)
            for reset in (reset for topic in topics for reset in self.resets.get(topic, ())):
                reset(self)
            for handler in (handler for topic in topics for handler in self.handlers.get(topic, ())):
                handler(self, event, *([phase] if wants_phase(handler) else []))
        return self

    def copy(self) -> Self:
        return type(self)(*[value.copy() if type(value) in _MUTABLE else value for value in astuple(self)])


UnitId = Annotated[str, "unit"]
SideName = Annotated[str, "side"]


class Fact(NamedTuple):
    """A plain field of a projection that a scenario may state, such as `driving.mired`, and its written `type`.

    A set of pairs is written as a table of lists, and so is a table of lists; with `sets`, those have no order.
    Only one side knows a `secret` fact. An `early` one decides how the pieces are put down.
    """

    path: str
    type: Any
    secret: bool = False
    early: bool = False
    sets: bool = False

    @property
    def part(self) -> str:
        return self.path.partition(".")[0]

    @property
    def field(self) -> str:
        return self.path.partition(".")[2]

    def fold(self, part: Projection, event: Recalled) -> None:
        held, name, value = getattr(part, self.field), event.name, event.value
        listed = value if isinstance(value, tuple) else ()
        if name is None:
            held = {} if value is None else value
        elif isinstance(held, set | frozenset):
            pair = frozenset if self.sets else tuple
            held = held | ({name} if value is None else {pair((name, each)) for each in listed})
        elif isinstance(held, tuple | list):
            held = type(held)((*held, name))
        else:
            held = {**(held or {}), name: frozenset(listed) if self.sets else value}
        setattr(part, self.field, held)
