"""Laying out a scenario's conditions, units and counters as the first events of its log."""

from gunflash_engine.asl.desert import setting
from gunflash_engine.asl.night import freedom, nvr, setup
from gunflash_engine.asl.scenario import midway, pieces
from gunflash_engine.asl.scenario.entries import Counter, ScenarioFile
from gunflash_engine.asl.turn import Turn
from gunflash_engine.asl.weather import conditions
from gunflash_engine.document import Misfit, under_key
from gunflash_events.asl.night import NightFell
from gunflash_events.asl.scenario import SideAmended
from gunflash_events.asl.unit import Unit

RULE = "gunflash.scenario"


def set_up(turn: Turn, file: ScenarioFile) -> None:
    if file.units and file.tracking == "counters":
        raise Misfit(("units",), 'a game with tracking = "counters" has no units. Leave out one or the other.')
    for side, card in file.side.items():
        if card.elr is not None:
            turn.emit(SideAmended(side, "elr", card.elr, rule=RULE))
        if card.san:
            turn.emit(SideAmended(side, "san", card.san, rule=RULE))
    _conditions(turn, file)
    counters = sorted(enumerate(file.counters), key=lambda entry: entry[1].drift_from is not None)
    _place_counters(turn, [(number, counter) for number, counter in counters if not counter.vehicle])
    for number, unit in sorted(enumerate(file.units), key=lambda entry: _placing_order(entry[1])):
        with under_key("units", number):
            pieces.place_unit(turn, unit, RULE)
    _place_counters(turn, [(number, counter) for number, counter in counters if counter.vehicle])
    if file.start:
        with under_key("start"):
            midway.resume(turn, file.start)
        setup.begin_night(turn)
        freedom.look_around(turn)


def _place_counters(turn: Turn, counters: list[tuple[int, Counter]]) -> None:
    for number, counter in counters:
        with under_key("counters", number):
            pieces.place_counter(turn, counter, RULE)


def _placing_order(unit: Unit) -> tuple[bool, bool, str]:
    """Whoever carries comes before what is carried; "?" counters are numbered by hex, which tells nothing."""
    secret = unit.is_("concealed", "cloaked") or unit.type in ("dummy", "cloak")
    return unit.held_by is not None, unit.cloak is not None, f"{(unit.at or '').upper()} {unit.side}" if secret else ""


def _conditions(turn: Turn, file: ScenarioFile) -> None:
    given = file.conditions
    conditions.set_ec(turn, given.ec or "moderate", RULE)
    conditions.set_weather(turn, given.weather, RULE)
    if given.ec and not turn.weather.rain:
        conditions.set_ec(turn, given.ec, RULE)
    if "fog" in given.weather or given.fog_density:
        conditions.set_fog(turn, given.fog_level, given.fog_density or 1, RULE)
    conditions.set_wind(turn, given.wind, given.wind_to if given.wind != "none" or given.gusts else None, RULE)
    conditions.set_gusts(turn, given.gusts, RULE)
    if night := file.night:
        if night.nvr is None and file.start:
            raise Misfit(("night",), "'nvr' is missing. Only a game that opens in setup can roll for it.")
        turn.emit(NightFell(night.clouds, night.moon, night.shots_fired, night.starshells_fired, rule=RULE))
        nvr.raise_sans(turn)
        if night.nvr is not None:
            nvr.set_nvr(turn, night.nvr, RULE)
    setting.declare_glare(turn, given.sun, given.haze, RULE)
    conditions.morning_dew(turn)
    setting.declare_dust(turn, given.dust, RULE)
