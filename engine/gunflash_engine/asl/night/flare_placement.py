"""Where a starshell or an IR may be aimed, and where it comes down (E1.91, E1.922, E1.932)."""

from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from gunflash_engine.asl.air import visibility
from gunflash_engine.asl.draft.slot_kinds import IN_ITS_OWN_HEX
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.sight import sight
from gunflash_engine.kit.dice import Dice
from gunflash_events.asl.combat import TargetAcquired
from gunflash_events.asl.illumination import EngineHeard, FlareKind, FlarePlaced, FlareRemoved
from gunflash_events.asl.movement import UnitMoved, VehicleTurned
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map import hexes
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.map.hexmap import HexMap, Location
from gunflash_projections.asl.state import AslState

EARSHOT = 16


class Aim(NamedTuple):
    method: int
    hex: Hex

    def as_typed(self, hexmap: HexMap) -> str:
        return IN_ITS_OWN_HEX if self.method == 1 else f"method {self.method} {hexmap.name(self.hex)}"


def check_cause(turn: Turn, side: str, at: Location, viewer: Unit | None) -> None:
    """E1.91: the first flare of the night needs a reason: a shot, a sighting or an engine."""
    state, enemy = turn.state, turn.state.opponent(side)
    turn.require(state.night.dark, "E1.9", "Flares are fired only at night")
    if is_permitted(state, side):
        return
    shown = [
        (unit.at, unit) for unit in turn.board.on_board(enemy) if unit.id not in state.masks.secret and not unit.weapon
    ]
    masked = [(mask.at, None) for mask in state.masks.counters.values() if mask.side == enemy]
    sighted = any(
        there and sight.look(state, at, turn.map[there], viewer=viewer, seen=unit).visible
        for there, unit in (*shown, *masked)
    )
    reason = "No flare may be fired until there is a Gunflash from an attack, an enemy in sight or an enemy engine near"
    turn.require(sighted or _hears_engine(turn, side, at), "E1.91", reason)


def is_permitted(state: AslState, side: str) -> bool:
    """Whether a flare or a shot has already freed every unit of a side to fire one."""
    return state.illumination.broken_dark or state.night.shots_fired or state.opponent(side) in state.night.shelled_by


def marks_in_sight(state: AslState, side: str, at: Location, viewer: Unit | None) -> tuple[list[Hex], list[Hex]]:
    """The hexes of the Gunflashes, and of the Known enemy units, that can be seen from a Location."""
    flashes = [state.map[name] for name in visibility.gunflashes(state) if state.map[name].hex != at.hex]
    enemies = [(state.map[enemy.at], enemy) for enemy in sight.unconcealed_enemies(state, side) if enemy.at]
    return (
        [flash.hex for flash in flashes if sight.look(state, at, flash, viewer=viewer).visible],
        [there.hex for there, enemy in enemies if sight.look(state, at, there, viewer=viewer, seen=enemy).known],
    )


def toward(start: Hex, marks: list[Hex]) -> list[Hex]:
    """Method 2's hexes: each mark, and those along the LOS to it."""
    return list(dict.fromkeys(hex_ for mark in marks for hex_ in (*(h for h, _ in hexes.trace(start, mark)), mark)))


def land(turn: Turn, kind: FlareKind, side: str, aim: Aim) -> None:
    """The colored die is the direction; the white die is the distance, halved for method 2."""
    rule = "E1.922" if kind == "starshell" else "E1.932"
    stakes, dice = f"direction and distance from {turn.map.name(aim.hex)}", Dice(1 if aim.method == 1 else 2)
    direction, *error = turn.roll("placement", rule, side, stakes=stakes, dice=dice)
    distance = ceil(error[0] / (2 if aim.method == 2 else 1)) if error else 1
    turn.emit(
        FlarePlaced(
            kind, turn.map.name(aim.hex.toward(direction, distance)), turn.map.name(aim.hex), aim.method, rule=rule
        )
    )


def flares_burn_out(turn: Turn) -> None:
    """E1.923: as the CCPh ends, after "?" are placed. Only a fire's light then keeps a target Acquired."""
    _remove(turn, lingering=False, rule="E1.923")
    if (state := turn.state).night.dark and state.firing.acquired:
        burnt_out = state.illumination.copy()
        burnt_out.flares.clear()
        lose_acquisition(turn, burnt_out.lit(turn.map, state.fires, state.dust.density))


def lingering_flares_burn_out(turn: Turn) -> None:
    """E1.951: a trip flare set off late in the last Player Turn burns until this AFPh ends."""
    _remove(turn, lingering=True, rule="E1.951")


def lose_acquisition(turn: Turn, lit: Collection[str]) -> None:
    """E1.74: at night it lasts only while the target is Illuminated."""
    for aim in list(turn.state.firing.acquired.values()) if turn.state.night.dark else ():
        if aim.unit in turn.board.units and not any(at.name in lit for at in turn.map.stack(turn.map[aim.at].hex)):
            turn.emit(TargetAcquired(aim.unit, aim.at, 0, rule="E1.74"))


def engine_runs(turn: Turn, event: UnitMoved | VehicleTurned) -> None:
    """E1.91: a "?" does not muffle an engine, so the enemy is told of one while it has no other reason for a flare."""
    state, unit = turn.state, turn.board.units[event.unit]
    news = not state.illumination.broken_dark and not state.night.shots_fired and unit.id in state.masks.secret
    if news and _motorized(unit) and unit.at:
        turn.emit(EngineHeard(unit.side, unit.at, rule="E1.91"))


def _remove(turn: Turn, *, lingering: bool, rule: str) -> None:
    for flare in [flare for flare in turn.state.illumination.flares if flare.lingering == lingering]:
        turn.emit(FlareRemoved(flare.kind, flare.at, lingering, rule=rule, causes=(flare.seq,)))


def _hears_engine(turn: Turn, side: str, at: Location) -> bool:
    state, motors = turn.state, list(filter(_motorized, turn.board.on_board()))
    if any(unit.side == side for unit in motors):
        return False
    stirred = [
        name for unit in motors if unit.id not in state.masks.secret for name in state.moves.of(unit.id).stirred_in
    ]
    heard = [engine.at for engine in state.illumination.engines if engine.side != side]
    return any(turn.map.range(at.name, name) <= EARSHOT for name in (*stirred, *heard))


def _motorized(unit: Unit) -> bool:
    return unit.vehicle and not unit.has("animal-drawn")
