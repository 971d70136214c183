"""Starshells (E1.92-.923)."""

from collections.abc import Sequence

from gunflash_engine.asl.draft import around, rolling
from gunflash_engine.asl.draft.slot_kinds import AIM, SPOT, ToUnit, aimed_at
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import concealment
from gunflash_engine.asl.facts import guards, profile, riding, rolls
from gunflash_engine.asl.movement import interruption
from gunflash_engine.asl.night import caught_in_light, flare_placement
from gunflash_engine.asl.night.flare_placement import Aim
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.kinds import Kind
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.continuations import PlaceStarshell
from gunflash_events.asl.illumination import FlareAttempted
from gunflash_events.asl.unit import Unit
from gunflash_events.common import DecisionOwed
from gunflash_projections.asl.map.hexmap import Location

METHOD = kinds.numbered(1, 2, 3)
MARK: Kind[str] = Kind(shapes=AIM.shapes, label="HEX", what="a hex", read=lambda _, word: word, values=AIM.values)
"""What a starshell is aimed at. It stays a name, since a mover is not where it was once its move is interrupted."""


class Starshell(ToUnit, frozen=True):
    method: int | None = slots.option("method", METHOD)
    mark: str | None = slots.optional(MARK, among=around.within(6), likely=kinds.nothing)
    cut_at: Location | None = slots.option("interrupt", SPOT, among=interruption.places, likely=kinds.nothing)
    mover: str | None = slots.option("move", interruption.MOVER)


@verb("starshell", "E1.92", rolls=("usage", "placement", *rolls.MOVING), offered=lambda turn: turn.state.night.dark)
def starshell(turn: Turn, order: Starshell) -> None:
    """A leader, MMC or CE AFV tries a starshell. With no method, the choice is asked for once the try succeeds."""
    check_aim_is_stated(turn, order.method, order.mark)
    aimed = order.method or order.mark
    if order.cut_at and not aimed:
        raise turn.misread("The method must be stated to interrupt a move.")
    if order.mover and not order.cut_at:
        raise turn.misread("Say where that move is interrupted.")
    remainder = interruption.cut_at(turn, order.cut_at, order.mover) if order.cut_at else None
    unit = turn.now(order.unit)
    at = turn.place_of(unit)
    leader = unit.type == "leader" or unit.has("armor leader") or bool(unit.commander)
    _check_fit(turn, unit, at)
    flare_placement.check_cause(turn, unit.side, at, unit)
    check_time_and_place(turn, unit.side, at, leader=leader)
    aim = stated_aim(turn, unit, at, order.method, order.mark) if aimed else None

    needs = 4 if leader else 2
    die = rolling.one_die(turn, "usage", "E1.921", unit.side, stakes=f"{needs} or less fires it", about=unit)
    turn.emit(FlareAttempted(unit.id, "starshell", unit.side, at.hex_name, needs, die <= needs, rule="E1.921"))
    lit_before = turn.state.lit
    if die <= needs:
        _show_firer(turn, unit)
        if aim:
            flare_placement.land(turn, "starshell", unit.side, aim)
        else:
            ask_for_aim(turn, unit.side, at, aims(turn, unit, at), seen_by=(unit.side,))
    if remainder:
        caught_in_light.go_on(turn, remainder, lit_before)


def check_aim_is_stated(turn: Turn, method: int | None, word: str | None) -> None:
    if method in (2, 3) and not word:
        raise turn.misread("'starshell' needs the hex that it is aimed at.")


def ask_for_aim(turn: Turn, side: str, at: Location, allowed: Sequence[Aim], seen_by: tuple[str, ...] | None) -> None:
    options, then = tuple(aim.as_typed(turn.map) for aim in allowed), PlaceStarshell(side, at.hex_name)
    turn.emit(DecisionOwed(side, "starshell placement", options, then=then, rule="E1.922", seen_by=seen_by))


def place_as_chosen(turn: Turn, work: PlaceStarshell, choice: str | None) -> None:
    _, method, *named = (choice or "method 1").split()
    aim = Aim(int(method), turn.map.hex_named(named[0] if named else work.fired_from))
    flare_placement.land(turn, "starshell", work.side, aim)


