"""Whether a unit or weapon may fire now, and in what way (A7.1, A7.35, A8.1-.4, A9)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import (
    breakdowns,
    first_fire,
    gunners,
    mounted_fire,
    observing,
    pillbox_fire,
    portage,
    second_shots,
    wading,
)
from gunflash_engine.asl.effects.breakdowns import breakdown_number as breakdown_number
from gunflash_engine.asl.effects.breakdowns import malfunctions as malfunctions
from gunflash_engine.asl.effects.breakdowns import remind_of_low_ammo as remind_of_low_ammo
from gunflash_engine.asl.effects.first_fire import check_target_moves as check_target_moves
from gunflash_engine.asl.effects.first_fire import movers as movers
from gunflash_engine.asl.facts import (
    crews,
    encircled,
    guards,
    guns,
    morale_level,
    pillboxes,
    profile,
    riding,
    unused_fire,
)
from gunflash_engine.asl.facts.firer import Firer as Firer
from gunflash_engine.asl.facts.rolls import DR
from gunflash_engine.asl.sight import sight
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.combat import FireCounterPlaced, WeaponWielded
from gunflash_events.asl.mounts import Arm
from gunflash_events.asl.unit import FireCounter, Unit
from gunflash_events.base import Modifier
from gunflash_projections.asl.map import hexes
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState


def ready(
    turn: Turn,
    unit: Unit,
    target: Location,
    together: Sequence[Unit] = (),
    *,
    arm: Arm | None = None,
    intensive: bool = False,
    last_shot: bool = False,
) -> Firer:
    """Check one member of an attack. `together` are all the members of one on the IFT; ordnance has none.

    A vehicle's ordnance is its MA, and on the IFT it names an `arm`. A `last_shot` is a Gun's, as it is Overrun.
    """
    state = turn.state
    crew, at = turn.board.units[unit.held_by or unit.id], turn.place_of(unit)
    crew = crew if unit.type == "leader" else as_hero(crew)
    firer = Firer(unit, crew, at, _counter(turn, unit), arm=arm, intensive=intensive)
    if state.full and turn.phase == "MPh" and unit.side == turn.attacker:
        mounted = crew.vehicle or crew.aboard
        turn.require(mounted, "A7.1", f"It is the MPh, and {crew.id} cannot fire in its own")
        firer = firer._replace(counter="bounding fire" if mounted else "prep fire", bounding=bool(mounted))
    if state.full and unit.vehicle:
        firer = gunners.check_weapon(turn, firer, on_ift=bool(together))
    _check_able(turn, firer, target, together)
    if state.full:
        mounted_fire.check(turn, firer)
    if firer.unit.side == turn.defender and turn.phase == "MPh" and not last_shot:
        first_fire.check_reaction(turn, firer)
        first_fire.check_shots_left(turn, firer, on_ift=bool(together))
    if intensive:
        return gunners.intensive(turn, firer, target, last_shot=last_shot)
    if state.full and (unit.vehicle or (guns.is_gun(unit) and not together)):
        marked = gunners.check_unspent(turn, firer, on_ift=bool(together))
        if unit.vehicle:
            return second_shots.check(turn, firer, target, marked) if marked else firer
    fresh = unused_fire.remains(state, unit, on_ift=bool(together))
    if unit.side == turn.attacker:
        _check_attacker(turn, unit, crew, fresh=fresh)
        if unit.weapon:
            gunners.check_place_and_pace(turn, firer)
        return firer
    return (
        firer if fresh else second_shots.check(turn, firer, target, second_shots.standing(turn, unit, crew, together))
    )


def as_hero(unit: Unit) -> Unit:
    """A15.21: a heroic leader who fires for himself does so as a hero. Any other unit is as it is."""
    heroic = unit.type == "leader" and unit.is_("heroic")
    return replace(unit, type="hero", strength=morale_level.HERO) if heroic else unit


def encirclement(state: AslState, units: Iterable[Unit]) -> list[Modifier]:
    """A7.7: what it adds to an attack, on the IFT or To Hit."""
    return [Modifier("A7.7", 1, "Encircled")] if any(encircled.holds(state, unit) for unit in units) else []


def check_can_wield(turn: Turn, weapon: Unit) -> Unit:
    """A22.3, A7.8: a unit uses one FT or DC in a Player Turn, and none while pinned. Gives the weapon's holder."""
    holder = turn.board.units.get(weapon.held_by or "")
    if not holder:
        raise Refused("A7.35", f"Nobody holds {weapon.id}.")
    turn.require(not holder.is_("pinned"), "A7.8", f"{holder.id} is pinned, and cannot use a FT or DC")
    _check_free_to_fire(turn, weapon, holder)
    used = holder.id in turn.state.firing.wielded
    turn.require(not used, "A22.3", f"{holder.id} has used a FT or DC in this Player Turn")
    return holder


