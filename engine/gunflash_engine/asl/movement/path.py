"""Following a typed path, for as long as fire and the dark let the movers."""

from collections.abc import Sequence

from gunflash_engine.asl.movement import arrival, walk
from gunflash_engine.asl.night import straying
from gunflash_engine.asl.turn import Turn


def follow(turn: Turn, steps: Sequence[walk.Step]) -> None:
    for step in steps:
        if not (stack := walk.still_moving(turn, step.to)) or straying.loses_way(turn, stack, step.to):
            break
        if not walk.take(turn, step):
            break
    arrival.strand(turn)
