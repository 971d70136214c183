"""A line of sight for the page, and the dice that it asks a player for."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gunflash.table import advice
from gunflash.table.topics import Json
from gunflash_engine.judging.judge import begin, carry_out
from gunflash_engine.kit.dice import RollCall, RollNeeded, no_dice
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.session import commitment, queries
from gunflash_engine.session.play import Play

_TAIL = re.compile(r"#|(?<!\S)because(?!\S)|$", re.IGNORECASE)


def sight(play: Play, origin: str, target: str, seq: int | None) -> Json:
    seen = queries.sight(play, origin, target, seq)
    return {
        "origin": seen.origin,
        "target": seen.target,
        "range": seen.range,
        "visible": seen.visible,
        "hindrance": seen.hindrance,
        "modifiers": [str(modifier) for modifier in seen.modifiers],
        "reason": " ".join(filter(None, (seen.reason, seen.rule and f"({seen.rule})"))),
        "notices": advice.retold(play.seen, seen.remarks),
        "unchecked": advice.retold(play.seen, seen.unchecked),
    }


def next_roll(play: Play, text: str) -> RollCall | None:
    """The first roll that an order does not type. If its outcome is withheld until it is given, only the name.

    A side that is held to the order is also asked for the rolls that its own view does not lead to.
    """
    if commitment.held_to(play.seen, play.viewer):
        return play.roll_due(text)
    draft = begin(play.seen, text, no_dice, viewer=play.viewer)
    call = None
    try:
        carry_out(draft)
    except RollNeeded as needed:
        call = play.asking.typable(needed.call, text)
    if draft.discreet and play.viewer and not draft.order.rolls and play.seen.scenario.dice != "table":
        raise Refused(commitment.RULE, "Which rolls that needs would tell its outcome. Untick “My dice” to give it.")
    if draft.discreet and call:
        return None if play.viewer else replace(call, stakes="", modifiers=())
    return call


def with_dice(text: str, dice: Sequence[str]) -> str:
    """The order with more dice typed, ahead of any reason or comment."""
    tail = _TAIL.search(text)
    if not dice or not tail:
        return text
    return f"{text[: tail.start()].rstrip()} roll {' '.join(dice)} {text[tail.start() :]}".rstrip()
