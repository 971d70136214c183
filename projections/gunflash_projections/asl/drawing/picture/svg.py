"""Writing SVG, and where a hex lies in it."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from html import escape

from gunflash_projections.asl.map.hexes import DIRECTIONS, Hex

Point = tuple[float, float]

COLUMN, HALF_HEX = 60, 34.64
"""From one column of hexes to the next, and from a hex's centre to a side."""
INK, PAPER, FRAME = "#23211c", "#f4efe0", "#2b2a26"
FONT = "'Segoe UI', 'Helvetica Neue', Arial, sans-serif"

_NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def tag(name: str, *children: str, **attributes: str | float | None) -> str:
    """Children are markup already: anything that a player wrote goes through `words` first."""
    written = _attributes(**attributes)
    return "".join((f"<{name}{written}>", *children, f"</{name}>")) if children else f"<{name}{written}/>"


@lru_cache(maxsize=2048)
def _attributes(**attributes: str | float | None) -> str:
    """One picture of a game is much like the last, and an export draws thousands."""
    given = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return "".join(f' {key}="{_written(value)}"' for key, value in given.items())


def _written(value: str | float) -> str:
    return words(value) if isinstance(value, str) else f"{value:g}"


def words(text: str) -> str:
    return escape(_NOT_XML.sub("?", text))


@lru_cache(maxsize=256)
def label(
    text: str, x: float, y: float, size: float, fill: str = INK, room: float = 0, **more: str | float | None
) -> str:
    """Bold and centred. It is set smaller, and then cut, if it would be wider than `room`."""
    if room and text:
        size = max(0.7 * size, min(size, room / (0.62 * len(text))))
        fits = round(room / (0.62 * size))
        text = text if len(text) <= fits else f"{text[: fits - 1]}\u2026"
    return tag("text", words(text), x=x, y=y, font_size=round(size, 1), fill=fill, **more)


def line(d: str, colour: str, width: float, **more: str | float | None) -> str:
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width, **more) if d else ""


def area(d: str, colour: str, **more: str | float | None) -> str:
    return tag("path", d=d, fill=colour, **more) if d else ""


def use(symbol: str, at: Point, **more: str | float | None) -> str:
    return tag("use", href=f"#asl-{symbol}", x=at[0], y=at[1], **more)


def moved(at: Point) -> str:
    return f"translate({pair(at)})"


def pair(point: Point) -> str:
    return f"{round(point[0], 1):g},{round(point[1], 1):g}"


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def centre(hex_: Hex) -> Point:
    return COLUMN * hex_.column, round(HALF_HEX * hex_.y, 1)


def between(one: Hex, other: Hex) -> Point:
    return COLUMN * (one.column + other.column) / 2, round(HALF_HEX * (one.y + other.y) / 2, 1)


def corners(hex_: Hex) -> list[Point]:
    return [(COLUMN * x / 3, HALF_HEX * y) for x, y in hex_.corners]


def hexside(hex_: Hex, direction: int) -> str:
    around = corners(hex_)
    return through((around[direction - 1], around[direction % 6]))


def shape(hexes: Iterable[Hex]) -> str:
    return "".join(f"{through(corners(hex_))}Z" for hex_ in sorted(hexes))


def outline(hexes: Collection[Hex]) -> str:
    return "".join(hexside(h, way) for h in sorted(hexes) for way in DIRECTIONS if h.toward(way) not in hexes)
