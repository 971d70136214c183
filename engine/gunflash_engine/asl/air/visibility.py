"""How far a unit sees in the dark, and the night's own Hindrance (E1.1-.15, E1.7, E1.81)."""

from math import ceil

from gunflash_engine.asl.facts import cover, factories, labels, riding
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState


def nvr_of(state: AslState, viewer: Unit | None, *, indoors: bool = False, in_a_factory: bool = False) -> int:
    """E1.14: halved from a BU AFV. E1.17: no more than 1 within a Factory."""
    base = (state.night.nvr_indoors if indoors else state.night.nvr) or 0
    base = min(base, 1) if in_a_factory else base
    shut_in = viewer and (viewer.buttoned_up or (viewer.aboard and not riding.is_exposed(state, viewer)))
    return base // 2 if shut_in else base


def is_blind(state: AslState, unit: Unit) -> bool:
    """Whether its NVR is 0. In the light, a unit sees by that instead."""
    return state.night.dark and not nvr_of(state, unit) and unit.at not in state.lit


def beyond_nvr(
    state: AslState, origin: Location, target: Location, viewer: Unit | None, seen: Unit | None
) -> str | None:
    """E1.101: why the target is out of sight in the dark, Gunflashes apart; None if it is not."""
    if not state.night.dark or origin == target or target.name in state.lit:
        return None
    if origin.name in state.lit:
        return f"{origin.name} is Illuminated, and cannot see into the dark"
    indoors, in_a_factory = state.map.same_building(origin.hex, target.hex), factories.holds_line(state, origin, target)
    reach = nvr = nvr_of(state, viewer, indoors=indoors, in_a_factory=in_a_factory)
    if seen and seen.vehicle and seen.is_("motion"):
        reach = max(1, ceil(nvr * 1.5)) if seen.drives_on == "wheeled" else max(2, 2 * nvr)
    if not reach or origin.hex.range_to(target.hex) > reach:
        return f"it is beyond the NVR of {reach}{' inside a Factory (E1.17)' if in_a_factory else ''}"
    return None


def gunflashes(state: AslState) -> list[str]:
    """The counters, and what flashes for as long as it lasts: a Melee (E1.82) and a HE FFE (E1.87)."""
    if not state.night.dark:
        return []
    melees = [unit.at for unit in state.board.units.values() if unit.at and "melee" in unit.status]
    shelled = [at for ffe in state.firing.barrages.values() if ffe.mission != "spotting" for at in ffe.area]
    floors = [
        at.name for name in shelled if state.map.has(state.map[name].hex) for at in state.map.stack(state.map[name].hex)
    ]
    return list(dict.fromkeys((*state.night.gunflashes, *melees, *floors)))


def shows_spotting_round(state: AslState, target: Location) -> bool:
    """E1.87: whether a Spotting Round lies there, which an Observer sees at any range."""
    return any(sr.mission == "spotting" and sr.at == target.hex_name for sr in state.firing.barrages.values())


def night_hindrance(state: AslState, origin: Location, target: Location) -> list[Modifier]:
    """E1.7: +1, unless the target's hex stands a level above the firer, is behind bocage, or is the firer's own."""
    if not state.night.dark or origin.hex == target.hex or target.top >= origin.level + 1:
        return []
    return [] if cover.hexside_crossed(state, origin, target) == "bocage" else [Modifier("E1.7", 1, labels.NIGHT)]
