"""Smoke, and the other visibility zones."""

from typing import Literal

from gunflash_events.base import Event, Number, Value
from gunflash_events.tabletop.table import Point, spelt

CloudType = Literal["smoke", "eclipse", "nimbus", "low", "poor", "zero", "white noise"]


class Cloud(Value, frozen=True):
    """A round zone with no top. `under` are the troopers that the players said are in it, until they move."""

    id: int
    type: CloudType
    at: Point | None
    diameter: Number
    owner: str | None = None
    under: tuple[str, ...] = ()

    @property
    def is_template(self) -> bool:
        """Made by ammunition, and so short-lived. Any other zone is terrain."""
        return self.type in ("smoke", "eclipse", "nimbus")

    def __str__(self) -> str:
        name = self.type if self.is_template else f"{self.type} visibility zone"
        return f"{name} at {spelt(self.at)}" if self.at else f"{name} number {self.id}"


class CloudPlaced(Event, frozen=True, tag="cloud_placed"):
    """`unit` threw it."""

    cloud: Cloud
    unit: str | None = None

    def __str__(self) -> str:
        return f"{self.unit}'s {self.cloud} stays on the table." if self.unit else f"There is {self.cloud}."


class SmokeFailed(Event, frozen=True, tag="smoke_failed"):
    """`against` are the attackers that a good roll did not beat."""

    unit: str
    against: tuple[str, ...] = ()

    def __str__(self) -> str:
        cause = f"did not beat {' or '.join(self.against)}" if self.against else "failed"
        return f"{self.unit}'s throw {cause}, so it leaves no template."


class CloudRemoved(Event, frozen=True, tag="cloud_removed"):
    cloud: Cloud

    def __str__(self) -> str:
        return f"The {self.cloud} is removed."
