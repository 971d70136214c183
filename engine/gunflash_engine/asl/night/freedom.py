"""The Scenario Defender's Freedom of Movement (E1.21)."""

from gunflash_engine.asl import profile, sight
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order
from gunflash_engine.refusal import Refused
from gunflash_engine.verb import verb
from gunflash_events.asl.night import FreedomRolled, UnitFreed
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.state import AslState
from gunflash_projections.turn import SETUP


@verb("SIDE|UNIT freedom", "E1.21")
def freedom(turn: Turn, order: Order) -> None:
    """Once the attacker has attacked, the Scenario Defender's best leader rolls under his ELR to be free to move."""
    order.end()
    side, state = turn.side_of(order.actor), turn.state
    leaders = [unit for unit in turn.board.on_board(side) if unit.type == "leader"]
    best = [unit for unit in leaders if _rank(unit) == min(map(_rank, leaders))]
    turn.require(
        any(is_held(state, unit) for unit in best), "E1.21", f"{side}'s best leader is not waiting to be freed"
    )
    turn.require(turn.is_side(order.actor) or turn.actor() in best, "E1.21", f"{order.actor} is not the best leader")
    attacked = state.opponent(side) in state.night.attackers or (
        state.scenario.night and state.scenario.night.shots_fired
    )
    turn.require(attacked, "E1.21", "The Scenario Attacker has made no attack yet")
    turn.require(not state.night.freedom_rolled, "E1.21", "The dr for Freedom of Movement is made once in a MPh")
    turn.require(any(map(profile.good_order, best)), "E1.21", "The best leader is not in Good Order")
    if (elr := state.sides.elr.get(side)) is None or not best:
        raise Refused("E1.21", f"That takes a leader and an ELR. 'set {side} elr N' gives the ELR.")
    while best[1:]:
        best = turn.select(best)
    die = turn.one_die("freedom", "E1.21", side, best[0].id, f"less than {elr} frees him")
    turn.emit(FreedomRolled(best[0].id, die, elr, rule="E1.21", seen_by=(side,)))
    if die < elr and profile.good_order(best[0]):
        release(turn, best[0])
        look_around(turn)


def is_held(state: AslState, unit: Unit) -> bool:
    defending = state.night.dark and unit.side == state.scenario.scenario_defender
    return defending and unit.at is not None and not unit.weapon and unit.in_play and unit.id not in state.night.free


def check_free(turn: Turn, unit: Unit) -> None:
    reason = f"{unit.id} has no Freedom of Movement: it has neither been attacked nor seen a Known enemy unit"
    turn.require(not is_held(turn.state, unit), "E1.21", reason)


def release(turn: Turn, unit: Unit) -> None:
    if is_held(turn.state, unit):
        turn.emit(UnitFreed(unit.id, rule="E1.21", seen_by=(unit.side,)))


def attacked_in(turn: Turn, at: str, by: str | None) -> None:
    for unit in turn.board.at(at):
        if unit.side != by:
            release(turn, unit)


def look_around(turn: Turn) -> None:
    """Free each unit that sees a Known enemy; then those that a radio or a SMC frees."""
    state, side = turn.state, turn.state.scenario.scenario_defender
    if not state.night.dark or not side or turn.phase == SETUP:
        return
    own = turn.board.on_board(side)
    for unit in own:
        if is_held(state, unit) and sight.known_enemies(state, unit):
            release(turn, unit)
    free = [unit for unit in own if unit.id in state.night.free]
    on_the_air = any(_has_radio(unit) for unit in free)
    starting = turn.phase == "MPh" and turn.attacker == side
    led = {unit.at for unit in free if starting and unit.smc and profile.good_order(unit) and not unit.spent}
    for unit in own:
        if unit.at in led or (on_the_air and _has_radio(unit) and not unit.is_("bogged", "immobilized")):
            release(turn, unit)


def _has_radio(unit: Unit) -> bool:
    return unit.armored and unit.has("radio")


def _rank(leader: Unit) -> tuple[int, int]:
    return profile.leadership(leader), -profile.factors(leader.strength)[0]
