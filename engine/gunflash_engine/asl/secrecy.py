"""Who may see what. Rules only mark units concealed, hidden or cloaked; the rest follows from here.

An event about a secret unit is its owner's alone. After each such event, the public counters are brought into
line with it by events that name no unit.
"""

from typing import Literal

from msgspec.structs import replace

from gunflash_engine.draft import Draft
from gunflash_events.asl import secrets
from gunflash_events.asl.ground import WorkPlaced, WorkRemoved
from gunflash_events.asl.movement import UnitMoved
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import MarkRemoved, UnitAmended, UnitEliminated, UnitMarked, UnitPlaced, WeaponPassed
from gunflash_events.base import Event
from gunflash_projections.asl.state import AslState
from gunflash_projections.turn import SETUP

Face = Literal["open", "masked", "absent"]

_RULE = "A12.1"
_IN_WORKS: tuple[Status, ...] = ("entrenched",)


def face(state: AslState, unit: Unit) -> Face:
    """What the enemy sees of a unit: itself, a counter in its place, or nothing."""
    setting_up = state.turn.phase == SETUP and unit.side not in state.night.set_up
    waiting = not unit.at and unit.in_play
    if unit.is_("hidden") or unit.cloak or (state.staged_setup and (setting_up or waiting)):
        return "absent"
    if unit.held_by:
        return "open" if face(state, state.board.units[unit.held_by]) == "open" else "absent"
    if unit.is_("concealed", "cloaked") or unit.type in ("dummy", "cloak"):
        return "masked" if unit.at and unit.in_play else "absent"
    return "open"


def audience(state: AslState, event: Event) -> tuple[str, ...] | None:
    if isinstance(event, UnitPlaced):
        return None if face(state, event.piece) == "open" else (event.piece.side,)
    if isinstance(event, WorkPlaced | WorkRemoved):
        return (event.work.owner,) if event.work.hidden and event.work.owner else None
    if isinstance(event, UnitMarked | MarkRemoved) and event.status in _IN_WORKS:
        unit = state.board.units[event.unit]
        if event.status in _betraying(state, replace(unit, status=_IN_WORKS)):
            return (unit.side,)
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
        show(draft, unit, secrets.UnitRevealed, _RULE)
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


def show(draft: Draft[AslState], unit: Unit, kind: type[UnitPlaced | secrets.UnitRevealed], rule: str) -> None:
    """Put a unit's whole state in an event, but for what would betray a hidden Fortification (E1.16)."""
    withheld = _betraying(draft.state, unit)
    draft.emit(kind(replace(unit, status=tuple(s for s in unit.status if s not in withheld)), rule=rule))
    for status in withheld:
        draft.emit(UnitMarked(unit.id, status, rule=rule))


def _betraying(state: AslState, unit: Unit) -> list[Status]:
    hidden = any(work.hidden and work.at == unit.at and work.owner == unit.side for work in state.board.works)
    return [status for status in unit.status if hidden and status in _IN_WORKS]
