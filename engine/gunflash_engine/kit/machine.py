"""The phase machine: the only way through a turn, and the judge of which orders a phase allows.

Each phase is a `transitions` state. Its opening steps are that state's `on_enter` callbacks, and its closing
steps its `on_exit`. A log holds what they emitted, so opening one runs no machine.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, Generic, Literal

from msgspec import Struct

from gunflash_engine.kit.draft import D
from gunflash_engine.kit.phases import ROLES, Phase, Role, SequenceOfPlay, Steps, role_of
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import Verb
from gunflash_events.common import GameEnded, Lapsed, PhaseBegan, PhaseEnded, StepsLeft
from gunflash_projections.clock import ENDED, SETUP

Stage = Literal["opening", "closing"]

NEXT = "next"
_REOPEN = "take the opening steps that are left"


class _Token(Struct, Generic[D]):
    """What the machine moves. It lasts for one trigger, so a callback that refuses leaves nothing behind."""

    draft: D
    state: str
    done_through: str | None = None
    """When steps are resumed: the id of the last one that was taken before the decision."""


class _Stopped(Exception):
    """A step owes a decision. Raised in `on_exit` it leaves the token in the old phase; in `on_enter`, in the new."""


class Step(Struct, Generic[D], frozen=True):
    """A step of the sequence of play, as a callback."""

    stage: Stage
    id: str
    take: Callable[[D], object]

    def __call__(self, token: _Token[D]) -> None:
        if token.done_through is None:
            self.take(draft := token.draft)
            if draft.state.owed.decisions and draft.defers(StepsLeft(self.stage, self.id)):
                raise _Stopped
        elif token.done_through == self.id:
            token.done_through = None


class _Callbacks(Generic[D]):
    """A state's opening or closing steps, which are listed when the machine first comes to them."""

    def __init__(self, stage: Stage, steps: Steps[D]) -> None:
        self._steps = cache(lambda: [Step(stage, name, take) for name, take in steps().items()])

    def __iter__(self) -> Iterator[Step[D]]:
        return iter(self._steps())


class _Giver(Struct):
    """What the machine asks whether an order may be given. One with no `role` names no side, and may be either's."""

    state: str
    role: Role | None
    full: bool


class PhaseMachine(Generic[D]):
    def __init__(self, sequence: SequenceOfPlay[D]) -> None:
        from transitions import Machine, State  # not above: a command that gives no order starts sooner without it

        self._sequence = sequence
        self._admits = cache(lambda verb, *giver: self._fire(_giving(verb), _Giver(*giver)))
        states = [State(name) for name in sequence.phases]
        for state, phase in zip(states, sequence.phases.values(), strict=True):
            state.on_enter, state.on_exit = self._callbacks(phase)
        self.machine = machine = Machine(
            model=None,
            states=[*states, State(ENDED, on_enter=self._end_game)],
            initial=SETUP,
            auto_transitions=False,
            ignore_invalid_triggers=True,
        )
        names = list(sequence.phases)
        machine.add_transition(NEXT, names[-1], ENDED, conditions=self._is_last_turn)
        for name, following in zip(names, [*names[1:], names[1]], strict=True):
            machine.add_transition(NEXT, name, following)
        machine.add_transition(_REOPEN, [*names], None, after=self._reopen)
        for phase in sequence.phases.values():
            for role, given_by in zip(ROLES, (_attacker, _defender), strict=True):
                in_every_game = phase.orders(role, full=False)
                for verb in phase.orders(role):
                    unless = None if verb in in_every_game else _lacks_full_rules
                    machine.add_transition(_giving(verb), phase.name, None, conditions=given_by, unless=unless)
        for verb in sequence.any_time:
            machine.add_transition(_giving(verb), [*names], None)

    def admits(self, draft: D, verb: Verb[D]) -> bool:
        """Whether the draft's side may give that order in its phase."""
        return self._admits(verb, draft.phase, draft.side and role_of(draft.state, draft.side), draft.state.full)

    def advance(self, draft: D) -> None:
        """Leave the phase and enter the next, or end the game. A step that owes a decision stops it there."""
        with suppress(_Stopped):
            self._fire(NEXT, _Token(draft, draft.phase))

    def resume(self, draft: D, left: StepsLeft) -> None:
        """Go on from a step whose decision has been made."""
        state = self.machine.get_state(draft.phase)
        steps = state.on_enter if left.stage == "opening" else state.on_exit
        if not any(isinstance(step, Step) and step.id == left.after for step in steps):
            raise Refused(self._sequence.rule, f"The log stopped at a step that the {draft.phase} lacks: {left.after}.")
        with suppress(_Stopped):
            self._fire(_REOPEN if left.stage == "opening" else NEXT, _Token(draft, draft.phase, left.after))

    def _fire(self, trigger: str, token: _Token[D] | _Giver) -> bool:
        event: Any = self.machine.events.get(trigger)
        return bool(event and token.state in event.transitions and event.trigger(token, token))

    def _callbacks(self, phase: Phase[D]) -> tuple[Any, Any]:
        begins, ends = {"the phase begins": partial(self._begin_phase, phase.name)}, {"the phase ends": self._end_phase}
        return (
            _Callbacks("opening", lambda: {**begins, **phase.opening()}),
            _Callbacks("closing", lambda: {**ends, **phase.closing(), "what is still due lapses": self._lapse}),
        )

    def _reopen(self, token: _Token[D]) -> None:
        state: Any = self.machine.get_state(token.state)
        for step in state.on_enter:
            step(token)

    def _begin_phase(self, name: str, draft: D) -> None:
        clock = draft.state.clock
        number, attacker = clock.number, clock.attacker
        if clock.phase == SETUP:
            number, attacker = 1, draft.state.scenario.sides[0]
        elif name == self._sequence.turn[0].name:
            if self._ends_game_turn(draft):
                number += 1
            if self._sequence.player_turns:
                attacker = draft.defender
        draft.emit(PhaseBegan(number, attacker, name, rule=self._sequence.rule))

    def _end_phase(self, draft: D) -> None:
        draft.emit(PhaseEnded(draft.phase, rule=self._sequence.rule))

    def _lapse(self, draft: D) -> None:
        for due in tuple(draft.state.owed.due):
            draft.emit(Lapsed(due.topic, due.side, due.at, rule=due.rule, causes=(due.seq,), seen_by=due.seen_by))

    def _end_game(self, token: _Token[D]) -> None:
        token.draft.emit(GameEnded(rule=self._sequence.rule))

    def _is_last_turn(self, token: _Token[D]) -> bool:
        state = token.draft.state
        last_to_play = state.scenario.ends_midway or self._ends_game_turn(token.draft)
        return last_to_play and state.clock.number == state.scenario.turns

    def _ends_game_turn(self, draft: D) -> bool:
        return not self._sequence.player_turns or draft.attacker != draft.state.scenario.sides[0]


@cache
def machine_of(sequence: SequenceOfPlay[Any]) -> PhaseMachine[Any]:
    """It keeps no position of its own, so all games of a ruleset share one."""
    return PhaseMachine(sequence)


def _giving(verb: Verb[Any]) -> str:
    return f"give {verb.name}"


def _attacker(giver: _Giver) -> bool:
    return giver.role != "defender"


def _defender(giver: _Giver) -> bool:
    return giver.role != "attacker"


def _lacks_full_rules(giver: _Giver) -> bool:
    return not giver.full
