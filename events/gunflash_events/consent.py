"""What the sides say to each other when neither can see the other's table: asking, agreeing and passing."""

from typing import Literal

from gunflash_events.base import Event, Wording
from gunflash_events.frozen import FrozenDict

Matter = Literal["undo", "redo", "override", "dice", "declaration", "hindsight"]

_MATTERS: dict[Matter, str] = {
    "undo": "take back the last order",
    "redo": "restore the order last taken back",
    "override": "set a rule aside",
    "dice": "type its own dice",
    "declaration": "declare a fact",
    "hindsight": "go back to an earlier move",
}


class TableTalk(Event, frozen=True):
    """An event with a line to itself that is no order: it changes no position, and an undo reaches past it."""

    side: str

    aside = True


class ConsentAsked(TableTalk, frozen=True, tag="consent_asked"):
    """The line's text is what is asked for, and is the asker's alone. `details` are what the other side is told.

    `rules` are those that an override would set aside.
    """

    matters: tuple[Matter, ...]
    details: str = ""
    rules: tuple[str, ...] = ()

    fields_since = FrozenDict(rules=2)

    def __str__(self) -> str:
        wishes = _MATTERS | ({"override": f"set {' and '.join(self.rules)} aside"} if self.rules else {})
        wish = " and ".join(wishes[matter] for matter in self.matters)
        return f"{self.side} asks for consent to {wish}{f': {self.details}' if self.details else '.'}"


class StakesTold(TableTalk, frozen=True, tag="stakes_told"):
    """What the request before it would come to, as far as `side` may know. Only that side is told."""

    stakes: tuple[Wording, ...]

    since = 2

    def __str__(self) -> str:
        return f"What is asked, as {self.side} is told it: {' '.join(self.stakes)}"


class ConsentGiven(TableTalk, frozen=True, tag="consent_given"):
    def __str__(self) -> str:
        return f"{self.side} consents."


class ConsentRefused(TableTalk, frozen=True, tag="consent_refused"):
    def __str__(self) -> str:
        return f"{self.side} does not consent."


class RequestWithdrawn(TableTalk, frozen=True, tag="request_withdrawn"):
    def __str__(self) -> str:
        return f"{self.side} withdraws its request."


class SidePassed(TableTalk, frozen=True, tag="side_passed"):
    """A side has nothing to do for now. That holds until the next order that both sides see.

    With `only`, it passes up that one chance, and is not done with the phase.
    """

    only: Wording | None = None

    fields_since = FrozenDict(only=2)

    def __str__(self) -> str:
        return f"{self.side} does not {self.only}." if self.only else f"{self.side} passes."


class SideReady(TableTalk, frozen=True, tag="side_ready"):
    """A side is ready for an order that needs both, such as `next`, or `fight` `at` a place. It lapses as a pass does.

    An order that `forestalls` is the side's own, but ends the other's chance to go first.
    The line's text is the order, which is given once the other side agrees.
    """

    verb: str
    at: str | None = None
    forestalls: bool = False

    since = 2

    @property
    def ends_phase(self) -> bool:
        return self.verb == "next"

    @property
    def wish(self) -> str:
        if self.ends_phase:
            return "to end the phase"
        if self.forestalls:
            return f"to declare an attack in {self.at}" if self.at else f"to {self.verb}"
        return f"for '{self.verb}' in {self.at}" if self.at else f"for '{self.verb}'"

    def __str__(self) -> str:
        return f"{self.side} is ready {self.wish}."


class SideNotReady(TableTalk, frozen=True, tag="side_not_ready"):
    """Whatever either side was ready for is off."""

    since = 2

    def __str__(self) -> str:
        return f"{self.side} is not ready yet."


class OrderHeld(TableTalk, frozen=True, tag="order_held"):
    """The `rest` of a move, as orders, waits for the other side to pass. So may the options of a `SideReady`."""

    rest: tuple[str, ...]

    def __str__(self) -> str:
        return f"Held until the other side passes: {'; '.join(self.rest)}"


class OrderDropped(TableTalk, frozen=True, tag="order_dropped"):
    """What was held is not given after all. If it `may_go_on`, its side can have it given still."""

    rest: tuple[str, ...]
    why: Wording
    may_go_on: bool = False

    since = 2

    def __str__(self) -> str:
        return f"Not carried out: {'; '.join(self.rest)}. {self.why}"


class StandingOrdersGiven(TableTalk, frozen=True, tag="standing_orders_given"):
    """A side's secret word on when the umpire passes for it. It holds until the side gives another.

    One that is `watching` stops only for a mover that is in its `sight`, `within` so many hexes of one of its units,
    or in one of the `hexes`. `idle` are the phases that may run on, each as `attacker RPh` or `defender RPh`.
    """

    watching: bool = False
    sight: bool = False
    within: int | None = None
    hexes: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()

    since = 2

    @property
    def terms(self) -> list[str]:
        near = f"within {self.within} hex{'es' * (self.within != 1)}"
        stops = ["in sight"] * self.sight + [near] * (self.within is not None)
        stops += [f"in {', '.join(self.hexes)}"] * bool(self.hexes)
        watch = f"stop only for a mover {' or '.join(stops)}" if stops else "stop for no mover"
        terms = [watch] * self.watching
        for role in "defender", "attacker":
            if phases := [name.removeprefix(f"{role} ") for name in self.idle if name.startswith(role)]:
                terms.append(f"as the {role.upper()}, let these run on: {', '.join(phases)}")
        return terms

    def __str__(self) -> str:
        return f"Standing orders of {self.side}: {'; '.join(self.terms) or 'none'}."


Stretch = Literal["move", "phase", "nothing"]


class PassedAhead(TableTalk, frozen=True, tag="passed_ahead"):
    """In secret, a side passes for the rest of this move or phase. `nothing` takes that back."""

    stretch: Stretch

    since = 2

    def __str__(self) -> str:
        if self.stretch == "nothing":
            return f"{self.side} no longer passes ahead."
        return f"{self.side} will pass for the rest of this {self.stretch}."


class OrderCommitted(TableTalk, frozen=True, tag="order_committed"):
    """An order stopped for a roll, and being asked for that may have told its side a secret. It must now be given."""

    order: str

    since = 2

    def __str__(self) -> str:
        return f"{self.side} is held to '{self.order}', which waits for its dice."
