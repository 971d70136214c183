"""A side that is asked for a roll may learn a secret by it, or that there is none. So it is held to its order."""

from typing import Any, Protocol, cast, runtime_checkable

from gunflash_engine.judging.common_orders import ASIDES
from gunflash_engine.judging.judge import AnyDraft, is_allowed, verb_of
from gunflash_engine.kit.order import Order, quoted
from gunflash_engine.kit.refusal import Refused
from gunflash_events.common import PhaseBegan
from gunflash_events.consent import OrderCommitted
from gunflash_events.line import Line
from gunflash_projections.history import History

RULE = "gunflash.dice"


@runtime_checkable
class Probing(Protocol):
    """The draft of a game in which an order can run into a secret."""

    def has_probed(self) -> bool:
        """Whether the order has come far enough that a secret could have stopped it, had there been one."""


def has_probed(draft: AnyDraft) -> bool:
    return draft.discreet or (isinstance(draft, Probing) and draft.has_probed())


def commit(side: str, order: Order) -> OrderCommitted:
    return OrderCommitted(side, _bare(order), rule=RULE, seen_by=(side,))


def held_to(seen: History[Any], side: str | None) -> str | None:
    """The order that a side must give next. The referee lets it off, and so does a position that forbids the order."""
    line = binding_line(seen, side)
    return cast(OrderCommitted, line.events[0]).order if line else None


def binding_line(seen: History[Any], side: str | None) -> Line | None:
    """The line that holds a side to an order. Its text has the dice that were thrown up to there."""
    for index in reversed(range(len(seen.lines) if side else 0)):
        line = seen.lines[index]
        if isinstance(committed := line.events[0], OrderCommitted):
            return line if is_allowed(seen, committed.order, side) else None
        gave_one = line.by == side and seen.is_order(index) and not any(event.aside for event in line.events)
        if gave_one or line.viewer is None or any(isinstance(event, PhaseBegan) for event in line.events):
            break
    return None


def check(seen: History[Any], side: str | None, draft: AnyDraft) -> None:
    held = held_to(seen, side)
    if held and held.casefold() != _bare(draft.order).casefold() and verb_of(draft) not in ASIDES:
        raise Refused(RULE, f"{side} is held to '{held}'. Give that again with its dice, or ask the referee.")


def _bare(order: Order) -> str:
    """Without its dice and its reason."""
    return " ".join(map(quoted, filter(None, (order.actor, order.verb, *order.words))))
