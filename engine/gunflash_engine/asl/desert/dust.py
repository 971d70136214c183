"""Dust in the air: its Hindrance, its die, and how wind and rain change it (F11.7-.732, F11.76-.77)."""

from math import ceil

from gunflash_engine.asl.desert import setting
from gunflash_engine.asl.smoke.counters import wind_direction
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.desert import DustChanged
from gunflash_events.base import Modifier
from gunflash_projections.asl import hexes
from gunflash_projections.asl.dust import DENSITIES
from gunflash_projections.asl.hexmap import Location
from gunflash_projections.asl.state import AslState


def thick_dust(state: AslState, distance: int) -> list[Modifier]:
    """F11.73, F11.731: a true Hindrance of half the range, or all of it. Even at +0 it cancels FFMO."""
    dust = state.dust
    if dust.at_least("very heavy"):
        return [Modifier("F11.731", distance, f"{dust.density} dust", cause=dust.cause)]
    return [Modifier("F11.73", ceil(distance / 2), "heavy dust", cause=dust.cause)] * (dust.density == "heavy")


def into_the_wind(state: AslState, origin: Location, target: Location) -> list[Modifier]:
    """F11.761: +1 if the LOS leaves through, or along the side of, the hex directly upwind."""
    weather = state.weather
    if state.dust.density == "none" or weather.wind != "heavy" or origin.hex == target.hex:
        return []
    if not weather.wind_to:
        return [Modifier("F11.761", 0, "Heavy Wind with no wind_to", assumed=True)]
    upwind = hexes.turned(weather.wind_to, 3) in hexes.entry_sides(target.hex, origin.hex)
    return [Modifier("F11.761", 1, "into Heavy Wind", cause=weather.wind_cause)] * upwind


def roll(turn: Turn, side: str, *, rule: str | None = None) -> list[Modifier]:
    """F11.71, F11.72: the dust die, halved; rounded up in Moderate and Extremely Heavy Dust.

    Under F11.711 it is taken off an Interdiction NMC.
    """
    dust = turn.state.dust
    if dust.density == "none":
        return []
    rounds_up = dust.density in ("moderate", "extremely heavy")
    rule = rule or ("F11.72" if rounds_up else "F11.71")
    die = turn.one_die("dust", rule, side, stakes=f"halved, rounding {'up' if rounds_up else 'down'}")
    return [Modifier(rule, (die + rounds_up) // 2 * (-1 if rule == "F11.711" else 1), "dust dr", cause=dust.cause)]


def follow_the_wind(turn: Turn) -> None:
    """F11.76: one step thicker for each Player Turn of Heavy Winds with Gusts, and one thinner when that ends."""
    dust = turn.state.dust
    step = DENSITIES.index(dust.density)
    if setting.is_storm(turn.state):
        turn.emit(DustChanged(DENSITIES[min(step + 1, len(DENSITIES) - 1)], storm=True, rule="F11.76"))
    elif dust.storm:
        turn.emit(DustChanged(DENSITIES[max(step - 1, 0)], rule="F11.76"))
    if turn.state.dust.density != "none" and turn.weather.wind == "heavy":
        wind_direction(turn)  # F11.761 needs it


def lay_if_wet(turn: Turn) -> None:
    """F11.77, F11.71: rain ends dust for good, and it lasts only while EC are dry enough."""
    if turn.state.dust.density != "none" and not setting.dust_can_rise(turn.state):
        turn.emit(DustChanged("none", rule="F11.77" if turn.weather.rain else "F11.71"))
