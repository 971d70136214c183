"""Rules that hold at every moment, and so follow events and not orders."""

from gunflash_engine.asl import concealment
from gunflash_engine.asl.night import freedom, trip_flares
from gunflash_engine.asl.turn import Turn
from gunflash_engine.draft import E
from gunflash_events.asl import combat, desert, fires, illumination, movement, night, secrets, smoke, units
from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan
from gunflash_projections.turn import SETUP

_NEW_SIGHTS = (
    movement.UnitMoved, secrets.UnitRevealed, units.UnitAmended, illumination.FlarePlaced, night.NvrChanged,
    fires.FlamePlaced, fires.BlazePlaced, smoke.SmokeRemoved, smoke.SmokeDispersed, PhaseBegan,
)  # fmt: skip
_LESS_LIGHT = (illumination.FlareRemoved, fires.FireWentOut, desert.DustChanged)


class WatchfulTurn(Turn):
    def emit(self, event: E) -> E:
        event = super().emit(event)
        if self.state.night.dark:
            _at_night(self, event)
        elif isinstance(event, _NEW_SIGHTS) and self.board.works and self.phase != SETUP:
            concealment.spot_works(self)
        return event


def _at_night(turn: Turn, event: Event) -> None:
    if isinstance(event, _NEW_SIGHTS):
        freedom.look_around(turn)
    elif isinstance(event, _LESS_LIGHT):
        _lose_acquisition(turn)
    elif isinstance(event, combat.FireResolved) and event.attack == "oba":
        trip_flares.shelled(turn, event)
    elif (
        isinstance(event, combat.FireResolved | combat.AttackDeclared)
        and turn.side != turn.state.scenario.scenario_defender
    ) or (isinstance(event, combat.ToHitResolved) and event.round != "smoke"):
        freedom.attacked_in(turn, event.target, turn.side)
    elif isinstance(event, combat.CloseCombatFought):
        freedom.attacked_in(turn, event.at, None)


def _lose_acquisition(turn: Turn) -> None:
    """E1.74: it lasts only while the target is Illuminated."""
    for aim in list(turn.state.firing.acquired.values()):
        if aim.at not in turn.state.lit:
            turn.emit(combat.TargetAcquired(aim.unit, aim.at, 0, rule="E1.74"))
