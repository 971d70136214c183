"""A map, hex by hex: what is in each hex, on each hexside and on each floor."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from gunflash_events.asl.scenario import Depth, Growth, HexFacts, Map, Marking, Terrain
from gunflash_events.errors import Unusable
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.layers import STREAMS, Layers, SideList
from gunflash_projections.asl.map.layers import Road as Road
from gunflash_projections.asl.map.layout import Border, Layout, Names
from gunflash_projections.asl.map.mixed import goes_with, mixed
from gunflash_projections.asl.map.terrain import BUILDINGS, CHART, DEPRESSIONS, Ground, Hexside
from gunflash_projections.board_reader import BoardReader, no_boards

Snow = Literal["none", "ground", "deep"]

_DEPTHS: dict[Marking, Depth] = {"flooded stream": "flooded", "deep stream": "deep", "dry stream": "dry"}


class Location(Struct, frozen=True, cache_hash=True, gc=False):
    """A hex, or one floor of it. `level` is where a unit in it stands, and `top` the height of its hex.

    `growth` is the hex's second terrain. At ground level it adds its cost and cover to those of the first (A2.4).
    """

    name: str
    hex: Hex
    floor: int
    terrain: Terrain
    level: int
    top: float
    growth: Growth | None = None

    @property
    def hex_name(self) -> str:
        return self.name.removesuffix(f"h{self.floor}") if self.floor else self.name

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        return (self.terrain, self.growth) if self.growth else (self.terrain,)

    @property
    def ground(self) -> Ground:
        return mixed(self.terrain, self.growth) if self.growth else CHART[self.terrain]

    @property
    def base(self) -> int:
        return self.level - self.floor

    @property
    def crest(self) -> int:
        """The level of the hex's rim, which is above the bottom of a Depression."""
        return self.base + 1 if self.terrain in DEPRESSIONS else self.base

    @property
    def bank_level(self) -> int:
        """The level that a map shows: for water or a Depression, that of the ground around it."""
        return self.level + 1 if self.ground.sunken else self.level

    @property
    def building(self) -> bool:
        return self.terrain in BUILDINGS

    @property
    def wooded(self) -> bool:
        return "woods" in self.terrains

    @property
    def wet(self) -> bool:
        return self.terrain == "water" or "marsh" in self.terrains


