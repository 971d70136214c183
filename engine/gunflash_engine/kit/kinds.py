"""The kinds of value that an order's slots hold, and those kinds that every game has."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gunflash_engine.kit.order import one_of, quoted, tidy
from gunflash_events.base import DECLARED, Modifier, Number

T_co = TypeVar("T_co", covariant=True)
W = TypeVar("W", bound=str)

Shape = Literal["unit", "stack", "side", "stand-in", "path", "location", "point", "choice", "number", "flag", "text"]
Words = Callable[[Any], Iterable[str]]
"""Gives values as they would be typed, for a draft whose order has its verb and its actor, and nothing more."""
Given = Mapping[str, Sequence[str]]
"""The words that each slot has, by the slot's name."""

_WORD = re.compile(r'"[^"]*"|\S+')
_GLUE = re.compile(r" (?=[,:])|(?<=,) |(?<=\S=) ")
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}(\.[0-9]{1,6})?")


class WrongValue(Exception):
    """Raised by a kind's `read`. The message is a sentence that lacks only its subject, which is the slot."""


class Shown(NamedTuple):
    """Where a value is on the picture, so that a player can point at it."""

    place: str = ""
    piece: str = ""
    angle: float | None = None
    """Of a facing or a direction, in degrees clockwise from straight up."""
    label: str = ""
    """For a value that only the position can put into words."""


class Ring(NamedTuple):
    """A help in choosing a point on an open table: how far a move may yet go, or what a cloud would cover."""

    at: str
    radius: Number
    label: str = ""
    covers: bool = False


class Next(NamedTuple):
    """What could follow the words that a slot has so far: one word, of any of these kinds."""

    kinds: "Sequence[Kind[Any]]" = ()
    may_end: bool = False
    topic: str = ""
    """What that word is about, if that is not the slot as a whole. The phrasebook has a prompt for it."""


class Kind(Struct, Generic[T_co], frozen=True, kw_only=True):
    """How a value is typed and read, and what it can be in a position."""

    shapes: tuple[Shape, ...]
    """What a player points at or enters to give one."""
    label: str
    """In the help: `HEX`."""
    what: str
    """In a message: `a hex`."""
    read: Callable[[Any, Any], T_co]
    """From the draft and one word; for a `phrase`, from the draft and all the words that are left."""
    phrase: bool = False
    values: Words | None = None
    """All that it could be, before the rules are asked. None if they cannot be listed, as for a point."""
    onward: Callable[[Any, Sequence[str], Given], Next] | None = None
    """For a phrase that is built word by word, such as a path: from its words so far, and those of the other slots."""
    ring: Callable[[Any, Sequence[str], Given], Ring | None] | None = None
    """For a point: from the same as `onward`."""
    open: bool = False
    """Its `values` are only suggestions, and any other text may be entered."""
    shown: Callable[[Any, str], Shown] | None = None
    """For values that are on the picture, but are not plainly what the first of the `shapes` says."""
    likely: Words | None = None
    """The values that are worth offering unasked."""
    fits: Callable[[Any, str], bool] = lambda _draft, _word: True
    """Whether a word is of this kind, where that decides between the forms of a verb."""
    exists: Callable[[Any], bool] = lambda _state: True
    """Whether a game has actors of this kind at all."""
    choices: tuple[str, ...] = ()
    least: Number | None = None
    directed: bool = False
    """It is a facing or a direction, and each of its values is `shown` as an angle."""

    def among(self, words: Iterable[str]) -> "Kind[T_co]":
        only = tuple(words)
        return replace(self, values=lambda _: only)


def choice(what: str, options: Iterable[W]) -> Kind[W]:
    listed = tuple(options)
    return Kind(
        shapes=("choice",),
        label="|".join(listed),
        what=f"{what} ({', '.join(listed)})",
        read=lambda _, word: one_of(word, what, listed),
        values=lambda _: listed,
        likely=lambda _: listed,
        choices=listed,
    )


def any_of(words: Iterable[str]) -> Kind[str]:
    """Some words to choose from, as one step of a phrase."""
    return choice("a choice", words)


def glued(words: Sequence[str]) -> list[str]:
    """A word may be given in parts: `f1` and `:2`, `fanatic` and `,wp`, or `smoke=` and `8`."""
    return _WORD.findall(_GLUE.sub("", " ".join(words)))


def as_number(word: str, least: Number | None = None) -> Number:
    if not _NUMBER.fullmatch(word):
        raise WrongValue(f"needs a number, not '{word}'.")
    if least is not None and float(word) < least:
        raise WrongValue(f"cannot be less than {least}.")
    return tidy(float(word))


def as_whole(word: str, least: int | None = None) -> int:
    value = as_number(word, least)
    if not isinstance(value, int):
        raise WrongValue(f"needs a whole number, not '{word}'.")
    return value


def number(least: Number | None = None, label: str = "N") -> Kind[Number]:
    return Kind(
        shapes=("number",), label=label, what="a number", read=lambda _, word: as_number(word, least), least=least
    )


def whole(least: int | None = None, label: str = "N", what: str = "a number") -> Kind[int]:
    return Kind(shapes=("number",), label=label, what=what, read=lambda _, word: as_whole(word, least), least=least)


def numbered(*options: int) -> Kind[int]:
    """A choice among a few numbers, such as the methods of placing a flare."""
    listed = tuple(map(str, options))

    def read(_: object, word: str) -> int:
        if (value := as_whole(word)) not in options:
            raise WrongValue(f"is {', '.join(listed[:-1])} or {listed[-1]}.")
        return value

    return Kind(
        shapes=("choice",),
        label="|".join(listed),
        what="a number",
        read=read,
        values=lambda _: listed,
        likely=lambda _: listed,
        choices=listed,
    )


def name(label: str, what: str) -> Kind[str]:
    """One word, as it is typed."""
    return Kind(shapes=("text",), label=label, what=what, read=lambda _, word: word)


def new_name(stem: str, label: str = "ID", what: str = "an id") -> Kind[str]:
    """Any word, though one that is free is suggested."""

    def free(draft: Any) -> list[str]:
        return [next(word for number in count(1) if not draft.is_a_name(word := f"{stem}{number}"))]

    return replace(name(label, what), values=free, open=True)


def text(label: str, what: str) -> Kind[str]:
    """All the words that are left, as they are typed."""
    return Kind(shapes=("text",), label=label, what=what, read=lambda _, words: " ".join(words), phrase=True)


def arrow(angle: float) -> str:
    """The nearest of eight, for an angle in degrees clockwise from straight up."""
    return "↑↗→↘↓↙←↖"[round(angle / 45) % 8]


def nothing(_: object) -> tuple[str, ...]:
    """As a slot's `likely`: none of its values is offered unasked."""
    return ()


FLAG: Kind[bool] = Kind(shapes=("flag",), label="", what="", read=lambda _draft, _word: True)
DRM: Kind[Modifier] = Kind(
    shapes=("number",), label="N", what="a number", read=lambda _, word: Modifier(DECLARED, as_whole(word), "declared")
)
SIDE: Kind[str] = Kind(
    shapes=("side",),
    label="SIDE",
    what="a side",
    read=lambda draft, _word: str(draft.side),
    values=lambda draft: draft.state.scenario.sides,
)
"""An actor that is a side. Naming one of its units comes to the same."""
NAMED_SIDE: Kind[str] = replace(
    SIDE, read=lambda draft, word: draft.named_side(word), values=lambda draft: map(quoted, draft.state.scenario.sides)
)
"""A side among an order's words."""
