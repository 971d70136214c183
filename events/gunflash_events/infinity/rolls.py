"""What the dice of an order came to."""

from typing import Literal

from gunflash_events.base import Event, Modifier, itemised
from gunflash_events.infinity.orders import SkillName

_ACTS = {"shoot": "shot", "smoke": "throw", "dodge": "Dodge", "face": "Change Facing"}


def _act(unit: str, skill: SkillName, target: str | None) -> str:
    return f"{unit}'s {_ACTS.get(skill, skill)}{f' at {target}' if target else ''}"


class SkillRolled(Event, frozen=True, tag="skill_rolled"):
    """`value` is the Success Value: the attribute's `base` and the MODs. Below 1 it has no dice."""

    unit: str
    skill: SkillName
    target: str | None
    attribute: str
    base: int
    value: int
    dice: tuple[int, ...]
    results: tuple[Literal["failure", "success", "critical"], ...]
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        sum_ = f"{self.attribute.upper()} {self.base}{itemised(self.modifiers)}"
        dice = ", ".join(f"{die} is a {result}" for die, result in zip(self.dice, self.results, strict=False))
        return f"{_act(self.unit, self.skill, self.target)} needs {self.value}, from {sum_}: {dice or 'it fails'}."


class SkillLost(Event, frozen=True, tag="skill_lost"):
    """Measuring showed that it does not reach."""

    unit: str
    skill: SkillName
    target: str | None

    def __str__(self) -> str:
        return f"{_act(self.unit, self.skill, self.target)} is out of range, and is lost."


class FaceToFaceRolled(Event, frozen=True, tag="face_to_face_rolled"):
    """`other` attacked `unit`. With no `winner`, both failed or they `tied`."""

    unit: str
    other: str
    winner: str | None
    tied: bool = False

    def __str__(self) -> str:
        result = f"{self.winner} wins" if self.winner else "a tie" if self.tied else "both fail"
        return f"Face to Face, {self.unit} against {self.other}: {result}."


class UnitHit(Event, frozen=True, tag="unit_hit"):
    unit: str
    by: str
    hits: int
    criticals: int

    def __str__(self) -> str:
        counts = [(self.hits, "hit"), (self.criticals, "Critical")]
        scored = " and ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts if count)
        return f"{self.by} scores {scored} on {self.unit}."


class ArmRolled(Event, frozen=True, tag="arm_rolled"):
    """The die and the modifiers must come to more than `damage`."""

    unit: str
    damage: int
    die: int
    saved: bool
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        result = "passes" if self.saved else "fails"
        return f"{self.unit} {result} an ARM roll: {self.die}{itemised(self.modifiers)} against Damage {self.damage}."


class IntuitiveAttackFailed(Event, frozen=True, tag="intuitive_attack_failed"):
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{self.unit} may not try another Intuitive Attack on {self.target} in this turn."


class DodgeMoveEarned(Event, frozen=True, tag="dodge_move_earned"):
    """The dodger named no point, so its move is the players' to make."""

    unit: str

    def __str__(self) -> str:
        return f"{self.unit} dodges, and may move up to 2 inches."
