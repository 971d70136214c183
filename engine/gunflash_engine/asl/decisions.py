"""Where each rule goes on once a player has answered it, or once the work that it deferred comes up."""

from collections.abc import Callable
from typing import Any

from gunflash_engine.asl.artillery import requests
from gunflash_engine.asl.close_combat import grapple, leaving, losses, resolution
from gunflash_engine.asl.effects import acquisition
from gunflash_engine.asl.fire import vehicle_overrun
from gunflash_engine.asl.gunnery import duels, impact, to_kill
from gunflash_engine.asl.movement import charge, overrun, path
from gunflash_engine.asl.night import caught_in_light, starshells, straying
from gunflash_engine.asl.sniping import sniper_shots, snipers
from gunflash_engine.asl.weather import setup_rolls
from gunflash_events.asl import artillery, close_combat, continuations, damage, gunnery, mounts, vehicle_targets
from gunflash_events.asl.snipers import PickLocation, PickTarget, PickVictim, ShootOrMove

CONTINUATIONS: dict[Any, Callable[[], Callable[..., None]]] = {
    continuations.TimeOfDay: lambda: setup_rolls.after_time_of_day,
    continuations.JitterFire: lambda: straying.after_jitter,
    continuations.PriceStray: lambda: straying.after_pricing,
    continuations.PlaceStarshell: lambda: starshells.place_as_chosen,
    continuations.HaltOrGoOn: lambda: caught_in_light.halt_or_go_on,
    continuations.WalkOn: lambda: path.walk_on,
    continuations.ChargeOn: lambda: charge.charge_on,
    continuations.Flight: lambda: overrun.stand_or_flee,
    continuations.AfterGrapple: lambda: grapple.afterward,
    close_combat.Fight: lambda: resolution.go_on,
    close_combat.WayOut: lambda: leaving.as_chosen,
    close_combat.GiveUp: lambda: losses.give_up,
    ShootOrMove: lambda: snipers.and_the_rest(snipers.shoot_or_move),
    PickLocation: lambda: snipers.and_the_rest(snipers.take_location),
    PickTarget: lambda: snipers.and_the_rest(sniper_shots.take_target),
    PickVictim: lambda: snipers.and_the_rest(sniper_shots.take_victim),
    vehicle_targets.CrewOrVehicle: lambda: snipers.and_the_rest(sniper_shots.take_crew_or_vehicle),
    vehicle_targets.PickEffect: lambda: impact.keep_effect,
    vehicle_targets.PickMark: lambda: impact.take_mark,
    damage.PickHit: lambda: to_kill.keep_one,
    gunnery.Duel: lambda: duels.fight,
    gunnery.KeepAcquired: lambda: acquisition.keep,
    mounts.PressOverrun: lambda: vehicle_overrun.press_on,
    artillery.AfterBlindRequest: lambda: requests.after_blind_request,
}
