"""Throwing a Demolition Charge (A23.6)."""

from dataclasses import replace

from msgspec import structs

from gunflash_engine.asl.demolition import laying, resolution
from gunflash_engine.asl.demolition.resolution import Blast
from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import OWN_WEAPON, TARGET
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import firers, pillbox_fire, residual, strikes
from gunflash_engine.asl.effects.firers import Firer
from gunflash_engine.asl.facts import ift, pillboxes, rolls
from gunflash_engine.asl.fire import attack
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sight import sight
from gunflash_engine.kit import slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.combat import UnitFired
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier
from gunflash_projections.asl.map.hexmap import Location


class Throw(Command, frozen=True):
    charge: Unit = slots.actor(OWN_WEAPON)
    target: Location = slots.word(TARGET, among=around.within(1))
    pillbox: bool = slots.flag("pillbox")
    drm: tuple[Modifier, ...] = slots.drm()


@verb("throw", "A23.6", rolls=rolls.DEMOLISHING, offered=laying.is_carried, full=True)
def throw(turn: Turn, order: Throw) -> None:
    """A DC is Thrown. It attacks the target's Location, and then the thrower's on a second DR."""
    charge, target = order.charge, order.target
    carrier = laying.carrier_of(turn, charge)
    turn.require(carrier.fired not in ("first fire", "final fire"), "A23.63", f"{carrier.id} is marked {carrier.fired}")
    if turn.phase == "MPh":
        firers.check_target_moves(turn, target)
    caught = attack.victims(turn, target, charge.side)
    inside = pillboxes.inside(turn.state, carrier)
    at_pillbox = not inside and pillbox_fire.is_aimed_at(turn, target, caught, named=order.pillbox)
    _check_reach(turn, carrier, target, at_pillbox=at_pillbox)
    thrower = firers.ready(turn, charge, target, [charge])

    gunflashes.uncover(turn, carrier)
    handicaps, strain = _handicaps(turn, thrower), _strain(turn, thrower)
    terms = (Modifier("A23.6", 2, "Thrown"), *handicaps, *strain, *order.drm)
    blast = resolution.aimed(turn, "thrown", thrower.at, target, charge.side, terms, at_pillbox=at_pillbox)
    dud = firers.breakdown_number(turn, thrower)
    firers.wield(turn, charge)
    turn.emit(UnitFired(charge.id, thrower.at.name, target.name, thrower.counter, rule="A23.6"))
    firers.mark_busy_crews(turn, [thrower])
    if not resolution.set_off(turn, charge, replace(blast, pressing=(thrower.at.name,)), dud):
        return
    if turn.phase == "MPh" and not at_pillbox:
        _leave_residual(turn, blast)
    if thrower.at.level - target.level < 2 and turn.now(carrier).in_play:
        strain = [structs.replace(term, assumed=True) for term in strain]
        _blow_back(turn, thrower, target, (Modifier("A23.6", 3, "the thrower's Location"), *handicaps, *strain))


def _check_reach(turn: Turn, carrier: Unit, target: Location, *, at_pillbox: bool) -> None:
    state, origin = turn.state, turn.place_of(carrier)
    inside = pillboxes.inside(state, carrier)
    if target == origin:
        laying.check_own_location(turn, carrier, apart=inside or at_pillbox)
        return
    turn.require(not inside, "B30.31", "From a pillbox a DC is Thrown only into its own hex")
    turn.require(target.level <= origin.level, "A23.6", "No DC is Thrown up to a higher level")
    below = target.level < origin.level and not target.floor
    if target.hex == origin.hex:
        dropped = below and not turn.map.interior(target.hex)
    else:
        near = origin.hex.range_to(target.hex) == 1
        dropped = below and near and not sight.terrain_between(state, origin, target).obstacle
    reason = f"{target.name} is neither ADJACENT to {origin.name}, nor on the ground just below it"
    turn.require(dropped or sight.adjacent(state, origin, target), "A23.6", reason)


def _handicaps(turn: Turn, thrower: Firer) -> list[Modifier]:
    """A23.6, A23.62: what is added to both DR."""
    late = [Modifier("A23.62", 1, "Thrown in the AFPh")] if firers.is_advancing(turn.state, thrower) else []
    return [*late, *([Modifier("A23.6", 1, "Thrown by Cavalry")] if thrower.crew.has("cavalry") else [])]


def _strain(turn: Turn, thrower: Firer) -> list[Modifier]:
    """What burdens any attack that the thrower makes. The rules do not say whether the second DR is one."""
    return [*firers.encirclement(turn.state, [thrower.crew]), *([resolution.CX] if thrower.crew.is_("cx") else [])]


def _blow_back(turn: Turn, thrower: Firer, target: Location, terms: tuple[Modifier, ...]) -> None:
    """A23.6: the second DR is never a dud."""
    side = thrower.crew.side
    caught = strikes.targets(turn.state, pillboxes.company(turn.state, turn.now(thrower.crew)))
    caught = [unit for unit in caught if unit.side == side or target != thrower.at]
    blast = Blast(turn.state.copy(), "thrown", target, thrower.at, caught, resolution.unconcealed(caught), terms)
    resolution.resolve(turn, blast, blast.strike.roll(turn, side), side)


def _leave_residual(turn: Turn, blast: Blast) -> None:
    view = sight.Look(blast.origin, blast.target)
    residual.leave(turn, ift.column(blast.strike.public_odds(blast.state).fp), [(view, blast.angle)], blast.terms)
