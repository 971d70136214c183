"""White Phosphorus: who has it, and what it does besides screening (A24.3-.32)."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from gunflash_engine.asl.air.screens import height, strength
from gunflash_engine.asl.draft import rolling
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import checks, concealment, crew_checks, critical_hits, strikes
from gunflash_engine.asl.facts import cover, crews, exposure, labels, pillboxes, profile, protection, riding
from gunflash_engine.asl.sight import sight
from gunflash_engine.asl.smoke import counters
from gunflash_events.asl.fires import FlamePlaced
from gunflash_events.asl.smoke import SmokePlaced, WpFireChecked
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import MoraleChecked
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

_AFV_CREW_MORALE, _OTHER_CREW_MORALE = 8, 7
"""By whether the vehicle is armored."""


def check_issued(turn: Turn, squad: Unit) -> None:
    """A24.3: Americans, the British from 1944, and whoever a special rule names."""
    state = turn.state
    nation = profile.nationality(state, squad)
    if squad.has("wp") or profile.side_card(state, squad.side).wp or nation == "american":
        return
    if nation == "british":
        dated = "" if state.scenario.year else ", and the scenario gives no date"
        turn.require((state.scenario.year or 0) >= 1944, "A24.3", f"The British have WP grenades from 1944{dated}")
        return
    japanese = nation == "japanese" and profile.quality(state, squad) == "elite"
    chinese = nation == "chinese" and squad.strength == "5-3-7"
    issued = (japanese or chinese) and not state.classic
    turn.require(issued, "A24.3", f"{squad.id} has no WP grenades without a special rule")


def burst(
    turn: Turn,
    counter: SmokePlaced,
    origin: Location | None,
    *,
    indirect: bool = False,
    critical: bool = False,
    flame_dr: int | None = None,
) -> None:
    """What follows the placing of WP: a NMC for all in it, and perhaps a Flame. A FFE brings its `flame_dr` (C3.76).

    In the AFPh the Gusts come after WP is fired, and so take it at once (A24.62).
    """
    caught = {
        at: [unit for unit in turn.board.at(at.name) if _exposed(turn, unit, counter)]
        for at in _reached(turn, counter, origin)
    }
    worst_hit = _worst_hit(turn, caught) if critical else ()
    for location, units in caught.items():
        for side in turn.state.scenario.sides:
            victims = [now for now in map(turn.now, units) if now.side == side and now.in_play]
            angle = cover.Angle(origin, location, indirect)
            shut_in = [u for u in victims if _is_shut_in(turn.state, u, angle, critical=u.id in worst_hit)]
            free = [unit for unit in victims if unit not in shut_in]
            _choke(turn, free, angle, counter.seq, worst_hit, grenade=counter.source == "grenade")
            if counter.source == "grenade":
                _seep_in(turn, shut_in, angle, counter)
    if not turn.state.classic or (turn.phase == "MPh" and counter.owner == turn.attacker):
        _check_for_fire(turn, counter, flame_dr)
    if turn.phase == "AFPh" and turn.weather.gusts:
        counters.remove(turn, [counter], "A24.62")


def catch(turn: Turn, at: Location, stack: Sequence[Unit], cause: int, *, critical: bool = False) -> None:
    """C1.51: the NMC of those who come into a WP FFE."""
    state, there = turn.state, [now for now in map(turn.now, stack) if now.at == at.name]
    victims = [unit for unit in strikes.targets(state, there) if _breathes_it(state, unit) and not unit.guard]
    victims = [unit for unit in victims if not pillboxes.inside(state, unit)]
    worst_hit = _worst_hit(turn, {at: victims}) if critical else ()
    _choke(turn, victims, cover.Angle(None, at, indirect=True), cause, worst_hit)


def wp_starts_fires(turn: Turn) -> None:
    """A24.32, classic edition: WP placed outside its owner's MPh rolls when that next begins."""
    if turn.state.classic:
        for counter in list(turn.state.smoke.counters.values()):
            if counter.kind == "wp" and counter.owner == turn.attacker:
                _check_for_fire(turn, counter)


