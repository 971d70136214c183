"""Judge every order again, with its recorded dice, against the recorded state before it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal

from gunflash_engine.dice import RollCall, RollNeeded, Throw
from gunflash_engine.referee import begin, carry_out
from gunflash_engine.refusal import Refused
from gunflash_events.base import Event, Value, plain
from gunflash_events.common import DiceRolled, OrderAbandoned, OrderUndone, RuleOverridden
from gunflash_events.errors import Unusable
from gunflash_events.line import Line
from gunflash_projections.history import History
from gunflash_projections.view import View

Kind = Literal["mismatch", "claim", "override", "undo", "assumed"]

_INCIDENTAL = frozenset({"seq", "causes", "cause", "source"})


class Finding(Value, frozen=True):
    kind: Kind
    seq: int
    rule: str
    text: str

    @property
    def serious(self) -> bool:
        return self.kind in ("mismatch", "claim", "override")


class Audit(Value, frozen=True):
    """`orders` were judged; `declared` of the facts in force are the players' word, which cannot be checked."""

    findings: tuple[Finding, ...]
    orders: int
    declared: int

    @property
    def ok(self) -> bool:
        return not any(finding.serious for finding in self.findings)


def audit(history: History[Any]) -> Audit:
    findings = [finding for index in range(len(history.lines)) for finding in _findings(history, index)]
    return _report(history, findings)


def audit_as(history: History[Any], view: View, seen: History[Any]) -> Audit:
    """A side is told what is wrong with the events that it can see, and no secret by the way."""
    findings = []
    for finding in audit(history).findings:
        if seq := view.number(finding.seq):
            line = history.lines[history.index_of(finding.seq)]
            if finding.kind == "mismatch" and line.by != view.side:
                text = "The recorded events differ from what the rules give; the referee's audit says how."
            elif finding.kind == "undo":
                text = " ".join(found.text for found in _taken_back(seen, seen.index_of(seq)))
            else:
                text = finding.text
            findings += [Finding(finding.kind, seq, finding.rule, text)] if text else []
    return _report(seen, findings)


def _report(history: History[Any], findings: Sequence[Finding]) -> Audit:
    orders = sum(map(history.is_order, range(1, len(history.lines))))
    opening = history.lines[0].last
    declared = sum(event.basis == "declared" and event.seq > opening for event in history.in_force())
    return Audit(tuple(findings), orders, declared)


def _findings(history: History[Any], index: int) -> Iterator[Finding]:
    line = history.lines[index]
    if not history.is_order(index) or isinstance(line.events[-1], OrderAbandoned):
        if not all(isinstance(event, DiceRolled) for event in line.events[:-1]):
            yield _unsound(line, "gunflash.log", "holds events that cannot come of it.")
        yield from _taken_back(history, index)
        return
    if index:
        yield from _mismatch(history, index)
    for event in line.events:
        if isinstance(event, RuleOverridden):
            yield Finding("override", event.seq, event.rule, str(event))
        elif event.assumed:
            yield Finding("assumed", event.seq, event.rule, f"This rests on an assumption: {event}")


def _taken_back(history: History[Any], index: int) -> Iterator[Finding]:
    mark = history.lines[index].events[-1]
    if isinstance(mark, OrderUndone):
        target, why = history.lines[history.index_of(mark.target)], f"taken back ({mark.reason or 'no reason'})"
    elif isinstance(mark, OrderAbandoned):
        target, why = history.lines[index], "abandoned"
    else:
        return
    if learnt := [str(event) for event in target.events if event.commits]:
        order = f"'{target.order}'" if target.order else f"The order at {target.first}"
        yield Finding("undo", mark.seq, mark.rule, f"{order} was {why} after: {' '.join(learnt)}")


def _mismatch(history: History[Any], index: int) -> Iterator[Finding]:
    line = history.lines[index]

    def recorded(call: RollCall) -> Throw:
        """Dice that the order typed, or kept from a move, never come here: the log must agree with those."""
        if not (left := _rolls(line.events, call.name)[len(_rolls(draft.events, call.name)) :]):
            raise RollNeeded(call)
        call.dice.check(call.name, left[0].dice)
        return left[0].dice, left[0].source

    try:
        draft = begin(history, line.order, recorded, viewer=line.viewer, tip=history.parent(index), seq=line.first - 1)
        carry_out(draft)
    except RollNeeded as needed:
        yield _unsound(line, needed.call.rule, f"lacks a roll: {needed}.")
    except Refused as refusal:
        yield _unsound(line, refusal.rule, f"is not allowed: {refusal}")
    except Unusable as error:
        yield _unsound(line, "gunflash.log", f"cannot be read: {error}")
    except LookupError as error:
        yield _unsound(line, "gunflash.log", f"cannot be judged: the position before it lacks {error}.")
    else:
        yield from _first_difference(line, [event for event in draft.events if event.since <= line.format])


def _rolls(events: Sequence[Event], name: str) -> list[DiceRolled]:
    return [event for event in events if isinstance(event, DiceRolled) and event.name == name]


def _unsound(line: Line, rule: str, fault: str) -> Finding:
    return Finding("mismatch", line.first, rule, f"'{line.order}' {fault}")


def _first_difference(line: Line, judged: Sequence[Event]) -> Iterator[Finding]:
    for stored, right in zip_longest(line.events, judged):
        if stored == right:
            continue
        was, now = (_outcome(event, line.format) if event else {} for event in (stored, right))
        if was != now:
            text = f"The log has: {stored or 'nothing.'} The rules give: {right or 'nothing.'}"
            if str(stored) == str(right):
                text += "".join(f" Its {key} should be {now[key]}." for key in now if was.get(key) != now[key])
            yield Finding("mismatch", stored.seq if stored else line.last, (right or stored).rule, text)
            return


def _outcome(event: Event, log_format: int) -> dict[str, Any]:
    """An event without what is no part of a ruling, or is newer than the line that holds it."""
    newer = {name for name, since in event.fields_since.items() if since > log_format}
    ignored = (_INCIDENTAL if isinstance(event, DiceRolled) else _INCIDENTAL - {"source"}) | newer
    outcome: dict[str, Any] = _without(plain(event), ignored)
    return outcome


def _without(value: Any, ignored: frozenset[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(item, ignored) for key, item in value.items() if key not in ignored}
    if isinstance(value, list):
        return [_without(item, ignored) for item in value]
    return value
