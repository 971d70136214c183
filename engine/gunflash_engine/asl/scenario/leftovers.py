"""How two ASL positions are compared, so that an export can name what it has not carried."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gunflash_engine.asl.scenario import moment, records
from gunflash_engine.kit.moments import Moments
from gunflash_events.asl.movement import MovementSpent, UnitMoved
from gunflash_events.asl.prisoners import PrisonerTaken
from gunflash_events.asl.secrets import MaskMoved, UnitRevealed
from gunflash_events.asl.smoke import SmokePlaced
from gunflash_events.asl.snipers import SniperStruck
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEvent, UnitPlaced
from gunflash_events.base import Event
from gunflash_projections.asl.state import AslState


def _pieces_named(events: Sequence[Event]) -> set[str]:
    return {event.piece.id for event in events if isinstance(event, UnitPlaced | UnitRevealed)}


def _gone(state: AslState, events: Sequence[Event]) -> set[str]:
    """Half-squads that have Recombined, crews that have boarded, and enemies that a side has lost sight of."""
    return _pieces_named(events) - set(state.board.units)


def _units(state: AslState) -> dict[str, Unit]:
    return {name: replace(unit, status=tuple(sorted(unit.status))) for name, unit in state.board.units.items()}


def _smoke(state: AslState) -> Counter[tuple[object, ...]]:
    """Counters are numbered afresh, so each is known by what it is, and drift by its source too."""
    counters = state.smoke.counters

    def known_by(each: SmokePlaced) -> tuple[object, ...]:
        source = known_by(counters[each.origin]) if isinstance(each.origin, int) else each.origin
        checked = each.counter in state.smoke.fire_checked
        return each.at, each.kind, each.source, each.owner, each.dispersed, each.indoors, each.distance, checked, source

    return Counter(map(known_by, counters.values()))


def _dust(state: AslState) -> Counter[tuple[object, ...]]:
    vehicles = {number: unit for unit, number in state.dust.raised_by.items()}
    return Counter((d.at, d.owner, d.in_motion, vehicles.get(d.counter)) for d in state.dust.counters.values())


def _fires(state: AslState) -> set[tuple[str, str, bool]]:
    kinds = {"Flame": state.fires.flames, "Blaze": state.fires.blazes, "wreck": state.fires.wrecks}
    return {(at, kind, seq in state.fires.fresh) for kind in kinds for at, seq in kinds[kind].items()}


def _ground(state: AslState) -> dict[str, object]:
    """Of the hexes that play may have changed."""
    plan = state.map.plan
    listed = (name for table in (plan.terrain, plan.assumed_floors) for names in table.values() for name in names)
    return {state.map.name(hex_): state.map.stack(hex_) for hex_ in state.map.layout.expand(tuple(listed))}


def _control(state: AslState) -> set[tuple[object, ...]]:
    return {(place.at, place, told.side, told.seen_by) for told in records.control(state) for place in told.places}


def _untold(state: AslState) -> set[tuple[str, str]]:
    """A secret unit's marks are all told as it is revealed."""
    shown = (unit for unit in state.board.units.values() if unit.id not in state.masks.secret)
    return {(unit.id, mark) for unit in shown for mark in unit.status if (unit.id, mark) in state.masks.untold}


def _last_step(state: AslState) -> object:
    """The way that a "?" came goes with the chance to interrupt its move, which has a remark of its own."""
    last = state.moves.last
    return last._replace(origin=None) if last and not state.moves.movers else last