def _reached(turn: Turn, counter: SmokePlaced, origin: Location | None) -> list[Location]:
    """The Locations in which WP causes a NMC.

    A grenade reaches its own, OBA every floor of the hex, and ordnance also the floors in its LOS that the WP rises to.
    """
    at = turn.map[counter.at]
    if counter.source == "grenade":
        return [at]
    if origin is None:
        return turn.map.stack(at.hex)
    above = turn.map.stack(at.hex)[at.floor + 1 : at.floor + height(turn.state, counter)]
    return [at, *(floor for floor in above if not sight.terrain_between(turn.state, origin, floor).obstacle)]


def can_choke(unit: Unit) -> bool:
    """WP spares those inside a closed AFV."""
    return not unit.weapon and (not unit.buttoned_up or unit.has("open-topped"))


def _exposed(turn: Turn, unit: Unit, counter: SmokePlaced) -> bool:
    """As First Fire, WP spares all but the movers."""
    if not _breathes_it(turn.state, unit):
        return False
    first_fire = turn.phase == "MPh" and counter.owner != turn.attacker
    return not first_fire or (unit.aboard or unit.cloak or unit.id) in turn.state.moves.movers


def _breathes_it(state: AslState, unit: Unit) -> bool:
    """An unarmed vehicle has no crew to check, and one that is Stunned or Shocked is past it (D.8)."""
    vehicle = protection.carrier(state, unit)
    if not state.full or not vehicle or riding.is_rider(state, unit):
        return can_choke(unit)
    absent = unit.weapon or (unit.vehicle and not crews.has_crew(unit))
    return not absent and can_choke(vehicle) and not vehicle.is_("stunned", "shocked")


def _worst_hit(turn: Turn, caught: dict[Location, list[Unit]]) -> list[str]:
    """Those on whom a Critical Hit falls. Without the full rules the players have called it, for all."""
    everyone = [unit for units in caught.values() for unit in units]
    if not turn.state.full:
        return [unit.id for unit in everyone]
    picked = [unit.id for unit in critical_hits.pick(turn, caught)]
    return [unit.id for unit in everyone if (unit.aboard or unit.id) in picked or unit.id in picked]


def _is_shut_in(state: AslState, unit: Unit, angle: cover.Angle, *, critical: bool) -> bool:
    """B30.34: WP gets into a pillbox only by a Critical Hit of Direct Fire, through its arc."""
    return pillboxes.inside(state, unit) and (not critical or cover.is_immune(state, angle, unit))


def _seep_in(turn: Turn, occupants: list[Unit], angle: cover.Angle, counter: SmokePlaced) -> None:
    """B30.34, A24.31: a grenade from a pillbox's arc or hex gets in on a colored 6, and that DR is then the NMC."""
    own_hex = angle.origin is not None and angle.origin.hex == angle.target.hex
    reached = [
        unit for unit in occupants if unit.infantry and (own_hex or not cover.is_immune(turn.state, angle, unit))
    ]
    with checks.leader_loss(turn, reached):
        for unit in sorted(reached, key=lambda unit: unit.type != "leader"):
            roll = rolling.two_dice(
                turn, "mc", "B30.34", unit.side, unit.id, "a NMC if the colored die is 6", about=unit
            )
            if roll.colored == 6:
                walls = [] if own_hex else cover.tem(turn.state, angle, unit)
                terms = [Modifier("A24.31", term.drm, term.kind, term.at, counter.seq) for term in walls]
                _sting(turn, unit)
                terms += checks.leader_aid(turn, unit, reached)
                checks.resolve(turn, turn.now(unit), "NMC", roll, terms, "A24.31", by_fire=False)


def _sting(turn: Turn, unit: Unit) -> None:
    """A24.31: what the NMC does, whatever its result."""
    concealment.lose_if_seen(turn, unit, "A24.31")
    if unit.is_("broken"):
        turn.mark(unit, "dm", "A24.31")


