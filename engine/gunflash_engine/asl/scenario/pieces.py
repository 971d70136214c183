"""Putting a unit or a counter on the table, or taking one off, on the players' word."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gunflash_engine.asl.air.setting import dust_can_rise
from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.draft import names, secrecy
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import encirclement
from gunflash_engine.asl.facts import ift, nations, streams
from gunflash_engine.asl.facts.cover import SHELTERS
from gunflash_engine.asl.night import freedom, gunflashes, posts, trip_flares
from gunflash_engine.asl.scenario import arming, carriage, consequences, drift, marks
from gunflash_engine.asl.scenario.entries import Counter, CounterType
from gunflash_engine.asl.smoke import counters
from gunflash_engine.asl.smoke.dispensers import DISPENSER
from gunflash_engine.judging.opening import check_unit_id
from gunflash_engine.kit.document import Misfit, under_key
from gunflash_engine.kit.order import tidy
from gunflash_engine.kit.refusal import Refused, needs_full_rules
from gunflash_events.asl import combat, fires, ground
from gunflash_events.asl.illumination import FlarePlaced, FlareRemoved
from gunflash_events.asl.midway import WpCheckRecalled
from gunflash_events.asl.night import GunflashesRemoved, GunflashPlaced
from gunflash_events.asl.smoke import SmokeKind, Source
from gunflash_events.asl.snipers import SniperPlaced, SniperRemoved
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import UnitMarked, UnitPlaced
from gunflash_events.base import DECLARED
from gunflash_events.errors import Unusable
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.clock import SETUP

_OF_FULL_RULES = ("ft", "dc", "sniper", "prisoner", "unarmed", "heroic", "reduced", "wall advantage", "limbered")
_PRINTED = {
    "leader": (r"[0-9]{1,2}[-+][0-9]", "9-1"),
    "mg": (r"[0-9]{1,2}-[0-9]{1,2}", "5-12"),
    "squad": (r"[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2}", "4-6-7"),
}

_TOP_FLOOR = 3
ONLY_FOR = {"levels": "blaze", "fp": "residual", "caliber": "ffe", "number": "trip flares"}


def check_words(turn: Turn, words: Iterable[str]) -> None:
    if not turn.state.full and (word := next((word for word in words if word in _OF_FULL_RULES), None)):
        raise needs_full_rules(f"'{word}'")


def checked_unit(turn: Turn, unit: Unit) -> Unit:
    """The unit with its names spelt as the game spells them. Raises `Misfit` with the key at fault."""
    for key, words in ("type", [unit.type]), ("status", unit.status):
        with under_key(key):
            check_words(turn, words)
    with under_key("side"):
        unit = replace(unit, side=turn.named_side(unit.side))
    with under_key("at"):
        unit = replace(unit, at=names.location(turn, unit.at).name if unit.at else None)
    with under_key("nationality"):
        _check_nationality(turn, unit.nationality)
    with under_key("strength"):
        unit = replace(unit, strength=_strength(unit))
    with under_key("half_squad"):
        unit = replace(unit, half_squad=unit.half_squad and _strength(replace(unit, strength=unit.half_squad)))
    with under_key("held_by"):
        unit = _with_carrier(turn, unit)
    unit = arming.checked(turn, unit)
    with under_key("aboard"):
        unit = carriage.checked(turn, unit)
    if unit.dispenser and not DISPENSER.fullmatch(unit.dispenser):
        raise Misfit(("dispenser",), f'\'{unit.dispenser}\' is no dispenser. Write it like "sD7" or "sN7/9".')
    if unit.range and unit.range[0] > unit.range[1]:
        raise Misfit(("range",), "give the least range first.")
    if unit.spent < 0:
        raise Misfit(("spent",), "this cannot be less than 0.")
    return replace(unit, spent=tidy(unit.spent), status=tuple(dict.fromkeys(unit.status)))


def place_unit(turn: Turn, unit: Unit, rule: str) -> None:
    """Infantry placed on a Fortification are in it, and an open-topped AFV is CE unless it is said to be BU."""
    with under_key("id"):
        check_unit_id(unit.id, turn.state.scenario, turn.board.units)
    with under_key("guard"):
        unit = _with_guard(turn, unit)
    shut = unit.is_("bu")
    unit = checked_unit(turn, replace(unit, status=tuple(status for status in unit.status if status != "bu")))
    if unit.cloak and not unit.infantry:
        raise Misfit(("cloak",), f"only Infantry can name a Cloaking counter, and {unit.id} is not Infantry.")
    if unit.infantry and (unit.cloak or unit.is_("cloaked")):
        unit = _cloaked(turn, unit, rule)
    implied: dict[Status, object] = {
        "entrenched": posts.starts_in_cover(turn.state, unit),
        "broken": unit.is_("dm", "disrupted"),
        "cloaked": unit.type == "cloak",
        "concealed": unit.type == "dummy",
        "ce": unit.armored and unit.has("open-topped") and not shut,
    }
    status = tuple(dict.fromkeys((*unit.status, *(status for status, holds in implied.items() if holds))))
    secrecy.show(turn, replace(unit, status=status), UnitPlaced, rule)
    if unit.has("free to move"):
        freedom.release(turn, unit)
    if unit.fired and unit.at:
        consequences.of_fire_counter(turn, turn.map[unit.at], unit.side, unit.fired)
    if unit.is_("melee") and turn.state.night.dark and not turn.state.night.shots_fired:
        turn.emit(UnitMarked(unit.id, "melee", rule="E1.82"))


def place_counter(turn: Turn, counter: Counter, rule: str, *, from_scenario: bool = False) -> None:
    """A scenario's counters count as set up before play, even if it opens in the middle of a turn."""
    with under_key("at"):
        at = drift.anywhere(turn, counter.at)
    with under_key("owner"):
        owner = counter.owner and turn.named_side(counter.owner)
    if (counter.drift or counter.drift_from) and counter.type not in ("smoke", "wp"):
        raise Misfit(("type",), "only smoke and wp drift.")
    _note_idle_keys(turn, counter)
    lit_by = DECLARED if counter.fresh else rule
    match counter.type:
        case (
            "prep fire" | "opportunity fire" | "first fire" | "final fire" | "no fire" | "bounding fire"
            | "intensive fire" | "melee"
        ):  # fmt: skip
            marks.place_alone(turn, counter, rule)
        case "smoke" | "wp":
            _place_smoke(turn, counter, counter.type, at, owner or turn.attacker, rule)
        case "blaze":
            _place_blaze(turn, at, counter.levels, lit_by, from_scenario=from_scenario)
        case "burning wreck":
            turn.emit(fires.BlazePlaced(at.name, wreck=True, rule=lit_by))
        case "flame":
            turn.emit(fires.FlamePlaced(at.name, rule=lit_by))
        case "residual":
            _place_residual(turn, at, counter.fp, rule)
        case "ffe":
            _place_ffe(turn, at, owner or turn.attacker, counter.caliber, rule)
        case "sniper":
            _place_sniper(turn, at, owner, rule)
        case "encircled":
            _place_encirclement(turn, at, owner, rule)
        case "gunflash" | "vehicle dust" | "starshell" | "ir" | "trip flare" | "trip flares":
            _place_light_or_dust(turn, counter, at, owner, rule)
        case _:
            _place_work(turn, counter, counter.type, at, owner, rule, setting_up=from_scenario or turn.phase == SETUP)