def _remarks(state: AslState, last_order: Sequence[Event]) -> Iterator[str]:
    """What rests on the orders before, and not on the position."""
    if state.viewer:
        enemy = state.opponent(state.viewer)
        yield (
            f"Whatever only {enemy} knows: units and Fortifications that are hidden, or off the board and out of sight;"
            " Bore Sighting; and Pre-Registered hexes."
        )
        if state.night.dark and enemy == state.scenario.scenario_defender:
            yield f"Whatever Freedom of Movement {enemy} has gained. Its units are all back under No Move."
    if unknown := moment.unknown_counters(state):
        listed = ", ".join(f"{unit.id} in {unit.at}" for unit in unknown.values())
        yield f'What is under each enemy "?", and what was seen of it before: {listed}. Each is played as a Dummy.'
    steps = [event for event in last_order if isinstance(event, UnitMoved | MovementSpent | MaskMoved)]
    if state.clock.phase == "MPh" and steps:
        yield "The chance to 'interrupt' the move just made. Only where it has got to can be fired on."
    elif state.clock.phase == "MPh" and state.moves.last:
        yield "The chance to 'interrupt' the moves of this MPh."
    if state.clock.phase == "RtPh" and steps:
        yield "The chance to 'interdict' the rout just made."
    if state.full and state.map.hexsides and any(isinstance(event, UnitEvent) for event in last_order):
        yield "The chance of any claim to Wall Advantage that only the last order allowed."
    if any(isinstance(event, SniperStruck) for event in last_order):
        yield "The chance of a Sniper Check against the attack just made."
    if any(isinstance(event, PrisonerTaken) for event in last_order):
        yield "The chance to reject the surrender just taken."
    if state.clock.phase == "MPh" and any(dust.in_motion for dust in state.dust.counters.values()):
        yield "Which Vehicle Dust lay there before this MPh, and so goes at its end."


def moments() -> Moments[AslState]:
    return _MOMENTS


_MOMENTS = Moments[AslState](
    tables=moment.tables,
    gone=_gone,
    remarks=_remarks,
    outlast=("fate.absorbed", "tank_hunts.mustered", "damage.wrecks", "damage.burnt"),
    compared={
        "moves.last": _last_step,
        "board.map": _ground,
        "board.units": _units,
        "smoke.counters": _smoke,
        "dust.counters": _dust,
        "fires.flames": _fires,
        "night.gunflashes": lambda state: set(state.night.gunflashes),
        "illumination.flares": lambda state: [(f.at, f.kind, f.lingering) for f in state.illumination.flares],
        "firing.shots": lambda state: list(records.shots(state)),
        "driving.ways_in": records.ways_in,
        "driving.astride": lambda state: {unit: replace(lie, turning=0) for unit, lie in state.driving.astride.items()},
        "driving.turning": lambda state: {unit: turn for unit, turn in state.driving.turning.items() if turn},
        "driving.paces": lambda state: {unit: pace for unit, pace in state.driving.paces.items() if pace},
        "tank_hunts.mustered": records.mustered,
        "control._holders": _control,
        "night.shots_fired": lambda state: state.night.dark and state.night.shots_fired,
        "mounts._overrunning": lambda state: state.mounts._overrunning - {None},
        "masks.untold": _untold,
        "masks.caught": lambda state: {pair for pair in state.masks.caught if pair[0] in state.masks.counters},
        "masks.counters": lambda state: {n: replace(mask, unknown=False) for n, mask in state.masks.counters.items()},
        "masks.secret": lambda state: state.masks.secret & set(state.board.units),
    },
    unheeded=(
        "board.read_board", "board._carriers", "board._guards", "board._transports",
        "weather.wind_cause", "smoke.placed", "smoke.fire_checked", "fires.blazes", "fires.wrecks", "fires.fresh",
        "dust.cause", "dust.placed", "dust.raised_by", "firing.declared_weapon", "points._sides", "mounts.fired",
        "mounts.overran", "mounts._firing", "mounts._facings", "moves.masks_at",
    ),
    called={
        "board.units": "The whole state of",
        "board.map": "The terrain and floors",
        "board.works": "Fortifications and wrecks",
        "smoke.counters": "SMOKE as it lay",
        "dust.counters": "Vehicle Dust as it lay",
        "fires.flames": "Fires as they were",
        "masks.counters": 'The "?" counters as they lay',
        "masks.worn": 'Which "?" is whose',
        "masks.secret": "Who is out of the enemy's sight",
        "masks.untold": "Who is known to be in a hidden Fortification",
        "mounts._overrunning": "The shots of the Overrun that is being made",
        "aiming.hulls": "Who has paid Case A for the hull's last turn",
        "aiming.turrets": "Who has paid Case A for the turret's last turn",
        "close_combats.unresolved": "The results of close combat attacks that are rolled, but not yet applied",
        "close_combats.stacks": "Which SMC is stacked with whom in close combat",
        "control._holders": "Control",
    },
)  # fmt: skip
