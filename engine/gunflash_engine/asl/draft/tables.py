"""The shape of the tables in `asl/triggers.py`, and what each hands to the rules that it lists."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from msgspec import Struct, field

from gunflash_engine.asl.facts.rolls import DR
from gunflash_engine.kit.draft import D
from gunflash_events.asl.movement import Activity, Gait
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Event, Number
from gunflash_events.common import DiceRolled
from gunflash_projections.asl.map.hexmap import Location

P = ParamSpec("P")
T = TypeVar("T")
_Row = tuple[Callable[[D], bool] | None, Callable[[D, Any], None]]


def under_full_rules(
    rule: Callable[Concatenate[D, P], T], otherwise: Callable[Concatenate[D, P], T] | None = None
) -> Callable[Concatenate[D, P], T | None]:
    """The switch on a row of a table: one rule for `rules = "full"`, and another or none without."""

    def switched(turn: D, /, *facts: P.args, **named: P.kwargs) -> T | None:
        chosen = rule if turn.state.full else otherwise
        return chosen(turn, *facts, **named) if chosen else None

    return switched


def regardless(rule: Callable[[D], None]) -> Callable[[D, object], None]:
    """A row for a rule that goes by the position alone, whatever has just happened."""
    return lambda turn, _: rule(turn)


class After(Struct, Generic[D], frozen=True):
    """A `rule` that is applied after each of these `events`, `when` the game is in that state."""

    events: tuple[type[Event], ...]
    rule: Callable[[], Callable[[D, Any], None]]
    when: Callable[[D], bool] | None = None


class Rolled(NamedTuple):
    """A DR that has just been logged, as `event`, and not yet looked up."""

    purpose: str
    by: str
    roll: DR
    event: Event
    offboard: bool


class Expenditure(NamedTuple):
    """MF or MP that a stack has just spent where it stands."""

    stack: Sequence[Unit]
    at: Location
    cost: Number
    on: Activity


class Arrival(NamedTuple):
    """A stack has just entered a Location, in any phase. With `entrench` it goes straight into the cover there."""

    stack: Sequence[Unit]
    at: Location
    came_from: Location | None
    gait: Gait
    by_trench: bool = False
    entrench: bool = False


class MoveSteps(Struct, Generic[D], frozen=True):
    """The rules of each moment of a move, in the order that they apply."""

    may_move: tuple[Callable[[D, Unit], None], ...]
    """Guards on each unit that is to leave its Location."""
    before_step: tuple[Callable[[D, Sequence[Unit], Location | None], bool], ...]
    """Before a stack steps toward a Location, or off the map. One that returns True has taken the move over."""
    before_impulse: tuple[Callable[[D, Sequence[Unit], Location], bool], ...]
    """Likewise for a platoon, and the Location that its first vehicle is bound for."""
    vehicle_stirs: tuple[Callable[[D, Unit], None], ...]
    """A vehicle spends its first MP of the phase, or leaves the map."""
    after_spending: tuple[Callable[[D, Expenditure], None], ...]
    after_driving: tuple[Callable[[D, Unit, Location | None, Number], None], ...]
    """A vehicle has left that Location for the next, at that cost."""
    on_arrival: tuple[Callable[[D, Arrival], bool | None], ...]
    """One that returns True has left nobody for the rest to apply to."""
    under_fire: tuple[Callable[[D, Sequence[Unit]], None], ...]
    """An expenditure is resolved, and the DEFENDER's First Fire is yet to come."""
    after_resuming: tuple[Callable[[D, Sequence[DiceRolled]], None], ...]
    """An interrupted move has gone as far as it can. These were the dice of the part that was cut off."""


class Triggers(Struct, Generic[D], frozen=True, dict=True):
    after_event: tuple[After[D], ...]
    after_dr: tuple[Callable[[D, Rolled], None], ...]
    after_order: tuple[Callable[[D], None], ...]
    """An order's own effects are over, though it may have come to owe a decision."""
    of_a_move: Callable[[], MoveSteps[D]]
    _by_type: dict[type[Event], list[_Row[D]]] = field(default_factory=dict)

    @cached_property
    def move(self) -> MoveSteps[D]:
        return self.of_a_move()

    def following(self, kind: type[Event]) -> list[_Row[D]]:
        if kind not in self._by_type:
            self._by_type[kind] = [(row.when, row.rule()) for row in self.after_event if issubclass(kind, row.events)]
        return self._by_type[kind]
