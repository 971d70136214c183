"""Taking prisoners, keeping them under guard, and their going free (A20)."""

from collections.abc import Sequence

from gunflash_engine.asl.draft import secrecy
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import casualties, concealment
from gunflash_engine.asl.facts import cover, feud, guards, pillboxes, profile
from gunflash_engine.asl.sight import sight
from gunflash_events.asl.movement import UnitMoved
from gunflash_events.asl.prisoners import UNSEEN, GuardChanged, PrisonerEscorted, PrisonerFreed, PrisonerTaken
from gunflash_events.asl.secrets import UnitRevealed
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEliminated, UnitMarked, WeaponPassed
from gunflash_projections.asl.state import AslState
from gunflash_projections.clock import ENDED, SETUP


def will_yield(state: AslState, unit: Unit) -> bool:
    """A20.21, A20.3: whether it is of a kind that surrenders, and can hope for quarter."""
    return not casualties.never_yields(state, unit) and unit.side not in feud.denied_quarter(state)


def captors(state: AslState, unit: Unit) -> list[Unit]:
    """A20.21: the armed Good Order Infantry, Known to it and ADJACENT, that it would surrender to; nearest first.

    At night nobody surrenders (E1.54).
    """
    if state.night.dark or not unit.at or unit.aboard or not will_yield(state, unit):
        return []
    here = state.map[unit.at]
    found = [
        enemy
        for enemy in sight.unconcealed_enemies(state, unit.side)
        if enemy.infantry and not enemy.aboard and profile.good_order(enemy) and guards.is_armed(enemy)
        if (there := state.map[enemy.at or ""]) == here or sight.adjacent(state, here, there)
        if sight.look(state, here, there, viewer=unit, seen=enemy).known
    ]
    return sorted(found, key=lambda enemy: enemy.at != unit.at)


def surrender(turn: Turn, unit: Unit, rule: str, to: Sequence[Unit] = ()) -> bool:
    """A unit gives itself up, if it has a captor. `to` is the captor's choice among them."""
    unit = turn.now(unit)
    if not (takers := to or captors(turn.state, unit)):
        return False
    if turn.state.full:
        take(turn, unit, takers, rule, origin=unit.at)
    else:
        casualties.eliminate(turn, unit, rule, surrendered=True)
    return True


def take(turn: Turn, unit: Unit, captors: Sequence[Unit], rule: str, *, origin: str | None = None) -> None:
    """It drops its weapons (A20.24) and joins a captor, or a friend beside one. With no room, it is left unarmed.

    `origin` is where it surrendered, if the captor may still refuse that (A20.3).
    """
    concealment.lose(turn, unit, "A12.14")
    for weapon in turn.board.carried_by(unit.id):
        turn.emit(WeaponPassed(weapon.id, None, rule="A20.24"))
    captors = [turn.now(captor) for captor in captors]
    friends = [friend for captor in captors for friend in pillboxes.company(turn.state, captor, captor.side)]
    if not (guard := _best_guard(turn.state, unit, captors) or _best_guard(turn.state, unit, friends)):
        turn.emit(PrisonerFreed(unit.id, origin=origin, rule="A20.51"))
        return
    shown = secrecy.guard_as_shown(turn.state, guard.id)
    turn.emit(PrisonerTaken(unit.id, shown, turn.place_of(guard).name, origin, rule=rule))
    if shown != guard.id:
        turn.emit(GuardChanged(unit.id, guard.id, rule=rule))


def hand_over(turn: Turn, prisoner: Unit, guard: Unit, rule: str) -> None:
    """The prisoner's own side learns only that a secret guard is one of those under a "?"."""
    for name in dict.fromkeys((secrecy.guard_as_shown(turn.state, guard.id), guard.id)):
        turn.emit(GuardChanged(prisoner.id, name, rule=rule))


