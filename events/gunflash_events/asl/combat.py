"""Fire: who fired, what came of it, and what it left behind."""

from typing import Literal

from gunflash_events.asl.factors import Factor, worked_out
from gunflash_events.asl.unit import FireCounter
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Number, itemised
from gunflash_events.frozen import FrozenDict

Round = Literal["smoke", "wp", "he", "ir", "ap", "apcr", "apds", "heat"]
Mission = Literal["concentration", "harassing", "barrage", "creeping", "spotting"]


class UnitFired(UnitEvent, frozen=True, tag="unit_fired"):
    """A unit or weapon takes part in an attack. It gets no `counter` if it keeps its ROF.

    `sprayed` is the second target of Spraying Fire. `presses` are the targets that its small arms help to Encircle.
    They are here, and not in `FireResolved.pressing`, so that a firer who stays concealed keeps its range secret.
    `pillbox`: the attack is on the one in that hex, and not on the rest.
    """

    at: str
    target: str | None
    counter: FireCounter | None
    round: Round | None = None
    sprayed: str | None = None
    snap: bool = False
    presses: tuple[str, ...] = ()
    pillbox: bool = False

    fields_since = FrozenDict(sprayed=2, snap=2, presses=2, pillbox=2)

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.target, self.sprayed)))

    def __str__(self) -> str:
        shot = "a Snap Shot" if self.snap else self.round
        deed = " ".join(filter(None, ("fires", shot, self.target and f"at {' and '.join(self.targets)}")))
        if self.round and not self.target:
            deed = f"finds no {self.round} round to fire"
        return f"{self.unit} {deed} and {f'is marked {self.counter}' if self.counter else 'keeps its ROF'}."


class WeaponWielded(UnitEvent, frozen=True, tag="weapon_wielded"):
    """A unit uses a FT or DC, which counts against it for the Player Turn though the `weapon` is then gone."""

    weapon: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} uses {self.weapon}."


class MolChecked(UnitEvent, frozen=True, tag="mol_checked"):
    final: int
    passed: bool
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has {'a' if self.passed else 'no'} MOL ready: {self.final}{itemised(self.modifiers)}."


class FireCounterPlaced(UnitEvent, frozen=True, tag="fire_counter_placed"):
    """A counter placed without a shot."""

    counter: FireCounter

    def __str__(self) -> str:
        return f"{self.unit} is marked {self.counter}."


class FireCountersRemoved(Event, frozen=True, tag="fire_counters_removed"):
    counters: tuple[FireCounter, ...]

    def __str__(self) -> str:
        return f"Removed: every {', '.join(self.counters)} counter."


class FireResolved(Event, frozen=True, tag="fire_resolved"):
    """An IFT attack. `firepower` adds up to `fp`; `column` is after cowering, and 0 off the table.

    One DR has several of these when its targets differ in concealment or cover. `pressing` are the Locations
    whose fire counts toward an Encirclement.
    """

    attack: str
    target: str
    fp: Number
    column: int
    drm: int
    final: int
    result: str
    modifiers: tuple[Modifier, ...] = ()
    origins: tuple[str, ...] = ()
    cowered: bool = False
    firepower: tuple[Factor, ...] = ()
    pressing: tuple[str, ...] = ()

    fields_since = FrozenDict(firepower=2, assumed=2, pressing=2)

    def __str__(self) -> str:
        source = f" from {', '.join(self.origins)}" if self.origins else f" ({self.attack})"
        column = f", cowering to the {self.column} column" if self.cowered else ""
        roll = f"DRM {self.drm:+d}{itemised(self.modifiers)}, final DR {self.final}"
        return (
            f"{self.fp} FP{source} at {self.target}{column}, {roll}: {self.result}.{worked_out('FP', self.firepower)}"
        )


class Encircled(Event, frozen=True, tag="encircled"):
    """`side` is the one that is under fire."""

    at: str
    side: str

    since = 2

    def __str__(self) -> str:
        return f"The {self.side} units in {self.at} are Encircled."


class EncirclementEnded(Event, frozen=True, tag="encirclement_ended"):
    at: str
    side: str

    since = 2

    def __str__(self) -> str:
        return f"The Encirclement of {self.at} ends."


class LosChecked(Event, frozen=True, tag="los_checked"):
    """Where LOS is checked only after fire is declared: what the check found."""

    origin: str
    target: str
    clear: bool

    commits = True

    def __str__(self) -> str:
        return f"The LOS from {self.origin} to {self.target} is checked: it is {'clear' if self.clear else 'blocked'}."


class ShotBlocked(Event, frozen=True, tag="shot_blocked"):
    target: str

    def __str__(self) -> str:
        return f"There is no LOS to {self.target}: the shot is spent to no effect."


