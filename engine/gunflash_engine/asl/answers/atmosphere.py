"""Why a hex is smoked, lit or dusty, and the light and weather behind a ruling."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from gunflash_engine.asl.air import visibility
from gunflash_engine.asl.air.screens import screens, smoke_in
from gunflash_engine.asl.answers import origins
from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import labels
from gunflash_engine.judging.causes import Link, back_from
from gunflash_engine.kit.reports import Presence, Traced
from gunflash_events.asl import desert, night, smoke, weather
from gunflash_events.base import Event
from gunflash_projections.history import History

_SKY = (weather.PrecipitationChanged, weather.WeatherChanged)
_CONDITIONS: dict[str, tuple[type[Event], ...]] = {
    labels.NIGHT: (night.NightFell,),
    labels.FOG: (weather.FogChanged,),
    labels.MIST: _SKY,
    labels.HEAVY_RAIN: _SKY,
    labels.HEAVY_SNOW: _SKY,
    labels.WIND: (weather.WindChanged,),
    labels.DRY_EC: (weather.EcChanged,),
    labels.DUST: (desert.DustChanged,),
    labels.SUN_BLINDNESS: (desert.GlareChanged,),
    labels.HEAT_HAZE: (desert.GlareChanged,),
}
"""By a modifier's kind: the events of which the latest set the condition that it comes from."""


def presences(turn: Turn, word: str) -> Iterator[Presence | Traced]:
    state, at = turn.state, names.spot(turn, word)
    for screen in screens(state).get(at.hex, ()):
        height = f"from level {screen.base} up to level {screen.top}"
        idle = "" if screen in smoke_in(state, at) else " It has no effect at this level, or in Fog."
        yield Presence(f"{at.name} has {screen.kind}, +{screen.drm}, {height}.{idle}", screen.cause)
    if at.name in state.lit:
        yield Presence(f"{at.name} is Illuminated.", state.lit[at.name])
    if at.name in visibility.gunflashes(state):
        shelling = next((ffe.seq for ffe in state.firing.barrages.values() if at.hex_name in ffe.area), None)
        yield Presence(f"{at.name} has a Gunflash.", state.night.gunflashes.get(at.name, shelling))
    if at.name in state.fires.flames:
        yield Presence(f"{at.name} has a Flame.", state.fires.flames[at.name])
    if state.dust.density != "none":
        yield Presence(f"There is {state.dust.density} dust everywhere.", state.dust.cause)
    if state.weather.fog_density and at.level <= state.weather.fog_level:
        yield Presence(f"{at.name} is in Fog of +{state.weather.fog_density}.", None)
    yield from origins.markers(state, at)


def behind(history: History[Any], event: Event) -> Iterator[Link]:
    """The weather behind each modifier, the thinning of its SMOKE, and what let the target be seen by night."""
    yield from map(Link, origins.behind(history, event))
    if not hasattr(event, "modifiers"):
        return
    for term in event.modifiers:
        source = history.event(term.cause) if term.cause and term.cause < event.seq else None
        if isinstance(source, smoke.SmokePlaced):
            yield from (Link(seq, term) for seq in _thinnings(history, source, event))
        elif not source and term.kind in _CONDITIONS:
            yield from (Link(seq, term) for seq in _latest(history, event, _CONDITIONS[term.kind]))
    yield from map(Link, _seen_by(history, event))


def _seen_by(history: History[Any], event: Event) -> list[int]:
    """E1.101: the light on an attack's target; failing that, its Gunflash and the NVR."""
    target = getattr(event, "target", None)
    if not target or not (getattr(event, "origins", None) or getattr(event, "origin", None)):
        return []
    state = history.after(history.parent(history.index_of(event.seq))).showable()
    if not state.night.dark:
        return []
    if target in state.lit:
        return [state.lit[target]]
    flash = [state.night.gunflashes[target]] if target in state.night.gunflashes else []
    return [*flash, *_latest(history, event, (night.NvrChanged,))]


def _latest(history: History[Any], event: Event, kinds: tuple[type[Event], ...]) -> list[int]:
    return list(islice((other.seq for other in back_from(history, event.seq) if isinstance(other, kinds)), 1))


def _thinnings(history: History[Any], placed: smoke.SmokePlaced, until: Event) -> Iterator[int]:
    for other in takewhile(lambda other: other.seq > placed.seq, back_from(history, until.seq)):
        if isinstance(other, smoke.SmokeDispersed) and other.counter == placed.counter:
            yield other.seq
