"""A vehicle's weapons, each by itself: their fire, their failure and their repair. And its Overrun."""

from typing import Literal

from gunflash_events.asl.factors import Factor
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, Value
from gunflash_events.common import Continuation, DiceSource

Arm = Literal["ma", "bmg", "cmg", "aamg"]
"""One of a vehicle's weapons. A MG that is the MA goes by its mount."""


class ArmsFired(UnitEvent, frozen=True, tag="arms_fired"):
    """The weapons with which a vehicle makes the IFT attack that is logged next. `kept` is one that keeps its ROF."""

    arms: tuple[Arm, ...]
    kept: Arm | None = None

    since = 2

    def __str__(self) -> str:
        kept = f", and the {self.kept.upper()} may fire again" if self.kept and self.arms[1:] else ""
        *others, last = map(str.upper, self.arms or ("weapons",))
        return f"{self.unit} uses its {' and '.join(filter(None, (', '.join(others), last)))}{kept}."


class ArmFailed(UnitEvent, frozen=True, tag="arm_failed"):
    """A weapon that is `disabled` is beyond repair. For a MA, the vehicle is marked malfunctioned as well."""

    arm: Arm
    disabled: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit}'s {self.arm.upper()} {'is disabled' if self.disabled else 'malfunctions'}."


class ArmRepairAttempted(UnitEvent, frozen=True, tag="arm_repair_attempted"):
    arm: Arm
    repaired: bool

    since = 2

    def __str__(self) -> str:
        return f"{self.unit}'s {self.arm.upper()} is {'repaired' if self.repaired else 'not repaired'}."


class AmmoRanLow(UnitEvent, frozen=True, tag="ammo_ran_low"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has Low Ammo: its B# is one lower, and the printed one disables it."


class Share(Value, frozen=True):
    """What a vehicle's `arm`, or a unit or SW on board, adds to an Overrun. With no `arm`, a vehicle adds itself."""

    unit: str
    firepower: tuple[Factor, ...]
    arm: Arm | None = None


class VehicleOverrunDeclared(UnitEvent, frozen=True, tag="vehicle_overrun_declared"):
    """Its `shares` are fixed now, whatever then befalls those on board. `leader` is a Passenger who directs it."""

    at: str
    shares: tuple[Share, ...]
    leader: str | None = None
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} will Overrun {self.at}."


class OverrunMade(UnitEvent, frozen=True, tag="overrun_made"):
    """The DEFENDER's First Fire is over, and the attack follows."""

    at: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} Overruns {self.at}."


class StandingRoll(Value, frozen=True):
    """A roll of an Overrun that First Fire has cut into."""

    purpose: str
    dice: tuple[int, ...]
    source: DiceSource
    unit: str | None = None


class PressOverrun(Continuation, frozen=True, tag="press-overrun"):
    """A vehicle goes on with the Overrun that it has declared, and with any dice that were thrown for it (D7.1)."""

    rolls: tuple[StandingRoll, ...] = ()
