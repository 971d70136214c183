"""The public half of concealment: "?" counters, and units going out of sight and coming into it."""

from typing import ClassVar

from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, itemised


class UnitVanished(UnitEvent, frozen=True, tag="unit_vanished"):
    def __str__(self) -> str:
        return f"{self.unit} is no longer shown to the enemy."


class UnitRevealed(Event, frozen=True, tag="unit_revealed"):
    piece: Unit

    commits: ClassVar[bool] = True

    def __str__(self) -> str:
        piece = self.piece
        what = " ".join(filter(None, (piece.strength, piece.type)))
        return f"{piece.id} ({what}) is revealed{f' in {piece.at}' if piece.at else ''}."


class UnitGlimpsed(Event, frozen=True, tag="unit_glimpsed"):
    """A concealed unit shows that it is real, and stays concealed."""

    at: str

    commits: ClassVar[bool] = True

    def __str__(self) -> str:
        return f"A real unit in {self.at} shows itself for a moment."


class MaskPlaced(Event, frozen=True, tag="mask_placed"):
    """A "?" or a Cloaking counter, as the enemy sees it."""

    mask: str
    side: str
    at: str
    cloaking: bool = False

    def __str__(self) -> str:
        return f"A {self.side} {'Cloaking' if self.cloaking else 'concealment'} counter, {self.mask}, is in {self.at}."


class MaskAssigned(UnitEvent, frozen=True, tag="mask_assigned"):
    mask: str

    def __str__(self) -> str:
        return f"{self.mask} is {self.unit}."


class MaskMoved(Event, frozen=True, tag="mask_moved"):
    mask: str
    to: str

    def __str__(self) -> str:
        return f"{self.mask} moves to {self.to}."


class MaskRemoved(Event, frozen=True, tag="mask_removed"):
    mask: str

    commits: ClassVar[bool] = True

    def __str__(self) -> str:
        return f"{self.mask} is removed."


class ConcealmentRolled(UnitEvent, frozen=True, tag="concealment_rolled"):
    final: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"{self.unit}'s concealment dr is {self.final}, against 5{itemised(self.modifiers)}."
