"""The public half of concealment: "?" counters, and units going out of sight and coming into it."""

from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, itemised
from gunflash_events.frozen import FrozenDict


class UnitVanished(UnitEvent, frozen=True, tag="unit_vanished"):
    def __str__(self) -> str:
        return f"{self.unit} is no longer shown to the enemy."


class UnitRevealed(Event, frozen=True, tag="unit_revealed"):
    piece: Unit

    commits = True

    def __str__(self) -> str:
        piece = self.piece
        what = " ".join(filter(None, (piece.strength, piece.gun, piece.model or piece.type)))
        return f"{piece.id} ({what}) is revealed{f' in {piece.at}' if piece.at else ''}."


class UnitGlimpsed(Event, frozen=True, tag="unit_glimpsed"):
    """A concealed unit shows that it is real, and stays concealed."""

    at: str

    commits = True

    def __str__(self) -> str:
        return f"A real unit in {self.at} shows itself for a moment."


class MaskCaught(Event, frozen=True, tag="mask_caught"):
    """A counter has acted in the sight of concealed `watchers` alone. Their owner may cost it its "?" in this phase."""

    mask: str
    at: str
    watchers: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        orders = " or ".join(f"'{watcher} reveal briefly'" for watcher in self.watchers[:2])
        others = f", or the same for {', '.join(self.watchers[2:])}" if self.watchers[2:] else ""
        return f'Only concealed units see {self.mask} in {self.at}. It keeps its "?", unless you give {orders}{others}.'


class WatchOrdered(UnitEvent, frozen=True, tag="watch_ordered"):
    """Its owner says in advance whether a concealed unit shows itself to what it sees."""

    always: bool

    since = 2

    def __str__(self) -> str:
        when = "whenever that gives an enemy away" if self.always else "only when it is told to"
        return f"{self.unit} will show itself for a moment {when}."


class MaskPlaced(Event, frozen=True, tag="mask_placed"):
    """A "?" or a Cloaking counter, as the enemy sees it. All know it if its contents are `unknown` to the game."""

    mask: str
    side: str
    at: str
    cloaking: bool = False
    unknown: bool = False

    fields_since = FrozenDict(unknown=2)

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

    commits = True

    def __str__(self) -> str:
        return f"{self.mask} is removed."


class ConcealmentRolled(UnitEvent, frozen=True, tag="concealment_rolled"):
    final: int
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"{self.unit}'s concealment dr is {self.final}, against 5{itemised(self.modifiers)}."
