"""Slots that games on an open table need besides the kit's."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, Unpack, cast

from msgspec.structs import replace

from gunflash_engine.kit.kinds import Kind, Shown
from gunflash_engine.kit.slots import Option, Traits, Unread, Word
from gunflash_engine.tabletop.points import POINT, is_point
from gunflash_events.tabletop.table import Point

T = TypeVar("T")


def on_the_table(draft: Any, word: str) -> Shown:
    """A point or a piece."""
    return Shown(place=word) if is_point(word) else Shown(piece=word) if draft.find(word) else Shown()


def spot(pieces: Kind[Any]) -> Kind[Any]:
    """Any point, or one of these."""
    return replace(pieces, shapes=("point", "unit"), shown=on_the_table)


def items(words: Iterable[str]) -> list[str]:
    """`b1+b2` and `b1,b2` are each two."""
    return [item for word in words for item in word.replace("+", ",").split(",")]


class Points(Word):
    """Every point that no option has claimed. Unless it takes `many`, a second is for the rule to refuse."""

    anywhere = True
    precedence = -1

    def claim(self, draft: Any, unread: Unread) -> list[str]:
        found = [word for word in unread.words if is_point(word)]
        for word in found:
            unread.strike([word])
        return found

    def read(self, draft: Any, claimed: Sequence[str]) -> Any:
        return tuple(self.kind.read(draft, word) for word in claimed)


class LeadingPoint(Word):
    """The next word, if that is a point."""

    def claim(self, draft: Any, unread: Unread) -> list[str]:
        return unread.take(0, 1) if unread.words and is_point(unread.words[0]) else []


class Items(Word):
    """The words that are left, some of which may be joined by commas."""

    def claim(self, draft: Any, unread: Unread) -> list[str]:
        return items(unread.take())


class ListOption(Option):
    """A keyword and several values joined by commas. The keyword may be given again."""

    def claim(self, draft: Any, unread: Unread) -> list[str]:
        return items(super().claim(draft, unread))

    def typed(self, words: Sequence[str]) -> Iterable[str]:
        return (f"{self.keywords[0]} {','.join(words)}",)


class Telltale(Word):
    """A word that tells its form from the others of the verb, if its kind `fits` the word at that `place`."""

    def __init__(self, kind: Kind[Any], place: int = 0) -> None:
        super().__init__(kind, required=True)
        self._place = place

    def selects(self, draft: Any, unread: Unread) -> bool:
        return len(unread.words) > self._place and self.kind.fits(draft, unread.words[self._place])


def points(kind: Kind[Point] = POINT, *, many: bool = False, **traits: Unpack[Traits]) -> tuple[Point, ...]:
    return cast(tuple[Point, ...], Points(kind, many=many, **traits))


def leading_point() -> Point | None:
    return cast(Point, LeadingPoint(POINT))


def several_items(kind: Kind[T], *, required: bool = True, **traits: Unpack[Traits]) -> tuple[T, ...]:
    return cast(tuple[T, ...], Items(kind, required=required, many=True, **traits))


def list_option(keywords: Sequence[str], kind: Kind[T], **traits: Unpack[Traits]) -> tuple[T, ...]:
    return cast(tuple[T, ...], ListOption(kind, keywords, many=True, **traits))


def telltale(kind: Kind[T], place: int = 0) -> T:
    return cast(T, Telltale(kind, place))
