"""IR from mortars and OBA (E1.93-.933)."""

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, rolling
from gunflash_engine.asl.draft.slot_kinds import (
    AIM,
    WATCHER,
    Spot,
    ToSide,
    ToWeapon,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import firers
from gunflash_engine.asl.facts import profile, rolls
from gunflash_engine.asl.night import flare_placement, gunflashes
from gunflash_engine.asl.night.flare_placement import Aim
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.combat import ObaFired, UnitFired
from gunflash_events.asl.illumination import FlareAttempted
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map.hexes import DIRECTIONS, Hex
from gunflash_projections.asl.map.hexmap import Location

METHOD = replace(kinds.numbered(2, 3), read=lambda _, word: kinds.as_whole(word))
"""Any other number is for the rule to refuse."""


def likely_aims(turn: Turn, at: Location | None) -> list[str]:
    """The Gunflashes, and six hexes off along each hex grain."""
    ring = [turn.map.name(at.hex.toward(way, 6)) for way in DIRECTIONS] if at else []
    return around.as_spots(turn, (*ring, *turn.state.night.gunflashes))


class MortarIr(ToWeapon, frozen=True):
    aim: Hex = slots.word(AIM, likely=lambda turn: likely_aims(turn, around.here(turn)))
    ir: bool = slots.marker("ir")
    method: int | None = slots.option("method", METHOD)
    spotter: Spot | None = slots.option("spotter", WATCHER)


class ObaIr(ToSide, frozen=True):
    aim: Hex = slots.word(AIM)
    ir: bool = slots.marker("ir")
    observer: Spot = slots.required_option("observer", WATCHER)
    method: int | None = slots.option("method", METHOD)


@verb(
    "shell",
    "E1.93",
    rolls=("usage", "th", "placement", *rolls.CHECKING),
    offered=around.lead_is(lambda unit: unit.ammo and unit.ammo.ir),
)
def from_mortar(turn: Turn, order: MortarIr) -> None:
    """A mortar fires an IR: a Usage dr, and then a To Hit DR that matters only for malfunction and the sniper."""
    mortar, hex_, spotter = order.weapon, order.aim, order.spotter
    state, at = turn.state, turn.place_of(mortar)
    turn.require(mortar.type in ("mortar", "vehicle"), "E1.93", "Only mortars and OBA fire IR")
    turn.require(mortar.ammo and mortar.ammo.ir, "E1.93", f"{mortar.id} has no IR")
    firer = firers.ready(turn, mortar, turn.map.at(hex_))
    tried = any(attempt.unit == mortar.id for attempt in state.illumination.attempts)
    turn.require(
        not state.firing.by(mortar.id) and not tried, "E1.931", f"An IR takes all of {mortar.id}'s Player Turn"
    )
    least, most = mortar.range or (1, at.hex.range_to(hex_))
    turn.require(least <= at.hex.range_to(hex_) <= most, "E1.932", f"{mortar.id} reaches from {least} to {most} hexes")
    eyes = _eyes(turn, mortar.side, spotter) if spotter else firer.crew
    aim = aim_ir(turn, mortar.side, spotter.at if spotter else at, eyes, hex_, order.method)

    die = rolling.one_die(turn, "usage", "E1.931", mortar.side, stakes="4 or less fires it", about=mortar)
    turn.emit(FlareAttempted(mortar.id, "ir", mortar.side, at.hex_name, 4, die <= 4, rule="E1.931"))
    if die > 4:
        return
    roll = rolling.two_dice(turn, "th", "E1.931", mortar.side, stakes="only for malfunction and the sniper")
    gunflashes.open_fire(turn, mortar, None, "counter")
    turn.emit(UnitFired(mortar.id, at.name, turn.map.name(hex_), "no fire", "ir", rule="E1.931"))
    firers.malfunctions(turn, [firer], roll)
    firers.remind_of_low_ammo(turn, [firer], roll, "E1.931")
    if not turn.now(mortar).is_("malfunctioned"):
        flare_placement.land(turn, "ir", mortar.side, aim)


@verb("oba", "E1.93", rolls=("placement",))
def from_oba(turn: Turn, order: ObaIr) -> None:
    """OBA fires an IR, with no Usage dr. Radio Contact and Battery Access are the players' to declare."""
    side, hex_, observer = order.side, order.aim, order.observer
    fired = any(mission.side == side and not mission.from_scenario for _, mission in turn.state.firing.oba_rounds)
    turn.require(not fired, "E1.931", f"An IR takes all of the Player Turn, and the {side} OBA has fired")
    aim = aim_ir(turn, side, observer.at, _eyes(turn, side, observer), hex_, order.method)
    turn.emit(ObaFired(side, turn.map.name(hex_), "ir", "spotting", (), rule="E1.931", basis="declared"))
    flare_placement.land(turn, "ir", side, aim)
    turn.remind("returning a chit used only for IR to the pile, once the Mission is over", side, "E1.931")


def check_no_ir(turn: Turn, side: str) -> None:
    lit = any(mission.side == side and mission.round == "ir" for _, mission in turn.state.firing.oba_rounds)
    turn.require(not lit, "E1.931", f"The {side} OBA has fired IR in this Player Turn, and may fire nothing else")


def _eyes(turn: Turn, side: str, watcher: Spot) -> Unit | None:
    """The Spotter or Observer, unless only its hex is named."""
    if unit := watcher.unit:
        fit = unit.side == side and profile.is_real(unit) and profile.good_order(unit)
        turn.require(fit, "E1.932", f"{unit.id} is not a Good Order {side} unit, and cannot watch for an IR")
    return unit


def aim_ir(turn: Turn, side: str, at: Location, eyes: Unit | None, hex_: Hex, method: int | None) -> Aim:
    """E1.932: method 2 at anything in sight, at any range; otherwise method 3, at a multiple of six hexes."""
    in_time = turn.phase in ("PFPh", "DFPh") and not turn.state.firing.he_fired
    turn.require(in_time, "E1.93", "An IR is fired as its side's PFPh or DFPh begins, before any fire but SMOKE")
    flare_placement.check_cause(turn, side, at, eyes)
    flashes, enemies = flare_placement.marks_in_sight(turn.state, side, at, eyes)
    along = flare_placement.toward(at.hex, [*flashes, *enemies])
    if method is None:
        method = 2 if hex_ in along or (along and turn.state.classic) else 3
    if method == 2:
        turn.require(
            hex_ in along, "E1.932", f"{turn.map.name(hex_)} is not along a LOS to a Gunflash or Known enemy unit"
        )
    else:
        distance = at.hex.range_to(hex_)
        turn.require(method == 3, "E1.932", "An IR is placed by method 2 or 3")
        turn.require(not along or not turn.state.classic, "E1.932", "With a target in sight, an IR must use method 2")
        turn.require(
            distance and not distance % 6,
            "E1.932",
            f"{turn.map.name(hex_)} is {distance} hexes off, not a multiple of six",
        )
    return Aim(2 if method == 2 else 3, hex_)
