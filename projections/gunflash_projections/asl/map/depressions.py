"""How a LOS gets into and along a Depression, on a map drawn hex by hex (A6.3, B19.2)."""

from typing import NamedTuple

from msgspec.structs import replace

from gunflash_events.base import Modifier
from gunflash_projections.asl.map import hexes
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.hexmap import HexMap, Location
from gunflash_projections.asl.map.terrain import CHART, DEPRESSIONS
from gunflash_projections.asl.map.threads import Line, Obstacle


class Course(NamedTuple):
    """What the Depressions at its ends do to a line.

    It is traced `onward` over all other terrain, but for the hexes `passed` below their rim. One that never comes up
    has nothing more to meet.
    """

    onward: Line | None
    obstacle: Obstacle | None = None
    hindrances: tuple[Modifier, ...] = ()
    passed: frozenset[Hex] = frozenset()


class Depressions:
    """With no artwork, a Depression fills its hex."""

    def __init__(self, hexmap: HexMap) -> None:
        self._map = hexmap

    def course(self, line: Line) -> Course:
        sunk = line.high.terrain in DEPRESSIONS or line.low.terrain in DEPRESSIONS
        return self._from_below(line) if sunk and line.range else Course(line)

    def _from_below(self, line: Line) -> Course:
        steps = [(line.high.hex,), *line.steps(), (line.low.hex,)]
        if all(end.terrain in DEPRESSIONS for end in line) and len(beds := self._followed(steps)) == len(steps) - 1:
            return self._along(beds[:-1]) if line.flat else Course(None)
        onward = Line.of(*map(at_crest, line))
        for end, other, way in ((line.high, line.low, steps), (line.low, line.high, steps[::-1])):
            if end.terrain in DEPRESSIONS and other.level >= end.level:
                last = [[end], *self._followed(way)][-1][0]
                if other.level - end.level < max(1, other.hex.range_to(last.hex)):
                    return Course(onward, out_of_sight(end))
                if cliff := self._cliff_over(last, other):
                    return Course(onward, cliff)
        return Course(onward)

    def _cliff_over(self, bed: Location, other: Location) -> Obstacle | None:
        """B11.21: the foot of a cliff is hidden from all but the hex at its top."""
        if bed.hex.range_to(other.hex) < 2:
            return None
        beyond = map(bed.hex.toward, hexes.entry_sides(other.hex, bed.hex))
        if all(self._map.hexside(bed.hex, hex_) == "cliff" for hex_ in beyond):
            return Obstacle("B10.2", f"{bed.name} is a Blind Hex at the foot of a cliff")
        return None

    def _followed(self, steps: list[tuple[Hex, ...]]) -> list[list[Location]]:
        """The hexes of each step after the first, for as long as one Depression runs on, under bridges too."""
        found = [list(map(self._map.at, steps[0]))]
        for step in steps[1:]:
            beds = [self._map.at(hex_) for hex_ in step if any(self._map.joined(last.hex, hex_) for last in found[-1])]
            if not beds:
                break
            found.append(beds)
        return found[1:]

    def _along(self, steps: list[list[Location]]) -> Course:
        """B19.21: what grows in a Depression counts where a level line along it cannot keep clear."""
        grown = [beds[0] for beds in steps if all(place.growth == beds[0].growth for place in beds)]
        if wooded := next((place for place in grown if place.growth == "woods"), None):
            words = f"the woods are taken to fill the {wooded.terrain} in {wooded.name}"
            return Course(None, Obstacle("B19.21", words))
        return Course(None, None, undergrowth(grown, assumed=True))


def at_crest(end: Location) -> Location:
    """Once a LOS is known to clear a Depression's rim, the rest of it is traced from there."""
    return Location(end.name, end.hex, 0, end.terrain, end.crest, end.top) if end.terrain in DEPRESSIONS else end


def on_bank(end: Location) -> Location:
    """B19.4: a hexside that a Depression does not run across is at the level of the ground around it."""
    return replace(at_crest(end), terrain="open ground") if end.terrain in DEPRESSIONS else end


def out_of_sight(end: Location) -> Obstacle:
    return Obstacle("A6.3", f"the bottom of the {end.terrain} in {end.name} is hidden from that far")


def undergrowth(beds: list[Location], *, assumed: bool) -> tuple[Modifier, ...]:
    """B19.21 names only brush. Any other Hindrance is assumed to reach the bottom as brush does."""
    return tuple(
        Modifier("B19.21", 1, place.growth, place.name, assumed=assumed or place.growth != "brush")
        for place in beds
        if place.growth and CHART[place.growth].hinders
    )
