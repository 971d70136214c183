"""The terrain chart."""

from typing import Literal

from msgspec import Struct

from gunflash_events.asl.scenario import Terrain

Hexside = Literal["wall", "hedge", "bocage", "cliff"]


class Ground(Struct, frozen=True):
    """One row of the chart."""

    rule: str
    """The section of the rules that describes it."""
    mf: float | None
    """What Infantry pay to enter, before hills, roads and weather. There is none where the cost is special."""
    tem: int = 0
    """Its TEM."""
    height: float = 0
    """Its height as an obstacle, in levels."""
    hinders: bool = False
    """It is a LOS Hindrance."""
    inherent: bool = False
    """It fills its hex to the edges."""
    open: bool = False
    """It can be Open Ground."""
    conceals: bool = False
    """It is Concealment Terrain."""
    sunken: bool = False
    """It lies a level below the ground around it."""
    fire: tuple[int, int] | None = None
    """Its Kindling and Spread numbers."""
    mp: tuple[int, int, int, int] | None = None
    """What a tracked vehicle, a halftrack, an armored car and a truck pay. There is none where that is special, or
    barred.
    """


CHART: dict[Terrain, Ground] = {
    "open ground": Ground("B1", 1, open=True, mp=(1, 1, 3, 4)),
    "woods": Ground("B13", 2, tem=1, height=1, conceals=True, fire=(9, 7)),
    "brush": Ground("B12", 2, hinders=True, conceals=True, fire=(9, 6), mp=(2, 2, 4, 6)),
    "grain": Ground("B15", 1.5, hinders=True, conceals=True, fire=(10, 6), mp=(1, 1, 4, 5)),
    "orchard": Ground("B14", 1, hinders=True, inherent=True, conceals=True, fire=(11, 9), mp=(1, 1, 3, 4)),
    "wooden building": Ground("B23", 2, tem=2, height=1, conceals=True, fire=(7, 8)),
    "stone building": Ground("B23", 2, tem=3, height=1, conceals=True, fire=(8, 9)),
    "wooden rubble": Ground("B24", 3, tem=2, height=0.5, inherent=True, conceals=True, fire=(7, 8)),
    "stone rubble": Ground("B24", 3, tem=3, height=0.5, inherent=True, conceals=True, fire=(8, 9)),
    "marsh": Ground("B16", None, hinders=True, conceals=True),
    "water": Ground("B21", None, open=True, sunken=True),
    "bridge": Ground("B6", 1, tem=1, hinders=True, mp=(1, 1, 3, 4)),
    "footbridge": Ground("B6", 1, open=True),
    "gully": Ground("B19", 2, open=True, sunken=True),
    "shellholes": Ground("B2", 2, tem=1),
    "crag": Ground("B17", 2, tem=1, hinders=True, inherent=True),
    "sewer": Ground("B8", None),
    "scrub": Ground("F2", 1, open=True, conceals=True, mp=(2, 3, 4, 6)),
    "hammada": Ground("F3", 1, open=True, mp=(2, 3, 4, 6)),
    "sand": Ground("F7", 2, open=True, mp=(3, 4, 5, 7)),
    "wadi": Ground("F5", 2, open=True, sunken=True, mp=(3, 4, 5, 7)),
    "graveyard": Ground("B18", 1, tem=1, hinders=True, inherent=True),
    "sunken road": Ground("B4", 2, open=True, sunken=True),
    "elevated railroad": Ground("B32", 1, open=True, mp=(1, 1, 3, 4)),
    "sunken railroad": Ground("B32", 2, open=True, sunken=True, mp=(1, 1, 3, 4)),
}

DEPRESSIONS: tuple[Terrain, ...] = ("gully", "wadi", "sunken road", "sunken railroad")
BRIDGES: tuple[Terrain, ...] = ("bridge", "footbridge")
BUILDINGS: tuple[Terrain, ...] = ("wooden building", "stone building")
HEXSIDES: tuple[Hexside, ...] = ("wall", "hedge", "bocage", "cliff")
HEXSIDE_MF: dict[Hexside, int] = {"wall": 1, "hedge": 1, "bocage": 2}
HEXSIDE_TEM: dict[Hexside, int] = {"wall": 2, "hedge": 1, "bocage": 2}
