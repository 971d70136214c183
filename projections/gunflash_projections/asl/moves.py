"""How far each unit has got with its move, and the expenditure that the DEFENDER may now fire at."""

from typing import NamedTuple

from msgspec import field
from msgspec.structs import asdict, replace

from gunflash_events.asl import night
from gunflash_events.asl.damage import HazardBraved
from gunflash_events.asl.desert import BogForetold, MudCrossed
from gunflash_events.asl.fate import RallyLed, RegroupingBegan, UnitDetached
from gunflash_events.asl.midway import MoveResumed, ProgressRecalled, RoutRecalled, Step, StepRecalled
from gunflash_events.asl.movement import (
    Activity,
    ChargeAimed,
    LoadShed,
    MoveDeclared,
    MoveEnded,
    MoveExcused,
    MoveIntended,
    MovementSpent,
    MoverShown,
    OverrunDeclared,
    UnitMoved,
    WeaponUnstowed,
)
from gunflash_events.asl.secrets import MaskMoved, MaskPlaced, MaskRemoved
from gunflash_events.asl.smoke import SmokePlacementAttempted
from gunflash_events.asl.transport import MoveReopened
from gunflash_events.asl.units import (
    MarkRemoved,
    RallyAttempted,
    RecoveryAttempted,
    RepairAttempted,
    UnitBroke,
    UnitEvent,
    UnitMarked,
    UnitPlaced,
    WeaponPassed,
)
from gunflash_events.asl.vehicle_targets import CrewRouted
from gunflash_events.base import Number, Value
from gunflash_events.common import PhaseBegan, PositionResumed
from gunflash_projections.fold import Projection, on, resets_on

_LEAVES_THE_WAY_IN: tuple[Activity, ...] = (
    "entering cover", "leaving cover", "crossing wire", "being turned back", "entering the obstacle",
)  # fmt: skip


class Expenditure(NamedTuple):
    """MF or MP spent to enter `at`, or in it.

    The rest tell how the mover came in: from `origin`, for `entry_cost`, and by a road or in Bypass. They still hold
    for what it then does there, such as a throw. In the trail, `on` is what it did in place. Under the full rules a
    Bypass has its `hexsides`, as directions and in the order that they were passed.
    """

    seq: int
    at: str
    cost: Number
    origin: str | None = None
    road: bool = False
    bypass: bool = False
    entry_cost: Number = 0
    on: Activity | None = None
    hexsides: tuple[int, ...] = ()


class Dash(NamedTuple):
    """A4.63: from `origin`, across the `road`, and `to` the far side."""

    origin: str
    road: str
    to: str


class Progress(Value, frozen=True):
    """One unit's MPh so far. `company` are the units that have entered every Location with it.

    `rolled`: it has made its Movement DR. `straying` is the direction, or 0. `stirred_in` are the Locations in
    which it has entered or turned. `shed` are the PP that it has dropped on the way, and `double_time` the MF that
    it has gained by Double Time. `way_in` is its entry of the Location that it is in. A `dash` is
    forgotten once the unit is stopped on its way. It `overruns` the Location for which it has passed a NTC.
    """

    entered: int = 0
    on_road: bool = True
    company: frozenset[str] = frozenset()
    assault: bool = False
    double_time: int = 0
    spent: bool = False
    ended: bool = False
    rolled: bool = False
    straying: int = 0
    strayed: bool = False
    escorted: bool = False
    started_in: str | None = None
    stirred_in: tuple[str, ...] = ()
    excused: frozenset[str] = frozenset()
    shed: int = 0
    way_in: Expenditure | None = None
    dash: Dash | None = None
    overruns: str | None = None

    @property
    def dashing(self) -> Dash | None:
        """Its Dash, for as long as it is in the road and has the benefit."""
        return self.dash if self.entered == 1 and not self.ended else None


_UNMOVED = Progress()


class Rout(NamedTuple):
    """One unit's RtPh so far. `way` begins where it started; `left_cover`: that was in an entrenchment."""

    way: tuple[str, ...]
    spent: Number = 0
    crawled: bool = False
    left_cover: bool = False


