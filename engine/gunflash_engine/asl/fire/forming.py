"""Who may make one attack together, and in what role (A7.5, A15.21, A22.31)."""

from collections.abc import Sequence
from typing import Literal

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import molotovs, mounted_fire, pillbox_fire
from gunflash_engine.asl.effects.firers import Firer, as_hero, hands
from gunflash_engine.asl.facts import armament, exposure, pillboxes, profile, riding, rowhouses
from gunflash_engine.asl.fire import vehicle_mgs
from gunflash_engine.asl.fire.group import FireGroup, Throw, attacks_alone, is_atr, printed
from gunflash_engine.asl.fire.volley import Options
from gunflash_engine.asl.sight import hindrances, sight
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

Role = Literal["hero", "leader"]


def free_to_choose(members: Sequence[Unit]) -> list[Unit]:
    """A15.21: the heroic leaders who man no weapon, and so may either fire or direct."""
    manning = {unit.held_by for unit in members}
    return [unit for unit in members if unit.type == "leader" and unit.is_("heroic") and unit.id not in manning]


def cast(turn: Turn, members: Sequence[Unit], target: Location, role: Role | None) -> list[Unit]:
    """The members, with each heroic leader who is to fire for himself as a hero."""
    free = free_to_choose(members)
    turn.require(free or not role, "A15.21", "No heroic leader is named who is free to choose his role")
    firing = [unit for unit in free if role == "hero" or not (role or _had_better_direct(turn, unit, members, target))]
    return [as_hero(unit) if unit in firing else unit for unit in members]


def _had_better_direct(turn: Turn, heroic: Unit, members: Sequence[Unit], target: Location) -> bool:
    """Where he can direct, he does if he cannot fire with the rest, or has -1 or better and no equal beside him."""
    leaders = [unit for unit in members if unit.type == "leader" and unit != heroic]
    firers = [unit for unit in members if unit.type != "leader"]
    places = {unit.at for unit in firers}
    if heroic.at not in places or not places <= {unit.at for unit in (heroic, *leaders)}:
        return False
    if turn.place_of(heroic).hex.range_to(target.hex) > 2 * printed(as_hero(heroic))[1]:
        return True
    rivals = (unit for unit in leaders if unit.at == heroic.at and (not unit.is_("heroic") or unit.id < heroic.id))
    return any(map(attacks_alone, firers)) or profile.leadership(heroic) < min((0, *map(profile.leadership, rivals)))


def form(turn: Turn, members: Sequence[Unit], target: Location, options: Options) -> FireGroup:
    """Check that these may make one attack. The LOS is checked apart."""
    if charge := next((unit for unit in members if unit.type == "dc"), None):
        raise Refused("A23.1", f"{charge.id} is a DC, which is not fired: give it 'plant' or 'throw'.")
    everyone = [firer for unit in members for firer in vehicle_mgs.ready(turn, unit, target, members, options)]
    thrower = molotovs.thrower_among(turn, members) if options.mol else None
    firers = [firer for firer in everyone if firer.unit.type != "leader" or firer.unit == thrower]
    manning = {firer.crew.id for firer in firers}
    leaders = [firer for firer in everyone if firer.unit.type == "leader" and firer.unit.id not in manning]
    if not firers:
        raise Refused("A7.53", "A leader has no FP of his own. Name the units or the MG that he fires with.")
    only_smc = all(firer.crew.type == "leader" for firer in firers)
    throw = next((Throw(firer) for firer in firers if firer.unit == thrower), None)
    group = FireGroup(firers, [] if only_smc else leaders, leaders if only_smc else [], target, throw)
    for firer in firers:
        if firer.unit.type == "ft":
            _check_ft(turn, firer, group)
        if firer.unit != thrower:
            _check_weapon(turn, firer, group, options.fp is not None)
    if throw:
        on_road = exposure.angle_on(turn.state, throw.firer.at, target).on_road
        molotovs.check_throw(turn, throw.firer.at, target, on_road=on_road)
    if turn.state.full:
        vehicle_mgs.check_group(turn, group)
    _check_chain(turn, group)
    _check_leaders(turn, group)
    if not options.lane:
        _check_combined(turn, group, options)
    _check_protective_fire(turn, group)
    return group


