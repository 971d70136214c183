"""The orders of the MPh that take units from hex to hex, and the checks on a path before any of it is walked."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from gunflash_engine.asl import concealment, fortifications
from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.movement import allowance, costs, path, vehicles, walk
from gunflash_engine.asl.movement.walk import Step
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order, one_of
from gunflash_engine.verb import verb
from gunflash_events.asl.movement import MoveEnded, MoveIntended, UnitMoved
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Number
from gunflash_projections.asl.hexmap import Location


@verb(
    "UNIT move HEX... [assault] [double time] [minimum] [bypass HEX] [pay N] [escorted]"
    " [follow] [jitter HEX] [lit halt|go]",
    "A4.1",
)
def move(turn: Turn, order: Order) -> None:
    """A unit, or a stack such as g1+l1, moves through the hexes named. 'pay' states the cost of each."""
    stack = turn.stack(order.actor)
    escorted, intent = order.flag("armored assault") or order.flag("escorted"), _intent(turn, order)
    assault, minimum = order.flag("assault"), order.flag("minimum")
    double_time = order.flag("double time") or order.flag("gallop")
    pay, bypassed = order.number("pay", least=0), []
    while word := order.option("bypass"):
        bypassed.append(turn.location(word))
    places = [turn.location(word) for word in order.rest() or [order.take("a hex")]]
    if stray := next((at for at in bypassed if at not in places), None):
        raise order.misread(f"{stray.name} is to be bypassed, but is not on the path.")
    steps = [Step(to, pay, to in bypassed, minimum or order.override) for to in places]

    allowance.check_leaves_nobody(turn, stack)
    stack = allowance.begin(turn, stack, "A4.1", assault=assault, double_time=double_time, escorted=escorted)
    if stack[0].vehicle:
        vehicles.check_drive(turn, stack[0], steps)
    _check_path(turn, stack, steps, minimum)
    if str(intent) != str(turn.state.moves.intent):
        turn.emit(replace(intent, rule="E1.53", seen_by=(stack[0].side,)))
    path.follow(turn, steps)
    for unit in stack if minimum else ():
        if turn.now(unit).at == places[0].name and not turn.now(unit).is_("broken"):
            turn.mark(unit, "cx", "A4.134")
            turn.mark(unit, "pinned", "A4.134")


@verb("UNIT exit", "A2.6")
def exit_(turn: Turn, order: Order) -> None:
    """A unit on the edge of the map leaves it, as if into a hex like its own."""
    stack, pay = turn.stack(order.actor), order.number("pay", least=0)
    order.end()
    at = turn.place_of(stack[0])
    turn.require(turn.map.on_edge(at.hex) and not at.floor, "A2.6", f"{at.name} is not on the edge of the map")
    turn.require(not stack[0].is_("wired", "entrenched"), "A2.6", f"{stack[0].id} must first leave its cover or wire")
    if turn.phase == "APh":
        price, stack = costs.Price(), concealment.counters(turn, stack)
        for unit in stack:
            check_advancer(turn, unit, stack[0])
    else:
        stack = allowance.begin(turn, stack, "A2.6")
        turn.require(not stack[0].vehicle or stack[0].is_("motion"), "D2.12", f"{stack[0].id} must first start")
        price = walk.price(turn.state, stack, None, Step(at, pay), stack[0].spent)
        costs.require_open(turn, price)
        allowance.check_affords(turn, stack, price.total, "A2.6", on_road=price.road)
    for unit in stack:
        turn.emit(UnitMoved(unit.id, at.name, None, price.total, price.terms, rule="A2.6"))
        vehicle_dust.settle(turn, unit)


@verb("UNIT halt", "A4.2")
def halt(turn: Turn, order: Order) -> None:
    """A unit ends its MPh where it is."""
    order.end()
    for unit in turn.stack(order.actor):
        turn.emit(MoveEnded(unit.id, rule="A4.2"))


def check_advancer(turn: Turn, unit: Unit, first: Unit) -> None:
    allowance.check_mover(turn, unit, first)
    turn.require(unit.on_foot and not unit.has("cavalry"), "A4.7", "Only Infantry advance")
    turn.require(unit.id not in turn.state.moves.acted, "A4.7", f"{unit.id} has advanced already")
    for member in (unit, *turn.board.carried_by(unit.id)):
        held = next((s for s in ("broken", "pinned", "ti", "melee", "berserk") if s in member.status), None)
        turn.require(not held, "A4.7", f"{member.id} is marked {held}")


def _intent(turn: Turn, order: Order) -> MoveIntended:
    """`follow` is for a unit on a Trail Break, in a tunnel, or behind the first of a platoon or column (E1.531)."""
    jitter, lit = order.option("jitter"), order.option("lit")
    answers: tuple[Literal["halt", "go"], ...] = ("halt", "go")
    return MoveIntended(
        order.flag("follow"),
        jitter and turn.location(jitter).hex.name,
        one_of(lit, "halt or go", answers) if lit else None,
    )


def _check_path(turn: Turn, stack: Sequence[Unit], steps: Sequence[Step], minimum: bool) -> None:
    state, first = turn.state, stack[0]
    here: Location | None = turn.map[first.at] if first.at else None
    total: Number = fortifications.cost_to_leave(state, first, steps[0].to)
    on_road = True
    for step in steps:
        price = walk.price(state, stack, here, step, first.spent + total)
        if step.pay is not None:
            _check_declared_step(turn, first, here, step)
        costs.require_open(turn, price)
        turn.require(not walk.enemy_holds(state, first, step.to), "A4.14", f"A Known enemy unit is in {step.to.name}")
        if step.bypass:
            solid = step.to.building or step.to.terrain == "woods"
            turn.require(solid and step != steps[-1], "A4.3", "Bypass goes round woods or a building, and on beyond it")
        here, total, on_road = step.to, total + price.total, on_road and price.road
    for unit in stack:
        progress = state.moves.of(unit.id)
        turn.require(
            not progress.assault or progress.entered + len(steps) == 1, "A4.61", "Assault Movement is one Location"
        )
    if minimum:
        unspent = not any(unit.spent for unit in stack) and first.on_foot and len(steps) == 1
        turn.require(unspent, "A4.134", "A Minimum Move is one hex, by Infantry that has spent no MF")
    else:
        allowance.check_affords(turn, stack, total, "D2.1" if first.vehicle else "A4.1", on_road=on_road)


def _check_declared_step(turn: Turn, mover: Unit, here: Location | None, step: Step) -> None:
    """A price can be declared, but not a leap; and one below the known cost needs its reason."""
    near = turn.map.on_edge(step.to.hex) if here is None else here.hex.range_to(step.to.hex) <= 1 and here != step.to
    turn.require(near, "A4.1", f"{step.to.name} is not one step on. Name every hex on the way")
    known = walk.price(turn.state, [mover], here, step._replace(pay=None), 0)
    cheap = step.pay is not None and step.pay < known.total and not known.barred and step.to.terrain != "shellholes"
    reason = f"{step.to.name} costs {known.total}. To pay less, say why with 'because'"
    turn.require(not cheap or turn.order.because, "D2.1" if mover.vehicle else "A4.1", reason)
