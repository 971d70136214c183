"""`settle`: the players have dealt with something that Gunflash reminded them of and cannot see done."""

from typing import Any

from msgspec.structs import replace

from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.order import spelling
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.common import RulingDue, Settled, what_is_owed

RULE = "gunflash.reminder"


def _due(draft: Draft[Any]) -> list[RulingDue]:
    """A side settles only its own."""
    viewer = draft.viewer
    return [due for due in draft.state.owed.due if not viewer or (due.side == viewer and due.visible_to(viewer))]


def _names(draft: Draft[Any]) -> list[str]:
    return list(dict.fromkeys(map(what_is_owed, _due(draft))))


class Settle(Command, frozen=True):
    words: str = slots.word(
        replace(kinds.text("WORDS", "some words of the reminder"), shapes=("choice",)), among=_names
    )


@verb("settle", RULE, offered=_due, since=2)
def settle(draft: Draft[Any], order: Settle) -> None:
    """Say that a reminder is dealt with, by any words of it, as in 'settle sniper'. It then does not lapse."""
    if not _due(draft):
        raise Refused(RULE, "Nothing is due.")
    said = _plainly(order.words)
    named = [due for due in _due(draft) if said == _plainly(what_is_owed(due))]
    named = named or [due for due in _due(draft) if said in _plainly(what_is_owed(due))]
    if len(set(map(what_is_owed, named))) != 1:
        raise Refused(RULE, f"Give words that fit just one of these: {'; '.join(_names(draft))}.")
    due = named[0]
    draft.emit(
        Settled(due.topic, due.side, due.at, rule=RULE, basis="declared", causes=(due.seq,), seen_by=due.seen_by)
    )


def _plainly(words: str) -> str:
    """An order's words come with no space after a comma."""
    return spelling(words.replace(",", " "))
