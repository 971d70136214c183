"""Night: the NVR, setup, Cloaking, Straying, Jitter Fire and Gunflashes."""

from typing import Literal

from gunflash_events.asl.scenario import Clouds, Moon
from gunflash_events.asl.unit import Stealth
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Wording, itemised
from gunflash_events.frozen import FrozenDict

FlashCause = Literal["fire", "jitter", "ffe", "counter", "explosion", "search", "kindling"]


class NightFell(Event, frozen=True, tag="night_fell"):
    """`shots_fired` and `flares_fired` say what happened before a game picked up midway."""

    clouds: Clouds
    moon: Moon
    shots_fired: bool = False
    flares_fired: bool = False

    def __str__(self) -> str:
        return f"It is night. Clouds: {self.clouds}. Moon: {self.moon}."


class NvrChanged(Event, frozen=True, tag="nvr_changed"):
    """`indoors` is the NVR within one building, which snow does not hold up."""

    nvr: int
    indoors: int

    def __str__(self) -> str:
        return f"The Base NVR is {self.nvr}{f', and {self.indoors} indoors' * (self.indoors != self.nvr)}."


class SetupBegan(Event, frozen=True, tag="setup_began"):
    side: str

    def __str__(self) -> str:
        return f"{self.side} begins to set up."


class SetupFinished(Event, frozen=True, tag="setup_finished"):
    side: str

    def __str__(self) -> str:
        return f"{self.side} has set up."


class MajorityTyped(Event, frozen=True, tag="majority_typed"):
    side: str
    stealth: Stealth

    def __str__(self) -> str:
        return f"The {self.side} Majority Squad Type is {self.stealth}."


class ReconRolled(Event, frozen=True, tag="recon_rolled"):
    hexes: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"Recon may look into {self.hexes} hex{'es' * (self.hexes != 1)}{itemised(self.modifiers)}."


class HexScouted(Event, frozen=True, tag="hex_scouted"):
    """By Recon, or else by a Search. `trip_flares` is whether there are any."""

    at: str
    recon: bool
    trip_flares: bool = False

    commits = True

    def __str__(self) -> str:
        return f"{self.at} is {'scouted' if self.recon else 'Searched'}{', and has trip flares' * self.trip_flares}."


class UnitFreed(UnitEvent, frozen=True, tag="unit_freed"):
    def __str__(self) -> str:
        return f"{self.unit} has Freedom of Movement."


class FreedomRolled(UnitEvent, frozen=True, tag="freedom_rolled"):
    die: int
    elr: int

    def __str__(self) -> str:
        return f"{self.unit} rolls {self.die} for Freedom of Movement, needing less than {self.elr}."


class AlarmRaised(Event, frozen=True, tag="alarm_raised"):
    """`side` has made its first attack, and one that leaves no Gunflash."""

    side: str

    def __str__(self) -> str:
        return f"The {self.side} attack has begun."


class Uncloaked(Event, frozen=True, tag="uncloaked"):
    """`units` leave the Cloaking counter `other`."""

    other: str
    units: tuple[str, ...]

    def __str__(self) -> str:
        return f"{' and '.join(self.units) or 'Nobody'} come{'' if self.units[1:] else 's'} out of {self.other}."


class HumanWaveDeclared(Event, frozen=True, tag="human_wave_declared"):
    units: tuple[str, ...]

    def __str__(self) -> str:
        return f"A Human Wave forms: {', '.join(self.units)}."


class MovementRolled(Event, frozen=True, tag="movement_rolled"):
    units: tuple[str, ...]
    stealth: Stealth
    strays: bool

    fields_since = FrozenDict(assumed=2)

    def __str__(self) -> str:
        return (
            f"The Movement DR of {'+'.join(self.units)} ({self.stealth}): {'astray' if self.strays else 'on course'}."
        )


class StrayingBegan(Event, frozen=True, tag="straying_began"):
    units: tuple[str, ...]
    direction: int

    def __str__(self) -> str:
        return f"{'+'.join(self.units)} must Stray in direction {self.direction}."


class StrayingEnded(Event, frozen=True, tag="straying_ended"):
    units: tuple[str, ...]

    def __str__(self) -> str:
        return f"{'+'.join(self.units)} meets friends, and may move on freely."


class JitterFired(UnitEvent, frozen=True, tag="jitter_fired"):
    at: str

    fields_since = FrozenDict(assumed=2)

    def __str__(self) -> str:
        return f"{self.unit} Jitter Fires in {self.at}."


class GunflashPlaced(Event, frozen=True, tag="gunflash_placed"):
    """`side` made it. `at_enemy` is whether it came of an attack on an enemy unit."""

    at: str
    cause: FlashCause
    side: str | None = None
    at_enemy: bool = False

    def __str__(self) -> str:
        return f"A Gunflash shows in {self.at}."


class GunflashesRemoved(Event, frozen=True, tag="gunflashes_removed"):
    at: tuple[str, ...]

    def __str__(self) -> str:
        return f"Gunflashes are removed from {', '.join(self.at)}."


class LaneDutyEnded(UnitEvent, frozen=True, tag="lane_duty_ended"):
    def __str__(self) -> str:
        return f"{self.unit} need no longer lay its Bore Sighted Fire Lane."


class AmbushRolled(Event, frozen=True, tag="ambush_rolled"):
    """The two final dr, and the side that gains the Ambush, if either does."""

    at: str
    attacker: int
    defender: int
    ambusher: str | None

    def __str__(self) -> str:
        outcome = f"{self.ambusher} Ambushes" if self.ambusher else "no Ambush"
        return f"In {self.at}, ATTACKER {self.attacker} against DEFENDER {self.defender}: {outcome}."


class CheckRolled(Event, frozen=True, tag="check_rolled"):
    """A roll with its modifiers added up, whose result the players look up themselves."""

    check: Wording
    drm: int
    final: int
    modifiers: tuple[Modifier, ...] = ()
    at: str | None = None
    origin: str | None = None

    fields_since = FrozenDict(origin=2)

    def __str__(self) -> str:
        where = f" for {self.at}" if self.at else ""
        return f"The final {self.check} roll{where} is {self.final}{itemised(self.modifiers)}."
