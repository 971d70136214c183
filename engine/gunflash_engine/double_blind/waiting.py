"""Who may still act before play goes on. It rests only on what both sides have seen, so a wait betrays nothing."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from gunflash_engine.kit.phases import Phase, role_of
from gunflash_engine.kit.ruleset import ruleset_of
from gunflash_engine.kit.waits import Wait, wait_in
from gunflash_events import consent as talk
from gunflash_events.base import Event
from gunflash_events.common import OrderInterrupted, OrderResumed, OrderUndone, PhaseBegan, ReasonGiven
from gunflash_events.line import Line
from gunflash_projections.clock import SETUP
from gunflash_projections.history import History

Word = talk.SidePassed | talk.SideReady
_UNHEARD = talk.StakesTold | talk.StandingOrdersGiven | talk.PassedAhead | talk.OrderDropped


class Chance(NamedTuple):
    """A side may `act` on the order in a `line`, of which both sides saw `events`. A phase's opening has none."""

    side: str
    act: str
    line: int
    events: tuple[Event, ...] = ()


def public(line: Line) -> tuple[Event, ...]:
    """What both sides saw change."""
    events = tuple(event for event in line.events if event.seen_by is None)
    return () if any(event.aside for event in events) else events


class Floor:
    """What stands open between the two sides after a line of a history, by default its last. Any view gives the same.

    Unless the sides are known to sit `apart`, nothing waits for a reaction in a log that no side's seat has written to.
    """

    def __init__(self, history: History[Any], last: int | None = None, *, apart: bool = True) -> None:
        self.history, self._apart = history, apart
        self.last = len(history.lines) - 1 if last is None else last
        self._tip = history.parent(self.last + 1) if self.last + 1 < len(history.lines) else history.tip
        self.state = history.after(self._tip)
        self.phase: Phase[Any] | None = ruleset_of(self.state).sequence.phases.get(self.state.clock.phase)

    def back(self) -> Iterator[tuple[int, Line]]:
        return ((index, self.history.lines[index]) for index in range(self.last, -1, -1))

    @cached_property
    def wait(self) -> Wait:
        state, motion = self.state, self.motion
        urged = state.opponent(motion.side) if motion and not self.is_agreed(motion) else None
        return wait_in(
            ruleset_of(state).sequence,
            state,
            reactor=self.chance.side if self.chance else None,
            asked=state.opponent(self.request.side) if self.request else None,
            passed=self.words.keys() - ({motion.side} if motion and not urged else set()),
            urged=urged,
        )

    @cached_property
    def asking(self) -> Line | None:
        """The line of the request that awaits an answer. Any order of the referee's ends it."""
        for _, line in self.back():
            if not isinstance(line.events[0], _UNHEARD):
                return line if isinstance(line.events[0], talk.ConsentAsked) else None
        return None

    @property
    def request(self) -> talk.ConsentAsked | None:
        return asked if self.asking and isinstance(asked := self.asking.events[0], talk.ConsentAsked) else None

    @cached_property
    def spoken(self) -> dict[str, int]:
        """By side, the line of its last pass or readiness since a change that both saw."""
        found: dict[str, int] = {}
        refused = False
        for index, line in self.back():
            said = line.events[0]
            if public(line) or isinstance(said, talk.SideNotReady):
                break
            refused |= isinstance(said, talk.ConsentRefused | talk.RequestWithdrawn)
            is_ready = isinstance(said, talk.SideReady) and not refused
            if isinstance(said, Word) and (is_ready or (isinstance(said, talk.SidePassed) and not said.only)):
                found.setdefault(said.side, index)
        return found

    @cached_property
    def words(self) -> dict[str, Word]:
        said = (self.history.lines[index].events[0] for index in self.spoken.values())
        return {word.side: word for word in said if isinstance(word, Word)}

    @cached_property
    def motion(self) -> talk.SideReady | None:
        """What a side is ready for. Declarations come before the fight, and the end of the phase last of all.

        Of two that rank alike, it is the ATTACKER who picks the order of things; or, if they are one, who spoke first.
        """
        ready = sorted((word for word in self.words.values() if isinstance(word, talk.SideReady)), key=lambda w: w.seq)
        if len({(word.verb, word.at) for word in ready}) == 1 and not ready[0].forestalls:
            return ready[0]
        attacker = self.state.clock.attacker
        return min(ready, key=lambda word: (not word.forestalls, word.ends_phase, word.side != attacker), default=None)

    def is_agreed(self, ready: talk.SideReady) -> bool:
        """Whether the other side has given up whatever that order would cost it. A pass lets no reminder lapse."""
        other = self.state.opponent(ready.side)
        word = self.words.get(other)
        if self.chance and self.chance.side == other:
            return False
        if isinstance(word, talk.SideReady):
            same = word.at == ready.at and (word.verb == ready.verb or ready.forestalls)
            return same and not (word.forestalls and (not ready.forestalls or other == self.state.clock.attacker))
        if not ready.ends_phase:
            return word is not None
        return not self._is_reminded(other) and (word is not None or not self._has_a_say(other))

    @cached_property
    def chance(self) -> Chance | None:
        """The one that is open. Going back to it opens it again, as does taking back what its side did about it."""
        if not (chance := self.last_chance):
            return None
        lines, passed = self.history.lines, False
        for line in lines[chance.line + 1 : self.last + 1]:
            said = line.events[0]
            if isinstance(said, Word) and said.side == chance.side:
                passed = True
            elif isinstance(said, OrderInterrupted):
                passed = False
            elif isinstance(said, OrderUndone):
                index = self.history.index_of(said.target)
                passed &= not (public(lines[index]) and (index == chance.line or lines[index].by == chance.side))
        return None if passed else chance

    @cached_property
    def last_chance(self) -> Chance | None:
        """Open or passed."""
        return self._find_chance(self.phase) if self.phase and (self._apart or self.history.has_viewers) else None

    def _find_chance(self, phase: Phase[Any]) -> Chance | None:
        state, rules = self.state, ruleset_of(self.state).umpiring()
        for index, in_force in self.history.path(self._tip):
            line = self.history.lines[index]
            if not in_force or not (events := public(line)):
                continue
            if not index or any(isinstance(event, PhaseBegan) for event in events):
                act = rules.chance_at_opening(state)
                return Chance(state.opponent(state.clock.attacker), act, index) if act else None
            if not phase.has_reactions:
                act = rules.chance_after(events)
                return Chance(state.opponent(line.by), act, index, events) if act and line.by else None
            is_the_movers = line.by == state.clock.attacker or any(isinstance(e, OrderResumed) for e in events)
            if is_the_movers and not _is_a_statement(events):
                defender = state.opponent(state.clock.attacker)
                return Chance(defender, "react", index, events) if self._has_a_say(defender) else None
        return None

    def _has_a_say(self, side: str) -> bool:
        if not (phase := self.phase):
            return False
        if side in phase.sides_to_act(self.state) or phase.name == SETUP:
            return True
        return bool(phase.orders(role_of(self.state, side))) and not (phase.turn_of and phase.has_reactions)

    def _is_reminded(self, side: str) -> bool:
        """Where both sides act alike, as in close combat, what is due concerns both."""
        shared = bool(self.phase and self.phase.both and not self.phase.has_reactions)
        return any(due.seen_by is None and (shared or due.side == side) for due in self.state.owed.due)


def _is_a_statement(events: tuple[Event, ...]) -> bool:
    """A fact on the players' word, as by `set`, is nothing to react to."""
    stated = any(event.from_players and not isinstance(event, ReasonGiven) for event in events)
    return stated and all(event.basis != "enforced" for event in events)
