"""From an order's text to its events: ask the machines, read it as a command, and let its rule decide."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from msgspec.structs import replace

from gunflash_engine.judging.common_orders import ANSWERS, ASIDES, COMMON, DECISION, next_phase
from gunflash_engine.kit import set_aside
from gunflash_engine.kit.dice import RollNeeded, Thrower, Tray, no_dice
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.machine import machine_of
from gunflash_engine.kit.order import Order, dice_before_reason, one_of, parse, spelling
from gunflash_engine.kit.refusal import Refused, needs_full_rules
from gunflash_engine.kit.ruleset import ruleset_named, ruleset_of
from gunflash_engine.kit.verb import Form, Verb
from gunflash_engine.kit.waits import wait_in
from gunflash_events.base import DECLARED
from gunflash_events.common import DiceRolled, ReasonGiven
from gunflash_events.errors import Unusable
from gunflash_events.scenario import Scenario
from gunflash_projections.clock import ENDED
from gunflash_projections.history import History

AnyDraft = Draft[Any]
AnyVerb = Verb[Any]
AnyForm = Form[Any]

RESUME = "resume"

_GIVER = re.compile(r"\s*as\s+([^:#]+):\s*", re.IGNORECASE)
_WITHHELD = "The details may name something secret."


@cache
def verbs_of(ruleset: str) -> dict[str, AnyVerb]:
    """A game may give one of the common words a meaning of its own."""
    return {verb.name: verb for verb in COMMON} | ruleset_named(ruleset).sequence.verbs


@cache
def reserved_verbs(ruleset: str) -> frozenset[str]:
    """Those that no unit or side may be named for."""
    return frozenset(name for name, verb in verbs_of(ruleset).items() if verb.since == 1)


@cache
def words_of_full_rules(ruleset: str) -> frozenset[str]:
    """Those that are reserved besides, in a scenario that asks for the full rules."""
    forms = [form for verb in verbs_of(ruleset).values() for form in verb.forms]
    slots = [slot for form in forms for slot in form.grammar.slots.values() if form.full or slot.full]
    return frozenset((*(form.grammar.verb for form in forms if form.full), *(w for s in slots for w in s.keywords)))


def begin(
    history: History[Any],
    text: str,
    thrower: Thrower,
    *,
    viewer: str | None = None,
    tip: int | None = None,
    seq: int | None = None,
    stored: bool = False,
) -> AnyDraft:
    """A draft for an order: after the last one in force or, for the audit of a `stored` one, after `tip`."""
    text = text if stored else dice_before_reason(text)
    tip = history.tip if tip is None else tip
    scenario = history.scenario
    giver, own = split_giver(text, scenario.sides)
    if giver and viewer not in (None, giver):
        raise Refused("gunflash.view", f"{viewer} cannot give an order as {giver}.")
    if not giver and (named := _GIVER.match(text)) and not opens_with_actor(text.split(), scenario.ruleset):
        one_of(named[1].strip(), "a side", scenario.sides)
    order = _parsed(own, scenario.ruleset)
    if not order.actor and _is_a_name(order.verb, history, tip):
        order = parse(own, verbs_of(scenario.ruleset).keys() - {order.verb})
    if giver:
        order = order._replace(text=text.strip())
    tray = Tray(order.rolls, thrower)
    draft: AnyDraft = ruleset_named(scenario.ruleset).draft(
        history, tip, seq or history.seq, order, tray, giver or viewer
    )
    return draft


@lru_cache(maxsize=1024)
def _parsed(text: str, ruleset: str) -> Order:
    """A long game gives the same few orders again and again."""
    return parse(text, verbs_of(ruleset))


def _is_a_name(word: str, history: History[Any], tip: int) -> bool:
    ruleset = ruleset_named(history.scenario.ruleset)
    if verbs_of(ruleset.name)[word].since == 1:
        return False
    return word in map(str.casefold, (*history.scenario.sides, *ruleset.actors(history.after(tip))))


def opens_with_actor(words: Sequence[str], ruleset: str) -> bool:
    """Whether a line is an order to a piece that happens to be named like `show` or `odds`."""
    verb = verbs_of(ruleset).get(words[1].casefold()) if words[1:] else None
    return bool(verb and verb.has_actor)


def split_giver(text: str, sides: Sequence[str]) -> tuple[str | None, str]:
    """`as SIDE: ORDER` gives one order with only that side's knowledge, as `--as` does."""
    if found := _GIVER.match(text):
        for side in sides:
            if spelling(side) == spelling(found[1]):
                return side, text[found.end() :]
    return None, text