def remove_counter(turn: Turn, kind: CounterType, at: Location, rule: str, *, dispersed: bool = False) -> None:
    """One counter; of several SMOKE counters, the one placed last."""
    state, name = turn.state, at.name
    smoke = [counter for counter in state.smoke.counters.values() if (counter.kind, counter.at) == (kind, name)]
    smoke = [counter for counter in smoke if counter.dispersed or not dispersed]
    if dispersed and not smoke:
        raise Refused(rule, f"There is no Dispersed {kind} counter in {name}.")
    work = next((work for work in turn.board.works if (work.type, work.at) == (kind, name)), None)
    barrage = next((barrage for barrage in state.firing.barrages.values() if barrage.at == name), None)
    if smoke:
        counters.remove(turn, smoke[-1:], rule)
    elif kind == "flame" and name in state.fires.flames:
        turn.emit(fires.FireWentOut(name, "flame", rule=rule))
    elif name in {"blaze": state.fires.blazes, "burning wreck": state.fires.wrecks}.get(kind, ()):
        counters.remove(turn, state.smoke.drift_of(name), "A24.61")
        turn.emit(fires.FireWentOut(name, "blaze" if kind == "blaze" else "wreck", rule=rule))
    elif kind == "residual" and name in state.firing.residual:
        turn.emit(combat.ResidualPlaced(name, 0, rule=rule))
    elif kind == "ffe" and barrage:
        turn.emit(combat.ObaLifted(barrage.side, barrage.battery, rule=rule))
    elif work and (not work.hidden or turn.viewer in (None, work.owner)):
        _remove_work(turn, work, rule)
    elif kind == "sniper" and (owners := [side for side, hex_ in state.snipers.at.items() if hex_ == at.hex_name]):
        turn.emit(SniperRemoved(owners[-1], rule=rule))
    elif kind == "encircled":
        turn.require(encirclement.lift(turn, at, rule), rule, f"There is no encircled counter in {name}")
    elif not _remove_light_or_dust(turn, kind, at, rule):
        raise Refused(rule, f"There is no {kind} counter in {name}.")


