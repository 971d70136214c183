"""The wind, the light and the weather, in a box of their own."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import wrap

from gunflash_projections.asl.drawing.picture import svg
from gunflash_projections.asl.drawing.picture.svg import FRAME, PAPER, area, label, line, tag
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed

WIDTH, _HEIGHT = 200, 66
_LEFT, _PITCH, _LETTERS = 54, 14.5, 23
_WINDS = {"none": "No wind", "mild": "Mild Breeze", "heavy": "Heavy Wind"}


@kept_until_changed
def conditions(state: AslState, x: float, y: float) -> str:
    weather = state.weather
    way = weather.wind_to if weather.wind != "none" or weather.gusts else None
    wind = f"{_WINDS[weather.wind]}{f' toward {way}' if way else ''}"
    return _box(way, wind, ", ".join(fact.replace(" ", "\xa0") for fact in _facts(state) if fact), x, y)


@lru_cache(maxsize=32)
def _box(way: int | None, wind: str, facts: str, x: float, y: float) -> str:
    arrow = area("M0,-16l8,13h-5v18h-6v-18h-5z", "#9fd3f0", transform=f"rotate({60 * (way - 1)})") if way else ""
    rows = next(rows for more in range(len(facts)) if len(rows := wrap(facts, _LETTERS + more)) <= 3)
    top = _HEIGHT / 2 + 4 - _PITCH * len(rows) / 2

    def written(text: str, row: int, colour: str) -> str:
        plain = text.replace("\xa0", " ")
        return label(plain, _LEFT, top + _PITCH * row, 12, colour, WIDTH - _LEFT + 10, text_anchor="start")

    rose = line(svg.shape([Hex(0, 0)]), "#8d8773", 2.5, transform="scale(.55)")
    return tag(
        "svg",
        tag("rect", width=WIDTH, height=_HEIGHT, rx=8, fill=FRAME),
        tag("g", rose, arrow, transform="translate(27,33)"),
        written(wind, 0, PAPER),
        *(written(text, row, "#e5b843") for row, text in enumerate(rows, 1)),
        x=x,
        y=y,
        width=WIDTH,
        height=_HEIGHT,
        viewBox=f"0 0 {WIDTH} {_HEIGHT}",
        font_family=svg.FONT,
        data_inset="",
    )


def _facts(state: AslState) -> Iterator[str]:
    weather, dust, nvr = state.weather, state.dust, state.night.nvr
    yield "Gusts" * weather.gusts
    yield f"NVR {nvr}" * (nvr is not None)
    yield f"{dust.density} dust" * (dust.density != "none")
    yield f"{dust.sun} sun" * (dust.sun != "none")
    yield {"none": "", "normal": "Heat Haze", "intense": "Intense Heat Haze"}[dust.haze]
    yield "rain" * weather.rain
    yield from (kind for kind in weather.kinds if kind != "fog")
    yield f"Fog +{weather.fog_density}" * bool(weather.fog_density)
    yield f"EC {weather.ec}"
