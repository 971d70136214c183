"""The units that a close combat order names: those who are to attack, and their targets (A11.12, A11.14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from gunflash_engine.asl.close_combat import aliases, exits, roles
from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import STACK
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import combatants, pillboxes, profile
from gunflash_engine.kit.kinds import Kind
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.unit import Unit
from gunflash_events.errors import Unusable


def _named(turn: Turn, name: str) -> list[Unit]:
    """A Cloaking counter stands for the units in it."""
    unit = names.unit(turn, name)
    contents = profile.with_contents(turn.state, [unit])[1:] if unit.type == "cloak" else []
    return contents or [unit]


def _fighters(turn: Turn, word: str) -> tuple[Unit, ...]:
    units = _combatants(turn, word)
    if mounted := next((unit for unit in units if combatants.fights_as_a_vehicle(turn.state, unit)), None):
        raise Refused("A11.62", f"{mounted.id} attacks with '{mounted.id} cc UNIT', and leaves only in the MPh.")
    return units


def _combatants(turn: Turn, word: str) -> tuple[Unit, ...]:
    """As any stack, but prisoners may be in it."""
    units = tuple(unit for name in word.split("+") for unit in _named(turn, name))
    if twice := next((unit for unit in units if units.count(unit) > 1), None):
        raise Unusable(f"{twice.id} is named twice.")
    for unit in units:
        if not unit.in_play or not (unit.infantry or unit.vehicle):
            raise Refused("A11.1", f"{unit.id} is not Infantry or a vehicle that is in play.")
        if (unit.side, unit.at) != (units[0].side, turn.place_of(units[0]).name):
            raise Refused("A11.1", f"{units[0].id} and {unit.id} are not of one side and in one Location.")
    return units


def enemies(turn: Turn) -> list[str]:
    unit = around.lead(turn)
    if not unit or not unit.at:
        return []
    state, enemy = turn.state, turn.state.opponent(unit.side)
    there = (*combatants.vehicles(state, unit.at, enemy), *combatants.at(state, unit.at, enemy))
    known = [each.id for each in there if each.id not in state.masks.secret]
    return known + [name for name, mask in state.masks.counters.items() if (mask.at, mask.side) == (unit.at, enemy)]


FIGHTERS = replace(STACK, read=_fighters)
COMBATANTS = replace(STACK, read=_combatants)
ENEMY: Kind[str] = Kind(shapes=("unit",), label="UNIT", what="an enemy unit", read=lambda _, word: word)


def named_targets(turn: Turn, words: Sequence[str]) -> list[Unit]:
    given = (name for word in words for name in word.split("+"))
    return list(dict.fromkeys(unit for name in given for unit in aliases.under(turn.state, name) or _named(turn, name)))


def infantry_targets(
    turn: Turn, words: Sequence[str], at: str, side: str, *, capture: bool = False, again: bool = False
) -> list[Unit]:
    """With the SMC who are stacked on them. A vehicle may attack those `again` who have been attacked (A11.12)."""
    state, named = turn.state, named_targets(turn, words)

    def is_free(unit: Unit) -> bool:
        return again or not state.close_combats.is_attacked(unit.id)

    for unit in named:
        name = aliases.of(state, unit) if turn.viewer else unit.id
        if unit.at == at and unit.side != side and pillboxes.is_screened(state, unit):
            raise Refused("B30.6", f"{name} cannot be attacked in its pillbox while it has a friend outside.")
        if unit.vehicle:
            raise Refused("A11.31", f"An attack on a vehicle is not declared ahead: 'UNIT cc {name}' makes it.")
        exits.require_no(turn, roles.bar_to_being_attacked(state, unit, capture=capture))
        if unit not in combatants.at(state, at, state.opponent(side)):
            raise Refused("A11.1", f"{name} is not enemy Infantry in the close combat in {at}.")
        turn.require(is_free(unit), "A11.12", f"{name} is being attacked already")
    check_stacks_are_whole(turn, named, "defends")
    return [unit for unit in roles.with_their_smc(state, named) if unit in named or is_free(unit)]


def check_no_wall_between(turn: Turn, units: Sequence[Unit], targets: Sequence[Unit]) -> None:
    walled_off = any(roles.is_walled_off(turn.state, unit, target) for unit in units for target in targets)
    turn.require(not walled_off, "B30.6", "There is no close combat between a pillbox and a vehicle, or those on one")


def check_stacks_are_whole(turn: Turn, units: Sequence[Unit], does: str) -> None:
    if smc := roles.torn_from_a_stack(turn.state, units):
        name, host = aliases.of_all(turn.state, (smc, roles.base(turn.state, smc)))
        turn.require(False, "A11.14", f"{name} is stacked on {host}, and {does} only with it")
