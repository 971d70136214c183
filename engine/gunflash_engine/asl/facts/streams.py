"""How much water a stream has, and who is in it (B20.4-.8, B33)."""

from msgspec.structs import replace

from gunflash_events.asl.ground import Work
from gunflash_events.asl.scenario import Depth
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map import hexes
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

_AT_A_FORD: dict[Depth, Depth] = {"dry": "dry", "shallow": "dry", "deep": "shallow", "flooded": "deep"}


def depth(state: AslState, at: Location) -> Depth:
    """B20.7: a frozen stream is dry, as it is wherever snow lies. So is any hex with no stream."""
    frozen = state.map.plan.frozen or state.weather.snow_lies
    return "dry" if at.terrain != "gully" or frozen else state.map.stream(at.hex) or "dry"


def depth_to_enter(state: AslState, at: Location) -> Depth:
    """B20.81: a ford is a step shallower."""
    return _AT_A_FORD[depth(state, at)] if is_ford(state, at) else depth(state, at)


def is_ford(state: AslState, at: Location) -> bool:
    return "ford" in state.map.markings(at.hex)


def is_wading(state: AslState, unit: Unit) -> bool:
    """B20.6: whether it is on foot in the water, where its fire is Area Fire."""
    return unit.at is not None and not unit.vehicle and not unit.aboard and depth(state, state.map[unit.at]) != "dry"


def as_entered(state: AslState, origin: Location | None, to: Location) -> Location:
    """B33.11: whoever follows a stream, even a dry one, keeps clear of what grows on its banks."""
    follows = origin and has_banks(state, to) and origin.terrain == "gully" and state.map.joined(origin.hex, to.hex)
    return replace(to, growth=None) if follows else to


def is_seen_along(state: AslState, origin: Location, target: Location) -> bool:
    """B33.13: what grows on the banks is no cover from within the hex, or from a LOS that comes in along the stream.

    One that comes in at a vertex does so only from the stream.
    """
    if not has_banks(state, target) or origin == target:
        return has_banks(state, target)
    beds = [state.map.joined(target.hex, target.hex.toward(side)) for side in hexes.entry_sides(origin.hex, target.hex)]
    return any(beds) and (len(beds) == 1 or origin.terrain == "gully")


def ban_on(state: AslState, work: Work) -> str | None:
    """B20.5: why a Fortification cannot be where it is. A dry stream is a gully (B20.41)."""
    at = state.map[work.at]
    water = "flooded" if at.terrain == "water" and state.map.stream(at.hex) else depth(state, at)
    if water == "dry" or work.type == "wreck" or (water == "shallow" and work.type in ("wire", "mines")):
        return None
    allowed = "only wire and mines" if water == "shallow" else "no Fortification"
    return f"The {water} stream in {at.name} takes {allowed}"


def has_banks(state: AslState, at: Location) -> bool:
    """B33.1: whether it is a stream, even a dry one, with woods, brush or an orchard beside it."""
    return at.growth in ("woods", "brush", "orchard") and state.map.stream(at.hex) is not None
