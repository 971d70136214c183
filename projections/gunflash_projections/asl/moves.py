"""How far each unit has got with its move, and the expenditure that the DEFENDER may now fire at."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gunflash_events.asl.movement import MoveDeclared, MoveEnded, MovementSpent, UnitMoved
from gunflash_events.asl.secrets import MaskMoved
from gunflash_events.asl.smoke import SmokePlacementAttempted
from gunflash_events.asl.units import MarkRemoved, RallyAttempted, RecoveryAttempted, RepairAttempted
from gunflash_events.base import Number
from gunflash_events.common import PhaseBegan
from gunflash_projections.fold import Projection, on


class Progress(NamedTuple):
    """One unit's MPh so far. `company` are the units that have entered every Location with it."""

    entered: int = 0
    on_road: bool = True
    company: frozenset[str] = frozenset()
    assault: bool = False
    double_time: int = 0
    spent: bool = False
    ended: bool = False


class Expenditure(NamedTuple):
    """`origin` is the Location left, if the MF or MP were spent to enter `at`."""

    seq: int
    at: str
    cost: Number
    origin: str | None = None
    road: bool = False
    bypass: bool = False


@dataclass
class Moves(Projection):
    """`stack` began moving together; `movers` are those of it that made the last expenditure."""

    progress: dict[str, Progress] = field(default_factory=dict)
    stack: frozenset[str] = frozenset()
    movers: tuple[str, ...] = ()
    last: Expenditure | None = None
    smoke_tried: set[str] = field(default_factory=set)
    rested: set[str] = field(default_factory=set)
    acted: set[str] = field(default_factory=set)
    free_rally_used: bool = False

    def of(self, unit: str) -> Progress:
        return self.progress.get(unit, Progress())

    @on(PhaseBegan)
    def _begin(self, event: PhaseBegan) -> None:
        self.stack, self.movers, self.last, self.acted, self.rested = frozenset(), (), None, set(), set()
        if event.phase == "RPh":
            self.progress, self.smoke_tried, self.free_rally_used = {}, set(), False

    @on(MoveDeclared)
    def _declare(self, event: MoveDeclared) -> None:
        named = frozenset(event.units)
        if not named <= self.stack:
            if not named & self.stack:
                self.progress |= {unit: self.of(unit)._replace(ended=True) for unit in self.stack}
                self.stack = frozenset()
            self.stack |= named
        self.movers, self.last = event.units, None
        for unit in event.units if event.assault or event.double_time else ():
            so_far = self.of(unit)
            bonus = so_far.double_time or event.double_time * (1 if so_far.spent else 2)
            self.progress[unit] = so_far._replace(assault=so_far.assault or event.assault, double_time=bonus)

    @on(UnitMoved)
    def _move(self, event: UnitMoved) -> None:
        if event.gait not in ("move", "stray"):
            self.acted.add(event.unit)
            return
        entered, on_road, company, assault, double_time, _, ended = self.of(event.unit)
        company = company.intersection(self.movers) if entered else frozenset(self.movers)
        self.progress[event.unit] = Progress(
            entered + 1, on_road and event.road, company, assault, double_time, True, ended
        )
        self.last = None
        if event.to:
            self.last = Expenditure(event.seq, event.to, event.cost, event.origin, event.road, event.bypass)

    @on(MovementSpent)
    def _spend(self, event: MovementSpent) -> None:
        self.progress[event.unit] = self.of(event.unit)._replace(spent=True)
        self.last = Expenditure(event.seq, event.at, event.cost)

    @on(MaskMoved)
    def _glimpse(self, event: MaskMoved) -> None:
        """A side that cannot see the mover still sees where it is."""
        if not self.last or self.last.at != event.to:
            self.movers, self.last = (), Expenditure(event.seq, event.to, 1)

    @on(MoveEnded)
    def _end(self, event: MoveEnded) -> None:
        self.progress[event.unit] = self.of(event.unit)._replace(ended=True)

    @on(SmokePlacementAttempted)
    def _try_smoke(self, event: SmokePlacementAttempted) -> None:
        self.smoke_tried.add(event.unit)

    @on(MarkRemoved)
    def _rest(self, event: MarkRemoved) -> None:
        if event.status == "cx" and event.basis == "enforced":
            self.rested.add(event.unit)

    @on(RallyAttempted, RecoveryAttempted, RepairAttempted)
    def _act(self, event: RallyAttempted | RecoveryAttempted | RepairAttempted) -> None:
        self.acted.add(event.unit)
        self.free_rally_used |= isinstance(event, RallyAttempted) and event.free
