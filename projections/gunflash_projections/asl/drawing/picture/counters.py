"""The counters, in their stacks on the board and in a tray below it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from gunflash_events.asl.secrets import MaskPlaced
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.drawing.picture import svg
from gunflash_projections.asl.drawing.picture.svg import INK, Point, area, label, line, tag, use, words
from gunflash_projections.asl.drawing.picture.tags import Tag, pill
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.state import AslState

TRAY_PITCH = 52

_NATIONS = {
    "german": "#9fbbd0", "russian": "#dc9148", "american": "#a9c266", "british": "#bfa779", "french": "#86b4e6",
    "italian": "#b4b6b0", "japanese": "#f0d54e", "finnish": "#d3d8da",
}  # fmt: skip
_MARK = "#5c2d82"
_PLAIN_SIDES = ("#8fb8de", "#e39a7b")
_MAN = tag("circle", cy=-6.2, r=2.1) + line("M0,-3v5l-3,6M0,2l3,2v4M-3,0l9,-4", INK, 1.9)


def _wheels(*axles: int) -> str:
    return "".join(tag("circle", cx=x, cy=5.5, r=2.8) for x in axles)


_ART = {
    "squad": "".join(use("man", (x, 0)) for x in (-11, -1, 9)),
    "half-squad": use("man", (-6, 0)) + use("man", (5, 0)),
    "crew": use("man", (-9, 0)) + use("man", (1, 0)) + tag("circle", cx=12, cy=4, r=3),
    "leader": tag("circle", cy=-6.2, r=2.2) + line("M0,-3v5l-2.5,6M0,2l2.5,6M-3,2l3,-4l7,-5", INK, 2),
    "hero": use("man", (0, 0)),
    "mg": line("M-12,-1h25M-2,-1l-6,8M-2,-1l6,8", INK, 1.6) + line("M-8,-1h9", INK, 4),
    "mortar": line("M-6,7l11,-14", INK, 3.4) + line("M2,-2l5,9M-11,8h10", INK, 1.5),
    "gun": line("M-14,7l12,-5l17,-8", INK, 2.4) + tag("circle", cy=3, r=4.5),
    "sw": line("M-11,3l22,-6", INK, 4),
    "ft": line("M-12,5v-9M-7,5v-9", INK, 3.6) + line("M-5,2l10,-2", INK, 1.6) + area("M6,0l8,-5l-2,4l3,2z", INK),
    "dc": area("M-8,-2h16v9h-16z", INK) + line("M0,-2q1,-6 8,-5", INK, 1.4),
    "tank": area("M-14,1h28l-3,7h-22zM-7,-5h11l2,5h-14z", INK) + line("M4,-3h12", INK, 1.6),
    "assault-gun": area("M-14,1h28l-3,7h-22zM-12,-4h16l6,4h-23z", INK) + line("M5,-2h12", INK, 1.6),
    "armored-car": area("M-13,0h23l4,4h-28zM-5,-5h8l2,4h-11z", INK) + line("M3,-3h8", INK, 1.4) + _wheels(-8, 0, 8),
    "halftrack": area("M-14,-4h18l2,3h7l1,4h-28zM-13,4h16l-2,4h-12z", INK) + _wheels(9),
    "truck": area("M-14,-7h16v9h-16zM4,-4h5l2,3h3v5h-28v-1h18z", INK) + _wheels(-8, 9),
    "radio": area("M-8,-1h14v9h-14z", INK) + line("M3,-1l5,-8", INK, 1.4),
}
_UNSPOKEN = ("concealed", "cloaked", "entrenched")
_OF_ONE_PIECE = ("ce", "bu", "motion", "reverse", "emplaced", "rider")
_SHORT = {
    "ti": "TI", "cx": "CX", "dm": "DM", "ce": "CE", "bu": "BU", "pinned": "Pin", "opportunity fire": "Opp Fire",
    "wall advantage": "Wall Adv",
    **{f"{arm.lower()} malfunctioned": f"{arm} Malf" for arm in ("MA", "BMG", "CMG", "AAMG")},
    **{f"{arm.lower()} disabled": f"{arm} Disabled" for arm in ("MA", "BMG", "CMG", "AAMG")},
}  # fmt: skip

SYMBOLS = tag("g", _MAN, id="asl-man") + "".join(
    tag("g", art, id=f"asl-{kind}", fill=INK) for kind, art in _ART.items()
)

Piece = Unit | MaskPlaced
Stacks = Mapping[Hex, Sequence[tuple[str, Sequence[Piece]]]]
Notes = Mapping[str, tuple[str, ...]]


class _Shown(Struct, frozen=True):
    """All that a counter's face depends on. A weapon's `bearer` is its holder, and a Cloaking counter has `held`."""

    unit: Unit
    bearer: Unit
    held: tuple[Unit, ...] | None
    nvr: int | None

    @classmethod
    def of(cls, state: AslState, unit: Unit, nvr: int | None) -> "_Shown":
        return cls(unit, state.board.units.get(unit.held_by or "", unit), _cloaked_by(state, unit), nvr)


def colours(state: AslState) -> dict[str, str]:
    """By nationality, unless that would not tell the sides apart."""
    sides, cards = state.scenario.sides, state.scenario.side
    found = [_NATIONS.get(((cards[side].nationality if side in cards else None) or side).casefold()) for side in sides]
    known = [colour for colour in found if colour]
    return dict(zip(sides, known if len(set(known)) == len(sides) else _PLAIN_SIDES, strict=False))


def by_hex(state: AslState) -> Stacks:
    """Each side's stack, from the bottom up."""
    found: dict[Hex, dict[str, list[Piece]]] = {}
    masks = [mask for mask in state.masks.counters.values() if state.viewer not in (None, mask.side)]
    pieces: list[Piece] = [*state.board.prisoners(), *sorted(state.board.on_board(), key=_height), *masks]
    for piece in pieces:
        found.setdefault(state.map[piece.at or ""].hex, {}).setdefault(piece.side, []).append(piece)
    return {hex_: [*by_side.items()] for hex_, by_side in found.items()}


