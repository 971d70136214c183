"""What the IFT, WP or a Sniper does to a vehicle's inherent crew, and to its Riders (A7.82, D5.311, D5.34, D6.23).

A crew that is `sheltered` has its whole CE DRM, and is Stunned or Recalled where any other breaks or dies.
"""

from collections.abc import Iterable

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import bailing, casualties, checks, concealment, survival, vehicle_damage
from gunflash_engine.asl.facts import crews, riding
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitBroke, UnitMarked
from gunflash_events.asl.vehicle_targets import CrewDucked, CrewRouted
from gunflash_events.base import Modifier


def check(
    turn: Turn, vehicle: Unit, plus: int, rule: str, terms: checks.Terms = lambda *_: [], *, sheltered: bool
) -> None:
    """An nMC."""
    severity = [Modifier(rule, plus, f"{plus}MC")] if plus else []
    result, roll = checks.check_crew(
        turn, turn.now(vehicle), f"{plus or 'N'}MC", rule, lambda unit, die: [*severity, *terms(unit, die)]
    )
    if roll.total == 12:
        kill(turn, vehicle, sheltered=sheltered)
    elif result == "fails":
        break_(turn, vehicle, sheltered=sheltered)
    elif result == "is pinned":
        pin(turn, vehicle, sheltered=sheltered)


def pin_check(turn: Turn, vehicle: Unit, rule: str, *, sheltered: bool) -> None:
    if turn.now(vehicle).is_("pinned", "broken"):
        return
    if checks.check_crew(turn, turn.now(vehicle), "PTC", rule, lambda *_: [])[0] == "is pinned":
        pin(turn, vehicle, sheltered=sheltered)


def pin(turn: Turn, vehicle: Unit, *, sheltered: bool) -> None:
    """A7.82: a closed-topped AFV buttons up. Any other crew fires as pinned Infantry do, and may still drive."""
    if sheltered and not vehicle.has("open-topped"):
        turn.emit(CrewDucked(vehicle.id, rule="A7.82"))
        turn.unmark(vehicle, "ce", "A7.82")
    elif not turn.now(vehicle).is_("broken"):
        turn.mark(vehicle, "pinned", "A7.82")


def break_(turn: Turn, vehicle: Unit, *, sheltered: bool) -> None:
    """A broken crew stays in its vehicle, which Stops, until the RtPh. One that is broken already is lost."""
    if sheltered:
        vehicle_damage.stun(turn, vehicle, "D5.34")
    elif turn.now(vehicle).is_("broken"):
        kill(turn, vehicle, sheltered=False)
    else:
        concealment.lose(turn, vehicle, "A12.2")
        turn.mark(vehicle, "broken", "D5.311")
        turn.mark(vehicle, "dm", "A10.62")
        turn.unmark(vehicle, "motion", "D5.311")
        turn.unmark(vehicle, "pinned", "D5.311")


def pass_over(turn: Turn, vehicle: Unit, *, sheltered: bool) -> None:
    """A7.301: a KIA breaks those that it does not kill. That this Stuns a sheltered crew is assumed."""
    if sheltered:
        turn.emit(UnitMarked(vehicle.id, "stunned", rule="D5.34", assumed=True))
    else:
        break_(turn, vehicle, sheltered=False)


def kill(turn: Turn, vehicle: Unit, *, sheltered: bool) -> None:
    if sheltered:
        vehicle_damage.recall(turn, vehicle, "D5.341")
    else:
        casualties.eliminate(turn, survival.abandon(turn, vehicle, "D5.311"), "D5.311")


def broken_crews_get_out(turn: Turn) -> None:
    """D5.311: climbing out is the whole of a broken crew's rout in this RtPh."""
    for vehicle in turn.board.on_board():
        if vehicle.is_("broken") and crews.has_crew(vehicle):
            crew = survival.abandon(turn, vehicle, "D5.311")
            turn.emit(CrewRouted(crew.id, rule="D5.311"))


def shake_off(turn: Turn, units: Iterable[Unit]) -> None:
    """D6.23: those of them that are Riders, and pinned or broken, Bail Out."""
    for unit in sorted(units, key=lambda unit: unit.type != "leader"):
        now = turn.now(unit)
        if now.in_play and now.is_("pinned", "broken") and riding.is_rider(turn.state, now):
            bailing.bail_out(turn, now, "D6.23")


def shake_off_the_rest(turn: Turn) -> None:
    """Whatever else in an order has pinned or broken a Rider."""
    if not turn.board.has_carried:
        return
    shaken = [
        event.unit for event in turn.events if isinstance(event, UnitBroke | UnitMarked) and not event.from_players
    ]
    shake_off(turn, [turn.board.units[name] for name in dict.fromkeys(shaken) if name in turn.board.units])
