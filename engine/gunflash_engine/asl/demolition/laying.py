"""Making a Demolition Charge ready: Placing it (A23.3), or Setting it (A23.7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from gunflash_engine.asl.demolition import resolution
from gunflash_engine.asl.draft import around, rolling
from gunflash_engine.asl.draft.slot_kinds import LOCATION, OWN_WEAPON, TARGET, UNIT
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import concealment, firers, paatc, pillbox_fire
from gunflash_engine.asl.facts import labels, pillboxes, profile, rolls
from gunflash_engine.asl.fire import attack
from gunflash_engine.asl.movement import allowance, clearance, costs, expenditure
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sight import sight
from gunflash_engine.kit import slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.verb import verb
from gunflash_events.asl import works
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitAmended, WeaponPassed
from gunflash_events.base import Modifier, Number, total
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.clock import SETUP


class Plant(Command, frozen=True):
    charge: Unit = slots.actor(OWN_WEAPON)
    target: Location = slots.word(TARGET, among=around.within(1), likely=around.within(1))
    pillbox: bool = slots.flag("pillbox")
    assault: bool = slots.flag("assault")


class Rig(Command, frozen=True):
    charge: Unit = slots.actor(OWN_WEAPON)
    at: Location | None = slots.optional(LOCATION, declared=True)
    """At setup, where a special rule has it Set."""
    leader: Unit | None = slots.option("with", UNIT, likely=around.friends_that(lambda unit: unit.type == "leader"))
    pillbox: bool = slots.flag("pillbox")


is_carried = around.lead_is(lambda unit: unit.type == "dc" and unit.held_by)


@verb("plant", "A23.3", rolls=rolls.SPENDING, offered=is_carried, full=True)
def plant(turn: Turn, order: Plant) -> None:
    """A DC's carrier Places it in an ADJACENT Location, for the MF that it would take to go there."""
    arm(turn)
    charge, target = order.charge, order.target
    carrier = carrier_of(turn, charge)
    origin = turn.place_of(carrier)
    at_pillbox = pillbox_fire.is_aimed_at(turn, target, attack.victims(turn, target, charge.side), named=order.pillbox)
    turn.require(not pillboxes.inside(turn.state, carrier), "B30.31", "No DC is Placed from inside a pillbox")
    if target == origin:
        check_own_location(turn, carrier, apart=at_pillbox)
    else:
        turn.require(
            sight.adjacent(turn.state, origin, target), "A23.3", f"{target.name} is not ADJACENT to {origin.name}"
        )
    cost, stack = _cost(turn, carrier, origin, target), _with_movers(turn, carrier)
    begun = _beginning(turn, charge, carrier, target, pillbox=at_pillbox)
    stack = allowance.begin(turn, stack, "A23.3", assault=order.assault)
    if (afv := paatc.feared_in(turn.state, target.name, carrier.side)) and not paatc.dares(turn, carrier, afv):
        return
    expenditure.spend(turn, stack, cost, "placing a DC", "A23.3")
    gunflashes.uncover(turn, turn.now(carrier))
    turn.emit(begun)
    expenditure.draw_fire(turn, concealment.successors(turn, stack))


@verb("rig", "A23.7", rolls=("set", *rolls.SPENDING), offered=is_carried, full=True)
def rig(turn: Turn, order: Rig) -> None:
    """A DC's carrier spends its whole MPh to Set it where it stands, perhaps 'with' a leader's help."""
    arm(turn)
    charge, leader = order.charge, order.leader
    carrier = carrier_of(turn, charge)
    at = order.at or turn.place_of(carrier)
    inside = pillboxes.inside(turn.state, carrier) and at.name == carrier.at
    at_pillbox = inside or pillbox_fire.is_aimed_at(turn, at, (), named=order.pillbox)
    begun = replace(_beginning(turn, charge, carrier, at, pillbox=at_pillbox), set=True, rule="A23.7")
    if turn.phase == SETUP:
        turn.basis = "declared"
        turn.mark(charge, "hidden", "A23.7")
        _lay(turn, begun, at)
        return
    turn.require(at.name == carrier.at, "A23.7", f"{carrier.id} Sets a DC only in its own Location")
    stack = [carrier, leader] if leader and leader != carrier else [carrier]
    for unit in stack:
        turn.require(not turn.state.moves.of(unit.id).spent, "A23.7", f"{unit.id} needs all its MF to Set a DC")
    if leader:
        helps = leader.type == "leader" and leader.side == carrier.side and profile.good_order(leader)
        turn.require(helps and pillboxes.together(turn.state, leader, carrier), "A23.7", f"{leader.id} cannot assist")
    able = clearance.toil(turn, stack, "setting a DC", "A23.7")
    if any(unit.id == carrier.id for unit in able):
        aid = sum(profile.leadership(unit) for unit in able if unit.id != carrier.id)
        if _is_set(turn, turn.now(carrier), [Modifier("A23.7", aid, labels.LEADERSHIP)] if aid else []):
            turn.emit(begun)