def wield(turn: Turn, weapon: Unit) -> None:
    """Log the use of a FT or DC, while it is still in its holder's hands."""
    turn.emit(WeaponWielded(weapon.held_by or weapon.id, weapon.id, rule="A22.3"))


def is_advancing(state: AslState, firer: Firer) -> bool:
    """A7.24: whether a shot has the penalties of the AFPh, which Opportunity Fire escapes."""
    waited = "opportunity fire" in (firer.unit.fired, firer.crew.fired) or firer.unit.id in state.firing.opportunists
    return state.clock.phase == "AFPh" and not waited


def keeps_rof(turn: Turn, firer: Firer, roll: DR, lower: int = 0) -> bool:
    """A9.2, C2.24. A dismantled weapon has a ROF of 1. It is one less if captured, and for a Gun without a crew."""
    weapon = firer.unit
    lower += weapon.has("captured") + breakdowns.is_unqualified(turn.state, firer)
    rof = 1 if weapon.is_("dismantled") else weapon.rof - lower
    return firer.keeps_rof and roll.colored <= rof and not is_advancing(turn.state, firer)


def can_cower(state: AslState, unit: Unit) -> bool:
    """A7.9: a MMC, unless berserk, Fanatic, or one of the steadier British and Finns."""
    nation, grade = profile.nationality(state, unit), profile.quality(state, unit)
    picked = (nation == "british" and grade in ("elite", "1st line")) or (nation == "finnish" and grade != "conscript")
    return unit.mmc and not (picked or unit.is_("berserk") or unit.has("fanatic"))


def hands(unit: Unit) -> int:
    """A7.35: how many things a unit can fire, counting its own FP as one and each weapon as one."""
    return 2 if unit.type == "squad" else 1


def mark_final(turn: Turn, units: Sequence[Unit], counter: FireCounter, rule: str) -> None:
    """Mark units and all their weapons, used or not."""
    for crew in units:
        for piece in (turn.now(crew), *turn.board.carried_by(crew.id)):
            if piece.fired != counter and piece.in_play and (piece.id == crew.id or piece.held_by):
                turn.emit(FireCounterPlaced(piece.id, counter, rule=rule))


def mark_busy_crews(turn: Turn, firers: Sequence[Firer]) -> None:
    """A7.35: a unit whose weapons take all its hands has fired too."""
    for crew, counter in {firer.crew: firer.counter for firer in firers if firer.unit.held_by}.items():
        firing = turn.state.firing
        used = {weapon.id for weapon in turn.board.carried_by(crew.id) if firing.by(weapon.id)}
        used.update(filter(None, [firing.wielded.get(crew.id)]))
        if len(used) >= hands(crew) and turn.now(crew).fired in (None, "opportunity fire"):
            turn.emit(FireCounterPlaced(crew.id, counter, rule="A7.35"))


def _counter(turn: Turn, unit: Unit) -> FireCounter:
    return "prep fire" if unit.side == turn.attacker else "first fire" if turn.phase == "MPh" else "final fire"


def _check_able(turn: Turn, firer: Firer, target: Location, together: Sequence[Unit]) -> None:
    """All that does not turn on what it has fired already."""
    unit, crew = firer.unit, firer.crew
    if not unit.in_play:
        raise Refused("A3", f"{unit.id} is no longer in play.")
    turn.require(not riding.is_in_tow(unit), "C10.1", f"{unit.id} is in tow")
    turn.require(not unit.is_("limbered"), "C10.21", f"{unit.id} is limbered")
    needs_hands = unit.type == "mg" or (unit.weapon and unit.gun)
    turn.require(crew.infantry or not needs_hands, "A7.35", f"Nobody holds {unit.id}")
    turn.require(unit.type not in ("dummy", "cloak"), "A12.11", f"{unit.id} has nothing to fire with")
    stopped = next((s for s in ("broken", "ti", "melee", "stunned", "shocked", "abandoned") if s in crew.status), None)
    turn.require(not stopped, "A7.1", f"{crew.id} is marked {stopped}")
    _check_free_to_fire(turn, unit, crew)
    observing.check_not_observing(turn, crew)
    if together:
        observing.check_no_ffe_due(turn)
    other_weapon = unit.vehicle and firer.arm
    turn.require(not unit.is_("malfunctioned") or other_weapon, "A9.7", f"{unit.id} has malfunctioned")
    as_lmg = unit.type == "mg" and profile.nationality(turn.state, unit) == "german"
    turn.require(not unit.is_("dismantled") or as_lmg, "A9.8", f"{unit.id} is dismantled")
    stowed = portage.is_stowed(turn.state, unit)
    turn.require(not stowed, "E1.42", f"{unit.id} cannot fire in the Player Turn it loses Cloaking")
    if unit.type in ("ft", "dc"):
        check_can_wield(turn, unit)
    if crew.infantry and unit.type != "leader":
        _check_hands(turn, unit, crew, together)
    if unit.type == "mg":
        _check_arc(turn, unit, firer.at, target)
    wading.check_weapon(turn, unit, crew)
    pillbox_fire.check_firer(turn, unit, target, together)
    if target.hex != firer.at.hex:
        _check_own_location(turn, crew)
    elif crew.id in turn.state.tank_hunts.reacted:
        turn.require(False, "D7.21", f"{crew.id} has made CC Reaction Fire, and cannot now fire in its own hex")


