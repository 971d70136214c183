"""What every event has, and the values that events of every game carry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from types import ModuleType
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct

from gunflash_events.frozen import FrozenDict

Basis = Literal["enforced", "declared", "overridden"]
Number = int | float

WORDING = "wording"
INCIDENTAL = "incidental"
"""Marks a field that is no part of a ruling, such as an event's number. The audit does not compare it."""
Wording = Annotated[str, WORDING]
"""Gunflash's own label or sentence, which a later release may put otherwise without upsetting the audit.

What the players wrote is never wording, and nor is a stored field that a fold or a rule branches on.
"""

SCENARIO = "gunflash.scenario"
DECLARED = "gunflash.declared"
"""These two stand where a rule's id would, and say who vouched for a fact that no rule of the game produced."""


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An immutable record. A stored one omits its defaults, so a default may never change.

    None can be part of a cycle, so the garbage collector is spared walking a long game's events.
    """


class Term(Value, frozen=True):
    """One item of an event's arithmetic. The audit minds neither their order, nor one that adds nothing."""

    rule: str

    compounds: ClassVar[bool] = False
    """True if such a term may be worked out from the others, as a doubling is."""

    @property
    def adds(self) -> Number:
        raise NotImplementedError

    @property
    def from_players(self) -> bool:
        """Whether it is one that the players named, as with `drm` or `pay`."""
        return self.rule == DECLARED


class Modifier(Term, frozen=True):
    """One term of a die roll's sum. `cause` is the `seq` of the event that put it there."""

    drm: int
    kind: Wording
    at: str | None = None
    cause: Annotated[int | None, INCIDENTAL] = None
    assumed: bool = False

    @property
    def adds(self) -> int:
        return self.drm

    def __str__(self) -> str:
        where = f" in {self.at}" if self.at else ""
        return f"{self.drm:+d} {self.kind}{where} ({self.rule}{', assumed' if self.assumed else ''})"


_DRM: Callable[[Modifier], int] = attrgetter("drm")


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_DRM, modifiers))


def itemised(modifiers: Iterable[Modifier]) -> str:
    """The modifiers in brackets, ready to follow a sentence; nothing if there are none."""
    terms = ", ".join(map(str, modifiers))
    return f" [{terms}]" if terms else ""


class Event(Value, frozen=True, kw_only=True, tag_field="type"):
    """A fact in the game's words; `str(event)` tells it."""

    seq: Annotated[int, INCIDENTAL] = 0
    """Its number: from 1, with no gap, and never used twice."""
    rule: str = ""
    """An id that `gunflash rules` lists."""
    basis: Basis = "enforced"
    """Who settled it: the engine, the players' word, or their agreement to break a rule."""
    assumed: bool = False
    """The ruling rests on a point that the rules leave open."""
    seen_by: tuple[str, ...] | None = None
    """The only sides that may see it; by default, all. The log itself holds every secret."""
    causes: Annotated[tuple[int, ...], INCIDENTAL] = ()
    """The `seq` of each earlier event that it rests on."""

    # These four are the type's own. Annotated, they would be evaluated for every type, each time that a program starts.
    since = 1
    """The log format that introduced this type. The audit does not expect it of older lines."""
    fields_since = FrozenDict[str, int]()
    """Likewise, for fields added to the type later."""
    commits = False
    """True of a roll or a reveal: the players have learnt something, so an undo needs a reason."""
    aside = False
    """True if an order with this event leaves the position, and any chance to react, as it was."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def from_scenario(self) -> bool:
        """Whether it lays out the opening position, and so is nothing that happened in play."""
        return self.rule == SCENARIO

    @property
    def from_players(self) -> bool:
        """Whether the players stated it outright, under no rule of the game. `basis` is "declared" more widely."""
        return self.rule == DECLARED

    def visible_to(self, side: str) -> bool:
        return self.seen_by is None or side in self.seen_by


class Supposition(Event, frozen=True):
    """Taken to be so while one order is judged or one question answered. It has no tag, and is never logged."""


def witnesses(events: Sequence[Event], sides: tuple[str, ...]) -> tuple[str, ...] | None:
    """The only sides that see any of the events; None if all do."""
    if events and events[0].seen_by is None:
        return None
    saw = tuple(side for side in sides if any(event.visible_to(side) for event in events))
    return None if saw == sides else saw


def event_types(*topics: ModuleType) -> tuple[type[Event], ...]:
    """The tagged events that the given modules define."""
    return tuple(
        value
        for topic in topics
        for value in vars(topic).values()
        if isinstance(value, type)
        and issubclass(value, Event)
        and value.__module__ == topic.__name__
        and value.__struct_config__.tag != value.__name__
    )


def plain(value: object) -> Any:
    """A value as JSON's own types, with every default spelt out."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        head: dict[str, object] = {"seq": value.seq} if isinstance(value, Event) else {}
        if config.tag_field:
            head[config.tag_field] = config.tag
        return head | {name: plain(getattr(value, name)) for name in value.__struct_fields__}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value
