"""Heat of Battle, wounds and new leaders; and squads that come apart or together."""

from typing import Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, itemised

Heat = Literal["hero", "hero and hardening", "hardening", "berserk", "surrender"]
Regrouping = Literal["deploying", "recombining"]

_HEAT: dict[Heat, str] = {
    "hero": "a hero",
    "hero and hardening": "a hero and Battle Hardening",
    "hardening": "Battle Hardening",
    "berserk": "berserk",
    "surrender": "surrender",
}


class HeatOfBattleRolled(UnitEvent, frozen=True, tag="heat_of_battle_rolled"):
    """`result` is what comes of it. `instead_of` is what the table says, if that is not open to the unit."""

    final: int
    result: Heat
    modifiers: tuple[Modifier, ...] = ()
    instead_of: Heat | None = None

    since = 2

    def __str__(self) -> str:
        instead = f", in place of {_HEAT[self.instead_of]}" if self.instead_of else ""
        return (
            f"{self.unit}'s Heat of Battle DR is {self.final}{itemised(self.modifiers)}: {_HEAT[self.result]}{instead}."
        )


class WoundRolled(UnitEvent, frozen=True, tag="wound_rolled"):
    final: int
    mortal: bool
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        severity = "mortal" if self.mortal else "minor"
        return f"{self.unit}'s wound is {severity}: {self.final} against 4{itemised(self.modifiers)}."


class LeaderCreationRolled(UnitEvent, frozen=True, tag="leader_creation_rolled"):
    """`strength` is that of the leader who comes of it, if one does."""

    final: int
    strength: str | None
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        outcome = f"a new {self.strength}" if self.strength else "no leader"
        return f"{self.unit}'s Leader Creation dr is {self.final}{itemised(self.modifiers)}: {outcome}."


class UnitDetached(UnitEvent, frozen=True, tag="unit_detached"):
    """A half-squad, hero or leader that has just been placed has moved and fired as the `other` has."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} comes from the ranks of {self.other}."


class UnitsRecombined(UnitEvent, frozen=True, tag="units_recombined"):
    """The `other` half-squad is no more, and is no casualty."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.other} Recombines with {self.unit}."


class RegroupingBegan(UnitEvent, frozen=True, tag="regrouping_began"):
    """It takes the unit's whole RPh; or in setup, one of its side's free Deployments."""

    act: Regrouping

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} takes part in {self.act.capitalize()}."


class RallyLed(UnitEvent, frozen=True, tag="rally_led"):
    """A leader gives this RPh to rallying others."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} sets about rallying those with him."


class LeadershipLapsed(UnitEvent, frozen=True, tag="leadership_lapsed"):
    """A leader who has just gone berserk has swept along all whom he can."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} gives no leadership until he calms down."
