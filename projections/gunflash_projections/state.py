"""A game's state: its projections side by side, each shown only the events that it wants."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

from gunflash_events.base import Event
from gunflash_events.scenario import Scenario
from gunflash_projections.fold import Handler, Projection
from gunflash_projections.turn import TurnTrack

Routes = dict[type[Event], list[tuple[str, Handler]]]


@dataclass
class State:
    """Each game adds its projections as fields. `viewer` is None in the referee's state, which knows all."""

    scenario: Scenario
    viewer: str | None = None
    seq: int = 0
    turn: TurnTrack = field(default_factory=TurnTrack)

    _routes_by_game: ClassVar[dict[type["State"], Routes]] = {}

    def fold(self, events: Iterable[Event]) -> Self:
        routes, parts = self._routes, self.__dict__
        for event in events:
            for name, handler in routes.get(type(event), ()):
                handler(parts[name], event)
            self.seq = event.seq
        return self

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: part.copy() if isinstance(part, Projection) else part for name, part in self.__dict__.items()
        }
        return twin

    def opponent(self, side: str) -> str:
        return next(other for other in self.scenario.sides if other != side)

    @cached_property
    def _routes(self) -> Routes:
        if type(self) not in self._routes_by_game:
            routes: Routes = defaultdict(list)
            for name, part in self.__dict__.items():
                for event_type, found in part.handlers.items() if isinstance(part, Projection) else ():
                    routes[event_type] += [(name, handler) for handler in found]
            self._routes_by_game[type(self)] = dict(routes)
        return self._routes_by_game[type(self)]
