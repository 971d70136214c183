"""Flames and Blazes."""

from typing import Literal

from gunflash_events.base import Event, Modifier, itemised
from gunflash_events.frozen import FrozenDict

Check = Literal["kindling", "spread", "growth"]


class FlamePlaced(Event, frozen=True, tag="flame_placed"):
    at: str
    kindled_by: str | None = None

    fields_since = FrozenDict(kindled_by=2)

    def __str__(self) -> str:
        return f"A Flame starts in {self.at}."


class BlazePlaced(Event, frozen=True, tag="blaze_placed"):
    at: str
    wreck: bool = False

    def __str__(self) -> str:
        return f"A wreck burns in {self.at}." if self.wreck else f"{self.at} is ablaze."


class FireWentOut(Event, frozen=True, tag="fire_went_out"):
    at: str
    what: Literal["flame", "blaze", "wreck"]

    def __str__(self) -> str:
        if self.what == "wreck":
            return f"The burning wreck in {self.at} is removed."
        return f"The {self.what.title()} in {self.at} goes out."


class IgnitionChecked(Event, frozen=True, tag="ignition_checked"):
    """A DR to kindle a Flame, to spread a Blaze, or for a Flame to grow."""

    at: str
    check: Check
    needs: int
    final: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"The {self.check} DR for {self.at} is {self.final}, needing {self.needs}{itemised(self.modifiers)}."
