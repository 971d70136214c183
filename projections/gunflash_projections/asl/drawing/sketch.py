r"""An ASL position as a hex map in ASCII. Colour repeats what the characters say, and never says more.

  ____
 /E5  \     its name
/T ^1SM\    terrain, level and counters
\[g1+2]/    units
 \____/     a wall, a hedge or a road takes the place of the hexside
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from gunflash_events.asl.ground import WorkType
from gunflash_events.asl.smoke import SmokePlaced
from gunflash_events.frozen import EMPTY
from gunflash_projections.asl.drawing.signs import Sign, in_hex, on_hexside
from gunflash_projections.asl.map.hexes import DIRECTIONS, Hex
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.sketch import Sketch, Stroke

WIDTH = 6
LEGEND_WIDTH = 78
MARGIN_COLUMNS, MARGIN_HALF_HEXES = 2, 2

_WORKS: dict[WorkType, str] = {
    "foxhole": "fx", "trench": "tr", "pillbox": "pb", "wire": "wi", "mines": "mn", "roadblock": "rb", "wreck": "wk",
}  # fmt: skip
_SIDES = (("[{}]", "bold bright_white on blue"), ("({})", "bold bright_white on dark_red"))
_STACK_SIGNS = (Sign("+", "", "more in the stack"), Sign("?", "", "concealed or cloaked"))
_DAY = Sign(" ", "", "")
_DARK = Sign(".", "grey50 on grey11", "dark")
_LIT = Sign(" ", "bright_yellow on #5f5f00", "(blank) lit")
_FLASH = Sign("*", "bold bright_yellow on #af005f", "Gunflash")

# By direction: each cell of a hexside as its line, its column, and what it shows when nothing is on it.
_EDGES = {
    1: ((0, 3, "_"), (0, 4, "_"), (0, 2, "_"), (0, 5, "_")),
    2: ((1, 6, "\\"), (2, 7, "\\")),
    3: ((3, 7, "/"), (4, 6, "/")),
    4: ((4, 3, "_"), (4, 4, "_"), (4, 2, "_"), (4, 5, "_")),
    5: ((3, 0, "\\"), (4, 1, "\\")),
    6: ((1, 1, "/"), (2, 0, "/")),
}
_BLANK = Stroke(" ")
_ARROWS = {1: "up", 2: "up and right", 3: "down and right", 4: "down", 5: "down and left", 6: "up and left"}


def sketch(
    state: AslState,
    lit: Collection[str] | None = None,
    flashes: Collection[str] = (),
    dust: Collection[str] = (),
    objectives: Mapping[str, str | None] = EMPTY,
) -> Sketch:
    """The part of the map where something is, and a legend of just what it shows. `lit` is None by day."""
    counters, units = _counters(state, dust, objectives), _units(state)
    glow = {state.map[name].hex for name in lit or ()}
    flashing = {state.map[name].hex for name in flashes}
    canvas = _Canvas(_window(state, {*counters, *units, *glow, *flashing}))
    for hex_ in canvas.hexes:
        location, signs = state.map.at(hex_), counters.get(hex_, [])
        light = _DAY if lit is None else _LIT if location.name in lit else _DARK
        if hex_ in glow and light is _DARK:
            signs = [*signs, Sign("up", "bright_yellow", "lit upstairs only")]
        if hex_ in flashing and light is _LIT:
            signs = [*signs, Sign("li", "bright_yellow", "lit, under a Gunflash")]
        ground, stack = in_hex(state.map, location), _stack(state, units.get(hex_, {}))
        canvas.fill(location, _FLASH if hex_ in flashing else light, ground, signs, stack)
        for direction in DIRECTIONS:
            canvas.edge(hex_, direction, *on_hexside(state.map, hex_, hex_.toward(direction)))
    return [*canvas.rows(), *_legend(canvas.legend.values()), *canvas.crowded, *_wind(state)]


def _counters(state: AslState, dust: Collection[str], objectives: Mapping[str, str | None]) -> dict[Hex, list[Sign]]:
    placed = [
        *((name, _objective(state, side)) for name, side in objectives.items()),
        *((name, Sign("BZ", "bold bright_white on red1", "Blaze")) for name in state.fires.blazes),
        *((name, Sign("BW", "bold bright_white on red1", "burning wreck")) for name in state.fires.wrecks),
        *((name, Sign("fl", "bold black on dark_orange", "Flame")) for name in state.fires.flames),
        *((counter.at, _smoke(counter)) for counter in state.smoke.counters.values()),
        *((name, Sign("du", "black on tan", "Vehicle Dust")) for name in dust),
        *((work.at, Sign(_WORKS[work.type], "bold cyan", work.type)) for work in state.board.works),
        *((name, _of_side(state, side, "s", "Sniper")) for side, name in state.snipers.at.items()),
        *dict.fromkeys(
            (unit.at or "", _of_side(state, unit.side, "p", "prisoners")) for unit in state.board.prisoners()
        ),
    ]
    by_hex = defaultdict(list)
    for name, sign in placed:
        by_hex[state.map[name].hex].append(sign)
    return by_hex


def _objective(state: AslState, side: str | None) -> Sign:
    return _of_side(state, side, "$", "objective") if side else Sign("$", "bold gold3", "objective that nobody has")


def _of_side(state: AslState, side: str, letter: str, what: str) -> Sign:
    """A letter in the brackets of a side's stacks."""
    brackets, style = _SIDES[state.scenario.sides.index(side)]
    return Sign(brackets.format(letter), style, f"{side} {what}")


