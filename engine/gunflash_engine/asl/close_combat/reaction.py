"""CC Reaction Fire: the DEFENDER's Infantry attack a vehicle as it moves (D7.2-.213)."""

from __future__ import annotations

from collections.abc import Sequence

from gunflash_engine.asl.close_combat import assault, streets
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import checks, concealment, firers, paatc
from gunflash_engine.asl.facts import crews, guards, motion, pillboxes
from gunflash_engine.asl.movement import interruption, passages
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.combat import FireCounterPlaced, UnitFired
from gunflash_events.asl.factors import Factor
from gunflash_events.asl.mounts import OverrunMade
from gunflash_events.asl.tank_hunting import ReactionFireMade, ReactionFireOwed
from gunflash_events.asl.unit import FireCounter, Unit
from gunflash_events.base import Modifier
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState


def react(
    turn: Turn, units: Sequence[Unit], vehicle: Unit, drm: Sequence[Modifier], *, atmm: bool, interrupt: bool
) -> None:
    remainder = interruption.cut_at(turn, _where_it_passed(turn, units[0], vehicle), vehicle.id) if interrupt else None
    state, vehicle = turn.state, turn.now(vehicle)
    team = assault.team_of([turn.now(unit) for unit in units])
    at = turn.place_of(vehicle)
    moving = vehicle.id in state.moves.movers
    turn.require(moving, "D7.2", f"Reaction Fire is at a vehicle as it moves, and {vehicle.id} is not moving now")
    in_the_street = team[0].at != at.name
    turn.require(
        not in_the_street or streets.opens_on(state, turn.place_of(team[0]), at),
        "D7.2",
        f"{vehicle.id} is not in {team[0].id}'s Location, nor in the street outside. If it passed by, add 'interrupt'",
    )
    if (overrun := state.mounts.overrun) and not overrun.made:
        turn.require(False, "D7.2", f"Reaction Fire comes after {overrun.unit}'s Overrun: leave out 'interrupt'")
    firers.check_target_moves(turn, at)
    for unit in team:
        _check_able(turn, unit, in_the_street=in_the_street)
    if atmm:
        assault.check_atmm(turn, team[0], vehicle)

    marked = [Factor("D7.213", -1, "has fired")] if any(_has_fired(state, unit) for unit in team) else []
    street_fighting = not marked and (in_the_street or motion.bypassing(state, vehicle))
    edge = [Modifier("A11.8", -1, "Street Fighting")] if street_fighting else []
    _attack(turn, assault.Assault(team, vehicle, marked, [*edge, *drm]), atmm=atmm)
    if remainder:
        interruption.go_on(turn, remainder)


def call_for_last_stands(turn: Turn) -> None:
    """D7.212: those marked Final Fire who are overrun must hit back, unless nobody is aboard an unarmored vehicle.

    That attack would cost a unit its "?", so it is lost now, and the ATTACKER can be told whom he waits for.
    """
    state = turn.state
    for overrun in [event for event in turn.events if isinstance(event, OverrunMade)]:
        vehicle = turn.board.units[overrun.unit]
        if vehicle.in_play and (vehicle.armored or crews.has_crew(vehicle) or turn.board.aboard(vehicle.id)):
            for unit in turn.board.at(overrun.at, turn.defender):
                if unit.fired == "final fire" and _is_fit(state, unit):
                    concealment.lose(turn, unit, "D7.212")
                    turn.emit(ReactionFireOwed(unit.id, vehicle.id, rule="D7.212"))


def check_none_owed(turn: Turn, _: Unit | None = None) -> None:
    """Nothing moves on until they have."""
    for unit, vehicle in _owed(turn.state):
        turn.require(False, "D7.2", f"{unit.id} must first attack {vehicle.id}: '{unit.id} cc {vehicle.id}', or fire")


