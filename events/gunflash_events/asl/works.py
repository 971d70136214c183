"""Wall Advantage, pillboxes, Demolition Charges and Clearance."""

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Modifier, itemised


class WallDenied(UnitEvent, frozen=True, tag="wall_denied"):
    """An enemy has Wall Advantage over a hexside of its hex. A hidden unit that `yielded` may take it back."""

    yielded: bool = False

    since = 2

    def __str__(self) -> str:
        if self.yielded:
            return f"{self.unit} gives up Wall Advantage to stay hidden, unless '{self.unit} advantage' is given now."
        return f"{self.unit} is denied Wall Advantage."


class WallOpened(UnitEvent, frozen=True, tag="wall_opened"):
    """The enemy that denied it Wall Advantage has it no longer."""

    since = 2

    def __str__(self) -> str:
        return f"Wall Advantage is open to {self.unit} again."


class PillboxFired(Event, frozen=True, tag="pillbox_fired"):
    at: str

    since = 2

    def __str__(self) -> str:
        return f"From now on, those in the pillbox in {self.at} are Known from outside its arc too."


class ChargeBegun(UnitEvent, frozen=True, tag="charge_begun"):
    """The `other` has spent the MF to Place a DC or to Set it, and has yet to weather the fire that this draws.

    It is meant for the `pillbox` in that hex, or else for those outside. `dud` is the least DR on which it fails.
    """

    other: str
    origin: str
    target: str
    set: bool = False
    pillbox: bool = False
    cx: bool = False
    dud: int = 12

    since = 2

    def __str__(self) -> str:
        where = f"{'against the pillbox ' * self.pillbox}in {self.target}"
        return f"{self.other} is {'Setting' if self.set else 'Placing'} {self.unit} {where}."


class ChargeArmed(ChargeBegun, frozen=True, tag="charge_armed"):
    """A DC is ready to go off. Only those that were `unconcealed` as it was Placed take its whole FP."""

    unconcealed: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = f"{'against the pillbox ' * self.pillbox}in {self.target}"
        return f"{self.unit} is {'Set' if self.set else 'Placed'} {where}{'' if self.set else ', for the AFPh'}."


class ChargeAbandoned(UnitEvent, frozen=True, tag="charge_abandoned"):
    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is not made ready, and may be tried again."


class ChargeFailed(UnitEvent, frozen=True, tag="charge_failed"):
    final: int
    dud: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is a dud: {self.final} against X{self.dud}{itemised(self.modifiers)}."


class SettingTried(UnitEvent, frozen=True, tag="setting_tried"):
    final: int
    needs: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        verdict = "succeeds" if self.final <= self.needs else "fails"
        roll = f"{self.final} against {self.needs}{itemised(self.modifiers)}"
        return f"{self.unit} tries to Set a DC: {roll}, and {verdict}."


class RubbleChecked(Event, frozen=True, tag="rubble_checked"):
    at: str
    final: int
    needs: int
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        verdict = "gives way" if self.final <= self.needs else "stands"
        return f"The building in {self.at} {verdict}: {self.final} against {self.needs}{itemised(self.modifiers)}."


class LevelRubbled(Event, frozen=True, tag="level_rubbled"):
    at: str

    since = 2

    def __str__(self) -> str:
        return f"{self.at} falls, with any level above it."


class HazardRun(UnitEvent, frozen=True, tag="hazard_run"):
    """A unit uses Hazardous Movement for the rest of the Player Turn."""

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is using Hazardous Movement."


class ClearanceBegun(UnitEvent, frozen=True, tag="clearance_begun"):
    """A unit works on the roadblock whose counter is in `block`, or else on the Set DC where it is `at`."""

    at: str
    block: str | None
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} sets about clearing {_task(self.at, self.block)}."


class ClearanceRolled(Event, frozen=True, tag="clearance_rolled"):
    at: str
    block: str | None
    side: str
    final: int
    cleared: bool
    modifiers: tuple[Modifier, ...] = ()

    since = 2

    def __str__(self) -> str:
        verdict = "succeeds" if self.cleared else "fails"
        roll = f"{self.final} against 2{itemised(self.modifiers)}"
        return f"Clearance of {_task(self.at, self.block)}: {roll}, and {verdict}."


class LaborLost(Event, frozen=True, tag="labor_lost"):
    at: str
    side: str

    since = 2

    def __str__(self) -> str:
        return f"The {self.side} Labor counter in {self.at} is removed."


def _task(at: str, block: str | None) -> str:
    return f"the roadblock in {block}" if block else f"the Set DC in {at}"
