"""Cloaking counters: making, combining and shedding them (E1.4-.423). Losing one is in `concealment`."""

from collections.abc import Sequence

from msgspec.structs import replace

from gunflash_engine.asl import concealment, portage, profile
from gunflash_engine.asl.night import setup
from gunflash_engine.asl.turn import Turn
from gunflash_engine.opening import check_unit_id
from gunflash_engine.order import Order
from gunflash_engine.refusal import Refused
from gunflash_engine.verb import verb
from gunflash_events.asl.night import HumanWaveDeclared
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitAmended, UnitEliminated, UnitPlaced
from gunflash_projections.turn import SETUP


@verb("UNIT|SIDE cloak [as ID] [enters TURN] [at HEX]", "E1.41")
def cloak(turn: Turn, order: Order) -> None:
    """The Scenario Attacker puts a stack of Infantry under one Cloaking counter. A side alone makes a Dummy."""
    name, enters, place = order.option("as"), order.whole("enters", least=1), order.option("at")
    order.end()
    side = turn.side_of(order.actor)
    units = [] if turn.is_side(order.actor) else turn.stack(order.actor)
    name = name or turn.fresh_id("cloak")
    check_unit_id(name, turn.state.scenario, turn.board.units)
    defender = turn.state.scenario.scenario_defender
    turn.require(
        turn.state.night.dark and defender not in (None, side), "E1.4", "Only the Scenario Attacker at night Cloaks"
    )
    setup.take_turn(turn, side)
    at = turn.location(place).name if place else units[0].at if units else None
    turn.require(
        at is None or turn.phase == SETUP, "E1.43", "Once play has begun, only units off the board are Cloaked"
    )
    _check_allotment(turn, side)
    for unit in units:
        fit = unit.infantry and not unit.has("cavalry") and not unit.cloak and unit.at in (None, at)
        turn.require(fit, "E1.41", f"{unit.id} is not Infantry that is with the others and not yet Cloaked")
    _check_stacking(turn, units)

    enters = max((enters or 0, *(unit.enters or 0 for unit in units))) or None
    turn.emit(UnitPlaced(Unit(name, side, "cloak", at, status=("cloaked",), enters=enters), rule="E1.41"))
    for unit in units:
        put_in(turn, unit, name, "E1.41")
        for weapon in turn.board.carried_by(unit.id):
            if portage.comes_apart(turn.state, weapon):
                turn.mark(weapon, "dismantled", "E1.42")
        _check_load(turn, unit)


@verb("UNIT shed", "E1.422")
def shed(turn: Turn, order: Order) -> None:
    """Units leave their Cloaking counter as concealed units. Name the counter to empty it."""
    order.end()
    for unit in turn.stack(order.actor):
        turn.require(unit.is_("cloaked"), "E1.422", f"{unit.id} is not Cloaked")
        turn.place_of(unit)
        for member in turn.board.carried_by(unit.id) if unit.type == "cloak" else [unit]:
            concealment.shed(turn, member, "E1.422")


@verb("UNIT combine UNIT", "E1.422")
def combine(turn: Turn, order: Order) -> None:
    """A Cloaking counter takes in the contents of another in its Location. One never splits into two."""
    kept, merged = concealment.counters(turn, [turn.stack(order.actor)[0]])[0], turn.stack(order.take("a counter"))[0]
    order.end()
    merged = concealment.counters(turn, [merged])[0]
    if kept == merged or {kept.type, merged.type} != {"cloak"} or (kept.side, kept.at) != (merged.side, merged.at):
        raise Refused("E1.422", "Name two Cloaking counters of one side in one Location.")
    joining = turn.board.carried_by(merged.id)
    _check_stacking(turn, [*turn.board.carried_by(kept.id), *joining])
    if merged.spent > kept.spent:
        turn.emit(UnitAmended(replace(kept, spent=merged.spent), "spent", rule="E1.422"))
    for unit in joining:
        put_in(turn, unit, kept.id, "E1.422")
    turn.emit(UnitEliminated(merged.id, rule="E1.422"))


@verb("UNIT wave", "E1.423", declared=True)
def human_wave(turn: Turn, order: Order) -> None:
    """The units named, as in r1+r2+l1, make a Human Wave: 8 MF, no Cloaking, and one Movement DR for all."""
    order.end()
    named = turn.stack(order.actor)
    units = [unit for unit in profile.with_contents(turn.state, concealment.counters(turn, named)) if unit.infantry]
    for unit in named:
        concealment.lose(turn, unit, "E1.423")
    turn.emit(HumanWaveDeclared(tuple(unit.id for unit in units), rule="E1.423"))


def put_in(turn: Turn, unit: Unit, counter: str, rule: str) -> None:
    status = (*(status for status in unit.status if status not in ("concealed", "hidden", "cloaked")), "cloaked")
    inside = replace(turn.now(unit), cloak=counter, status=status, at=turn.board.units[counter].at)
    turn.emit(UnitAmended(inside, "cloak", rule=rule))


def _check_allotment(turn: Turn, side: str) -> None:
    """E1.411: one for each squad or its equivalent at the start; in 3.01, for reinforcements too."""
    own = [unit for unit in turn.board.units.values() if unit.side == side]
    counted = [unit for unit in own if (unit.enters or 1) == 1 or not turn.state.classic]
    allotted = max(1, int(profile.squad_equivalents(counted)))
    used = sum(unit.type == "cloak" for unit in own)
    turn.require(used < allotted, "E1.411", f"{side} has used all {allotted} of its Cloaking counters")


def _check_stacking(turn: Turn, units: Sequence[Unit]) -> None:
    turn.require(not profile.overstacking(units), "E1.41", "One counter stands for three squads and four SMC at most")


def _check_load(turn: Turn, unit: Unit) -> None:
    """E1.42: a weapon of 4 or 5 PP counts as 3, and takes a MMC to carry it."""
    weights = [portage.weight(weapon) for weapon in turn.board.carried_by(unit.id)]
    heavy = [weight for weight in weights if weight > 3]
    turn.require(len(heavy) <= unit.mmc and max(heavy, default=0) <= 5, "E1.42", f"{unit.id} cannot carry that Cloaked")
    over = sum(min(3, weight) for weight in weights) > portage.capacity(unit)
    turn.require(turn.state.classic or not over, "E1.42", f"{unit.id} may not exceed its portage capacity when Cloaked")
