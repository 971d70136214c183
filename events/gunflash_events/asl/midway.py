"""What a scenario says had happened before it opens in the middle of a Player Turn."""

from typing import Annotated, Literal

from msgspec import Meta

from gunflash_events.asl.artillery import Stage
from gunflash_events.asl.combat import Mission, ObaFired, Round
from gunflash_events.asl.mounts import Arm, Share
from gunflash_events.asl.movement import Activity
from gunflash_events.asl.unit import Direction, FireCounter, Small, Unit
from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Number, Value


class MoveResumed(UnitEvent, frozen=True, tag="move_resumed"):
    """If it is the unit now moving, it has just spent `cost` in `at`, having come from `origin` if it entered."""

    entered: bool
    smoke_tried: bool
    ended: bool = False
    at: str | None = None
    origin: str | None = None
    cost: Number = 0

    def __str__(self) -> str:
        if self.at:
            return f"{self.unit} has just spent {self.cost} {'to enter' if self.origin else 'in'} {self.at}."
        return f"{self.unit} has {'moved' if self.entered else 'tried for SMOKE'} in this Player Turn."


class FireOpened(Event, frozen=True, tag="fire_opened"):
    def __str__(self) -> str:
        return "Something other than SMOKE has been fired in this phase."


class Step(Value, frozen=True):
    """MF or MP spent to enter `at` from `origin`, or in it `on` something. `hexsides` are those of a Bypass."""

    at: str
    cost: Number
    origin: str | None = None
    road: bool = False
    bypass: bool = False
    entry_cost: Number = 0
    on: Activity | None = None
    hexsides: tuple[Direction, ...] = ()


class StepRecalled(Event, frozen=True, tag="step_recalled"):
    """A step of the stack that is moving. The `latest` is the one that the DEFENDER may now fire at."""

    step: Step
    units: tuple[str, ...] = ()
    latest: bool = False

    since = 2

    def __str__(self) -> str:
        spent = "has just spent" if self.latest else "spent"
        return f"{', '.join(self.units) or 'The mover'} {spent} {self.step.cost} in {self.step.at}."


class ProgressRecalled(UnitEvent, frozen=True, tag="progress_recalled"):
    """One unit's MPh so far: how many Locations it has `entered`, in whose `company`, and in what manner."""

    entered: Small = 0
    on_road: bool = True
    company: tuple[str, ...] = ()
    assault: bool = False
    double_time: Small = 0
    spent: bool = False
    ended: bool = False
    rolled: bool = False
    straying: Small = 0
    strayed: bool = False
    escorted: bool = False
    started_in: str | None = None
    stirred_in: tuple[str, ...] = ()
    excused: tuple[str, ...] = ()
    shed: Small = 0
    way_in: Step | None = None
    dash: tuple[str, str, str] | None = None
    overruns: str | None = None

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has {'ended' if self.ended else 'begun'} its move."


class RoutRecalled(UnitEvent, frozen=True, tag="rout_recalled"):
    way: Annotated[tuple[str, ...], Meta(min_length=1)]
    spent: Number = 0
    crawled: bool = False
    left_cover: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has routed from {self.way[0]} to {self.way[-1]}."


class WayInRecalled(UnitEvent, frozen=True, tag="way_in_recalled"):
    """How a vehicle came to be `at` its Location. It has `pulled_off` the road if it has since entered the woods."""

    at: str | None = None
    origin: str | None = None
    bypass: bool = False
    pulled_off: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} came to {self.at or 'the edge'}{f' from {self.origin}' if self.origin else ''}."


class SwingRecalled(UnitEvent, frozen=True, tag="swing_recalled"):
    before: Direction
    after: Direction

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has turned from facing {self.before} to {self.after}."


class ShotRecalled(UnitEvent, frozen=True, tag="shot_recalled"):
    """A shot of this Player Turn. Those of one fire group share their `attack`, and a vehicle's names its `arms`."""

    phase: str
    attack: Small
    at: str
    target: str | None = None
    counter: FireCounter | None = None
    round: Round | None = None
    sprayed: str | None = None
    snap: bool = False
    pillbox: bool = False
    declared: bool = False
    weapon: str | None = None
    arms: tuple[Arm, ...] | None = None
    kept: Arm | None = None
    overrun: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} fired{f' at {self.target}' if self.target else ''} in the {self.phase}."


class ShellingRecalled(Event, frozen=True, tag="shelling_recalled"):
    """OBA that fell in a `phase` of this Player Turn, or earlier.

    It is `falling` if it is a HE FFE or a SR that is still there, and `latest` if its battery's counter lies there.
    """

    side: str
    at: str
    round: Round
    mission: Mission
    area: tuple[str, ...] = ()
    caliber: Small | None = None
    battery: str | None = None
    phase: str | None = None
    falling: bool = False
    latest: bool = False

    since = 2

    @property
    def fired(self) -> ObaFired:
        return ObaFired(
            self.side, self.at, self.round, self.mission, self.area, self.caliber, self.battery,
            seq=self.seq, rule=self.rule, basis=self.basis,
        )  # fmt: skip

    def __str__(self) -> str:
        return f"{self.side} OBA has fallen on {self.at}."


class BatteryRecalled(Event, frozen=True, tag="battery_recalled"):
    """`black` and `red` are the chits left, `refusals` the red ones drawn, and `step` how far it is in this phase."""

    name: str
    side: str
    caliber: Small
    black: Small
    red: Small
    refusals: Small = 0
    radio: str | None = None
    observer: str | None = None
    contact: bool = False
    access: bool = False
    step: Literal["waiting", "unanswered", "calling", "correcting", "done"] = "waiting"
    stage: Stage | None = None
    aimed: str | None = None
    sighted: tuple[str, ...] = ()
    flares: Small = 0

    since = 2

    def __str__(self) -> str:
        return f"{self.name} has {self.black} black and {self.red} red chits left."


class MusterRecalled(Event, frozen=True, tag="muster_recalled"):
    """What a unit was as the scenario began, for the allotment of PF (C13.31). One with no `piece` came later."""

    name: str
    piece: Unit | None = None

    since = 2

    def __str__(self) -> str:
        return f"{self.name} {f'began as a {self.piece.type}' if self.piece else 'came into being in play'}."


class LaborRecalled(Event, frozen=True, tag="labor_recalled"):
    """A side's failed Clearance DR, on the roadblock whose counter is in `block`, or else on a Set DC."""

    side: str
    at: str
    failures: Small
    block: str | None = None

    since = 2

    def __str__(self) -> str:
        return f"The failed Clearance DR of {self.side} in {self.at} come to {self.failures}."


class WpCheckRecalled(Event, frozen=True, tag="wp_check_recalled"):
    counter: int
    at: str

    since = 2

    def __str__(self) -> str:
        return f"The WP in {self.at} has been rolled for a Flame."


class OverrunRecalled(UnitEvent, frozen=True, tag="overrun_recalled"):
    """A vehicle's Overrun, which is `paid` for once it is in the Location, and `made` after that."""

    at: str
    shares: tuple[Share, ...]
    leader: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    paid: bool = False
    made: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has {'made' if self.made else 'declared'} an Overrun of {self.at}."


class RosterRecalled(Event, frozen=True, tag="roster_recalled"):
    """The order of the units, which is that of their dice in a Random Selection. Only the referee sees it."""

    names: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        return "The units keep the order in which the scenario lists them."
