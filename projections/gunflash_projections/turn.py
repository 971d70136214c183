"""Whose turn and which phase it is, and what the players owe before it goes on."""

from dataclasses import dataclass, field

from gunflash_events.base import Event
from gunflash_events.common import DecisionMade, DecisionOwed, GameEnded, PhaseBegan, RulingDue
from gunflash_projections.fold import Projection, on

SETUP = "setup"
ENDED = "ended"


@dataclass
class TurnTrack(Projection):
    """`player_turns` counts the Player Turns begun since the log opened.

    A reminder is `due` until an event names it among its causes, or the phase ends.
    """

    number: int = 0
    attacker: str = ""
    phase: str = SETUP
    player_turns: int = 0
    decision: DecisionOwed | None = None
    due: list[RulingDue] = field(default_factory=list)

    def meet(self, event: Event) -> None:
        self.due = [due for due in self.due if due.seq not in event.causes]

    @on(PhaseBegan)
    def _begin(self, event: PhaseBegan) -> None:
        if event.turn and (event.turn, event.attacker) != (self.number, self.attacker):
            self.player_turns += 1
        self.number, self.attacker, self.phase = event.turn, event.attacker, event.phase
        self.due = []

    @on(GameEnded)
    def _end(self, _: GameEnded) -> None:
        self.phase = ENDED
        self.due = []

    @on(DecisionOwed)
    def _ask(self, event: DecisionOwed) -> None:
        self.decision = event

    @on(DecisionMade)
    def _answer(self, _: DecisionMade) -> None:
        self.decision = None

    @on(RulingDue)
    def _remind(self, event: RulingDue) -> None:
        self.due.append(event)