def _remove_work(turn: Turn, work: ground.Work, rule: str) -> None:
    turn.emit(ground.WorkRemoved(work, rule=rule))
    for unit in turn.board.at(work.at):
        if not turn.board.work(work.at, *SHELTERS):
            turn.unmark(unit, "entrenched", rule)
        if work.type == "wire":
            turn.unmark(unit, "wired", rule)


def _cloaked(turn: Turn, unit: Unit, rule: str) -> Unit:
    """Cloaked units that name no counter share one for their Location."""
    counters = [other for other in turn.board.units.values() if other.type == "cloak" and other.side == unit.side]
    if unit.cloak:
        counter = next((other for other in counters if other.id.casefold() == unit.cloak.casefold()), None)
        if not counter or unit.at not in (None, counter.at):
            raise Misfit(("cloak",), f"'{unit.cloak}' is not a Cloaking counter of {unit.side} that is with {unit.id}.")
    elif not (counter := next((c for c in counters if c.at == unit.at and turn.board.carried_by(c.id)), None)):
        counter = Unit(names.fresh_id(turn, "cloak"), unit.side, "cloak", unit.at, spent=unit.spent, enters=unit.enters)
        place_unit(turn, counter, rule)
    return replace(
        unit, cloak=counter.id, at=counter.at, status=(*(s for s in unit.status if s != "concealed"), "cloaked")
    )


def _place_ffe(turn: Turn, at: Location, owner: str, caliber: int | None, rule: str) -> None:
    """E1.87: at night its Gunflash is the enemy's reason for a starshell."""
    area = tuple(turn.map.name(hex_) for hex_ in at.hex.within(1))
    turn.emit(combat.ObaFired(owner, at.name, "he", "concentration", area, caliber, rule=rule))
    hit = any(gunflashes.shows_enemy(turn, turn.map[name], owner) for name in area)
    gunflashes.place(turn, at, "ffe", owner, "E1.87", at_enemy=hit)


def _place_residual(turn: Turn, at: Location, fp: int | None, rule: str) -> None:
    if fp is None or fp not in ift.COLUMNS[:6]:
        raise Misfit(("fp",), "Residual FP needs an fp of 1, 2, 4, 6, 8 or 12.")
    turn.emit(combat.ResidualPlaced(at.name, fp, rule=rule))


