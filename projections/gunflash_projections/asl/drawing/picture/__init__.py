"""An ASL position as an SVG document, with no script, no style sheet and no outside reference.

A page finds things in it by their attributes: a hex by `data-place`; a counter by `data-unit`, with its `data-side`,
its `data-at`, and in `data-reach` the id of its NVR's outline; the conditions by `data-inset`; the title and
the frame by `data-heading`; and in the root's `data-focus`, the box that holds the action. Each layer has a line.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from gunflash_events.frozen import EMPTY
from gunflash_projections.asl.drawing.picture import aims, air, counters, ground, gunnery, inset, svg, tags
from gunflash_projections.asl.drawing.picture.counters import Stacks
from gunflash_projections.asl.drawing.picture.svg import COLUMN, FRAME, HALF_HEX, PAPER, label, tag, words
from gunflash_projections.asl.map.fitted import Box, Picture
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.layout import LaidBoard
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed

_MARGIN, _HEADING = 56, 64


class Backdrop(NamedTuple):
    """An image of a board or an overlay, as a `data:` address. Only what is `within` a box on the map is shown."""

    href: str
    column: float
    y: float
    columns: float
    half_hexes: float
    turned: bool = False
    within: Box | None = None

    @classmethod
    def on(cls, board: LaidBoard, picture: Picture) -> "Backdrop":
        frame, (column, y, columns, half_hexes) = board.frame, picture.box
        if board.turned:
            column, y = -column - columns, -y - half_hexes
        box = Box(frame.column + column, frame.y + y, columns, half_hexes)
        in_play = Box(board.left, board.top, board.right - board.left, board.bottom - board.top)
        return cls(picture.href, *box, board.turned, in_play if box != in_play else None)


def picture(
    state: AslState,
    flashes: Collection[str],
    strengths: Mapping[int, int],
    nvr: Mapping[str, int],
    backdrops: Sequence[Backdrop] = (),
    notes: counters.Notes = EMPTY,
    objectives: Mapping[str, str | None] = EMPTY,
) -> str:
    """`strengths` are by SMOKE counter, `nvr` and `notes` by unit, and `objectives` have who Controls each.

    Any `backdrops` take the place of the drawn terrain.
    """
    plan = state.map.plan
    width, foot = max(480, COLUMN * (plan.columns - 1) + 2 * _MARGIN), HALF_HEX * 2 * plan.rows + _MARGIN
    across = int((width - 32) // counters.TRAY_PITCH)
    top = -HALF_HEX - _HEADING - 12
    stacked = _stacked(state)
    pieces, in_tray = _pieces(state, stacked, nvr, (42 - _MARGIN, foot + 16), across)
    height = foot - top + counters.TRAY_PITCH * ceil(in_tray / across)
    whole = (-_MARGIN, top, width, height)
    bare_flashes = [name for name in flashes if state.map[name].hex not in stacked]  # a stack needs the room
    layers = (
        _ground(state, frozenset(nvr.values()), whole, backdrops),
        _air(state, flashes, objectives),
        ground.places(state.map),
        pieces,
        _markers(state, stacked, notes, _signs(state, objectives), _named(state, bare_flashes, strengths)),
        _heading(state, top, width),
        inset.conditions(state, width - _MARGIN - inset.WIDTH - 8, top + 4),
    )
    return tag(
        "svg",
        *(part for layer in layers for part in ("\n", layer)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=_box(whole),
        width=width,
        height=round(height),
        role="img",
        font_family=svg.FONT,
        font_weight=700,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
        data_focus=_box(_focus(state) or (-_MARGIN, top + _HEADING, width, height - _HEADING)),
    )


@kept_until_changed
def _ground(state: AslState, ranges: frozenset[int], whole: Sequence[float], backdrops: Sequence[Backdrop]) -> str:
    """With the symbols that the other layers use."""
    reaches = (tag("path", d=svg.outline(set(Hex(0, 0).within(n))), id=f"asl-nvr-{n}") for n in sorted(ranges))
    x, y, width, height = whole
    return (
        tag("title", words(state.scenario.title or "The board"))
        + tag("defs", tag("path", d=svg.shape([Hex(0, 0)]), id="asl-hex"), air.SYMBOLS, counters.SYMBOLS)
        + tag("g", tag("defs", *reaches))
        + tag("rect", x=x, y=y, width=width, height=height, fill=FRAME, data_heading="")
        + tag("g", *(_boards(backdrops) if backdrops else [ground.terrain(state.map, ground.lettering(state))]))
    )


@kept_until_changed
def _air(state: AslState, flashes: Collection[str], objectives: Mapping[str, str | None]) -> str:
    return (
        tag("g", *air.works(state))
        + tag("g", *air.sky(state))
        + tag("g", *air.clouds(state), opacity=0.75 if state.night.dark else None)
        + tag("g", *air.lights(state, flashes))
        + "".join(aims.outlines(state, objectives))
        + tag("g", air.names_over(state, flashes))
    )


_stacked = kept_until_changed(counters.by_hex)


@kept_until_changed
def _pieces(state: AslState, stacked: Stacks, nvr: Mapping[str, int], tray: svg.Point, across: int) -> tuple[str, int]:
    """And how many of them are in the tray."""
    waiting = counters.waiting(state)
    return tag("g", *counters.stacks(state, stacked, nvr), *counters.tray(state, waiting, tray, across)), len(waiting)


@kept_until_changed
def _signs(state: AslState, objectives: Mapping[str, str | None]) -> str:
    found = (
        aims.flags(state, objectives),
        counters.snipers(state),
        gunnery.acquisitions(state),
        gunnery.artillery(state),
    )
    return "".join(chain(*found))


@kept_until_changed
def _named(state: AslState, flashes: Collection[str], strengths: Mapping[int, int]) -> tuple[tags.Tag, ...]:
    return *air.tags(state, flashes, strengths), *gunnery.tags(state)


@kept_until_changed
def _markers(state: AslState, stacked: Stacks, notes: counters.Notes, signs: str, named: Sequence[tags.Tag]) -> str:
    marks = [*filter(None, [signs]), *tags.laid_out(counters.marks(state, stacked, notes), named, stacked)]
    return tag("g", *marks, pointer_events="none")


def _box(box: Sequence[float]) -> str:
    return " ".join(f"{round(number)}" for number in box)


@kept_until_changed
def _focus(state: AslState) -> tuple[float, ...] | None:
    """None if the board is small, or all of it is needed."""
    if (state.map.plan.columns <= 20 and state.map.plan.rows <= 12) or counters.waiting(state):
        return None
    pieces = (*state.board.on_board(), *state.masks.counters.values(), *state.smoke.counters.values())
    names = [*(getattr(piece, "at", None) for piece in pieces), *(flare.at for flare in state.illumination.flares)]
    names += [*state.control.objectives, *state.snipers.at.values(), *state.night.gunflashes]
    names += [dust.at for dust in state.dust.counters.values()]
    points = [svg.centre(state.map[name].hex) for name in names if name]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    room = 2.5 * COLUMN
    return min(xs) - room, min(ys) - room, max(xs) - min(xs) + 2 * room, max(ys) - min(ys) + 2 * room


@lru_cache(maxsize=16)
def _image(board: Backdrop) -> str:
    x, y, width, height = _scaled(Box(board.column, board.y, board.columns, board.half_hexes))
    turned = f"rotate(180,{svg.pair((x + width / 2, y + height / 2))})" if board.turned else None
    image = tag(
        "image", href=board.href, x=x, y=y, width=width, height=height, preserveAspectRatio="none", transform=turned
    )
    return tag("g", image, clip_path=f"url(#{_clip_id(board.within)})") if board.within else image


def _boards(backdrops: Sequence[Backdrop]) -> Iterator[str]:
    for box in dict.fromkeys(board.within for board in backdrops if board.within):
        x, y, width, height = _scaled(box)
        yield tag("clipPath", tag("rect", x=x, y=y, width=width, height=height), id=_clip_id(box))
    yield from map(_image, backdrops)


def _clip_id(box: Box) -> str:
    return "asl-board-" + "-".join(map(str, box))


def _scaled(box: Box) -> tuple[float, float, float, float]:
    return COLUMN * box.column, HALF_HEX * box.y, COLUMN * box.columns, HALF_HEX * box.half_hexes


def _heading(state: AslState, top: float, width: float) -> str:
    clock = state.clock
    moment = f"{state.turn_in_words}, {clock.attacker} {clock.phase}" if clock.number else "Setup"
    if state.control.decision:
        moment = str(state.control.decision)
    left, room = 16 - _MARGIN, width - inset.WIDTH - 30
    return tag(
        "g",
        label(state.scenario.title, left, top + 32, 22, PAPER, room, font_family="Georgia, serif"),
        label(moment, left, top + 54, 13, "#c9c2ab", room, font_weight=400),
        text_anchor="start",
        data_heading="",
    )
