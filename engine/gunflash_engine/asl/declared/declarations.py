"""`set`: the players' word for what a rule outside Gunflash did."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, get_args

from msgspec.structs import replace

from gunflash_engine.asl.air import setting
from gunflash_engine.asl.declared import unit_facts
from gunflash_engine.asl.declared.key_kinds import CONDITION_KEYS, UNIT_KEYS
from gunflash_engine.asl.desert import changes
from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.slot_kinds import (
    ANY_UNITS,
    LOCATION,
    SPOT,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import profile
from gunflash_engine.asl.night import nvr
from gunflash_engine.asl.scenario import arming, consequences, short_forms
from gunflash_engine.asl.scenario.entries import ALIASES
from gunflash_engine.asl.sight.los_rulings import HINDRANCE, VERDICT, Ruling, Verdict
from gunflash_engine.asl.smoke import counters
from gunflash_engine.asl.weather import conditions
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.document import Misfit, convert
from gunflash_engine.kit.keys import YES_OR_NO, Keys
from gunflash_engine.kit.kinds import Given, Next
from gunflash_engine.kit.verb import always, never, verb
from gunflash_events.asl.ground import LevelStated, TerrainChanged
from gunflash_events.asl.scenario import Conditions, FullRulesAdopted, Level, Night, Side, SideAmended, Terrain
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.base import DECLARED
from gunflash_events.errors import Unusable
from gunflash_projections.asl.map.hexmap import Location

_SIDE_KEYS: tuple[Literal["elr", "san"], ...] = ("elr", "san")
_CONDITIONS = (
    "weather",
    "ec",
    "wind",
    "wind_to",
    "gusts",
    "rain",
    "fog_level",
    "fog_density",
    "nvr",
    "dust",
    "sun",
    "haze",
)


def _key_of_unit(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    """The statuses come first, since they are what changes most."""
    unit = names.find(turn, "".join(given.get("units", ())).partition("+")[0])
    unsuited = arming.keys_not_for(unit.type) if unit else ()
    keys = sorted((key for key in unit_facts.KEYS if key not in unsuited), key=lambda key: key not in get_args(Status))
    return Next([] if begun else [kinds.any_of(keys)], may_end=True)


def _value_of_unit(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    return UNIT_KEYS.to_set(turn, " ".join(given.get("key", ())), begun)


def _value_of_condition(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    key = " ".join(given.get("key", ()))
    if key == "rain":
        return Next(may_end=True) if begun else Next([YES_OR_NO, kinds.any_of(["heavy"])], topic=key)
    keys = Keys(Night) if key == "nvr" else CONDITION_KEYS
    return keys.value(turn, key, "".join(begun)) if key in _CONDITIONS else Next()


def _value_of_side(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    key = " ".join(given.get("key", ()))
    return Keys(Side).value(turn, key, "".join(begun)) if key in _SIDE_KEYS else Next()


_VALUE = kinds.text("VALUE", "a value")
_UNIT_KEY = replace(kinds.name("KEY", "a key"), onward=_key_of_unit)
_CONDITION = replace(kinds.choice("a condition that can change", _CONDITIONS), label="KEY")
_SIDE = replace(kinds.NAMED_SIDE, fits=names.is_side)


class SetUnits(Command, frozen=True):
    units: tuple[Unit, ...] = slots.word(replace(ANY_UNITS, what="a unit, a side, a hex, 'conditions' or 'los'"))
    key: str = slots.word(_UNIT_KEY)
    value: str | None = slots.optional(replace(_VALUE, onward=_value_of_unit))


class SetTerrain(Command, frozen=True):
    at: Location = slots.word(LOCATION)
    terrain: bool = slots.heading("terrain", place=1)
    kind: str = slots.word(replace(kinds.text("KIND", "a kind of terrain"), values=lambda _: get_args(Terrain)))


class SetLevel(Command, frozen=True):
    at: Location = slots.word(LOCATION)
    level: bool = slots.heading("level", place=1)
    value: str = slots.word(replace(kinds.text("N", "a level"), shapes=("number",)))


class SetSide(Command, frozen=True):
    side: str = slots.word(_SIDE, decisive=True)
    key: Literal["elr", "san"] = slots.word(kinds.choice("a key of a side", _SIDE_KEYS))
    value: str = slots.word(replace(kinds.text("N", "a number"), shapes=("number",), onward=_value_of_side))


class SetConditions(Command, frozen=True):
    conditions: bool = slots.heading("conditions")
    key: str = slots.word(_CONDITION)
    value: str | None = slots.optional(replace(_VALUE, onward=_value_of_condition))


class SetRules(Command, frozen=True):
    rules: bool = slots.heading("rules")
    full: bool = slots.marker("full")


class SetLos(Command, frozen=True):
    los: bool = slots.heading("los")
    origin: Location = slots.word(SPOT)
    target: Location = slots.word(SPOT)
    verdict: Verdict | None = slots.optional(VERDICT, expected=always)
    hindrance: int | None = slots.option("hindrance", HINDRANCE)


@verb("set", DECLARED, declared=True)
def set_units(turn: Turn, order: SetUnits) -> None:
    """Declare a fact about a unit: 'set g1 broken', 'set g1 at E6'."""
    with _misfits_of(order.key):
        for unit in order.units:
            unit_facts.set_unit(turn, turn.now(unit), order.key, order.value or "")
    consequences.look_again(turn)


@verb("set", DECLARED, declared=True)
def set_terrain(turn: Turn, order: SetTerrain) -> None:
    """Declare what a hex has become: 'set E6 terrain stone rubble'."""
    with _misfits_of("terrain"):
        short_forms.check_terrain(order.kind)
        turn.emit(TerrainChanged(order.at.hex_name, convert(order.kind, Terrain, ALIASES), rule=DECLARED))
    consequences.look_again(turn)


@verb("set", DECLARED, declared=True)
def set_level(turn: Turn, order: SetLevel) -> None:
    """Declare the height of a hex: 'set E6 level 2'."""
    with _misfits_of("level"):
        turn.emit(LevelStated(order.at.hex_name, convert(order.value, Level), rule=DECLARED))
    consequences.look_again(turn)


@verb("set", DECLARED, declared=True)
def set_side(turn: Turn, order: SetSide) -> None:
    """Declare a side's ELR or SAN."""
    with _misfits_of(order.key):
        _set_side(turn, order.side, order.key, order.value)