def free(turn: Turn, prisoner: Unit, rule: str, *, abandoned: bool = False) -> None:
    """It is its own side's again, in the cover that it shared. A MMC is unarmed, and a SMC never is (A20.551)."""
    entrenched = turn.now(prisoner).is_("entrenched")
    turn.emit(PrisonerFreed(prisoner.id, abandoned, rule=rule))
    if entrenched and turn.board.work(prisoner.at, *cover.SHELTERS):
        turn.mark(prisoner, "entrenched", "A20.51")


def replace_guard(turn: Turn, death: UnitEliminated) -> None:
    """A20.5: another captor there takes over from a guard that dies."""
    for prisoner in turn.board.prisoners(of=death.unit):
        _find_guard(turn, prisoner)


def keep_guarded(turn: Turn) -> None:
    """A20.5, A20.51: find a guard for each prisoner whose own has gone, or has become too small for all of his."""
    for prisoner in reversed(turn.board.marked("prisoner")):
        if prisoner.at and prisoner.guard != UNSEEN and not _is_guarded(turn.state, prisoner):
            _find_guard(turn, prisoner)


def show_escort(turn: Turn, step: UnitMoved) -> None:
    """A20.53: prisoners stay in plain view, though their guard moves under a "?"."""
    if step.seen_by is None:
        return
    units = turn.board.units
    for prisoner in [unit for unit in units.values() if unit.guard in units]:
        if step.unit in (prisoner.guard, units[prisoner.guard or ""].cloak):
            turn.emit(PrisonerEscorted(prisoner.id, step.to, rule="A20.53"))


def show_guard(turn: Turn, shown: UnitRevealed) -> None:
    for prisoner in turn.board.prisoners(of=shown.piece.id):
        turn.emit_aside(GuardChanged(prisoner.id, shown.piece.id, rule="A20.5"))


def pin_with_guard(turn: Turn, mark: UnitMarked) -> None:
    """A20.54. A pin that is secret stays so."""
    for prisoner in turn.board.prisoners(of=mark.unit) if mark.status == "pinned" and mark.seen_by is None else ():
        turn.mark(prisoner, "pinned", "A20.54")


def remove_pins(turn: Turn) -> None:
    for prisoner in turn.board.prisoners():
        turn.unmark(prisoner, "pinned", "A7.8")


def give_up_disrupted(turn: Turn) -> None:
    """A19.12: in any phase, a Disrupted unit surrenders to a captor in its own Location."""
    if turn.phase in (SETUP, ENDED):
        return
    for unit in [unit for unit in turn.board.marked("disrupted") if not unit.is_("melee")]:
        if here := [enemy for enemy in captors(turn.state, unit) if pillboxes.together(turn.state, unit, enemy)]:
            surrender(turn, unit, "A19.12", here)


def _is_guarded(state: AslState, prisoner: Unit) -> bool:
    guard = state.board.units.get(prisoner.guard or "")
    if not guard or not guard.in_play or guard.at != prisoner.at:
        return False
    return guards.is_armed(guard) and guard.side != prisoner.side and guards.room(state, guard) >= 0


def _find_guard(turn: Turn, prisoner: Unit) -> None:
    """The inside of a pillbox is a Location apart from the rest of its hex."""
    there = turn.board.at(prisoner.at or "")
    if prisoner.guard and turn.board.work(prisoner.at, "pillbox"):
        there = [unit for unit in there if unit.is_("entrenched") == prisoner.is_("entrenched")]
    if guard := _best_guard(turn.state, prisoner, there):
        hand_over(turn, prisoner, guard, "A20.5")
    else:
        free(turn, prisoner, "A20.5")


def _best_guard(state: AslState, prisoner: Unit, candidates: Sequence[Unit]) -> Unit | None:
    """The first that could still fire (A20.52), or else the first with room; a MMC before a SMC."""

    def drawbacks(guard: Unit) -> tuple[bool, bool]:
        return guard.smc, guards.charge(state, guard) + profile.size(prisoner) > profile.size(guard)

    return min((each for each in candidates if guards.can_guard(state, each, prisoner)), key=drawbacks, default=None)
