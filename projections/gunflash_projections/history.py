"""Which orders are in force, and the state at any moment.

Undo erases nothing, so the orders of a log form a tree: each has as its parent the order that was last
in force when it was given. A state is the fold of one path from the root.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from gunflash_events import consent
from gunflash_events.base import Event, event_types
from gunflash_events.collector import without_gc
from gunflash_events.common import OrderInterrupted, OrderRedone, OrderUndone
from gunflash_events.errors import Unusable
from gunflash_events.line import Line, Lines
from gunflash_events.scenario import Scenario
from gunflash_projections.state import State

S = TypeVar("S", bound=State)

ROOT = -1
CHECKPOINT_EVERY = 128
SPARSELY_EVERY = 8 * CHECKPOINT_EVERY
"""A long fold leaves few checkpoints far behind its end. A later visit fills in more."""
SHORT_RUN = 16
RECENT_STATES = 8
"""A replay looks back a little at each step, and forward to the end."""
_NO_ORDER = {OrderUndone, OrderRedone, *(kind for kind in event_types(consent) if issubclass(kind, consent.TableTalk))}


class _Run(NamedTuple):
    """Orders to fold, the latest first; and the line whose state that gives, if it is to be kept."""

    checkpoint: int | None
    orders: list[Sequence[Event]]


class History(Generic[S]):
    """States that it returns are shared, and share projections: copy one before changing it."""

    def __init__(self, blank: S, lines: Iterable[Line]) -> None:
        self.lines: list[Line] = []
        self._file = lines if isinstance(lines, Lines) else Lines("The log")
        self._firsts: list[int] = []
        self._parents: list[int] = []
        self._tips: list[int] = []
        self._undone: list[int] = []
        self._checkpoints = {ROOT: blank}
        self._recent: dict[int, S] = {}
        self._spare: tuple[int, S] | None = None
        self._midway: S | None = None
        self.has_viewers = False
        """Whether any line was typed in a side's view."""
        self.extend(lines)

    @property
    def seq(self) -> int:
        """The newest event's number, whether or not it is in force."""
        return self.lines[-1].last if self.lines else self._checkpoints[ROOT].seq

    @property
    def tip(self) -> int:
        """The index of the last order in force."""
        return self._tips[-1] if self._tips else ROOT

    @property
    def state(self) -> S:
        return self.after(self.tip)

    @property
    def scenario(self) -> Scenario:
        return self._checkpoints[ROOT].scenario

    @property
    def redoable(self) -> list[Line]:
        """Orders taken back that can be restored, the next one first."""
        return [self.lines[index] for index in reversed(self._undone)]

    def extend(self, lines: Iterable[Line]) -> None:
        tip = self.tip
        for index, line in enumerate(lines, len(self.lines)):
            opening, parent = line.events[0], tip
            if type(opening) in _NO_ORDER:
                tip = self._tip_after(opening)
            else:
                tip = index
                if self._undone:
                    self._undone.clear()
            if line.viewer:
                self.has_viewers = True
            self.lines.append(line)
            self._firsts.append(opening.seq)
            self._parents.append(parent)
            self._tips.append(tip)

    def add(self, line: Line) -> None:
        self.extend([line])

    def first(self, count: int) -> "History[S]":
        """A history of its own that holds only so many of these lines."""
        return History(self._checkpoints[ROOT], self.lines[:count])

    def branch(self, seq: int) -> "History[S]":
        """The same up to the line that ends with `seq`, to try orders on. It shares the states known so far."""
        count, twin = self.index_of(seq) + 1, copy(self)
        twin.lines, twin._firsts = self.lines[:count], self._firsts[:count]
        twin._midway = None
        twin.has_viewers = self.has_viewers and any(line.viewer for line in twin.lines)
        twin._parents, twin._tips = self._parents[:count], self._tips[:count]
        twin._checkpoints = {index: state for index, state in self._checkpoints.items() if index < count}
        twin._undone, twin._recent, twin._spare = [], {twin.tip: self.after(twin.tip)}, None
        return twin

    def parent(self, index: int) -> int:
        return self._parents[index]

    def is_order(self, index: int) -> bool:
        """False for the line of an undo, a redo or table talk."""
        return self._tips[index] == index

    def stands(self, index: int) -> bool:
        """Whether a line's order has not been taken back. It may have been interrupted, or set aside."""
        tip, parents = self.tip, self._parents
        while tip > index:
            tip = parents[tip]
        return tip == index

    def index_of(self, seq: int) -> int:
        return bisect_right(self._firsts, seq) - 1

    def event(self, seq: int) -> Event:
        line = self.lines[self.index_of(seq)]
        return line.events[seq - line.first]

    def path(self, tip: int) -> Iterator[tuple[int, Sequence[Event]]]:
        """From `tip` back to the root: each order, and those of its events that were not interrupted.

        An order that is set aside has none. A note or a claim stands, wherever it falls.
        """
        cut: OrderInterrupted | None = None
        while tip != ROOT:
            events = self.lines[tip].events
            if cut and events[0].seq <= cut.last:
                if events[0].seq <= cut.first:
                    events, cut = events[: cut.first - events[0].seq], None
                elif not any(event.aside for event in events):
                    events = ()
            yield tip, events
            if events and type(events[0]) is OrderInterrupted:
                cut = events[0]
            tip = self._parents[tip]

    def in_force(self) -> list[Event]:
        return [event for _, events in reversed(list(self.path(self.tip))) for event in events]

    def at(self, seq: int) -> S:
        """The position as it stood just after an event, whatever was undone later."""
        index = self.index_of(seq)
        if not self.is_order(index) or seq == self.lines[index].last:
            return self.after(self._tips[index])
        midway = self._midway
        if not midway or midway.seq != seq:
            self._midway = midway = self._folded(index, through=seq)
        return midway

    def after(self, index: int) -> S:
        if self._spare:
            self._keep(*self._spare)
            self._spare = None
        return self._keep(index, self._recent.get(index) or self._checkpoints.get(index) or self._folded(index))

    def working_copy(self, index: int) -> S:
        """The state after a line, for the caller alone. One just remembered, which nobody has seen, needs no copy."""
        if self._spare and self._spare[0] == index:
            (_, state), self._spare = self._spare, None
            return state
        return self.after(index).copy()

    def remember(self, index: int, state: S) -> None:
        """Take over a state that has had a line's events folded into it, to save folding them again."""
        self._spare = (index, state)

    def damaged(self, index: int, cause: str) -> Unusable:
        """Names the line as its file numbers it. A side's view has lines of its own, and no file."""
        if viewer := self._checkpoints[ROOT].viewer:
            return Unusable(f"The log is damaged at line {index + 1} of what {viewer} can see: {cause}.")
        return self._file.damaged(self._file.number(index), cause)

    def _tip_after(self, mark: Event) -> int:
        """An undo or a redo moves the tip, and table talk leaves it."""
        if type(mark) is OrderUndone:
            self._check(self.tip > 0 and self._firsts[self.tip] == mark.target, "undo")
            self._undone.append(self.tip)
            return self._parents[self.tip]
        if type(mark) is OrderRedone:
            self._check(bool(self._undone) and self._firsts[self._undone[-1]] == mark.target, "redo")
            return self._undone.pop()
        return self.tip

    def _keep(self, index: int, state: S) -> S:
        """Among the recent states, in place of the one that has gone unused for longest."""
        recent = self._recent
        if not recent.pop(index, None) and len(recent) == RECENT_STATES:
            del recent[next(iter(recent))]
        recent[index] = state
        return state

    @without_gc()
    def _folded(self, tip: int, through: int | None = None) -> S:
        """Fold forward from a known state, in runs of orders, with a checkpoint after each whole run."""
        state, runs = self._runs_back(tip, through or self.seq)
        for checkpoint, orders in reversed(runs):
            events = [*chain.from_iterable(reversed(orders))]
            state = state.copy() if len(orders) > SHORT_RUN else state.ready_for(events)
            try:
                state.fold_many(events)
            except Exception as error:  # its hash holds, but no rule wrote it
                unknown = isinstance(error, KeyError)
                cause = f"it names {error}, which is not in the game" if unknown else f"it makes no sense ({error})"
                raise self.damaged(self.index_of(state.seq), cause) from error
            if checkpoint is not None:
                self._checkpoints[checkpoint] = state
        return state

    def _runs_back(self, tip: int, reach: int) -> tuple[S, list[_Run]]:
        """Go back to a known state that ends within `reach`, and that no later interruption reaches into."""
        orders: list[Sequence[Event]] = []
        runs, recent = [_Run(None, orders)], self._recent
        for index, events in self.path(tip):
            if (index in recent or index % CHECKPOINT_EVERY == 0) and self.lines[index].last <= reach:
                if known := recent.get(index) or self._checkpoints.get(index):
                    return known, runs
                if len(runs) < 4 or index % SPARSELY_EVERY == 0:
                    runs.append(_Run(index, orders := []))
            if index == tip:
                events = events[: reach - events[0].seq + 1]
            orders.append(events)
            if events and type(events[0]) is OrderInterrupted:
                reach = events[0].first - 1
        return self._checkpoints[ROOT], runs

    def _check(self, holds: bool, kind: str) -> None:
        if not holds:
            raise self.damaged(len(self.lines), f"its {kind} names the wrong order")
