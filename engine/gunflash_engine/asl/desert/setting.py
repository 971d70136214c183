"""Which desert conditions a scenario's boards, region and weather allow (F11.1)."""

from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.desert import DustChanged, GlareChanged
from gunflash_events.asl.scenario import Dust, Haze, Region, Sun
from gunflash_projections.asl.dust import DENSITIES
from gunflash_projections.asl.state import AslState


def region(state: AslState) -> Region:
    """A scenario that states Heat Haze, and no region, is taken to be where there is any (F11.62)."""
    given = state.scenario.conditions
    return given.region or ("north africa" if given.haze != "none" and has_desert(state) else "temperate")


def is_arid(state: AslState) -> bool:
    return region(state) in ("north africa", "middle east", "mediterranean", "east africa")


def has_desert(state: AslState) -> bool:
    return bool(state.scenario.map.desert)


def all_desert(state: AslState) -> bool:
    return state.scenario.map.desert is True


def is_sunny(state: AslState) -> bool:
    return has_desert(state) and not state.night.dark and not state.weather.is_("overcast")


def can_be_hazy(state: AslState) -> bool:
    """F11.62."""
    return is_sunny(state) and region(state) == "north africa"


def dust_can_rise(state: AslState) -> bool:
    """F11.71, F11.77."""
    dry_enough = ("very dry",) if state.scenario.conditions.steppe else ("dry", "very dry")
    return has_desert(state) and state.weather.ec in dry_enough and not state.weather.has_rained


def dust_can_thicken(state: AslState) -> bool:
    """F11.73."""
    return dust_can_rise(state) and all_desert(state) and not state.scenario.conditions.steppe


def declare_glare(turn: Turn, sun: Sun, haze: Haze, rule: str, *, assumed: bool = False) -> None:
    state, needs = turn.state, "needs daylight, a Desert Board, and weather that is not Overcast"
    turn.require(sun in ("none", state.dust.sun) or is_sunny(state), "F11.61", f"Sun Blindness {needs}")
    hazy = haze in ("none", state.dust.haze) or can_be_hazy(state)
    turn.require(hazy, "F11.62", f"Heat Haze is only in North Africa, and {needs}")
    if (sun, haze) != (state.dust.sun, state.dust.haze):
        turn.emit(GlareChanged(sun, haze, rule=rule, assumed=assumed))


def declare_dust(turn: Turn, density: Dust, rule: str) -> None:
    state = turn.state
    if bar := _bar_to_dust(state, density):
        turn.require(False, *bar)
    if density != state.dust.density:
        turn.emit(DustChanged(density, density != "none" and is_storm(state), rule=rule))


def _bar_to_dust(state: AslState, density: Dust) -> tuple[str, str] | None:
    """The rule that forbids so much dust, and why."""
    heavy = DENSITIES.index(density) >= DENSITIES.index("heavy")
    if density == "none" or (dust_can_thicken if heavy else dust_can_rise)(state):
        return None
    if state.weather.has_rained:
        return "F11.77", "There is no dust once it has rained"
    steppe, ec = state.scenario.conditions.steppe, state.weather.ec
    rule, name = ("F11.73", "Heavy Dust") if heavy else ("F11.71", "Dust")
    if not (all_desert if heavy else has_desert)(state):
        return rule, f"{name} needs {'only Desert Boards' if heavy else 'a Desert Board'} in map.desert"
    if heavy and steppe:
        return rule, "There is no Heavy Dust with Steppe Terrain"
    return (
        rule,
        f"{name} needs {'Very Dry EC with Steppe Terrain' if steppe else 'Dry or Very Dry EC'}, and EC are {ec}",
    )


def is_storm(state: AslState) -> bool:
    """F11.76."""
    return state.weather.wind == "heavy" and state.weather.gusts and dust_can_thicken(state)
