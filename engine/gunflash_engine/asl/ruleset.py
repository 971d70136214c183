"""Advanced Squad Leader, as the core sees it."""

from typing import get_args

from msgspec.structs import replace

from gunflash_engine.asl import asked, atmosphere, los_answer, offers, picture, position
from gunflash_engine.asl.movement import interruption, legs
from gunflash_engine.asl.night import jitter, starshells, straying
from gunflash_engine.asl.reactions import WatchfulTurn
from gunflash_engine.asl.scenario import reading
from gunflash_engine.asl.sequence import SEQUENCE
from gunflash_engine.asl.turn import Turn
from gunflash_engine.asl.weather import setup_rolls
from gunflash_engine.ruleset import Ruleset
from gunflash_events.asl import (
    combat,
    desert,
    fires,
    ground,
    illumination,
    midway,
    movement,
    night,
    scenario,
    secrets,
    smoke,
    tracker,
    units,
    weather,
)
from gunflash_events.base import event_types
from gunflash_projections.asl.state import AslState


def _other_editions(state: AslState) -> dict[str, AslState]:
    editions = {}
    for edition in set(get_args(scenario.Edition)) - {state.scenario.edition}:
        editions[edition] = state.copy()
        editions[edition].scenario = replace(state.scenario, edition=edition)
    return editions


RULESET = Ruleset[AslState, Turn](
    name="asl",
    events=event_types(
        scenario,
        units,
        movement,
        smoke,
        weather,
        fires,
        ground,
        secrets,
        combat,
        night,
        illumination,
        desert,
        tracker,
        midway,
    ),
    draft=WatchfulTurn,
    sequence=SEQUENCE,
    read=reading.read,
    blank=AslState,
    position=position.position,
    sketch=position.draw,
    sight=los_answer.line_of_sight,
    offers=offers.offers,
    actors=offers.actors,
    decisions={
        jitter.TOPIC: straying.after_jitter,
        straying.TOPIC: straying.after_pricing,
        starshells.TOPIC: starshells.place_as_chosen,
        interruption.TOPIC: interruption.halt_or_go_on,
        setup_rolls.TOPIC: setup_rolls.after_time_of_day,
    },
    option=asked.option,
    fact=asked.fact,
    picture=picture.picture,
    legs=legs.legs,
    presences=atmosphere.presences,
    variants=_other_editions,
)