def _place_sniper(turn: Turn, at: Location, owner: str | None, rule: str) -> None:
    check_words(turn, ["sniper"])
    if not owner:
        raise Misfit(("owner",), "a Sniper counter needs its owner.")
    turn.emit(SniperPlaced(owner, at.hex_name, rule=rule))


def _note_idle_keys(turn: Turn, counter: Counter) -> None:
    bare = Counter(counter.type, counter.at)
    for key, kind in ONLY_FOR.items():
        if counter.type != kind and getattr(counter, key) != getattr(bare, key):
            turn.notice(f"{key} has no effect on the {counter.type} in {counter.at}: it is a key of {kind}.")


def _place_blaze(turn: Turn, at: Location, levels: int, rule: str, *, from_scenario: bool) -> None:
    """A tracker's map is not the real one. A scenario or a save that has too many levels must still open."""
    top = at.floor + max(1, levels) - 1
    known = turn.map.floors_stated(at.hex) and turn.state.scenario.tracking == "units"
    highest = max(at.floor, turn.map.floors(at.hex) if known else _TOP_FLOOR)
    reason = f"{at.hex_name} has no floor {highest + 1} to burn"
    if from_scenario and top > highest:
        turn.notice(f"{reason}, but its Blaze has levels = {levels}. It reaches floor {min(top, _TOP_FLOOR)}.")
    else:
        turn.require(top <= highest, "B23", reason)
    for floor in range(at.floor, max(at.floor, min(top, _TOP_FLOOR)) + 1):
        turn.emit(fires.BlazePlaced(turn.map.at(at.hex, floor).name, rule=rule))


def _place_encirclement(turn: Turn, at: Location, owner: str | None, rule: str) -> None:
    """Its owner is the side that is Encircled."""
    sides = [side for side in encirclement.sides_exposed(turn, at) if owner in (None, side)]
    if not sides:
        raise Misfit(("at",), f"{at.name} has no {f'{owner} ' if owner else ''}Infantry that can be Encircled.")
    if sides[1:]:
        raise Misfit(("owner",), f"both sides are in {at.name}. Name the one that is Encircled.")
    encirclement.place(turn, at, sides[0], rule)


def _place_light_or_dust(turn: Turn, counter: Counter, at: Location, owner: str | None, rule: str) -> None:
    if counter.type == "vehicle dust":
        turn.require(dust_can_rise(turn.state), "F11.74", "Vehicle Dust needs a Desert Board and dry EC")
        with under_key("vehicle"):
            vehicle = names.unit(turn, counter.vehicle) if counter.vehicle else None
            vehicle_dust.place(turn, at, vehicle, rule, owner, in_motion=counter.in_motion)
        return
    turn.require(turn.state.night.dark, "E1.1", f"There is no {counter.type} counter by day")
    if counter.type == "gunflash":
        turn.emit(GunflashPlaced(at.name, "counter", owner, rule=rule))
    elif counter.type == "trip flares":
        trip_flares.add(turn, at, owner or turn.state.scenario.scenario_defender or turn.defender, counter.number, rule)
    elif counter.type in ("starshell", "ir", "trip flare"):
        lingers = trip_flares.would_linger(turn) if counter.fresh is None else counter.fresh
        lingering = counter.type == "trip flare" and lingers
        turn.emit(FlarePlaced(counter.type, at.hex_name, lingering=lingering, rule=rule))


def _remove_light_or_dust(turn: Turn, kind: CounterType, at: Location, rule: str) -> bool:
    state, before = turn.state, len(turn.events)
    if kind == "gunflash" and at.name in state.night.gunflashes:
        turn.emit(GunflashesRemoved((at.name,), rule=rule))
    elif kind == "vehicle dust":
        vehicle_dust.remove(
            turn, [number for number, dust in state.dust.counters.items() if dust.at == at.name][:1], rule
        )
    elif (
        kind == "trip flares"
        and (stock := state.illumination.trip_flares.get(at.name))
        and turn.viewer in (None, stock.side)
    ):
        trip_flares.add(turn, at, stock.side, -stock.number, rule)
    elif flare := next((f for f in state.illumination.flares if (f.kind, f.at) == (kind, at.name)), None):
        turn.emit(FlareRemoved(flare.kind, flare.at, flare.lingering, rule=rule))
    return len(turn.events) > before


