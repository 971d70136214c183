"""Rolls whose results the players look up themselves, logged with every modifier that Gunflash knows of."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.asl.air import glare
from gunflash_engine.asl.draft import rolling
from gunflash_engine.asl.draft.slot_kinds import (
    NAMED_SPOT,
    SIDE_OR_UNIT,
    SPOT,
    UNIT,
    Spot,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import exposure, hazards, labels, profile, rolls
from gunflash_engine.asl.facts.attack_kinds import OBSERVERS, Attack
from gunflash_engine.asl.sight import los_checks, moving_target, sight
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.verb import never, verb
from gunflash_events.asl.combat import ShotBlocked
from gunflash_events.asl.night import CheckRolled
from gunflash_events.asl.unit import Unit
from gunflash_events.base import DECLARED, Modifier, total
from gunflash_projections.asl.map.hexmap import Location


class Check(NamedTuple):
    roll: str
    rule: str
    attack: Attack | None = None


_CHECKS = {
    "to-hit": Check("th", "C3.33", "ordnance"),
    "ift": Check("ift", "A7.3", "ift"),
    "ft": Check("ift", "A7.3", "ft"),
    "accuracy": Check("accuracy", "F11.791", "accuracy"),
    "offboard-accuracy": Check("accuracy", "F11.791", "offboard-accuracy"),
    "plane-accuracy": Check("accuracy", "F11.791", "plane-accuracy"),
    "sighting": Check("sighting", "F11.793", "sighting"),
    "air": Check("ift", "F11.793", "air"),
    "aa": Check("ift", "F11.793", "aa"),
    "falling": Check("falling", "E1.421"),
    "bog": Check("bog", "D8.21"),
}


_ALONG_A_LOS = kinds.choice("a kind of roll", [name for name, kind in _CHECKS.items() if kind.attack])
_OF_A_UNIT = kinds.choice("a kind of roll", [name for name, kind in _CHECKS.items() if not kind.attack])
_ROLLS = (*(kind.roll for kind in _CHECKS.values()), "dust", *rolls.CHECKING)


def _not_a_side(turn: Turn, word: str) -> Unit:
    if not (unit := SIDE_OR_UNIT.read(turn, word)):
        raise turn.misread("Name the unit that makes that roll.")
    return unit


class AimedCheck(Command, frozen=True):
    unit: Unit | None = slots.actor(SIDE_OR_UNIT)
    name: str = slots.word(_ALONG_A_LOS)
    target: Spot = slots.word(NAMED_SPOT)
    origin: Location | None = slots.option("from", SPOT)
    drm: tuple[Modifier, ...] = slots.drm()


class OwnCheck(Command, frozen=True):
    unit: Unit = slots.actor(replace(UNIT, read=_not_a_side))
    name: str = slots.required_pick(_OF_A_UNIT, decisive=True)
    origin: Location | None = slots.option("from", SPOT)
    """Accepted, as for an aimed check, though a unit's own roll has no LOS."""
    drm: tuple[Modifier, ...] = slots.drm()


@verb("check", DECLARED, rolls=_ROLLS, offered=never)
def aimed_check(turn: Turn, order: AimedCheck) -> None:
    """Roll for an attack that is resolved outside Gunflash, with its SMOKE, night and dust modifiers added up."""
    unit, side, target = order.unit, turn.side_of(turn.order.actor), order.target.at
    attack = _CHECKS[order.name].attack or "ift"
    if not (order.origin or unit or attack == "sighting"):
        raise turn.misread("Say where it is seen from, with 'from HEX'.")
    origin = order.origin or (turn.place_of(unit) if unit else target)
    seen = _aiming_mark(turn, target, attack, side, order.target.unit)
    aim = partial(sight.look, origin=origin, target=target, attack=attack, whole_hex=not order.target.unit)
    look = partial(aim, viewer=unit, seen=seen)
    view, wasted = los_checks.for_shot(turn, origin, target, None, look)
    if wasted:
        turn.emit(ShotBlocked(target.name, rule="A6.11"))
        return
    to_hit = _to_hit(turn, view, unit, seen) if attack == "ordnance" else []
    _along_los(turn, order.name, side, view, [*to_hit, *order.drm])


@verb("check", DECLARED, rolls=_OF_A_UNIT.choices, offered=never)
def own_check(turn: Turn, order: OwnCheck) -> None:
    """Roll a unit's Falling DR or Bog Check, with the modifiers that Gunflash knows of."""
    if order.name == "bog":
        known = hazards.modifiers(turn.state, order.unit)
    else:
        known = [Modifier("E1.421", 1, labels.NIGHT)] if turn.state.night.dark else []
    kind, modifiers = _CHECKS[order.name], [*known, *order.drm]
    rolled = sum(turn.roll(kind.roll, kind.rule, order.unit.side, modifiers=modifiers))
    _log(turn, order.name, rolled, modifiers, turn.place_of(order.unit))


def sight_of(
    turn: Turn, origin: Location, target: Location, attack: Attack, viewer: Unit | None, seen: Unit | None
) -> sight.Look:
    """The LOS for a kind of attack, where either end may be a unit or only a Location."""
    mark = _aiming_mark(turn, target, attack, viewer.side if viewer else None, seen)
    return sight.look(turn.state, origin, target, attack, viewer=viewer, seen=mark, whole_hex=not seen)


def _aiming_mark(turn: Turn, at: Location, attack: Attack, side: str | None, named: Unit | None) -> Unit | None:
    """F11.623: ordnance and Observers judge a hex by an enemy vehicle that shows in it, or else as for Infantry.

    On the IFT each target has its own Heat Haze, and the one given for a hex is that of its Infantry.
    """
    if named and attack not in OBSERVERS:
        return named
    shown = [unit for unit in turn.board.at(at.name) if unit.side != side and not profile.is_concealed(unit)]
    if attack == "ift" and glare.has_haze(turn.state) and any(unit.infantry for unit in shown):
        return None
    return exposure.easiest_seen(shown) or named


def _to_hit(turn: Turn, view: sight.Look, firer: Unit | None, seen: Unit | None) -> list[Modifier]:
    return [*moving_target.modifiers(turn.state, view.origin, firer, seen), *view.unseen_target]


def _along_los(turn: Turn, name: str, side: str, view: sight.Look, others: list[Modifier]) -> None:
    kind, modifiers = _CHECKS[name], [*view.modifiers, *others]
    if kind.roll in ("th", "ift"):
        rolled = rolling.two_dice(turn, kind.roll, kind.rule, side, drm=modifiers).total
        if turn.state.dust.density == "extremely heavy":
            turn.notice(f"In this dust, that DR is a malfunction for a B# or X# of {rolled + 1} or less (F11.732).")
    else:
        rolled = sum(turn.roll(kind.roll, kind.rule, side, modifiers=modifiers))
    _log(turn, name, rolled, [*modifiers, *view.dust_die(turn, side)], view.target, view.origin.name)


def _log(
    turn: Turn, name: str, rolled: int, modifiers: list[Modifier], at: Location, origin: str | None = None
) -> None:
    drm = total(modifiers)
    turn.emit(CheckRolled(name, drm, rolled + drm, (*modifiers,), at.name, origin, rule=_CHECKS[name].rule))
