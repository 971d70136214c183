"""An ASL position as an SVG document, with no script, no style sheet and no outside reference.

A page finds things in it by their attributes: a hex by `data-place`; a counter by `data-unit`, with its `data-side`,
its `data-at`, and in `data-reach` the id of its NVR's outline; the wind by `data-inset`; the title by
`data-heading`; and in the root's `data-focus`, the box that holds the action.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from gunflash_projections.asl.hexes import Hex
from gunflash_projections.asl.picture import air, counters, ground, svg
from gunflash_projections.asl.picture.svg import COLUMN, HALF_HEX, PAPER, area, label, line, tag, words
from gunflash_projections.asl.state import AslState

_FRAME, _MARGIN, _HEADING = "#2b2a26", 56, 64
_WINDS = {"none": "No wind", "mild": "Mild Breeze", "heavy": "Heavy Wind"}


class Backdrop(NamedTuple):
    """A board's own image, as a `data:` address. Its box is in columns and half hexes, as `Hex` counts them."""

    href: str
    column: float
    y: float
    columns: float
    half_hexes: float
    turned: bool = False


def picture(
    state: AslState,
    flashes: Collection[str],
    strengths: Mapping[int, int],
    nvr: Mapping[str, int],
    backdrops: Sequence[Backdrop] = (),
) -> str:
    """`strengths` are by SMOKE counter, and `nvr` by unit. Any `backdrops` take the place of the drawn terrain."""
    plan = state.map.plan
    width, foot = max(480, COLUMN * (plan.columns - 1) + 2 * _MARGIN), HALF_HEX * 2 * plan.rows + _MARGIN
    across = int((width - 32) // counters.TRAY_PITCH)
    top = -HALF_HEX - _HEADING - 12
    height = foot - top + counters.TRAY_PITCH * ceil(len(counters.waiting(state)) / across)
    whole = (-_MARGIN, top, width, height)
    reaches = (tag("path", d=svg.outline(set(Hex(0, 0).within(n))), id=f"asl-nvr-{n}") for n in sorted({*nvr.values()}))
    layers = (
        tag("title", words(state.scenario.title or "The board")),
        tag("defs", tag("path", d=svg.shape([Hex(0, 0)]), id="asl-hex"), air.SYMBOLS, counters.SYMBOLS),
        tag("g", tag("defs", *reaches), tag("rect", x=-_MARGIN, y=top, width=width, height=height, fill=_FRAME)),
        tag("g", *map(_image, backdrops)) if backdrops else tag("g", ground.terrain(state.map)),
        tag("g", *air.works(state), *air.clouds(state)),
        tag("g", *air.sky(state)),
        tag("g", *air.lights(state, flashes)),
        ground.places(state.map),
        tag("g", *counters.stacks(state, nvr), *counters.tray(state, (42 - _MARGIN, foot + 16), across)),
        tag("g", *air.tags(state, flashes, strengths), pointer_events="none"),
        tag("g", *_heading(state, top, width), text_anchor="start", data_heading=""),
        tag(
            "svg",
            *_wind(state),
            x=width - _MARGIN - 166,
            y=top + 8,
            width=150,
            height=56,
            viewBox="0 0 150 56",
            data_inset="",
        ),
    )
    return tag(
        "svg",
        *layers,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=_box(whole),
        width=width,
        height=round(height),
        role="img",
        font_family="'Segoe UI', 'Helvetica Neue', Arial, sans-serif",
        font_weight=700,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
        data_focus=_box(_focus(state) or whole),
    )


def _box(box: Sequence[float]) -> str:
    return " ".join(f"{round(number)}" for number in box)


def _focus(state: AslState) -> tuple[float, ...] | None:
    pieces = (*state.board.on_board(), *state.masks.counters.values(), *state.smoke.counters.values())
    names = [*(getattr(piece, "at", None) for piece in pieces), *(flare.at for flare in state.illumination.flares)]
    points = [svg.centre(state.map[name].hex) for name in names if name]
    if not points or counters.waiting(state):
        return None
    xs, ys = zip(*points, strict=True)
    room = 2.5 * COLUMN
    return min(xs) - room, min(ys) - room, max(xs) - min(xs) + 2 * room, max(ys) - min(ys) + 2 * room


def _image(board: Backdrop) -> str:
    x, y, width, height = COLUMN * board.column, HALF_HEX * board.y, COLUMN * board.columns, HALF_HEX * board.half_hexes
    turned = f"rotate(180,{svg.pair((x + width / 2, y + height / 2))})" if board.turned else None
    return tag(
        "image", href=board.href, x=x, y=y, width=width, height=height, preserveAspectRatio="none", transform=turned
    )


def _heading(state: AslState, top: float, width: float) -> Iterator[str]:
    turn, weather = state.turn, state.weather
    parts = [f"Turn {turn.number}, {turn.attacker} {turn.phase}" if turn.number else "Setup", *weather.kinds]
    parts += ["rain"] * weather.rain + [f"{state.dust.density} dust"] * (state.dust.density != "none")
    parts += [f"night, NVR {state.night.nvr}"] * (state.night.nvr is not None)
    left, room = 16 - _MARGIN, width - 200
    yield label(state.scenario.title, left, top + 32, 22, PAPER, room, font_family="Georgia, serif")
    yield label(" \u00b7 ".join(parts), left, top + 54, 13, "#c9c2ab", room, font_weight=400)


def _wind(state: AslState) -> Iterator[str]:
    weather = state.weather
    yield tag("rect", width=150, height=56, rx=8, fill=_FRAME)
    yield line(svg.shape([Hex(0, 0)]), "#8d8773", 2.5, transform="translate(30,28) scale(.6)")
    if weather.wind != "none" and weather.wind_to:
        turned = f"translate(30,28) rotate({60 * (weather.wind_to - 1)})"
        yield area("M0,-18l9,14h-6v20h-6v-20h-6z", "#9fd3f0", transform=turned)
    toward = f"toward {weather.wind_to}" if weather.wind != "none" and weather.wind_to else ""
    yield label(_WINDS[weather.wind], 102, 26, 12, PAPER)
    yield label(", ".join(filter(None, (toward, "Gusts" * weather.gusts))), 102, 41, 10.5, "#c9c2ab", font_weight=400)
