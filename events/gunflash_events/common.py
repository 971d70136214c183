"""The events of every game: the turn, dice, decisions, the players' word, and taking things back."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from gunflash_events.base import INCIDENTAL, Event, Value, Wording
from gunflash_events.frozen import FrozenDict

DiceSource = Literal["typed", "rolled", "seeded", "imported"]

_MOST_OPTIONS_TOLD = 12


class PhaseBegan(Event, frozen=True, tag="phase_began"):
    turn: int
    attacker: str
    phase: str

    def __str__(self) -> str:
        return f"Turn {self.turn}, {self.attacker} {self.phase}." if self.turn else "Setup."


class PhaseEnded(Event, frozen=True, tag="phase_ended"):
    """A phase is over. It is logged before the events of that phase's closing steps."""

    phase: str

    def __str__(self) -> str:
        return f"The {self.phase}{' phase' * self.phase.islower()} ends."


class GameEnded(Event, frozen=True, tag="game_ended"):
    def __str__(self) -> str:
        return "The game is over."


class PositionResumed(Event, frozen=True, tag="position_resumed"):
    """The pieces of an `exact` start are down. What is known of play so far follows."""

    since = 2

    def __str__(self) -> str:
        return "The position is taken exactly as it is stated."


class Recalled(Event, frozen=True, tag="recalled"):
    """One entry of a scenario's `start.so_far`: a `fact`, whom or what it is about, and its `value`."""

    fact: str
    name: str | None = None
    value: bool | int | str | tuple[str, ...] | None = None

    since = 2

    def __str__(self) -> str:
        value = ", ".join(self.value) if isinstance(self.value, tuple) else self.value
        told = " ".join(str(part) for part in (self.name, value) if part is not None and part is not True)
        return f"So far, {self.fact.replace('_', ' ')}{f': {told}' if told else ''}."


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    """`dice` has the colored die first. `unit` is set when the roll is one unit's, as in `mc:g1`."""

    purpose: str
    dice: tuple[int, ...]
    by: str
    source: Annotated[DiceSource, INCIDENTAL]
    unit: str | None = None

    commits = True

    @property
    def name(self) -> str:
        return f"{self.purpose}:{self.unit}" if self.unit else self.purpose

    def is_repeated_by(self, event: Event) -> bool:
        return isinstance(event, DiceRolled) and (event.name, event.dice) == (self.name, self.dice)

    def __str__(self) -> str:
        return f"{self.by} rolls {self.name}={','.join(map(str, self.dice))} ({self.source})."


class Resumable:
    """Stands for any game's `Continuation` in an event, since which there are is known only to that game's decoder."""

    __slots__ = ()


class Continuation(Value, Resumable, frozen=True, tag_field="id"):
    """What a rule that had to stop needs in order to go on. Its tag is its `id`, which never changes."""


class StepsLeft(Continuation, frozen=True, tag="phase-steps"):
    """A phase's opening or closing steps, from the one `after` that id."""

    stage: Literal["opening", "closing"]
    after: str


class DecisionOwed(Event, frozen=True, tag="decision_owed"):
    """An order stops until `side` chooses, and `then` carries it on. `topic` is only words.

    Format 1 had no `then`. It kept what the rule needed in `remains`, and no game of it ever set `step`.
    """

    side: str
    topic: Wording
    options: tuple[str, ...]
    remains: tuple[str, ...] = ()
    may_pass: bool = False
    step: str | None = None
    then: Resumable | None = None

    @property
    def id(self) -> str:
        """Of the kind of decision."""
        return str(self.then.__struct_config__.tag) if isinstance(self.then, Continuation) else self.rule

    def __str__(self) -> str:
        answers = [f"'choose {option}'" for option in self.options[:_MOST_OPTIONS_TOLD]]
        if untold := len(self.options) - len(answers):
            answers.append(f"{untold} more")
        if self.may_pass:
            answers.append("'pass'")
        return f"{self.side} must decide ({self.topic}): {' or '.join(answers)}."


class WorkDeferred(Event, frozen=True, tag="work_deferred"):
    """The rest of a rule waits for the decision that is its cause, and for any that arise inside that one."""

    then: Resumable

    since = 2

    def __str__(self) -> str:
        return "The rest waits for that decision."


class DecisionMade(Event, frozen=True, tag="decision_made"):
    side: str
    topic: Wording
    choice: str | None

    def __str__(self) -> str:
        answer = f"chooses {self.choice}" if self.choice else "passes"
        return f"{self.side} {answer} ({self.topic})."


class Passed(Event, frozen=True, tag="passed"):
    side: str | None

    def __str__(self) -> str:
        return f"{self.side} passes." if self.side else "The chance to act is passed."


