"""Troopers: their profiles, where they go, and what befalls them."""

from typing import Annotated, Literal

from msgspec import Meta

from gunflash_events.base import Event, Number, Value
from gunflash_events.tabletop.table import Point, figure, spelt

Status = Literal["camouflaged", "prone", "unconscious", "eliminated"]
Attribute = Annotated[int, Meta(ge=0, le=40)]


class Trooper(Value, frozen=True):
    """The enemy sees a Camouflage marker's id, place, size and kind of order, and none of its profile."""

    id: str
    """Its name in orders. Give a marker one that betrays nothing."""
    side: str
    """The side that it belongs to."""
    at: Point | None = None
    """Its point. With none, the players measure for it."""
    facing: Number | None = None
    """In degrees, counter-clockwise from +x. With none, it sees all round."""
    type: Literal["infantry", "remote", "motorcycle", "tag"] = "infantry"
    """Its troop type."""
    silhouette: Annotated[int, Meta(ge=1, le=8)] = 2
    """Its Silhouette."""
    mov: tuple[Number, Number] | None = None
    """Its MOV, also written `"4-4"`. With none, the length of a move is not checked."""
    bs: Attribute | None = None
    """Its BS. With none, that is asked for when it is needed."""
    ph: Attribute | None = None
    """Its PH, likewise."""
    wip: Attribute | None = None
    """Its WIP, likewise."""
    arm: Attribute = 0
    """Its ARM."""
    wounds: Annotated[int, Meta(ge=-99, le=20)] = 1
    """The Wounds that it has left. At 0 it is Unconscious, and below that Dead."""
    weapons: tuple[str, ...] = ()
    """Its weapons, by name. An order uses the first that fits, unless it names another."""
    visor: Annotated[int, Meta(ge=0, le=3)] = 0
    """The level of its Multispectral Visor."""
    camo: Literal[0, -3, -6] = 0
    """The MOD to shoot at it. For a marker, it is -3 by default."""
    surprise_shot: Literal[1, 2] = 1
    """Its level of Surprise Shot."""
    sixth_sense: Literal[0, 1, 2] = 0
    """Its level of Sixth Sense."""
    group: Annotated[int, Meta(ge=1, le=9)] = 1
    """Its Combat Group."""
    irregular: bool = False
    """Its order is Irregular."""
    impetuous: bool = False
    """It has an Impetuous order."""
    lieutenant: Literal["secret"] | bool = False
    """Both sides see `true`. The enemy does not see `secret`, and such a trooper spends the Lieutenant's order only if
    you add `lieutenant` to an order. `set monk lieutenant secret` names one in play.
    """
    status: tuple[Status, ...] = ()
    """How it stands. A `camouflaged` trooper is a marker."""

    @property
    def in_play(self) -> bool:
        return "eliminated" not in self.status

    @property
    def able(self) -> bool:
        """Not in a Null state."""
        return self.in_play and "unconscious" not in self.status

    @property
    def is_marker(self) -> bool:
        return "camouflaged" in self.status

    def __str__(self) -> str:
        words = [self.side, f"at {spelt(self.at)}"] if self.at else [self.side]
        words += [] if self.facing is None else [f"facing {figure(self.facing)}"]
        values = {"BS": self.bs, "PH": self.ph, "WIP": self.wip}
        if known := [f"{name} {value}" for name, value in values.items() if value is not None]:
            words.append(" ".join([*known, f"ARM {self.arm} W {self.wounds}"]))
        levels = {"visor": self.visor, "camo": self.camo, "sixth sense": self.sixth_sense}
        words += [f"{name} {level}" for name, level in levels.items() if level]
        words += [name for name in ("irregular", "impetuous", "lieutenant") if getattr(self, name)]
        return f"{self.id} ({', '.join([*words, *self.weapons, *self.status])})"


class UnitPlaced(Event, frozen=True, tag="unit_placed"):
    """`piece` is only what the enemy sees."""

    piece: Trooper

    def __str__(self) -> str:
        return f"{self.piece} is deployed."


class UnitAmended(Event, frozen=True, tag="unit_amended"):
    piece: Trooper

    def __str__(self) -> str:
        return f"It is now {self.piece}."


class ProfileNoted(Event, frozen=True, tag="profile_noted"):
    """The trooper under a marker, or a secret Lieutenant, which only its owner sees."""

    piece: Trooper

    def __str__(self) -> str:
        return f"The marker hides {self.piece}." if self.piece.is_marker else f"In secret, it is {self.piece}."


class UnitRevealed(Event, frozen=True, tag="unit_revealed"):
    piece: Trooper

    commits = True

    def __str__(self) -> str:
        return f"{self.piece} is revealed."


class UnitMoved(Event, frozen=True, tag="unit_moved"):
    """With no `to`, the players alone know where it is."""

    unit: str
    to: Point | None

    def __str__(self) -> str:
        return f"{self.unit} moves{f' to {spelt(self.to)}' if self.to else ''}."


class UnitTurned(Event, frozen=True, tag="unit_turned"):
    unit: str
    facing: Number | None

    def __str__(self) -> str:
        return f"{self.unit} turns{'' if self.facing is None else f' to face {figure(self.facing)} degrees'}."


class WoundsLost(Event, frozen=True, tag="wounds_lost"):
    unit: str
    lost: int
    left: int

    def __str__(self) -> str:
        return f"{self.unit} loses {self.lost} Wound{'s' * (self.lost != 1)}, and is at {self.left}."


class UnitFell(Event, frozen=True, tag="unit_fell"):
    unit: str
    status: Literal["unconscious", "eliminated"]

    def __str__(self) -> str:
        return f"{self.unit} is {'Unconscious' if self.status == 'unconscious' else 'Dead'}."
