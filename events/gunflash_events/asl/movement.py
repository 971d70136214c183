"""Moving, routing and advancing."""

from typing import ClassVar, Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, Number, Term, Wording, total
from gunflash_events.frozen import FrozenDict

Gait = Literal["move", "stray", "advance", "withdraw", "rout", "crawl"]
Pace = Literal["slow", "all", "minimum"]
"""A vehicle's step at double MP, for all its MP (D2.7), or as a Minimum Move (D2.15)."""
Activity = Literal[
    "smoke grenades", "a smoke dispenser", "starting", "stopping", "turning", "entering cover", "leaving cover",
    "crossing wire", "Recovery", "being turned back", "placing a DC", "setting a DC", "Searching", "Clearance",
    "Bypass", "entering the obstacle", "Delay", "Bog Removal", "bogging", "an Overrun", "loading", "unloading",
    "hooking up", "unhooking", "pushing",
]  # fmt: skip


class Cost(Term, frozen=True):
    """One term of a hex's price in MF or MP."""

    amount: Number
    kind: Wording

    compounds: ClassVar[bool] = True

    @property
    def adds(self) -> Number:
        return self.amount

    def __str__(self) -> str:
        return f"{self.amount} {self.kind} ({self.rule})"


class MoveDeclared(Event, frozen=True, tag="move_declared"):
    """These units act together in what follows. Whoever moved before and is not among them is done.

    A `dash` is three Locations: where it starts, the road, and where it is to end.
    """

    units: tuple[str, ...]
    assault: bool = False
    double_time: bool = False
    escorted: bool = False
    dash: tuple[str, ...] = ()

    fields_since = FrozenDict(dash=2)

    def __str__(self) -> str:
        ways = {
            "using Assault Movement": self.assault,
            "at Double Time": self.double_time,
            "in an Armored Assault": self.escorted,
            f"in a Dash by {'-'.join(self.dash)}": self.dash,
        }
        return f"Moving: {', '.join([' and '.join(self.units), *filter(ways.get, ways)])}."


class MoveIntended(Event, frozen=True, tag="move_intended"):
    """What the mover says up front at night, so as not to be asked.

    `guided`: it needs no Movement DR. `jitter`: the hex to pick among equals. `when_lit`: whether to halt.
    `skirts`: a Straying vehicle may be able to Bypass woods or a building. `drm` are for a vehicle's Bog Checks.
    """

    guided: bool = False
    jitter: str | None = None
    when_lit: Literal["halt", "go"] | None = None
    skirts: bool = False
    drm: tuple[Modifier, ...] = ()

    fields_since = FrozenDict(drm=2)

    def __str__(self) -> str:
        said = {
            "follows a guide": self.guided,
            f"picks {self.jitter} for Jitter Fire": self.jitter,
            f"will {self.when_lit} if lit": self.when_lit,
            "may Bypass if it Strays": self.skirts,
            f"adds {total(self.drm):+} to its checks for the ground": self.drm,
        }
        return f"The mover {' and '.join(filter(said.get, said)) or 'finds its own way'}."


class UnitMoved(UnitEvent, frozen=True, tag="unit_moved"):
    """One Location entered. `origin` is None when entering the board, and `to` when leaving it.

    `road`: at the road rate. `road_bonus`: and in a way that keeps the extra MF for it. `hexsides` are those that a
    `bypass` goes along, as directions and in that order.
    """

    origin: str | None
    to: str | None
    cost: Number
    costs: tuple[Cost, ...] = ()
    gait: Gait = "move"
    road: bool = False
    bypass: bool = False
    road_bonus: bool = False
    hexsides: tuple[int, ...] = ()
    pace: Pace | None = None

    fields_since = FrozenDict(assumed=2, hexsides=2, pace=2)

    def __str__(self) -> str:
        terms = f" [{', '.join(map(str, self.costs))}]" if self.costs[1:] else ""
        price = f" for {self.cost}{terms}"
        if self.to is None:
            return f"{self.unit} leaves the board from {self.origin}{price if self.cost else ''}."
        if self.gait == "advance":
            return f"{self.unit} advances to {self.to}{price if terms else ''}."
        if self.gait == "withdraw":
            return f"{self.unit} withdraws to {self.to}."
        if self.hexsides:
            sides = f"hexside{'s' if self.hexsides[1:] else ''} {', '.join(map(str, self.hexsides))}"
            return f"{self.unit} Bypasses {self.to} along {sides}{price}."
        return f"{self.unit} {self.gait}s to {self.to}{price}."


