"""A game's past as the page takes it: steps for the timeline, a frame for each, and the reasons behind an event."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from gunflash.table import advice, whose
from gunflash.table.tags import tags_of
from gunflash.table.topics import Json
from gunflash_engine.judging import unchecked
from gunflash_engine.kit.ruleset import ruleset_named
from gunflash_engine.review import story
from gunflash_engine.review.audit import audit, audit_as
from gunflash_engine.review.why import explain
from gunflash_engine.session.play import Play
from gunflash_events import consent
from gunflash_events.base import Event
from gunflash_events.common import GameEnded, PhaseBegan, PhaseEnded
from gunflash_events.store import Store
from gunflash_projections.clock import ENDED, SETUP
from gunflash_projections.history import ROOT, History

_ROUTINE = (consent.SidePassed, consent.OrderHeld, consent.StakesTold)
"""Table talk that comes with every hex of a double-blind move, and is stepped over."""
_SOUND: WeakKeyDictionary[Store, set[str]] = WeakKeyDictionary()
"""The lines of each open log that an audit has passed, so that the next one judges only the new orders."""


def heading(history: History[Any]) -> Json:
    """What holds for the whole game."""
    state = history.state
    scenario, phases = state.scenario, ruleset_named(state.scenario.ruleset).sequence.turn
    return {
        "title": scenario.title or " against ".join(scenario.sides),
        "sides": scenario.sides,
        "viewer": state.viewer,
        "phases": [{"name": phase.name, "title": phase.title} for phase in phases],
        "kinds": story.kinds(scenario.ruleset),
        "tableDice": scenario.dice == "table",
        "tracker": getattr(scenario, "tracking", None) == "counters",
    }


def steps(history: History[Any], first_line: int = 0) -> Iterator[Json]:
    """A step is an order, or the part of one that falls in one phase. Its `seq` is that of its last event."""
    after = {ROOT: (0, "", SETUP)}
    after_line = after[ROOT]
    bare_verbs: dict[str, str] = {}  # most of a long game is `next`
    for index, line in enumerate(history.lines):
        moment, wanted = after[history.parent(index)], index >= first_line
        words = (bare_verbs.get(line.order) or story.order_in_words(history, index)) if wanted else ""
        if line.order.isalpha():
            bare_verbs[line.order] = words
        left_out = unchecked.by_event(unchecked.in_line(history, index) if wanted else ())
        for number, events in enumerate(_by_phase(line.events)):
            moment = _moment_after(events, moment)
            if wanted:
                turn, attacker, phase = moment if history.is_order(index) else after_line
                yield {
                    "seq": events[-1].seq,
                    "turn": turn,
                    "attacker": attacker,
                    "phase": phase,
                    "by": line.by,
                    "order": "" if number else line.order,
                    "words": "" if number else words,
                    "routine": isinstance(events[0], _ROUTINE),
                    "events": [
                        told(event, advice.retold(history, left_out.get(event.seq, ()))) | tags
                        for event, tags in zip(events, tags_of(history, events), strict=True)
                    ],
                }
        after[index] = after_line = moment


def undone(history: History[Any]) -> list[int]:
    """The events of orders that have been taken back or cut short."""
    kept = {index: len(events) for index, events in history.path(history.tip)}
    orders = ((index, line) for index, line in enumerate(history.lines) if history.is_order(index))
    return [seq for index, line in orders for seq in range(line.first + kept.get(index, 0), line.last + 1)]


def told(event: Event, left_out: Sequence[str] = ()) -> Json:
    marks = event.rule, "" if event.basis == "enforced" else event.basis, "assumed" if event.assumed else ""
    cited = "" if event.rule.startswith("gunflash.") else ", ".join(filter(None, marks))
    line = {"seq": event.seq, "type": event.type, "text": advice.said(event), "rule": cited}
    return line | {"unchecked": list(left_out)} if left_out else line


def frame(history: History[Any], seq: int) -> Json:
    state = history.at(seq)
    ruleset, clock = ruleset_named(state.scenario.ruleset), state.clock
    summary = groupby(ruleset.position(state).summary(), key=itemgetter(0))
    return {
        "turn": clock.number,
        "turnInWords": state.turn_in_words,
        "attacker": clock.attacker,
        "phase": clock.phase,
        "whose": whose.at(history, seq),
        "picture": ruleset.picture(state) if ruleset.picture else "",
        "summary": [(label, tuple(map(itemgetter(1), lines))) for label, lines in summary],
    }


def reasons(history: History[Any], seq: int, in_force: Container[int] | None = None) -> Json:
    """Other events are given by number, since the page has them."""
    why = explain(history, seq, in_force)
    return {
        "order": why.order,
        "rule": why.rule and f"{why.rule.id} ({why.rule.status}): {why.rule.summary}",
        "dice": [roll.seq for roll in why.dice],
        "modifiers": [str(modifier) for modifier in why.modifiers],
        "unchecked": advice.retold(history, why.unchecked),
        "causes": [cause.event.seq for cause in why.causes],
    }


def audited(play: Play, meanwhile: Callable[[], object] = lambda: None, after: int = 0) -> list[Json]:
    """Findings `after` an event. The audit has histories of its own, so the game may be played on in `meanwhile`."""
    sound, history = _SOUND.setdefault(play.log, set()), play.history.first(len(play.history.lines))
    sound.update(line.hash for line in history.lines if line.last <= after)
    if play.ruleset.evidence:
        report = play.ruleset.evidence(play.seen)
    elif play.view:
        report = audit_as(history, play.view, play.seen.first(len(play.seen.lines)), lambda _: meanwhile(), sound)
    else:
        report = audit(history, lambda _: meanwhile(), sound)
    return [
        {"seq": found.seq, "kind": found.kind, "text": found.text, "rule": found.rule, "serious": found.serious}
        for found in report.findings
        if found.seq > after
    ]


def _by_phase(events: Sequence[Event]) -> list[Sequence[Event]]:
    ends = [number for number, event in enumerate(events) if number and isinstance(event, PhaseEnded)]
    return [events[start:end] for start, end in pairwise((0, *ends, len(events)))]


def _moment_after(events: Sequence[Event], moment: tuple[int, str, str]) -> tuple[int, str, str]:
    for event in events:
        if isinstance(event, PhaseBegan):
            moment = event.turn, event.attacker, event.phase
        elif isinstance(event, GameEnded):
            moment = *moment[:2], ENDED
    return moment
