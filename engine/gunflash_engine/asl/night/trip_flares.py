"""Trip flares (E1.95-.953)."""

from collections.abc import Sequence

from gunflash_engine.asl import profile
from gunflash_engine.asl.fire import ift
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order
from gunflash_engine.verb import verb
from gunflash_events.asl.combat import FireResolved
from gunflash_events.asl.illumination import FlarePlaced, TripFlaresCounted
from gunflash_events.asl.night import CheckRolled
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.hexmap import Location


@verb("SIDE trip HEX [N]", "E1.95")
def lay(turn: Turn, order: Order) -> None:
    """The Scenario Defender secretly lays trip flares in jungle (woods), bamboo (brush) or wire."""
    side, at, state = turn.side_of(order.actor), turn.location(order.take("a hex")), turn.state
    number = order.as_whole(order.words.pop(0), "The number of flares", least=1) if order.words else 1
    order.end()
    issued = state.scenario.night.trip_flares if state.scenario.night else 0
    pacific = state.scenario.conditions.region == "pacific" and (state.scenario.year or 0) >= 1944
    american = profile.nationality(state, side) == "american" and side == state.scenario.scenario_defender
    turn.require(
        pacific and american, "E1.95", "Trip flares are for an American Scenario Defender in the Pacific, from 1944"
    )
    turn.require(side not in state.night.set_up, "A2.9", f"{side} has finished setting up")
    laid = sum(stock.number for stock in state.illumination.trip_flares.values())
    turn.require(laid + number <= issued, "E1.95", f"{side} has {issued} trip flares, and has laid {laid}")
    fit = at.terrain in ("woods", "brush") or turn.board.work(at.name, "wire")
    turn.require(fit, "E1.95", f"{at.name} has no jungle, bamboo or wire")
    add(turn, at, side, number, "E1.95")


@verb("SIDE bombard HEX...", "E1.953", declared=True)
def bombard(turn: Turn, order: Order) -> None:
    """A Bombardment falls on these hexes: any trip flares in them take a NMC at morale 7."""
    for at in [turn.location(word) for word in order.rest() or [order.take("a hex")]]:
        roll = turn.two_dice(
            "bombardment", "E1.953", turn.side_of(order.actor), at.name, "each point over 7 is a flare"
        )
        turn.emit(CheckRolled("Bombardment", 0, roll.total, at=at.name, rule="E1.953"))
        if roll.total > 7 and (stock := turn.state.illumination.trip_flares.get(at.name)):
            add(turn, at, stock.side, 7 - roll.total, "E1.953")


def add(turn: Turn, at: Location, side: str, number: int, rule: str) -> None:
    stock = turn.state.illumination.trip_flares.get(at.name)
    turn.emit(
        TripFlaresCounted(at.name, side, max(0, number + (stock.number if stock else 0)), rule=rule, seen_by=(side,))
    )


def disturb(turn: Turn, stack: Sequence[Unit], at: Location, came_from: Location | None) -> None:
    """One secret dr for each expenditure by real units. A road or a path makes a flare much less likely."""
    stock = turn.state.illumination.trip_flares.get(at.name)
    if not stock or not any(map(profile.is_real, profile.with_contents(turn.state, stack))):
        return
    by_road = came_from and turn.map.marked(came_from.hex) and turn.map.marked(at.hex)
    modifiers = [Modifier("E1.951", -4, "road or path")] * bool(by_road)
    stakes = f"{stock.number} or less sets one off"
    (die,) = turn.roll("trip", "E1.951", stock.side, stakes=stakes, modifiers=modifiers, seen_by=(stock.side,))
    if die + total(modifiers) <= stock.number:
        turn.emit(FlarePlaced("trip flare", at.name, lingering=turn.phase in ("RtPh", "APh", "CCPh"), rule="E1.952"))
        add(turn, at, stock.side, -2 if by_road and stack[0].vehicle else -1, "E1.951")


def search(turn: Turn, searcher: Unit, at: Location) -> None:
    here = turn.place_of(searcher)
    disturb(turn, [searcher], at, here if turn.map.road(here.hex, at.hex) else None)


def shelled(turn: Turn, attack: FireResolved) -> None:
    """E1.953: a HE Concentration destroys them all on an Original KIA, and one on a K."""
    stock = turn.state.illumination.trip_flares.get(attack.target)
    concentrated = any(
        ffe.mission == "concentration" and attack.target in ffe.area for ffe in turn.state.firing.barrages.values()
    )
    original = ift.result(attack.column, attack.final - attack.drm)
    if stock and attack.attack == "oba" and concentrated and "K" in original and attack.seen_by is None:
        add(turn, turn.map[attack.target], stock.side, -stock.number if "KIA" in original else -1, "E1.953")
