"""What a scenario says had happened before it opens in the middle of a Player Turn."""

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event, Number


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
