"""The actor of an order that has a form of its own for vehicles."""

from msgspec.structs import replace

from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.slot_kinds import UNIT
from gunflash_engine.asl.draft.turn import Turn


def is_vehicle(turn: Turn, word: str) -> bool:
    return (unit := names.find(turn, word.partition("+")[0])) is not None and unit.vehicle


VEHICLE = replace(UNIT, label="VEHICLE", fits=is_vehicle)
UNDER_FULL_RULES = replace(VEHICLE, fits=lambda turn, word: turn.state.full and is_vehicle(turn, word))
"""For a form that must leave the word as it is in any other game."""
