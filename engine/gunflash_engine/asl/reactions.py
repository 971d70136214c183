"""Rules that hold at every moment, and so follow events and not orders."""

from gunflash_engine.asl import concealment, secrecy
from gunflash_engine.asl.fire import hazards
from gunflash_engine.asl.night import flare_placement, freedom, trip_flares
from gunflash_engine.asl.tracker.chores import chore
from gunflash_engine.asl.turn import Turn
from gunflash_engine.draft import E
from gunflash_events.asl import combat, desert, fires, ground, illumination, movement, night, secrets, smoke, units
from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan
from gunflash_projections.turn import SETUP

_NEW_SIGHTS = (
    movement.UnitMoved, secrets.UnitRevealed, units.UnitAmended, illumination.FlarePlaced, night.NvrChanged,
    fires.FlamePlaced, fires.BlazePlaced, smoke.SmokeRemoved, smoke.SmokeDispersed, PhaseBegan,
)  # fmt: skip
_LESS_LIGHT = (illumination.FlareRemoved, fires.FireWentOut, desert.DustChanged, ground.TerrainChanged)

# A unit that is no longer lit can see into the dark again (E1.101), so less light is a change of sight too.
_SHOWS_OVERSTACKS = (
    illumination.FlarePlaced, fires.FlamePlaced, fires.BlazePlaced, smoke.SmokeRemoved, smoke.SmokeDispersed,
    *_LESS_LIGHT,
)  # fmt: skip


class WatchfulTurn(Turn):
    def emit(self, event: E) -> E:
        if isinstance(event, units.UnitAmended) and secrecy.withheld(self.state, event.piece):
            secrecy.amend(self, event)
            return event
        event = super().emit(event)
        _show_works(self, event)
        _show_leader(self, event)
        if self.state.scenario.tracking == "counters" and self.order.verb == "next" and (todo := chore(event)):
            self.notice(todo)
        if self.state.night.dark:
            _at_night(self, event)
        elif isinstance(event, _NEW_SIGHTS) and self.board.works and self.phase != SETUP:
            concealment.spot_works(self)
        return event

    def notice(self, text: str) -> None:
        """One that would name a secret unit of the enemy's is withheld."""
        if not secrecy.gives_away(self.state, self.viewer, text, self.order.text):
            super().notice(text)


def _show_works(turn: Turn, event: Event) -> None:
    """E1.16: a unit that is not concealed cannot spend MF on wire without showing it."""
    if isinstance(event, ground.WorkRevealed) and event.work.type == "wire":
        secrecy.tell_marks(turn, event.work.at, event.rule)
    elif isinstance(event, movement.MovementSpent) and event.on == "crossing wire" and event.seen_by is None:
        concealment.reveal_works(turn, turn.map[event.at], "E1.16", types=("wire",))


def _show_leader(turn: Turn, event: Event) -> None:
    """A secret leader whose modifier is added to an open unit's roll has shown that he is there."""
    if not isinstance(event, units.UnitEvent) or event.seen_by is not None:
        return
    if any(term.kind == "leadership" for term in getattr(event, "modifiers", ())):
        unit = turn.board.units[event.unit]
        leaders = {other.id for other in turn.board.at(unit.at or "", unit.side) if other.type == "leader"}
        if unit.at and leaders and leaders <= turn.state.masks.secret:
            turn.emit(secrets.UnitGlimpsed(unit.at, rule="A12.14"))


def _at_night(turn: Turn, event: Event) -> None:
    if isinstance(event, movement.UnitMoved | movement.VehicleTurned):
        flare_placement.engine_runs(turn, turn.board.units[event.unit])
    if isinstance(event, _SHOWS_OVERSTACKS) and turn.phase != SETUP:
        concealment.expose_overstacks(turn)
    if isinstance(event, _NEW_SIGHTS):
        freedom.look_around(turn)
    elif isinstance(event, _LESS_LIGHT):
        flare_placement.lose_acquisition(turn, turn.state.lit)
    elif isinstance(event, combat.FireResolved) and event.attack == "oba":
        trip_flares.shelled(turn, event)
    elif (
        isinstance(event, combat.FireResolved | combat.AttackDeclared)
        and turn.side != turn.state.scenario.scenario_defender
    ) or (isinstance(event, combat.ToHitResolved) and event.round != "smoke"):
        freedom.attacked_in(turn, event.target, turn.side)
    elif isinstance(event, combat.UnitFired):
        hazards.mistaken_fire(turn, turn.board.units[event.unit], event.at)
    elif isinstance(event, combat.CloseCombatFought):
        freedom.attacked_in(turn, event.at, None)
