"""When a rule that Gunflash leaves to the players could change a ruling: a test for each limit of the catalogue."""

from gunflash_events.asl.weather import WindChangeRolled
from gunflash_events.common import DiceRolled, PhaseBegan, PhaseEnded

ONLY_IN = {
    PhaseBegan: ("card", "concealment", "damage", "movement.by_vehicle"),
    PhaseEnded: ("concealment", "damage", "victory"),
    DiceRolled: ("movement.routing",),
    WindChangeRolled: (),
}
"""Most orders are a `next` with no other events. A test holds that no module is left out."""
