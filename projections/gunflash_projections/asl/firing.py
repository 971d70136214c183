"""The shots of this Player Turn, what fire has left on the map, and what the broken have tried since."""

from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from gunflash_events.asl import combat, damage, fate, units
from gunflash_events.asl.gunnery import SpotterNamed
from gunflash_events.asl.midway import FireOpened, ShellingRecalled, ShotRecalled
from gunflash_events.asl.prisoners import PrisonersKilled
from gunflash_events.asl.tracker import ShotTracked
from gunflash_events.base import DECLARED
from gunflash_events.common import PhaseBegan
from gunflash_projections.clock import SETUP
from gunflash_projections.fold import Projection, on, resets_on


class Shot(NamedTuple):
    """`attack` is a number that the shots of one fire group share. `weapon` is what a declared attack named."""

    phase: str
    fired: combat.UnitFired
    attack: int
    weapon: str | None = None


class Firing(Projection):
    """`residual_met` has, by unit, Location and source, the FP and DRM of the Residual attack already made."""

    shots: list[Shot] = field(default_factory=list)
    he_fired: bool = False
    residual: dict[str, combat.ResidualPlaced] = field(default_factory=dict)
    residual_met: dict[tuple[str, str, str], tuple[int, int]] = field(default_factory=dict)
    lanes: dict[int, combat.FireLanePlaced] = field(default_factory=dict)
    lane_guns: dict[int, str] = field(default_factory=dict)
    acquired: dict[str, combat.TargetAcquired] = field(default_factory=dict)
    bore_sighted: dict[str, combat.BoreSighted] = field(default_factory=dict)
    barrages: dict[str, combat.ObaFired] = field(default_factory=dict)
    oba_rounds: list[tuple[str, combat.ObaFired]] = field(default_factory=list)
    prepped: set[str] = field(default_factory=set)
    opportunists: set[str] = field(default_factory=set)
    wielded: dict[str, str] = field(default_factory=dict)
    """The FT or DC that each unit has used in this Player Turn."""
    mol_checks: set[str] = field(default_factory=set)
    declared_weapon: str | None = None
    rally_tries: set[str] = field(default_factory=set)
    repulsed: set[str] = field(default_factory=set)
    los_checked: frozenset[frozenset[str]] = frozenset()

    def by(self, unit: str) -> list[Shot]:
        return [shot for shot in self.shots if shot.fired.unit == unit]

    def used_pfph(self, unit: str) -> bool:
        """By a shot, or by a use that left no Prep Fire counter (E1.89)."""
        return unit in self.prepped or any(shot.phase == "PFPh" for shot in self.by(unit))

    def beside(self, unit: str) -> set[str]:
        """All who have taken part in an attack with a unit."""
        attacks = {shot.attack for shot in self.by(unit)}
        return {shot.fired.unit for shot in self.shots if shot.attack in attacks}

    @resets_on(PhaseBegan)
    def _begin(self) -> None:
        self.he_fired = False

    @resets_on("RPh")
    def _new_player_turn(self) -> None:
        self.shots, self.oba_rounds, self.opportunists = [], [], set()
        self.prepped, self.rally_tries, self.repulsed = set(), set(), set()
        self.wielded, self.mol_checks = {}, set()

    @on(fate.UnitDetached)
    def _detach(self, event: fate.UnitDetached) -> None:
        unit, parent = event.unit, event.other
        self.shots += [shot._replace(fired=replace(shot.fired, unit=unit)) for shot in self.by(parent)]
        for marked in (self.prepped, self.opportunists, self.mol_checks):
            if parent in marked:
                marked.add(unit)
        self.residual_met |= {(unit, at, by): met for (who, at, by), met in self.residual_met.items() if who == parent}
        for aim in [aim for aim in self.bore_sighted.values() if parent in aim.crews]:
            self.bore_sighted[aim.unit] = replace(aim, crews=(*aim.crews, unit))

    @on(combat.MolChecked)
    def _check_for_mol(self, event: combat.MolChecked) -> None:
        self.mol_checks.add(event.unit)

    @on(PrisonersKilled)
    def _massacre(self, event: PrisonersKilled, phase: str) -> None:
        if phase == "PFPh":
            self.prepped.add(event.unit)

    @on(combat.WeaponWielded)
    def _wield(self, event: combat.WeaponWielded) -> None:
        self.wielded[event.unit] = event.weapon

    @on(combat.AttackDeclared)
    def _declare(self, event: combat.AttackDeclared) -> None:
        self.declared_weapon = event.weapon

    @on(combat.UnitFired, until="RPh")
    def _fire(self, event: combat.UnitFired, phase: str) -> None:
        joins = self.shots and self.shots[-1].fired.seq == event.seq - 1
        weapon = self.declared_weapon if event.from_players else None
        self.shots.append(Shot(phase, event, self.shots[-1].attack if joins else event.seq, weapon))
        self.he_fired |= event.round in (None, "he")

    @on(ShotRecalled)
    def _recall_shot(self, shot: ShotRecalled) -> None:
        fired = combat.UnitFired(
            shot.unit, shot.at, shot.target, shot.counter, shot.round, shot.sprayed, shot.snap,
            pillbox=shot.pillbox, seq=shot.seq, rule=DECLARED if shot.declared else shot.rule,
        )  # fmt: skip
        self.shots.append(Shot(shot.phase, fired, shot.attack, shot.weapon))

    @on(ShellingRecalled)
    def _recall_shelling(self, event: ShellingRecalled) -> None:
        if event.phase:
            self.oba_rounds.append((event.phase, event.fired))
        if event.falling:
            self.barrages[event.battery or event.side] = event.fired

    @on(combat.FireCounterPlaced, until="RPh")
    def _use(self, event: combat.FireCounterPlaced, phase: str) -> None:
        if phase == "PFPh" and event.counter == "no fire":
            self.prepped.add(event.unit)
        elif event.counter == "opportunity fire":
            self.opportunists.add(event.unit)

    @on(SpotterNamed)
    def _spot(self, event: SpotterNamed, phase: str) -> None:
        if phase == "PFPh":
            self.prepped.add(event.other)

    @on(units.RallyAttempted)
    def _rally(self, event: units.RallyAttempted) -> None:
        self.rally_tries.add(event.unit)

    @on(units.RoutRepulsed)
    def _repulse(self, event: units.RoutRepulsed) -> None:
        self.repulsed.add(event.unit)

    @on(ShotTracked, FireOpened)
    def _hear(self, event: ShotTracked | FireOpened) -> None:
        self.he_fired |= isinstance(event, FireOpened) or event.round in (None, "he")

    @on(combat.LosChecked)
    def _check(self, event: combat.LosChecked) -> None:
        self.los_checked |= {frozenset((event.origin, event.target))}

    @on(combat.ResidualPlaced)
    def _leave(self, event: combat.ResidualPlaced) -> None:
        self.residual.pop(event.at, None)
        if event.fp:
            self.residual[event.at] = event

    @on(combat.ResidualMet)
    def _meet(self, event: combat.ResidualMet) -> None:
        self.residual_met[event.unit, event.at, event.source] = (event.fp, event.drm)

    @on(combat.FireLanePlaced)
    def _open_lane(self, event: combat.FireLanePlaced) -> None:
        self.lanes[event.lane] = event

    @on(combat.FireLaneManned)
    def _man_lane(self, event: combat.FireLaneManned) -> None:
        self.lane_guns[event.lane] = event.unit

    @on(combat.FireLaneEnded)
    def _end_lane(self, event: combat.FireLaneEnded) -> None:
        del self.lanes[event.lane]
        self.lane_guns.pop(event.lane, None)

    @on(combat.ResidualRemoved)
    def _clear(self, _: combat.ResidualRemoved) -> None:
        self.residual, self.residual_met, self.lanes, self.lane_guns = {}, {}, {}, {}

    @on(combat.TargetAcquired)
    def _acquire(self, event: combat.TargetAcquired) -> None:
        self.acquired.pop(event.unit, None)
        if event.drm:
            self.acquired[event.unit] = event

    @on(combat.BoreSighted)
    def _sight(self, event: combat.BoreSighted) -> None:
        self.bore_sighted[event.unit] = event

    @on(units.WeaponPassed)
    def _man_in_setup(self, event: units.WeaponPassed, phase: str) -> None:
        if (aim := self.bore_sighted.get(event.unit)) and event.other and phase == SETUP:
            self.bore_sighted[event.unit] = replace(aim, crews=(event.other,))

    @on(damage.CrewLeft)
    def _leave_the_sights(self, event: damage.CrewLeft) -> None:
        if (aim := self.bore_sighted.get(event.other)) and not aim.crews:
            self.bore_sighted[event.other] = replace(aim, crews=(event.unit,))

    @on(damage.CrewBoarded)
    def _return_to_the_sights(self, event: damage.CrewBoarded) -> None:
        if (aim := self.bore_sighted.get(event.other)) and event.unit in aim.crews:
            self.bore_sighted[event.other] = replace(aim, crews=())

    @on(combat.AimLost)
    def _lose_aim(self, event: combat.AimLost) -> None:
        self.acquired.pop(event.unit, None)
        self.bore_sighted.pop(event.unit, None)

    @on(combat.ObaFired)
    def _shell(self, event: combat.ObaFired, phase: str) -> None:
        self.oba_rounds.append((phase, event))
        self.barrages.pop(event.battery or event.side, None)
        if event.round == "he":
            self.barrages[event.battery or event.side] = event
            self.he_fired |= event.mission != "spotting" and not event.from_scenario

    @on(combat.ObaLifted)
    def _lift(self, event: combat.ObaLifted) -> None:
        self.barrages.pop(event.battery or event.side, None)
