"""Morale checks and pin checks (A7.305, A10.1-.31)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from gunflash_engine.asl import concealment, profile
from gunflash_engine.asl.morale import casualties
from gunflash_engine.asl.rolls import DR
from gunflash_engine.asl.turn import Turn
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import MoraleChecked
from gunflash_events.base import Modifier, total
from gunflash_events.common import RulingDue

Result = Literal["passes", "is pinned", "fails"]
Terms = Callable[[Unit, int | None], list[Modifier]]
"""A check's own modifiers for a unit, given the colored die once it is known."""


def check_all(turn: Turn, units: Sequence[Unit], plus: int, rule: str, terms: Terms = lambda *_: []) -> None:
    """An nMC on each unit, the leaders first, and then what the loss of a leader brings."""
    with leader_loss(turn, units):
        check_each(turn, units, plus, rule, terms)


def check_each(turn: Turn, units: Sequence[Unit], plus: int, rule: str, terms: Terms = lambda *_: []) -> None:
    for unit in _in_checking_order(turn, units):
        fixed = [Modifier(rule, plus, f"{plus}MC")] * bool(plus) + leader_aid(turn, unit, units)
        roll = _roll(turn, unit, rule, [*fixed, *terms(unit, None)])
        resolve(turn, unit, f"{plus or 'N'}MC", roll, [*fixed, *terms(unit, roll.colored)], rule)


def pin_check_all(turn: Turn, units: Sequence[Unit], rule: str) -> None:
    for unit in _in_checking_order(turn, units):
        _pin_check(turn, unit, "PTC", leader_aid(turn, unit, units), rule)


def task_check(turn: Turn, unit: Unit, rule: str) -> bool:
    """A10.1, a NTC: nothing comes of failing it but that the task is not done."""
    roll, morale = _roll(turn, unit, rule, []), profile.morale(turn.state, unit)
    passed = roll.total <= morale
    turn.emit(MoraleChecked(unit.id, "NTC", morale, roll.total, "passes" if passed else "fails", rule=rule))
    return passed


def judge(turn: Turn, unit: Unit, name: str, roll: DR, modifiers: Sequence[Modifier], rule: str) -> tuple[Result, int]:
    """Log a MC, and give its result and by how much it was missed. Passing with nothing to spare pins."""
    morale, final = profile.morale(turn.state, unit), roll.total + total(modifiers)
    result: Result = "fails" if final > morale or roll.total == 12 else "passes"
    if result == "passes" and final == morale and (name == "Interdiction NMC" or _can_pin(unit)):
        result = "is pinned"
    assumed = profile.morale_is_assumed(turn.state, unit)
    turn.emit(MoraleChecked(unit.id, name, morale, final, result, (*modifiers,), rule=rule, assumed=assumed))
    return result, final - morale


def resolve(turn: Turn, unit: Unit, name: str, roll: DR, modifiers: Sequence[Modifier], rule: str) -> None:
    result, margin = judge(turn, unit, name, roll, modifiers, rule)
    if result == "passes" and roll.total == 2 and unit.infantry and unit.type not in ("crew", "hero"):
        turn.emit(RulingDue("a Heat of Battle DR", unit.side, unit.at, rule="A15.1", seen_by=turn.events[-1].seen_by))
    elif result == "is pinned":
        _pin(turn, unit)
    elif result == "fails" and unit.is_("broken") and roll.total == 12:
        casualties.eliminate(turn, unit, "A10.31")
    elif result == "fails":
        if roll.total == 12 and not unit.is_("berserk") and unit.type != "hero":
            casualties.reduce(turn, unit, "A10.31")
        casualties.break_(turn, unit, "A10.3")
        if not unit.is_("broken", "berserk") and margin > _elr(turn, unit, margin):
            casualties.exceed_elr(turn, turn.now(unit))


