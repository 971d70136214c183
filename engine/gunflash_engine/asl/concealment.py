"""Gaining and losing "?" (A12)."""

from gunflash_engine.asl import hindrances, profile, sight
from gunflash_engine.asl.fire.cover import hexside_crossed
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order
from gunflash_engine.verb import verb
from gunflash_events.asl.secrets import ConcealmentRolled, UnitGlimpsed
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEliminated
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.hexmap import Location

NEAR = 16


@verb("UNIT reveal", "A12.14")
def reveal(turn: Turn, order: Order) -> None:
    """A unit gives up its concealment. A Dummy is removed."""
    order.end()
    for unit in turn.stack(order.actor):
        lose(turn, unit, "A12.14")


@verb("UNIT unhide", "A12.32")
def unhide(turn: Turn, order: Order) -> None:
    """A hidden unit goes on the board under a "?"."""
    order.end()
    for unit in turn.stack(order.actor):
        turn.require(unit.is_("hidden"), "A12.32", f"{unit.id} is not hidden")
        put_under_counter(turn, unit, "A12.32")


def put_under_counter(turn: Turn, unit: Unit, rule: str) -> None:
    turn.mark(unit, "concealed", rule)
    turn.unmark(unit, "hidden", rule)


def lose(turn: Turn, unit: Unit, rule: str) -> None:
    unit = turn.now(unit)
    if not unit.in_play:
        return
    if unit.held_by:
        lose(turn, turn.board.units[unit.held_by], rule)
    elif unit.type == "dummy":
        turn.emit(UnitEliminated(unit.id, rule=rule))
    turn.unmark(unit, "concealed", rule)
    turn.unmark(unit, "hidden", rule)


def lose_if_seen(turn: Turn, unit: Unit, rule: str, within: int | None = None) -> None:
    unit = turn.now(unit)
    if profile.is_concealed(turn.board.units[unit.held_by or unit.id]) and is_watched(turn, unit, within):
        lose(turn, unit, rule)


def is_watched(turn: Turn, unit: Unit, within: int | None = None) -> bool:
    """Whether a Good Order enemy sees the unit. One under a "?" must show that it is no Dummy (A12.14)."""
    enemies = turn.board.on_board(turn.state.opponent(unit.side))
    watchers = [e for e in enemies if profile.is_real(e) and profile.good_order(e) and not e.is_("hidden")]
    watchers.sort(key=lambda enemy: (profile.is_concealed(enemy), enemy.at))
    watcher = next((enemy for enemy in watchers if sight.sees(turn.state, enemy, unit, within)), None)
    if watcher and watcher.at and profile.is_concealed(watcher):
        turn.emit(UnitGlimpsed(watcher.at, rule="A12.14"))
    return watcher is not None


def lose_by_acting(turn: Turn, unit: Unit) -> None:
    """A12.14: firing, directing, rallying, throwing SMOKE and the like, seen from within 16 hexes."""
    lose_if_seen(turn, unit, "A12.14", NEAR)


def lose_by_moving(turn: Turn, unit: Unit, *, carefully: bool) -> None:
    """A12.14: Assault Movement and the advance keep "?", unless into Open Ground or an overstack."""
    unit = turn.now(unit)
    if not unit.at or not profile.is_concealed(unit):
        return
    if profile.overstacking(turn.board.at(unit.at, unit.side)):
        for member in turn.board.at(unit.at, unit.side):
            lose_if_seen(turn, member, "A12.14")
    elif unit.vehicle:
        lose_if_seen(turn, unit, "A12.2")
    elif not carefully or _in_the_open(turn, turn.map[unit.at]):
        lose_by_acting(turn, unit)


def gain_concealment(turn: Turn) -> None:
    """A12.12: as its Player Turn ends, the ATTACKER's Good Order Infantry out of sight go under a "?"."""
    for unit in turn.board.on_board(turn.attacker):
        if unit.infantry and profile.good_order(unit) and not profile.is_concealed(unit) and _gains(turn, unit):
            turn.mark(unit, "concealed", "A12.12")


def conceals(turn: Turn, unit: Unit, seeing: list[Unit]) -> bool:
    """Concealment Terrain; or bocage that stands between the unit and all who see it (B9.55)."""
    at = turn.place_of(unit)
    if at.ground.conceals:
        return True
    return bool(seeing) and all(hexside_crossed(turn.state, turn.place_of(e), at) == "bocage" for e in seeing)


def _gains(turn: Turn, unit: Unit) -> bool:
    state, at = turn.state, turn.place_of(unit)
    enemies = [
        enemy
        for enemy in turn.board.on_board(turn.defender)
        if not enemy.is_("broken", "hidden") and not enemy.held_by and not enemy.cloak
        if profile.is_real(enemy) or profile.is_concealed(enemy)
    ]
    near = [enemy for enemy in enemies if at.hex.range_to(turn.place_of(enemy).hex) <= NEAR]
    if any(sight.sees(state, enemy, unit) for enemy in near):
        return False
    seeing = [enemy for enemy in enemies if enemy not in near and sight.sees(state, enemy, unit)]
    covered = conceals(turn, unit, seeing)
    if seeing:
        return covered and _rolls_for_it(turn, unit, at)
    return covered or not near or _rolls_for_it(turn, unit, at)


def _rolls_for_it(turn: Turn, unit: Unit, at: Location) -> bool:
    """A12.122."""
    leaders = [other for other in turn.board.at(at.name, unit.side) if other.type == "leader" and other != unit]
    screened = total(hindrances.in_location(turn.state, at)) + at.ground.hinders
    terms = {
        "size": profile.size(unit),
        "leadership": min((profile.leadership(other) for other in leaders if profile.good_order(other)), default=0),
        "Lax": unit.stealth == "lax",
        "Stealthy": -(unit.stealth == "stealthy"),
        "TEM": -max(at.ground.tem, 2 * unit.is_("entrenched")),
        "Hindrance": -screened,
        "winter camouflage": -(unit.has("winter camouflage") and turn.weather.snow_lies),
    }
    modifiers = [Modifier("A12.122", int(drm), kind) for kind, drm in terms.items() if drm]
    final = turn.one_die("conceal", "A12.122", unit.side, unit.id, '5 or less gains "?"', modifiers) + total(modifiers)
    turn.emit(ConcealmentRolled(unit.id, final, (*modifiers,), rule="A12.122"))
    return final <= 5


def _in_the_open(turn: Turn, at: Location) -> bool:
    return at.ground.open and not at.ground.conceals and not hindrances.in_location(turn.state, at)