class ToHitResolved(Event, frozen=True, tag="to_hit_resolved"):
    """`number` adds up to `needs`."""

    origin: str
    target: str
    round: Round
    needs: int
    drm: int
    final: int
    hit: bool
    modifiers: tuple[Modifier, ...] = ()
    number: tuple[Factor, ...] = ()

    fields_since = FrozenDict(number=2)

    def __str__(self) -> str:
        roll = f"{self.final} against {self.needs}{itemised(self.modifiers)}"
        missing = "misses" if self.final > self.needs else "fails to strike home in"
        outcome = f"{'hits' if self.hit else missing} {self.target}"
        return f"The {self.round} round from {self.origin} {outcome}: {roll}.{worked_out('To Hit number', self.number)}"


class TargetAcquired(UnitEvent, frozen=True, tag="target_acquired"):
    """`drm` is 0 once Acquisition is lost.

    Area Acquisition is on the whole hex. Any other is `pinpoint`: on one Location, and on the units that it `follows`.
    """

    at: str
    drm: int
    pinpoint: bool = False
    follows: tuple[str, ...] = ()

    fields_since = FrozenDict(pinpoint=2, follows=2)

    def __str__(self) -> str:
        on = f"{', '.join(self.follows)} in {self.at}" if self.follows else self.at
        return f"{self.unit} has {f'{self.drm:+d}' if self.drm else 'no'} Acquisition on {on}."


class BoreSighted(UnitEvent, frozen=True, tag="bore_sighted"):
    """`crews` are the Infantry who may claim it. With none, any may, as does a vehicle's own crew (C6.43)."""

    at: str
    crews: tuple[str, ...] = ()

    fields_since = FrozenDict(crews=2)

    def __str__(self) -> str:
        return f"{self.unit} is Bore Sighted on {self.at}."


class AimLost(UnitEvent, frozen=True, tag="aim_lost"):
    def __str__(self) -> str:
        return f"{self.unit} loses its Acquisition and Bore Sighting."


class ResidualPlaced(Event, frozen=True, tag="residual_placed"):
    at: str
    fp: int

    fields_since = FrozenDict(assumed=2)

    def __str__(self) -> str:
        return f"{self.fp or 'No'} Residual FP is left in {self.at}."


class ResidualMet(UnitEvent, frozen=True, tag="residual_met"):
    """`source` is the Location of the counter, or of the Fire Lane's MG."""

    at: str
    source: str
    fp: int
    drm: int

    def __str__(self) -> str:
        return f"{self.unit} is under the Residual FP in {self.at}."


class FireLanePlaced(Event, frozen=True, tag="fire_lane_placed"):
    """`fp` is its Residual FP in each of `hexes`, before any doubling."""

    lane: int
    origin: str
    hexes: tuple[str, ...]
    fp: int

    def __str__(self) -> str:
        return f"A Fire Lane of {self.fp} FP runs from {self.origin} to {self.hexes[-1]}."


class FireLaneManned(UnitEvent, frozen=True, tag="fire_lane_manned"):
    lane: int
    bore_sighted: bool = False

    def __str__(self) -> str:
        return f"{self.unit} keeps up the Fire Lane."


class FireLaneEnded(Event, frozen=True, tag="fire_lane_ended"):
    lane: int
    origin: str

    def __str__(self) -> str:
        return f"The Fire Lane from {self.origin} ends."


class ResidualRemoved(Event, frozen=True, tag="residual_removed"):
    def __str__(self) -> str:
        return "All Residual FP and Fire Lanes are removed."


class ObaFired(Event, frozen=True, tag="oba_fired"):
    """`area` is its Blast Area. An HE FFE or a Spotting Round stays until the battery fires again."""

    side: str
    at: str
    round: Round
    mission: Mission
    area: tuple[str, ...]
    caliber: int | None = None
    battery: str | None = None

    fields_since = FrozenDict(battery=2)

    def __str__(self) -> str:
        if self.mission == "spotting":
            return f"The {self.side} Spotting Round falls on {self.at}."
        return f"{self.side} OBA falls on {self.at}: {self.round}, {self.mission}."


class ObaLifted(Event, frozen=True, tag="oba_lifted"):
    side: str
    battery: str | None = None

    fields_since = FrozenDict(battery=2)

    def __str__(self) -> str:
        return f"The {self.side} OBA is lifted."


class CloseCombatFought(Event, frozen=True, tag="close_combat_fought"):
    """`unsurprised` are the sides that fought it other than from a successful Ambush."""

    at: str
    unsurprised: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Close combat is fought in {self.at}."


class AttackDeclared(Event, frozen=True, tag="attack_declared"):
    """An attack that the players resolve themselves."""

    target: str
    weapon: str | None = None

    def __str__(self) -> str:
        return f"{self.target} is attacked{f' by {self.weapon}' if self.weapon else ''}."
