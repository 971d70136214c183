"""A game in play: its log, its history, and the orders that add to both."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Self

from msgspec.structs import replace

from gunflash_engine.judging import opening, unchecked
from gunflash_engine.judging.judge import AnyDraft, begin, carry_out, editions_allowing
from gunflash_engine.kit.corrections import revision
from gunflash_engine.kit.dice import Abandoned, RollCall, RollNeeded, Throw, Thrower, no_dice, table_dice
from gunflash_engine.kit.document import Document
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.reports import Unchecked
from gunflash_engine.kit.ruleset import AnyRuleset, ruleset_named
from gunflash_engine.session import commitment
from gunflash_engine.session.asking import Asking
from gunflash_events.base import Event, Value, witnesses
from gunflash_events.common import DiceRolled, OrderAbandoned, OrderRedone, OrderUndone, PhaseEnded
from gunflash_events.errors import Missing, Unusable
from gunflash_events.line import Decoder, Line, Lines, Stored
from gunflash_events.scenario import GameCreated
from gunflash_events.store import MemoryLog, NewStore, StaleHead, Store
from gunflash_events.swaps import Swapped
from gunflash_events.version import FORMAT, PROGRAM
from gunflash_projections.board_reader import BoardReader, no_boards
from gunflash_projections.history import History
from gunflash_projections.state import State
from gunflash_projections.view import ONLOOKER, View

UNDO = "gunflash.undo"


class Ruling(Value, frozen=True):
    """What an order came to. `roll` is the roll at which a dry run stopped."""

    events: tuple[Event, ...]
    notices: tuple[str, ...] = ()
    roll: RollCall | None = None
    unchecked: tuple[Unchecked, ...] = ()


def decoder_for(ruleset: str) -> Decoder:
    return ruleset_named(ruleset).decoder


def new_line(order: str, events: Sequence[Event], by: str | None = None, viewer: str | None = None) -> Line:
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return Stored(FORMAT, PROGRAM, now, order, tuple(events), by, viewer, revision=revision())


def has_told(line: Line, side: str | None) -> bool:
    """Whether a side has learnt something by an order. A roll or a reveal that it did not see does not count."""
    return any(event.commits and (side is None or event.visible_to(side)) for event in line.events)


def first_line(document: Document) -> Line:
    return first_line_and_notices(document)[0]


def first_line_and_notices(document: Document) -> tuple[Line, tuple[str, ...]]:
    ruleset, events, notices = opening.opening_events(document)
    line = replace(new_line("", events), game=os.urandom(16).hex(), ruleset=ruleset.name)
    return line, (*document.notices, *notices)


def history_of(lines: Sequence[Line], viewer: str | None = None, read_board: BoardReader = no_boards) -> History[Any]:
    created = lines[0].events[0]
    if not isinstance(created, GameCreated) or created.scenario.ruleset != lines[0].ruleset:
        file = lines if isinstance(lines, Lines) else Lines("The log")
        raise file.damaged(file.number(0), "it does not create a game")
    return History(ruleset_named(created.scenario.ruleset).blank(created.scenario, viewer, read_board), lines)


def opening_history(document: Document) -> History[Any]:
    """A scenario's game before its first order, with no log."""
    return history_of([first_line(document)], None, document.read_board)


