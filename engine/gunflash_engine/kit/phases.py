"""A game's sequence of play: the table that its phase machine is built from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal

from msgspec import Struct, field

from gunflash_engine.kit.draft import D
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.verb import Verb, never
from gunflash_projections.state import State

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
Steps = Callable[[], Mapping[str, Callable[[D], None]]]
"""Gives each step by its id. A log names a step that owes a decision, so an id never changes."""


def role_of(state: State, side: str) -> Role:
    return "attacker" if side == state.clock.attacker else "defender"


class Phase(Struct, Generic[D], frozen=True):
    """A phase: its opening steps, the orders that each side may give in it, and its closing steps."""

    name: str
    title: str
    opening: Steps[D] = dict
    attacker: tuple[Verb[D], ...] = ()
    defender: tuple[Verb[D], ...] = ()
    both: tuple[Verb[D], ...] = ()
    only_if_full: Mapping[Role, tuple[Verb[D], ...]] = field(default_factory=dict)
    """Of a role's orders, those that it has here only under the full rules, though every game has the word."""
    closing: Steps[D] = dict
    instead: Mapping[str, str] = field(default_factory=dict)
    """For an order that is often given here by mistake, the one that is meant."""
    turn_of: Callable[[Any], Sequence[str]] | None = None
    """Where the sides take turns within the phase: those whose turn it is in a state."""
    unfinished: Callable[[Any], object] = never
    """Whether a state has work left that `next` would pass over, so that it is not offered yet."""
    at_stake: Callable[[Any], object] = never
    """What running through the phase would cost, in words, if anything. `next to` then stops as the phase opens."""

    def orders(self, role: Role, *, full: bool = True) -> tuple[Verb[D], ...]:
        withheld = () if full else self.only_if_full.get(role, ())
        own = self.attacker if role == "attacker" else self.defender
        return (*(verb for verb in own if verb not in withheld), *self.both)

    @property
    def has_reactions(self) -> bool:
        """Whether the DEFENDER's orders here are answers to the ATTACKER's."""
        return bool(self.attacker and self.defender)

    def sides_to_act(self, state: State) -> tuple[str, ...]:
        """If it has orders for neither side, the ATTACKER is to end it."""
        if self.turn_of:
            return tuple(self.turn_of(state))
        if self.has_reactions or not (self.both or self.defender):
            return (state.clock.attacker,)
        return state.scenario.sides if self.both else (state.opponent(state.clock.attacker),)


class SequenceOfPlay(Struct, Generic[D], frozen=True, eq=False, dict=True):
    """`player_turns` is False for a game whose sides share one turn."""

    rule: str
    setup: Phase[D]
    turn: tuple[Phase[D], ...]
    any_time: tuple[Verb[D], ...] = ()
    player_turns: bool = True
    afterwards: tuple[Verb[D], ...] = ()
    """Those of `any_time` that may still be given once the game is over."""

    @cached_property
    def phases(self) -> dict[str, Phase[D]]:
        return {phase.name: phase for phase in (self.setup, *self.turn)}

    @cached_property
    def phase_bound(self) -> dict[Verb[D], None]:
        """The orders that belong to some phase, as an ordered set."""
        return dict.fromkeys(verb for phase in self.phases.values() for role in ROLES for verb in phase.orders(role))

    @cached_property
    def verbs(self) -> dict[str, Verb[D]]:
        return {verb.name: verb for verb in (*self.phase_bound, *self.any_time)}

    def phase_named(self, word: str, *, setup: bool = False) -> str:
        """The name of the phase that a player calls by its name or its title."""
        phases = self.phases.values() if setup else self.turn
        names = {phase.name: phase.name for phase in phases} | {phase.title: phase.name for phase in phases}
        return names[one_of(word, "a phase", names)]

    def when_allowed(self, verb: Verb[D], *, full: bool = True) -> str:
        """In words: `the ATTACKER in the MPh`."""
        clauses = []
        for who, roles in ("either side", ROLES), ("the ATTACKER", ROLES[:1]), ("the DEFENDER", ROLES[1:]):
            if phases := [
                phase.name
                for phase in self.phases.values()
                if tuple(role for role in ROLES if verb in phase.orders(role, full=full)) == roles
            ]:
                clauses.append(f"{who} in the {' or '.join(phases)}")
        return ", and ".join(clauses)