def aims(turn: Turn, unit: Unit, at: Location) -> list[Aim]:
    """E1.922. In the classic edition, method 3 is only for a firer with nothing in sight within nine hexes."""
    flashes, enemies = flare_placement.marks_in_sight(turn.state, unit.side, at, unit)
    marks = [*flashes, *(hex_ for hex_ in enemies if at.hex.range_to(hex_) < 9)]
    blind = not turn.state.classic or all(at.hex.range_to(hex_) > 9 for hex_ in (*flashes, *enemies))
    return [
        Aim(1, at.hex),
        *(Aim(2, hex_) for hex_ in flare_placement.toward(at.hex, marks) if at.hex.range_to(hex_) <= 6),
        *(Aim(3, hex_) for hex_ in at.hex.within(3) if blind and at.hex.range_to(hex_) == 3),
    ]


def _check_fit(turn: Turn, unit: Unit, at: Location) -> None:
    name = unit.id
    able = unit.type == "leader" or unit.mmc or unit.armored
    turn.require(able, "E1.92", f"{name} is not a leader, a MMC or a CE AFV")
    turn.require(guards.is_armed(unit), "A20.5", f"{name} is unarmed")
    exposing = f"'{name} ce' exposes its crew, in its own MPh or APh"
    turn.require(riding.is_exposed(turn.state, unit), "E1.92", f"{unit.id} is a BU Passenger")
    turn.require(not unit.buttoned_up, "E1.92", f"{name} is BU, and only a CE AFV fires a starshell: {exposing}")
    held = unit.is_("pinned", "ti") or turn.board.units[unit.cloak or name].is_("pinned", "ti")
    turn.require(profile.good_order(unit) and not held, "E1.921", f"{name} is pinned, TI or not in Good Order")
    boxed = unit.is_("entrenched") and turn.board.work(at.name, "pillbox")
    turn.require(turn.state.classic or not boxed, "E1.921", f"{name} is in a pillbox")


def check_time_and_place(turn: Turn, side: str, at: Location, *, leader: bool) -> None:
    lights = turn.state.illumination
    turn.require(not turn.map.interior(at.hex) and at.terrain != "sewer", "E1.921", f"There is no sky over {at.name}")
    tried = [(try_.kind, try_.side, try_.at) for try_ in lights.attempts]
    turn.require(("starshell", side, at.hex_name) not in tried, "E1.92", f"{at.hex_name} has had its one attempt")
    late = lights.fired_earlier and not leader and _attacker_has_begun(turn)
    turn.require(not late, "E1.921", "Only a leader may fire one after the ATTACKER has begun to fire or move")


def _attacker_has_begun(turn: Turn) -> bool:
    """In the MPh only the ATTACKER's shots count, so the DEFENDER's own Bore Sighted Fire Lanes do not."""
    firing, moves = turn.state.firing, turn.state.moves
    if turn.phase == "PFPh":
        shelled = any(not oba.from_scenario for _, oba in firing.oba_rounds)
        return bool(turn.state.shots_this_phase) or firing.he_fired or shelled
    shooters = (turn.board.units.get(shot.unit) for shot in turn.state.shots_this_phase)
    fired = any(unit.side == turn.attacker for unit in shooters if unit)
    return turn.phase != "MPh" or fired or bool(moves.stack or moves.last)


def stated_aim(turn: Turn, unit: Unit, at: Location, method: int | None, word: str | None) -> Aim:
    """A hex named without a method takes the more accurate of those that allow it."""
    allowed, hex_ = aims(turn, unit, at), aimed_at(turn, word) if word else at.hex
    aim = Aim(method, hex_) if method else next((aim for aim in allowed if aim.hex == hex_), Aim(3, hex_))
    if aim.method == 1:
        reason = f"Method 1 is straight up, from {at.hex_name}"
    elif aim.method == 2:
        reason = "Method 2 aims at a Gunflash or Known enemy in sight, or along the LOS to it, at most six hexes off"
    elif at.hex.range_to(aim.hex) != 3:
        reason = f"Method 3 aims exactly three hexes away, and {turn.map.name(aim.hex)} is {at.hex.range_to(aim.hex)}"
    else:
        reason = f"{unit.id} can see a Gunflash or Known enemy within nine hexes, so it cannot use method 3"
    turn.require(aim in allowed, "E1.922", reason)
    return aim


def _show_firer(turn: Turn, unit: Unit) -> None:
    """E1.921: a hidden or Cloaked firer goes on the board, under a "?"."""
    if unit.is_("cloaked"):
        concealment.shed(turn, unit, "E1.921")
    elif unit.is_("hidden"):
        concealment.put_under_counter(turn, unit, "E1.921")
