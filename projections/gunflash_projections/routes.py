"""Which projections each event concerns, worked out once for a game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from msgspec import Struct

from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan, Recalled
from gunflash_projections.fold import Fact, Handler, Projection, Reset, Topic

Resets = int
"""A set of a game's resets, with one bit for each."""

EVERY_RESET: Resets = -1


class Route(Struct, frozen=True):
    """What an event sets off, each with the name of its projection. It `unsettles` the resets of those `handled`."""

    resets: Resets
    handlers: tuple[tuple[str, Handler], ...]
    in_phase: tuple[tuple[str, Handler], ...]
    handled: frozenset[str]
    unsettles: Resets


class Routes:
    def __init__(self, parts: Mapping[str, Projection], facts: Mapping[str, Fact]) -> None:
        self.parts = tuple(parts)
        handlers: dict[Topic, list[tuple[str, Handler]]] = defaultdict(list)
        resets: dict[Topic, list[tuple[str, Reset]]] = defaultdict(list)
        for name, part in parts.items():
            for topic, own_handlers in part.handlers.items():
                handlers[topic] += [(name, handler) for handler in own_handlers]
            for topic, own_resets in part.resets.items():
                resets[topic] += [(name, reset) for reset in own_resets]
        for name in dict.fromkeys(fact.part for fact in facts.values()):
            handlers[Recalled].append((name, partial(_recall, facts, name)))
        every_reset = dict.fromkeys(reset for some in resets.values() for reset in some)
        self._bits = {reset: 1 << number for number, reset in enumerate(every_reset)}
        self._listed: dict[Resets, list[tuple[str, Reset]]] = {}
        of_part: dict[str, Resets] = defaultdict(int)
        for (name, _), bit in self._bits.items():
            of_part[name] |= bit

        def route(topic: Topic) -> Route:
            topics: list[Topic] = [PhaseBegan, topic] if isinstance(topic, str) else [topic]
            called = tuple(handler for each in topics for handler in handlers[each])
            due = {self._bits[reset] for each in topics for reset in resets[each]}
            handled = frozenset(name for name, _ in called)
            plain = tuple(each for each in called if "phase" not in getattr(each[1], "__annotations__", ()))
            in_phase = tuple(each for each in called if each not in plain)
            return Route(sum(due), plain, in_phase, handled, sum(of_part[name] for name in handled))

        self.by_topic = {topic: route(topic) for topic in {*handlers, *resets}}

    def listed(self, resets: Resets) -> list[tuple[str, Reset]]:
        if resets not in self._listed:
            self._listed[resets] = [reset for reset, bit in self._bits.items() if bit & resets]
        return self._listed[resets]

    def changed_by(self, events: Iterable[Event], unsettled: Resets) -> set[str]:
        """The projections that folding these events could change."""
        names, resets = set[str](), 0
        for event in events:
            if route := self.by_topic.get(type(event)):
                route = self.by_topic.get(event.phase, route) if type(event) is PhaseBegan else route
                names |= route.handled
                resets |= route.resets
        return names.union(dict(self.listed(resets & unsettled)))


def _recall(facts: Mapping[str, Fact], name: str, part: Projection, event: Recalled) -> None:
    if facts[event.fact].part == name:
        facts[event.fact].fold(part, event)
