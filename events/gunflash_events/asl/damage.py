"""What a hit does to a vehicle, and what becomes of those in it."""

from typing import Literal

from gunflash_events.asl.factors import Factor, sum_of, worked_out
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, Value, itemised
from gunflash_events.common import Continuation

Harm = Literal["burning", "wreck", "immobilized", "shocked", "possible shock", "stunned", "dud", "none"]

_HARMS: dict[Harm, str] = {
    "burning": "a burning wreck", "wreck": "a wreck", "immobilized": "immobilized", "shocked": "Shock",
    "possible shock": "possible Shock", "stunned": "Stun", "dud": "a dud", "none": "no effect",
}  # fmt: skip


class ToKillResolved(UnitEvent, frozen=True, tag="to_kill_resolved"):
    """`number` adds up to `needs`, the Final TK#. `result` is before any check or Collateral Attack."""

    aspect: Literal["hull", "turret"]
    facing: Literal["front", "side", "rear"]
    needs: int
    final: int
    result: Harm
    number: tuple[Factor, ...] = ()

    since = 2

    def __str__(self) -> str:
        verdict = f"{self.final} against {self.needs}, {_HARMS[self.result]}"
        return f"{self.unit} is hit in the {self.aspect} {self.facing}: {verdict}.{worked_out('TK#', self.number)}"


class Blow(Value, frozen=True):
    """A TK DR that has yet to take effect.

    It is `bare` where it struck an AFV's unarmored rear, and `alarming` if a DR of 5 would have destroyed or shocked.
    """

    aspect: Literal["hull", "turret"]
    facing: Literal["front", "side", "rear"]
    number: tuple[Factor, ...]
    dice: tuple[int, int]
    result: Harm
    bare: bool
    alarming: bool
    assumed: bool

    def __str__(self) -> str:
        return f"{sum(self.dice)} against {sum_of(self.number)} on the {self.aspect}, {_HARMS[self.result]}"


class PickHit(Continuation, frozen=True, tag="pick-hit"):
    """The firer keeps one TK DR of a Multiple Hit (C3.8). `firepower` is for the Collateral Attack."""

    unit: str
    origin: str
    firepower: int
    blows: tuple[Blow, Blow]


class VehicleWrecked(UnitEvent, frozen=True, tag="vehicle_wrecked"):
    at: str
    burning: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is {'set ablaze' if self.burning else 'wrecked'} in {self.at}."


class ShockChecked(UnitEvent, frozen=True, tag="shock_checked"):
    final: int
    needs: int

    since = 2

    def __str__(self) -> str:
        verdict = "recovers" if self.final <= self.needs else "does not recover"
        return f"{self.unit} {verdict} from Shock: {self.final} against {self.needs}."


class SurvivalChecked(UnitEvent, frozen=True, tag="survival_checked"):
    """`unit` is a Passenger or Rider; or, for its `crew`, the vehicle."""

    final: int
    needs: int
    crew: bool = False
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        who = f"The crew of {self.unit}" if self.crew else self.unit
        verdict = "survives" if self.final <= self.needs else "does not survive"
        return f"{who} {verdict}: {self.final} against {self.needs}{itemised(self.modifiers)}."


class CrewLeft(UnitEvent, frozen=True, tag="crew_left"):
    """`unit` is the counter that now stands for the crew of the `other`."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has climbed out of {self.other}."


class CrewReturning(UnitEvent, frozen=True, tag="crew_returning"):
    """`other` is the vehicle."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} will man {self.other} as the MPh ends, if it is still unpinned and in Good Order."


class CrewBoarded(UnitEvent, frozen=True, tag="crew_boarded"):
    """`unit` is a counter no more, but the inherent crew of the `other`."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} mans {self.other}."


class HazardBraved(UnitEvent, frozen=True, tag="hazard_braved"):
    """A unit that has fled the `other` is under Hazardous Movement until the phase ends."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is under Hazardous Movement for the rest of the phase."
