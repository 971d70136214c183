"""Who has Wall Advantage (B9.32).

Where it is compulsory, a unit has it with no counter until an enemy shows across the wall (B9.323).
"""

from functools import lru_cache

from gunflash_engine.asl.facts import crews, pillboxes, roadblocks
from gunflash_events.asl.unit import Status, Unit
from gunflash_projections.asl.map.hexmap import HexMap, Location
from gunflash_projections.asl.map.terrain import HEXSIDE_TEM
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import SETUP

ADVANTAGE: Status = "wall advantage"


def holds(state: AslState, unit: Unit) -> bool:
    if not state.full or not (unit.is_(ADVANTAGE) or is_compulsory(state, unit)) or why_not(state, unit):
        return False
    return unit.is_(ADVANTAGE) or not is_faced(state, unit)


def is_compulsory(state: AslState, unit: Unit) -> bool:
    """B9.323: for a unit whose hex gives it no TEM."""
    return unit.at is not None and state.map[unit.at].ground.tem < 1


def why_not(state: AslState, unit: Unit) -> str | None:
    """B9.32: what keeps a unit from Wall Advantage, whoever is across the wall."""
    if not unit.at or not unit.in_play or unit.guard or not across(state, state.map[unit.at], unit.side):
        return "has no wall or hedge on its level"
    if unit.aboard:
        return f"is aboard {unit.aboard}"
    if unit.weapon or (unit.vehicle and (unit.is_("abandoned") or not (unit.armored or crews.is_armed(unit)))):
        return "is no armed unit"
    if unit.vehicle and not is_compulsory(state, unit):
        return "is a vehicle with the TEM of its hex"
    if unit.is_("entrenched", "wired"):
        return "is on the wire" if unit.is_("wired") else "is in an entrenchment or a pillbox"
    there = [other for other in state.board.at(unit.at) if not other.weapon and not other.is_("hidden")]
    if any(
        other.side != unit.side and not other.is_("abandoned") and not pillboxes.inside(state, other) for other in there
    ):
        return "has an enemy in its Location"
    if only_shares(unit) and not any(o.side == unit.side and not only_shares(o) and holds(state, o) for o in there):
        return "is broken or unarmed, with nobody whose Wall Advantage it could share"
    return None


def only_shares(unit: Unit) -> bool:
    return unit.is_("broken", "unarmed")


def across(state: AslState, at: Location, side: str | None = None) -> tuple[Location, ...]:
    """The ground beyond each wall, hedge and roadblock that is on a Location's level, as far as a side knows."""
    if at.floor or not (state.map.hexsides or state.board.works):
        return ()
    beyond = _beyond_walls(state.map, at)
    for block in roadblocks.beside(state, at):
        if roadblocks.is_known(block, side) and at.level == roadblocks.level(state, block):
            beyond += tuple(state.map.at(hex_) for hex_ in roadblocks.hexside(state, block) if hex_ != at.hex)
    return beyond


@lru_cache(maxsize=4096)
def _beyond_walls(hexmap: HexMap, at: Location) -> tuple[Location, ...]:
    walled = (hexmap.at(near) for near in at.hex.neighbours if hexmap.hexside(at.hex, near) in HEXSIDE_TEM)
    return tuple(other for other in walled if at.terrain != "bridge" and at.level == min(at.crest, other.crest))


def is_faced(state: AslState, unit: Unit) -> bool:
    """Whether an enemy unit or "?" shows across one of its walls, so that only a counter tells who has the wall."""
    enemy = state.opponent(unit.side)
    return state.clock.phase != SETUP and any(
        state.masks.at(at.name, enemy) or _shown(state, at, enemy) for at in across(state, state.map[unit.at or ""])
    )


def rivals(state: AslState, unit: Unit) -> list[Unit]:
    """B9.321: the enemies who deny it every hexside, by having Wall Advantage over one. A hidden unit denies none."""
    here, enemy = state.map[unit.at or ""], state.opponent(unit.side)
    facing = [at for at in across(state, here) if here in across(state, at)]
    return [other for at in facing for other in _shown(state, at, enemy) if holds(state, other)]


def commands(state: AslState, origin: Location, target: Location, firer: Unit | None) -> bool:
    """B9.31: whether a firer has Wall Advantage over the target's hexside. With no firer, whoever shows there."""
    if not state.full or origin.hex.range_to(target.hex) != 1:
        return False
    firers = [firer] if firer else [unit for unit in state.board.at(origin.name) if not unit.is_("hidden")]
    return any(holds(state, unit) and target in across(state, origin, unit.side) for unit in firers)


def _shown(state: AslState, at: Location, side: str) -> list[Unit]:
    return [unit for unit in state.board.at(at.name, side) if not unit.weapon and not unit.is_("hidden")]