def _check_free_to_fire(turn: Turn, unit: Unit, crew: Unit) -> None:
    state = turn.state
    turn.require(guards.is_armed(crew), "A20.5", f"{crew.id} is unarmed")
    turn.require(not guards.is_outnumbered(state, crew), "A20.52", f"{crew.id} has too many prisoners to watch")
    charging = state.full and crew.is_("berserk") and turn.phase == "PFPh"
    turn.require(not charging, "A15.432", f"{crew.id} is berserk, and must charge rather than Prep Fire")
    if crew.id in state.firing.mol_checks:
        spent = unit.weapon or crew.type != "squad"
        turn.require(not spent, "A22.611", f"{crew.id} has made a MOL Check, which was its use of a SW")


def _check_own_location(turn: Turn, crew: Unit) -> None:
    enemies = (e for e in sight.unconcealed_enemies(turn.state, crew.side) if pillboxes.together(turn.state, crew, e))
    fighting = (e for e in enemies if e.infantry or e.armored or (e.vehicle and crews.has_crew(e)))
    if near := next((e for e in fighting if guards.is_armed(e)), None):
        turn.require(False, "A7.212", f"{crew.id} cannot fire elsewhere while {near.id} is in its Location")


def _check_attacker(turn: Turn, unit: Unit, crew: Unit, *, fresh: bool) -> None:
    state = turn.state
    waiting = "opportunity fire" in (unit.fired, crew.fired) and turn.phase == "PFPh"
    turn.require(not waiting, "A7.25", f"{unit.id} is waiting to use Opportunity Fire in the AFPh")
    if unit.type != "leader" and not fresh:
        spent = f"{unit.id} has fired in this Player Turn"
        if unit.vehicle:
            spent += f". Gunflash counts its MGs as one weapon: record any other shot with '{unit.id} attacks HEX'"
        turn.require(unit.fired in (None, "opportunity fire"), "A7.1", spent)
    if turn.phase == "AFPh":
        pieces = (crew, *state.board.carried_by(crew.id))
        no_shots = not any(state.firing.by(piece.id) for piece in pieces) and not unused_fire.massacres(state, crew)
        prepped = any(state.firing.used_pfph(piece.id) or (no_shots and piece.fired == "prep fire") for piece in pieces)
        turn.require(not prepped, "A7.1", f"{crew.id} fired in the PFPh")
        moved = state.moves.of(crew.cloak or crew.id).entered and profile.is_heavy(unit) and not unit.is_("dismantled")
        turn.require(not moved, "A4.41", f"{unit.id} was moved, and cannot fire in this AFPh")


def _check_hands(turn: Turn, unit: Unit, crew: Unit, together: Sequence[Unit]) -> None:
    """A7.35: a squad uses two of its FP and its weapons in a Player Turn; anything smaller, one.

    A DEFENDER's halved shots are a fresh choice.
    """
    own = {weapon.id for weapon in turn.board.carried_by(crew.id)} | (set() if crew.type == "leader" else {crew.id})
    used = {unit.id, *(member.id for member in together if member.type != "leader")}
    afresh = unit.side == turn.defender and (unit.fired or (crew.fired and crew in together))
    if not afresh or unused_fire.remains(turn.state, crew, on_ift=True):
        by_crew = {unused_fire.used_in(turn.state, shot) for shot in turn.state.firing.by(crew.id)}
        if gone := turn.state.firing.wielded.get(crew.id):
            by_crew.add(gone)
        own |= by_crew - {crew.id}
        used |= by_crew | {shot.fired.unit for shot in turn.state.firing.shots if shot.fired.unit != crew.id}
    spent = len(own & used) + len(unused_fire.massacres(turn.state, crew))
    allowed = "its own FP and one weapon, or two weapons" if hands(crew) == 2 else "one weapon, or else its own FP"
    turn.require(spent <= hands(crew), "A7.35", f"{crew.id} can fire {allowed}")


def _check_arc(turn: Turn, gun: Unit, at: Location, target: Location) -> None:
    """A9.21: a MMG or HMG in woods, rubble or a building keeps one Covered Arc for the phase."""
    if profile.is_heavy(gun) and at.ground.height:
        earlier = [aim for shot in turn.state.shots_this_phase if shot.unit == gun.id for aim in shot.targets]
        aims = [target.hex, *(turn.map[name].hex for name in earlier)]
        covered = any(all(hexes.in_arc(at.hex, aim, facing) for aim in aims) for facing in hexes.DIRECTIONS)
        turn.require(covered, "A9.21", f"{target.name} is outside the arc that {gun.id} has fired in")
