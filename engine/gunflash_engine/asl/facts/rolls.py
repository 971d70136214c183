"""The name of every roll, and its dice."""

from typing import NamedTuple

from gunflash_engine.kit.dice import Dice

_ONE_DIE = """
    shift direction smoke uphill select conceal wire recover repair ec force fog fog-level fog-density snow
    nvr recon freedom usage trip sniper ambush dust time accuracy bog-hex
    wound leader loss search casualty mol set rubble
    followup shock pf atmm bail chit
"""
_TWO_DICE = """
    wind ift th mc rally interdiction flame spread kindle dispenser weather
    night movement straying placement bombardment falling sighting bog
    cc hob location countersnipe scrounge clearance
    tk cs contact hammada esb push
"""

ROLLS = dict.fromkeys(_ONE_DIE.split(), Dice(1)) | dict.fromkeys(_TWO_DICE.split(), Dice(2))

# What an order may come to roll, by what it does.
CHECKING = ("mc", "select", "wound", "hob", "sniper", "location", "bail")
WRECKING = ("followup", "cs")
ATTACKING = ("ift", "dust", *WRECKING, *CHECKING)
DEMOLISHING = ("rubble", "flame", *ATTACKING)
SPENDING = ("trip", "ift", *WRECKING, *CHECKING)
MOVING = ("movement", "straying", "wire", "bog", "bog-hex", "hammada", *SPENDING)
LAYING_WP = ("flame", *CHECKING)

UNEVENTFUL = {
    "wind": (3, 4), "movement": (1, 2), "conceal": (6,), "trip": (6,), "flame": (3, 3), "spread": (1, 1),
    "bog": (3, 1), "hammada": (3, 1), "bog-hex": (6,), "rubble": (6,), "scrounge": (6, 6),
}  # fmt: skip


class DR(NamedTuple):
    """An Original DR."""

    colored: int
    white: int

    @property
    def total(self) -> int:
        return self.colored + self.white

    @property
    def doubles(self) -> bool:
        return self.colored == self.white
