"""Getting on and off a vehicle, and moving a Gun."""

from typing import Literal

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Modifier, Number, itemised

Task = Literal["boarding", "hooking up", "unhooking", "pushing"]


class TaskBegun(UnitEvent, frozen=True, tag="task_begun"):
    """What First Fire may yet spoil (D5.43). `other` is the vehicle, or the Gun that is pushed.

    A crew that hooks up its `gun` `boards` too, or not; one that unhooks it gives it a `facing`.
    """

    task: Task
    other: str
    gun: str | None = None
    boards: bool = False
    facing: int | None = None

    since = 2

    def __str__(self) -> str:
        what = {"hooking up": f"{self.gun} to ", "unhooking": f"{self.gun} from "}.get(self.task, "")
        return f"{self.unit} begins {self.task} {what}{self.other}."


class TaskEnded(UnitEvent, frozen=True, tag="task_ended"):
    task: Task
    spoilt: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} {'is kept from' if self.spoilt else 'has finished'} {self.task}."


class MoveReopened(UnitEvent, frozen=True, tag="move_reopened"):
    """A vehicle that has waited for its boarders, or a unit that has left one. It has `entered` so many Locations."""

    entered: int = 0

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} may still move in this MPh."


class UnitLoaded(UnitEvent, frozen=True, tag="unit_loaded"):
    """`other` is the vehicle."""

    other: str
    rider: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} boards {self.other} as a {'Rider' if self.rider else 'Passenger'}."


class UnitUnloaded(UnitEvent, frozen=True, tag="unit_unloaded"):
    """It is no longer aboard, whatever the cause, and stands in the vehicle's Location."""

    bailed: bool = False

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} {'Bails Out' if self.bailed else 'is on foot'}."


class TimeSpent(UnitEvent, frozen=True, tag="time_spent"):
    """MF or MP that pass while it waits for another, or is carried by one. They draw no fire."""

    cost: Number

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} counts as having spent {self.cost} more meanwhile."


class GunHooked(UnitEvent, frozen=True, tag="gun_hooked"):
    """`other` is the vehicle."""

    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is hooked up to {self.other}."


class GunUnhooked(UnitEvent, frozen=True, tag="gun_unhooked"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is unhooked."


class GunPushed(UnitEvent, frozen=True, tag="gun_pushed"):
    """A Manhandling DR by the `units`, to take a Gun into `to`. `needs` is its M#."""

    units: tuple[str, ...]
    to: str
    needs: int
    final: Number
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        outcome = "goes" if self.final < self.needs else "just goes" if self.final == self.needs else "will not go"
        return f"{self.unit} {outcome} into {self.to}: {self.final} against M{self.needs}{itemised(self.modifiers)}."
