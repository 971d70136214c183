"""A game's events with their place in it, and the filters that `log` and `export` share."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gunflash_engine import queries
from gunflash_engine.catalogue import rules_under
from gunflash_engine.moments import seq_at
from gunflash_engine.order import one_of
from gunflash_engine.play import Play, history_of
from gunflash_events import common
from gunflash_events.base import Event, event_types, plain
from gunflash_events.line import Line
from gunflash_projections.history import ROOT, History
from gunflash_projections.turn import SETUP


class Entry(NamedTuple):
    """An event, the order that it came of, and the phase that it fell in."""

    event: Event
    line: Line
    turn: int
    phase: str
    undone: bool


@dataclass(frozen=True, kw_only=True)
class Selection:
    """`everything` adds what was taken back or interrupted, and the undos and redos themselves."""

    everything: bool = False
    at: str | None = None
    turn: int | None = None
    phase: str | None = None
    side: str | None = None
    unit: str | None = None
    hex: str | None = None
    type: str | None = None
    rule: str | None = None

    def entries(self, play: Play) -> list[Entry]:
        history, last = play.seen, play.seen.seq
        if self.at is not None:
            last = seq_at(history, self.at)
            history = history_of(history.lines[: history.index_of(last) + 1], play.viewer)
        tests = list(self._tests(play))
        return [
            entry
            for entry in _entries(history, self.everything)
            if entry.event.seq <= last and all(test(entry) for test in tests)
        ]

    def record(self, entry: Entry) -> dict[str, Any]:
        """An event as `do` shows it; with `everything`, marked as undone or not."""
        record: dict[str, Any] = plain(entry.event)
        return record | {"undone": entry.undone} if self.everything else record

    def _tests(self, play: Play) -> Iterator[Callable[[Entry], bool]]:
        if self.turn is not None:
            yield lambda entry: entry.turn == self.turn
        if self.phase is not None:
            phase = one_of(self.phase, "a phase", play.ruleset.sequence.phases)
            yield lambda entry: entry.phase == phase
        if self.side is not None:
            side = one_of(self.side, "a side in this game", play.seen.state.scenario.sides)
            yield lambda entry: side in (entry.line.by, getattr(entry.event, "by", None))
        if self.type is not None:
            tags = [str(kind.__struct_config__.tag) for kind in (*event_types(common), *play.ruleset.events)]
            tag = one_of(self.type, "a type of event", tags)
            yield lambda entry: entry.event.type == tag
        if self.unit is not None:
            unit = one_of(self.unit, "a unit in this game", plain(queries.position(play)).get("units", ()))
            yield lambda entry: unit in _words(plain(entry.event))
        if self.hex is not None:
            name = re.sub(r"(?<=\d)H", "h", self.hex.removeprefix("@").upper())
            places = {name, *(f"{name}h{floor}" for floor in range(10))}
            yield lambda entry: not places.isdisjoint(_words(plain(entry.event)))
        if self.rule is not None:
            ids = {rule.id for rule in rules_under(self.rule)}
            yield lambda entry: not ids.isdisjoint(_words(plain(entry.event)))


def _entries(history: History[Any], everything: bool) -> Iterator[Entry]:
    in_force = {event.seq for event in history.in_force()}
    phase_after = {ROOT: (0, SETUP)}
    for index, line in enumerate(history.lines):
        turn, phase = phase_after[history.parent(index)]
        for event in line.events:
            if isinstance(event, common.PhaseBegan):
                turn, phase = event.turn, event.phase
            if everything or event.seq in in_force:
                yield Entry(event, line, turn, phase, history.is_order(index) and event.seq not in in_force)
        phase_after[index] = turn, phase


def _words(value: object) -> Iterator[str]:
    """Every string in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
