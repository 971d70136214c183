"""Who may move, and with how many MF or MP (A4.1-.5)."""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec.structs import replace

from gunflash_engine.asl.air import visibility
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import concealment, portage
from gunflash_engine.asl.facts import mounts, profile, riding
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.movement import Cost, MoveDeclared, MoveExcused
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import UnitAmended
from gunflash_events.base import Number
from gunflash_projections.asl.state import AslState

ROAD_BONUS = 1
LEADER_BONUS = 2

_HELD: tuple[Status, ...] = ("broken", "pinned", "ti", "melee", "stunned", "shocked", "abandoned")
_STUCK: tuple[Status, ...] = ("bogged", "immobilized")


def handicaps(state: AslState, unit: Unit, *, mobile: bool = True) -> dict[str, str]:
    """All that keeps a unit from spending any more MF or MP in this MPh, each by its name and in words."""
    members = profile.with_contents(state, [unit])
    stopping = (*_HELD, *_STUCK) if mobile else _HELD
    held = [status for status in stopping if any(member.is_(status) for member in members)]
    held = [status for status in held if not (state.full and unit.vehicle and status == "pinned")]  # A7.82
    found: dict[str, str] = {status: f"{unit.id} is marked {status}" for status in held}
    if not unit.in_play or state.moves.of(unit.id).ended:
        found["moved"] = f"{unit.id} has ended its MPh"
    if state.moves.of(unit.id).dash and state.moves.of(unit.id).entered > 1:
        found["moved"] = f"{unit.id} has ended its MPh with its Dash (A4.63)"
    if _has_prep_fired(state, unit):
        found["prep fire"] = f"{unit.id} has used the PFPh"
    if any(_has_prep_fired(state, carried) for carried in state.board.aboard(unit.id)):
        found["prep fire"] = f"Someone aboard {unit.id} has used the PFPh"
    if _caught_in_the_dark(state, unit):
        found["cc"] = f"{unit.id} has been fired on in the enemy's Location, and stays for close combat (E1.13)"
    return found


def can_go_on(state: AslState, unit: Unit) -> bool:
    return unit.in_play and handicaps(state, unit).keys() <= state.moves.of(unit.id).excused


def without_weapons(stack: Sequence[Unit]) -> list[Unit]:
    """The stack less the weapons that its units hold, which a player may have named along with them."""
    return [unit for unit in stack if unit.held_by not in {other.id for other in stack}]


def begin(
    turn: Turn,
    stack: Sequence[Unit],
    rule: str,
    *,
    assault: bool = False,
    double_time: bool = False,
    escorted: bool = False,
    dash: tuple[str, ...] = (),
    mobile: bool = True,
) -> list[Unit]:
    """Check that these units may spend MF together now, and name them as the movers."""
    state, stack = turn.state, concealment.counters(turn, concealment.successors(turn, without_weapons(stack)))
    for unit in stack:
        check_able(turn, unit, stack[0], rule, mobile=mobile)
        if unit.id not in state.moves.stack and any(state.moves.of(other.id).entered for other in stack):
            turn.require(False, "A4.2", f"{unit.id} cannot join a stack that has begun to move")
        if assault:
            _check_assault(turn, unit, double_time)
        if double_time:
            _check_double_time(turn, unit)
    turn.emit(MoveDeclared(tuple(unit.id for unit in stack), assault, double_time, escorted, dash, rule="A4.2"))
    for unit in stack:
        if excused := handicaps(state, unit, mobile=mobile):
            turn.emit(MoveExcused(unit.id, tuple(excused), rule=rule))
        if unit.is_("hidden"):
            concealment.put_under_counter(turn, unit, "A12.32")
        if double_time:
            turn.mark(unit, "cx", "A4.5")
    _keep_pace(turn, stack)
    return [turn.now(unit) for unit in stack]