class Play:
    """Orders are judged on the referee's history. With a `viewer`, all that comes back is from its view."""

    def __init__(self, log: Store, viewer: str | None = None, read_board: BoardReader = no_boards) -> None:
        self.log, self.viewer, self.read_board = log, viewer, read_board
        self.opening_notices: tuple[str, ...] = ()
        self._rebuild()

    @classmethod
    def create(cls, document: Document, new_store: NewStore = MemoryLog.create, viewer: str | None = None) -> Self:
        line, notices = first_line_and_notices(document)
        play = cls(new_store([line], decoder_for), viewer, document.read_board)
        play.opening_notices = notices
        return play

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.log.lines[0].ruleset or "")

    @property
    def asking(self) -> Asking:
        return Asking(self.history, self.seen, self.viewer)

    def reload(self) -> None:
        self.log.load()
        self._rebuild()

    def do(self, text: str, thrower: Thrower) -> Ruling:
        """A side that does not give a roll which may have told it a secret is held to the order: see `commitment`."""
        if self.history.state.scenario.dice == "table":
            thrower = table_dice(thrower)

        telling: list[RollCall] = []

        def throw(call: RollCall) -> Throw:
            foreseen = self.asking.foreseen(call, draft)
            if self.viewer and (not foreseen or commitment.has_probed(draft)):
                telling.append(call)
            return thrower(self.asking.worded(call, foreseen, draft, text))

        draft = begin(self.history, text, throw, viewer=self.viewer)
        commitment.check(self.seen, self.viewer, draft)
        try:
            self._judge(draft)
        except RollNeeded as needed:
            if telling:
                self._commit(draft)
            call = needed.call
            example = f"roll {call.name}={call.dice.example}"
            raise Refused("gunflash.dice", f"{call}. Add it to the order, as in: {example}") from None
        except (Abandoned, Missing):
            if telling:
                self._commit(draft)
            self._abandon(draft)
            raise
        stored = self._append([new_line(draft.order.text, draft.events, draft.side, self.viewer)])
        left_out = unchecked.in_line(self.seen, len(self.seen.lines) - 1) if stored else ()
        return Ruling(stored, tuple(draft.notices), unchecked=left_out)

    def roll_due(self, text: str) -> RollCall | None:
        """The first roll that `do` would ask for. It may tell a secret, so it is only for a side that is held to it."""
        draft = begin(self.history, text, no_dice, viewer=self.viewer)
        commitment.check(self.seen, self.viewer, draft)
        try:
            self._judge(draft)
        except RollNeeded as needed:
            return self.asking.worded(needed.call, self.asking.foreseen(needed.call, draft), draft, text)
        return None

    def dry_run(self, text: str, state: State | None = None, *, limits: bool = True) -> Ruling:
        """The ruling up to the first roll that is not typed. It knows only what the viewer knows.

        A caller that does not tell what is `unchecked` need not have the `limits` loaded and tested.
        """
        history = History(state, ()) if state else self.seen
        draft, call = begin(history, text, no_dice, viewer=self.viewer, seq=self.seen.seq), None
        try:
            carry_out(draft)
        except RollNeeded as needed:
            call = self.asking.typable(needed.call, text)
        except Refused as refusal:
            raise self._explained(refusal, draft, history) from None
        if draft.discreet:
            return Ruling((), ("What it comes to is not shown before the order is given.",), None)
        events = [event for event in draft.events if not self.viewer or event.visible_to(self.viewer)]
        left_out = unchecked.in_events(history, history.tip, events) if limits else ()
        return Ruling(tuple(events), tuple(draft.notices), call, left_out)

    def undo(self, count: int, reason: str | None) -> tuple[Event, ...]:
        """Take back the last orders in force, all of them or none."""
        latest = islice(self.history.path(self.history.tip), max(0, min(count, len(self.history.lines))))
        orders = [self.history.lines[index] for index, _ in latest if index]
        reason = (reason or "").strip() or None
        if count == 1 and orders and self._has_lost_a_chance_by(orders[0]):
            if not reason:
                raise Refused(UNDO, f"It was {orders[0].by} who ended the phase: give a reason.")
        else:
            self._check_own(orders, count, "take back")
        if not reason and (held := commitment.held_to(self.seen, self.viewer)):
            raise Refused(UNDO, f"{self.viewer} is held to '{held}': give a reason.")
        for line in orders[:count]:
            if not reason and has_told(line, self.viewer):
                raise Refused(UNDO, f"'{line.order}' rolled dice or revealed something: give a reason.")
        return self._mark("undo", [(OrderUndone(line.first, reason), line) for line in orders[:count]])

    def redo(self, count: int) -> tuple[Event, ...]:
        orders = self.history.redoable
        self._check_own(orders, count, "restore")
        return self._mark("redo", [(OrderRedone(line.first), line) for line in orders[:count]])

    def _has_lost_a_chance_by(self, line: Line) -> bool:
        """By mail, a mover may end a phase before the viewer has had the log, and the chance to react."""
        if not self.viewer or line.by in (None, self.viewer) or not any(type(e) is PhaseEnded for e in line.events):
            return False
        clock = self.history.at(line.first - 1).clock
        phase = self.ruleset.sequence.phases.get(clock.phase)
        return bool(phase and phase.has_reactions and line.by == clock.attacker)

    def _check_own(self, orders: Sequence[Line], count: int, doing: str) -> None:
        if count < 1:
            raise Unusable(f"Give 1 or more orders to {doing}, not {count}.")
        if self.viewer:
            own = next((n for n, line in enumerate(orders) if line.by != self.viewer), len(orders))
            if count > own:
                raise Refused(UNDO, f"{self.viewer} can {doing} only its own orders since the last of anyone else.")
        if count > len(orders):
            there = f"are only {len(orders)} orders" if orders[1:] else "is only one order"
            raise Refused(UNDO, f"There {there if orders else 'is no order'} to {doing}.")

    def _mark(self, word: str, marks: Sequence[tuple[Event, Line]]) -> tuple[Event, ...]:
        """An undo or a redo is seen by those who saw anything of its order."""
        lines = []
        for seq, (event, target) in enumerate(marks, self.history.seq + 1):
            seen_by = witnesses(target.events, self.history.state.scenario.sides)
            event = replace(event, seq=seq, rule=UNDO, basis="declared", seen_by=seen_by)
            lines.append(new_line(word, [event], self.viewer, self.viewer))
        return self._append(lines)

    def _judge(self, draft: AnyDraft) -> None:
        try:
            carry_out(draft)
        except Refused as refusal:
            raise self._explained(refusal, draft, self.history) from None

    def _explained(self, refusal: Refused, draft: AnyDraft, history: History[Any]) -> Refused:
        editions = editions_allowing(history, draft.order.text, self.viewer)
        words = [str(refusal), *draft.notices, *(f"The {name} edition would allow it." for name in editions)]
        return Refused(refusal.rule, " ".join(words))

    def _commit(self, draft: AnyDraft) -> None:
        if self.viewer and not commitment.held_to(self.seen, self.viewer):
            committed = replace(commitment.commit(self.viewer, draft.order), seq=self.history.seq + 1)
            self._append([new_line(draft.order.text, [committed], self.viewer, self.viewer)])

    def _abandon(self, draft: AnyDraft) -> None:
        if thrown := [event for event in draft.events if isinstance(event, DiceRolled) and not event.causes]:
            seen_by = witnesses(thrown, draft.state.scenario.sides)
            events = [*thrown, OrderAbandoned(rule="gunflash.dice", basis="declared", seen_by=seen_by)]
            numbered = [replace(e, seq=seq, causes=()) for seq, e in enumerate(events, self.history.seq + 1)]
            self._append([new_line(draft.order.text, numbered, draft.side, self.viewer)])

    def _append(self, lines: Sequence[Line]) -> tuple[Event, ...]:
        try:
            stored = self.log.append(lines)
        except StaleHead:
            try:
                self.reload()
            except Swapped as swap:
                raise Refused("gunflash.log", f"{swap} To go on, open the one that you mean to play.") from None
            raise Refused(
                "gunflash.log",
                "The log was changed elsewhere and is read again. Check the position, and retry.",
            ) from None
        self.history.extend(stored)
        if self.view:
            stored = self.view.translate(stored)
            self.seen.extend(stored)
        return tuple(event for line in stored for event in line.events)

    def _rebuild(self) -> None:
        self.history = history_of(self.log.lines, None, self.read_board)
        if self.viewer is not None and self.viewer != ONLOOKER:
            self.viewer = one_of(self.viewer, "a side in this game", self.history.state.scenario.sides)
        self.view = View(self.viewer) if self.viewer else None
        self.seen = self.history
        if self.view:
            self.seen = history_of(self.view.translate(self.log.lines), self.viewer, self.read_board)