def leader_aid(turn: Turn, unit: Unit, among: Sequence[Unit] | None = None) -> list[Modifier]:
    """A10.21: the best unbroken, unpinned leader there, who helps another leader only if of higher morale.

    Under First Fire he must be one of those who are moving.
    """
    state, here = turn.state, turn.board.at(unit.at or "", unit.side)
    if among is not None and turn.phase == "MPh" and (unit.cloak or unit.id) in state.moves.movers:
        here = [other for other in here if (other.cloak or other.id) in state.moves.movers]
    leaders = [
        other
        for other in here
        if other.type == "leader" and other.id != unit.id and not other.is_("broken", "pinned", "berserk", "hidden")
        if unit.type != "leader" or profile.morale(state, other) > profile.morale(state, unit)
    ]
    best = min(map(profile.leadership, leaders), default=0)
    return [Modifier("A10.21", best, "leadership")] if best and unit.infantry else []


@contextmanager
def leader_loss(turn: Turn, units: Sequence[Unit]) -> Iterator[None]:
    """A10.2: after an attack, those of lower morale check for each leader that it killed or broke."""
    leaders = [turn.now(unit) for unit in units if unit.type == "leader"]
    yield
    for leader in leaders:
        now, morale = turn.now(leader), profile.morale(turn.state, leader)
        if now.in_play and (leader.is_("broken") or not now.is_("broken")):
            continue
        moving = turn.phase == "MPh" and leader.id in turn.state.moves.movers
        reverse = [Modifier("A10.2", -drm, "leader lost")] if (drm := profile.leadership(leader)) < 0 else []
        for unit in _in_checking_order(turn, units if moving else turn.board.at(leader.at or "", leader.side)):
            if unit.infantry and unit.id != leader.id and profile.morale(turn.state, unit) < morale:
                modifiers = [*reverse, *leader_aid(turn, unit, units)]
                if now.in_play:
                    _pin_check(turn, unit, "LLTC", modifiers, "A10.2")
                else:
                    resolve(turn, unit, "LLMC", _roll(turn, unit, "A10.2", modifiers), modifiers, "A10.2")


def _in_checking_order(turn: Turn, units: Sequence[Unit]) -> Iterator[Unit]:
    """Each as it stands when its turn comes. Dummies that are still there check as morale 7."""
    for unit in sorted(units, key=lambda unit: (unit.type != "leader", -unit.smc * profile.morale(turn.state, unit))):
        unit = turn.now(unit)
        empty_cloak = unit.type == "cloak" and not turn.board.carried_by(unit.id)
        if unit.in_play and (unit.infantry or unit.type == "dummy" or empty_cloak):
            yield unit


def _roll(turn: Turn, unit: Unit, rule: str, modifiers: Sequence[Modifier]) -> DR:
    return turn.two_dice(
        "mc", rule, unit.side, unit.id, f"against morale {profile.morale(turn.state, unit)}", modifiers
    )


def _pin_check(turn: Turn, unit: Unit, name: str, modifiers: Sequence[Modifier], rule: str) -> None:
    if _can_pin(unit) and not unit.is_("pinned"):
        morale, final = profile.morale(turn.state, unit), _roll(turn, unit, rule, modifiers).total + total(modifiers)
        result: Result = "is pinned" if final > morale else "passes"
        turn.emit(MoraleChecked(unit.id, name, morale, final, result, (*modifiers,), rule=rule))
        if final > morale:
            _pin(turn, unit)


def _can_pin(unit: Unit) -> bool:
    return not unit.is_("broken", "berserk") and unit.type != "hero"


def _pin(turn: Turn, unit: Unit) -> None:
    if unit.infantry:
        turn.mark(unit, "pinned", "A7.8")
    else:
        concealment.lose(turn, unit, "A12.14")


def _elr(turn: Turn, unit: Unit, margin: int) -> int:
    """With none stated, no unit is replaced."""
    if unit.side not in turn.state.sides.elr and margin > 1:
        turn.notice(f"{unit.id} missed by {margin}, but {unit.side} has no ELR stated, so it is not replaced (A19.1).")
    return turn.state.sides.elr.get(unit.side, margin)