def check_able(turn: Turn, unit: Unit, first: Unit, rule: str, *, mobile: bool = True) -> None:
    check_mover(turn, unit, first, mobile=mobile)
    if unit.vehicle and turn.state.full and (idle := mounts.idle_crew(unit)):
        turn.require(False, idle.rule, idle.reason)
    excused = _excused_to_finish(turn.state, unit)
    for name, reason in handicaps(turn.state, unit, mobile=mobile).items():
        turn.require(
            name in excused, "D.3" if name == "prep fire" and unit.vehicle and turn.state.full else rule, reason
        )
    if unit.buttoned_up and visibility.is_blind(turn.state, unit) and turn.order.verb != "stop":
        turn.require(False, "E1.52", f"{unit.id} is BU with an NVR of 0, so it can only Stop")


def check_mover(turn: Turn, unit: Unit, first: Unit, *, mobile: bool = True) -> None:
    if unit.aboard:
        way_off = f"{unit.aboard} unhook" if unit.weapon else f"{unit.id} unload"
        raise Refused("D6.5", f"{unit.id} goes where {unit.aboard} goes, until '{way_off}' in a MPh.")
    if unit.weapon:
        hint = f"it goes where {unit.held_by} takes it" if unit.held_by else f"'set {unit.id} at HEX' moves it"
        raise Refused("A4.4", f"{unit.id} does not move by itself: {hint}.")
    if unit.at != first.at or ((unit.vehicle or first.vehicle) and unit != first):
        raise Refused("A4.2", f"{unit.id} cannot move as a stack with {first.id}.")
    if unit.at is None and unit.enters:
        turn.require(turn.state.clock.number >= unit.enters, "A2.5", f"{unit.id} enters on turn {unit.enters}")
    attacking = turn.state.night.dark and turn.state.scenario.scenario_defender not in (None, unit.side)
    if (
        unit.at is None
        and attacking
        and unit.infantry
        and unit.id not in turn.state.moves.wave
        and not unit.has("cavalry")
    ):
        turn.require(False, "E1.41", f"The Scenario Attacker's Infantry enter Cloaked: '{unit.id} cloak'")
    if mobile:
        for guard in turn.triggers.move.may_move:
            guard(turn, unit)


def check_at_work(turn: Turn, vehicle: Unit) -> None:
    """D5.5, D6.5, D8.1: what holds any mover holds those who get out or shift a Gun. That it is Immobile does not."""
    sound = replace(vehicle, status=tuple(mark for mark in vehicle.status if mark not in (*_STUCK, "abandoned")))
    check_mover(turn, sound, sound)


def of(state: AslState, unit: Unit, stack: Sequence[Unit], *, on_road: bool = False) -> Number:
    """A unit's whole allowance, if it goes on with this stack. `on_road`: and keeps to the road."""
    if unit.vehicle and unit.mp is None:
        return inf
    return sum(term.amount for term in terms(state, unit, stack, on_road=on_road))


def terms(state: AslState, unit: Unit, stack: Sequence[Unit], *, on_road: bool) -> Iterator[Cost]:
    """What its allowance is made of. A vehicle with no stated `mp` has none: the players count its MP."""
    progress = state.moves.of(unit.id)
    on_road = on_road and progress.on_road
    if unit.vehicle:
        if unit.mp is not None:
            yield Cost("D2.1", unit.mp, "printed")
            if extra := state.driving.extra_mp.get(unit.id):
                yield Cost("D2.5", extra, "ESB")
        return
    if unit.type == "cloak":
        yield Cost("E1.42", basic(state, unit), "Cloaked")
        if on_road:
            yield Cost("B3", ROAD_BONUS, "road")
        return
    company = [other for other in stack if other.id in progress.company or not progress.entered]
    company += [smc for smc in state.board.carried_by(unit.id) if smc.smc]  # on a side record (E1.2)
    rode = state.loads.has_ridden(unit.id)
    led = has_leader(unit, company) and not rode
    yield (
        Cost("D6.5", riding.MOUNTED_MF, "having ridden") if rode else Cost("A4.1", basic(state, unit, led=led), "base")
    )
    if led and not progress.straying and unit.id not in state.moves.wave:
        yield Cost("A4.12", LEADER_BONUS, "leader")
    if not visibility.is_blind(state, unit):
        yield from _haste(unit, progress.double_time, on_road=on_road)
    if not (state.full and unit.is_("berserk")) and (excess := portage.excess(state, unit, company)):
        yield Cost("A4.42", -excess, "load")


