"""Which projections each event concerns, worked out once for a game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from gunflash_events.base import Event
from gunflash_events.common import PhaseBegan, Recalled
from gunflash_projections.fold import Fact, Handler, Projection, Reset, Topic, wants_phase

Resets = int
"""A set of a game's resets, with one bit for each."""

EVERY_RESET: Resets = -1


class Route(Struct, frozen=True):
    """What an event sets off, each with the name of its projection. Those `in_phase` are told the phase too.

    It `unsettles` the resets of every projection that is `handled`, so that they are due again.
    """

    resets: Resets
    handlers: tuple[tuple[str, Handler], ...]
    in_phase: tuple[tuple[str, Handler], ...]
    handled: frozenset[str]
    unsettles: Resets


class Routes:
    """`skimming` is `by_topic` without the handlers whose work lasts only `until` some phase."""

    def __init__(self, parts: Mapping[str, Projection], facts: Mapping[str, Fact]) -> None:
        self.parts = tuple(parts)
        self._handlers = _by_topic({name: part.handlers for name, part in parts.items()})
        self._resets = _by_topic({name: part.resets for name, part in parts.items()})
        for name in dict.fromkeys(fact.part for fact in facts.values()):
            self._handlers[Recalled].append((name, partial(_recall, facts, name)))
        every_reset = dict.fromkeys(reset for some in self._resets.values() for reset in some)
        self._bits = {reset: 1 << number for number, reset in enumerate(every_reset)}
        self._listed: dict[Resets, list[tuple[str, Reset]]] = {}
        passing = [(topic, until) for topic, some in self._handlers.items() for _, f in some if (until := _until(f))]
        self._wiping = {until for _, until in passing}
        self.by_topic = {topic: self._route(topic, skims=False) for topic in {*self._handlers, *self._resets}}
        self.skimming = self.by_topic | {topic: self._route(topic, skims=True) for topic, _ in passing}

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

    def skimmable(self, events: Sequence[Event]) -> int:
        """How many of the first events are followed by the start of every phase that a handler's `until` names."""
        ahead = set(self._wiping)
        for number in reversed(range(len(events))) if ahead else ():
            if type(event := events[number]) is PhaseBegan:
                ahead.discard(event.phase)
                if not ahead:
                    return number
        return 0

    def _route(self, topic: Topic, *, skims: bool) -> Route:
        topics: list[Topic] = [PhaseBegan, topic] if isinstance(topic, str) else [topic]
        called = [(name, f) for each in topics for name, f in self._handlers[each] if not (skims and _until(f))]
        in_phase = tuple((name, f) for name, f in called if wants_phase(f))
        handled = frozenset(name for name, _ in called)
        return Route(
            sum({self._bits[reset] for each in topics for reset in self._resets[each]}),
            tuple(each for each in called if each not in in_phase),
            in_phase,
            handled,
            sum(bit for (name, _), bit in self._bits.items() if name in handled),
        )


def _by_topic(of_parts: Mapping[str, Mapping[Topic, Sequence[Any]]]) -> defaultdict[Topic, list[tuple[str, Any]]]:
    found: defaultdict[Topic, list[tuple[str, Any]]] = defaultdict(list)
    for name, own in of_parts.items():
        for topic, methods in own.items():
            found[topic] += [(name, method) for method in methods]
    return found


def _until(handler: Handler) -> str | None:
    return getattr(handler, "until", None)


def _recall(facts: Mapping[str, Fact], name: str, part: Projection, event: Recalled) -> None:
    if facts[event.fact].part == name:
        facts[event.fact].fold(part, event)
