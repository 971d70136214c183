"""Advanced Squad Leader, as the core sees it."""

from typing import get_args

from msgspec.structs import replace

from gunflash_engine.asl import offers, position
from gunflash_engine.asl.scenario import reading
from gunflash_engine.asl.sequence import SEQUENCE
from gunflash_engine.asl.turn import Turn
from gunflash_engine.ruleset import Ruleset
from gunflash_events.asl import combat, fires, ground, movement, scenario, secrets, smoke, units, weather
from gunflash_events.base import event_types
from gunflash_projections.asl.sketch import sketch
from gunflash_projections.asl.state import AslState


def _other_editions(state: AslState) -> dict[str, AslState]:
    editions = {}
    for edition in set(get_args(scenario.Edition)) - {state.scenario.edition}:
        editions[edition] = state.copy()
        editions[edition].scenario = replace(state.scenario, edition=edition)
    return editions


RULESET = Ruleset[AslState, Turn](
    name="asl",
    events=event_types(scenario, units, movement, smoke, weather, fires, ground, secrets, combat),
    draft=Turn,
    sequence=SEQUENCE,
    read=reading.read,
    blank=AslState,
    position=position.position,
    sketch=sketch,
    sight=position.line_of_sight,
    offers=offers.offers,
    actors=offers.actors,
    variants=_other_editions,
)
