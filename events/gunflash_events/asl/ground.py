"""The map as play changes it: terrain, Fortifications, wrecks, and the players' rulings on LOS."""

from typing import Literal

from gunflash_events.asl.scenario import Level, Terrain
from gunflash_events.base import Event, Supposition, Value

WorkType = Literal["foxhole", "trench", "pillbox", "wire", "mines", "roadblock", "wreck"]


class Work(Value, frozen=True):
    """A Fortification or a wreck. A pillbox's `tem` is within its arc and outside it, and its `capacity` in squads."""

    type: WorkType
    at: str
    owner: str | None = None
    hidden: bool = False
    tem: tuple[int, int] | None = None
    facing: int | None = None
    capacity: int | None = None

    def __str__(self) -> str:
        return f"{'hidden ' * self.hidden}{self.type} in {self.at}"


class WorkPlaced(Event, frozen=True, tag="work_placed"):
    work: Work

    def __str__(self) -> str:
        return f"Placed: {self.work}."


class WorkRevealed(Event, frozen=True, tag="work_revealed"):
    work: Work

    commits = True

    def __str__(self) -> str:
        return f"Revealed: {self.work}."


class WorkRemoved(Event, frozen=True, tag="work_removed"):
    work: Work

    def __str__(self) -> str:
        return f"Removed: {self.work}."


class TerrainChanged(Event, frozen=True, tag="terrain_changed"):
    at: str
    terrain: Terrain

    def __str__(self) -> str:
        return f"{self.at} is now {self.terrain}."


class LevelStated(Event, frozen=True, tag="level_stated"):
    """The players' word on the height of a hex, as on a board that has no LOS data."""

    since = 2

    at: str
    level: Level

    def __str__(self) -> str:
        return f"{self.at} is at level {self.level}."


class LosRuled(Event, frozen=True, tag="los_ruled"):
    """The players' word on the terrain between two Locations. It holds both ways from then on."""

    origin: str
    target: str
    clear: bool
    hindrance: int | None = None

    def __str__(self) -> str:
        hindrance = "" if self.hindrance is None else f", with a terrain Hindrance of +{self.hindrance}"
        return f"The LOS between {self.origin} and {self.target} is {'clear' if self.clear else 'blocked'}{hindrance}."


class FloorSupposed(Supposition, frozen=True):
    """An order names a floor that the scenario says nothing of."""

    at: str