def stacks(state: AslState, stacked: Stacks, nvr: Mapping[str, int]) -> Iterator[str]:
    paint = colours(state)
    for hex_ in sorted(stacked, key=attrgetter("y")):
        for number, (side, stack) in enumerate(stacked[hex_]):
            shown = [
                _Shown.of(state, piece, nvr.get(piece.id)) if isinstance(piece, Unit) else piece for piece in stack
            ]
            yield _stack(tuple(shown), hex_, number - (len(stacked[hex_]) - 1) / 2, paint[side])


def marks(state: AslState, stacked: Stacks, notes: Notes) -> Iterator[Tag]:
    """Where both sides share a hex, a tag that is not for both has the colour of its side."""
    for hex_, by_side in stacked.items():
        marked = {side: _marks(tuple(stack), _noted(state, stack, notes)) for side, stack in by_side}
        for mark in dict.fromkeys(chain(*marked.values())):
            sides = [side for side in marked if mark in marked[side]]
            yield (
                Tag(hex_, mark, _MARK) if len(sides) == len(marked) else Tag(hex_, mark, colours(state)[sides[0]], INK)
            )


def waiting(state: AslState) -> list[Unit]:
    """Those yet to set up or enter."""
    return [unit for unit in state.board.units.in_play if not unit.at and not unit.observer]


def tray(state: AslState, units: Sequence[Unit], corner: Point, across: int) -> Iterator[str]:
    for number, unit in enumerate(units):
        row, column = divmod(number, across)
        x, y = corner[0] + TRAY_PITCH * column, corner[1] + TRAY_PITCH * row
        yield _counter(_Shown.of(state, unit, None), (x, y), colours(state)[unit.side])
        if unit.enters:
            yield tag("g", pill(f"Turn {unit.enters}", x, y + 25, _MARK), pointer_events="none")