@verb("set", DECLARED, declared=True)
def set_conditions(turn: Turn, order: SetConditions) -> None:
    """Declare the weather, wind, NVR or dust: 'set conditions wind heavy'."""
    declare = _set_visibility if order.key in ("nvr", "dust", "sun", "haze") else _set_weather
    with _misfits_of(order.key):
        declare(turn, order.key, order.value or "")
    consequences.look_again(turn)


@verb("set", DECLARED, declared=True)
def set_los(turn: Turn, order: SetLos) -> None:
    """Declare what a thread shows on your board: 'set los E5 E9 blocked'."""
    if not (ruling := Ruling.of(order.verdict, order.hindrance)):
        raise turn.misread("Say whether it is clear or blocked, or give its Hindrance.")
    ruling.log(turn, order.origin, order.target)
    consequences.look_again(turn)


@verb("set", "gunflash.full", offered=never)
def set_rules(turn: Turn, order: SetRules) -> None:
    """Play the rest of the game under the full rules: 'set rules full'."""
    if not turn.state.full:
        turn.emit(FullRulesAdopted(rule="gunflash.full", basis="declared"))


SET = set_units | set_terrain | set_level | set_side | set_conditions | set_los | set_rules


@contextmanager
def _misfits_of(key: str) -> Iterator[None]:
    try:
        yield
    except Misfit as misfit:
        raise Unusable(f"{key}: {misfit}") from None


def _fit(struct: Any, key: str, value: object) -> Any:
    return convert({key: value}, struct, ALIASES)


def _set_side(turn: Turn, side: str, key: Literal["elr", "san"], value: str) -> None:
    number, printed = getattr(_fit(Side, key, value), key), profile.side_card(turn.state, side).san or 0
    too_low = key == "san" and turn.state.night.dark and number < printed
    turn.require(not too_low, "E1.76", f"At night a SAN never falls below the printed {printed}")
    turn.emit(SideAmended(side, key, number, rule=DECLARED))


def _set_visibility(turn: Turn, key: str, value: str) -> None:
    if key == "nvr":
        turn.require(turn.state.night.dark, "E1.1", "There is an NVR only at night")
        nvr.set_nvr(turn, _fit(Night, key, value).nvr, DECLARED)
    elif key == "dust":
        changes.declare_dust(turn, _fit(Conditions, key, value).dust, DECLARED)
    else:
        given = convert({"sun": turn.state.dust.sun, "haze": turn.state.dust.haze, key: value}, Conditions, ALIASES)
        changes.declare_glare(turn, given.sun, given.haze, DECLARED)
        if key == "sun" and setting.sun_is_out(turn.state):
            conditions.morning_dew(turn)


def _set_weather(turn: Turn, key: str, value: str) -> None:
    weather, was_storm = turn.weather, setting.is_storm(turn.state)
    if key == "rain":
        conditions.set_precipitation(
            turn, 2 if value.casefold() == "heavy" else 1 if unit_facts.yes(value) else 0, DECLARED
        )
        return
    words = short_forms.weather_words(value)
    given: Conditions = _fit(Conditions, key, words if key == "weather" else value or "yes")
    match key:
        case "weather":
            was_clouded = not setting.sun_is_out(turn.state)
            conditions.declare_weather(turn, given.weather)
            if was_clouded and setting.sun_is_out(turn.state):
                conditions.morning_dew(turn)
            nvr.follow_snow(turn)
            for notice in short_forms.weather_notices(words):
                turn.notice(notice)
        case "ec":
            conditions.set_ec(turn, given.ec or "moderate", DECLARED)
        case "wind":
            conditions.set_wind(turn, given.wind, None if given.wind == "none" else weather.wind_to, DECLARED)
            changes.follow_storm(turn, was_storm=was_storm)
        case "wind_to":
            conditions.set_wind(turn, weather.wind, given.wind_to, DECLARED)
        case "gusts":
            _set_gusts(turn, given.gusts)
            changes.follow_storm(turn, was_storm=was_storm)
        case "fog_level":
            conditions.set_fog(turn, given.fog_level, weather.fog_density, DECLARED)
        case "fog_density":
            conditions.set_fog(turn, weather.fog_level, given.fog_density, DECLARED)


def _set_gusts(turn: Turn, gusts: bool) -> None:
    """A24.62: Gusts thin SMOKE as they rise in the RPh. Later on, there is no telling which counters they found."""
    rising = gusts and not turn.weather.gusts
    conditions.set_gusts(turn, gusts, DECLARED)
    if rising and turn.phase == "RPh":
        counters.gusts_thin_smoke(turn)
    elif rising and turn.state.smoke.counters:
        turn.notice("The SMOKE is left as it is. 'remove' and 'place' what the Gusts have thinned already (A24.62).")
