"""Who may see what. Rules only mark units concealed, hidden or cloaked; the rest follows from here.

An event about a secret unit is its owner's alone. After each such event, the public counters are brought into
line with it by events that name no unit.
"""

import re
from typing import Literal

from msgspec.structs import replace

from gunflash_engine.asl.facts import labels
from gunflash_engine.kit.draft import Draft
from gunflash_events.asl import secrets
from gunflash_events.asl.ground import WorkPlaced, WorkRemoved, WorkRevealed, WorkType
from gunflash_events.asl.prisoners import UNSEEN, GuardChanged
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import (
    MarkRemoved,
    UnitAmended,
    UnitEvent,
    UnitMarked,
    UnitPlaced,
)
from gunflash_events.base import Event
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import SETUP

Face = Literal["open", "masked", "absent"]

_RULE = "A12.1"
_WORD = re.compile(r"[\w-]+")
_WORKS_SHOWN_BY: dict[Status, tuple[WorkType, ...]] = {
    "entrenched": ("foxhole", "trench", "pillbox"),
    "wired": ("wire",),
}
_NAMING_FIELDS = frozenset({"unit", "units", "other", "piece", "work"})


def face(state: AslState, unit: Unit) -> Face:
    """What the enemy sees of a unit: itself, a counter in its place, or nothing."""
    setting_up = state.clock.phase == SETUP and unit.side not in state.night.set_up
    waiting = not unit.at and unit.in_play
    if unit.is_("hidden") or unit.cloak or (state.staged_setup and (setting_up or waiting)):
        return "absent"
    if bearer := unit.held_by or unit.aboard:
        return "open" if face(state, state.board.units[bearer]) == "open" else "absent"
    if unit.is_("concealed", "cloaked") or unit.type in ("dummy", "cloak"):
        return "masked" if unit.at and unit.in_play else "absent"
    return "open"


def shows(state: AslState, unit: Unit) -> bool:
    """Whether the enemy sees a unit there, or a counter that might be one. A refusal may rest on no more than this."""
    return unit.id in state.masks.worn or (unit.id not in state.masks.secret and not unit.weapon)


def both_show(state: AslState, at: str) -> bool:
    return len({unit.side for unit in state.board.at(at) if shows(state, unit)}) == 2


def gives_away(state: AslState, viewer: str | None, text: str, typed: str) -> bool:
    """Whether a text names a unit that is secret from the viewer, in a word that the viewer did not type."""
    words = set(_WORD.findall(text)) - set(_WORD.findall(typed))
    own = {unit.id for unit in state.board.units.values() if viewer in (None, unit.side)}
    return not words.isdisjoint(state.masks.secret - own)


def names_own_secret(state: AslState, side: str, text: str) -> bool:
    """Whether a side's own words name a unit that it keeps secret. The enemy's do not count: that would be a probe."""
    own = {
        name.casefold()
        for name in state.masks.secret
        if name in state.board.units and state.board.units[name].side == side
    }
    return not own.isdisjoint(_WORD.findall(text.casefold()))


def audience(state: AslState, event: Event) -> tuple[str, ...] | None:
    if _NAMING_FIELDS.isdisjoint(event.__struct_fields__):
        return None
    if isinstance(event, UnitPlaced):
        return None if face(state, event.piece) == "open" else (event.piece.side,)
    if isinstance(event, (WorkPlaced, WorkRemoved)):
        return (event.work.owner,) if event.work.hidden and event.work.owner else None
    if isinstance(event, UnitMarked) and _betrays(state, state.board.units[event.unit], event.status):
        return (state.board.units[event.unit].side,)
    if isinstance(event, MarkRemoved) and (event.unit, event.status) in state.masks.untold:
        return (state.board.units[event.unit].side,)
    if not (secret := state.masks.secret):
        return None
    if isinstance(event, UnitAmended):
        named = [event.piece.id, event.piece.held_by, event.piece.cloak, event.piece.aboard]
    else:
        named = [getattr(event, "unit", None), getattr(event, "other", None), *getattr(event, "units", ())]
    return next(((state.board.units[name].side,) for name in named if name in secret and name), None)