def snipers(state: AslState) -> Iterator[str]:
    """Each is a small crosshair at the edge of its hex, so that it covers no stack."""
    for side, at in state.snipers.at.items():
        (x, y), pinned = svg.centre(state.map[at].hex), side in state.snipers.pinned
        yield tag(
            "g",
            tag("title", words(f"{side} Sniper{', pinned' * pinned}")),
            tag("circle", r=11, fill=colours(state)[side], stroke=INK, stroke_width=1.2),
            tag("circle", r=5.5, fill="none", stroke=INK, stroke_width=1.4),
            line("M-9,0h18M0,-9v18", INK, 1.4),
            pill("Pin", 0, -15, _MARK) if pinned else "",
            transform=svg.moved((x + 25, y - 12 + 18 * state.scenario.sides.index(side))),
            data_sniper=side,
        )


@lru_cache(maxsize=1024)
def _height(unit: Unit) -> tuple[bool, ...]:
    """Where a counter lies in its stack: weapons at the bottom, then leaders, squads, Guns and vehicles."""
    return (
        not unit.cloak,
        not unit.aboard,
        unit.vehicle,
        unit.type == "gun",
        not unit.weapon,
        not unit.smc,
        unit.type == "squad",
    )


@lru_cache(maxsize=1024)
def _stack(stack: Sequence[_Shown | MaskPlaced], hex_: Hex, aside: float, colour: str) -> str:
    (x, y), step, drawn = svg.centre(hex_), min(4, 8 / len(stack)), []
    x += 34 * aside
    for number, piece in enumerate(stack):
        shift = step * (number - (len(stack) - 1) / 2)
        spot = x - shift, y - shift
        drawn.append(_counter(piece, spot, colour) if isinstance(piece, _Shown) else _mask(piece, spot, colour))
    count = tag("g", pill(str(len(stack)), x + 23, y + 17, INK) if stack[1:] else "", pointer_events="none")
    return "".join((*drawn, count))


def _noted(state: AslState, stack: Sequence[Piece], notes: Notes) -> tuple[str, ...]:
    """What holds of each of a stack, though no counter says so."""
    found, floors = list[str](), list[str]()
    for piece in stack:
        if isinstance(piece, Unit):
            found += () if piece.cloak else notes.get(piece.id, ())
        elif (piece.at, piece.side) in state.encirclement.counters:
            found.append("encircled")
        if floor := state.map[piece.at or ""].floor:
            floors.append(f"floor {floor}")
    return *found, *floors


@lru_cache(maxsize=1024)
def _marks(stack: Sequence[Piece], noted: Sequence[str]) -> list[str]:
    """What any of a stack is marked with, and how many of them if not all. A lone counter shows some of it itself."""
    units = [piece for piece in stack if isinstance(piece, Unit) and not piece.cloak]
    words = (word for unit in units for word in (*unit.status, unit.fired) if word)
    found, marks = Counter((*words, *map(str.lower, noted))), []
    for word, number in found.items():
        if word not in _UNSPOKEN and (word != "broken" or (stack[1:] and number > found["dm"])):
            mark = _SHORT.get(word, word.title())
            marks.append(f"{mark} {number}/{len(stack)}" if number < len(stack) and word not in _OF_ONE_PIECE else mark)
    return marks


@lru_cache(maxsize=2048)
def _counter(shown: _Shown, at: Point, colour: str) -> str:
    unit, bearer, held, nvr = shown.unit, shown.bearer, shown.held, shown.nvr
    broken = unit.is_("broken")
    told = (
        unit.id,
        unit.model or f"{unit.strength or ''} {unit.type}".strip(),
        unit.aboard and f"aboard {unit.aboard}",
        *unit.status,
        unit.fired,
        unit.guard and f"guarded by {unit.guard}",
        f"holds {' '.join(each.id for each in held)}" if held else None,
    )
    return tag(
        "g",
        tag("title", words(", ".join(filter(None, told)))),
        _barrel(unit),
        _facing(unit.facing),
        _blank("#f7f3ea" if broken else colour, colour if broken else None),
        label(unit.id, 0, -11.5, 8, room=36),
        *(_face(unit) if held is None else _contents(held)),
        pill("?", -21, -3, INK) if bearer.is_("concealed", "cloaked") and unit.type != "dummy" else "",
        transform=svg.moved(at),
        opacity=0.7 if bearer.is_("hidden") else None,
        data_unit=unit.id,
        data_side=unit.side,
        data_at=unit.at,
        data_holder=unit.held_by,
        data_reach=None if nvr is None else f"asl-nvr-{nvr}",
    )


