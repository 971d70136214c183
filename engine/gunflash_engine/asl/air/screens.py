"""What SMOKE does where it stands: its strength and height (A24.2, A24.4-.6)."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gunflash_engine.asl.facts import labels
from gunflash_events.asl.smoke import SmokePlaced
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import per_state

LOCATION_CAP = 3

Substance = Literal["smoke", "fog", "dust", "shellfire"]


class Screen(NamedTuple):
    """SMOKE, or what acts as it, in one hex, from level `base` up to but not including `top`.

    `kind` is its name for the players, and `cause` the event behind it.
    """

    kind: str
    drm: int
    base: int
    top: int
    cause: int
    rule: str = "A24.2"
    substance: Substance = "smoke"

    def covers(self, location: Location) -> bool:
        return self.base <= location.level < self.top


def strength(state: AslState, counter: SmokePlaced) -> int:
    """A24.5, A24.6: a counter's DRM. Mud and Deep Snow smother all that is neither indoors nor from a Blaze."""
    if smothered(state) and not counter.indoors and not isinstance(counter.origin, str):
        return 0
    thin = counter.dispersed or counter.source in ("grenade", "drift")
    full_strength = 3 if counter.kind == "smoke" else 2
    return full_strength - 1 if thin else full_strength


def smothered(state: AslState) -> bool:
    return state.weather.is_("mud", "deep snow")


def blown_away(state: AslState) -> bool:
    return state.weather.rain or state.weather.wind == "heavy"


def height(state: AslState, counter: SmokePlaced) -> int:
    """A24.4: Smoke is two levels. WP is four, but in the classic edition a Mild Breeze flattens it to two."""
    if counter.kind == "smoke":
        return 2
    return 2 if state.classic and _in_breeze(state, state.map[counter.at]) else 4


@per_state
def screens(state: AslState) -> dict[Hex, list[Screen]]:
    found: dict[Hex, list[Screen]] = defaultdict(list)
    for at, screen in (*_counters(state), *_blazes(state), *_vehicle_dust(state)):
        if screen.drm and state.map.has(at.hex):
            found[at.hex].append(screen)
    return dict(found)


def smoke_in(state: AslState, location: Location) -> list[Screen]:
    """A24.6: outdoors in Fog, SMOKE has no effect."""
    fogged = state.weather.fog_density and location.level <= state.weather.fog_level and not location.building
    return [] if fogged else [screen for screen in screens(state).get(location.hex, ()) if screen.covers(location)]


def _counters(state: AslState) -> Iterator[tuple[Location, Screen]]:
    for counter in state.smoke.counters.values():
        at = state.map[counter.at]
        source = state.smoke.counters[counter.origin].at if isinstance(counter.origin, int) else counter.origin
        base = max(at.level, state.map[source].level) if source else at.level
        yield at, Screen(counter.name, strength(state, counter), base, at.level + height(state, counter), counter.seq)


def _blazes(state: AslState) -> Iterator[tuple[Location, Screen]]:
    """B25.2: four levels, two in a Mild Breeze, none in Heavy Winds."""
    for kind, drm, fires in ("Blaze smoke", 3, state.fires.blazes), (labels.WRECK_SMOKE, 2, state.fires.wrecks):
        for name, cause in fires.items():
            at = state.map[name]
            if state.weather.wind != "heavy" or state.map.interior(at.hex):
                yield at, Screen(kind, drm, at.level, at.level + (2 if _in_breeze(state, at) else 4), cause)


def _vehicle_dust(state: AslState) -> Iterator[tuple[Location, Screen]]:
    """F11.74: Vehicle Dust hinders as drifting Smoke does."""
    for counter in state.dust.counters.values():
        at = state.map[counter.at]
        yield at, Screen("Vehicle Dust", 2, at.level, at.level + 2, counter.seq, "F11.74", "dust")


def _in_breeze(state: AslState, at: Location) -> bool:
    return state.weather.wind == "mild" and not state.map.interior(at.hex)