class MovementSpent(UnitEvent, frozen=True, tag="movement_spent"):
    """MF or MP spent without leaving the Location. `toward` is the one that it was turned back from.

    For a Bypass that goes farther round, `hexsides` are all that Infantry have now passed, or a vehicle's new one.
    """

    at: str
    cost: Number
    on: Activity
    toward: str | None = None
    hexsides: tuple[int, ...] = ()
    pace: Pace | None = None

    fields_since = FrozenDict(assumed=2, hexsides=2, pace=2)

    def __str__(self) -> str:
        if self.hexsides:
            return f"{self.unit} spends {self.cost} to go on round {self.at}, as far as hexside {self.hexsides[-1]}."
        return f"{self.unit} spends {self.cost} in {self.at} on {self.on}."


class MoverShown(UnitEvent, frozen=True, tag="mover_shown"):
    """How a unit was moving when it lost its "?". The other side watched that, but knew no name to put to it.

    It has `entered` so many Locations, the last being `at`. If it made the latest expenditure, that was `just_spent`.
    """

    entered: int
    assault: bool = False
    dash: tuple[str, ...] = ()
    just_spent: Number | None = None
    at: str | None = None
    origin: str | None = None
    entry_cost: Number = 0
    road: bool = False
    hexsides: tuple[int, ...] = ()

    since = 2

    def __str__(self) -> str:
        ways = {"using Assault Movement": self.assault, "in a Dash": self.dash, "in Bypass": self.hexsides}
        return f"{', '.join([f'{self.unit} is on the move', *filter(ways.get, ways)])}."


class ChargeAimed(UnitEvent, frozen=True, tag="charge_aimed"):
    """The Location that a berserker makes for, or those among which its way has yet to decide."""

    goals: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is bent on charging {' or '.join(self.goals)}."


class OverrunDeclared(Event, frozen=True, tag="overrun_declared"):
    """These units have the nerve to enter the Location of a lone SMC."""

    units: tuple[str, ...]
    at: str

    since = 2

    def __str__(self) -> str:
        return f"{' and '.join(self.units)} will overrun {self.at}."


class OverrunEnded(Event, frozen=True, tag="overrun_ended"):
    """The SMC has fled, or a close combat of the MPh is over. That does not count as the Location's for the CCPh."""

    at: str

    since = 2

    def __str__(self) -> str:
        return f"The overrun of {self.at} is over."


class MoveExcused(UnitEvent, frozen=True, tag="move_excused"):
    """An override lets a unit move in spite of these handicaps, but not of any that come later."""

    handicaps: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.unit} may move although it is marked {' and '.join(self.handicaps)}."


class LoadShed(UnitEvent, frozen=True, tag="load_shed"):
    """Portage points dropped in the middle of a move."""

    pp: int

    def __str__(self) -> str:
        return f"{self.unit} still pays for the {self.pp} PP that it has carried in this MPh."


class WeaponUnstowed(UnitEvent, frozen=True, tag="weapon_unstowed"):
    """A weapon of four or more PP has left a Cloaking counter."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} has been Cloaked, and cannot fire at its full weight in this Player Turn."


class RoutOwed(UnitEvent, frozen=True, tag="rout_owed"):
    """As the RtPh opens, a unit stands where it will be lost. `possible`: it has a legal rout."""

    at: str
    possible: bool

    since = 2

    def __str__(self) -> str:
        if self.possible:
            return f"{self.unit} must rout from {self.at}, or be lost as the RtPh ends."
        return f"{self.unit} has no legal rout from {self.at}, and will be lost as the RtPh ends."


class MoveEnded(UnitEvent, frozen=True, tag="move_ended"):
    def __str__(self) -> str:
        return f"{self.unit} can move no further in this phase."


class VehicleTurned(UnitEvent, frozen=True, tag="vehicle_turned"):
    facing: int

    def __str__(self) -> str:
        return f"{self.unit} faces hexsides {self.facing} and {self.facing % 6 + 1}."


class TurretTurned(UnitEvent, frozen=True, tag="turret_turned"):
    """The turret alone. A hull that turns carries its turret along, and logs only `VehicleTurned`."""

    facing: int

    since = 2

    def __str__(self) -> str:
        return f"{self.unit}'s turret faces hexsides {self.facing} and {self.facing % 6 + 1}."


class ReverseEngaged(UnitEvent, frozen=True, tag="reverse_engaged"):
    """It holds until the vehicle is next Stopped."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is in reverse."


class HexsideStraddled(UnitEvent, frozen=True, tag="hexside_straddled"):
    """A vehicle is in Bypass of `at`, and lies along that `hexside` with that `facing`, until it moves on.

    It is `turning` if it has paid to face its next hexside: 1 to the right, or -1 to the left.
    """

    at: str
    hexside: int
    facing: int
    turning: int = 0

    since = 2

    def __str__(self) -> str:
        turning = {0: "", 1: ", and turns right", -1: ", and turns left"}[self.turning]
        return f"{self.unit} is in Bypass of {self.at}, astride hexside {self.hexside}{turning}."
