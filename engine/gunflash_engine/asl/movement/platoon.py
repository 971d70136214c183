"""Vehicles that move together, one Impulse at a time (D14.2, F11.741)."""

from gunflash_engine.asl.movement import allowance, arrival, costs, expenditure, vehicles, walk
from gunflash_engine.asl.night import straying
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order
from gunflash_engine.verb import verb
from gunflash_events.asl.movement import MoveDeclared, UnitMoved


@verb("UNIT impulse HEX... [pay N]", "D14.2")
def impulse(turn: Turn, order: Order) -> None:
    """A platoon or convoy, as in v1+v2, moves one hex each, in the order named. All pay the dearest cost."""
    platoon, pay = turn.stack(order.actor), order.number("pay", least=0)
    steps = [walk.Step(turn.location(word), pay) for word in order.rest()]
    if len(steps) != len(platoon) or not all(unit.vehicle for unit in platoon):
        raise order.misread("Name vehicles, and one hex for each.")
    state, origins = turn.state, [turn.place_of(unit) for unit in platoon]
    prices = [walk.price(state, [unit], at, step, 0) for unit, at, step in zip(platoon, origins, steps, strict=True)]
    cost = max(price.total for price in prices)
    turn.emit(MoveDeclared(tuple(unit.id for unit in platoon), rule="D14.2"))
    for unit, at, step, price in zip(platoon, origins, steps, prices, strict=True):
        allowance.check_able(turn, unit, unit, "D14.2")
        turn.require(at.hex.range_to(step.to.hex) == 1, "D14.2", f"{step.to.name} is not next to {unit.id}")
        costs.require_open(turn, price)
        vehicles.check_drive(turn, unit, [step])
        allowance.check_affords(turn, [unit], cost, "D14.2")

    if state.night.dark and not state.moves.of(platoon[0].id).rolled:
        turn.emit(MoveDeclared((platoon[0].id,), rule="E1.531"))
        if straying.loses_way(turn, platoon[:1], steps[0].to):
            turn.notice(f"The others must follow {platoon[0].id}: move each with 'follow'.")
            return
        turn.emit(MoveDeclared(tuple(unit.id for unit in platoon), rule="D14.2"))
    for unit, step, price in zip(platoon, steps, prices, strict=True):
        turn.emit(UnitMoved(unit.id, unit.at, step.to.name, cost, price.terms, rule="D14.2"))
    for unit, at, price in zip(platoon, origins, prices, strict=True):
        walk.churn_ground(turn, unit, at, price.total)
    for unit, at in zip(platoon, origins, strict=True):
        arrival.arrive(turn, [unit], "move", at)
        expenditure.draw_fire(turn, [unit])
