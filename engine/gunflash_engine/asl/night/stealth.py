"""Lax, Normal and Stealthy (E1.6)."""

from collections import Counter
from collections.abc import Sequence

from gunflash_engine.asl import profile
from gunflash_events.asl.unit import Stealth, Unit
from gunflash_projections.asl.state import AslState

WORST_FIRST: tuple[Stealth, ...] = ("lax", "normal", "stealthy")

_STEALTHY_NATIONS = ("partisan", "anzac", "australian", "new zealand", "gurkha")


def of(state: AslState, unit: Unit, company: Sequence[Unit] | None = None) -> Stealth:
    """`company` is its stack: by default, all its side's units in its Location."""
    if unit.type in ("cloak", "dummy") or unit.is_("cloaked"):
        return state.night.majority.get(unit.side) or majority(state, unit.side)
    if company is None:
        company = state.board.at(unit.at, unit.side) if unit.at else []
    alone = by_itself(state, unit)
    steadied = any(other.smc and other.id != unit.id and profile.good_order(other) for other in company)
    return "normal" if alone == "lax" and unit.infantry and profile.good_order(unit) and steadied else alone


def of_stack(state: AslState, stack: Sequence[Unit]) -> Stealth:
    company = profile.with_contents(state, stack)
    return min((of(state, unit, company) for unit in stack), key=WORST_FIRST.index)


def by_itself(state: AslState, unit: Unit) -> Stealth:
    if unit.is_("berserk"):
        return "lax"
    if unit.stealth:
        return unit.stealth
    if unit.vehicle:
        return "normal" if unit.has("animal-drawn") else "lax"
    if not profile.good_order(unit):
        return "lax"
    if unit.smc:
        return "stealthy"
    trained = profile.side_card(state, unit.side).stealth or _by_training(state, unit)
    return "normal" if unit.has("cavalry") and trained == "stealthy" else trained


def majority(state: AslState, side: str) -> Stealth:
    """E.4: by US#, and on a tie the worse."""
    weights: Counter[Stealth] = Counter()
    for unit in state.board.units.values():
        if unit.side == side and unit.infantry:
            weights[by_itself(state, unit)] += profile.size(unit)
    return max(WORST_FIRST, key=weights.__getitem__) if weights else "normal"


def _by_training(state: AslState, unit: Unit) -> Stealth:
    nation, grade = profile.nationality(state, unit.side), profile.quality(state, unit)
    if profile.inexperienced(state, unit):
        return "lax"
    finn = nation == "finnish" and (state.classic or grade in (None, "elite", "1st line"))
    if finn or nation in _STEALTHY_NATIONS or unit.has("commando", "ranger", "anzac", "gurkha", "partisan"):
        return "stealthy"
    early_german = nation == "german" and (state.scenario.year or 1943) < 1943
    return "lax" if early_german or (nation in ("italian", "axis minor") and grade != "elite") else "normal"