def _check_ft(turn: Turn, firer: Firer, group: FireGroup) -> None:
    name, origin, target = firer.unit.id, firer.at, group.target
    turn.require(len(group.firers) == 1, "A22.31", f"{name} is a FT, and attacks alone")
    turn.require(abs(target.level - origin.level) <= 2, "A22.32", f"{name} reaches only two levels up or down")
    if (
        turn.weather.wind == "heavy"
        and not group.in_normal_range
        and not hindrances.indoors(turn.state, origin, target)
    ):
        with_it = turn.weather.wind_to and origin.hex.direction_to(target.hex) == turn.weather.wind_to
        turn.require(with_it, "A22.1", "In Heavy Winds a FT has no long range, except straight downwind")


def _check_weapon(turn: Turn, firer: Firer, group: FireGroup, fp_declared: bool) -> None:
    unit, distance = firer.unit, firer.at.hex.range_to(group.target.hex)
    if firer.arm:
        return
    if (gun := armament.gun_of(unit)) and gun.is_latw and not is_atr(unit):
        raise Refused("C13.9", f"{unit.id} must hit first: '{unit.id} shell HEX heat'.")
    if unit.type in ("gun", "mortar") and not fp_declared:
        raise Refused("C3.33", f"{unit.id} is ordnance, which must hit first: '{unit.id} shell HEX he'.")
    fp, reach = printed(unit)
    if not fp and not fp_declared and unit.vehicle and turn.state.full:
        raise Refused("D1.8", f"{unit.id} has no MG. If its counter shows any: 'set {unit.id} mgs 3/5'.")
    if not fp and not fp_declared:
        raise Refused("A7.2", f"{unit.id} has no FP that Gunflash knows. Add 'fp N' to say what it is.")
    if fp:
        turn.require(
            distance <= 2 * reach, "A7.22", f"{group.target.name} is beyond twice {unit.id}'s range of {reach}"
        )
    turn.require(distance <= reach or not is_atr(unit), "C13.24", f"{unit.id} has no long range")
    led = group.directed or firer.crew.smc
    turn.require(
        distance <= 16 or unit.type != "mg" or led, "A9.4", f"{unit.id} needs a leader to fire beyond 16 hexes"
    )


def _check_chain(turn: Turn, group: FireGroup) -> None:
    linked, *loose = group.locations
    turn.require(not loose or not turn.state.night.dark, "E1.75", "At night a fire group is in one Location")
    if turn.state.full and (berserker := next((crew for crew in group.crews if crew.is_("berserk")), None)):
        turn.require(not loose, "A7.54", f"{berserker.id} is berserk, and joins no fire from another Location")
    chain = [linked]
    for at in chain:
        joined = [other for other in loose if sight.adjacent(turn.state, at, other)]
        joined = [other for other in joined if not rowhouses.is_walled_off(turn.map, at, other)]
        chain += joined
        loose = [other for other in loose if other not in joined]
    turn.require(not loose, "A7.5", "A fire group's Locations must form a chain, each ADJACENT to the next")


