"""White Phosphorus: who has it, and what it does besides screening (A24.3-.32)."""

from gunflash_engine.asl import concealment, profile
from gunflash_engine.asl.fire import cover
from gunflash_engine.asl.morale import checks
from gunflash_engine.asl.smoke.screens import strength
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.fires import FlamePlaced
from gunflash_events.asl.smoke import SmokePlaced, WpFireChecked
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.hexmap import Location


def check_issued(turn: Turn, squad: Unit) -> None:
    """A24.3: Americans, the British from 1944, and whoever a special rule names."""
    state = turn.state
    nation = profile.nationality(state, squad.side)
    if squad.has("wp") or profile.side_card(state, squad.side).wp or nation == "american":
        return
    if nation == "british":
        dated = "" if state.scenario.year else ", and the scenario gives no date"
        turn.require((state.scenario.year or 0) >= 1944, "A24.3", f"The British have WP grenades from 1944{dated}")
        return
    later = (nation, profile.quality(state, squad)) == ("japanese", "elite") or (nation, squad.strength) == (
        "chinese",
        "5-3-7",
    )
    turn.require(later and not state.classic, "A24.3", f"{squad.id} has no WP grenades without a special rule")


def burst(
    turn: Turn, counter: SmokePlaced, origin: Location | None, *, indirect: bool = False, critical: bool = False
) -> None:
    """What follows the placing of WP: a NMC for all in it, and perhaps a Flame."""
    at = turn.map[counter.at]
    reached = [at] if counter.source == "grenade" else turn.map.stack(at.hex)
    for location in reached:
        for side in turn.state.scenario.sides:
            victims = [unit for unit in turn.board.at(location.name, side) if _exposed(turn, unit, counter)]
            _choke(turn, victims, cover.Angle(origin, location, indirect), counter, critical)
    if not turn.state.classic or (turn.phase == "MPh" and counter.owner == turn.attacker):
        _check_for_fire(turn, counter)


def wp_starts_fires(turn: Turn) -> None:
    """A24.32, classic edition: WP placed outside its owner's MPh rolls when that next begins."""
    if turn.state.classic:
        for counter in list(turn.state.smoke.counters.values()):
            if counter.kind == "wp" and counter.owner == turn.attacker:
                _check_for_fire(turn, counter)


def _exposed(turn: Turn, unit: Unit, counter: SmokePlaced) -> bool:
    """Not inside a closed AFV, nor standing by while First Fire picks out the movers."""
    if unit.weapon or (unit.buttoned_up and not unit.has("open-topped")):
        return False
    first_fire = turn.phase == "MPh" and counter.owner != turn.attacker
    return not first_fire or (unit.cloak or unit.id) in turn.state.moves.movers


def _choke(turn: Turn, victims: list[Unit], angle: cover.Angle, counter: SmokePlaced, critical: bool) -> None:
    """A24.31. Cover helps the check, but counts against it after a Critical Hit or an Air Burst."""

    def protection(unit: Unit, colored: int | None) -> list[Modifier]:
        reverse = critical or (counter.source == "grenade" and colored == 6)
        return [
            Modifier("A24.31", abs(term.drm) if reverse else -term.drm, term.kind, term.at, counter.seq)
            for term in cover.tem(turn.state, angle, unit)
        ]

    for unit in victims:
        concealment.lose_if_seen(turn, unit, "A24.31")
        if unit.is_("broken"):
            turn.mark(unit, "dm", "A24.31")
        elif unit.vehicle:
            turn.remind("a NMC for the crew in WP", unit.side, "A24.31", counter.at)
    checks.check_all(turn, victims, 0, "A24.31", protection)


def _check_for_fire(turn: Turn, counter: SmokePlaced) -> None:
    at, state = turn.map[counter.at], turn.state
    if not at.ground.fire or turn.weather.ec not in ("dry", "very dry") or not strength(state, counter):
        return
    if counter.counter in state.smoke.fire_checked or state.fires.burning(at.name):
        return
    needs = at.ground.fire[0]
    modifiers = [Modifier("A24.32", -1, "Dry EC")] * (turn.weather.ec == "dry")
    modifiers += [Modifier("A24.32", -2, "building")] * at.building
    stakes = f"{needs} or more starts a Flame"
    final = turn.two_dice("flame", "A24.32", counter.owner or turn.attacker, at.name, stakes, modifiers).total
    final += total(modifiers)
    check = turn.emit(
        WpFireChecked(counter.counter, at.name, needs, final, (*modifiers,), rule="A24.32", causes=(counter.seq,))
    )
    if final >= needs:
        turn.emit(FlamePlaced(at.name, rule="A24.32", causes=(check.seq,)))
