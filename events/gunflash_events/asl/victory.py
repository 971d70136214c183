"""Victory Conditions, Control, Victory Points and the winner."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Value
from gunflash_events.frozen import EMPTY, freeze_dicts

Count = Annotated[int, Meta(ge=1, le=9999)]
Grounds = Literal["conditions", "avoidance", "concession", "agreement"]


class Victory(Value, frozen=True):
    side: str | None = None
    """It wins if the conditions hold as the game ends. Otherwise the other side does (A26.3)."""
    control: tuple[str, ...] = ()
    """Objectives. A building's hex stands for the whole building, and a floor such as `F5h1` for that Location."""
    need: Count | None = None
    """How many of the objectives it needs; by default, all. A building counts once."""
    hexes: tuple[str, ...] = ()
    """Objectives that are single hexes, even in a building."""
    held: Mapping[str, tuple[str, ...]] = EMPTY
    """Objectives that a side has at the start, besides those of its set-up area: `held.german = ["F5"]`."""
    exit: tuple[str, ...] = ()
    """An area on the map's edge, such as `"west edge"`."""
    exit_vp: Count | None = None
    """The VP that must leave by the `exit`."""
    casualty_vp: Count | None = None
    """The Casualty VP that `side` needs."""
    loss_cap: Count | None = None
    """`side` loses if the enemy has this many Casualty VP."""
    any: bool = False
    """One of Control, Exit VP and Casualty VP is enough. Otherwise all that are given are needed."""
    at_once: bool = False
    """`side` wins as soon as the conditions hold. After a move that waits for the next order, as the DEFENDER may fire.
    """
    text: str = ""
    """A condition in words. Gunflash keeps the standing of any other keys, and the players name the winner."""

    def __post_init__(self) -> None:
        freeze_dicts(self)

    @property
    def counts_points(self) -> bool:
        return bool(self.exit or self.casualty_vp or self.loss_cap or self.text)


class Place(Value, frozen=True):
    """What can be Controlled. A building goes by one of its hexes."""

    kind: Literal["building", "hex", "Location", "pillbox"]
    at: str

    def __str__(self) -> str:
        return f"{self.kind} {self.at}"


class ControlEvent(Event, frozen=True):
    """It holds for those who see it. One that fewer see then puts right what secret units have made untrue."""

    side: str | None
    places: tuple[Place, ...]

    since = 2

    @property
    def listed(self) -> str:
        return ", ".join(map(str, self.places))


class ControlGained(ControlEvent, frozen=True, tag="control_gained"):
    def __str__(self) -> str:
        return f"The {self.side} side gains Control of {self.listed}."


class ControlKept(ControlEvent, frozen=True, tag="control_kept"):
    def __str__(self) -> str:
        return f"In truth, Control of {self.listed} stays with {_holder(self.side)}."


class ControlDeclared(ControlEvent, frozen=True, tag="control_declared"):
    """As the game ends, both sides learn the truth."""

    def __str__(self) -> str:
        return f"The game ends with {_holder(self.side)} in Control of {self.listed}."


class PrisonerShot(UnitEvent, frozen=True, tag="prisoner_shot"):
    """Its own side's attack has cost it so many VP, which count again for its `captor`."""

    captor: str
    points: int

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} was hit by its own side, so its {self.points} VP count double."


class PointsAwarded(Event, frozen=True, tag="points_awarded"):
    """The players add to a side's VP, or take from them."""

    side: str
    points: int
    kind: Literal["Casualty", "Exit"]

    since = 2

    def __str__(self) -> str:
        return f"The {self.side} side {'loses' if self.points < 0 else 'gains'} {abs(self.points)} {self.kind} VP."


class PointsCounted(Event, frozen=True, tag="points_counted"):
    side: str
    casualty: int
    exit: int

    since = 2

    def __str__(self) -> str:
        return f"The {self.side} side ends with {self.casualty} Casualty VP and {self.exit} Exit VP."


class GameDecided(Event, frozen=True, tag="game_decided"):
    winner: str
    by: Grounds

    since = 2

    def __str__(self) -> str:
        return f"The {self.winner} side wins: {_GROUNDS[self.by]}."


_GROUNDS: dict[Grounds, str] = {
    "conditions": "it has met its Victory Conditions",
    "avoidance": "the enemy has not met its Victory Conditions",
    "concession": "the enemy concedes",
    "agreement": "the players say so",
}


def _holder(side: str | None) -> str:
    return f"the {side} side" if side else "nobody"
