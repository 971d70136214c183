"""Rolls whose results the players look up themselves, logged with every modifier that Gunflash knows of."""

from typing import NamedTuple

from gunflash_engine.asl import profile, sight
from gunflash_engine.asl.desert import bog
from gunflash_engine.asl.fire import moving_target
from gunflash_engine.asl.fire.attack_kinds import Attack
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import Order
from gunflash_engine.verb import verb
from gunflash_events.asl.night import CheckRolled
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.hexmap import Location


class Check(NamedTuple):
    roll: str
    rule: str
    attack: Attack | None = None


_CHECKS = {
    "to-hit": Check("th", "C3.33", "ordnance"),
    "accuracy": Check("accuracy", "F11.791", "accuracy"),
    "offboard-accuracy": Check("accuracy", "F11.791", "offboard-accuracy"),
    "plane-accuracy": Check("accuracy", "F11.791", "plane-accuracy"),
    "sighting": Check("sighting", "F11.793", "sighting"),
    "air": Check("ift", "F11.793", "air"),
    "aa": Check("ift", "F11.793", "aa"),
    "falling": Check("falling", "E1.421"),
    "bog": Check("bog", "D8.21"),
}


@verb(f"UNIT|SIDE check {'|'.join(_CHECKS)} [HEX] [from HEX] [drm N]", "gunflash.declared")
def check(turn: Turn, order: Order) -> None:
    """Roll for something resolved outside Gunflash, with its SMOKE, night and dust modifiers added up."""
    declared, source, side = turn.declared_drm(), order.option("from"), turn.side_of(order.actor)
    name = order.choice("a kind of roll", _CHECKS)
    kind, unit = _CHECKS[name], None if turn.is_side(order.actor) else turn.actor()
    if kind.attack:
        word = order.take("a target")
        target = turn.spot(word)
        origin = turn.spot(source) if source else turn.place_of(unit) if unit else target
        if not (source or unit or kind.attack == "sighting"):
            raise order.misread("Say where it is seen from, with 'from HEX'.")
        order.end()
        _along_los(turn, name, side, sight_of(turn, origin, target, kind.attack, unit, turn.find(word)), unit, declared)
    elif unit:
        order.end()
        night = [Modifier("E1.421", 1, "night")] * turn.state.night.dark
        modifiers = [*(bog.modifiers(turn.state, unit) if name == "bog" else night), *declared]
        rolled = sum(turn.roll(kind.roll, kind.rule, side, modifiers=modifiers))
        _log(turn, name, rolled, modifiers, turn.place_of(unit))
    else:
        raise order.misread(f"Name the unit that makes the {name} roll.")


def sight_of(
    turn: Turn, origin: Location, target: Location, attack: Attack, viewer: Unit | None, seen: Unit | None
) -> sight.Look:
    """F11.623: with no unit named, a hex is judged by a vehicle that shows in it, or else as for Infantry."""
    return sight.look(turn.state, origin, target, attack, viewer=viewer, seen=seen or _vehicle_in(turn, target))


def _vehicle_in(turn: Turn, at: Location) -> Unit | None:
    return next((unit for unit in turn.board.at(at.name) if unit.vehicle and not profile.is_concealed(unit)), None)


def _along_los(turn: Turn, name: str, side: str, view: sight.Look, unit: Unit | None, declared: list[Modifier]) -> None:
    kind, modifiers = _CHECKS[name], list(view.modifiers)
    view.require(turn)
    if name == "to-hit":
        modifiers += moving_target.modifiers(turn.state, view.origin, unit, _vehicle_in(turn, view.target))
        modifiers += [Modifier("E1.81", 2, "only a Gunflash shows")] * view.by_gunflash
    modifiers += declared
    if kind.roll in ("th", "ift"):
        rolled = turn.two_dice(kind.roll, kind.rule, side, drm=modifiers).total
    else:
        rolled = sum(turn.roll(kind.roll, kind.rule, side, modifiers=modifiers))
    _log(turn, name, rolled, [*modifiers, *view.dust_die(turn, side)], view.target)


def _log(turn: Turn, name: str, rolled: int, modifiers: list[Modifier], at: Location) -> None:
    drm = total(modifiers)
    turn.emit(CheckRolled(name, drm, rolled + drm, (*modifiers,), at.name, rule=_CHECKS[name].rule))