def _smoke(counter: SmokePlaced) -> Sign:
    letters, name = ("sm", "Smoke") if counter.kind == "smoke" else ("wp", "WP")
    if counter.dispersed or counter.source in ("grenade", "drift"):
        return Sign(letters, "black on grey70", f"{name} (grenade, drift or Dispersed)")
    return Sign(letters.upper(), "bold black on bright_white", f"full-strength {name}")


def _units(state: AslState) -> dict[Hex, dict[str, list[str]]]:
    """By hex and side, what is in the stack. A weapon that is held, or a cloaked unit, goes with its carrier."""
    by_hex: dict[Hex, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for unit in state.board.on_board():
        if unit.at and not unit.held_by and not unit.cloak:
            by_hex[state.map[unit.at].hex][unit.side].append(unit.id)
    for mask in state.masks.counters.values():
        if state.viewer not in (None, mask.side):
            by_hex[state.map[mask.at].hex][mask.side].append("?")
    return by_hex


def _stack(state: AslState, by_side: dict[str, list[str]]) -> list[Sign]:
    """`[g1+2]` is g1 and two more. Where both sides share a hex, each shows only how many it has."""
    signs = []
    for side, (brackets, style) in zip(state.scenario.sides, _SIDES, strict=True):
        if names := by_side.get(side):
            label = f"{names[0]}+{len(names) - 1}" if names[1:] else names[0]
            if len(label) > WIDTH - 2:
                label = label[: WIDTH - 3].removesuffix("+") + ("+" if names[1:] else "~")
            if len(by_side) > 1 or not label.isascii():
                label = str(len(names)) if len(names) < 10 else "+"
            signs.append(Sign(brackets.format(label), style, side))
    return signs


def _window(state: AslState, busy: Collection[Hex]) -> list[Hex]:
    plan = state.map.plan
    grid = (Hex(column, y) for column in range(plan.columns) for y in range(column % 2 ^ 1, 2 * plan.rows + 1, 2))
    whole = list(filter(state.map.has, grid))
    if not (busy := [hex_ for hex_ in busy if state.map.has(hex_)]):
        busy = [hex_ for hex_ in whole if state.map.drawn(hex_) != "open ground" or state.map.markings(hex_)]
        busy = busy or [min(whole, key=Hex.at(2, 2).range_to)]
    columns, ys = [hex_.column for hex_ in busy], [hex_.y for hex_ in busy]
    across = range(min(columns) - MARGIN_COLUMNS, max(columns) + MARGIN_COLUMNS + 1)
    down = range(min(ys) - MARGIN_HALF_HEXES, max(ys) + MARGIN_HALF_HEXES + 1)
    return [hex_ for hex_ in whole if hex_.column in across and hex_.y in down]


class _Canvas:
    """Characters by line and column. It notes each sign that it draws, and each hex with more than fits."""

    def __init__(self, hexes: list[Hex]) -> None:
        self.hexes = hexes
        self.legend: dict[str, Sign] = {}
        self.crowded: Sketch = []
        self._left, self._top = min(hex_.column for hex_ in hexes), min(hex_.y for hex_ in hexes)
        self._cells: dict[int, dict[int, Stroke]] = defaultdict(dict)

    def fill(
        self, location: Location, light: Sign, ground: list[Sign], counters: list[Sign], units: list[Sign]
    ) -> None:
        hex_, signs = location.hex, [*ground, *counters]
        if sum(len(sign.text) for sign in signs) > WIDTH:
            self.crowded.append([Stroke(f"{location.name}: {', '.join(sign.meaning for sign in signs)}")])
            signs = [*counters[:2], Sign(">", "bold", "more, listed below")]
        elif len(" ".join(sign.text for sign in signs)) <= WIDTH:
            signs = [part for sign in signs for part in (sign, light)][:-1]
        texture = [sign._replace(text=sign.text * 4) for sign in ground if sign.meaning == location.terrain]
        self._line(hex_, 1, [Sign(_short(location.name), "" if light.style else "grey50", "")], light)
        self._line(hex_, 2, signs, light)
        self._line(hex_, 3, units or texture, light)
        self._note(light._replace(text=light.text * 3), *ground, *signs)
        for stack in units:
            self._note(stack._replace(text=f"{stack.text[0]} {stack.text[-1]}"))
            self._note(*(sign for sign in _STACK_SIGNS if sign.text in stack.text))

    def edge(self, hex_: Hex, direction: int, hexside: Sign | None, way: Sign | None) -> None:
        cells = _EDGES[direction]
        for number, (line, column, bare) in enumerate(cells):
            in_the_way = number < len(cells) // 2 or (len(cells) == 2 and not hexside)
            if sign := way if way and in_the_way else hexside:
                self._note(sign)
            self._put(hex_, line, column, Stroke(sign.text, sign.style) if sign else Stroke(bare, "grey42"))

    def rows(self) -> Iterator[list[Stroke]]:
        for _, cells in sorted(self._cells.items()):
            row = (cells.get(column, _BLANK) for column in range(max(cells) + 1))
            runs = groupby(row, key=lambda cell: cell.style)
            yield [Stroke("".join(cell.text for cell in run), style) for style, run in runs]

    def _line(self, hex_: Hex, line: int, signs: Iterable[Sign], light: Sign) -> None:
        """Centre signs on one line of a hex, and fill what is left with its light."""
        cells = [Stroke(char, f"{light.style} {sign.style}".strip()) for sign in signs for char in sign.text]
        start, room = (2, WIDTH - 2) if line == 1 else (1, WIDTH)
        blank = Stroke(light.text, light.style)
        padded = [blank] * ((room - len(cells)) // 2) + cells + [blank] * room
        for column, cell in enumerate(padded[:room], start):
            self._put(hex_, line, column, cell)

    def _put(self, hex_: Hex, line: int, column: int, cell: Stroke) -> None:
        self._cells[2 * (hex_.y - self._top) + line][WIDTH * (hex_.column - self._left) + column] = cell

    def _note(self, *signs: Sign) -> None:
        for sign in signs:
            if sign.meaning:
                self.legend.setdefault(sign.meaning, sign)


def _short(name: str) -> str:
    """Four characters fit. A board's name is left out whole, since a part of it could be another's."""
    return name if len(name) <= 4 else re.sub(r".*?(?=[A-Z]+[0-9]+$)", "", name, count=1)[-4:]


def _legend(signs: Iterable[Sign]) -> Sketch:
    rows: Sketch = [[]]
    for sign in sorted(signs, key=lambda sign: (sign.text[0] not in "[(", sign.meaning.casefold())):
        entry = [Stroke(sign.text, sign.style), Stroke(f" {sign.meaning}   ")]
        if sum(len(stroke.text) for stroke in rows[-1] + entry) > LEGEND_WIDTH:
            rows.append([])
        rows[-1] += entry
    return rows


def _wind(state: AslState) -> Sketch:
    weather = state.weather
    if weather.wind == "none" or not weather.wind_to:
        return []
    force = "Mild Breeze" if weather.wind == "mild" else "Heavy Wind"
    return [[Stroke(f"The {force} blows {_ARROWS[weather.wind_to]} (toward {weather.wind_to}).", "cyan")]]
