"""Which Game Turn, Player Turn and phase it is."""

from gunflash_events.common import GameEnded, PhaseBegan
from gunflash_projections.fold import Projection, on

SETUP = "setup"
ENDED = "ended"


class Clock(Projection):
    """`number` is the Game Turn. `player_turns` counts the Player Turns begun since the log opened."""

    number: int = 0
    attacker: str = ""
    phase: str = SETUP
    player_turns: int = 0

    @on(PhaseBegan)
    def _begin(self, event: PhaseBegan) -> None:
        self.phase = event.phase
        if event.turn != self.number or event.attacker != self.attacker:
            self.number, self.attacker = event.turn, event.attacker
            self.player_turns += 1 if event.turn else 0

    @on(GameEnded)
    def _end(self, _: GameEnded) -> None:
        self.phase = ENDED