def _haste(unit: Unit, double_time: int, *, on_road: bool) -> Iterator[Cost]:
    """The MF that an NVR of 0 takes away, even from a unit that set out in the light (E1.51)."""
    if double_time and unit.has("cavalry"):
        yield Cost("A4.5", double_time * 4, "Gallop")
    elif double_time:
        yield Cost("A4.5", double_time, "Double Time")
    if on_road:
        yield Cost("B3", ROAD_BONUS, "road")


def came_by_road(state: AslState, stack: Sequence[Unit]) -> bool:
    """B3.4: whether the road bonus may help pay for something that the stack does where it stands."""
    return all(state.moves.of(unit.id).entered and state.moves.of(unit.id).on_road for unit in stack)


def basic(state: AslState, unit: Unit, *, led: bool = False) -> int:
    """Its MF before any bonus or load. Conscripts, the unarmed and unled Green troops are Inexperienced (A19.31)."""
    if unit.has("cavalry"):
        return 12
    if unit.is_("wounded"):
        return 3
    if unit.is_("berserk") or unit.id in state.moves.wave:
        return 8
    if unit.smc or unit.type == "cloak":
        return 6
    grade = profile.quality(state, unit)
    return 3 if grade == "conscript" or unit.is_("unarmed") or (grade == "green" and not led) else 4


def shortfall(
    state: AslState, stack: Sequence[Unit], cost: Number, *, on_road: bool = False, beside: Sequence[Unit] = ()
) -> str | None:
    """Why the stack cannot pay, if it cannot. Assault Movement must leave something over (A4.61).

    Those `beside` it lend their bonus, and have paid already.
    """
    for unit in stack:
        unit = state.board.units[unit.id]
        left, points = of(state, unit, [*stack, *beside], on_road=on_road) - unit.spent, "MP" if unit.vehicle else "MF"
        if cost > left:
            sums = [str(term) for term in terms(state, unit, [*stack, *beside], on_road=on_road)]
            if unit.spent:
                sums.append(f"less {unit.spent:g} spent")
            return f"That takes {cost:g} {points}, and {unit.id} has {max(0, left):g} left [{', '.join(sums)}]"
        if cost == left and state.moves.of(unit.id).assault:
            return f"Assault Movement may not use all of {unit.id}'s MF"
    return None


def check_affords(turn: Turn, stack: Sequence[Unit], cost: Number, rule: str, *, on_road: bool = False) -> None:
    if reason := shortfall(turn.state, stack, cost, on_road=on_road):
        turn.require(False, rule, reason)


def check_leaves_nobody(turn: Turn, stack: Sequence[Unit]) -> None:
    """A4.12: a MMC that has used a leader's bonus ends its MPh with him."""
    state, moving = turn.state, {unit.id for unit in stack}
    for unit in (state.board.units[name] for name in sorted(state.moves.stack - moving)):
        company = [state.board.units[name] for name in state.moves.of(unit.id).company - moving]
        if unit.mmc and unit.at == stack[0].at and not handicaps(state, unit):
            unled = unit.spent <= of(state, unit, company, on_road=True)
            led = unit.spent <= of(state, unit, [*company, *stack], on_road=True)
            turn.require(unled or not led, "A4.12", f"{unit.id} has used its leader's MF, so he must stay with it")


def rest(turn: Turn) -> None:
    """A4.51: CX comes off as its owner's MPh begins, though the unit may not Double Time in it."""
    for unit in turn.board.on_board(turn.attacker):
        turn.unmark(unit, "cx", "A4.51")


