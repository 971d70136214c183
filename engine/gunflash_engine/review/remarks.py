"""What the audit says of a line apart from its outcome: overrides, claims, undos, lapses, assumptions, versions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from gunflash_engine.judging import claims
from gunflash_engine.judging.judge import begin, split_giver
from gunflash_engine.kit import corrections
from gunflash_engine.kit.dice import no_dice
from gunflash_engine.kit.order import TypedRoll
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.reports import Finding
from gunflash_engine.review import doubts, given_up
from gunflash_engine.review.comparison import LOG
from gunflash_engine.review.figures import subjects
from gunflash_events.base import Event
from gunflash_events.common import (
    ClaimMade,
    DiceRolled,
    Lapsed,
    OrderAbandoned,
    OrderRedone,
    OrderUndone,
    PhaseBegan,
    RuleOverridden,
)
from gunflash_events.errors import Missing, Unusable
from gunflash_events.line import Line
from gunflash_projections.history import History


def remarks(history: History[Any], index: int) -> Iterator[Finding]:
    """All that a line shows without being judged again."""
    yield from _change_of_version(history, index)
    for lost in given_up.in_line(history, index):
        yield _given_up(history, index, lost)
    for event in history.lines[index].events:
        if type(event) is RuleOverridden:
            yield Finding("override", event.seq, event.rule, str(event))
        elif type(event) is ClaimMade:
            yield from _wrong_claim(history, index, event)
        elif type(event) is OrderUndone or type(event) is OrderAbandoned:
            yield from _taken_back(history, index, event)
        elif type(event) is Lapsed:
            yield Finding("unsettled", event.seq, event.rule, str(event))
        elif event.assumed:
            yield Finding("assumed", event.seq, event.rule, f"This rests on an assumption: {event}")


def _change_of_version(history: History[Any], index: int) -> Iterator[Finding]:
    """Players by mail may run different versions. But no Gunflash can add to a log of a format newer than its own."""
    line, previous = history.lines[index], history.lines[max(index - 1, 0)]
    if line.format < previous.format:
        text = f"This line is in log format {line.format}, after one in format {previous.format}."
        yield Finding("mismatch", line.first, LOG, f"{text} No Gunflash writes that.")
    if line.revision == previous.revision and index:
        return
    now, before = line.judged_under, previous.judged_under
    if now < before:
        text = (
            f"The rules go back from revision {before} to {now} here. Either an older Gunflash wrote this line, "
            "or it was changed to pass for one: check each revised ruling from here on."
        )
        yield Finding("version", line.first, LOG, text)
    elif now > corrections.revision():
        text = (
            f"A newer Gunflash wrote this line, by revision {now} of the rules; this one has {corrections.revision()}. "
            "A mismatch from here on may be a correction that it lacks: upgrade, and audit again."
        )
        yield Finding("version", line.first, LOG, text)


def _wrong_claim(history: History[Any], index: int, made: ClaimMade) -> Iterator[Finding]:
    """A claim that cannot be answered from this history, such as one about a secret, is passed over."""
    line = history.lines[index]
    viewer = line.viewer or split_giver(line.order, history.after(history.parent(index)).scenario.sides)[0]
    draft = begin(history, "claim", no_dice, viewer=viewer, tip=history.parent(index))
    try:
        right = claims.answer(draft, made.query)
    except Missing as error:
        yield Finding("unjudged", made.seq, LOG, f"The claim '{made.query}' was not judged. {error}")
        return
    except (Refused, Unusable):
        return
    if right.agrees(made.value):
        return
    if rule := _corrected_behind(right, made, line.judged_under):
        text = f"'{made.query}' was claimed to be {made.value}, before {rule} was corrected. It is now {right}."
        yield Finding("revised", made.seq, rule, text)
    elif left_out := doubts.behind(history, history.parent(index), draft.state, right, made.value):
        text = f"'{made.query}' was claimed to be {made.value}. Gunflash makes it {right}, but the claim may be right."
        yield Finding("unjudged", made.seq, left_out[0].rule, " ".join((text, *dict.fromkeys(map(str, left_out)))))
    else:
        text = f"'{made.query}' was claimed to be {made.value}, but it is {right}."
        yield Finding("claim", made.seq, right.rule_against(made.value), text)


def _corrected_behind(right: claims.Answer, made: ClaimMade, revision: int) -> str | None:
    """A rule that may have given another answer then. What no longer bears on a LOS is not cited: see `corrections`."""
    cited = [rule for rule in (*(term.rule for term in right.modifiers), right.rule) if rule != claims.RULE]
    if made.query.casefold().split()[0] == "los":
        cited.append(claims.RULE)
    corrected = corrections.corrected_since(revision)
    return next((rule for rule in cited if rule in corrected), None)


def _taken_back(history: History[Any], index: int, mark: OrderUndone | OrderAbandoned) -> Iterator[Finding]:
    taken = history.index_of(mark.target) if isinstance(mark, OrderUndone) else index
    target = history.lines[taken]
    if not any(event.commits for event in target.events) or _is_restored(history, index, taken):
        return
    why = f"taken back ({mark.reason or 'no reason'})" if isinstance(mark, OrderUndone) else "abandoned"
    seen = [event for event in target.events if event.commits]
    yield _seen_in_vain(history, index, mark, target, seen, f"was {why}")


def _given_up(history: History[Any], index: int, lost: given_up.GivenUp) -> Finding:
    """The order that takes another's place may be in the very line that drops it."""
    target = replace(history.lines[history.index_of(lost.seen[0].seq)], order=lost.order)
    return _seen_in_vain(history, index - 1, lost.mark, target, lost.seen, lost.why)


