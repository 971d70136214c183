"""What a form is made of. The page draws each control, and sends back only its key and what the player did."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import isfinite
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, inspect

from gunflash.lobby.editor.keys import Key, same
from gunflash_engine.kit.document import KeyPath
from gunflash_events.errors import Unusable

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Stroke = Sequence[tuple[float, float]]
"""Where the pointer went, in the picture's own units."""

Group = Literal["section", "card", "fold", "fields", "row"]
Kind = Literal[
    Group,
    "text",
    "name",
    "prose",
    "number",
    "choice",
    "flag",
    "count",
    "button",
    "brush",
    "board files",
    "note",
    "code",
]

_MOST_OPTIONS = 41


class Edit(Struct):
    key: str
    value: str = ""
    stroke: Annotated[list[tuple[Coordinate, Coordinate]], Meta(max_length=1000)] = []


@dataclass
class Control:
    """`take` changes the scenario, or raises `Unusable`. A fault at or under `path` is shown here.

    Its key is made of its own and its groups' labels; a `name` stands in for a label that can change.
    A `name` control is a text that others refer to, and so is taken only when it is finished.
    """

    kind: Kind
    label: str = ""
    value: str = ""
    hint: str = ""
    options: Sequence[tuple[str, str]] = ()
    parts: list["Control"] = field(default_factory=list)
    name: str = ""
    look: str = ""
    image: str = ""
    path: KeyPath | None = None
    take: Callable[[Edit], object] | None = None
    faults: list[str] = field(default_factory=list)


def walk(controls: Iterable[Control], outer: str = "") -> Iterator[tuple[str, Control]]:
    for control in controls:
        yield (key := key_of(control, outer)), control
        yield from walk(control.parts, key)


def key_of(control: Control, outer: str) -> str:
    return "/".join(filter(None, (outer, control.name or control.label)))


def group(kind: Group, label: str, *parts: Control | None, at: Key | None = None, **more: Any) -> Control:
    return Control(kind, label, parts=list(filter(None, parts)), path=at.path if at else None, **more)


def note(text: str) -> Control:
    return Control("note", value=text)


def button(label: str, act: Callable[[], object], **more: Any) -> Control:
    return Control("button", label, take=lambda _: act(), **more)


def brush(label: str, hint: str, paint: Callable[[Stroke], object], at: Key | None = None, **more: Any) -> Control:
    """The `look` of a "box" shows the stroke as a rectangle."""
    path = at.path if at else None
    return Control("brush", label, hint=hint, path=path, take=lambda edit: edit.stroke and paint(edit.stroke), **more)


def entry(kind: Kind, label: str, value: str, put: Callable[[str], object], at: Key | None, **more: Any) -> Control:
    return Control(kind, label, value, path=at.path if at else None, take=lambda edit: put(edit.value), **more)


def text(key: Key, label: str, kind: Kind = "text", **more: Any) -> Control:
    return entry(kind, label, key.text, key.put, key, **more)


def number(key: Key, label: str, **more: Any) -> Control:
    shown = key.text or str(key.default or "")
    return entry("number", label, shown, lambda typed: key.put(as_number(typed)), key, **more)


def as_number(typed: str) -> int | float | str:
    """What is no number stays as it is, for the reader to refuse."""
    with suppress(ValueError):
        if isfinite(value := float(typed)) and abs(value) < 1e9:
            return int(value) if value.is_integer() else value
    return typed


def toggle(label: str, on: bool, put: Callable[[bool], object], at: Key | None = None, **more: Any) -> Control:
    return entry("flag", label, "on" * on, lambda value: put(bool(value)), at, **more)


def flag(key: Key, label: str, **more: Any) -> Control:
    return toggle(label, key.holds, key.put, key, **more)


def select(
    label: str, value: Any, options: Mapping[Any, str], put: Callable[[Any], object], at: Key | None = None, **more: Any
) -> Control:
    """A value that is none of the options is offered too, so that it is seen and kept."""
    values: dict[str, Any] = {}
    for option in options:  # a piece or a side whose name is still blank gives way to "none"
        values.setdefault("" if option is None else str(option), option)
    shown = {word: options[option] for word, option in values.items()}
    current = "" if value is None else str(value)
    current = current if current in values else next((word for word in values if same(word, current)), current)

    def take(word: str) -> None:
        if word in values:
            put(values[word])
        elif word != current:
            raise Unusable("that is not one of the choices.")

    offered = shown if current in shown else {current: current} | shown
    return entry("choice", label, current, take, at, options=list(offered.items()), **more)


def choice(
    key: Key,
    label: str,
    among: Iterable[Any] | None = None,
    *,
    unset: str = "None",
    names: Mapping[Any, str] | None = None,
    **more: Any,
) -> Control:
    """Of the values that the key's type allows, unless it is `among` fewer. With no default, it may be `unset`."""
    options = {value: (names or {}).get(value) or titled(value) for value in among or allowed(key.kind)}
    options = {None: unset} | options if key.default is None and unset else options
    return select(label, key.default if key.value is None else key.value, options, key.put, key, **more)


def several(
    key: Key, label: str, among: Iterable[str] | None = None, names: Mapping[str, str] | None = None
) -> Control:
    """Words that are listed or not. Any other word in the list stays, and can be taken out."""

    def chip(word: str) -> Control:
        others = [each for each in key.words if not same(each, word)]
        shown = (names or {}).get(word) or titled(word)
        return toggle(shown, others != key.words, lambda on: key.put([*others, word] if on else others), look="chip")

    words = list(among or allowed(key[0].kind))
    words += [word for word in dict.fromkeys(key.words) if not any(same(word, known) for known in words)]
    return group("row", label, *map(chip, words), at=key)


def allowed(kind: inspect.Type) -> Sequence[Any]:
    if isinstance(kind, inspect.LiteralType):
        return kind.values
    assert isinstance(kind, inspect.IntType), kind
    least = kind.ge or 0
    return range(least, min(least + _MOST_OPTIONS, (least + _MOST_OPTIONS if kind.le is None else kind.le + 1)))


def titled(value: object) -> str:
    word = str(value)
    return word[:1].upper() + word[1:]
