"""Offboard batteries, from Radio Contact to the end of a Fire Mission (C1).

A battery has a public name of its own, so that its draws and counters can be told while its radio is a secret.
"""

from typing import Literal

from gunflash_events.base import Event, Modifier, itemised
from gunflash_events.common import Continuation

Stage = Literal["SR", "FFE:1", "FFE:2", "FFE:C"]


class BatteryEvent(Event, frozen=True):
    battery: str

    since = 2


class HexesRegistered(Event, frozen=True, tag="hexes_registered"):
    """`unit` is the radio. They serve only the Observer `other`, who is None if he is offboard."""

    unit: str
    other: str | None
    hexes: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        return f"{self.unit}'s battery is Pre-Registered on {', '.join(self.hexes)}."


class LineLaid(Event, frozen=True, tag="line_laid"):
    """`hexes` are a field phone's Security Area, from the phone to the edge."""

    unit: str
    hexes: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        return f"{self.unit}'s Security Area runs from {self.hexes[0]} to {self.hexes[-1]}."


class BatteryFormed(BatteryEvent, frozen=True, tag="battery_formed"):
    side: str
    caliber: int
    black: int
    red: int

    def __str__(self) -> str:
        return f"The {self.battery} ({self.caliber}mm) has a pile of {self.black} black and {self.red} red chits."


class RadioManned(BatteryEvent, frozen=True, tag="radio_manned"):
    """`unit` is the radio, and `other` its Observer, who is None if he is offboard."""

    unit: str
    other: str | None

    def __str__(self) -> str:
        return f"{self.other or 'An Offboard Observer'} calls the {self.battery} with {self.unit}."


class ContactAttempted(BatteryEvent, frozen=True, tag="contact_attempted"):
    """An Offboard Observer makes no DR, and has no `needs`."""

    made: bool
    needs: int | None = None
    final: int | None = None
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        how = f"{self.final} against {self.needs}{itemised(self.modifiers)}" if self.needs else "it is automatic"
        return f"The {self.battery} is {'in' if self.made else 'out of'} Contact: {how}."


class ContactLost(BatteryEvent, frozen=True, tag="contact_lost"):
    voluntary: bool = False

    def __str__(self) -> str:
        return f"Contact with the {self.battery} is {'given up' if self.voluntary else 'lost'}."


class ChitDrawn(BatteryEvent, frozen=True, tag="chit_drawn"):
    """An `extra` chit goes back in the pile. So does a black one that is drawn for `ir`."""

    black: bool
    extra: bool = False
    ir: bool = False

    def __str__(self) -> str:
        chit = f"{'an extra' if self.extra else 'a'} {'black' if self.black else 'red'} chit"
        return f"The {self.battery} draws {chit}{' for IR' * self.ir}: {'' if self.black else 'no '}Battery Access."


class AccessLost(BatteryEvent, frozen=True, tag="access_lost"):
    def __str__(self) -> str:
        return f"Access to the {self.battery} ends."


class ArtilleryRequested(BatteryEvent, frozen=True, tag="artillery_requested"):
    at: str

    def __str__(self) -> str:
        return f"The {self.battery} is asked to fire on {self.at}."


class AccuracyChecked(BatteryEvent, frozen=True, tag="accuracy_checked"):
    """`final` is None if no dr could have succeeded."""

    at: str
    needs: int
    final: int | None
    accurate: bool
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        how = "no dr can come to" if self.final is None else f"{self.final} against"
        verdict = "Accurate" if self.accurate else "not Accurate"
        return f"The fire on {self.at} is {verdict}: {how} {self.needs}{itemised(self.modifiers)}."


class ErrorFound(BatteryEvent, frozen=True, tag="error_found"):
    """The `extent` is the white die and the `modifiers`."""

    at: str
    direction: int
    extent: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        distance = f"{self.extent} hex{'es' * (self.extent > 1)}"
        return f"It errs by {distance} in direction {self.direction}, to {self.at}{itemised(self.modifiers)}."


class TargetsSighted(BatteryEvent, frozen=True, tag="targets_sighted"):
    """Where the Observer saw Known enemies as a Fire Mission began, for C1.334."""

    places: tuple[str, ...]

    def __str__(self) -> str:
        return f"The {self.battery}'s Observer sees the enemy in {', '.join(self.places)}."


class FfeAged(BatteryEvent, frozen=True, tag="ffe_aged"):
    stage: Stage

    def __str__(self) -> str:
        return f"The {self.battery}'s counter is now {self.stage}."


class ObserverFinished(BatteryEvent, frozen=True, tag="observer_finished"):
    def __str__(self) -> str:
        return f"The {self.battery}'s Observer does no more in this phase."


class AfterBlindRequest(Continuation, frozen=True, tag="after-blind-request"):
    battery: str
