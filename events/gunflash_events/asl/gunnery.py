"""How Guns turn, who spots for them, and their Gun Duels."""

from gunflash_events.asl.combat import Round
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, Number, Value, itemised
from gunflash_events.common import Continuation


class GunTurned(UnitEvent, frozen=True, tag="gun_turned"):
    facing: int

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} faces hexsides {self.facing} and {self.facing % 6 + 1}."


class WeaponsTrained(UnitEvent, frozen=True, tag="weapons_trained"):
    """Some of a unit's `weapons` pay Case A, for the hexspines just turned or, if none, for another weapon's turn.

    In Bypass a `turret` counts Target Facings, and may have gone `by_a_side`.
    """

    weapons: tuple[str, ...]
    hull: int = 0
    turret: int = 0
    by_a_side: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} brings its {' and '.join(self.weapons).upper()} to bear."


class ArcFixed(UnitEvent, frozen=True, tag="arc_fixed"):
    """After a bow weapon's shot it is the `hull_only`, and the turret may still turn."""

    hull_only: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} keeps its {'VCA' if self.hull_only else 'Covered Arc'} for the rest of the phase."


class FireEnded(UnitEvent, frozen=True, tag="fire_ended"):
    """It gives up its shots for the phase, so as to turn."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} fires no more in this phase, and turns."


class SpotterNamed(UnitEvent, frozen=True, tag="spotter_named"):
    """`other` spots for a mortar. It is `new` to that, if this is the shot that names it."""

    other: str
    new: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.other} spots for {self.unit}."


class DuelSought(UnitEvent, frozen=True, tag="duel_sought"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is ready for a Gun Duel in this MPh."


class DuelDrawn(UnitEvent, frozen=True, tag="duel_drawn"):
    """One side's Gun Duel DRM. The lower fires first."""

    drm: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has a Gun Duel DRM of {self.drm:+d}{itemised(self.modifiers)}."


class Call(Value, frozen=True):
    """A shot as its order gave it. `vehicle` is the unit or "?" that it names as its target.

    An `answer` is the shot that meets another in a Gun Duel.
    """

    firers: tuple[str, ...]
    target: str
    round: Round
    vehicle: str | None = None
    infantry: bool = False
    pillbox: bool = False
    intensive: bool = False
    immobilize: bool = False
    pivot: bool = False
    spotter: str | None = None
    residual: bool = False
    desperation: bool = False
    need: int | None = None
    fp: Number | None = None
    critical: bool = False
    drm: tuple[Modifier, ...] = ()
    answer: bool = False


class Duel(Continuation, frozen=True, tag="duel"):
    """A shot waits while the `weapon` that it is aimed at says whether it answers, and with what (C2.2401)."""

    weapon: str
    shot: Call


class KeepAcquired(Continuation, frozen=True, tag="keep-acquired"):
    """The owner of a Gun says which part of a scattered stack it keeps Acquired (C6.51)."""

    unit: str