class HexMap:
    """Immutable. `month` and `snow` decide what is in season; with no month, everything is.

    LOS is `traced` over the artwork of the map's real boards, if it has any and is given a way to read them.
    """

    def __init__(
        self, plan: Map, month: int | None = None, snow: Snow = "none", read_board: BoardReader | None = None
    ) -> None:
        self.plan, self.month, self.snow = plan, month, snow
        self.read_board = read_board or no_boards
        self.traced = read_board is not None and bool(plan.surveys)
        self.layout = Layout(plan)
        self._layers = Layers(plan, self.layout)
        self._drawn: dict[Hex, Terrain] = {}
        self._levels: dict[Hex, int] = {}
        self._floors: dict[Hex, int] = {}
        self._stairwells: set[Hex] = set()
        self._locations: dict[str, Location] = {}
        self._by_hex: dict[tuple[Hex, int], Location] = {}
        self._steps: dict[str, Sequence[Location]] = {}
        self.hexsides: dict[Border, Hexside] = {}
        for facts, names in self._layers:
            self._draw(facts, names)
        for hex_ in self.listed("high dune"):
            self._drawn.setdefault(hex_, "sand")

    def _draw(self, facts: HexFacts, names: Names) -> None:
        self._drawn |= {hex_: terrain for terrain in CHART for hex_ in names.expand(facts.terrain.get(terrain, ()))}
        self._levels |= {hex_: level for level, listed in facts.levels.items() for hex_ in names.expand(listed)}
        self._floors |= {hex_: floors for floors, listed in facts.floors.items() for hex_ in names.expand(listed)}
        self._stairwells.update(names.expand(facts.stairwells))
        kinds: dict[Hexside, tuple[str, ...]] = {
            "wall": facts.walls, "hedge": facts.hedges, "bocage": facts.bocage, "cliff": facts.cliffs,
        }  # fmt: skip
        for kind, chains in kinds.items():
            self.hexsides |= {side: kind for chain in chains for side in names.borders(chain)}

    def __getitem__(self, name: str) -> Location:
        if not (location := self._locations.get(name)):
            if not (parsed := self.parse(name)):
                raise KeyError(name)
            location = self._locations[name] = self.at(*parsed)
        return location

    def at(self, hex_: Hex, floor: int = 0) -> Location:
        if not (location := self._by_hex.get((hex_, floor))):
            location = self._by_hex[hex_, floor] = self._locate(hex_, floor)
        return location

    def name(self, hex_: Hex) -> str:
        """What players call a hex: `F4`, or `2F4` on a map of several boards."""
        return self.at(hex_).name

    def parse(self, name: str) -> tuple[Hex, int] | None:
        """The hex and floor of a name, on the map or off it."""
        return self.layout.parse(name)

    def hex_named(self, word: str) -> Hex:
        """The hex that a player typed, on the map or off it."""
        return self.layout.hex_named(word)

    def find(self, word: str) -> Location:
        """The Location that a player typed. It must be on the map."""
        hex_ = self.hex_named(word)
        if not self.has(hex_):
            raise Unusable(f"{self.name(hex_)} is not on the map, which runs from {self.layout.extent}.")
        location = self[word.strip()]
        if location.floor > (self.floors(hex_) if self.floors_stated(hex_) else 3):
            why = "A scenario's map.floors gives it up to three." if location.building else "It is not a building."
            raise Unusable(f"{self.name(hex_)} has no floor {location.floor}. {why}")
        return location

    def has(self, hex_: Hex) -> bool:
        return self.layout.has(hex_)

    def on_edge(self, hex_: Hex) -> bool:
        return not all(map(self.has, hex_.neighbours))

    def range(self, one: str, other: str) -> int:
        return self[one].hex.range_to(self[other].hex)

    def around(self, hex_: Hex, radius: int) -> list[Hex]:
        return [near for near in hex_.within(radius) if self.has(near)]

    def floors(self, hex_: Hex) -> int:
        """The floors above the ground: as stated, or none for one hex, one for several, two with a stairwell."""
        if not (building := self._buildings.get(hex_)) or self.factory(hex_):
            return 0
        return self._floors.get(hex_, 2 if building & self._stairwells else min(1, len(building) - 1))

    def floors_stated(self, hex_: Hex) -> bool:
        """Whether the map says how many floors a hex has. If not, the players may name any up to the third."""
        stated = hex_ in self._floors and hex_ not in self._assumed_floors
        return stated or hex_ not in self._buildings or self.factory(hex_)

    def stack(self, hex_: Hex) -> list[Location]:
        """Every Location of a hex, from the ground up."""
        assumed = self._assumed_floors.get(hex_, 0) if hex_ in self._buildings else 0
        return [self.at(hex_, floor) for floor in range(max(self.floors(hex_), assumed) + 1)]

    def has_stairs(self, hex_: Hex) -> bool:
        """A building with no stairwell marked has stairs in every hex, and so has such a part of a Rowhouse."""
        return self.has_stairwell(hex_) or self.part(hex_).isdisjoint(self._stairwells)

    def has_stairwell(self, hex_: Hex) -> bool:
        return hex_ in self._stairwells

    def part(self, hex_: Hex) -> frozenset[Hex]:
        """B23.71: as much of the building in a hex as no black bar divides from it."""
        building, bars = self.building(hex_), self.sides("rowhouse_walls")
        if not building or not bars:
            return building
        found = [hex_]
        for here in found:
            found += [n for n in here.neighbours if n in building and n not in found and Border((here, n)) not in bars]
        return frozenset(found)

    def building(self, hex_: Hex) -> frozenset[Hex]:
        """All the hexes of the building in a hex; none if it has no building."""
        return self._buildings.get(hex_, frozenset())

    def same_building(self, one: Hex, other: Hex) -> bool:
        return other in self._buildings.get(one, ())

    def interior(self, hex_: Hex) -> bool:
        return hex_ in self._buildings and self._buildings[hex_].issuperset(hex_.neighbours)

    @cached_property
    def dense_jungle(self) -> frozenset[Hex]:
        return frozenset(hex_ for hex_ in self.layout.expand(self.plan.dense_jungle) if self.drawn(hex_) == "woods")

    @cached_property
    def unread(self) -> frozenset[Hex]:
        return frozenset(self.lacking)

    @cached_property
    def lacking(self) -> dict[Hex, str]:
        """What a real board has that Gunflash lacks, if named, where the scenario does not say what to take it for."""
        stated = {hex_ for names in self.plan.terrain.values() for hex_ in self.layout.expand(names)}
        return {
            hex_: name
            for board in self.layout.boards
            for name, listed in (("", board.survey.unread), *board.survey.lacking.items())
            for hex_ in board.frame.expand(listed)
            if hex_ not in stated
        }

    def hexside(self, one: Hex, other: Hex) -> Hexside | None:
        return self.hexsides.get(frozenset((one, other)))

    def road(self, one: Hex, other: Hex) -> Road | None:
        return self.roads.get(frozenset((one, other)))

    def track(self, one: Hex, other: Hex) -> bool:
        return frozenset((one, other)) in self.tracks

    def gap(self, one: Hex, other: Hex) -> bool:
        """B9.1: whether the wall, hedge or bocage on a hexside has a break in it, for a road or without one."""
        side = Border((one, other))
        return self.hexside(one, other) not in (None, "cliff") and (side in self.roads or side in self.sides("gaps"))

    def joined(self, one: Hex, other: Hex) -> bool:
        """Whether one Depression runs on across a hexside, under a bridge too."""
        if other not in one.neighbours or not {self.drawn(one), self.drawn(other)} <= {*DEPRESSIONS, "bridge"}:
            return False
        return self._layers.runs_across(Border((one, other)))

    def sides(self, kind: SideList) -> frozenset[Border]:
        """The hexsides that a railroad crosses, or that have a rowhouse wall or a dune's crest."""
        return self._layers.sides[kind]

    def markings(self, hex_: Hex) -> frozenset[Marking]:
        return self._layers.markings.get(hex_, frozenset())

    def stream(self, hex_: Hex) -> Depth | None:
        """B20.4: the depth of the stream in a hex."""
        found = self.markings(hex_)
        plain = self.plan.stream_depth if "stream" in found else None
        return next((depth for marking, depth in _DEPTHS.items() if marking in found), plain)

    def factory(self, hex_: Hex) -> bool:
        return hex_ in self._buildings and "factory" in self.markings(hex_)

    def marked(self, hex_: Hex) -> bool:
        """Whether a road, track, path, railroad or stream runs through the hex."""
        return hex_ in self._marked

    def has_road(self, hex_: Hex) -> bool:
        return any(self.road(hex_, near) for near in hex_.neighbours)

    def desert(self, hex_: Hex) -> bool:
        return self.plan.desert is True or hex_ in self._desert

    def drawn(self, hex_: Hex) -> Terrain:
        """The terrain on the map, whatever the season has made of it."""
        return self._drawn.get(hex_, "open ground")

    def seasonal(self, terrain: Terrain) -> Terrain:
        """What the month and the snow make of a kind of terrain."""
        gone = (
            (terrain == "grain" and not self.in_season(6, 9))
            or (terrain == "marsh" and self.snow != "none")
            or (terrain == "brush" and self.snow == "deep")
        )
        return "open ground" if gone else terrain

    def in_season(self, first: int, last: int) -> bool:
        return self.month is None or first <= self.month <= last

    def connected(self, one: Location, other: Location) -> bool:
        """Whether Infantry could step from one Location to the other, terrain costs aside."""
        if one.hex == other.hex:
            return abs(one.floor - other.floor) == 1 and self.has_stairs(one.hex)
        if one.hex.range_to(other.hex) != 1 or self.hexside(one.hex, other.hex) == "cliff":
            return False
        if one.floor or other.floor:
            walled = Border((one.hex, other.hex)) in self.sides("rowhouse_walls")
            return one.level == other.level and self.same_building(one.hex, other.hex) and not walled
        return True

    def steps_from(self, location: Location) -> Sequence[Location]:
        if location.name not in self._steps:
            near = [other for hex_ in self.around(location.hex, 1) for other in self.stack(hex_)]
            self._steps[location.name] = [other for other in near if self.connected(location, other)]
        return self._steps[location.name]

    def listed(self, *kinds: str) -> set[Hex]:
        """The hexes that the scenario or a board lists under any of some kinds of terrain or marking."""
        return self._layers.listed(*kinds)

    @property
    def roads(self) -> dict[Border, Road]:
        return self._layers.roads

    @cached_property
    def tracks(self) -> frozenset[Border]:
        """F9.1: the hexsides that a desert track crosses. No board has one printed."""
        return frozenset(side for chain in self.plan.tracks for side in self.layout.borders(chain))

    @cached_property
    def _marked(self) -> set[Hex]:
        listed = self.listed("road", "paved road", "path", *STREAMS, "railroad", "embankment railroad")
        listed |= self.listed("elevated railroad", "sunken railroad")
        return {*listed, *(hex_ for side in (*self.roads, *self.tracks) for hex_ in side)}

    @cached_property
    def _assumed_floors(self) -> dict[Hex, int]:
        listed = sorted(self.plan.assumed_floors.items())
        return {hex_: floors for floors, names in listed for hex_ in self.layout.expand(names)}

    @cached_property
    def _desert(self) -> set[Hex]:
        return set() if isinstance(self.plan.desert, bool) else set(self.layout.expand(self.plan.desert))

    @cached_property
    def _buildings(self) -> dict[Hex, frozenset[Hex]]:
        """Touching hexes of one kind are one building, unless the map lists its buildings apart."""
        loose = {hex_ for hex_, terrain in self._drawn.items() if terrain in BUILDINGS}
        groups = [frozenset(names.expand(one)) & loose for facts, names in self._layers for one in facts.buildings]
        loose = loose.difference(*groups)
        while loose:
            group = [loose.pop()]
            for hex_ in group:
                joined = {near for near in hex_.neighbours if near in loose and self._drawn[near] == self._drawn[hex_]}
                loose -= joined
                group += joined
            groups.append(frozenset(group))
        return {hex_: group for group in groups for hex_ in group}

    def _height(self, hex_: Hex, terrain: Terrain) -> float:
        """From the bottom of a hex to its top: a roof, the treetops of an orchard, or the rim of a Depression."""
        if self.factory(hex_):
            return self._floors.get(hex_, 2 if self._buildings[hex_] & self._stairwells else 1) + 0.5
        height = floors + 0.5 if (floors := self.floors(hex_)) else CHART[terrain].height
        return height + 1 if terrain == "orchard" or terrain in DEPRESSIONS else height

    def _locate(self, hex_: Hex, floor: int) -> Location:
        terrain = self.seasonal(self.drawn(hex_))
        level = self._levels.get(hex_, 0)
        base = level - 1 if CHART[terrain].sunken else level + (terrain == "elevated railroad")
        if terrain == "gully" and self.stream(hex_) == "flooded" and "ford" not in self.markings(hex_):
            terrain, base = "open ground" if self.plan.frozen or self.snow != "none" else "water", level
        name = self.layout.name(hex_)
        growth = None if floor else self._layers.growth.get(hex_)
        growth = growth if growth and goes_with(terrain, growth) and self.seasonal(growth) == growth else None
        top = base + self._height(hex_, terrain)
        if growth and terrain in DEPRESSIONS:
            top += 1 if growth == "orchard" else CHART[growth].height
        return Location(f"{name}h{floor}" if floor else name, hex_, floor, terrain, base + floor, top, growth)
