"""Advanced Squad Leader, as the core sees it."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from gunflash_engine.asl.answers import place_words, position
from gunflash_engine.asl.decisions import CONTINUATIONS
from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import SPOT, on_the_map
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.sequence import SEQUENCE
from gunflash_engine.asl.tracker import cardboard
from gunflash_engine.asl.triggers import TRIGGERS
from gunflash_engine.kit.limits import limits_in
from gunflash_engine.kit.ruleset import Ruleset, late
from gunflash_events.asl import (
    artillery,
    close_combat,
    combat,
    damage,
    desert,
    driving,
    fate,
    fires,
    ground,
    gunnery,
    illumination,
    midway,
    mounts,
    movement,
    night,
    prisoners,
    scenario,
    searching,
    secrets,
    smoke,
    snipers,
    tank_hunting,
    tracker,
    transport,
    units,
    vehicle_targets,
    victory,
    weather,
    works,
)
from gunflash_events.base import event_types
from gunflash_projections.asl.state import AslState

_RESERVED = """
    aa accuracy air as assault at atmm attacker barrage blocked bog bypass caliber casualty clear concealed crawl
    creeping critical day dc defender double dud ec eliminate enters entrenched escorted falling follow fp from ft
    go harassing he hidden hindrance hit ift immobilize interrupt ir jitter left lit los melee method minimum mol
    motion need night no nvr observer offboard pay piat plane reduce residual result right rof sighting skirt
    spotter spotting time weather wind with
"""


class AslTurn(Turn):
    triggers = TRIGGERS


def _actors(state: AslState) -> list[str]:
    """A tracker has no units, so each side gets a stand-in in the middle of the map."""
    sides = [side for side in state.scenario.sides if state.viewer in (None, side)]
    if state.scenario.tracking == "counters":
        return [f"{side}@{state.map.name(around.middle(state.map))}" for side in sides]
    return [unit.id for unit in state.board.units.values() if unit.in_play and unit.side in sides]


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
        fate,
        close_combat,
        prisoners,
        snipers,
        searching,
        victory,
        works,
        driving,
        gunnery,
        tank_hunting,
        vehicle_targets,
        damage,
        mounts,
        artillery,
        transport,
    ),
    draft=AslTurn,
    sequence=SEQUENCE,
    read=late("gunflash_engine.asl.scenario.reading", "read"),
    blank=AslState,
    position=lambda state: position.position(state),
    sketch=lambda state: position.draw(state),
    sight=late("gunflash_engine.asl.answers.los_answer", "line_of_sight"),
    actors=_actors,
    reserved=_RESERVED.split(),
    continuations=CONTINUATIONS,
    upgraded=late("gunflash_engine.asl.format_1", "upgraded"),
    option=place_words.option,
    fact=place_words.fact,
    facts_of_a_place=place_words.FACTS,
    spot=replace(SPOT, shown=on_the_map),
    cost_unit=lambda turn: "MP" if around.lead_is(lambda unit: unit.vehicle)(turn) else "MF",
    picture=late("gunflash_engine.asl.answers.picture", "picture"),
    legs=late("gunflash_engine.asl.movement.legs", "legs"),
    umpiring=late("gunflash_engine.asl.answers.umpiring", "AslUmpiring"),
    odds_of=late("gunflash_engine.asl.odds.questions", "odds"),
    paced_odds_of=late("gunflash_engine.asl.odds.questions", "paced_odds"),
    presences=late("gunflash_engine.asl.answers.atmosphere", "presences"),
    surroundings=late("gunflash_engine.asl.answers.surroundings", "surroundings"),
    cardboard=lambda state: cardboard.cardboard(state),
    tracked_orders=late("gunflash_engine.asl.tracker.buttons", "forms_now"),
    tracked_outcome=late("gunflash_engine.asl.tracker.outcomes", "outcome"),
    chronicle=late("gunflash_engine.asl.answers.chronicle", "chronicle"),
    limits=partial(limits_in, "gunflash_engine.asl.limits"),
    scenario_tables=late("gunflash_engine.asl.scenario.export", "tables"),
    moments=late("gunflash_engine.asl.scenario.leftovers", "moments"),
    atmosphere=late("gunflash_engine.asl.answers.atmosphere", "behind"),
    variants=_other_editions,
)