def order_of(scenario: Scenario, text: str) -> Order:
    """A stored order in its parts."""
    return _parsed(split_giver(text, scenario.sides)[1], scenario.ruleset)


def actors_of(draft: AnyDraft, text: str) -> list[str]:
    """Those that a stored order was given to."""
    actor = order_of(draft.state.scenario, text).actor if text else ""
    return actor.split("+") if actor else []


def verb_of(draft: AnyDraft) -> AnyVerb:
    return verbs_of(draft.state.scenario.ruleset)[draft.order.verb]


def form_of(draft: AnyDraft) -> AnyForm:
    """The form that the draft's order is in. From here on, an error can show it."""
    form = verb_of(draft).form_of(draft)
    draft.grammar = form.grammar
    return form


def carry_out(draft: AnyDraft) -> None:
    """Raises `Unusable`, `Refused` or `RollNeeded`, and then the draft is of no further use."""
    form = form_of(draft)
    if form.full and not draft.state.full:
        raise needs_full_rules(f"'{form.usage}'")
    _identify(draft, form)
    _check_rolls(draft, form)
    _check_timing(draft, verb_of(draft))
    if form.declared and draft.basis == "enforced":
        draft.basis = "declared"
    instead = bool(draft.state.owed.set_aside) and not draft.resumed and _is_given_instead(draft, form)
    answered = draft.state.owed.decision
    form.carry_out(draft, form.grammar.read(draft))
    if draft.order.verb != RESUME:  # each of its orders has been finished
        draft.finish()
    if instead:
        set_aside.drop_the_changed(draft, answered, partial(actors_of, draft))
    _close(draft, form)


def is_allowed(history: History[Any], text: str, viewer: str | None = None) -> bool:
    """Whether an order passes its guards. Since no refusal follows a roll, no die is needed to tell."""
    try:
        carry_out(begin(history, text, no_dice, viewer=viewer))
    except RollNeeded:
        return True
    except (Refused, Unusable):
        return False
    return True


def is_out_of_phase(history: History[Any], text: str) -> bool:
    """Whether an order that can be read is one that its side may never give in this phase."""
    draft = begin(history, text, no_dice)
    with suppress(Refused, Unusable):
        _identify(draft, form_of(draft))
    return draft.phase != ENDED and not _in_phase(draft, verb_of(draft))


def editions_allowing(history: History[Any], text: str, viewer: str | None) -> list[str]:
    """The game's other editions under which a refused order would stand."""
    variants = ruleset_named(history.state.scenario.ruleset).variants(history.state)
    editions = [name for name, state in variants.items() if is_allowed(History(state, ()), text, viewer)]
    turns_on_history = editions and is_allowed(History(history.state, ()), text, viewer)
    return [] if turns_on_history else editions


def _identify(draft: AnyDraft, form: AnyForm) -> None:
    order, actor = draft.order, form.grammar.actor
    if order.actor and not actor:
        raise draft.misread(f"'{order.verb}' takes nothing before it, such as '{order.actor}'.")
    if actor and actor.required and not order.actor:
        raise draft.misread(f"Say who is to {order.verb}.")
    if order.actor:
        draft.side = draft.side_of(order.actor)
        if draft.viewer not in (None, draft.side):
            raise Refused("gunflash.view", f"{order.actor} does not take orders from {draft.viewer}.")


