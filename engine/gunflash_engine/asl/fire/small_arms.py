"""The order to fire on the IFT: Prep, First, Final and Advancing Fire."""

from typing import ClassVar, get_args

from gunflash_engine.asl.draft import around
from gunflash_engine.asl.draft.slot_kinds import (
    FP,
    STACK,
    TARGET,
    ToStack,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import concealment, firers, molotovs
from gunflash_engine.asl.facts import mounts, profile, rolls
from gunflash_engine.asl.fire import attack, forming, manners, vehicle_mgs
from gunflash_engine.asl.fire.forming import Role
from gunflash_engine.asl.fire.group import printed
from gunflash_engine.asl.fire.volley import Options
from gunflash_engine.asl.movement import bypass, interruption, passages
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sight.los_rulings import HINDRANCE, VERDICT, Ruling, Verdict
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.mounts import Arm
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, Number
from gunflash_projections.asl.map.hexmap import Location


def _with_help(turn: Turn) -> list[str]:
    """The firer with those of its weapons that can join it, and the leaders who are with it."""
    weapons = (name for name in around.weapons_held(turn) if turn.board.units[name].type not in ("ft", "dc"))
    helpers = [*weapons, *(unit.id for unit in around.friends(turn) if unit.type == "leader")]
    return ["+".join((turn.order.actor, *helpers))] if "+" not in turn.order.actor else []


def _beside_the_targets(turn: Turn) -> list[str]:
    """Where Spraying Fire is worth offering: next to a target, at another or, in the MPh, at a way on."""
    unit = around.lead(turn)
    if not turn.state.full or not unit or not manners.can_spray(turn.state, unit):
        return []
    if turn.phase != "MPh":
        return around.targets(turn)
    last = turn.state.moves.last
    return around.as_spots(turn, (at.name for at in turn.map.steps_from(turn.map[last.at]))) if last else []


def _snap_in_the_mph(turn: Turn) -> list[str]:
    return ["snap"] if turn.state.full and turn.phase == "MPh" else []


def _mol_if_issued(turn: Turn) -> list[str]:
    unit = around.lead(turn)
    return ["mol"] if turn.state.full and unit and molotovs.has_mol(turn.state, unit) else []


def _pillbox_if_known(turn: Turn) -> list[str]:
    return (
        ["pillbox"] if turn.state.full and any(w.type == "pillbox" and not w.hidden for w in turn.board.works) else []
    )


def _roles_if_heroic(turn: Turn) -> tuple[str, ...]:
    return get_args(Role) if turn.state.full and any(unit.is_("heroic") for unit in around.friends(turn)) else ()


def _if_usable(word: str, arm: Arm) -> kinds.Words:
    def likely(turn: Turn) -> list[str]:
        unit = around.lead(turn)
        return [word] if unit and unit.vehicle and arm in vehicle_mgs.usable(turn.state, unit) else []

    return likely


class Fire(Command, frozen=True):
    group: tuple[Unit, ...] = slots.actor(STACK, likely=_with_help)
    target: Location = slots.word(TARGET, likely=interruption.targets)
    bmg: bool = slots.flag("bmg", likely=_if_usable("bmg", "bmg"), full=True)
    """With 'cmg' and 'aamg', the MG that a vehicle uses. If none is named, it uses all that bear."""
    cmg: bool = slots.flag("cmg", likely=_if_usable("cmg", "cmg"), full=True)
    aamg: bool = slots.flag("aamg", likely=_if_usable("aamg", "aamg"), full=True)
    ife: bool = slots.flag("ife", likely=_if_usable("ife", "ma"), full=True)
    """A vehicle's MA uses its IFE."""
    pivot: bool = slots.flag("pivot", likely=kinds.nothing, full=True)
    """A vehicle turns its hull to the target, and not just its turret."""
    interrupt: bool = slots.flag("interrupt", likely=interruption.is_possible)
    mover: str | None = slots.option("move", interruption.MOVER)
    """Whose move is interrupted, if several went through that hex."""
    lane: bool = slots.flag("lane")
    residual: bool = slots.flag("residual", likely=kinds.nothing)
    """Its weapons give up their ROF, so as to leave Residual FP."""
    spray: Location | None = slots.option("spray", TARGET, likely=_beside_the_targets, full=True)
    """The second target of Spraying Fire."""
    snap: bool = slots.flag("snap", likely=_snap_in_the_mph, full=True)
    """A Snap Shot, at the hexside by which the mover came in."""
    mol: bool = slots.flag("mol", likely=_mol_if_issued, full=True)
    """The first unit named that has MOL tries to throw one."""
    pillbox: bool = slots.flag("pillbox", likely=_pillbox_if_known, full=True)
    """The attack is on the pillbox in that hex, and not on those outside it."""
    role: Role | None = slots.option("as", kinds.choice("a role", get_args(Role)), likely=_roles_if_heroic, full=True)
    """Whether a heroic leader fires or directs."""
    los: Verdict | None = slots.option("los", VERDICT, declared=True)
    hindrance: int | None = slots.option("hindrance", HINDRANCE, declared=True)
    fp: Number | None = slots.option("fp", FP, declared=True)
    drm: tuple[Modifier, ...] = slots.drm()

    @property
    def arms(self) -> tuple[Arm, ...]:
        named: dict[Arm, bool] = {"ma": self.ife, "bmg": self.bmg, "cmg": self.cmg, "aamg": self.aamg}
        return tuple(arm for arm in named if named[arm])


class Opportunity(ToStack, frozen=True):
    fillers: ClassVar[tuple[str, ...]] = ("fire",)


def _has_firepower(turn: Turn) -> bool:
    if not (unit := around.lead(turn)) or unit.type == "dc":
        return False
    if turn.state.full and any(mounts.fitted(unit).values()):
        return True
    return bool(printed(firers.as_hero(unit))[0]) or (turn.state.full and molotovs.has_mol(turn.state, unit))


@verb("fire", "A7.1", rolls=(*rolls.ATTACKING, "mol", "flame", *rolls.MOVING), offered=_has_firepower)
def fire(turn: Turn, order: Fire) -> None:
    """A unit, or a group such as g1+mg1+l1, attacks a Location. Only the units and weapons named take part.

    'lane' has the first MG named lay a Fire Lane.
    """
    if sum(map(bool, (order.spray, order.snap, order.mol))) > 1 or (order.mol and order.fp is not None):
        raise turn.misread("An attack takes one of 'spray', 'snap' and 'mol' at most, and 'mol' takes no 'fp'.")
    if (order.arms or order.pivot) and not any(unit.vehicle or (order.ife and unit.gun) for unit in order.group):
        raise turn.misread("'bmg', 'cmg', 'aamg', 'ife' and 'pivot' are for a vehicle.")
    interrupt = order.interrupt or bool(order.mover)
    if interrupt and turn.state.full and turn.phase == "MPh" and order.group[0].side == turn.attacker:
        raise turn.misread("'interrupt' is for the DEFENDER. Bounding First Fire is from where the vehicle now is.")
    sprayed = _sprayed(turn, order.target, order.spray, interrupt=interrupt) if order.spray else ()
    target = sprayed[0] if sprayed else order.target
    remainder = interruption.cut_at(turn, target, order.mover) if interrupt else None
    named = [turn.now(unit) for unit in order.group]
    options = Options(
        order.drm,
        order.fp,
        order.lane,
        order.residual,
        Ruling.of(order.los, order.hindrance),
        sprayed,
        snap=order.snap,
        mol=order.mol,
        pillbox=order.pillbox,
        role_assumed=not order.role and len(named) > 1 and bool(forming.free_to_choose(named)),
        arms=order.arms,
        pivot=order.pivot,
        way_round=bypass.way_to(turn.state, remainder.steps[0].to) if remainder and remainder.steps else (),
    )
    attack.make(turn, forming.cast(turn, named, target, order.role), target, options)
    if remainder:
        interruption.go_on(turn, remainder)


def _sprayed(turn: Turn, one: Location, other: Location, *, interrupt: bool) -> tuple[Location, ...]:
    """The two targets; in the MPh, the movers' first. Of two that they passed, the first named is interrupted."""
    apart = f"{one.name} and {other.name} neither share a hexside nor are one floor apart"
    turn.require(manners.side_by_side(one, other), "A9.5", apart)
    trail = turn.state.moves.trail if interrupt else ()
    movers_in = {spent.at for spent in (*trail, turn.state.moves.last) if spent}
    if interrupt and movers_in.isdisjoint((one.name, other.name)):
        movers_in = set(passages.places(turn))
    return (other, one) if other.name in movers_in and one.name not in movers_in else (one, other)


@verb("opportunity", "A7.25")
def opportunity(turn: Turn, order: Opportunity) -> None:
    """Infantry neither Prep Fire nor move, and fire in the AFPh at full strength."""
    for unit in order.stack:
        idle = not any(
            piece.fired or turn.state.firing.by(piece.id) for piece in (unit, *turn.board.carried_by(unit.id))
        )
        free = unit.infantry and profile.good_order(unit) and idle and not unit.is_("ti", "unarmed")
        turn.require(free, "A7.25", f"{unit.id} is not free to fire")
        turn.require(not unit.aboard, "A7.25", f"{unit.id} is aboard {unit.aboard}, and has no Opportunity Fire")
        concealment.lose_by_acting(turn, unit)
        firers.mark_final(turn, [unit], "opportunity fire", "A7.25")
        gunflashes.place(turn, turn.place_of(unit), "counter", unit.side, "E1.8")
