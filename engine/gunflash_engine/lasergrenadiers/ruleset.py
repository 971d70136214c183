"""LaserGrenadiers as the core sees it, with its sequence of play."""

from functools import partial

from gunflash_engine.kit.limits import limits_in
from gunflash_engine.kit.phases import Phase, SequenceOfPlay
from gunflash_engine.kit.ruleset import Ruleset, late
from gunflash_engine.lasergrenadiers import (
    clouds,
    declarations,
    initiative,
    movement,
    position,
    scenario,
    sight,
)
from gunflash_engine.lasergrenadiers.slots import PIECE
from gunflash_engine.lasergrenadiers.turn import Turn
from gunflash_engine.tabletop.slots import spot
from gunflash_events.base import event_types
from gunflash_events.lasergrenadiers import clouds as cloud_events
from gunflash_events.lasergrenadiers import pieces as piece_events
from gunflash_events.lasergrenadiers import scenario as scenario_events
from gunflash_projections.lasergrenadiers.state import LaserState
from gunflash_projections.tabletop.drawing.picture import picture
from gunflash_projections.tabletop.drawing.sketch import sketch

SEQUENCE = SequenceOfPlay[Turn](
    rule="lasergrenadiers.turn",
    setup=Phase("setup", "Setup"),
    turn=(
        Phase("dissipation", "Dissipation Phase", opening=lambda: {"roll for each cloud": clouds.dissipate}),
        Phase(
            "initiative",
            "Initiative Phase",
            both=(initiative.activate, movement.move, clouds.smoke, clouds.gas, sight.fire, initiative.pass_),
            turn_of=initiative.turn_of,
        ),
    ),
    any_time=(declarations.set_, declarations.place, declarations.remove),
    player_turns=False,
)

_RESERVED = """
    area blocked clear in into los no outside over penetrated range through yes
"""

RULESET = Ruleset[LaserState, Turn](
    name="lasergrenadiers",
    events=event_types(scenario_events, piece_events, cloud_events),
    draft=Turn,
    sequence=SEQUENCE,
    read=scenario.read,
    blank=LaserState,
    position=position.position,
    sketch=lambda state: sketch(position.scene(state)),
    picture=lambda state: picture(position.scene(state)),
    sight=sight.line_of_sight,
    spot=spot(PIECE),
    presences=sight.presences,
    limits=partial(limits_in, "gunflash_engine.lasergrenadiers.limits"),
    actors=initiative.actors,
    reserved=_RESERVED.split(),
    chronicle=late("gunflash_engine.lasergrenadiers.chronicle", "chronicle"),
    moments=late("gunflash_engine.lasergrenadiers.moment", "moments"),
    scenario_tables=late("gunflash_engine.lasergrenadiers.export", "tables"),
)