def _check_rolls(draft: AnyDraft, chosen: AnyForm) -> None:
    """Every typed die is checked before any is thrown, so that a slip never costs a roll."""
    for typed in draft.order.rolls:
        if not typed.purpose or (chosen.declared and typed.purpose not in draft.rolls):
            sides = max((dice.sides for dice in draft.rolls.values()), default=6)
            if not all(1 <= face <= sides for face in typed.dice):
                raise Unusable(f"'{typed}' is not possible: a die shows 1 to {sides}.")
        else:
            draft.dice_named(typed.purpose, typed.unit).check(typed.purpose, typed.dice)


def _check_timing(draft: AnyDraft, chosen: AnyVerb) -> None:
    clock, sequence = draft.state.clock, ruleset_of(draft.state).sequence
    if chosen in ASIDES or (clock.phase == ENDED and chosen in sequence.afterwards):
        return
    wait = wait_in(sequence, draft.state)
    if not wait.admits("give an order", draft.side):
        if not (owed := draft.state.owed.decision):
            raise Refused(sequence.rule, "The game is over. 'undo' goes back into it.")
        if chosen.name not in (*ANSWERS, RESUME):
            raise Refused(
                DECISION, str(owed) if owed.visible_to(draft.viewer or owed.side) else f"Wait for {owed.side}."
            )
    if not _in_phase(draft, chosen):
        now = f"It is the {clock.attacker} {clock.phase}" if clock.number else "The game is in setup"
        meant = sequence.phases[clock.phase].instead.get(chosen.name)
        hint = f". In the {clock.phase} the order is '{meant}'" if meant else ""
        when = sequence.when_allowed(chosen, full=draft.state.full)
        draft.require(False, chosen.rule, f"{now}; '{chosen.name}' is for {when}{hint}")


def _is_given_instead(draft: AnyDraft, form: AnyForm) -> bool:
    """Whether an order may take the place of some that are set aside."""
    if draft.order.verb in ANSWERS:
        return True
    goes_on = verb_of(draft) is next_phase or (draft.side == draft.attacker and draft.order.actor and not form.declared)
    if goes_on:
        set_aside.check_no_shot_waits(draft)
    return bool(goes_on)


def _in_phase(draft: AnyDraft, chosen: AnyVerb) -> bool:
    return chosen in COMMON or machine_of(ruleset_of(draft.state).sequence).admits(draft, chosen)


def _close(draft: AnyDraft, chosen: AnyForm) -> None:
    """Log what came with the order: its spare dice, the rules it broke, its reason.

    A declared order's die may be named for the side that threw it.
    """
    order, seen_by = draft.order, draft.witnesses()
    givers = (draft.side,) if draft.side else draft.state.scenario.sides
    half_secret = seen_by is None and any(event.seen_by == (side,) for event in draft.events for side in givers)
    for typed in draft.tray.unused:
        if chosen.declared:
            named = [side for side in draft.state.scenario.sides if spelling(side) == spelling(typed.purpose or "")]
            roller = named[0] if named else draft.side or draft.attacker
            purpose = order.verb if named else typed.purpose or order.verb
            draft.emit(DiceRolled(purpose, typed.dice, roller, "typed", typed.unit, rule=DECLARED, seen_by=seen_by))
        else:
            draft.notice(f"The roll {typed} was not needed, and is dropped.")
    if order.override and not draft.overridden:
        draft.notice("The rules allow this order, so nothing is overridden.")
    for broken in draft.overridden:
        if half_secret:
            draft.notice(str(broken))
        draft.emit(replace(broken, reason=_WITHHELD if half_secret else broken.reason, seen_by=seen_by))
    if order.because:
        draft.emit(ReasonGiven(order.because, rule=DECLARED, basis="declared", seen_by=seen_by))
    if not draft.events:
        raise Refused(chosen.rule, "That would change nothing.")
