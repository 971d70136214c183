"""Taking fire counters off, as the DFPh and the AFPh end (A3.4, A3.5)."""

from gunflash_engine.asl.draft.turn import Turn
from gunflash_events.asl.combat import FireCountersRemoved
from gunflash_events.asl.unit import FireCounter


def remove_defensive(turn: Turn) -> None:
    """E1.8: at night they stay, as Gunflashes, until the AFPh ends."""
    if not turn.state.night.dark:
        _remove(turn, ("first fire", "final fire"), "A3.4")


def remove_all(turn: Turn) -> None:
    counters: tuple[FireCounter, ...] = ("prep fire", "opportunity fire", "first fire", "final fire", "no fire")
    rare: tuple[FireCounter, ...] = ("bounding fire", "intensive fire")
    in_use = {unit.fired for unit in turn.board.units.values()}
    _remove(turn, (*counters, *(counter for counter in rare if counter in in_use)), "A3.5")


def _remove(turn: Turn, counters: tuple[FireCounter, ...], rule: str) -> None:
    """If only secret units have any, only their side is told."""
    marked = [unit for unit in turn.board.units.values() if unit.fired in counters]
    if any(unit.id not in turn.state.masks.secret for unit in marked):
        turn.emit(FireCountersRemoved(counters, rule=rule))
    else:
        for side in sorted({unit.side for unit in marked}):
            turn.emit(FireCountersRemoved(counters, rule=rule, seen_by=(side,)))
