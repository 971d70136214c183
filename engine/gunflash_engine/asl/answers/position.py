"""The position and a LOS, as `show` and `los` report them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from gunflash_engine.asl.air import visibility
from gunflash_engine.asl.air.screens import strength
from gunflash_engine.asl.answers import roster, situation, standing
from gunflash_engine.asl.answers.roster import UnitShown
from gunflash_engine.asl.artillery import status
from gunflash_engine.asl.facts import feud
from gunflash_engine.asl.morale import rout_paths
from gunflash_engine.kit.reports import Position, moment
from gunflash_events.asl.ground import Work
from gunflash_events.asl.weather import WINDS
from gunflash_events.base import Value
from gunflash_projections.asl.drawing.sketch import sketch
from gunflash_projections.asl.map import real_boards
from gunflash_projections.asl.state import AslState
from gunflash_projections.sketch import Sketch


class ConditionsShown(Value, frozen=True):
    weather: tuple[str, ...]
    wind: str
    wind_to: int | None
    gusts: bool
    rain: bool
    snow: bool
    fog: int
    ec: str
    dust: str
    nvr: int | None
    sun: str
    haze: str


class SmokeShown(Value, frozen=True):
    type: str
    at: str
    drm: int
    source: str
    dispersed: bool
    owner: str | None


class FlareShown(Value, frozen=True):
    type: str
    at: str


class SniperShown(Value, frozen=True):
    at: str
    pinned: bool


class AslPosition(Position, frozen=True, kw_only=True):
    edition: str
    rules: str
    conditions: ConditionsShown
    units: Mapping[str, UnitShown]
    smoke: tuple[SmokeShown, ...]
    flames: tuple[str, ...]
    blazes: tuple[str, ...]
    burning_wrecks: tuple[str, ...]
    fortifications: tuple[Work, ...]
    residual: Mapping[str, int]
    fire_lanes: tuple[tuple[str, ...], ...]
    ffe: tuple[str, ...]
    must_rout: tuple[str, ...]
    vehicle_dust: tuple[str, ...]
    gunflashes: tuple[str, ...]
    flares: tuple[FlareShown, ...]
    illuminated: tuple[str, ...]
    trip_flares: Mapping[str, int]
    boards_missing: str | None = None
    turns: int | None
    briefing: str
    special_rules: tuple[str, ...]
    deployments: tuple[str, ...]
    control: Mapping[str, str | None]
    victory: standing.VictoryShown
    snipers: Mapping[str, SniperShown]
    close_combats: tuple[str, ...]
    no_quarter: tuple[str, ...]
    encircled: tuple[tuple[str, str], ...]
    batteries: tuple[str, ...]

    def summary(self) -> Iterator[tuple[str, str]]:
        card = {
            "Winner": [self.victory.verdict],
            "Aim": [self.victory.aim],
            "Standing": self.victory.standing,
            "Briefing": self.briefing.splitlines(),
            "SSR": [f"{number}. {rule}" for number, rule in enumerate(self.special_rules, 1)],
            "Forces": self.deployments,
        }
        yield from ((label, line) for label, lines in card.items() for line in lines if line)
        yield "Conditions", self._weather()
        if self.boards_missing:
            yield "Boards", f"{self.boards_missing} Until then, Blaze shadows and who must rout are shown roughly."
        yield from _roster(tuple(self.units.items()), grouped=self.rules == "full")
        lists = {
            "SMOKE": [f"{s.at} {s.type} +{s.drm} ({', '.join(filter(None, (s.owner, s.source)))})" for s in self.smoke],
            "Flames": self.flames,
            "Blazes": (*self.blazes, *(f"{at} (wreck)" for at in self.burning_wrecks)),
            "On the ground": list(map(str, self.fortifications)),
            "Residual FP": [f"{fp} in {at}" for at, fp in self.residual.items()],
            "Fire Lanes": [f"{lane[0]} to {lane[-1]}" for lane in self.fire_lanes],
            "OBA": self.ffe if not self.batteries else (),
            "Vehicle Dust": self.vehicle_dust,
            "Gunflashes": self.gunflashes,
            "Flares": [f"{flare.type} in {flare.at}" for flare in self.flares],
            "Trip flares": [f"{number} in {at}" for at, number in self.trip_flares.items()],
            "Snipers": [f"{side} in {each.at}{' (pinned)' * each.pinned}" for side, each in self.snipers.items()],
            "Encircled": [f"{side} in {at}" for at, side in self.encircled],
            "No Quarter": [f"{side} units do not surrender" for side in self.no_quarter],
            "Must rout": self.must_rout,
        }
        yield from ((label, ", ".join(items)) for label, items in lists.items() if items)
        yield from (("OBA", line) for line in self.batteries)
        yield from (("CC", line) for line in self.close_combats)

    def _weather(self) -> str:
        now = self.conditions
        wind = {str(force): words for force, words in WINDS.items()}[now.wind]
        glare = {"dust": now.dust, "sun": now.sun, "Heat Haze": now.haze}
        parts = [
            *(now.weather or ["clear"]),
            "rain" if now.rain else None,
            "snowing" if now.snow else None,
            f"EC {now.ec}",
            f"{wind} toward {now.wind_to}" if now.wind_to else wind,
            "Gusts" if now.gusts else None,
            f"Fog +{now.fog}" if now.fog else None,
            f"night, NVR {now.nvr}" if now.nvr is not None else None,
            *(f"{degree} {name}" for name, degree in glare.items() if degree != "none"),
        ]
        return f"{', '.join(filter(None, parts))}; {self.edition} edition"


@lru_cache(maxsize=1)
def _roster(units: tuple[tuple[str, UnitShown], ...], *, grouped: bool) -> list[tuple[str, str]]:
    """A line for each unit. If they are `grouped`, those that are alike and off the board share one."""
    lines: dict[tuple[str, str, str], list[str]] = {}
    for name, unit in sorted(units, key=lambda each: each[1].side):
        lines.setdefault((unit.side, str(unit), "" if grouped and not unit.at else name), []).append(name)
    return [(side, f"{' '.join(names)}: {words}") for (side, words, _), names in lines.items()]


def position(state: AslState) -> AslPosition:
    missing, state = real_boards.missing(state.map), state.showable()
    weather, firing, units = state.weather, state.firing, state.board.units.values()
    by_day = state.clock.phase == "RtPh" and not state.night.dark
    routing = [unit.id for unit in units if not rout_paths.has_routed(state, unit)] if by_day else []
    return AslPosition(
        **moment(state),
        edition=state.scenario.edition,
        rules="full" if state.full else "basic",
        conditions=ConditionsShown(
            weather.kinds, weather.wind, weather.wind_to, weather.gusts, weather.rain,
            bool(weather.falling) and not weather.rain, weather.fog_density, weather.ec,
            state.dust.density, state.night.nvr, state.dust.sun, state.dust.haze,
        ),
        units=roster.units(state),
        smoke=tuple(_smoke(state)),
        flames=tuple(state.fires.flames),
        blazes=tuple(state.fires.blazes),
        burning_wrecks=tuple(state.fires.wrecks),
        fortifications=tuple(state.board.works),
        residual={at: counter.fp for at, counter in firing.residual.items()},
        fire_lanes=tuple((lane.origin, *lane.hexes) for lane in firing.lanes.values()),
        ffe=tuple(barrage.at for barrage in firing.barrages.values()),
        must_rout=tuple(name for name in routing if rout_paths.must_rout(state, state.board.units[name])),
        vehicle_dust=tuple(counter.at for counter in state.dust.counters.values()),
        gunflashes=tuple(visibility.gunflashes(state)),
        flares=tuple(FlareShown(flare.kind, flare.at) for flare in state.illumination.flares),
        illuminated=tuple(at for at in state.lit if not state.map[at].floor or state.map[at].hex_name not in state.lit),
        trip_flares={at: stock.number for at, stock in state.illumination.trip_flares.items()},
        boards_missing=missing,
        turns=state.scenario.turns,
        briefing=state.scenario.briefing,
        special_rules=state.scenario.special_rules,
        deployments=tuple(standing.deployments(state)),
        control=standing.objectives(state),
        victory=standing.shown(state),
        snipers={side: SniperShown(at, side in state.snipers.pinned) for side, at in state.snipers.at.items()},
        encircled=tuple(sorted(state.encirclement.counters)),
        close_combats=tuple(situation.close_combats(state)),
        batteries=(*status.lines(state), *_declared_oba(state)) if state.full else (),
        no_quarter=tuple(sorted(feud.denied_quarter(state))),
    )  # fmt: skip


def draw(state: AslState) -> Sketch:
    state = state.showable()
    dust = [counter.at for counter in state.dust.counters.values()]
    lit = state.lit if state.night.dark else None
    return sketch(state, lit, visibility.gunflashes(state), dust, standing.objectives(state))


def _declared_oba(state: AslState) -> Iterator[str]:
    for barrage in state.firing.barrages.values():
        if not barrage.battery:
            yield f"{barrage.side} {'SR' if barrage.mission == 'spotting' else 'FFE'} in {barrage.at}"


def _smoke(state: AslState) -> Iterator[SmokeShown]:
    for each in state.smoke.counters.values():
        yield SmokeShown(each.kind, each.at, strength(state, each), each.source, each.dispersed, each.owner)
