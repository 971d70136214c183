"""Orders worth trying in a position. The rules decide which of them are legal."""

from collections.abc import Iterator

from gunflash_engine.asl import profile
from gunflash_engine.asl.morale import rout_paths
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.hexes import DIRECTIONS
from gunflash_projections.asl.hexmap import Location
from gunflash_projections.asl.state import AslState


def actors(state: AslState) -> list[str]:
    return [unit.id for unit in state.board.units.values() if unit.in_play and state.viewer in (None, unit.side)]


def offers(state: AslState, actor: str | None) -> Iterator[str]:
    if actor is None:
        yield from _table(state)
    elif not state.turn.decision and (unit := state.board.units.get(actor)) and unit.in_play:
        attacking = unit.side == state.turn.attacker
        if state.night.dark:
            yield from _night(state, unit)
        match state.turn.phase:
            case "RPh":
                yield from _rally(state, unit)
            case "PFPh" | "AFPh" if attacking:
                yield from (*_fire(state, unit), f"{actor} opportunity", f"{actor} kindle", f"{actor} assemble")
            case "MPh" if attacking:
                yield from _move(state, unit)
            case "MPh" | "DFPh" if not attacking:
                yield from (*_fire(state, unit), f"{actor} dispense")
            case "RtPh":
                yield from _rout(state, unit)
            case "APh" if attacking:
                yield from (f"{actor} advance {to.name}" for to in _steps(state, unit))


def _table(state: AslState) -> Iterator[str]:
    if decision := state.turn.decision:
        yield from (*(f"choose {option}" for option in decision.options), *["pass"] * decision.may_pass)
        return
    yield "next"
    for due in state.turn.due:
        if due.topic == "close combat" and due.at:
            yield f"cc {due.at}"
            yield from (f"cc {due.at} reduce {unit.id}" for unit in state.board.at(due.at) if unit.infantry)


def _night(state: AslState, unit: Unit) -> Iterator[str]:
    name, phase = unit.id, state.turn.phase
    if unit.at is None:
        yield f"{name} cloak"
    elif phase == "setup":
        yield from (f"{name} hide", f"{name} conceal")
    elif phase in ("PFPh", "MPh", "DFPh"):
        yield from (f"{name} starshell", f"{name} freedom", f"{name} lane")
        ring = [state.map[unit.at].hex.toward(way, 6).name for way in DIRECTIONS] if unit.ammo and unit.ammo.ir else []
        yield from (f"{name} shell @{aim} ir" for aim in (*ring, *state.night.gunflashes) if ring)


def _steps(state: AslState, unit: Unit) -> list[Location]:
    if unit.at:
        return state.map.steps_from(state.map[unit.at])
    friends = [state.map[other.at].hex for other in state.board.on_board() if other.at]
    near = dict.fromkeys(hex_ for friend in friends[:3] for hex_ in state.map.around(friend, 5))
    return [state.map.at(hex_) for hex_ in near if state.map.on_edge(hex_)][:8]


def _friends(state: AslState, unit: Unit) -> list[Unit]:
    return [other for other in state.board.at(unit.at, unit.side) if other != unit] if unit.at else []


def _rally(state: AslState, unit: Unit) -> Iterator[str]:
    yield from (f"{unit.id} rally", f"{unit.id} repair")
    for weapon in (other for other in state.board.at(unit.at or "") if other.weapon):
        yield f"{unit.id} recover {weapon.id}"
        yield from (f"{unit.id} give {weapon.id} {friend.id}" for friend in _friends(state, unit) if friend.infantry)


def _move(state: AslState, unit: Unit) -> Iterator[str]:
    name, leaders = unit.id, [friend.id for friend in _friends(state, unit) if friend.type == "leader"]
    for to in _steps(state, unit):
        yield from (f"{name} move {to.name}{manner}" for manner in ("", " assault", " double time"))
        yield from (f"{name}+{leader} move {to.name}" for leader in leaders)
        if unit.at and (way := state.map[unit.at].hex.direction_to(to.hex)) and state.map.has(to.hex.toward(way)):
            yield f"{name} move {to.name} {to.hex.toward(way).name}"
        if unit.smoke:
            yield from (f"{name} smoke {to.name}", f"{name} wp {to.name}")
    words = ("start", "stop", "turn left", "turn right", "dispense", "ce", "bu") if unit.vehicle else ("enter", "leave")
    yield from (f"{name} {word}" for word in (*words, "smoke"))


def _fire(state: AslState, unit: Unit) -> Iterator[str]:
    enemy = state.opponent(unit.side)
    shown = [other.at for other in state.board.on_board(enemy) if other.id not in state.masks.secret]
    targets = [*shown, *(mask.at for mask in state.masks.counters.values() if mask.side == enemy)]
    if state.turn.phase == "MPh":
        last = state.moves.last
        targets = [last.at, *[f"{last.origin} interrupt"] * bool(last.origin)] if last else []
    helpers = [other.id for other in _friends(state, unit) if other.type == "leader" or other.held_by == unit.id]
    for target in dict.fromkeys(targets):
        if unit.type in ("gun", "mortar") or unit.ammo:
            yield from (f"{unit.id} shell @{target} {round_}" for round_ in ("he", "smoke", "wp"))
        if profile.firepower(unit):
            yield from (f"{unit.id} fire @{target}{manner}" for manner in ("", *[" lane"] * (unit.type == "mg")))
            yield from [f"{'+'.join((unit.id, *helpers))} fire @{target}"] * bool(helpers)


def _rout(state: AslState, unit: Unit) -> Iterator[str]:
    if not unit.at or not unit.is_("broken"):
        yield f"{unit.id} interdict"
        return
    if state.night.dark:
        yield from (f"{unit.id} rout {to.name}" for to in _steps(state, unit))
        return
    ways, bound = rout_paths.destinations(state, unit)
    if not bound:
        ways = [way for _, way in rout_paths.routes(state, unit, (state.map[unit.at],))][1:13]
    for way in ways:
        yield f"{unit.id} rout {' '.join(at.name for at in way[1:])}"
    yield from (f"{unit.id} rout {name} crawl" for name in dict.fromkeys(way[1].name for way in ways))
