"""The position and a LOS, as `show` and `los` report them."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import get_args

from gunflash_engine.asl import profile, sight
from gunflash_engine.asl.morale import rout_paths
from gunflash_engine.asl.smoke.screens import strength
from gunflash_engine.asl.turn import Turn
from gunflash_engine.order import one_of
from gunflash_engine.reports import Position, Sight, moment
from gunflash_events.asl.ground import Work
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.weather import WINDS
from gunflash_events.base import Number, Value, total
from gunflash_projections.asl.state import AslState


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


class UnitShown(Value, frozen=True):
    """`counter` is the "?" that the enemy sees in its place. The enemy's own are of type `unknown`."""

    type: str
    side: str
    at: str | None
    spent: Number = 0
    status: tuple[str, ...] = ()
    strength: str | None = None
    smoke: int | None = None
    fired: str | None = None
    held_by: str | None = None
    cloak: str | None = None
    facing: int | None = None
    counter: str | None = None

    def __str__(self) -> str:
        where = f"held by {self.held_by}" if self.held_by else self.at or "off board"
        exponent = f"(smoke {self.smoke})" if self.smoke else None
        spent = f"spent {self.spent}" if self.spent else None
        what = " ".join(filter(None, (self.strength, self.type, exponent)))
        return ", ".join(filter(None, (what, where, *self.status, self.cloak, self.counter, self.fired, spent)))


class SmokeShown(Value, frozen=True):
    type: str
    at: str
    drm: int
    source: str
    dispersed: bool
    owner: str | None


class AslPosition(Position, frozen=True, kw_only=True):
    edition: str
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

    def summary(self) -> Iterator[tuple[str, str]]:
        yield "Conditions", self._weather()
        yield from (
            (unit.side, f"{name}: {unit}") for name, unit in sorted(self.units.items(), key=lambda u: u[1].side)
        )
        lists = {
            "SMOKE": [f"{s.at} {s.type} +{s.drm} ({', '.join(filter(None, (s.owner, s.source)))})" for s in self.smoke],
            "Flames": self.flames,
            "Blazes": (*self.blazes, *(f"{at} (wreck)" for at in self.burning_wrecks)),
            "On the ground": list(map(str, self.fortifications)),
            "Residual FP": [f"{fp} in {at}" for at, fp in self.residual.items()],
            "Fire Lanes": [f"{lane[0]} to {lane[-1]}" for lane in self.fire_lanes],
            "OBA": self.ffe,
            "Must rout": self.must_rout,
        }
        yield from ((label, ", ".join(items)) for label, items in lists.items() if items)

    def _weather(self) -> str:
        now = self.conditions
        wind = {str(force): words for force, words in WINDS.items()}[now.wind]
        parts = [*(now.weather or ["clear"]), *["rain"] * now.rain, *["snowing"] * now.snow, f"EC {now.ec}"]
        parts += [f"{wind} toward {now.wind_to}" if now.wind_to else wind, *["Gusts"] * now.gusts]
        parts += [f"Fog +{now.fog}"] * bool(now.fog)
        return f"{', '.join(parts)}; {self.edition} edition"


def position(state: AslState) -> AslPosition:
    weather, firing, units = state.weather, state.firing, state.board.units.values()
    routing = [unit.id for unit in units if state.turn.phase == "RtPh" and unit.id not in state.moves.acted]
    return AslPosition(
        **moment(state),
        edition=state.scenario.edition,
        conditions=ConditionsShown(
            weather.kinds, weather.wind, weather.wind_to, weather.gusts, weather.rain,
            bool(weather.falling) and not weather.rain, weather.fog_density, weather.ec, "none", None,
        ),
        units=MappingProxyType({unit.id: _shown(state, unit) for unit in units} | _unknown(state)),
        smoke=tuple(_smoke(state)),
        flames=tuple(state.fires.flames),
        blazes=tuple(state.fires.blazes),
        burning_wrecks=tuple(state.fires.wrecks),
        fortifications=tuple(state.board.works),
        residual=MappingProxyType({at: counter.fp for at, counter in firing.residual.items()}),
        fire_lanes=tuple((lane.origin, *lane.hexes) for lane in firing.lanes.values()),
        ffe=tuple(barrage.at for barrage in firing.barrages.values()),
        must_rout=tuple(name for name in routing if rout_paths.must_rout(state, state.board.units[name])),
    )  # fmt: skip


def line_of_sight(turn: Turn, origin_word: str, target_word: str, attack_word: str | None) -> Sight:
    attack: sight.Attack = one_of(attack_word or "ift", "a kind of attack", get_args(sight.Attack))
    origin, target = turn.spot(origin_word), turn.spot(target_word)
    there = [unit for unit in turn.board.at(target.name) if profile.is_real(unit) and not profile.is_concealed(unit)]
    seen = turn.find(target_word) or max(there, key=lambda unit: unit.vehicle, default=None)
    view = sight.look(turn.state, origin, target, attack, viewer=turn.find(origin_word), seen=seen)
    return Sight(
        origin=origin.name,
        target=target.name,
        range=view.range,
        visible=view.visible,
        hindrance=total(view.modifiers),
        modifiers=view.modifiers,
        rule=view.obstacle.rule if view.obstacle else None,
        reason=view.obstacle.words if view.obstacle else None,
        assumed=any(term.assumed for term in view.modifiers),
    )


def _shown(state: AslState, unit: Unit) -> UnitShown:
    return UnitShown(
        unit.type, unit.side, unit.at, unit.spent, unit.status, unit.strength, unit.smoke, unit.fired,
        unit.held_by, unit.cloak, unit.facing, state.masks.worn.get(unit.id),
    )  # fmt: skip


def _smoke(state: AslState) -> Iterator[SmokeShown]:
    for each in state.smoke.counters.values():
        yield SmokeShown(each.kind, each.at, strength(state, each), each.source, each.dispersed, each.owner)


def _unknown(state: AslState) -> dict[str, UnitShown]:
    worn = set(state.masks.worn.values())
    return {
        name: UnitShown("unknown", mask.side, mask.at, status=("cloaked" if mask.cloaking else "concealed",))
        for name, mask in state.masks.counters.items()
        if name not in worn
    }
