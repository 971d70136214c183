"""A game's events with their place in it, and the filters that `log` and `export` share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import Struct

from gunflash_engine.judging import unchecked
from gunflash_engine.judging.moments import seq_at
from gunflash_engine.kit.catalogue import rules_under
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.reports import Unchecked
from gunflash_engine.session import queries
from gunflash_engine.session.play import Play
from gunflash_events import common, consent
from gunflash_events.base import DECLARED, Event, event_types, plain
from gunflash_events.errors import Unusable
from gunflash_events.line import Line
from gunflash_projections.clock import SETUP
from gunflash_projections.history import ROOT, History

_MARKS = (common.OrderUndone, common.OrderRedone, common.OrderInterrupted)


class Entry(NamedTuple):
    """An event, the order that it came of, and the phase that it fell in."""

    event: Event
    line: Line
    turn: int
    attacker: str
    phase: str
    undone: bool
    unchecked: Sequence[Unchecked] = ()


class Excerpt(NamedTuple):
    """What a selection takes from one game. All of it is to be read from `play.seen`, the viewer's history.

    A format that is slow to write calls `advance` with each count of entries done. One that cannot hold
    all that was asked for says so through `warn`.
    """

    play: Play
    selection: "Selection"
    entries: Sequence[Entry]
    advance: Callable[[int], object] = lambda _: None
    warn: Callable[[str], object] = lambda _: None

    @property
    def game(self) -> str:
        return self.play.log.lines[0].game or ""


class Selection(Struct, frozen=True, kw_only=True):
    """`everything` adds what was taken back or interrupted, and the undos and redos themselves.

    With `keep_marks`, undos, redos and interruptions pass every filter.
    """

    everything: bool = False
    keep_marks: bool = False
    at: str | None = None
    turn: int | None = None
    phase: str | None = None
    side: str | None = None
    unit: str | None = None
    hex: str | None = None
    type: str | None = None
    rule: str | None = None

    @property
    def filtered(self) -> bool:
        filters = self.turn, self.phase, self.side, self.unit, self.hex, self.type, self.rule
        return any(value is not None for value in filters)

    def history(self, play: Play) -> History[Any]:
        """The viewer's history, up to the end of the order that `at` falls in."""
        if self.at is None:
            return play.seen
        return play.seen.first(play.seen.index_of(seq_at(play.seen, self.at)) + 1)

    def entries(self, play: Play, after: int = 0) -> list[Entry]:
        last = play.seen.seq if self.at is None else seq_at(play.seen, self.at)
        tests, marks = list(self._tests(play)), _MARKS if self.keep_marks else ()
        chosen = (
            entry
            for entry in _entries(self.history(play), self.everything)
            if after < entry.event.seq <= last
            and (isinstance(entry.event, marks) or all(test(entry) for test in tests))
        )
        return list(_with_unchecked(play.seen, chosen))

    def excerpts(self, plays: Sequence[Play]) -> list[Excerpt]:
        """A filter may name a unit, side or phase that only some of the games have. The others give no event."""
        excerpts, errors = [], []
        for play in plays:
            try:
                excerpts.append(Excerpt(play, self, self.entries(play)))
            except Unusable as error:
                excerpts.append(Excerpt(play, self, ()))
                errors.append(error)
        if len(errors) == len(plays):
            raise errors[0]
        return excerpts

    def record(self, entry: Entry) -> dict[str, Any]:
        """An event as `do` shows it; with `everything`, marked as undone or not."""
        record = record_of(entry.event, entry.unchecked)
        return record | {"undone": entry.undone} if self.everything else record

    def _tests(self, play: Play) -> Iterator[Callable[[Entry], bool]]:
        if self.turn is not None:
            yield lambda entry: entry.turn == self.turn
        if self.phase is not None:
            phase = one_of(self.phase, "a phase", (SETUP, *play.ruleset.sequence.phases))
            yield lambda entry: entry.phase == phase
        if self.side is not None:
            side = one_of(self.side, "a side in this game", play.seen.state.scenario.sides)
            yield lambda entry: side in (entry.line.by, getattr(entry.event, "by", None))
        if self.type is not None:
            tags = [str(kind.__struct_config__.tag) for kind in (*event_types(common, consent), *play.ruleset.events)]
            tag = one_of(self.type, "a type of event", tags)
            yield lambda entry: entry.event.type == tag
        if self.unit is not None:
            unit = one_of(self.unit, "a unit in this game", plain(queries.position(play)).get("units", ()))
            yield lambda entry: unit in _words(plain(entry.event))
        if self.hex is not None:
            floors = ("", *(f"h{floor}" for floor in range(10)))
            places = {name + floor for name in _as_hex(self.hex) for floor in floors}
            yield lambda entry: not places.isdisjoint(_words(plain(entry.event)))
        if self.rule is not None:
            ids = {rule.id for rule in rules_under(self.rule)}
            yield lambda entry: not ids.isdisjoint(_words(plain(entry.event)))


def _as_hex(word: str) -> list[str]:
    """The ways that a log might spell it: a board's name in front is in lower case, and so is the `h` of a floor."""
    name = re.sub(r"([A-Z]-?\d+)H(?=\d$)", r"\1h", word.removeprefix("@").lstrip("0").upper())
    return [name[:cut].lower() + name[cut:] for cut, letter in enumerate(name) if letter.isupper()]


def record_of(event: Event, left_out: Sequence[Unchecked]) -> dict[str, Any]:
    """An event as JSON. It has `unchecked` only if something was."""
    record: dict[str, Any] = plain(event)
    return record | {"unchecked": plain(left_out)} if left_out else record


def sentence(event: Event) -> str:
    """An event, with the rule behind it and anything that makes it less than the engine's own ruling."""
    routine = event.rule.startswith("gunflash.") or isinstance(
        event, common.PhaseBegan | common.PhaseEnded | common.GameEnded
    )
    marks = [event.rule] if event.rule and not routine else []
    if event.basis != "enforced" and (marks or event.rule == DECLARED) and not isinstance(event, common.ReasonGiven):
        marks.append(event.basis)
    if event.assumed:
        marks.append("assumed")
    return f"{event} ({', '.join(marks)})" if marks else str(event)


def _entries(history: History[Any], everything: bool) -> Iterator[Entry]:
    in_force = {event.seq for event in history.in_force()}
    start = next((event for event in history.lines[0].events if isinstance(event, common.PhaseBegan)), None)
    phase_after = {ROOT: (start.turn, start.attacker, start.phase) if start else (0, "", SETUP)}
    for index, line in enumerate(history.lines):
        moment = phase_after[history.parent(index)]
        for event in line.events:
            if isinstance(event, common.PhaseBegan):
                moment = event.turn, event.attacker, event.phase
            if everything or event.seq in in_force:
                yield Entry(event, line, *moment, history.is_order(index) and event.seq not in in_force)
        phase_after[index] = moment


def _with_unchecked(history: History[Any], entries: Iterable[Entry]) -> Iterator[Entry]:
    for first, of_line in groupby(entries, key=lambda entry: entry.line.first):
        left_out = unchecked.by_event(unchecked.in_line(history, history.index_of(first)))
        yield from (entry._replace(unchecked=left_out.get(entry.event.seq, ())) for entry in of_line)


def _words(value: object) -> Iterator[str]:
    """Every string in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
