"""Dice and reveals that were seen, set aside by a late interruption, and never used."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gunflash_engine.kit.given import causes_of, given_back, waiting_order
from gunflash_events.base import Event
from gunflash_events.common import (
    DecisionOwed,
    DiceRolled,
    OrderGivenUp,
    OrderInterrupted,
    OrderResumed,
    OrdersSetAside,
)
from gunflash_projections.history import History

_MARKS = (OrderGivenUp, OrderResumed, OrdersSetAside)


class GivenUp(NamedTuple):
    """`why` follows the name of the `order`. `mark` is the event by which it became so."""

    mark: Event
    order: str
    seen: Sequence[Event]
    why: str


def in_line(history: History[Any], index: int) -> list[GivenUp]:
    """Nothing for a line that was taken back, since all that it dropped is then waiting again."""
    events = history.lines[index].events
    marks = [event for event in events if type(event) in _MARKS]
    found = [lost for mark in marks if (lost := _given_up(history, index, mark)) and lost.seen]
    return found if found and history.stands(index) else []


def _given_up(history: History[Any], index: int, mark: Event) -> GivenUp | None:
    events = history.lines[index].events
    if isinstance(mark, OrdersSetAside):
        return _cut_off(history, index, mark)
    if not (waited := waiting_order(history, mark)):
        return None
    if isinstance(mark, OrderGivenUp):
        return GivenUp(mark, waited.order, causes_of(history, waited), "was set aside, and not given again")
    used = {seq for event in events if isinstance(event, DiceRolled) for seq in event.causes}
    spare = [seen for seen in causes_of(history, waited) if isinstance(seen, DiceRolled) and seen.seq not in used]
    return GivenUp(mark, waited.order, spare, "was given again, and did not need all its dice")


def _cut_off(history: History[Any], index: int, mark: Event) -> GivenUp | None:
    """The interrupted move goes on in the same line, unless a decision holds its dice."""
    events = history.lines[index].events
    if not isinstance(cut := events[0], OrderInterrupted) or any(isinstance(event, DecisionOwed) for event in events):
        return None
    orders = given_back(history, history.parent(index))
    if not (order := next((each for each in orders if each.whole[0].seq < cut.first), None)):
        return None
    thrown = (event for event in order.events if isinstance(event, DiceRolled) and event.seq >= cut.first)
    spare = [roll for roll in thrown if not any(map(roll.is_repeated_by, events))]
    return GivenUp(mark, order.text, spare, "was interrupted, and did not get as far as all its dice")