def _owed(state: AslState) -> list[tuple[Unit, Unit]]:
    """A shot from one of its weapons will do instead (D7.221)."""
    owed = []
    for due in state.tank_hunts.owing.values():
        unit, vehicle = state.board.units.get(due.unit), state.board.units.get(due.vehicle)
        shots = (shot for weapon in state.board.carried_by(due.unit) for shot in state.firing.by(weapon.id))
        answered = any(shot.fired.seq > due.seq for shot in shots)
        if unit and vehicle and vehicle.in_play and _is_fit(state, unit) and not answered:
            owed.append((unit, vehicle))
    return owed


def _where_it_passed(turn: Turn, unit: Unit, vehicle: Unit) -> Location:
    """The unit's own Location, if the vehicle has been there in this MPh; or else the street outside."""
    home = turn.place_of(unit)
    passed = [turn.map[at] for at in reversed(passages.places(turn, vehicle.id))]
    if home in passed:
        return home
    return next((street for street in passed if streets.opens_on(turn.state, home, street)), home)


def _is_fit(state: AslState, unit: Unit) -> bool:
    free = unit.infantry and unit.in_play and not unit.aboard and not pillboxes.inside(state, unit)
    return free and guards.is_armed(unit) and not unit.is_("broken", "melee", "ti")


def _check_able(turn: Turn, unit: Unit, *, in_the_street: bool) -> None:
    state = turn.state
    if unit.side != turn.defender:
        raise Refused("D7.2", "Reaction Fire is the DEFENDER's.")
    unfit = f"{unit.id} is broken, unarmed, TI, in Melee or in a pillbox, and has no Reaction Fire"
    turn.require(_is_fit(state, unit), "D7.2", unfit)
    turn.require(not _is_daunted(turn, unit), "D7.2", f"{unit.id} is pinned, and has no Reaction Fire")
    turn.require(unit.fired != "no fire", "D7.2", f"{unit.id} cannot fire now")
    if in_the_street:
        turn.require(not _has_fired(state, unit), "D7.211", f"{unit.id} has fired, and cannot go out into the street")
    if (last := state.moves.last) and unit.id not in state.tank_hunts.owing:
        shots = sum(shot.fired.seq > last.seq for shot in state.firing.by(unit.id))
        turn.require(shots < max(1, int(last.cost)), "A8.14", f"{unit.id} has had an attack for each MP spent there")


def _is_daunted(turn: Turn, unit: Unit) -> bool:
    """D7.213: however it came to be pinned, it attacks only if it must."""
    return turn.now(unit).is_("pinned") and unit.id not in turn.state.tank_hunts.owing


def _has_fired(state: AslState, unit: Unit) -> bool:
    return any(piece.fired for piece in (unit, *state.board.carried_by(unit.id)))


def _attack(turn: Turn, attack: assault.Assault, *, atmm: bool) -> None:
    """For those marked Final Fire, its Original DR is a NMC as well (D7.212)."""
    main, vehicle = attack.team[0], attack.vehicle
    if not main.is_("pinned"):
        paatc.dares(turn, main, vehicle)
    armed = atmm and not turn.now(main).is_("pinned") and assault.finds_atmm(turn, attack)
    if _is_daunted(turn, main):
        return
    at, desperate = turn.place_of(vehicle), [unit for unit in attack.team if unit.fired == "final fire"]
    for unit in attack.team:
        counter: FireCounter = "final fire" if unit.fired else "first fire"
        gunflashes.open_fire(turn, unit, at)
        turn.emit(ReactionFireMade(unit.id, vehicle.id, rule="D7.21"))
        turn.emit(UnitFired(unit.id, turn.place_of(unit).name, at.name, counter, rule="D7.21"))
        for weapon in [weapon for weapon in turn.board.carried_by(unit.id) if weapon.fired in (None, "first fire")]:
            if weapon.held_by and weapon.fired != counter:
                turn.emit(FireCounterPlaced(weapon.id, counter, rule="D7.21"))
    roll = assault.make(turn, attack, atmm=armed)
    with checks.leader_loss(turn, desperate):
        for unit in map(turn.now, reversed(desperate)):
            if unit.in_play:
                aid = checks.leader_aid(turn, unit) if attack.team[1:] else []
                checks.resolve(turn, unit, "NMC", roll, aid, "D7.212")
