"""A game beside a real board, where a side and a place stand in for a unit."""

from typing import Literal

from gunflash_events.asl.combat import Round
from gunflash_events.base import Event

Reminder = Literal[
    "wp check", "ends move", "first flare", "method 2", "method 3", "usage", "landmark", "straying", "dust in motion",
    "jitter 2", "jitter 4", "jitter 6", "jitter 8", "jitter 10", "jitter 12",
]  # fmt: skip

_WORDS: dict[Reminder, str] = {
    "wp check": "every unit in the WP takes a NMC",
    "ends move": "on a 6 the squad's MPh ends",
    "first flare": "the first flare needs an enemy unit in sight, or an enemy engine within 16 hexes",
    "method 2": "method 2 needs a Known enemy unit in sight, fewer than nine hexes away, along that line",
    "method 3": "method 3 is barred if a Known enemy unit is in sight within nine hexes",
    "usage": "that Usage dr is good only for a leader",
    "landmark": "no Movement DR is made yet, but one is due once the stack leaves this landmark behind",
    "straying": "it Strays until its MF run out, and is TI if stopped by light, the map's edge or a Known enemy",
    "dust in motion": "this dust goes as soon as its vehicle spends a MP",
    "jitter 2": "Jitter Fire: the closest DEFENDER fires",
    "jitter 4": "Jitter Fire: the closest DEFENDER fires unless Stealthy",
    "jitter 6": "Jitter Fire: the closest DEFENDER fires if it is Lax",
    "jitter 8": "Jitter Fire: the mover fires and stops, unless it is Cloaked",
    "jitter 10": "Jitter Fire: the mover fires and stops, unless it is Cloaked",
    "jitter 12": "Jitter Fire: the mover fires and stops",
}


class ReminderGiven(Event, frozen=True, tag="reminder_given"):
    """A check that needs the units, which are on the real board."""

    topic: Reminder
    at: str

    def __str__(self) -> str:
        return f"Remember, in {self.at}: {_WORDS[self.topic]}."


class ShotTracked(Event, frozen=True, tag="shot_tracked"):
    """`round` is None for fire on the IFT."""

    side: str
    at: str
    target: str | None
    round: Round | None = None

    def __str__(self) -> str:
        what = f" {self.round}" if self.round else ""
        return f"{self.side} fires{what} from {self.at}{f' at {self.target}' if self.target else ''}."
