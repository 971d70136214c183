"""The Movement DR and Vehicle Dust, from a stand-in."""

from gunflash_engine.asl.air.setting import dust_can_rise
from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.draft import rolling
from gunflash_engine.asl.draft.slot_kinds import (
    LOCATION,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.movement.path_slot import ROUTE
from gunflash_engine.asl.night import jitter, stealth, straying
from gunflash_engine.asl.tracker.stand_in import ToStandIn, remind
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.movement import MoveDeclared
from gunflash_events.asl.night import MovementRolled, StrayingBegan
from gunflash_events.asl.tracker import Reminder
from gunflash_events.asl.unit import Stealth
from gunflash_projections.asl.map.hexmap import Location

_JITTER: dict[int, Reminder] = {
    2: "jitter 2", 4: "jitter 4", 6: "jitter 6", 8: "jitter 8", 10: "jitter 10", 12: "jitter 12",
}  # fmt: skip


_STEALTH = kinds.choice("a kind of unit", stealth.WORST_FIRST)


def _dusty(turn: Turn) -> list[str]:
    return [counter.at for counter in turn.state.dust.counters.values()]


class TrackedMove(ToStandIn, frozen=True):
    route: tuple[Location, ...] | None = slots.optional(ROUTE)
    stealth: Stealth | None = slots.pick(_STEALTH, declared=True)


class TrackedDust(ToStandIn, frozen=True):
    earlier: Location | None = slots.option("from", LOCATION, among=_dusty, likely=kinds.nothing)
    motion: bool = slots.flag("motion", declared=True)


@verb("move", "E1.53", rolls=("movement", "straying"))
def move(turn: Turn, order: TrackedMove) -> None:
    """A stack sets out, with no Known enemy in sight. At night it makes its Movement DR, unless by a landmark."""
    stack, path = order.by.as_a("squad"), [order.by.at, *(order.route or ())]
    kind = order.stealth or stealth.by_itself(turn.state, stack)
    turn.emit(MoveDeclared((stack.id,), rule="A4.2"))
    if not turn.state.night.dark:
        return
    lost_in = next((here for here in path[:-1] or path if not straying.by_landmark(turn.state, here, stack.side)), None)
    if not lost_in:
        remind(turn, "landmark", (path[:-1] or path)[-1], "E1.531")
        return
    roll = rolling.two_dice(turn, "movement", "E1.53", stack.side, stakes=f"in {lost_in.name}, a colored 6 may Stray")
    strays = straying.strays(roll, kind)
    turn.emit(MovementRolled((stack.id,), kind, strays, rule="E1.53"))
    if strays:
        roll = rolling.two_dice(turn, "straying", "E1.53", stack.side, stakes="the colored die is the direction")
        turn.emit(StrayingBegan((stack.id,), roll.colored, rule="E1.53"))
        if roll.doubles and turn.state.night.shots_fired and (roll.total <= 6 or kind not in jitter.EXEMPT[roll.total]):
            remind(turn, _JITTER[roll.total], lost_in, "E1.55")
        remind(turn, "straying", lost_in, "E1.53")


@verb("dust", "F11.74")
def dust(turn: Turn, order: TrackedDust) -> None:
    """A vehicle leaves dust there. 'from' takes its last counter off; 'motion': it ends its MPh in Motion."""
    vehicle, at = order.by.as_a("vehicle"), order.by.at
    turn.require(dust_can_rise(turn.state), "F11.74", "Vehicle Dust needs a Desert Board and dry EC")
    if order.earlier:
        name = order.earlier.hex_name
        there = [number for number, counter in turn.state.dust.counters.items() if counter.at == name]
        turn.require(there, "F11.74", f"There is no Vehicle Dust in {name}")
        vehicle_dust.remove(turn, there[:1], "F11.74")
    turn.emit(MoveDeclared((vehicle.id,), rule="A4.2"))
    vehicle_dust.place(turn, at, None, "F11.74", vehicle.side, in_motion=order.motion)
