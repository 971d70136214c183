"""ASL's story: its losses, and the kinds of event that a player looks for."""

from functools import lru_cache

from gunflash_engine.asl.artillery import radios
from gunflash_engine.kit.chronicle import SHOTS, Chronicle, Fighter, of_type
from gunflash_events.asl import (
    close_combat,
    combat,
    damage,
    desert,
    fate,
    fires,
    illumination,
    movement,
    night,
    prisoners,
    smoke,
    snipers,
    tank_hunting,
    tracker,
    units,
    vehicle_targets,
    victory,
    weather,
)
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Event, event_types
from gunflash_projections.asl.state import AslState

_EXPENDABLE = ("dummy", "cloak", "dc")
_WEATHER = (
    weather.WindChanged,
    weather.WeatherChanged,
    weather.PrecipitationChanged,
    weather.FogChanged,
    desert.DustChanged,
)


def chronicle() -> Chronicle[AslState]:
    return Chronicle(
        fighters=_fighters,
        fate=_fate,
        kinds={
            SHOTS: of_type(
                combat.UnitFired,
                combat.FireResolved,
                combat.ToHitResolved,
                combat.ObaFired,
                combat.ShotBlocked,
                damage.ToKillResolved,
                vehicle_targets.VehicleStruck,
                snipers.SniperHit,
                tracker.ShotTracked,
            ),
            "moves": of_type(movement.UnitMoved),
            "morale": of_type(units.MoraleChecked, units.UnitBroke, units.RallyAttempted, fate.HeatOfBattleRolled),
            "close combat": of_type(
                combat.CloseCombatFought,
                night.AmbushRolled,
                close_combat.CloseCombatResolved,
                tank_hunting.VehicleAssaulted,
                tank_hunting.VehicleStruckOut,
            ),
            "smoke": of_type(*event_types(smoke)),
            "light": of_type(
                illumination.FlareAttempted,
                illumination.FlarePlaced,
                illumination.FlareRemoved,
                night.GunflashPlaced,
                night.NvrChanged,
            ),
            "weather": of_type(*_WEATHER, weather.GustsChanged, weather.EcChanged, desert.GlareChanged),
        },
        is_notable=of_type(*_WEATHER, night.NvrChanged, fires.BlazePlaced, victory.ControlGained),
    )


def _fighters(state: AslState) -> dict[str, Fighter]:
    return {unit.id: _fighter(unit) for unit in state.board.units.values() if unit.type not in _EXPENDABLE}


@lru_cache(maxsize=1024)
def _fighter(unit: Unit) -> Fighter:
    return Fighter(unit.side, _what(unit), unit.at, unit.is_("eliminated", "prisoner"))


def _what(unit: Unit) -> str:
    kind = "radio" if radios.is_radio(unit) else unit.type
    return unit.model or " ".join(filter(None, (unit.strength, unit.gun, kind)))


def _fate(event: Event) -> str | None:
    """A unit that breaks or exceeds its ELR is still there, and so is no loss."""
    match event:
        case units.UnitEliminated():
            return "surrendered" if event.surrendered else "eliminated"
        case prisoners.PrisonerTaken():
            return "taken prisoner"
        case units.UnitReduced():
            return "reduced to a half-squad"
        case units.UnitMarked(status="wounded" | "reduced"):
            return event.status
    return None