def _place_smoke(turn: Turn, counter: Counter, kind: SmokeKind, at: Location, owner: str, rule: str) -> None:
    if not counter.drift and not counter.drift_from:
        source: Source = counter.source or ("grenade" if counter.grenade else "declared")
        if source == "drift":
            raise Misfit(("source",), "give drift_from, or drift = true.")
        indoors = source == "grenade" and at.building if counter.indoors is None else counter.indoors
        placed = counters.place(turn, kind, at, source, owner, rule, dispersed=counter.dispersed, indoors=indoors)
        if placed and kind == "wp" and counter.fresh is False:
            turn.emit(WpCheckRecalled(placed.counter, placed.at, rule=rule))
        return
    drift.place(turn, kind, at, counter.drift_from, rule)


def _place_work(
    turn: Turn, counter: Counter, kind: ground.WorkType, at: Location, owner: str | None, rule: str, *, setting_up: bool
) -> None:
    if kind == "pillbox" and not counter.tem:
        raise Misfit(("tem",), "a pillbox needs its TEM within its arc and outside it, such as tem = [3, 5].")
    owner = owner or (turn.state.scenario.scenario_defender if kind != "wreck" else None)
    by_night = turn.state.night.dark and setting_up and kind != "wreck" and owner is not None
    hidden = by_night if counter.hidden is None else counter.hidden  # E1.16
    if hidden and not owner:
        raise Misfit(("owner",), "a hidden counter needs its owner.")
    work = ground.Work(kind, at.name, owner, hidden, counter.tem, counter.facing, counter.capacity)
    turn.emit(ground.WorkPlaced(work, rule=rule))
    if ban := streams.ban_on(turn.state, work):
        turn.notice(f"{ban} (B20.5). Unless a special rule allows it, 'remove {kind} {at.name}'.")


def _check_nationality(turn: Turn, name: str | None) -> None:
    if name and not turn.state.full:
        raise Unusable('a nationality is a side\'s: give nationality under [side.NAME], or have rules = "full".')
    if name:
        nations.check(name)


def _strength(unit: Unit) -> str | None:
    strength = re.sub(r"\s", "", re.sub("[\u2010-\u2015\u2212]", "-", unit.strength or "")) or None
    if unit.type in ("dummy", "cloak") or (not strength and not unit.infantry and unit.type != "mg"):
        return None
    pattern, example = _PRINTED["leader" if unit.type == "leader" else "squad" if unit.infantry else "mg"]
    if not re.fullmatch(pattern, strength or ""):
        raise Unusable(f'{unit.id} needs its strength as printed on a {unit.type}, like "{example}".')
    return strength


def _with_carrier(turn: Turn, unit: Unit) -> Unit:
    if not unit.held_by:
        return unit
    holder = names.unit(turn, unit.held_by)
    if not unit.weapon or not holder.infantry or holder.side != unit.side or not holder.in_play:
        raise Unusable(f"Only a weapon can be held, and by Infantry of its side: not {unit.id} by {holder.id}.")
    if unit.at not in (None, holder.at):
        raise Unusable(f"{unit.id} is in {unit.at}, but {holder.id} is not.")
    return replace(unit, held_by=holder.id, at=holder.at)


def _with_guard(turn: Turn, unit: Unit) -> Unit:
    """A unit that has a guard is his prisoner, and is where he is."""
    if not unit.guard:
        return unit
    guard = names.unit(turn, unit.guard)
    at = names.location(turn, unit.at).name if unit.at else guard.at
    if not (guard.infantry and unit.infantry) or guard.side == turn.named_side(unit.side) or at != guard.at:
        raise Unusable(f"A guard and his prisoner are enemy Infantry in one Location: not {guard.id} and {unit.id}.")
    return replace(unit, guard=guard.id, at=at, status=(*unit.status, "prisoner"))
