"""Close combat (A11): what is declared, what is rolled, and what comes of it.

These events are public, so a concealed unit goes in them by the name under which it showed its strength.
"""

from collections.abc import Iterable
from typing import Literal

from gunflash_events.asl.factors import Factor, worked_out
from gunflash_events.asl.unit import UnitType
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Number, Value, itemised
from gunflash_events.common import Continuation

Result = Literal["no effect", "casualty reduction", "partial capture", "eliminated", "captured"]


class CloseCombatEvent(Event, frozen=True):
    at: str

    since = 2


class HiddenUnitMet(CloseCombatEvent, frozen=True, tag="hidden_unit_met"):
    def __str__(self) -> str:
        return f"A unit lay hidden in {self.at}, so an Ambush is possible."


class StrengthShown(CloseCombatEvent, frozen=True, tag="strength_shown"):
    """A unit under that `mask` goes by this `name`. A leader shows no more than that he is one."""

    name: str
    mask: str
    side: str
    kind: UnitType
    strength: str | None = None

    commits = True

    def __str__(self) -> str:
        return f"{self.name} in {self.at} is a {' '.join(filter(None, (self.strength, self.kind)))}, still concealed."


class UnitNamed(UnitEvent, frozen=True, tag="unit_named"):
    name: str

    since = 2

    def __str__(self) -> str:
        return f"{self.name} is {self.unit}."


class SmcStacked(CloseCombatEvent, frozen=True, tag="smc_stacked"):
    """He is `on` that unit, or apart. One who is `promoted` has just been created by its attack."""

    unit: str
    on: str | None = None
    promoted: bool = False

    def __str__(self) -> str:
        return f"{self.unit} fights with {self.on}." if self.on else f"{self.unit} stands apart."


class AttackForgone(CloseCombatEvent, frozen=True, tag="attack_forgone"):
    side: str
    unit: str

    def __str__(self) -> str:
        return f"{self.unit} will make no attack."


class EscapeFailed(CloseCombatEvent, frozen=True, tag="escape_failed"):
    unit: str

    def __str__(self) -> str:
        return f"{self.unit} does not dare to attack its guard."


class WithdrawalDeclared(CloseCombatEvent, frozen=True, tag="withdrawal_declared"):
    unit: str
    to: str

    def __str__(self) -> str:
        return f"{self.unit} will try to withdraw from {self.at} to {self.to}."


class WithdrawalFailed(CloseCombatEvent, frozen=True, tag="withdrawal_failed"):
    unit: str

    def __str__(self) -> str:
        return f"{self.unit} does not get away."


class UnitInfiltrated(CloseCombatEvent, frozen=True, tag="unit_infiltrated"):
    """It has no part in the attacks that are yet to be rolled, and moves if it survives those that have been."""

    unit: str
    to: str

    def __str__(self) -> str:
        return f"{self.unit} slips away toward {self.to}."


class Attack(Value, frozen=True):
    """`drm` are the players' own."""

    side: str
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    capture: bool = False
    drm: tuple[Modifier, ...] = ()
    hand_to_hand: bool = False


class CloseCombatDeclared(CloseCombatEvent, frozen=True, tag="close_combat_declared"):
    attack: Attack

    def __str__(self) -> str:
        aim = "try to capture" if self.attack.capture else "attack"
        how = " Hand-to-Hand" if self.attack.hand_to_hand else ""
        return f"{_joined(self.attack.attackers)} will {aim} {_joined(self.attack.targets)}{how} in {self.at}."


class CloseCombatJoined(CloseCombatEvent, frozen=True, tag="close_combat_joined"):
    """Those who are `fleeing` are broken, and must try to withdraw. It goes `by_turns` if a vehicle is there."""

    hand_to_hand: bool = False
    fleeing: tuple[str, ...] = ()
    by_turns: bool = False

    def __str__(self) -> str:
        return f"{'Hand-to-Hand' if self.hand_to_hand else 'Close'} combat is joined in {self.at}."


class CloseCombatRolled(CloseCombatEvent, frozen=True, tag="close_combat_rolled"):
    """The attack as it stood at its DR. Its result waits for the others that are simultaneous with it."""

    attack: Attack
    dr: int
    colored: int

    def __str__(self) -> str:
        return f"The Original DR of {_joined(self.attack.attackers)} is {self.dr}."


class Verdict(Value, frozen=True):
    """What an attack comes to for one target. `modifiers` are those that do not hold for all of them."""

    unit: str
    final: int
    result: Result
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"{self.unit} at {self.final}{itemised(self.modifiers)}: {self.result}"


class CloseCombatResolved(CloseCombatEvent, frozen=True, tag="close_combat_resolved"):
    """One attack. `final` is its `dr` with the `modifiers` that hold for every target, and `result` the worst of all.

    Of the targets whose own Final DR equals the Kill Number, Random Selection or their owner has yet to pick.
    """

    side: str
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    fp: Number
    defense: Number
    odds: str
    kill_number: int
    dr: int
    final: int
    result: Result
    verdicts: tuple[Verdict, ...]
    modifiers: tuple[Modifier, ...] = ()
    firepower: tuple[Factor, ...] = ()

    def __str__(self) -> str:
        attack = f"{_joined(self.attackers)} against {_joined(self.targets)}, {self.fp:g}:{self.defense:g}"
        roll = f"{self.final} against Kill Number {self.kill_number}{itemised(self.modifiers)}"
        uneven = any(verdict.modifiers for verdict in self.verdicts)
        outcome = "; ".join(map(str, self.verdicts)) if uneven else self.result
        return f"{attack}, is {self.odds}: {roll}, so {outcome}.{worked_out('FP', self.firepower)}"


class Route(Value, frozen=True):
    unit: str
    to: str


class Fight(Continuation, frozen=True, tag="fight"):
    """The rest of a close combat. The sides that have `answered` leave it by these `routes`, or not at all."""

    at: str
    hand_to_hand: bool = False
    answered: tuple[str, ...] = ()
    routes: tuple[Route, ...] = ()
    pause: bool = False


class WayOut(Continuation, frozen=True, tag="way-out"):
    """Where these units go, on that `occasion` for leaving a close combat."""

    at: str
    units: tuple[str, ...]
    occasion: Literal["infiltration", "ambush", "rout", "street"]


class GiveUp(Continuation, frozen=True, tag="give-up"):
    """Which unit is lost to a capture attempt that equalled its Kill Number (A20.22)."""

    captors: tuple[str, ...]


def _joined(names: Iterable[str]) -> str:
    return "+".join(names)
