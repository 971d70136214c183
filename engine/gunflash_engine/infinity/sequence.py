"""Infinity's sequence of play: one Player Turn."""

from gunflash_engine.infinity.declarations import place, remove, set_
from gunflash_engine.infinity.measuring import measure
from gunflash_engine.infinity.orders import aro, dodge, move, require_no_open_order, shoot, smoke, then
from gunflash_engine.infinity.pool import count_orders, drop_impetuous_orders
from gunflash_engine.infinity.resolution import resolve
from gunflash_engine.infinity.turn import Turn
from gunflash_engine.kit.phases import Phase, SequenceOfPlay
from gunflash_events.infinity.clouds import CloudRemoved
from gunflash_projections.infinity.state import InfinityState


def remove_templates(turn: Turn) -> None:
    """Smoke lasts to the end of the Player Turn, whoever threw it."""
    sky = turn.state.sky
    for cloud in [cloud for cloud in sky.clouds.values() if cloud.is_template]:
        turn.emit(CloudRemoved(cloud, rule="infinity.smoke.duration", causes=(sky.placed[cloud.id],)))


def turn_of(state: InfinityState) -> tuple[str, ...]:
    """Only an open order gives the reactive side something to do."""
    active = state.clock.attacker
    return (active, state.opponent(active)) if state.orders.active else (active,)


def _open_order(state: InfinityState) -> str | None:
    return state.orders.active


_ACTIVE = (move, shoot, smoke, dodge, then)
_NO_OPEN_ORDER = {"check that no order is open": require_no_open_order}

SEQUENCE = SequenceOfPlay[Turn](
    "infinity.turn",
    Phase("setup", "Deployment", closing=lambda: _NO_OPEN_ORDER),
    (
        Phase(
            "tactical", "Tactical Phase", opening=lambda: {"count orders": count_orders}, closing=lambda: _NO_OPEN_ORDER
        ),
        Phase(
            "impetuous",
            "Impetuous Phase",
            attacker=_ACTIVE,
            defender=(aro,),
            both=(measure, resolve),
            closing=lambda: {**_NO_OPEN_ORDER, "drop unspent Impetuous orders": drop_impetuous_orders},
            turn_of=turn_of,
            unfinished=_open_order,
        ),
        Phase(
            "orders",
            "Orders Phase",
            attacker=_ACTIVE,
            defender=(aro,),
            both=(measure, resolve),
            closing=lambda: _NO_OPEN_ORDER,
            turn_of=turn_of,
            unfinished=_open_order,
        ),
        Phase("end", "End of the Turn", closing=lambda: {**_NO_OPEN_ORDER, "remove smoke": remove_templates}),
    ),
    any_time=(set_, place, remove),
)