def _expenditure(seq: int, step: Step) -> Expenditure:
    return Expenditure(seq, **asdict(step))


def _double_time_mf(so_far: Progress) -> int:
    """A4.5: two more MF if it is declared at the start of the move, and one if later."""
    return 1 if so_far.spent else 2


def _way_in_after(way_in: Expenditure | None, spent: MovementSpent) -> Expenditure | None:
    """A12.151: one that is turned back from the hex beyond a Bypass is in Bypass still."""
    if way_in and way_in.hexsides and spent.on in ("Bypass", "being turned back"):
        return way_in._replace(hexsides=spent.hexsides or way_in.hexsides)
    return None if spent.on in _LEAVES_THE_WAY_IN else way_in


class Moves(Projection):
    """`stack` began moving together; `movers` are those of it that made the last expenditure.

    `trail` is all that the stack has spent, where only an entry has an `origin`, and
    `bogs` how many more hexes of Mud each of its vehicles will manage.
    `routs` are in the order in which they began. The weapons that were `handed_on`, or `unstowed` from a Cloaking
    counter, are those of this Player Turn. `goals` are what each berserker was last bent on charging.
    """

    progress: dict[str, Progress] = field(default_factory=dict)
    stack: frozenset[str] = frozenset()
    movers: tuple[str, ...] = ()
    last: Expenditure | None = None
    smoke_tried: set[str] = field(default_factory=set)
    rested: set[str] = field(default_factory=set)
    acted: set[str] = field(default_factory=set)
    hatches_moved: set[str] = field(default_factory=set)
    trail: tuple[Expenditure, ...] = ()
    bogs: dict[int, int | None] = field(default_factory=dict)
    intent: MoveIntended = field(default_factory=MoveIntended)
    wave: frozenset[str] = frozenset()
    routs: dict[str, Rout] = field(default_factory=dict)
    handed_on: frozenset[str] = frozenset()
    unstowed: frozenset[str] = frozenset()
    goals: dict[str, tuple[str, ...]] = field(default_factory=dict)
    masks_at: dict[str, str] = field(default_factory=dict)

    def of(self, unit: str) -> Progress:
        return self.progress.get(unit, _UNMOVED)

    @resets_on(PhaseBegan)
    def _begin(self) -> None:
        self.stack, self.movers, self.last, self.acted, self.rested = frozenset(), (), None, set(), set()
        self.trail, self.bogs, self.intent, self.wave = (), {}, MoveIntended(), frozenset()
        self.hatches_moved, self.routs = set(), {}

    @resets_on("RPh")
    def _new_player_turn(self) -> None:
        self.progress, self.smoke_tried = {}, set()
        self.handed_on = self.unstowed = frozenset()

    @on(MoveDeclared, until="RPh")
    def _declare(self, event: MoveDeclared) -> None:
        named = frozenset(event.units)
        if not named <= self.stack:
            if not named & self.stack:
                self.progress |= {unit: replace(self.of(unit), ended=True) for unit in self.stack}
                self.stack, self.trail, self.bogs = frozenset(), (), {}
            self.stack |= named
        self.movers, self.last = event.units, self.last if named <= set(self.movers) else None
        for unit in event.units if event.assault or event.double_time or event.escorted or event.dash else ():
            so_far = self.of(unit)
            self.progress[unit] = replace(
                so_far,
                assault=so_far.assault or event.assault,
                double_time=so_far.double_time or (_double_time_mf(so_far) if event.double_time else 0),
                escorted=so_far.escorted or event.escorted,
                dash=Dash(*event.dash) if event.dash else so_far.dash,
            )

    @on(UnitPlaced)
    def _pick_up(self, event: UnitPlaced) -> None:
        """A unit that is set up with MF spent is in the middle of its move."""
        unit = event.piece
        if unit.spent and unit.at and not unit.weapon and not unit.cloak and event.basis == "declared":
            self.progress[unit.id] = Progress(on_road=False, spent=True)
            self.movers = (*self.movers, unit.id) if self.last and self.last.at == unit.at else (unit.id,)
            self.last = Expenditure(event.seq, unit.at, 1)

    @on(MoveResumed)
    def _resume(self, event: MoveResumed) -> None:
        way_in = Expenditure(event.seq, event.at, event.cost, event.origin, entry_cost=event.cost) if event.at else None
        self.progress[event.unit] = replace(
            self.of(event.unit),
            entered=1 if event.entered else 0,
            on_road=False,
            company=frozenset(self.movers if event.at else ()),
            double_time=2 if self.of(event.unit).double_time else 0,
            spent=True,
            ended=event.ended,
            way_in=way_in,
        )
        if event.smoke_tried:
            self.smoke_tried.add(event.unit)
        if way_in:
            self.last = way_in
        elif event.unit in self.movers:
            self.movers, self.last = (), None

    @on(PositionResumed)
    def _assume_nothing(self, _: PositionResumed) -> None:
        self.progress, self.movers, self.last = {}, (), None

    @on(ProgressRecalled)
    def _recall_progress(self, event: ProgressRecalled) -> None:
        self.progress[event.unit] = replace(
            Progress(**{name: getattr(event, name) for name in Progress.__struct_fields__}),
            company=frozenset(event.company),
            excused=frozenset(event.excused),
            way_in=event.way_in and _expenditure(event.seq, event.way_in),
            dash=event.dash and Dash(*event.dash),
        )

    @on(StepRecalled)
    def _recall_step(self, event: StepRecalled) -> None:
        if event.latest:
            self.last = _expenditure(event.seq, event.step)
        else:
            self.trail += (_expenditure(event.seq, event.step),)

    @on(RoutRecalled)
    def _recall_rout(self, event: RoutRecalled) -> None:
        self.routs[event.unit] = Rout(event.way, event.spent, event.crawled, event.left_cover)

    @on(MoveExcused)
    def _excuse(self, event: MoveExcused) -> None:
        self.progress[event.unit] = replace(self.of(event.unit), excused=frozenset(event.handicaps))

    @on(LoadShed)
    def _shed(self, event: LoadShed) -> None:
        so_far = self.of(event.unit)
        self.progress[event.unit] = replace(so_far, shed=so_far.shed + event.pp)

    @on(WeaponPassed)
    def _hand_on(self, event: WeaponPassed) -> None:
        self.handed_on |= {event.unit}

    @on(WeaponUnstowed)
    def _unstow(self, event: WeaponUnstowed) -> None:
        self.unstowed |= {event.unit}

    @on(OverrunDeclared)
    def _overrun(self, event: OverrunDeclared) -> None:
        self.progress |= {unit: replace(self.of(unit), overruns=event.at) for unit in event.units}

    @on(ChargeAimed)
    def _aim(self, event: ChargeAimed) -> None:
        self.goals[event.unit] = event.goals

    @on(MoveIntended)
    def _intend(self, event: MoveIntended) -> None:
        self.intent = event

    @on(UnitMoved, until="RPh")
    def _move(self, event: UnitMoved) -> None:
        if event.gait in ("rout", "crawl") and event.origin and event.to:
            rout = self.routs.get(event.unit, Rout((event.origin,)))
            self.routs[event.unit] = rout._replace(
                way=(*rout.way, event.to), spent=rout.spent + event.cost, crawled=event.gait == "crawl"
            )
        if event.gait not in ("move", "stray"):
            self.acted.add(event.unit)
            return
        so_far, way_in = self.of(event.unit), None
        if event.to:
            entry = event.origin, event.road, event.bypass, event.cost
            way_in = Expenditure(event.seq, event.to, event.cost, *entry, hexsides=event.hexsides)
        self.progress[event.unit] = replace(
            so_far,
            entered=so_far.entered + 1,
            on_road=so_far.on_road and event.road_bonus,
            company=so_far.company.intersection(self.movers) if so_far.entered else frozenset(self.movers),
            spent=True,
            strayed=event.gait == "stray",
            stirred_in=(*so_far.stirred_in, event.to) if event.to else so_far.stirred_in,
            started_in=so_far.started_in if so_far.started_in == event.origin else None,
            way_in=way_in,
            overruns=so_far.overruns if so_far.overruns == event.to else None,
        )
        self.last = None
        if way_in:
            self._expend(event, way_in)

    @on(MovementSpent, until="RPh")
    def _spend(self, event: MovementSpent) -> None:
        so_far = self.of(event.unit)
        way_in = _way_in_after(so_far.way_in, event)
        self.progress[event.unit] = replace(
            so_far,
            spent=True,
            started_in=event.at if event.on == "starting" else so_far.started_in,
            stirred_in=(*so_far.stirred_in, event.at) if event.on == "turning" else so_far.stirred_in,
            way_in=way_in,
        )
        self._expend(event, Expenditure(event.seq, event.at, event.cost, on=event.on))
        if way_in and way_in.at == event.at:
            self.last = way_in._replace(seq=event.seq, cost=event.cost)

    def _expend(self, event: UnitMoved | MovementSpent, expenditure: Expenditure) -> None:
        self.last = expenditure
        if self.movers[:1] == (event.unit,):
            self.trail += (expenditure,)

    @on(night.MovementRolled)
    def _roll(self, event: night.MovementRolled) -> None:
        self.progress |= {unit: replace(self.of(unit), rolled=True) for unit in event.units}

    @on(night.StrayingBegan)
    def _stray(self, event: night.StrayingBegan) -> None:
        for unit in event.units:
            self.progress[unit] = replace(self.of(unit), straying=event.direction, double_time=0, assault=False)

    @on(night.StrayingEnded)
    def _recover(self, event: night.StrayingEnded) -> None:
        self.progress |= {unit: replace(self.of(unit), straying=0) for unit in event.units}

    @on(night.Uncloaked)
    def _uncloak(self, event: night.Uncloaked) -> None:
        """Those who come out have moved as their counter did, and go on in its place."""
        counter, company = event.other, frozenset(event.units)
        for unit in event.units if counter in self.progress else ():
            self.progress[unit] = replace(self.of(counter), company=self.of(counter).company | company)
        self.acted.update(event.units if counter in self.acted else ())
        self.stack |= company if counter in self.stack else frozenset()
        self.movers += event.units if counter in self.movers else ()

    @on(night.HumanWaveDeclared)
    def _wave(self, event: night.HumanWaveDeclared) -> None:
        self.wave = frozenset(event.units)

    @on(BogForetold)
    def _foretell(self, event: BogForetold) -> None:
        self.bogs[event.slot] = event.hexes

    @on(MudCrossed)
    def _wallow(self, event: MudCrossed) -> None:
        if hexes := self.bogs.get(event.slot):
            self.bogs[event.slot] = hexes - 1

    @on(MaskMoved)
    def _glimpse(self, event: MaskMoved) -> None:
        """A side that cannot see the mover still sees where it is, and where it came from."""
        if not self.last or self.last.at != event.to:
            left = self.masks_at.get(event.mask)
            self.movers, self.last = (), Expenditure(event.seq, event.to, 1, None if left == event.to else left)
        self.masks_at[event.mask] = event.to

    @on(MaskPlaced)
    def _note_mask(self, event: MaskPlaced) -> None:
        self.masks_at[event.mask] = event.at

    @on(MaskRemoved)
    def _forget_mask(self, event: MaskRemoved) -> None:
        self.masks_at.pop(event.mask, None)

    @on(MoverShown)
    def _recognise(self, event: MoverShown) -> None:
        """News only to a side that has been watching a "?"."""
        unit, way_in = event.unit, None
        if unit in self.stack:
            return
        if event.at:
            cost, sides = event.entry_cost, event.hexsides
            way_in = Expenditure(event.seq, event.at, cost, event.origin, event.road, bool(sides), cost, hexsides=sides)
        dash = Dash(*event.dash) if event.dash else None
        self.progress[unit] = Progress(event.entered, assault=event.assault, spent=True, way_in=way_in, dash=dash)
        self.stack |= {unit}
        if event.just_spent is not None and (last := self.last):
            self.movers += (unit,)
            self.last = (way_in or last)._replace(seq=last.seq, cost=event.just_spent)

    @on(HazardBraved)
    def _flee(self, event: HazardBraved) -> None:
        """D5.6: those who get out of a moving vehicle are open to the same First Fire."""
        if event.other in self.movers and event.unit not in self.movers:
            self.stack, self.movers = self.stack | {event.unit}, (*self.movers, event.unit)

    @on(MoveReopened)
    def _reopen(self, event: MoveReopened) -> None:
        self.progress[event.unit] = Progress(event.entered, on_road=False, spent=True)

    @on(MoveEnded)
    def _end(self, event: MoveEnded) -> None:
        self.progress[event.unit] = replace(self.of(event.unit), ended=True, excused=frozenset())

    @on(SmokePlacementAttempted)
    def _try_smoke(self, event: SmokePlacementAttempted) -> None:
        self.smoke_tried.add(event.unit)

    @on(UnitMarked, MarkRemoved, until="RPh")
    def _mark(self, event: UnitMarked | MarkRemoved) -> None:
        if isinstance(event, MarkRemoved) and event.status == "cx" and event.basis == "enforced":
            self.rested.add(event.unit)
        elif event.status == "ce" and event.basis == "enforced":
            self.hatches_moved.add(event.unit)
        elif isinstance(event, MarkRemoved) and event.status == "entrenched" and event.unit in self.routs:
            self.routs[event.unit] = self.routs[event.unit]._replace(left_cover=True)

    @on(UnitMarked, until="RPh")
    def _stumble(self, event: UnitMarked) -> None:
        """A4.63: what stops a Dash in the road."""
        if (so_far := self.of(event.unit)).dashing and event.status in ("broken", "pinned", "wounded"):
            self.progress[event.unit] = replace(so_far, dash=None)

    @on(UnitBroke, until="RPh")
    def _break(self, event: UnitBroke) -> None:
        if (so_far := self.of(event.unit)).dashing:
            self.progress[event.unit] = replace(so_far, dash=None)

    @on(UnitMarked, until="RPh")
    def _rage(self, event: UnitMarked) -> None:
        """A15.431: going berserk voids all that the unit had declared, and frees one just turned back (A12.15)."""
        if event.status == "berserk" and (so_far := self.progress.get(event.unit)):
            turned_back = event.unit in self.movers and bool(self.trail) and self.trail[-1].on == "being turned back"
            ended = so_far.ended and not turned_back
            self.progress[event.unit] = replace(so_far, dash=None, assault=False, double_time=0, ended=ended)

    @on(UnitDetached)
    def _detach(self, event: UnitDetached) -> None:
        """A15.21: a new unit has done all that the one it came from has."""
        new, parent = event.unit, event.other
        if parent in self.progress:
            self.progress[new] = self.of(parent)
        for unit, so_far in list(self.progress.items()):
            if parent in so_far.company:
                self.progress[unit] = replace(so_far, company=so_far.company | {new})
        if parent in self.goals:
            self.goals[new] = self.goals[parent]
        if parent in self.routs:
            self.routs[new] = self.routs[parent]
        for done in (self.acted, self.rested, self.smoke_tried):
            done.update((new,) if parent in done else ())
        self.stack |= {new} if parent in self.stack else set()
        self.wave |= {new} if parent in self.wave else set()
        self.movers += (new,) if parent in self.movers else ()

    @on(CrewRouted, RallyAttempted, RallyLed, RecoveryAttempted, RegroupingBegan, RepairAttempted)
    def _act(self, event: UnitEvent) -> None:
        self.acted.add(event.unit)
