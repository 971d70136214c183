"""Vehicles and Guns under the IFT."""

from gunflash_events.asl.combat import Round
from gunflash_events.asl.damage import Harm
from gunflash_events.asl.factors import Factor
from gunflash_events.asl.snipers import Shot
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Value, itemised
from gunflash_events.common import Continuation

_VERDICTS = {"burning": "a burning wreck", "wreck": "a wreck", "shocked": "Shock", "none": "no effect"}


class VehicleStruck(UnitEvent, frozen=True, tag="vehicle_struck"):
    """An IFT DR read against the vehicle itself. `needs` is the column's kill number; for an AFV, its K/# row."""

    column: int
    needs: int
    final: int
    result: Harm
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        roll = f"{self.final} against {self.needs}{itemised(self.modifiers)}"
        return (
            f"{self.unit} is attacked on the {self.column} column: {roll}, {_VERDICTS.get(self.result, self.result)}."
        )


class UnlikelyKillRolled(UnitEvent, frozen=True, tag="unlikely_kill_rolled"):
    die: int
    result: Harm

    since = 2

    def __str__(self) -> str:
        return f"An Unlikely Kill on {self.unit}: {self.die}, {_VERDICTS.get(self.result, self.result)}."


class CriticalHitTaken(UnitEvent, frozen=True, tag="critical_hit_taken"):
    since = 2

    def __str__(self) -> str:
        return f"The Critical Hit falls on {self.unit}."


class DudLanded(Event, frozen=True, tag="dud_landed"):
    at: str

    since = 2

    def __str__(self) -> str:
        return f"The round in {self.at} is a dud."


class CrewDucked(UnitEvent, frozen=True, tag="crew_ducked"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} must stay BU for the rest of the Player Turn."


class CrewRouted(UnitEvent, frozen=True, tag="crew_routed"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has spent its rout on getting out."


class Salvo(Value, frozen=True):
    """Shells that have come down. OBA has no `origin`. `fp` starts with the round's full FP.

    It is `direct` on the Infantry Target Type, whose TEM went To Hit. `payload` is the DRM of a very heavy round.
    """

    side: str
    origin: str | None
    fp: tuple[Factor, ...]
    round: Round = "he"
    indirect: bool = False
    direct: bool = False
    payload: int = 0


class PickEffect(Continuation, frozen=True, tag="pick-effect"):
    """The firer keeps one of the two IFT DRs of Multiple Hits (C3.8)."""

    salvo: Salvo
    at: str
    victims: tuple[str, ...]
    first: tuple[int, int]
    second: tuple[int, int]


class PickMark(Continuation, frozen=True, tag="pick-mark"):
    """The firer of a Panzerfaust may single out a unit that mans a weapon (C13.31)."""

    salvo: Salvo
    at: str
    victims: tuple[str, ...]
    critical: bool = False


class CrewOrVehicle(Continuation, frozen=True, tag="crew-or-vehicle"):
    """A Sniper's dr serves against an unarmored vehicle or its crew, and not both (A14.33)."""

    shot: Shot
    unit: str
