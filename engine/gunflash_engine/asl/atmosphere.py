"""Why a hex is smoked, lit or dusty."""

from collections.abc import Iterator

from gunflash_engine.asl.night import visibility
from gunflash_engine.asl.smoke.screens import screens
from gunflash_engine.asl.turn import Turn
from gunflash_engine.reports import Presence


def presences(turn: Turn, word: str) -> Iterator[Presence]:
    state, at = turn.state, turn.spot(word)
    for screen in screens(state).get(at.hex, ()):
        height = f"from level {screen.base} up to level {screen.top}"
        yield Presence(f"{at.name} has {screen.kind}, +{screen.drm}, {height}.", screen.cause)
    if at.name in state.lit:
        yield Presence(f"{at.name} is Illuminated.", state.lit[at.name])
    if at.name in visibility.gunflashes(state):
        shelling = next((ffe.seq for ffe in state.firing.barrages.values() if at.hex.name in ffe.area), None)
        yield Presence(f"{at.name} has a Gunflash.", state.night.gunflashes.get(at.name, shelling))
    if at.name in state.fires.flames:
        yield Presence(f"{at.name} has a Flame.", state.fires.flames[at.name])
    if state.dust.density != "none":
        yield Presence(f"There is {state.dust.density} dust everywhere.", state.dust.cause)
    if state.weather.fog_density and at.level <= state.weather.fog_level:
        yield Presence(f"{at.name} is in Fog of +{state.weather.fog_density}.", None)
