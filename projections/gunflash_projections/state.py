"""A game's state: its projections side by side, each shown only the events that it wants."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan
from gunflash_events.scenario import Scenario
from gunflash_projections.board_reader import BoardReader, no_boards
from gunflash_projections.clock import Clock
from gunflash_projections.fold import Fact, Projection, Topic
from gunflash_projections.owed import Owed
from gunflash_projections.routes import EVERY_RESET, Resets, Route, Routes


@dataclass(repr=False)
class State:
    """Each game adds its projections as fields. `viewer` is None in the referee's state, which knows all."""

    scenario: Scenario
    viewer: str | None = None
    read_board: BoardReader = no_boards
    seq: int = 0
    clock: Clock = field(default_factory=Clock)
    owed: Owed = field(default_factory=Owed)
    _unsettled: Resets = field(default=EVERY_RESET, init=False, compare=False)

    facts: ClassVar[Mapping[str, Fact]] = {}
    """What a scenario's `start.so_far` may state, by its keys."""
    _routes_by_game: ClassVar[dict[type["State"], Routes]] = {}

    def fold(self, events: Iterable[Event]) -> Self:
        """If an event cannot be folded, `seq` is left at it."""
        return self._fold(events, self._routes.by_topic)

    def fold_many(self, events: Sequence[Event]) -> Self:
        """It comes to the same, but spares the work that a later one of the events would wipe out."""
        count = self._routes.skimmable(events)
        return self._fold(events[:count], self._routes.skimming).fold(events[count:])

    def _fold(self, events: Iterable[Event], routes: Mapping[Topic, Route]) -> Self:
        parts, owed, unsettled, event = self.__dict__, self.owed, self._unsettled, None
        route_of, any_phase = routes.get, routes[PhaseBegan]
        parts.pop("_answers", None)
        try:
            for event in events:
                if owed.due:
                    owed.meet(event)
                if route := route_of(event.phase, any_phase) if type(event) is PhaseBegan else route_of(type(event)):
                    if due := route.resets & unsettled:
                        for name, reset in self._routes.listed(due):
                            reset(parts[name])
                        unsettled ^= due
                    for name, handler in route.handlers:
                        handler(parts[name], event)
                    if route.in_phase:
                        for name, handler in route.in_phase:
                            handler(parts[name], event, self.clock.phase)
                    unsettled |= route.unsettles
        finally:
            self.seq, self._unsettled = event.seq if event else self.seq, unsettled
        return self

    def copy(self) -> Self:
        return self._with_own(self._routes.parts)

    def ready_for(self, events: Iterable[Event]) -> Self:
        """A copy to fold only these events into. It shares the projections that they leave alone."""
        return self._with_own({"owed", *self._routes.changed_by(events, self._unsettled)})

    def _with_own(self, names: Iterable[str]) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = parts = self.__dict__.copy()
        parts.pop("_answers", None)
        for name in names:
            parts[name] = parts[name].copy()
        return twin

    @property
    def full(self) -> bool:
        """Whether the game's full rules are in force. Without them it stops where they begin, for the players' word."""
        return self.scenario.full

    @property
    def turn_in_words(self) -> str:
        """`Turn 2`; under the full rules, `Turn 2 of 6`."""
        turns = self.scenario.turns
        if not self.full or not turns:
            return f"Turn {self.clock.number}"
        length = f"{turns - 1}½".removeprefix("0") if self.scenario.ends_midway else turns
        return f"Turn {self.clock.number} of {length}"

    def opponent(self, side: str) -> str:
        sides = self.scenario.sides
        return sides[1] if sides[0] == side else sides[0]

    @cached_property
    def _routes(self) -> Routes:
        if type(self) not in self._routes_by_game:
            parts = {name: part for name, part in self.__dict__.items() if isinstance(part, Projection)}
            self._routes_by_game[type(self)] = Routes(parts, self.facts)
        return self._routes_by_game[type(self)]
