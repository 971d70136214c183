"""SMOKE: placing it, and its drifting, thinning and going."""

from typing import Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, itemised

SmokeKind = Literal["smoke", "wp"]
Source = Literal["grenade", "ordnance", "oba", "dispenser", "declared", "drift"]

NAMES: dict[SmokeKind, str] = {"smoke": "Smoke", "wp": "WP"}


class SmokePlacementAttempted(UnitEvent, frozen=True, tag="smoke_placement_attempted"):
    """It succeeds if `final` is at most `needs`."""

    kind: SmokeKind
    source: Source
    target: str
    needs: int
    final: int
    placed: bool
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        attempt = f"{self.unit} tries a {NAMES[self.kind]} {self.source} at {self.target}"
        outcome = "succeeds" if self.placed else "fails"
        return f"{attempt}: {self.final} against {self.needs}{itemised(self.modifiers)}, and {outcome}."


class GrenadeFellBack(UnitEvent, frozen=True, tag="grenade_fell_back"):
    def __str__(self) -> str:
        return f"{self.unit}'s grenades do not make it uphill."


class SmokePlaced(Event, frozen=True, tag="smoke_placed"):
    """Drift has the counter or the Blaze's Location that it comes from as `origin`, `distance` hexes away."""

    counter: int
    kind: SmokeKind
    at: str
    source: Source
    owner: str | None = None
    dispersed: bool = False
    indoors: bool = False
    origin: int | str | None = None
    distance: int = 0

    @property
    def name(self) -> str:
        if self.source in ("grenade", "drift"):
            return f"{'grenade' if self.source == 'grenade' else 'drifting'} {NAMES[self.kind]}"
        return f"{'Dispersed' if self.dispersed else 'full-strength'} {NAMES[self.kind]}"

    def __str__(self) -> str:
        if self.source == "drift":
            return f"{NAMES[self.kind]} drifts into {self.at}."
        return f"{self.name[0].upper()}{self.name[1:]} is placed in {self.at}."


class SmokeDispersed(Event, frozen=True, tag="smoke_dispersed"):
    counter: int
    kind: SmokeKind
    at: str

    def __str__(self) -> str:
        return f"The {NAMES[self.kind]} in {self.at} flips to Dispersed."


class SmokeRemoved(Event, frozen=True, tag="smoke_removed"):
    counter: int
    kind: SmokeKind
    at: str

    def __str__(self) -> str:
        return f"The {NAMES[self.kind]} in {self.at} is removed."


class WpFireChecked(Event, frozen=True, tag="wp_fire_checked"):
    counter: int
    at: str
    needs: int
    final: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"The WP in {self.at} rolls {self.final} for a Flame, needing {self.needs}{itemised(self.modifiers)}."
