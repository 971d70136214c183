"""The orders that every game has: `next`, `choose`, `pass`, `settle`, `note` and `claim`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gunflash_engine.judging.claims import claim
from gunflash_engine.judging.settling import settle
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.kinds import Given, Kind, Shown
from gunflash_engine.kit.machine import machine_of
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.ruleset import ruleset_of
from gunflash_engine.kit.verb import Verb, verb
from gunflash_engine.kit.waits import wait_in
from gunflash_events.common import Continuation, DecisionMade, DecisionOwed, NoteMade, Passed, Resumable, StepsLeft
from gunflash_projections.clock import ENDED

DECISION = "gunflash.decision"

_PHASE: Kind[str] = Kind(
    shapes=("choice",),
    label="PHASE",
    what="a phase",
    read=lambda draft, words: ruleset_of(draft.state).sequence.phase_named(" ".join(words)),
    phrase=True,
    values=lambda draft: [phase.name for phase in ruleset_of(draft.state).sequence.turn],
    shown=lambda draft, name: Shown(label=ruleset_of(draft.state).sequence.phases[name].title),
)


class Bare(Command, frozen=True):
    """An order of one word."""


class Next(Command, frozen=True):
    goal: str | None = slots.option("to", _PHASE)


def _options(draft: Draft[Any]) -> tuple[str, ...]:
    return owed.options if (owed := draft.state.owed.decision) else ()


def _on_the_picture(draft: Draft[Any], option: str) -> Shown:
    spot = ruleset_of(draft.state).spot
    return spot.shown(draft, option) if spot and spot.shown else Shown()


def _the_decision(draft: Draft[Any], begun: Sequence[str], _: Given) -> kinds.Next:
    if begun or not (owed := draft.state.owed.decision):
        return kinds.Next(may_end=True)
    return kinds.Next([replace(kinds.any_of(owed.options), shown=_on_the_picture)], topic=str(owed.topic))


class Choose(Command, frozen=True):
    option: str = slots.word(
        replace(kinds.text("OPTION", "an option"), shapes=("choice",), onward=_the_decision), likely=_options
    )


class Note(Command, frozen=True):
    text: str = slots.word(kinds.text("TEXT", "some text"))


def _phase_is_finished(draft: Draft[Any]) -> bool:
    phase = ruleset_of(draft.state).sequence.phases.get(draft.phase)
    return bool(phase and not phase.unfinished(draft.state))


@verb("next", "gunflash.turn", rolls=None, offered=_phase_is_finished)
def next_phase(draft: Draft[Any], order: Next) -> None:
    """End the phase, or go on to the next time that PHASE comes."""
    sequence = ruleset_of(draft.state).sequence
    machine = machine_of(sequence)
    machine.advance(draft)
    while order.goal and draft.phase not in (order.goal, ENDED) and not draft.state.owed.decision:
        if draft.heeds_stakes and (stakes := sequence.phases[draft.phase].at_stake(draft.state)):
            draft.notice(f"Stopped in the {draft.phase}: {stakes}. To go on all the same, give the order again.")
            return
        machine.advance(draft)


@verb("choose", DECISION, rolls=None)
def choose(draft: Draft[Any], order: Choose) -> None:
    """Answer a decision that is owed."""
    if not (owed := draft.state.owed.decision):
        raise Refused(DECISION, "No decision is owed.")
    _check_decider(draft, owed)
    decide(draft, owed, one_of(ruleset_of(draft.state).option(draft, owed, order.option), "an option", owed.options))


@verb("pass", DECISION, rolls=None, offered=lambda draft: draft.state.owed.decision)
def pass_(draft: Draft[Any], order: Bare) -> None:
    """Decline a chance to act."""
    if not (owed := draft.state.owed.decision):
        draft.emit(Passed(draft.side, rule=DECISION))
        return
    _check_decider(draft, owed)
    if not owed.may_pass:
        raise Refused(DECISION, str(owed))
    decide(draft, owed, None)


@verb("note", "gunflash.note")
def note(draft: Draft[Any], order: Note) -> None:
    """Write anything in the log."""
    draft.emit(NoteMade(order.text, rule="gunflash.note", basis="declared"))


COMMON: tuple[Verb[Any], ...] = (next_phase, choose, pass_, settle, note, claim)
ASIDES = (note, claim)
ANSWERS = (choose.name, pass_.name)


def _check_decider(draft: Draft[Any], owed: DecisionOwed) -> None:
    if not wait_in(ruleset_of(draft.state).sequence, draft.state).admits("decide", draft.viewer):
        raise Refused(DECISION, f"The decision is for {owed.side} to make.")
    draft.side = owed.side


def decide(draft: Draft[Any], owed: DecisionOwed, choice: str | None) -> None:
    """The rule that asked goes on, and then the work that waited for it, unless another decision has arisen."""
    waiting = draft.state.owed.waiting_for(owed)
    draft.emit(DecisionMade(owed.side, owed.topic, choice, rule=owed.rule, seen_by=owed.seen_by, causes=(owed.seq,)))
    _carry_on(draft, ruleset_of(draft.state).upgraded(owed).then, choice)
    for deferred in waiting:
        if not draft.defers(deferred.then):
            _carry_on(draft, deferred.then, None)


def _carry_on(draft: Draft[Any], work: Resumable | None, choice: str | None) -> None:
    ruleset = ruleset_of(draft.state)
    if isinstance(work, StepsLeft):
        machine_of(ruleset.sequence).resume(draft, work)
    elif isinstance(work, Continuation):
        go_on = ruleset.continuations[type(work)]()
        go_on(draft, work, choice)
    else:
        raise Refused(DECISION, "The log asks for a decision that is not known.")
