"""The dust of a tracked game's vehicles that are in Motion (F11.74)."""

from itertools import chain

from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.tracker import stand_in
from gunflash_events.asl.desert import VehicleDustPlaced
from gunflash_events.common import PhaseBegan


def recall(turn: Turn) -> None:
    for counter in _of_vehicles_in_motion(turn):
        stand_in.remind(turn, "dust in motion", turn.map[counter.at], "F11.74")


def settle(turn: Turn) -> None:
    """A vehicle in Motion must spend MP in its MPh, so by the end of it the dust that it began with has gone."""
    back = (event for events in chain([turn.events], turn.orders_back()) for event in reversed(events))
    began = (event.seq for event in back if isinstance(event, PhaseBegan))
    since = next(began, 0) if (moving := _of_vehicles_in_motion(turn)) else 0
    older = [counter for counter in moving if counter.seq < since]
    vehicle_dust.remove(turn, [counter.counter for counter in older], "F11.74")


def _of_vehicles_in_motion(turn: Turn) -> list[VehicleDustPlaced]:
    return [dust for dust in turn.state.dust.counters.values() if dust.owner == turn.attacker and dust.in_motion]