def _face(unit: Unit) -> Iterator[str]:
    art, broken = _silhouette(unit), unit.is_("broken")
    yield use(art, (0, -1), transform="scale(.88)") if art in _ART else label("?", 0, 7, 19)
    yield label("broken" if broken else _values(unit), 0, 17, 10.5, "#b3261a" if broken else INK, room=35)
    if unit.smoke and not broken:
        yield label(str(unit.smoke), 16.5, 7, 7)


def _cloaked_by(state: AslState, unit: Unit) -> tuple[Unit, ...] | None:
    """None for any piece but a Cloaking counter whose contents the viewer knows."""
    if unit.type != "cloak" or unit.has("unknown") or state.viewer not in (None, unit.side):
        return None
    inside = state.board.carried_by(unit.id)
    weapons = (weapon for each in inside for weapon in state.board.carried_by(each.id))
    return tuple({each.id: each for each in (*inside, *weapons)}.values())


def _contents(held: Sequence[Unit]) -> Iterator[str]:
    """Three lines have room: the Infantry by their values, and a count of the weapons or of all the rest."""
    kinds = Counter("SW" if each.weapon else _values(each) for each in sorted(held, key=lambda u: (u.weapon, u.smc)))
    lines = [f"{number}\u00d7{kind}" if number > 1 else kind for kind, number in kinds.items()] or ["empty"]
    if lines[3:]:
        lines[2:] = [f"+{sum(list(kinds.values())[2:])} more"]
    for row, text in enumerate(lines):
        yield label(text, 1, 8 + 9 * (row - (len(lines) - 1) / 2), 8.5, room=36)


def _silhouette(unit: Unit) -> str:
    if not unit.vehicle:
        return "radio" if unit.contact else unit.type
    if unit.drives_on == "tracked":
        return "assault-gun" if unit.gun and unit.turret == "NT" else "tank"
    return "halftrack" if unit.drives_on == "half-tracked" else "armored-car" if unit.armored else "truck"


def _values(unit: Unit) -> str:
    kind = unit.type.upper() if unit.type in ("ft", "dc") else unit.type
    size = f"{unit.caliber}mm" if unit.caliber else f"{unit.mp} MP" if unit.mp else kind
    return unit.gun or unit.strength or unit.model or size


def _mask(mask: MaskPlaced, at: Point, colour: str) -> str:
    return tag(
        "g",
        tag("title", words(f"{mask.mask}, {mask.side}, {'cloaked' if mask.cloaking else 'concealed'}")),
        _blank(colour, None),
        label("?", 0, 10, 29),
        transform=svg.moved(at),
        data_unit=mask.mask,
        data_side=mask.side,
        data_at=mask.at,
    )


def _blank(colour: str, band: str | None) -> str:
    """A broken unit is turned over, and keeps its colour only in a band."""
    return (
        tag("rect", x=-18.5, y=-18, width=40, height=40, rx=4, fill="#000", opacity=0.4)
        + tag("rect", x=-20, y=-20, width=40, height=40, rx=4, fill=colour, stroke=INK, stroke_width=1.2)
        + (tag("rect", x=-19.5, y=-19.5, width=39, height=10.5, rx=3.5, fill=band) if band else "")
        + line("M-18,16v-32q0,-2 2,-2h32", "#fff", 1, opacity=0.5)
    )


def _facing(facing: int | None) -> str:
    """It points at the corner between the two hexsides of the Covered Arc."""
    turned = f"rotate({60 * (facing or 0) - 30})"
    return area("M0,-37l8,13h-16z", "#b3261a", stroke="#fff", transform=turned) if facing else ""


def _barrel(unit: Unit) -> str:
    """A turret's Covered Arc, as a gun barrel that points at its corner."""
    if not unit.vehicle or unit.turret == "NT" or not (facing := unit.turret_facing or unit.facing):
        return ""
    barrel = line("M0,-20v-28", "#fff", 6) + line("M0,-20v-28", INK, 3.4)
    return tag("g", barrel, transform=f"rotate({60 * facing - 30})", data_turret=facing)
