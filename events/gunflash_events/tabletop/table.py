"""An open table, measured in inches: x runs along its width, and y away from the near edge."""

from typing import Annotated

from msgspec import Meta

from gunflash_events import scenario
from gunflash_events.base import Number, Value

Point = tuple[Number, Number]
Length = Annotated[int, Meta(ge=1, le=1000)] | Annotated[float, Meta(ge=0.01, le=1000)]


def figure(value: Number) -> str:
    """A measure to the hundredth, as a player would write it: 16, or 16.2."""
    return f"{round(value, 2) + 0:g}"


def spelt(point: Point) -> str:
    """A point as an order gives it: `16,10`."""
    return ",".join(map(figure, point))


class Table(Value, frozen=True):
    width: Length = 48
    depth: Length = 48

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth


class Scenery(Value, frozen=True):
    """Centred on `at`: a rectangle of `size`, square to the table, or a circle of `diameter`."""

    at: Point
    size: tuple[Length, Length] | None = None
    diameter: Length | None = None
    name: str = ""
    blocks_sight: bool = True
    cover: bool = True

    def __str__(self) -> str:
        return f"{self.name or 'the scenery'} at {spelt(self.at)}"


class TableScenario(scenario.Scenario, frozen=True, kw_only=True):
    table: Table = Table()
    scenery: tuple[Scenery, ...] = ()
