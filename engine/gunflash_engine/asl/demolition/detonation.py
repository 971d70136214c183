"""Detonating a Demolition Charge that is Placed or Set (A23.4, A23.7)."""

from collections.abc import Sequence
from dataclasses import replace

from gunflash_engine.asl.demolition import resolution
from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import OWN_WEAPON, UNIT
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import checks, concealment, firers
from gunflash_engine.asl.facts import profile, rolls
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sight import sight
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl import works
from gunflash_events.asl.combat import FireCounterPlaced, WeaponWielded
from gunflash_events.asl.unit import FireCounter, Unit
from gunflash_events.base import Modifier

_SET_RANGE = range(2, 7)


class Detonate(Command, frozen=True):
    charge: Unit = slots.actor(OWN_WEAPON)
    by: Unit | None = slots.option("by", UNIT, likely=kinds.nothing)
    """For a Set DC: the other half of the squad that Set it."""
    drm: tuple[Modifier, ...] = slots.drm()


def _is_armed(turn: Turn) -> bool:
    return (charge := around.lead(turn)) is not None and charge.id in turn.state.charges.armed


@verb("detonate", "A23.4", rolls=rolls.DEMOLISHING, offered=_is_armed, full=True)
def detonate(turn: Turn, order: Detonate) -> None:
    """A Placed DC attacks, in the AFPh. A Set one is fired in a later Player Turn, from 2 to 6 hexes off, on a NTC."""
    charge = order.charge
    if not (armed := turn.state.charges.armed.get(charge.id)):
        raise Refused("A23.4", f"{charge.id} is not a DC that has been Placed or Set.")
    if armed.set:
        setter = _check_setter(turn, armed, order.by)
        if not _fire(turn, setter, charge):
            return
    else:
        turn.require(turn.phase == "AFPh", "A23.4", "A Placed DC goes off in the AFPh")
    _go_off(turn, armed, order.drm)


def detonate_placed(turn: Turn) -> None:
    """A23.4: a Placed DC is not optional, so any that is left goes off before the AFPh ends."""
    while armed := next((armed for armed in turn.state.charges.armed.values() if not armed.set), None):
        _go_off(turn, armed, ())


def end_fire(turn: Turn) -> None:
    """A23.2: a unit fires its own FP only in the phase in which its DC goes off, so it has now fired."""
    side = turn.attacker if turn.phase == "PFPh" else turn.defender
    for name, weapon in turn.state.firing.wielded.items():
        unit, used = turn.board.units.get(name), turn.board.units.get(weapon)
        if unit and used and used.type == "dc" and unit.side == side and unit.in_play:
            counter: FireCounter = "prep fire" if side == turn.attacker else "final fire"
            if unit.fired != counter:
                turn.emit(FireCounterPlaced(name, counter, rule="A23.2"))


def _check_setter(turn: Turn, armed: works.ChargeArmed, named: Unit | None) -> Unit:
    state, at = turn.state, turn.map[armed.target]
    setter = named or turn.board.units[armed.other]
    half = setter.type == "half-squad" and setter.id.startswith(f"{armed.other}b")
    turn.require(
        setter.id == armed.other or half, "A23.7", f"Only {armed.other}, or a half of it, can fire {armed.unit}"
    )
    turn.require(armed.unit not in state.charges.fresh, "A23.7", f"{armed.unit} was Set in this Player Turn")
    able = profile.good_order(setter) and setter.at and not setter.is_("pinned", "ti", "prisoner", "unarmed")
    if not able:
        raise Refused("A23.7", f"{setter.id} is not in Good Order, unpinned and free to fire {armed.unit}.")
    origin = turn.place_of(setter)
    turn.require(origin.hex.range_to(at.hex) in _SET_RANGE, "A23.7", f"{setter.id} must be 2 to 6 hexes from {at.name}")
    sight.look(state, origin, at, "dc", viewer=setter).require(turn)
    turn.require(setter.id not in state.firing.wielded, "A22.3", f"{setter.id} has used a FT or DC in this Player Turn")
    shots = [shot for piece in (setter, *turn.board.carried_by(setter.id)) for shot in state.firing.by(piece.id)]
    used = len({shot.fired.unit for shot in shots}) + state.quarter.killed_by.get(setter.id, 0)
    in_hand = used < firers.hands(setter)
    in_time = all(shot.phase == turn.phase for shot in shots if shot.fired.unit == setter.id)
    turn.require(in_hand and in_time, "A23.2", f"{setter.id} has fired in this Player Turn")
    return setter


def _fire(turn: Turn, setter: Unit, charge: Unit) -> bool:
    """A23.7: after a failed NTC the DC stays Set. That the try was the unit's one use of a DC is assumed."""
    gunflashes.uncover(turn, setter)
    passed = checks.task_check(turn, turn.now(setter), "A23.7")
    turn.emit(WeaponWielded(setter.id, charge.id, rule="A23.7", assumed=not passed))
    if passed:
        concealment.lose(turn, charge, "A23.7")
    return passed


def _go_off(turn: Turn, armed: works.ChargeArmed, declared: Sequence[Modifier]) -> None:
    charge, origin, at = turn.board.units[armed.unit], turn.map[armed.origin], turn.map[armed.target]
    if not armed.set:
        terms = (*([resolution.CX] if armed.cx else []), *declared)
        blast = resolution.aimed(turn, "placed", origin, at, charge.side, terms, at_pillbox=armed.pillbox)
        resolution.set_off(turn, charge, replace(blast, unconcealed=armed.unconcealed), armed.dud)
        return
    terms = (Modifier("A23.71", -3, "Set"), *declared)
    blast = resolution.aimed(turn, "set", at, at, charge.side, terms, at_pillbox=armed.pillbox)
    enemies = sum(unit.infantry and unit.side != charge.side and not unit.guard for unit in blast.victims)
    resolution.set_off(
        turn, charge, blast, armed.dud, [Modifier("A23.7", enemies, "enemy Infantry")] if enemies else []
    )
