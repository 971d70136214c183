"""Hexes with two terrains, whose costs and cover add up (A2.4)."""

from functools import cache
from typing import get_args

from msgspec.structs import replace

from gunflash_events.asl.scenario import Growth, Terrain
from gunflash_projections.asl.map.terrain import BUILDINGS, CHART, DEPRESSIONS, Ground

GROWTHS: tuple[Growth, ...] = get_args(Growth)


def goes_with(terrain: str, growth: str) -> bool:
    """Whether a hex can have both: any growth in a Depression, and woods around a building."""
    return growth in GROWTHS if terrain in DEPRESSIONS else terrain in BUILDINGS and growth == "woods"


@cache
def mixed(terrain: Terrain, growth: Growth) -> Ground:
    """A building in woods is still a building. A Depression takes on the nature of what grows in it (B19.21)."""
    first, second = CHART[terrain], CHART[growth]
    mf = first.mf and second.mf and first.mf + second.mf
    if terrain in BUILDINGS:
        return replace(first, mf=mf, tem=first.tem + second.tem)
    return replace(second, rule=first.rule, mf=mf, sunken=True, mp=None)
