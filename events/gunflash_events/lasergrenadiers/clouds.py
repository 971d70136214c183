"""Clouds of smoke and gas: laid, measured, breathed and blown away."""

from typing import Literal

from gunflash_events.base import Event, Modifier, Number, Value, itemised
from gunflash_events.lasergrenadiers.pieces import where
from gunflash_events.lasergrenadiers.scenario import WINDS, Agent, Warheads, Wind
from gunflash_events.tabletop.table import Length, Point, figure

CloudType = Literal["smoke", "gas"]
Protection = Literal["gasmask", "sealed helmet", "sealed hull"]


class Cloud(Value, frozen=True):
    """`area` is its diameter. A smoke marker is `aligned` on the line of fire: degrees counter-clockwise from +x."""

    id: str
    type: CloudType
    area: Length
    at: Point | None = None
    owner: str | None = None
    aligned: Number | None = None
    agent: Agent | None = None
    persistent: bool = False

    def __str__(self) -> str:
        kind = Warheads(self.agent, self.persistent) if self.agent else self.type
        return f"{self.id}{where(self.at)}: {kind}, {figure(self.area)} inches across"


class CloudLaid(Event, frozen=True, tag="cloud_laid"):
    cloud: Cloud
    unit: str | None = None

    def __str__(self) -> str:
        return f"{f'{self.unit} lays' if self.unit else 'There is'} {self.cloud}."


class CloudRemained(Event, frozen=True, tag="cloud_remained"):
    cloud: str
    wind: Wind
    goes_on: int

    def __str__(self) -> str:
        return f"{self.cloud} stays: in {WINDS[self.wind]} it goes on {self.goes_on}-10."


class CloudDissipated(Event, frozen=True, tag="cloud_dissipated"):
    """`goes_on` is the least roll that removes it; None if the wind needs no roll."""

    cloud: str
    wind: Wind
    goes_on: int | None = None

    def __str__(self) -> str:
        needs = f"on {self.goes_on}-10" if self.goes_on else "with no roll"
        return f"{self.cloud} dissipates: in {WINDS[self.wind]} it goes {needs}."


class CloudRemoved(Event, frozen=True, tag="cloud_removed"):
    cloud: str

    def __str__(self) -> str:
        return f"{self.cloud} is taken off the table."


class PresenceDeclared(Event, frozen=True, tag="presence_declared"):
    """The players have measured whether a piece is in a cloud. That holds until it moves."""

    unit: str
    cloud: str
    inside: bool

    def __str__(self) -> str:
        return f"{self.unit} is {'in' if self.inside else 'outside'} {self.cloud}."


class SightDeclared(Event, frozen=True, tag="sight_declared"):
    """The players have checked a line. That holds until either piece moves or the smoke changes against it."""

    unit: str
    target: str
    clear: bool

    def __str__(self) -> str:
        return f"The line between {self.unit} and {self.target} is {'clear' if self.clear else 'blocked'}."


class GasAttacked(Event, frozen=True, tag="gas_attacked"):
    """`at` is where the piece was when it met the gas."""

    unit: str
    cloud: str
    attack_factor: int
    entering: bool
    at: Point | None = None

    def __str__(self) -> str:
        meets = f"enters {self.cloud}{where(self.at)}" if self.entering else f"is in {self.cloud}"
        return f"{self.unit} {meets}, which attacks with factor {self.attack_factor}."


class GasKeptOut(Event, frozen=True, tag="gas_kept_out"):
    """A sealed hull protects the `unit` itself, or its `crew`."""

    unit: str
    cloud: str
    protection: Protection
    crew: bool = False

    def __str__(self) -> str:
        return f"A {self.protection} keeps {self.cloud} from {'the crew of ' * self.crew}{self.unit}."


class PenetrationResolved(Event, frozen=True, tag="penetration_resolved"):
    unit: str
    cloud: str
    penetrated: bool
    penetrated_on: str | None = None
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        needs = f" (penetrated on: {self.penetrated_on})" if self.penetrated_on else ""
        does = "penetrates" if self.penetrated else "fails to penetrate"
        return f"{self.cloud} {does} {self.unit}{needs}{itemised(self.modifiers)}."