def _seen_in_vain(
    history: History[Any], since: int, mark: Event, target: Line, seen: Sequence[Event], why: str
) -> Finding:
    old = [event for event in seen if isinstance(event, DiceRolled)]
    new = _rolled_again(history, since, target, {roll.name for roll in old})
    words = [f"'{target.order}'" if target.order else f"The order at {target.first}", f"{why}."]
    words += [f"Dice {when}: {' '.join(_typed(rolls))}." for when, rolls in (("then", old), ("after", new)) if rolls]
    words += [str(event) for event in seen if event not in old]
    return Finding("undo", mark.seq, mark.rule, " ".join(words), None, _typed(old), _typed(new))


def _is_restored(history: History[Any], index: int, taken: int) -> bool:
    """An order can be redone until the next one is given."""
    for later in range(index + 1, len(history.lines)):
        opening = history.lines[later].events[0]
        if isinstance(opening, OrderRedone) and opening.target == history.lines[taken].first:
            return True
        if history.is_order(later):
            break
    return False


def _rolled_again(history: History[Any], index: int, taken: Line, names: set[str]) -> list[DiceRolled]:
    """The same rolls as next thrown for any of the same units, before play passed into another phase."""
    actors = _actors(history, taken)
    for line in history.lines[index + 1 : index + 50]:
        rolls = [event for event in line.events if isinstance(event, DiceRolled) and event.name in names]
        rolls = [roll for roll in rolls if not roll.causes]
        if rolls and (actors & _actors(history, line) or all(roll.unit for roll in rolls)):
            return rolls
        if any(isinstance(event, PhaseBegan) for event in line.events):
            break
    return []


def _actors(history: History[Any], line: Line) -> set[str]:
    """Who gave an order, or its verb if nobody did. Of one whose text a view withholds, all that its events name."""
    if not line.order:
        return {str(subject).casefold() for event in line.events for subject in subjects(event)}
    try:
        order = begin(history, line.order, no_dice, tip=0, stored=True).order
    except Unusable:
        return set()
    return set(re.split("[+,]", order.actor.casefold() or order.verb))


def _typed(rolls: Sequence[DiceRolled]) -> tuple[str, ...]:
    return tuple(str(TypedRoll(roll.purpose, roll.unit, roll.dice)) for roll in rolls)
