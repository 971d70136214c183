"""Which desert conditions a scenario's boards, region and weather allow (F11.1)."""

from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.desert import DustChanged, GlareChanged
from gunflash_events.asl.scenario import Dust, Haze, Sun
from gunflash_projections.asl.dust import DENSITIES
from gunflash_projections.asl.state import AslState


def is_arid(state: AslState) -> bool:
    return state.scenario.conditions.region in ("north africa", "middle east", "mediterranean", "east africa")


def has_desert(state: AslState) -> bool:
    return bool(state.scenario.map.desert)


def all_desert(state: AslState) -> bool:
    return state.scenario.map.desert is True


def is_sunny(state: AslState) -> bool:
    return has_desert(state) and not state.night.dark and not state.weather.is_("overcast")


def can_be_hazy(state: AslState) -> bool:
    """F11.62."""
    return is_sunny(state) and state.scenario.conditions.region == "north africa"


def dust_can_rise(state: AslState) -> bool:
    """F11.71, F11.77."""
    dry_enough = ("very dry",) if state.scenario.conditions.steppe else ("dry", "very dry")
    return has_desert(state) and state.weather.ec in dry_enough and not state.weather.has_rained


def dust_can_thicken(state: AslState) -> bool:
    """F11.73."""
    return dust_can_rise(state) and all_desert(state) and not state.scenario.conditions.steppe


def declare_glare(turn: Turn, sun: Sun, haze: Haze, rule: str) -> None:
    state, needs = turn.state, "needs daylight, a Desert Board, and weather that is not Overcast"
    turn.require(sun == "none" or is_sunny(state), "F11.61", f"Sun Blindness {needs}")
    turn.require(haze == "none" or can_be_hazy(state), "F11.62", f"Heat Haze is only in North Africa, and {needs}")
    if (sun, haze) != (state.dust.sun, state.dust.haze):
        turn.emit(GlareChanged(sun, haze, rule=rule))


def declare_dust(turn: Turn, density: Dust, rule: str) -> None:
    state = turn.state
    if DENSITIES.index(density) >= DENSITIES.index("heavy") and not state.weather.has_rained:
        needs = "only Desert Boards, Dry or Very Dry EC, and no Steppe Terrain"
        turn.require(dust_can_thicken(state), "F11.73", f"Heavy Dust needs {needs}, and EC are {state.weather.ec}")
    elif density != "none":
        turn.require(not state.weather.has_rained, "F11.77", "There is no dust once it has rained")
        needs = "a Desert Board, and Dry or Very Dry EC (Very Dry with Steppe Terrain)"
        turn.require(dust_can_rise(state), "F11.71", f"Dust needs {needs}, and EC are {state.weather.ec}")
    if density != state.dust.density:
        turn.emit(DustChanged(density, density != "none" and is_storm(state), rule=rule))


def is_storm(state: AslState) -> bool:
    """F11.76."""
    return state.weather.wind == "heavy" and state.weather.gusts and dust_can_thicken(state)