class RulingDue(Event, frozen=True, tag="ruling_due"):
    """Something that the players resolve themselves has come due, such as a sniper's attack.

    If it is `by_order`, Gunflash resolves it, and waits only to be told to.
    """

    topic: Wording
    side: str
    at: str | None = None
    by_order: bool = False

    fields_since = FrozenDict(by_order=2)

    def __str__(self) -> str:
        if self.by_order:
            return f"For {self.side} to begin: {what_is_owed(self)}."
        return f"For {self.side} to resolve and declare: {what_is_owed(self)}."


class Lapsed(Event, frozen=True, tag="lapsed"):
    """Play went on without something that `side` owed, or had the chance to do. The audit lists it as unsettled."""

    topic: Wording
    side: str
    at: str | None = None

    since = 2

    def __str__(self) -> str:
        return f"Left unsettled by {self.side}: {what_is_owed(self)}."


class Settled(Event, frozen=True, tag="settled"):
    """The players say that they have dealt with a reminder. Whatever came of it is declared apart."""

    topic: Wording
    side: str
    at: str | None = None

    since = 2
    aside = True

    def __str__(self) -> str:
        return f"Settled by {self.side}: {what_is_owed(self)}."


def what_is_owed(reminder: RulingDue | Lapsed | Settled) -> str:
    return f"{reminder.topic} in {reminder.at}" if reminder.at else reminder.topic


class NoteMade(Event, frozen=True, tag="note_made"):
    text: str

    aside = True

    def __str__(self) -> str:
        return f"Note: {self.text}"


class ClaimMade(Event, frozen=True, tag="claim_made"):
    """What a player says is so. The right answer is not stored: the audit works it out."""

    query: str
    value: str

    aside = True

    def __str__(self) -> str:
        return f"It is claimed that {self.query} = {self.value}."


class ReasonGiven(Event, frozen=True, tag="reason_given"):
    """The text after `because`. Format 1 made it public even if it named a secret unit."""

    text: str

    fields_since = FrozenDict(seen_by=2)

    def __str__(self) -> str:
        return f"Because: {self.text}"


class RuleOverridden(Event, frozen=True, tag="rule_overridden"):
    reason: Wording

    def __str__(self) -> str:
        return f"The players set {self.rule} aside: {self.reason}"


class OrderUndone(Event, frozen=True, tag="order_undone"):
    """`target` is the `seq` of the first event of the order taken back."""

    target: int
    reason: str | None = None

    def __str__(self) -> str:
        return f"The order at {self.target} is taken back{f': {self.reason}' if self.reason else '.'}"


class OrderRedone(Event, frozen=True, tag="order_redone"):
    target: int

    def __str__(self) -> str:
        return f"The order at {self.target} is restored."


class OrderInterrupted(Event, frozen=True, tag="order_interrupted"):
    """Opens an order that cuts into an earlier one: events `first` to `last` have not happened after all."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"Play is interrupted before event {self.first}."


class OrdersSetAside(Event, frozen=True, tag="orders_set_aside"):
    """An interruption has changed which orders wait. They are now those whose `OrderSetAside` follow, and no other."""

    since = 2

    def __str__(self) -> str:
        return "Play goes back to an earlier move. The later orders wait, to be resumed or changed."


class AboutAnOrder(Event, frozen=True):
    """`order` is its text, which only the `side` that gave it may read."""

    order: str
    side: str | None

    since = 2

    def withheld(self) -> Self:
        return replace(self, order="")

    def as_seen_by(self, side: str) -> Self:
        return self if side == self.side else self.withheld()

    @property
    def called(self) -> str:
        return f"'{self.order}'" if self.order else f"an order of {self.side or 'the referee'}"


class OrderSetAside(AboutAnOrder, frozen=True, tag="order_set_aside"):
    """Its causes are its rolls and reveals. One that `answers` a decision has the `id` of that decision."""

    viewer: str | None = None
    answers: str = ""

    def withheld(self) -> Self:
        return replace(self, order="", answers=self.answers and "a decision")

    def __str__(self) -> str:
        return f"Set aside: {self.called}."


class OrderResumed(AboutAnOrder, frozen=True, tag="order_resumed"):
    """The events that follow are that order's. Its cause is its `OrderSetAside`."""

    def __str__(self) -> str:
        return f"Given again: {self.called}."


class OrderGivenUp(AboutAnOrder, frozen=True, tag="order_given_up"):
    """It was changed, can no longer be given, or lapsed. Its cause is its `OrderSetAside`."""

    def __str__(self) -> str:
        return f"Not given again: {self.called}."


class OrderAbandoned(Event, frozen=True, tag="order_abandoned"):
    """Closes an order that was given up after dice were thrown. Only those dice precede it."""

    aside = True

    def __str__(self) -> str:
        return "The order is abandoned; its dice stay on record."
