"""`resume`: the orders that were set aside are judged again, with the dice that they threw.

Each is given as an order of its own, on a branch of the history. What the branch then has in force is the one line
of the `resume`.

By mail the DEFENDER resumes too, so as to fire at each move in its turn. That binds the mover to nothing: it stops at a
move that would now meet anything new, and the mover can `reconsider` those that it gave.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from gunflash_engine.judging.common_orders import DECISION
from gunflash_engine.judging.judge import RESUME, AnyDraft, actors_of, begin, carry_out
from gunflash_engine.kit import kinds, set_aside, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.dice import Abandoned, RollCall, RollNeeded, Throw, Tray, no_dice
from gunflash_engine.kit.draft import SET_ASIDE
from gunflash_engine.kit.given import causes_of
from gunflash_engine.kit.order import TypedRoll, one_of
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.base import Event
from gunflash_events.common import DiceRolled, OrderInterrupted, OrderResumed, OrderSetAside
from gunflash_events.errors import Missing, Unusable
from gunflash_events.line import Stored
from gunflash_projections.history import History

T = TypeVar("T")


def _movers(draft: AnyDraft) -> list[str]:
    known = () if draft.viewer == draft.defender else draft.state.owed.set_aside
    moves = (waiting for waiting in known if set_aside.is_a_move(draft.state, waiting))
    return list(dict.fromkeys(name for waiting in moves for name in actors_of(draft, waiting.order)))


def _read_mover(draft: AnyDraft, word: str) -> str:
    _check_resumable(draft)
    if draft.viewer == draft.defender:
        raise Refused(SET_ASIDE, f"Only {draft.attacker} can leave its own orders out.")
    return one_of(word, "a unit whose move is set aside", _movers(draft))


_MOVER = replace(kinds.name("UNIT", "a unit"), shapes=("unit",), read=_read_mover, values=_movers)


class Resume(Command, frozen=True):
    count: int | None = slots.optional(kinds.whole(least=0))
    """So many of the mover's orders, and no more."""
    without: tuple[str, ...] = slots.repeated_option("without", _MOVER)
    """That unit's orders are dropped."""


@verb(RESUME, SET_ASIDE, rolls=None, offered=lambda draft: draft.state.owed.set_aside, since=2)
def resume(draft: AnyDraft, order: Resume) -> None:
    """Give again, with their dice, the orders that a late 'interrupt' set aside."""
    _check_resumable(draft)
    draft.side, unwanted = draft.viewer or draft.attacker, set(order.without)
    left_out = set_aside.moves_with_answers(
        draft.state, lambda each: unwanted.intersection(actors_of(draft, each.order))
    )
    resumption = _Resumption(draft)
    try:
        resumption.drop(list(left_out))
        resumption.give(order.count)
    finally:  # a dry run shows the events up to a roll, and an abandoned order keeps its dice
        draft.adopt(resumption.events())
    if (owed := draft.state.owed.decision) and not draft.events:
        raise Refused(DECISION, str(owed) if owed.visible_to(draft.viewer or owed.side) else f"Wait for {owed.side}.")
    if owed and any(waiting.visible_to(draft.side) for waiting in draft.state.owed.set_aside):
        draft.notice("The rest stays set aside. Give 'resume' again once the decision is made.")
    if resumption.needs_the_mover:
        stop = f"The next move would not go as it did, so it is for {draft.attacker} to resume it or to change it."
        if not draft.events:
            raise Refused(SET_ASIDE, stop)
        draft.notice(stop)


class Reconsider(Command, frozen=True):
    pass


@verb("reconsider", SET_ASIDE, offered=set_aside.resumed_for_the_mover, since=2)
def reconsider(draft: AnyDraft, order: Reconsider) -> None:
    """Set aside again the moves that the DEFENDER resumed, and the shots at them, so as to change them."""
    draft.side = draft.attacker
    if not (moves := set_aside.resumed_for_the_mover(draft)):
        raise Refused(SET_ASIDE, f"{draft.defender} has resumed no move since the last order of {draft.attacker}.")
    draft.interrupt(moves[-1].whole[0], SET_ASIDE, whole=True)


def _check_resumable(draft: AnyDraft) -> None:
    waiting = draft.state.owed.set_aside
    if not any(draft.viewer != draft.defender or each.visible_to(draft.defender) for each in waiting):
        raise Refused(SET_ASIDE, "No order is set aside.")


class _Slip(Unusable):
    """A fault in the dice that were typed with `resume`, and so none of the order that called for them."""


class _SecondTray(Tray):
    """An order's dice of the first time; then those of the `resume`. The players' own word is taken again as typed."""

    def __init__(self, thrown: Sequence[DiceRolled], verb_name: str, further: Tray) -> None:
        declared = [roll for roll in thrown if roll.from_players]
        names = (roll.by if roll.purpose == verb_name else roll.purpose for roll in declared)
        super().__init__(map(TypedRoll, names, (r.unit for r in declared), (r.dice for r in declared)), self._ask)
        self._further = further
        self.keep(roll for roll in thrown if not roll.from_players)

    def offers(self, purpose: str) -> bool:
        return any(kept.purpose == purpose for kept in self._kept) or self._further.offers(purpose)

    def _ask(self, call: RollCall) -> Throw:
        try:
            return self._further.throw(call)
        except Unusable as error:
            raise _Slip(str(error)) from None


