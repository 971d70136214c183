"""The lights of the night, and the Locations that they light (E1.9). Those are worked out only when asked for."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from gunflash_events.asl.illumination import EngineHeard, FlareAttempted, FlarePlaced, FlareRemoved, TripFlaresCounted
from gunflash_events.asl.night import NightFell
from gunflash_events.asl.scenario import Dust, GameCreated, Terrain
from gunflash_events.common import PhaseBegan
from gunflash_projections.asl.fires import Fires
from gunflash_projections.asl.map import real_boards
from gunflash_projections.asl.map.hexmap import HexMap, Location
from gunflash_projections.asl.map.terrain import DEPRESSIONS
from gunflash_projections.fold import Projection, on


class Reach(NamedTuple):
    """In hexes, with -1 for no light at all; a Blaze's is for each burning level."""

    starshell: int
    ir: int
    blaze: int


# E1.923, E1.933, E1.94; and F11.78 for dust.
REACH: dict[Dust, Reach] = {
    "none": Reach(3, 6, 2),
    "light": Reach(2, 4, 2),
    "moderate": Reach(2, 4, 2),
    "heavy": Reach(1, 2, 1),
    "very heavy": Reach(-1, 0, 1),
    "extremely heavy": Reach(-1, -1, 0),
}


Canopy = tuple[Terrain | Literal["dense jungle"], ...]


class Illumination(Projection):
    """`fired` is whether any starshell or IR has been; `fired_earlier`, whether one was before this Player Turn.

    `broken_dark` is whether any flare has burnt, a trip flare included. No starshell or IR lights a `canopy`.
    """

    flares: list[FlarePlaced] = field(default_factory=list)
    fired: bool = False
    fired_earlier: bool = False
    broken_dark: bool = False
    canopy: Canopy = ()
    engines: list[EngineHeard] = field(default_factory=list)
    attempts: list[FlareAttempted] = field(default_factory=list)
    trip_flares: dict[str, TripFlaresCounted] = field(default_factory=dict)

    def lit(self, hexmap: HexMap, fires: Fires, dust: Dust = "none") -> Mapping[str, int]:
        """Each Illuminated Location, with the event that lights it."""
        if not (self.flares or fires.flames or fires.blazes or fires.wrecks):
            return {}
        blazes = tuple((fires.wrecks | fires.blazes).items())
        return _lit(hexmap, tuple(self.flares), tuple(fires.flames.items()), blazes, REACH[dust], self.canopy)

    @on(GameCreated)
    def _create(self, event: GameCreated) -> None:
        """E1.923 in 3.01 leaves dense jungle and bamboo dark, and in the Pacific brush is bamboo."""
        if event.scenario.edition == "3.01":
            pacific = event.scenario.conditions.region == "pacific"
            self.canopy = ("dense jungle", "brush") if pacific else ("dense jungle",)

    @on(NightFell)
    def _resume(self, event: NightFell) -> None:
        if event.flares_fired:
            self.fired = self.fired_earlier = self.broken_dark = True

    @on("RPh")
    def _begin(self, _: PhaseBegan) -> None:
        self.fired_earlier, self.attempts, self.engines = self.fired, [], []

    @on(EngineHeard)
    def _hear(self, event: EngineHeard) -> None:
        self.engines.append(event)

    @on(FlareAttempted)
    def _attempt(self, event: FlareAttempted) -> None:
        self.attempts.append(event)

    @on(FlarePlaced)
    def _place(self, event: FlarePlaced) -> None:
        self.flares.append(event)
        self.fired |= event.kind != "trip flare"
        self.broken_dark = True

    @on(FlareRemoved)
    def _remove(self, event: FlareRemoved) -> None:
        alike = [f for f in self.flares if (f.kind, f.at, f.lingering) == (event.kind, event.at, event.lingering)]
        self.flares.remove(alike[0])

    @on(TripFlaresCounted)
    def _count(self, event: TripFlaresCounted) -> None:
        self.trip_flares.pop(event.at, None)
        if event.number:
            self.trip_flares[event.at] = event


Burning = tuple[tuple[str, int], ...]


@lru_cache(maxsize=64)
def _lit(
    hexmap: HexMap,
    flares: tuple[FlarePlaced, ...],
    flames: Burning,
    blazes: Burning,
    reach: Reach,
    canopy: Canopy,
) -> dict[str, int]:
    lit = dict(flames)
    for name, cause in blazes:
        levels = sum(hexmap[other].hex == hexmap[name].hex for other, _ in blazes)
        lit |= {at.name: cause for at in _by_blaze(hexmap, hexmap[name], reach.blaze * levels)}
    for flare in flares:
        source, radius = hexmap[flare.at], reach.ir if flare.kind == "ir" else reach.starshell
        shone = (
            _by_trip_flare(hexmap, source)
            if flare.kind == "trip flare"
            else _from_above(hexmap, source, radius, canopy)
        )
        lit |= {at.name: flare.seq for at in shone}
    return lit


def _by_trip_flare(hexmap: HexMap, source: Location) -> Iterator[Location]:
    """E1.951: the ground that Infantry could advance to; but from a Depression, no other than its own."""
    yield source
    for near in hexmap.steps_from(source):
        sunken = source.terrain in DEPRESSIONS and near.terrain in DEPRESSIONS
        apart = sunken and not (near.terrain == source.terrain and hexmap.joined(source.hex, near.hex))
        wet = near.wet and not hexmap.road(source.hex, near.hex)
        if not near.floor and near.terrain != "sewer" and not apart and not wet:
            yield near


def _from_above(hexmap: HexMap, source: Location, radius: int, canopy: Canopy) -> Iterator[Location]:
    for hex_ in hexmap.around(source.hex, radius):
        overhead = "dense jungle" if hex_ in hexmap.dense_jungle else hexmap.at(hex_).terrains[-1]
        if not hexmap.interior(hex_) and overhead not in ("sewer", *canopy):
            yield from hexmap.stack(hex_)


def _by_blaze(hexmap: HexMap, blaze: Location, radius: int) -> Iterator[Location]:
    """E1.94: a hex is lit at all levels. E1.941: but for the shadow of an obstacle, as if the Blaze were looking.

    A shadow lies from the ground up, and nothing stands between adjacent hexes to cast one.
    """
    yield blaze
    sightlines = real_boards.sightlines_on(hexmap, low_obstacles=False)
    for hex_ in hexmap.around(blaze.hex, radius) if radius else ():
        stack = hexmap.stack(hex_)
        seen = [at.floor for at in stack if at == blaze or not sightlines.between(_rim(blaze), _rim(at)).obstacle]
        if seen:
            yield from stack if blaze.hex.range_to(hex_) <= 1 else stack[seen[0] :]


def _rim(at: Location) -> Location:
    """A Depression is no obstacle, so it is as light as the ground around it."""
    return replace(at, terrain="open ground", level=at.crest) if at.terrain in DEPRESSIONS else at
