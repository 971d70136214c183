"""Starshells, Illuminating Rounds and trip flares."""

from typing import Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event

FlareKind = Literal["starshell", "ir", "trip flare"]

_NAMES: dict[FlareKind, str] = {"starshell": "starshell", "ir": "IR", "trip flare": "trip flare"}


class FlareAttempted(UnitEvent, frozen=True, tag="flare_attempted"):
    kind: FlareKind
    side: str
    at: str
    needs: int
    fired: bool

    def __str__(self) -> str:
        return (
            f"{self.unit} {'fires' if self.fired else 'fails to fire'} its {_NAMES[self.kind]}, needing {self.needs}."
        )


class FlarePlaced(Event, frozen=True, tag="flare_placed"):
    """`aim` is the initial placement hex. A `lingering` trip flare burns until the next Player Turn's AFPh ends."""

    kind: FlareKind
    at: str
    aim: str | None = None
    method: int | None = None
    lingering: bool = False

    def __str__(self) -> str:
        aimed = f", aimed at {self.aim} by method {self.method}" if self.method else ""
        return f"Light in {self.at}: {_NAMES[self.kind]}{aimed}."


class FlareRemoved(Event, frozen=True, tag="flare_removed"):
    kind: FlareKind
    at: str
    lingering: bool = False

    def __str__(self) -> str:
        return f"The {_NAMES[self.kind]} in {self.at} burns out."


class EngineHeard(Event, frozen=True, tag="engine_heard"):
    """A vehicle under a "?" has moved or turned, which may be the enemy's reason for a first flare."""

    side: str
    at: str

    def __str__(self) -> str:
        return f"A {self.side} engine is heard in {self.at}."


class TripFlaresCounted(Event, frozen=True, tag="trip_flares_counted"):
    """How many trip flares a Location now holds."""

    at: str
    side: str
    number: int

    def __str__(self) -> str:
        return f"Trip flares in {self.at}: {self.number}."