def follow(draft: Draft[AslState], event: UnitEvent | UnitPlaced | UnitAmended) -> None:
    """Bring the public counters into line with a unit whose face or place an event may have changed."""
    settle(draft, draft.state.board.units[event.unit] if isinstance(event, UnitEvent) else event.piece)


def show_who_is_wired(draft: Draft[AslState], event: WorkRevealed) -> None:
    if event.work.type == "wire":
        _tell_marks(draft, event.work.at, event.rule)


def glimpse_leader(draft: Draft[AslState], event: UnitEvent) -> None:
    """A secret leader whose modifier is added to an open unit's roll has shown that he is there."""
    if event.seen_by is None and any(term.kind == labels.LEADERSHIP for term in getattr(event, "modifiers", ())):
        board, unit = draft.state.board, draft.state.board.units[event.unit]
        leaders = {other.id for other in board.at(unit.at or "", unit.side) if other.type == "leader"}
        if unit.at and leaders and leaders <= draft.state.masks.secret:
            draft.emit(secrets.UnitGlimpsed(unit.at, rule="A12.14"))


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
            draft.emit(
                secrets.MaskPlaced(mask, unit.side, unit.at, unit.type == "cloak", unit.has("unknown"), rule=_RULE)
            )
            draft.emit(secrets.MaskAssigned(unit.id, mask, rule=_RULE))
        elif masks.counters[mask].at != unit.at:
            draft.emit(secrets.MaskMoved(mask, unit.at, rule=_RULE))
    for load in draft.state.board.borne_by(unit.id):
        if load.id in draft.state.board.units:
            settle(draft, load)


def show(draft: Draft[AslState], unit: Unit, kind: type[UnitPlaced | secrets.UnitRevealed], rule: str) -> None:
    """Log a unit's whole state. What would betray a secret is left out, and follows for its keeper alone."""
    public = as_shown(draft.state, unit)
    draft.emit(kind(public, rule=rule))
    _tell_the_rest(draft, unit, public, rule)


def amend(draft: Draft[AslState], event: UnitAmended) -> None:
    """An amendment holds the whole unit, and so is logged as `show` logs one."""
    public = as_shown(draft.state, event.piece)
    draft.emit(replace(event, piece=public))
    _tell_the_rest(draft, event.piece, public, event.rule)


def as_shown(state: AslState, unit: Unit) -> Unit:
    """Without the marks that would betray a hidden Fortification (E1.16), or the name of a secret guard.

    A prisoner's cover follows from its guard's, and so is never told.
    """
    if unit.guard:
        status = tuple(status for status in unit.status if status != "entrenched")
        return replace(unit, status=status, guard=guard_as_shown(state, unit.guard))
    return replace(unit, status=tuple(status for status in unit.status if not _betrays(state, unit, status)))


def guard_as_shown(state: AslState, guard: str) -> str:
    return UNSEEN if guard in state.masks.secret else guard


def _tell_the_rest(draft: Draft[AslState], unit: Unit, public: Unit, rule: str) -> None:
    if not unit.guard:
        for status in (status for status in unit.status if status not in public.status):
            draft.emit(UnitMarked(unit.id, status, rule=rule))
    elif unit.guard != public.guard:
        draft.emit(GuardChanged(unit.id, unit.guard, rule=rule))


def _betrays(state: AslState, unit: Unit, status: Status) -> bool:
    work = state.board.work(unit.at, *_WORKS_SHOWN_BY[status]) if status in _WORKS_SHOWN_BY else None
    return work is not None and work.hidden and work.owner == unit.side


def _tell_marks(draft: Draft[AslState], at: str, rule: str) -> None:
    """Show the marks in a Location that no longer betray a Fortification."""
    for unit in draft.state.board.at(at) if draft.state.masks.untold else ():
        for status in unit.status if unit.id not in draft.state.masks.secret else ():
            if (unit.id, status) in draft.state.masks.untold and not _betrays(draft.state, unit, status):
                draft.emit(UnitMarked(unit.id, status, rule=rule))