def watch(turn: Turn) -> None:
    """A23.3: a carrier that is pinned, broken or killed by the fire that it has drawn has not made its DC ready."""
    if begun := turn.state.charges.begun:
        carrier, charge = turn.board.units.get(begun.other), turn.board.units.get(begun.unit)
        if not carrier or not charge or charge.held_by != carrier.id or carrier.is_("pinned", "broken", "eliminated"):
            turn.emit(works.ChargeAbandoned(begun.unit, rule=begun.rule))


def arm(turn: Turn) -> None:
    """The DEFENDER has done firing at the carrier, since another move begins or the MPh ends."""
    watch(turn)
    if begun := turn.state.charges.begun:
        firers.wield(turn, turn.board.units[begun.unit])
        _lay(turn, begun, turn.map[begun.target])


def carrier_of(turn: Turn, charge: Unit) -> Unit:
    if charge.type != "dc":
        raise turn.misread(f"{charge.id} is not a DC.")
    carrier = firers.check_can_wield(turn, turn.now(charge))
    turn.require(not carrier.is_("unarmed", "melee"), "A23.2", f"{carrier.id} cannot use a SW")
    return carrier


def check_own_location(turn: Turn, carrier: Unit, *, apart: bool) -> None:
    """A23.61. A pillbox is `apart` from the rest of its hex."""
    japanese = profile.nationality(turn.state, carrier) == "japanese"
    turn.require(apart or japanese, "A23.61", f"{carrier.id} cannot use a DC on its own Location")


def _cost(turn: Turn, carrier: Unit, origin: Location, target: Location) -> Number:
    """What it would pay to enter. A23.61, B30.4: in its own hex, one MF."""
    if target == origin:
        return 1
    all_mf = allowance.of(turn.state, carrier, [carrier])
    price = costs.on_foot(turn.state, [carrier], origin, target, "move", carrier.spent, all_mf=all_mf)
    costs.require_open(turn, price)
    return price.total


def _with_movers(turn: Turn, carrier: Unit) -> list[Unit]:
    """A4.12: a leader who has come with the carrier stays with it, so that it keeps his MF."""
    stack = concealment.counters(turn, [carrier])
    moving = [unit for unit in firers.movers(turn) if allowance.can_go_on(turn.state, unit)]
    return (
        [*stack, *(unit for unit in moving if unit.type == "leader" and unit not in stack)]
        if stack[0] in moving
        else stack
    )


def _beginning(turn: Turn, charge: Unit, carrier: Unit, target: Location, *, pillbox: bool) -> works.ChargeBegun:
    origin = turn.place_of(carrier)
    dud = firers.breakdown_number(turn, firers.Firer(charge, carrier, origin, "prep fire"))
    return works.ChargeBegun(
        charge.id, carrier.id, origin.name, target.name, False, pillbox, carrier.is_("cx"), dud, rule="A23.3"
    )


def _is_set(turn: Turn, carrier: Unit, aid: Sequence[Modifier]) -> bool:
    needs = profile.size(carrier)
    stakes = f"{needs} or less Sets the DC"
    final = rolling.one_die(turn, "set", "A23.7", carrier.side, carrier.id, stakes, aid, about=carrier) + total(aid)
    turn.emit(works.SettingTried(carrier.id, final, needs, (*aid,), rule="A23.7"))
    return final <= needs


def _lay(turn: Turn, begun: works.ChargeBegun, at: Location) -> None:
    turn.emit(WeaponPassed(begun.unit, None, rule=begun.rule))
    if (charge := turn.board.units[begun.unit]).at != at.name:
        turn.emit(UnitAmended(replace(charge, at=at.name), "at", rule=begun.rule))
    shown = () if begun.set else resolution.unconcealed(attack.victims(turn, at, charge.side))
    turn.emit(
        works.ChargeArmed(
            begun.unit, begun.other, begun.origin, begun.target, begun.set, begun.pillbox, begun.cx, begun.dud, shown,
            rule=begun.rule,
        )
    )  # fmt: skip
