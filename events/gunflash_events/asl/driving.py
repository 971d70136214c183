"""What the ground, and the strain of driving, do to a vehicle."""

from typing import Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Wording, itemised

Risk = Literal["Bog Check", "Sand Bog DR", "Hammada Immobilization DR"]


class GroundRisked(UnitEvent, frozen=True, tag="ground_risked"):
    """One `check` for the ground in `at`, which it is `leaving`, or else has entered or turned in."""

    check: Risk
    at: str
    cause: Wording
    final: int
    passed: bool
    modifiers: tuple[Modifier, ...] = ()
    leaving: bool = False

    since = 2

    def __str__(self) -> str:
        verdict = "passes" if self.passed else "fails"
        return (
            f"{self.unit} {verdict} its {self.check} for {self.cause} in {self.at}, "
            f"with a {self.final}{itemised(self.modifiers)}."
        )


class BogRemovalTried(UnitEvent, frozen=True, tag="bog_removal_tried"):
    """`final` is the colored dr, with its `modifiers`."""

    final: int
    result: Literal["freed", "Mired", "immobilized"]
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is {self.result} by a Bog Removal dr of {self.final}{itemised(self.modifiers)}."


class SpeedExceeded(UnitEvent, frozen=True, tag="speed_exceeded"):
    """An ESB DR, and the MP `gained` by it: none if it failed."""

    final: int
    gained: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        fate = f"gains {self.gained} MP" if self.gained else "breaks down"
        return f"{self.unit} {fate} on an ESB DR of {self.final}{itemised(self.modifiers)}."


class TrailBroken(Event, frozen=True, tag="trail_broken"):
    """A Trail Break through woods, from one of its `hexsides` to the other. With only one, it is partial."""

    at: str
    hexsides: tuple[int, ...]

    since = 2

    def __str__(self) -> str:
        if len(self.hexsides) == 1:
            return f"A partial Trail Break leads into {self.at} from hexside {self.hexsides[0]}."
        return f"A Trail Break crosses {self.at}, from hexside {self.hexsides[0]} to hexside {self.hexsides[1]}."
