"""The desert: sun, haze, dust and Mud."""

from gunflash_events.asl.scenario import Dust, Haze, Sun
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier


class GlareChanged(Event, frozen=True, tag="glare_changed"):
    """The time of day's Sun Blindness and Heat Haze."""

    sun: Sun
    haze: Haze

    def __str__(self) -> str:
        return f"Sun Blindness: {self.sun}. Heat Haze: {self.haze}."


class DustChanged(Event, frozen=True, tag="dust_changed"):
    """`storm` is whether Heavy Winds and Gusts together are keeping it up."""

    density: Dust
    storm: bool = False

    def __str__(self) -> str:
        return "There is no dust." if self.density == "none" else f"The dust is {self.density}."


class VehicleDustPlaced(Event, frozen=True, tag="vehicle_dust_placed"):
    counter: int
    at: str

    def __str__(self) -> str:
        return f"Vehicle Dust rises in {self.at}."


class DustRaised(UnitEvent, frozen=True, tag="dust_raised"):
    counter: int

    def __str__(self) -> str:
        return f"The dust is {self.unit}'s."


class VehicleDustRemoved(Event, frozen=True, tag="vehicle_dust_removed"):
    counter: int
    at: str

    def __str__(self) -> str:
        return f"The Vehicle Dust in {self.at} settles."


class BogForetold(Event, frozen=True, tag="bog_foretold"):
    """The opponent's Secret DR and dr for a moving vehicle: it bogs after `hexes` of Mud, or not at all.

    The vehicle may be a secret from that opponent, so it is named by its `slot` among those moving.
    """

    slot: int
    hexes: int | None
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"The moving vehicle will bog in hex {self.hexes} that counts." if self.hexes else "It will not bog."


class MudCrossed(Event, frozen=True, tag="mud_crossed"):
    slot: int
    at: str

    def __str__(self) -> str:
        return f"{self.at} counts toward the Secret Bog dr."
