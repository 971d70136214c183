"""The desert: sun, haze, dust and Mud."""

from gunflash_events.asl.scenario import Dust, Haze, Sun
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier

_SUNS: dict[Sun, str] = {
    "none": "",
    "early morning": "The Early Morning sun blinds fire to the east.",
    "late afternoon": "The Late Afternoon sun blinds fire to the west.",
}
_HAZES: dict[Haze, str] = {"none": "", "normal": "There is Heat Haze.", "intense": "There is Intense Heat Haze."}


class GlareChanged(Event, frozen=True, tag="glare_changed"):
    """The time of day's Sun Blindness and Heat Haze."""

    sun: Sun
    haze: Haze

    def __str__(self) -> str:
        said = " ".join(filter(None, (_SUNS[self.sun], _HAZES[self.haze])))
        return said or "There is neither Sun Blindness nor Heat Haze."


class DustChanged(Event, frozen=True, tag="dust_changed"):
    """`storm` is whether Heavy Winds and Gusts together are keeping it up."""

    density: Dust
    storm: bool = False

    def __str__(self) -> str:
        if self.density == "none":
            return "There is no dust."
        return f"{'Heavy Winds and Gusts bring' if self.storm else 'There is'} {self.density.title()} Dust."


class VehicleDustPlaced(Event, frozen=True, tag="vehicle_dust_placed"):
    """`in_motion` is for a vehicle that is not in the log, and that ended its MPh in Motion."""

    counter: int
    at: str
    owner: str | None = None
    in_motion: bool = False

    def __str__(self) -> str:
        return f"Vehicle Dust rises in {self.at}."


class DustRaised(UnitEvent, frozen=True, tag="dust_raised"):
    counter: int

    def __str__(self) -> str:
        return f"That dust trails {self.unit}."


class VehicleDustRemoved(Event, frozen=True, tag="vehicle_dust_removed"):
    counter: int
    at: str

    def __str__(self) -> str:
        return f"The Vehicle Dust in {self.at} clears."


class BogForetold(Event, frozen=True, tag="bog_foretold"):
    """The opponent's Secret DR and dr for a moving vehicle: it bogs after `hexes` of Mud, or not at all.

    The vehicle may be a secret from that opponent, so it is named by its `slot` among those moving.
    """

    slot: int
    hexes: int | None
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        fate = f"bog in hex {self.hexes} of those that count" if self.hexes else "not bog"
        return f"The moving vehicle will {fate}."


class MudCrossed(Event, frozen=True, tag="mud_crossed"):
    slot: int
    at: str

    def __str__(self) -> str:
        return f"{self.at} counts toward the Secret Bog dr."
