"""An order being carried out on a copy of the state, which the game adopts only once the log has it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, takewhile
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from gunflash_engine.kit import reminders
from gunflash_engine.kit.command import Grammar
from gunflash_engine.kit.dice import Dice, RollCall, Tray
from gunflash_engine.kit.given import Given, causes_of, given_back
from gunflash_engine.kit.order import Order, one_of, with_rolls
from gunflash_engine.kit.refusal import Refused
from gunflash_events.base import Basis, Event, Modifier, Supposition, witnesses
from gunflash_events.common import (
    DecisionOwed,
    DiceRolled,
    Lapsed,
    OrderInterrupted,
    OrderSetAside,
    OrdersSetAside,
    PhaseBegan,
    Resumable,
    RuleOverridden,
    RulingDue,
    WorkDeferred,
)
from gunflash_events.errors import Unusable, nearest
from gunflash_projections.history import History
from gunflash_projections.state import State

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)
D = TypeVar("D", bound="Draft[Any]")

SET_ASIDE = "gunflash.resume"


class Draft(Generic[S]):
    """What a rule works with: guards first, then dice and events.

    A game's subclass names its rolls, says whose an actor is, and says who may see an event.
    """

    rolls: ClassVar[Mapping[str, Dice]] = {}
    uneventful: ClassVar[Mapping[str, tuple[int, ...]]] = {}
    """For the routine rolls that players do not write down: dice that change nothing."""
    statuses: ClassVar[Collection[str]] = ("eliminated", "unconscious", "incapacitated")

    def __init__(
        self, history: History[S], tip: int, seq: int, order: Order, tray: Tray, viewer: str | None = None
    ) -> None:
        self.state = history.working_copy(tip)
        self.order = order
        self.tray = tray
        self.viewer = viewer
        self.side: str | None = viewer
        self.basis: Basis = "enforced"
        self.events: list[Event] = []
        self.notices: list[str] = []
        self.discreet = False
        """Set by a rule whose outcome may not be known before it is committed to: nothing is shown ahead."""
        self.heeds_stakes = True
        """False in the audit of a format 1 line, whose `next to` ran through every phase."""
        self.supposed: list[Supposition] = []
        self.overridden: list[RuleOverridden] = []
        self.grammar: Grammar | None = None
        """The form that the order is in, once that is known."""
        self.resumed: OrderSetAside | None = None
        """What is being given again, if the order was set aside."""
        self.cut_off: list[Event] = []
        """What `interrupt` took off the order that it cut into."""
        self._history, self._tip, self._seq = history, tip, seq
        self._fresh_rolls: list[int] = []
        self._began = seq
        self._cut_back_to: S | None = None
        self._met: list[str] = []

    @property
    def attacker(self) -> str:
        return self.state.clock.attacker

    @property
    def defender(self) -> str:
        return self.state.opponent(self.attacker)

    @property
    def phase(self) -> str:
        return self.state.clock.phase

    def side_of(self, actor: str) -> str:
        return self.named_side(actor)

    def named_side(self, word: str) -> str:
        return one_of(word, "a side in this game", self.state.scenario.sides)

    def is_a_name(self, word: str) -> bool:
        """Whether whoever gives the order knows a side or a piece by that word."""
        return word in map(str.casefold, self.state.scenario.sides)

    def finish(self) -> None:
        """Apply the rules that wait for an order's own effects to be over."""

    def audience(self, event: Event) -> tuple[str, ...] | None:
        """The only sides that may see an event; None for all."""
        return None

    def keepers_of(self, names: Collection[str]) -> tuple[str, ...] | None:
        """The only sides that may hear of all these pieces; None for all."""
        return None

    def answers(self, event: Event, due: RulingDue) -> bool:
        """Whether an event settles a reminder, though it is no ruling under the reminder's rule."""
        return False

    def dice_named(self, purpose: str, unit: str | None) -> Dice:
        if purpose not in self.rolls:
            raise Unusable(f"'{purpose}' is not the name of a roll.{nearest(purpose, self.rolls)}")
        return self.rolls[purpose]

    def misread(self, message: str) -> Unusable:
        """The error for an order that is not in its form."""
        return Unusable(f"{message} The form is: {self.grammar.usage}" if self.grammar else message)

    def near_keyword(self, word: str) -> str:
        return self.grammar.near_keyword(word) if self.grammar else ""

    def require(self, holds: object, rule: str, reason: str) -> None:
        """Refuse unless it holds, or the players override. Raise `Refused` for what nobody can override."""
        if holds:
            return
        if not self.order.override:
            raise Refused(rule, f"{reason}.")
        self.basis = "overridden"
        if (broken := RuleOverridden(f"{reason}.", rule=rule)) not in self.overridden:
            self.overridden.append(broken)

    def notice(self, text: str) -> None:
        """Tell the player something that the log need not keep."""
        if text not in self.notices:
            self.notices.append(text)

    def emit(self, event: E) -> E:
        """Number an event and fold it in. It rests on the dice just thrown, and on any reminder that it meets."""
        self._seq += 1
        causes, modifiers = event.causes, getattr(event, "modifiers", ())
        if type(event) is DiceRolled:
            self._fresh_rolls.append(self._seq)
        elif self._fresh_rolls or self.state.owed.due:
            causes, self._fresh_rolls = (*causes, *self._fresh_rolls, *self._reminder_met(event)), []
        event = replace(
            event,
            seq=self._seq,
            causes=causes,
            basis=self.basis if event.basis == "enforced" else event.basis,
            assumed=event.assumed or (bool(modifiers) and any(term.assumed for term in modifiers)),
            seen_by=self.audience(event) if event.seen_by is None else event.seen_by,
        )
        self.events.append(event)
        self.state.fold((event,))
        return event

    def _reminder_met(self, event: Event) -> tuple[int, ...]:
        """An order meets at most one reminder on each topic."""
        unmet = [due for due in self.state.owed.due if due.topic not in self._met]
        if not unmet:
            return ()
        due = next((due for due in unmet if self.answers(event, due)), None)
        due = due or reminders.met_by(event, unmet, self.side if self.order.actor else None, self.orders_back)
        if not due:
            return ()
        self._met.append(due.topic)
        return (due.seq,)

    def emit_aside(self, event: Event) -> None:
        """Emit an event between a roll and its verdict, which is still the one that rests on those dice."""
        fresh, self._fresh_rolls = self._fresh_rolls, []
        self.emit(event)
        self._fresh_rolls = fresh

    def remind(self, topic: str, side: str, rule: str, at: str | None = None) -> None:
        """Something is due that the players resolve and declare."""
        self.emit(RulingDue(topic, side, at, rule=rule))

    def lapse(self, topic: str, side: str, rule: str, at: str | None = None, *, secret: bool = False) -> None:
        """Play goes on without something that a side owed. If that is `secret`, only the side is told."""
        self.emit(Lapsed(topic, side, at, rule=rule, seen_by=(side,) if secret else None))

    def defers(self, work: Resumable) -> bool:
        """If this order has come to owe a decision, put some work off until that is made. False if it can go ahead.

        Of several decisions, the work waits for the first that arose, which is the last to be answered.
        """
        if not self.state.owed.decisions:
            return False
        first = next((owed for owed in self.state.owed.decisions if owed.seq > self._began), None)
        if first:
            self.emit_aside(WorkDeferred(work, rule="gunflash.decision", seen_by=first.seen_by, causes=(first.seq,)))
        return first is not None

    def suppose(self, event: Supposition) -> None:
        """Judge the rest of this order as if something were so. It is not logged, and is no part of the `outcome`."""
        self.supposed.append(event)
        self.state.fold((replace(event, seq=self.state.seq),))

    @property
    def outcome(self) -> S:
        """The position that the order's events lead to."""
        if not self.supposed:
            return self.state
        return (self._cut_back_to or self._history.after(self._tip)).copy().fold(self.events)

    def roll(
        self,
        purpose: str,
        rule: str,
        by: str,
        *,
        unit: str | None = None,
        stakes: str = "",
        modifiers: Sequence[Modifier] = (),
        dice: Dice | None = None,
        seen_by: tuple[str, ...] | None = None,
    ) -> tuple[int, ...]:
        """Throw a named roll and log it. `stakes` and `modifiers` tell a player who is asked what it is for."""
        number, sides = dice or self.rolls[purpose]
        stakes, modifiers = ("", ()) if self.discreet else (stakes, modifiers)
        faces, source = self.tray.throw(RollCall(purpose, unit, number, sides, by, rule, stakes, (*modifiers,)))
        self.emit(DiceRolled(purpose, faces, by, source, unit, rule=rule, seen_by=seen_by))
        return faces

    def witnesses(self) -> tuple[str, ...] | None:
        """The only sides that have seen anything of this order; None for all."""
        return witnesses(self.events, self.state.scenario.sides) if self.events else None

    def given(self) -> Iterator[Given]:
        """Each order in force, the latest first."""
        return given_back(self._history, self._tip)

    def given_this_phase(self) -> Iterator[Given]:
        """Likewise, but for notes and such."""
        orders = takewhile(lambda order: not any(type(event) is PhaseBegan for event in order.events), self.given())
        return (order for order in orders if not order.aside)

    def orders_back(self) -> Iterator[Sequence[Event]]:
        """The events of each order in force, the latest first."""
        return (order.events for order in self.given())

    def last_order(self) -> Sequence[Event]:
        """The events of the order that can still be reacted to."""
        return next((order.events for order in self.given() if not order.aside), ())

    def interrupt(self, first: Event, rule: str, *, whole: bool = False) -> list[Event]:
        """Go back to just before an event, and return what that cuts off its order. Later orders are set aside.

        So is its own, if it is to go `whole`. This comes before any other event of the draft.
        """
        reached = list(takewhile(lambda order: order.whole[-1].seq >= first.seq, self.given()))
        orders = [order for order in reversed(reached) if not order.aside]
        self.cut_off = [] if whole else [event for event in orders[0].whole if event.seq >= first.seq]
        later, waiting = orders[not whole :], self.state.owed.set_aside
        cut = OrderInterrupted(first.seq, orders[-1].whole[-1].seq, rule=rule)
        self._go_back(cut)
        self.emit(cut)
        if later or waiting != self.state.owed.set_aside:
            waiting = [*map(self._set_aside, later), *waiting]
            seen_by = witnesses([*waiting, *self.state.owed.set_aside], self.state.scenario.sides)
            for event in OrdersSetAside(rule=SET_ASIDE, seen_by=seen_by), *waiting:
                self.emit(event)
        return self.cut_off

    def first_given_in(self) -> S | None:
        """For an order that is being given again, the position in which it first rolled or revealed anything."""
        seen = causes_of(self._history, self.resumed) if self.resumed else ()
        return self._history.at(seen[0].seq) if seen else None

    def branch(self) -> History[S]:
        """The game before this order, on which others can be tried."""
        return self._history.branch(self._began)

    def adopt(self, events: Sequence[Event]) -> None:
        """Take as this order's own the events that were judged, and numbered, on a `branch`."""
        if events and isinstance(events[0], OrderInterrupted):
            self._go_back(events[0])
        self.events += events
        self._seq += len(events)
        self.state.fold(events)

    def _go_back(self, cut: OrderInterrupted) -> None:
        """Notes and the like stand, as they do in `History.path`."""
        lines = self._history.lines
        since = takewhile(lambda line: line.first > cut.first, (lines[i] for i, _ in self._history.path(self._tip)))
        standing = [line.events for line in since if line.first > cut.last or any(e.aside for e in line.events)]
        self._cut_back_to = self._history.at(cut.first - 1).copy().fold(chain.from_iterable(reversed(standing)))
        self.state = self._cut_back_to.copy()

    def _set_aside(self, order: Given) -> OrderSetAside:
        asked = causes_of(self._history, order.answer) if order.answer else ()
        return OrderSetAside(
            with_rolls(order.text, ()),
            order.side,
            order.viewer,
            next((owed.id for owed in asked if isinstance(owed, DecisionOwed)), ""),
            rule=SET_ASIDE,
            seen_by=witnesses(order.events, self.state.scenario.sides),
            causes=tuple(event.seq for event in order.whole if event.commits),
        )
