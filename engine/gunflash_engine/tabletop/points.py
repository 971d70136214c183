"""Points as orders type them: `16,10`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, radians, sin

from msgspec.structs import replace

from gunflash_engine.kit import kinds
from gunflash_engine.kit.kinds import Kind, Shown
from gunflash_engine.kit.order import tidy
from gunflash_events.base import Number
from gunflash_events.errors import Unusable
from gunflash_events.tabletop.table import Point, Table, figure, spelt

_NUMBER = r"[+-]?(?:[0-9]{1,6}(?:\.[0-9]{0,16})?|\.[0-9]{1,16})"
_POINT = re.compile(rf"[@(\[]?({_NUMBER}),({_NUMBER})[)\]]?")


def is_point(word: str) -> bool:
    return bool(_POINT.fullmatch(word))


def as_point(word: str) -> Point:
    if not (found := _POINT.fullmatch(word.replace(" ", ""))):
        raise Unusable(f"'{word}' is not a point. Give inches across and inches deep, as in: 16,10")
    return tidy(float(found[1])), tidy(float(found[2]))


POINT: Kind[Point] = Kind(shapes=("point",), label="X,Y", what="a point", read=lambda _, word: as_point(word))


def _bearing(_: object, degrees: str) -> Shown:
    angle = (90 - float(degrees)) % 360
    return Shown(angle=angle, label=f"{kinds.arrow(angle)} {degrees}°")


DEGREES: Kind[Number] = replace(
    kinds.number(label="DEGREES").among(map(str, range(0, 360, 45))), directed=True, shown=_bearing
)
"""Counter-clockwise from +x. Any number will do, though only some are listed."""


def around(centre: Point | None, inches: Number, count: int) -> list[str]:
    """Points at that distance on evenly spaced bearings, as they are typed. A piece with no coordinates has none."""
    if not centre:
        return []
    ways = [radians(360 * step / count) for step in range(count)]
    return [spelt((centre[0] + inches * cos(way), centre[1] + inches * sin(way))) for way in ways]


def travelled(start: Point, words: Sequence[str]) -> tuple[Point, float]:
    """Where a move by way of some typed points ends, and its length."""
    way = [start, *map(as_point, words)]
    return way[-1], sum(dist(*leg) for leg in pairwise(way))


def off_table(point: Point, table: Table) -> str:
    """The reason to give when `table.holds(point)` fails."""
    return f"{spelt(point)} is off the table, which is {figure(table.width)} by {figure(table.depth)} inches"
