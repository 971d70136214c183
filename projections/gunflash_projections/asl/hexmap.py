"""A map drawn hex by hex: what is in each hex, on each hexside and on each floor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from gunflash_events.asl.scenario import Map, Terrain
from gunflash_events.errors import Unusable
from gunflash_projections.asl import hexes
from gunflash_projections.asl.hexes import Hex
from gunflash_projections.asl.terrain import BUILDINGS, CHART, DEPRESSIONS, Ground, Hexside

Road = Literal["dirt", "paved", "plowed"]
Border = frozenset[Hex]
Snow = Literal["none", "ground", "deep"]

MARKINGS = ("road", "paved road", "path", "stream")


@dataclass(frozen=True)
class Location:
    """A hex, or one floor of it. `level` is where a unit in it stands, and `top` the height of its hex."""

    name: str
    hex: Hex
    floor: int
    terrain: Terrain
    level: int
    top: float

    @property
    def ground(self) -> Ground:
        return CHART[self.terrain]

    @property
    def base(self) -> int:
        return self.level - self.floor

    @property
    def crest(self) -> int:
        """The level of the hex's rim, which is above the bottom of a Depression."""
        return self.base + (self.terrain in DEPRESSIONS)

    @property
    def building(self) -> bool:
        return self.terrain in BUILDINGS


def hex_named(name: str) -> Hex:
    if not (parsed := hexes.parse(name.strip())):
        raise Unusable(f"'{name}' is not a hex. Hexes are named like E5, and upper floors like F5h1.")
    return parsed[0]


def expand(names: Iterable[str]) -> Iterator[Hex]:
    """Hexes by name; `C3:E5` stands for every hex of those columns and rows."""
    for name in names:
        first, last = hex_named(name.partition(":")[0]), hex_named(name.rpartition(":")[2])
        for column in range(min(first.column, last.column), max(first.column, last.column) + 1):
            for row in range(min(first.row, last.row), max(first.row, last.row) + 1):
                yield Hex.at(column, row)


def borders(chain: str) -> list[Border]:
    """The hexsides of `E5-E6-F6`. Two hexes along the hex grain stand for all between them."""
    stops = [hex_named(name) for name in chain.split("-")]
    if len(stops) < 2:
        raise Unusable(f"'{chain}' is no hexside. Name both of its hexes, like E5-E6.")
    found = []
    for start, end in pairwise(stops):
        if not (direction := start.direction_to(end)):
            raise Unusable(f"In '{chain}', {start.name} and {end.name} are not adjacent, nor in a straight row.")
        found += [
            Border((start.toward(direction, n), start.toward(direction, n + 1))) for n in range(start.range_to(end))
        ]
    return found