def _check_leaders(turn: Turn, group: FireGroup) -> None:
    """A7.53: a leader directs one unit or group in a Player Turn, and after that only its further shots."""
    firing = turn.state.firing
    for leader in group.leaders:
        name = leader.unit.id
        turn.require(leader.at in group.locations, "A7.53", f"{name} is not with any of the firers")
        turn.require(not leader.unit.is_("pinned"), "A7.8", f"{name} is pinned, and cannot direct")
        raving = turn.state.full and leader.unit.is_("berserk")
        turn.require(not raving, "A15.41", f"{name} is berserk, and cannot direct")
        gunner = any(firing.by(weapon.id) for weapon in turn.board.carried_by(name))
        turn.require(not gunner, "A7.53", f"{name} has fired a weapon himself, and cannot direct")
        if directed := firing.beside(name):
            same = all(firer.unit.id in directed for firer in group.firers)
        else:  # A position may open with counters for shots that the log does not have.
            same = leader.unit.fired in (None, "opportunity fire") or all(firer.again for firer in group.firers)
        turn.require(same, "A7.53", f"{name} has directed other units in this Player Turn")
    led = {leader.at for leader in group.leaders}
    turn.require(
        not led or led >= set(group.locations), "A7.53", "To be directed, the group needs a leader in each Location"
    )


def _check_combined(turn: Turn, group: FireGroup, options: Options) -> None:
    """A7.55: units in one Location that fire at one target do so together, unless to lay a Fire Lane.

    A22.611: a SMC may throw a MOL alone.
    """
    last = turn.state.moves.last
    if group.throw and group.throw.firer.unit.smc and not group.firers[1:]:
        return
    if group.bounding and turn.state.mounts.overrun:
        return
    since = last.seq if last and turn.phase == "MPh" else 0
    earlier = [
        shot
        for shot in turn.state.shots_this_phase
        if shot.seq > since and group.target.name in shot.targets and not shot.round and not shot.from_players
    ]
    if turn.phase != "MPh" and not options.sprayed:  # B30.34: a pillbox is one target, and the rest of its hex another.
        enemies = turn.board.at(group.target.name, turn.state.opponent(group.crews[0].side))
        targets = [unit for unit in enemies if not unit.weapon]
        at_pillbox = pillbox_fire.is_aimed_at(turn, group.target, targets, named=options.pillbox)
        earlier = [shot for shot in earlier if shot.sprayed or shot.pillbox == at_pillbox]
    for firer in group.firers:
        inside = pillboxes.inside(turn.state, firer.crew)
        before = {shot.unit for shot in earlier if shot.at == firer.at.name}
        before = {name for name in before if pillboxes.inside(turn.state, turn.board.units[name]) == inside}
        before = {name for name in before if _could_join(turn.state, turn.board.units[name], firer.unit)}
        apart = firer.unit.id not in before and not attacks_alone(firer.unit)
        if apart and not all(_left_others_free(turn, turn.board.units[name]) for name in before):
            turn.require(False, "A7.55", f"{firer.unit.id} had to join the attack already made from {firer.at.name}")


def _could_join(state: AslState, one: Unit, other: Unit) -> bool:
    """D6.64: both are on one vehicle, or each is on foot or in a halftrack."""
    rides = {riding.vehicle_of(state, unit) for unit in (one, other)}
    return len(rides) == 1 or all(not ride or mounted_fire.is_in_halftrack(ride) for ride in rides)


def _left_others_free(turn: Turn, unit: Unit) -> bool:
    """Whether its attack was one that nobody had to join. A leader's is that of the weapon or unit he was with."""
    others = [turn.board.units[name] for name in turn.state.firing.beside(unit.id) - {unit.id}]
    if unit.smc and not others:
        return unit.id in turn.state.firing.mol_checks
    return any(map(attacks_alone, others)) if unit.type == "leader" else attacks_alone(unit)


def _check_protective_fire(turn: Turn, group: FireGroup) -> None:
    """A8.31: FPF uses every MG that can be used."""
    named = {firer.unit.id for firer in group.firers}
    for crew in (firer.crew for firer in group.firers if firer.protective):
        guns = [
            w for w in turn.board.carried_by(crew.id) if w.type == "mg" and not w.is_("malfunctioned", "dismantled")
        ]
        excused = crew.smc or crew.id in turn.state.firing.mol_checks
        enough = sum(gun.id in named for gun in guns) >= min(len(guns), hands(crew))
        turn.require(enough or excused, "A8.31", f"{crew.id} must use every MG that it can in FPF: name each one")