def has_breath(state: AslState, unit: Unit) -> bool:
    """A4.5: whether it is fit to Double Time."""
    return not unit.is_("cx", "wounded", "berserk") and unit.id not in state.moves.rested


def has_leader(unit: Unit, company: Sequence[Unit]) -> bool:
    """A4.12: whether it is a MMC on foot, with a leader in Good Order among its company."""
    leaders = [other for other in company if other.type == "leader" and not other.is_("broken", "berserk")]
    return bool(leaders) and unit.mmc and not unit.is_("berserk") and not unit.has("cavalry")


def _has_prep_fired(state: AslState, unit: Unit) -> bool:
    """To have limbered a Gun is no bar to moving it (C10.23)."""
    pieces = (unit, *state.board.carried_by(unit.id))
    if any(piece.fired in ("prep fire", "opportunity fire") for piece in pieces):
        return True
    limbering = any(piece.is_("limbered") for piece in pieces)
    return not limbering and any(state.firing.used_pfph(piece.id) for piece in pieces)


def _keep_pace(turn: Turn, stack: Sequence[Unit]) -> None:
    """A4.2: a stack spends its MF together, so those who waited for one of it have spent as many."""
    most = max(unit.spent for unit in stack)
    for unit in profile.with_contents(turn.state, [unit for unit in stack if unit.spent < most]):
        turn.emit(UnitAmended(replace(turn.now(unit), spent=most), "spent", rule="A4.2"))


def _caught_in_the_dark(state: AslState, unit: Unit) -> bool:
    """E1.13, in 3.01: Infantry that blunder in on a concealed enemy cannot leave once they take its TPBF."""
    if state.classic or not unit.on_foot or not visibility.is_blind(state, unit) or not state.moves.of(unit.id).entered:
        return False
    firers = [state.board.units[shot.unit] for shot in state.shots_this_phase if shot.target == unit.at]
    return any(firer.side != unit.side and firer.at == unit.at for firer in firers)


def _check_assault(turn: Turn, unit: Unit, double_time: bool) -> None:
    progress = turn.state.moves.of(unit.id)
    turn.require(unit.on_foot and not unit.has("cavalry"), "A4.61", "Only Infantry use Assault Movement")
    turn.require(not unit.is_("berserk"), "A4.61", f"{unit.id} is berserk")
    turn.require(not double_time and not progress.double_time, "A4.61", "Assault Movement cannot be at Double Time")
    late = f"{unit.id} had to declare Assault Movement before it moved or spent any MF"
    turn.require(progress.assault or not progress.spent, "A4.61", late)


def _check_double_time(turn: Turn, unit: Unit) -> None:
    progress = turn.state.moves.of(unit.id)
    if not progress.double_time:
        fresh = has_breath(turn.state, unit)
        turn.require(unit.on_foot and not progress.assault, "A4.5", f"{unit.id} cannot use Double Time")
        turn.require(fresh, "A4.5", f"{unit.id} is wounded, berserk, or was CX as this MPh began")
        turn.require(not turn.state.loads.has_ridden(unit.id), "A4.5", f"{unit.id} has ridden in this Player Turn")
        turn.require(unit.type != "cloak", "E1.42", "A Cloaking counter has six MF, and cannot add to them")
        turn.require(
            not visibility.is_blind(turn.state, unit), "E1.51", "There is no Double Time or Gallop at an NVR of 0"
        )
        turn.require(
            not turn.state.dust.at_least("very heavy"), "F11.731", "There is no Double Time or Gallop in such dust"
        )


def _excused_to_finish(state: AslState, unit: Unit) -> frozenset[str]:
    """A unit that an override has let into a Bypass or a Dash must go on, and needs no second override to."""
    so_far = state.moves.of(unit.id)
    midway = so_far.dashing or (so_far.way_in and so_far.way_in.hexsides)
    return so_far.excused if state.full and midway else frozenset()