class _Resumption:
    def __init__(self, draft: AnyDraft) -> None:
        self._draft, self._history = draft, draft.branch()
        self._began, self._lines = self._history.seq, len(self._history.lines)
        self.needs_the_mover = False

    def give(self, most: int | None) -> None:
        """It stops at a decision, unless that was answered the first time too."""
        moves = 0
        while waiting := next(iter((owed := self._history.state.owed).set_aside), None):
            moves += set_aside.is_a_move(self._draft.state, waiting)
            if (most is not None and moves > most) or (owed.decision and owed.decision.id != waiting.answers):
                return
            if not waiting.order:  # a side's view lacks the other's words
                _add(self._history, [_resuming(waiting)])
                self._draft.discreet = True
                return
            if self._draft.side == self._draft.defender != waiting.side and self._needs_new_dice(waiting):
                self.needs_the_mover = True
                return
            try:
                self._give(waiting)
            except (_Slip, Missing):
                raise
            except (Refused, Unusable) as refusal:
                self._pass_over(waiting, refusal)
                if owed.decision:
                    return

    def drop(self, orders: Sequence[OrderSetAside]) -> None:
        if orders:
            _add(self._history, [set_aside.dropping(waiting) for waiting in orders])

    def events(self) -> list[Event]:
        """Those in force, with any dice that were cut off. A cut into the log comes first; any other has no trace."""
        history = self._history
        added = (event for line in history.lines[self._lines :] for event in line.events)
        in_force = {e.seq for index, events in history.path(history.tip) if index >= self._lines for e in events}
        kept = [event for event in added if event.seq in in_force or isinstance(event, DiceRolled)]
        cuts = [event for event in kept if isinstance(event, OrderInterrupted) and event.first <= self._began]
        kept = [*cuts, *(event for event in kept if not isinstance(event, OrderInterrupted))]
        numbers = {event.seq: seq for seq, event in enumerate(kept, self._began + 1)}
        return [_renumbered(event, lambda seq: numbers.get(seq) if seq > self._began else seq) for event in kept]

    def _begin(self, waiting: OrderSetAside, further: Tray) -> tuple[History[Any], AnyDraft, list[DiceRolled]]:
        """The order on a branch of its own, and the dice that it threw."""
        attempt = self._history.branch(self._history.seq)
        _add(attempt, [_resuming(waiting)])
        again = begin(attempt, waiting.order, further.throw, viewer=waiting.viewer, stored=True)
        thrown = [event for event in causes_of(attempt, waiting) if isinstance(event, DiceRolled)]
        again.resumed, again.tray = waiting, _SecondTray(thrown, again.order.verb, further)
        return attempt, again, thrown

    def _needs_new_dice(self, waiting: OrderSetAside) -> bool:
        _, again, _ = self._begin(waiting, Tray((), no_dice))
        try:
            carry_out(again)
        except (RollNeeded, Refused, Unusable) as stop:
            return isinstance(stop, RollNeeded)
        return False

    def _give(self, waiting: OrderSetAside) -> None:
        attempt, again, thrown = self._begin(waiting, self._draft.tray)
        try:
            carry_out(again)
        except (RollNeeded, Abandoned, Missing):
            self._keep(attempt, again, thrown)
            raise
        self._keep(attempt, again, thrown)
        for notice in again.notices:
            self._tell(waiting, notice)

    def _keep(self, attempt: History[Any], again: AnyDraft, thrown: Sequence[DiceRolled]) -> None:
        self._history = attempt
        self._draft.discreet |= again.discreet
        if again.events:
            cut = [event for event in again.cut_off if isinstance(event, DiceRolled)]
            events = tuple(_traced(again.events, [*thrown, *cut]))
            attempt.add(Stored(0, "", "", again.order.text, events, again.side, again.viewer))

    def _pass_over(self, waiting: OrderSetAside, refusal: Refused | Unusable) -> None:
        cited = f" ({refusal.rule})" if isinstance(refusal, Refused) else ""
        self._tell(waiting, f"'{waiting.order}' can no longer be given: {refusal}{cited}")
        self.drop(list(set_aside.moves_with_answers(self._history.state, lambda each: each is waiting)) or [waiting])

    def _tell(self, waiting: OrderSetAside, notice: str) -> None:
        if self._draft.viewer in (None, waiting.side):
            self._draft.notice(notice)


def _resuming(waiting: OrderSetAside) -> OrderResumed:
    return OrderResumed(waiting.order, waiting.side, rule=SET_ASIDE, seen_by=waiting.seen_by, causes=(waiting.seq,))


def _add(history: History[Any], events: Sequence[Event]) -> None:
    numbered = (replace(event, seq=seq) for seq, event in enumerate(events, history.seq + 1))
    history.add(Stored(0, "", "", RESUME, tuple(numbered)))


def _traced(events: Sequence[Event], thrown: list[DiceRolled]) -> Iterator[Event]:
    """A roll that repeats an earlier one has that as its cause. So a roll with no cause is a new one."""
    for event in events:
        if first := next((roll for roll in thrown if roll.is_repeated_by(event)), None):
            thrown.remove(first)
        yield replace(event, causes=(first.seq,)) if first else event


def _renumbered(value: T, number: Callable[[int], int | None]) -> T:
    """An event names another in `causes`, or in the `cause` of a modifier or a continuation."""

    def changed(name: str, held: Any) -> Any:
        if name in ("seq", "cause") and isinstance(held, int):
            return number(held)
        if name == "causes" and isinstance(value, Event):
            return tuple(filter(None, map(number, held)))
        return tuple(changed("", item) for item in held) if type(held) is tuple else _renumbered(held, number)

    if not isinstance(value, Struct):
        return value
    return replace(value, **{name: changed(name, held) for name, held in asdict(value).items()})