class HexMap:
    """Immutable. `month` and `snow` decide what is in season; with no month, everything is."""

    def __init__(self, plan: Map, month: int | None = None, snow: Snow = "none") -> None:
        self.plan, self.month, self.snow = plan, month, snow
        self._drawn: dict[Hex, Terrain] = {
            hex_: terrain for terrain in CHART for hex_ in expand(plan.terrain.get(terrain, ()))
        }
        self._levels = {hex_: level for level, names in plan.levels.items() for hex_ in expand(names)}
        self._floors = {hex_: floors for floors, names in plan.floors.items() for hex_ in expand(names)}
        self._stairwells = set(expand(plan.stairwells))
        self._locations: dict[str, Location] = {}
        kinds: dict[Hexside, tuple[str, ...]] = {
            "wall": plan.walls, "hedge": plan.hedges, "bocage": plan.bocage, "cliff": plan.cliffs,
        }  # fmt: skip
        self.hexsides = {side: kind for kind, chains in kinds.items() for chain in chains for side in borders(chain)}

    def __getitem__(self, name: str) -> Location:
        if not (location := self._locations.get(name)):
            if not (parsed := hexes.parse(name)):
                raise KeyError(name)
            location = self._locations[name] = self._locate(*parsed)
        return location

    def at(self, hex_: Hex, floor: int = 0) -> Location:
        return self[f"{hex_.name}h{floor}" if floor else hex_.name]

    def find(self, word: str) -> Location:
        """The Location that a player typed. It must be on the map."""
        hex_ = hex_named(word)
        if not self.has(hex_):
            last = Hex.at(self.plan.columns - 1, self.plan.rows)
            raise Unusable(f"{word.upper()} is not on the map, which runs from A1 to {last.name}.")
        location = self[word.strip()]
        if location.floor > self.floors(hex_):
            raise Unusable(f"{hex_.name} has no floor {location.floor}. A scenario's map.floors gives it floors.")
        return location

    def has(self, hex_: Hex) -> bool:
        return 0 <= hex_.column < self.plan.columns and 0 <= hex_.y <= 2 * self.plan.rows

    def on_edge(self, hex_: Hex) -> bool:
        return not all(map(self.has, hex_.neighbours))

    def range(self, one: str, other: str) -> int:
        return self[one].hex.range_to(self[other].hex)

    def around(self, hex_: Hex, radius: int) -> list[Hex]:
        return [near for near in hex_.within(radius) if self.has(near)]

    def floors(self, hex_: Hex) -> int:
        """The floors above the ground: as stated, or none for one hex, one for several, two with a stairwell."""
        if not (building := self._buildings.get(hex_)):
            return 0
        return self._floors.get(hex_, 2 if building & self._stairwells else min(1, len(building) - 1))

    def stack(self, hex_: Hex) -> list[Location]:
        """Every Location of a hex, from the ground up."""
        return [self.at(hex_, floor) for floor in range(self.floors(hex_) + 1)]

    def has_stairs(self, hex_: Hex) -> bool:
        """A building with no stairwell marked has stairs in every hex."""
        return hex_ in self._stairwells or not self._buildings.get(hex_, frozenset()) & self._stairwells

    def same_building(self, one: Hex, other: Hex) -> bool:
        return other in self._buildings.get(one, ())

    def interior(self, hex_: Hex) -> bool:
        return all(self.same_building(hex_, near) for near in hex_.neighbours)

    def hexside(self, one: Hex, other: Hex) -> Hexside | None:
        return self.hexsides.get(Border((one, other)))

    def road(self, one: Hex, other: Hex) -> Road | None:
        return self.roads.get(Border((one, other)))

    def marked(self, hex_: Hex) -> bool:
        """Whether a road, path or stream runs through the hex."""
        return hex_ in self._marked

    def has_road(self, hex_: Hex) -> bool:
        return any(self.road(hex_, near) for near in hex_.neighbours)

    def desert(self, hex_: Hex) -> bool:
        return self.plan.desert is True or hex_ in self._desert

    def drawn(self, hex_: Hex) -> Terrain:
        """The terrain on the map, whatever the season has made of it."""
        return self._drawn.get(hex_, "open ground")

    def in_season(self, first: int, last: int) -> bool:
        return self.month is None or first <= self.month <= last

    def connected(self, one: Location, other: Location) -> bool:
        """Whether Infantry could step from one Location to the other, terrain costs aside."""
        if one.hex == other.hex:
            return abs(one.floor - other.floor) == 1 and self.has_stairs(one.hex)
        if one.hex.range_to(other.hex) != 1 or self.hexside(one.hex, other.hex) == "cliff":
            return False
        if one.floor or other.floor:
            return one.level == other.level and self.same_building(one.hex, other.hex)
        return True

    def steps_from(self, location: Location) -> list[Location]:
        near = [other for hex_ in self.around(location.hex, 1) for other in self.stack(hex_)]
        return [other for other in near if self.connected(location, other)]

    @cached_property
    def roads(self) -> dict[Border, Road]:
        """Hexes listed as road terrain are joined wherever they touch."""
        plan = self.plan
        roads: dict[Border, Road] = {}
        listed = set(expand((*plan.terrain.get("road", ()), *plan.terrain.get("paved road", ()))))
        paved = set(expand(plan.terrain.get("paved road", ())))
        listed |= set(expand(plan.terrain.get("bridge", ()))) if listed else set()
        for side in (Border((hex_, near)) for hex_ in listed for near in hex_.neighbours if near in listed):
            roads[side] = "paved" if side <= paved else "dirt"
        chains: dict[Road, tuple[str, ...]] = {
            "dirt": plan.roads,
            "paved": plan.paved_roads,
            "plowed": plan.plowed_roads,
        }
        return roads | {side: kind for kind, names in chains.items() for name in names for side in borders(name)}

    @cached_property
    def _marked(self) -> set[Hex]:
        listed = [name for kind, names in self.plan.terrain.items() if kind in MARKINGS for name in names]
        return {*expand(listed), *(hex_ for side in self.roads for hex_ in side)}

    @cached_property
    def _desert(self) -> set[Hex]:
        return set() if isinstance(self.plan.desert, bool) else set(expand(self.plan.desert))

    @cached_property
    def _buildings(self) -> dict[Hex, frozenset[Hex]]:
        """Touching hexes of one kind are one building, unless the map lists its buildings apart."""
        loose = {hex_ for hex_, terrain in self._drawn.items() if terrain in BUILDINGS}
        groups = [frozenset(expand(names)) & loose for names in self.plan.buildings]
        loose = loose.difference(*groups)
        while loose:
            group = [loose.pop()]
            for hex_ in group:
                joined = {near for near in hex_.neighbours if near in loose and self._drawn[near] == self._drawn[hex_]}
                loose -= joined
                group += joined
            groups.append(frozenset(group))
        return {hex_: group for group in groups for hex_ in group}

    def _locate(self, hex_: Hex, floor: int) -> Location:
        terrain = self.drawn(hex_)
        if (
            (terrain == "grain" and not self.in_season(6, 9))
            or (terrain == "marsh" and self.snow != "none")
            or (terrain == "brush" and self.snow == "deep")
        ):
            terrain = "open ground"
        base = self._levels.get(hex_, 0) - CHART[terrain].sunken
        height = floors + 0.5 if (floors := self.floors(hex_)) else CHART[terrain].height
        top = base + height + (terrain in DEPRESSIONS) + (terrain == "orchard")
        return Location(f"{hex_.name}h{floor}" if floor else hex_.name, hex_, floor, terrain, base + floor, top)