def _choke(
    turn: Turn,
    victims: list[Unit],
    angle: cover.Angle,
    cause: int,
    worst_hit: Collection[str],
    *,
    grenade: bool = False,
) -> None:
    """A24.31. Cover helps the check, but counts against it after a Critical Hit or an Air Burst."""
    state = turn.state
    on_the_move = exposure.angle_of_shell(state, angle.origin, angle.target, indirect=angle.indirect)

    def tem(unit: Unit) -> list[Modifier]:
        moving = (unit.aboard or unit.cloak or unit.id) in state.moves.movers
        way_in = on_the_move if moving else angle
        if state.full and (vehicle := protection.carrier(state, unit)):
            bursts = cover.on_bursting(state, way_in)
            return [*cover.aboard(state, way_in, vehicle), *bursts]
        return cover.tem(state, way_in, unit)

    def terms(unit: Unit, colored: int | None) -> list[Modifier]:
        reverse = unit.id in worst_hit or (grenade and colored == 6)
        counted = (term for term in tem(unit) if not (reverse and term.kind == cover.FLOORS_ABOVE))
        terrain = [Modifier("A24.31", abs(t.drm) if reverse else -t.drm, t.kind, t.at, cause) for t in counted]
        for floors in critical_hits.overhead(state, tem(unit)) if reverse else ():
            terrain.append(Modifier("A24.31", -floors.drm, floors.kind, floors.at, cause, floors.assumed))
        return _behind_armor(_armor(state, unit, angle).drm, terrain)

    strikes.show_cover(turn, angle.target, (term for unit in victims for term in tem(unit)))
    for unit in victims:
        _sting(turn, unit)
    checks.check_all(turn, victims, 0, "A24.31", terms, by_fire=False)
    for vehicle in (unit for unit in victims if unit.vehicle):
        if state.full:
            crew_checks.check(turn, vehicle, 0, "A24.31", terms, sheltered=_armor(state, vehicle, angle).whole)
        else:
            _check_unknown_crew(turn, vehicle, terms)
    crew_checks.shake_off(turn, victims)


def _armor(state: AslState, unit: Unit, angle: cover.Angle) -> protection.Protection:
    """WP comes into an open top whether those beneath it are CE or not."""
    if not state.full:
        return protection.WHOLE if unit.armored else protection.Protection()
    return protection.of(state, unit, [angle]) or protection.WHOLE


def _behind_armor(ce_drm: int, terrain: list[Modifier]) -> list[Modifier]:
    """D5.31: the CE DRM takes the place of any TEM that would help no more."""
    if not ce_drm or total(term for term in terrain if term.drm < 0) < -ce_drm:
        return terrain
    return [Modifier("A24.31", -ce_drm, "CE"), *(term for term in terrain if term.drm > 0)]


def _check_unknown_crew(turn: Turn, vehicle: Unit, terms: checks.Terms) -> None:
    """Without the full rules its morale is assumed, and the players say what failing does."""
    morale = _AFV_CREW_MORALE if vehicle.armored else _OTHER_CREW_MORALE
    stakes = f"against morale {morale}"
    roll = rolling.two_dice(turn, "mc", "A24.31", vehicle.side, vehicle.id, stakes, terms(vehicle, None))
    drm = tuple(terms(vehicle, roll.colored))
    final = roll.total + total(drm)
    result: checks.Result = "fails" if final > morale or roll.total == 12 else "passes"
    turn.emit(MoraleChecked(vehicle.id, "NMC", morale, final, result, drm, rule="A24.31", assumed=True))
    if result == "fails":
        turn.remind(f"what failing does to the crew of {vehicle.id}", vehicle.side, "A24.31", vehicle.at)


def _kindling_modifiers(turn: Turn, at: Location) -> Iterator[Modifier]:
    if turn.weather.ec == "dry":
        yield Modifier("A24.32", -1, labels.DRY_EC)
    if at.building:
        yield Modifier("A24.32", -2, "building")


def can_kindle(turn: Turn, at: Location) -> bool:
    return bool(at.ground.fire) and turn.weather.ec in ("dry", "very dry")


def _check_for_fire(turn: Turn, counter: SmokePlaced, dr: int | None = None) -> None:
    at, state = turn.map[counter.at], turn.state
    if not at.ground.fire or not can_kindle(turn, at) or not strength(state, counter):
        return
    if counter.counter in state.smoke.fire_checked or state.fires.burning(at.name):
        return
    needs = at.ground.fire[0]
    modifiers = tuple(_kindling_modifiers(turn, at))
    stakes = f"{needs} or more starts a Flame"
    side = counter.owner or turn.attacker
    dr = dr or rolling.two_dice(turn, "flame", "A24.32", side, at.name, stakes, modifiers).total
    final = dr + total(modifiers)
    check = turn.emit(
        WpFireChecked(counter.counter, at.name, needs, final, modifiers, rule="A24.32", causes=(counter.seq,))
    )
    if final >= needs:
        turn.emit(FlamePlaced(at.name, rule="A24.32", causes=(check.seq,)))
