"""Who may see what. Rules only mark units concealed, hidden or cloaked; the rest follows from here.

An event about a secret unit is its owner's alone. After each such event, the public counters are brought into
line with it by events that name no unit.
"""

from typing import Literal

from gunflash_engine.draft import Draft
from gunflash_events.asl import secrets
from gunflash_events.asl.ground import WorkPlaced, WorkRemoved
from gunflash_events.asl.movement import UnitMoved
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import MarkRemoved, UnitAmended, UnitEliminated, UnitMarked, UnitPlaced, WeaponPassed
from gunflash_events.base import Event
from gunflash_projections.asl.state import AslState

Face = Literal["open", "masked", "absent"]

_RULE = "A12.1"


def face(state: AslState, unit: Unit) -> Face:
    """What the enemy sees of a unit: itself, a counter in its place, or nothing."""
    if unit.is_("hidden") or unit.cloak:
        return "absent"
    if unit.held_by:
        return "open" if face(state, state.board.units[unit.held_by]) == "open" else "absent"
    if unit.is_("concealed") or unit.type in ("dummy", "cloak"):
        return "masked" if unit.at and unit.in_play else "absent"
    return "open"


def audience(state: AslState, event: Event) -> tuple[str, ...] | None:
    if isinstance(event, UnitPlaced):
        return None if face(state, event.piece) == "open" else (event.piece.side,)
    if isinstance(event, WorkPlaced | WorkRemoved):
        return (event.work.owner,) if event.work.hidden and event.work.owner else None
    if not (secret := state.masks.secret):
        return None
    if isinstance(event, UnitAmended):
        named = [event.piece.id, event.piece.held_by, event.piece.cloak]
    else:
        named = [getattr(event, "unit", None), getattr(event, "other", None), *getattr(event, "units", ())]
    return next(((state.board.units[name].side,) for name in named if name in secret and name), None)


def subjects(state: AslState, event: Event) -> list[Unit]:
    """The unit, if any, whose face or place an event may have changed."""
    if isinstance(event, UnitMoved | UnitMarked | MarkRemoved | UnitEliminated | WeaponPassed):
        return [state.board.units[event.unit]]
    return [event.piece] if isinstance(event, UnitPlaced | UnitAmended) else []


def settle(draft: Draft[AslState], unit: Unit) -> None:
    masks = draft.state.masks
    shown, mask = face(draft.state, unit), masks.worn.get(unit.id)
    if shown != "open" and unit.id not in masks.secret:
        draft.emit(secrets.UnitVanished(unit.id, rule=_RULE))
    if mask and shown != "masked":
        draft.emit(secrets.MaskRemoved(mask, rule=_RULE))
    if shown == "open" and unit.id in masks.secret:
        draft.emit(secrets.UnitRevealed(unit, rule=_RULE))
    if shown == "masked" and unit.at:
        if not mask:
            mask = f"?{masks.placed + 1}"
            draft.emit(secrets.MaskPlaced(mask, unit.side, unit.at, unit.type == "cloak", rule=_RULE))
            draft.emit(secrets.MaskAssigned(unit.id, mask, rule=_RULE))
        elif masks.counters[mask].at != unit.at:
            draft.emit(secrets.MaskMoved(mask, unit.at, rule=_RULE))
    for load in draft.state.board.carried_by(unit.id):
        if load.id in draft.state.board.units:
            settle(draft, load)
