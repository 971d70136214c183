"""Judging a game that was written down at the table. It goes on as the players did, and never rolls."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gunflash_engine.audit import Audit, Finding, Kind, remarks, report
from gunflash_engine.dice import RollCall, RollNeeded, Throw
from gunflash_engine.document import Document
from gunflash_engine.order import is_blank
from gunflash_engine.play import UNDO, first_line, history_of, new_line
from gunflash_engine.referee import AnyDraft, begin, carry_out
from gunflash_engine.refusal import Refused
from gunflash_events.common import DiceRolled, OrderRedone, OrderUndone
from gunflash_events.errors import Unusable
from gunflash_projections.history import History

_LOOKING = re.compile(r"(show|los)\b", re.IGNORECASE)
_TAKING_BACK = re.compile(r"(undo|redo)(?:\s+([0-9]{1,6}))?(?:\s+because\s+(.+)|\s*#.*)?", re.IGNORECASE)


class Transcript:
    def __init__(self, document: Document) -> None:
        self.history: History[Any] = history_of([first_line(document)])
        self._findings: list[Finding] = []
        self._script_lines = [0]
        self._played_on: set[int] = set()
        self._doubt: int | None = None

    def audit(self, script: Iterable[tuple[int, str]]) -> Audit:
        for number, text in script:
            if taking_back := _TAKING_BACK.fullmatch(text.strip()):
                self._take_back(number, taking_back[1].casefold(), int(taking_back[2] or 1), taking_back[3])
            elif not is_blank(text) and not _LOOKING.match(text.strip()):
                self._judge(number, text.strip())
            self._script_lines += [number] * (len(self.history.lines) - len(self._script_lines))
        for index, number in enumerate(self._script_lines):
            found = [f for f in remarks(self.history, index) if f.kind != "override" or index not in self._played_on]
            self._findings += [replace(finding, line=number or None) for finding in found]
        return report(self.history, sorted(self._findings, key=lambda finding: finding.line or 0))

    def _judge(self, number: int, text: str) -> None:
        try:
            self._carry_out(number, text)
        except Unusable as error:
            self._find("mismatch", number, "gunflash.log", f"'{text}' cannot be read, and is left out: {error}")
        except Refused as refusal:
            fault = f"'{text}' is not allowed: {refusal}"
            if self._doubt:
                fault += f" That may come of the roll missing on line {self._doubt}."
            self._find("mismatch", number, refusal.rule, fault)
            self._play_on(number, text)

    def _play_on(self, number: int, text: str) -> None:
        reason = "" if re.search(r"\sbecause\s", text, re.IGNORECASE) else " because it was played so"
        try:
            self._carry_out(number, f"override {text.partition('#')[0] if reason else text}{reason}")
            self._played_on.add(len(self.history.lines) - 1)
        except (Refused, Unusable):
            self._findings[-1] = replace(self._findings[-1], text=f"{self._findings[-1].text} It is left out.")

    def _carry_out(self, number: int, text: str) -> None:
        """A routine roll that nobody wrote down is taken to have changed nothing. Any other ends its order."""
        missing: list[RollCall] = []

        def unwritten(call: RollCall) -> Throw:
            missing.append(call)
            if call.purpose not in draft.uneventful:
                raise RollNeeded(call)
            return draft.uneventful[call.purpose], "typed"

        draft: AnyDraft = begin(self.history, text, unwritten)
        try:
            carry_out(draft)
        except RollNeeded:
            self._doubt = number
        for call in missing:
            routine = call.purpose in draft.uneventful
            outcome = "It is taken to have changed nothing." if routine else "What came of it is not known."
            self._find("unjudged", number, call.rule, f"'{text}' lacks its {call.name} roll. {outcome}")
        if any(not isinstance(event, DiceRolled) for event in draft.events):
            self.history.add(new_line(draft.order.text, draft.events, draft.side))

    def _take_back(self, number: int, word: str, count: int, reason: str | None) -> None:
        history = self.history
        for _ in range(count):
            if word == "undo" and history.tip > 0:
                mark: OrderUndone | OrderRedone = OrderUndone(history.lines[history.tip].first, reason)
            elif word == "redo" and history.redoable:
                mark = OrderRedone(history.redoable[0].first)
            else:
                self._find("mismatch", number, UNDO, f"There is no order to {word}.")
                return
            history.add(new_line(word, [replace(mark, seq=history.seq + 1, rule=UNDO, basis="declared")]))

    def _find(self, kind: Kind, number: int, rule: str, text: str) -> None:
        self._findings.append(Finding(kind, self.history.seq, rule, text, number))
