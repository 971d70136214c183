"""Infantry against vehicles: the PAATC, close combat, Reaction Fire and the Panzerfaust (A11.5-.8, D7.2, C13)."""

from typing import Literal

from gunflash_events.asl.close_combat import CloseCombatEvent
from gunflash_events.asl.factors import Factor, worked_out
from gunflash_events.asl.mounts import Arm
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, itemised

Harm = Literal["none", "immobilized", "wreck", "burning", "captured"]
Inherent = Literal["PF", "PFk", "ATMM"]
Found = Literal["has one", "has none", "is pinned"]


class AfvFaced(UnitEvent, frozen=True, tag="afv_faced"):
    """It has passed a PAATC, and needs no other against that `vehicle` in this phase."""

    vehicle: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has the nerve to face {self.vehicle}."


class VehicleAssaulted(CloseCombatEvent, frozen=True, tag="vehicle_assaulted"):
    """Infantry's close combat attack on a vehicle. Its `result` takes in any dr for an Unlikely Kill."""

    side: str
    attackers: tuple[str, ...]
    vehicle: str
    ccv: int
    dr: int
    final: int
    result: Harm
    modifiers: tuple[Modifier, ...] = ()
    value: tuple[Factor, ...] = ()

    def __str__(self) -> str:
        roll = f"{self.final} against CCV {self.ccv}{itemised(self.modifiers)}"
        result = {"none": "no effect", "wreck": "a wreck", "burning": "a burning wreck"}.get(self.result, self.result)
        return f"{'+'.join(self.attackers)} against {self.vehicle}: {roll}, so {result}.{worked_out('CCV', self.value)}"


class VehicleStruckOut(CloseCombatEvent, frozen=True, tag="vehicle_struck_out"):
    """A vehicle attacks in close combat with these `arms`, and with these of its `passengers`."""

    side: str
    vehicle: str
    arms: tuple[Arm, ...] = ()
    passengers: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.vehicle} attacks with {' and '.join((*map(str.upper, self.arms), *self.passengers))}."


class ReactionFireOwed(UnitEvent, frozen=True, tag="reaction_fire_owed"):
    vehicle: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is marked Final Fire, and must attack {self.vehicle}: '{self.unit} cc {self.vehicle}'."


class ReactionFireMade(UnitEvent, frozen=True, tag="reaction_fire_made"):
    """It is under a CC counter for the rest of the MPh."""

    vehicle: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} closes with {self.vehicle}."


class InherentWeaponSought(UnitEvent, frozen=True, tag="inherent_weapon_sought"):
    """A PF Check or an ATMM Check."""

    weapon: Inherent
    side: str
    final: int
    result: Found
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.weapon} Check of {self.final}{itemised(self.modifiers)}: {self.unit} {self.result}."
