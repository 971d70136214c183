"""Prisoners and their guards, and who gives No Quarter."""

from gunflash_events.asl.units import UnitEvent
from gunflash_events.base import Event

UNSEEN = "?"
"""Stands for a guard that is secret from the prisoner's own side."""


class PrisonerTaken(UnitEvent, frozen=True, tag="prisoner_taken"):
    """`other` is its guard, and `at` the guard's Location. `origin` is where it gave itself up, if it did."""

    other: str
    at: str
    origin: str | None = None

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} {'surrenders to' if self.origin else 'is taken prisoner by'} {_guard(self.other)}."


class GuardChanged(UnitEvent, frozen=True, tag="guard_changed"):
    other: str

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is guarded by {_guard(self.other)}."


class PrisonerEscorted(UnitEvent, frozen=True, tag="prisoner_escorted"):
    """A prisoner is seen to go with a secret guard. `to` is None off the board."""

    to: str | None

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} is led {f'to {self.to}' if self.to else 'off the board'}."


class PrisonerFreed(UnitEvent, frozen=True, tag="prisoner_freed"):
    """It was `abandoned` if its captors chose so. With an `origin`, it gave itself up there and found no guard."""

    abandoned: bool = False
    origin: str | None = None

    since = 2

    def __str__(self) -> str:
        if self.origin:
            return f"{self.unit} surrenders, and is let go for want of a guard."
        return f"{self.unit} is {'let go' if self.abandoned else 'free of any guard'}."


class ArmsScrounged(UnitEvent, frozen=True, tag="arms_scrounged"):
    at: str
    found: bool

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} finds {'arms' if self.found else 'no arms'} in {self.at}."


class PrisonersKilled(UnitEvent, frozen=True, tag="prisoners_killed"):
    """Each of the `victims` takes the unit's use of a SW."""

    victims: tuple[str, ...]

    since = 2

    def __str__(self) -> str:
        return f"{self.unit} turns its weapons on {', '.join(self.victims)}."


class QuarterRefused(Event, frozen=True, tag="quarter_refused"):
    """The side `by` has killed units of `side` that had given up."""

    side: str
    by: str
    massacre: bool = False

    since = 2

    def __str__(self) -> str:
        deed = "commits a Massacre" if self.massacre else "gives No Quarter"
        return f"The {self.by} side {deed}: no {self.side} unit will surrender again."


def _guard(name: str) -> str:
    return "a concealed unit" if name == UNSEEN else name
