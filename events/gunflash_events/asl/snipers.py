"""The Sniper counters, their attacks, and the hunt for them."""

from typing import Literal

from gunflash_events.base import Event, Modifier, Value, itemised
from gunflash_events.common import Continuation


class SniperEvent(Event, frozen=True):
    """`side` is the Sniper's own."""

    side: str

    since = 2


class SniperPlaced(SniperEvent, frozen=True, tag="sniper_placed"):
    at: str

    def __str__(self) -> str:
        return f"The {self.side} Sniper is in {self.at}."


class SniperRemoved(SniperEvent, frozen=True, tag="sniper_removed"):
    def __str__(self) -> str:
        return f"The {self.side} Sniper counter is removed."


class SniperBriefed(SniperEvent, frozen=True, tag="sniper_briefed"):
    asks: bool

    def __str__(self) -> str:
        return f"The {self.side} Sniper will {'ask whether to shoot or move' if self.asks else 'take every shot'}."


class SniperAlerted(SniperEvent, frozen=True, tag="sniper_alerted"):
    """His dr is due. Mistaken fire is `at` the Location that drew it."""

    at: str | None = None

    def __str__(self) -> str:
        return f"{f'Fire from {self.at}' if self.at else 'That DR equals the SAN, and'} alerts the {self.side} Sniper."


class SniperRolled(SniperEvent, frozen=True, tag="sniper_rolled"):
    effective: bool

    def __str__(self) -> str:
        return f"The {self.side} Sniper has {'a' if self.effective else 'no'} shot."


class SniperSighted(SniperEvent, frozen=True, tag="sniper_sighted"):
    """`aim` is the Random Location. Of the `nearest` hexes with a target, the `barest` have the least cover."""

    aim: str
    nearest: tuple[str, ...] = ()
    barest: tuple[str, ...] = ()

    def __str__(self) -> str:
        told = f"The {self.side} Sniper's Random Location is {self.aim}."
        if not self.nearest:
            return f"{told} He has no target."
        if self.nearest != (self.aim,):
            told += f" Nearest with a target: {', '.join(self.nearest)}."
        return told if self.barest == self.nearest else f"{told} Lowest TEM: {', '.join(self.barest)}."


class SniperStruck(SniperEvent, frozen=True, tag="sniper_struck"):
    """Where a hex has a pillbox, `inside` tells which of its two Locations he attacks."""

    at: str
    inside: bool | None = None

    def __str__(self) -> str:
        return f"The {self.side} Sniper attacks {'the pillbox in ' if self.inside else ''}{self.at}."


class SniperHit(SniperEvent, frozen=True, tag="sniper_hit"):
    """`result` is the dr that the unit suffers."""

    unit: str
    result: int

    def __str__(self) -> str:
        return f"The Sniper's dr of {self.result} falls on {self.unit}."


class SniperPinned(SniperEvent, frozen=True, tag="sniper_pinned"):
    def __str__(self) -> str:
        return f"The {self.side} Sniper is pinned for this Player Turn."


class SniperChecked(SniperEvent, frozen=True, tag="sniper_checked"):
    units: tuple[str, ...]
    at: str
    final: int
    result: Literal["eliminated", "pinned", "not found"]
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        check = f"The Sniper Check of {'+'.join(self.units)} is {self.final}{itemised(self.modifiers)}"
        return f"{check}: the {self.side} Sniper is {self.result}."


class Shot(Value, frozen=True):
    """An effective dr, the event that logged it, and the Location that it is for."""

    side: str
    die: int
    cause: int
    at: str
    inside: bool | None = None


class ShootOrMove(Continuation, frozen=True, tag="shoot-or-move"):
    side: str
    die: int
    cause: int


class PickLocation(Continuation, frozen=True, tag="sniper-location"):
    shots: tuple[Shot, ...]


class PickTarget(Continuation, frozen=True, tag="sniper-target"):
    """Before Random Selection, he may take the enemy Sniper or a vehicle (A14.2)."""

    shot: Shot


class PickVictim(Continuation, frozen=True, tag="sniper-victim"):
    """Which of those that `tied` in Random Selection takes the first dr (A14.2)."""

    shot: Shot
    tied: tuple[str, ...]
