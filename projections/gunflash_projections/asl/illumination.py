"""The lights of the night, and the Locations that they light (E1.9). Those are worked out only when asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_events.asl.illumination import FlareAttempted, FlarePlaced, FlareRemoved, TripFlaresCounted
from gunflash_events.asl.night import NightFell
from gunflash_events.asl.scenario import Dust
from gunflash_events.common import PhaseBegan
from gunflash_projections.asl.fires import Fires
from gunflash_projections.asl.hexmap import HexMap, Location
from gunflash_projections.asl.sightlines import DrawnSightlines
from gunflash_projections.asl.terrain import DEPRESSIONS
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


@dataclass
class Illumination(Projection):
    """`fired` is whether any flare has been; `fired_earlier`, whether one was before this Player Turn."""

    flares: list[FlarePlaced] = field(default_factory=list)
    fired: bool = False
    fired_earlier: bool = False
    attempts: list[FlareAttempted] = field(default_factory=list)
    trip_flares: dict[str, TripFlaresCounted] = field(default_factory=dict)

    def lit(self, hexmap: HexMap, fires: Fires, dust: Dust = "none") -> Mapping[str, int]:
        """Each Illuminated Location, with the event that lights it."""
        if not (self.flares or fires.flames or fires.blazes or fires.wrecks):
            return {}
        blazes = tuple((fires.wrecks | fires.blazes).items())
        return _lit(hexmap, tuple(self.flares), tuple(fires.flames.items()), blazes, REACH[dust])

    @on(NightFell)
    def _resume(self, event: NightFell) -> None:
        if event.flares_fired:
            self.fired = self.fired_earlier = True

    @on(PhaseBegan)
    def _begin(self, event: PhaseBegan) -> None:
        if event.phase == "RPh":
            self.fired_earlier, self.attempts = self.fired, []

    @on(FlareAttempted)
    def _attempt(self, event: FlareAttempted) -> None:
        self.attempts.append(event)

    @on(FlarePlaced)
    def _place(self, event: FlarePlaced) -> None:
        self.flares.append(event)
        self.fired = True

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
    hexmap: HexMap, flares: tuple[FlarePlaced, ...], flames: Burning, blazes: Burning, reach: Reach
) -> dict[str, int]:
    lit = dict(flames)
    for name, cause in blazes:
        levels = sum(hexmap[other].hex == hexmap[name].hex for other, _ in blazes)
        lit |= {at.name: cause for at in _by_blaze(hexmap, hexmap[name], reach.blaze * levels)}
    for flare in flares:
        lit |= {at.name: flare.seq for at in _by_flare(hexmap, flare, reach)}
    return lit


def _by_flare(hexmap: HexMap, flare: FlarePlaced, reach: Reach) -> Iterator[Location]:
    source = hexmap[flare.at]
    if flare.kind == "trip flare":
        yield source
        for near in hexmap.steps_from(source):
            sunk_out_of_sight = (
                near.terrain in DEPRESSIONS and near.terrain != source.terrain and source.terrain in DEPRESSIONS
            )
            yield from [near] * (not near.floor and near.terrain != "sewer" and not sunk_out_of_sight)
        return
    for hex_ in hexmap.around(source.hex, reach.ir if flare.kind == "ir" else reach.starshell):
        if not hexmap.interior(hex_) and hexmap.at(hex_).terrain != "sewer":
            yield from hexmap.stack(hex_)


def _by_blaze(hexmap: HexMap, blaze: Location, radius: int) -> Iterator[Location]:
    """E1.941: obstacles of a level or more cast shadows, as if the Blaze were looking."""
    yield blaze
    sightlines = _over_low_obstacles(hexmap)
    for at in (at for hex_ in hexmap.around(blaze.hex, radius) for at in hexmap.stack(hex_)) if radius else ():
        obstacle = None if at.hex == blaze.hex else sightlines.between(blaze, at).obstacle
        if not obstacle or obstacle.rule == "A6.3":
            yield at


@lru_cache(maxsize=8)
def _over_low_obstacles(hexmap: HexMap) -> DrawnSightlines:
    terrain = {kind: names for kind, names in hexmap.plan.terrain.items() if "rubble" not in kind}
    return DrawnSightlines(
        HexMap(replace(hexmap.plan, walls=(), hedges=(), terrain=terrain), hexmap.month, hexmap.snow)
    )
