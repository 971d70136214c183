"""`set`, `place` and `remove`: the players' word for what a rule outside Gunflash did."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec.structs import replace

from gunflash_engine.infinity import camouflage, scenario
from gunflash_engine.infinity.scenario import ALIASES, Counter
from gunflash_engine.infinity.slots import TROOPER, ZONE, ZONES, side_name, zone_name
from gunflash_engine.infinity.turn import Turn
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.document import Misfit, convert, misfits_as_slips, typed_value
from gunflash_engine.kit.keys import Keys, one_word
from gunflash_engine.kit.kinds import Given, Kind, Next
from gunflash_engine.kit.order import one_of, spelling
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_engine.tabletop.points import DEGREES, POINT, as_point
from gunflash_engine.tabletop.reminders import due_on
from gunflash_engine.tabletop.slots import leading_point, points
from gunflash_events.base import DECLARED, plain
from gunflash_events.errors import Unusable
from gunflash_events.infinity.clouds import CloudRemoved, CloudType
from gunflash_events.infinity.orders import OrdersCounted, Pool
from gunflash_events.infinity.rolls import UnitHit
from gunflash_events.infinity.troopers import Status, Trooper, UnitMoved
from gunflash_events.tabletop.table import Point, spelt

_STATUSES: tuple[Status, ...] = get_args(Status)
_NULL = ("unconscious", "eliminated")
_KEYS = [key for key in Trooper.__struct_fields__ if key not in ("id", "side")]
MOST_GROUPS = 9


def _read_key(_: Turn, word: str) -> str:
    key = word if word.casefold() in _KEYS else ALIASES.get(spelling(word), word)
    return one_of(key, "a key or a status of a trooper", [*_KEYS, *_STATUSES])


def _read_entry(turn: Turn, words: Sequence[str]) -> dict[str, Any]:
    if len(words) % 2:
        raise turn.misread(f"'place' needs a value for '{words[-1]}'.")
    return {key: typed_value(value) for key, value in zip(words[::2], words[1::2], strict=True)}


def _read_removed(turn: Turn, word: str) -> Trooper:
    """The hint for a misspelt word draws on the zones too, though the other form of `remove` takes those."""
    return turn.trooper(one_of(word, "a trooper or a kind of zone", [*turn.state.units, *ZONES]))


def _value(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    return _TROOPER_KEYS.to_set(turn, " ".join(given.get("key", ())), begun)


def _entry_of(keys: Keys, *besides: str) -> Kind[dict[str, Any]]:
    return replace(_ENTRY, onward=lambda turn, begun, _: keys.to_place(turn, begun, ("at", *besides)))


def _centres(turn: Turn) -> list[str]:
    return [spelt(cloud.at) for cloud in turn.state.sky.clouds.values() if cloud.at]


_WEAPONS = replace(kinds.any_of(()), values=lambda turn: map(one_word, turn.state.scenario.weapons))
_TROOPER_KEYS = Keys(
    Trooper,
    {"side": [kinds.NAMED_SIDE], "at": [POINT], "facing": [DEGREES], "weapons": [_WEAPONS]},
    kept=("bs", "ph", "wip"),
)
_ZONE_KEYS = Keys(Counter, {"owner": [kinds.NAMED_SIDE], "under": [TROOPER]})
_KEY = replace(kinds.choice("a key", [*_KEYS, *_STATUSES]), label="KEY", what="a key", read=_read_key)
_ENTRY: Kind[dict[str, Any]] = Kind(shapes=("text",), label="KEY VALUE...", what="keys", read=_read_entry, phrase=True)
_REMOVED = replace(TROOPER, what="a trooper or a kind of zone", read=_read_removed)
_REMOVED_ZONE = replace(ZONE, fits=lambda turn, word: ZONE.fits(turn, word) and not turn.find(word))


class SetTrooper(Command, frozen=True):
    trooper: Trooper = slots.word(replace(TROOPER, what="a trooper or a side"), among=lambda turn: turn.state.units)
    key: str = slots.word(_KEY)
    value: str | None = slots.optional(replace(kinds.text("VALUE", "a value"), onward=_value))


class SetOrders(Command, frozen=True):
    side: str = side_name()
    key: str = slots.word(kinds.choice("a key of a side", ["orders"]))
    count: int = slots.word(kinds.whole(0))
    group: int | None = slots.option("group", kinds.whole(1))


class SetLieutenant(Command, frozen=True):
    side: str = side_name()
    key: bool = slots.marker("lieutenant")
    answer: str = slots.word(kinds.choice("an answer", ["yes", "no"]))
    group: int | None = slots.option("group", kinds.whole(1))
    """It makes no difference: a side has one Lieutenant's order, whatever the Group."""


class PlaceTrooper(Command, frozen=True):
    id: str = slots.word(kinds.new_name("trooper", "UNIT", "a kind of zone, or a trooper's id"))
    at: Point | None = leading_point()
    keys: dict[str, Any] | None = slots.optional(_entry_of(_TROOPER_KEYS, "id"))


class PlaceZone(Command, frozen=True):
    type: CloudType = zone_name(ZONE)
    at: Point | None = leading_point()
    keys: dict[str, Any] | None = slots.optional(_entry_of(_ZONE_KEYS, "type"))


class RemoveTrooper(Command, frozen=True):
    trooper: Trooper = slots.word(_REMOVED)


class RemoveZone(Command, frozen=True):
    type: CloudType = zone_name(_REMOVED_ZONE)
    at: tuple[Point, ...] = points(among=_centres, likely=kinds.nothing)
    number: int | None = slots.optional(
        kinds.whole(label="NUMBER"), among=lambda turn: map(str, turn.state.sky.clouds), likely=kinds.nothing
    )


@verb("set", DECLARED, declared=True)
def _set_trooper(turn: Turn, order: SetTrooper) -> None:
    """Declare a fact: 'set f1 wounds 1', 'set f1 at 12,9', 'set ninja camouflaged no'."""
    trooper = _own(turn, order.trooper)
    if order.key == "lieutenant" and turn.viewer not in (None, trooper.side):
        raise Refused("gunflash.view", f"Only {trooper.side} can say who its Lieutenant is.")
    try:
        changed = scenario.fitted(turn, _changed(trooper, order.key, order.value or ""))
    except Misfit as misfit:
        raise Unusable(f"{order.key}: {misfit}") from None
    if order.key == "at":
        _put(turn, changed)
    elif changed != trooper:
        drops = order.key == "prone" and "prone" in changed.status
        camouflage.record(turn, changed, DECLARED, _guts_due(turn, trooper) if drops or not changed.able else ())


@verb("set", DECLARED, declared=True)
def _set_orders(turn: Turn, order: SetOrders) -> None:
    """Say how many Regular orders a side has left: 'set nomads orders 4'."""
    pool, group = _pool_of(turn, order.side), order.group or 1
    if group > MOST_GROUPS:
        raise turn.misread(f"Combat Groups are numbered 1 to {MOST_GROUPS}.")
    counts = [*pool.regular, *[0] * (group - len(pool.regular))]
    counts[group - 1] = order.count
    turn.emit(OrdersCounted(order.side, replace(pool, regular=tuple(counts)), rule=DECLARED))


@verb("set", DECLARED, declared=True)
def _set_lieutenant(turn: Turn, order: SetLieutenant) -> None:
    """Say whether a side still has its Lieutenant's order."""
    pool = replace(_pool_of(turn, order.side), lieutenant=order.answer == "yes")
    turn.emit(OrdersCounted(order.side, pool, rule=DECLARED))


@verb("place", DECLARED, declared=True)
def _place_trooper(turn: Turn, order: PlaceTrooper) -> None:
    """Put down a trooper, with a scenario's keys: 'place f4 20,9 side nomads bs 12'."""
    entry = _entry(order)
    with misfits_as_slips(turn.misread):
        if (trooper := turn.find(order.id)) and entry.keys() == {"at"}:
            moved = scenario.fitted(turn, _changed(_own(turn, trooper), "at", ",".join(map(str, entry["at"]))))
            _put(turn, moved)
        else:
            entry = scenario.spell_out_trooper(entry | {"id": order.id})
            scenario.deploy(turn, convert(entry, Trooper, ALIASES), DECLARED)


@verb("place", DECLARED, declared=True)
def _place_zone(turn: Turn, order: PlaceZone) -> None:
    """Put down a zone, with a scenario's keys: 'place smoke 14,10'."""
    with misfits_as_slips(turn.misread):
        scenario.place_cloud(turn, convert(_entry(order) | {"type": order.type}, Counter, ALIASES), DECLARED)


@verb("remove", DECLARED, declared=True)
def _remove_trooper(turn: Turn, order: RemoveTrooper) -> None:
    """Take a trooper out of play: 'remove f1'."""
    if _own(turn, order.trooper).in_play:
        dead = scenario.fitted(turn, replace(order.trooper, status=("eliminated",)))
        camouflage.record(turn, dead, DECLARED, _guts_due(turn, dead))


@verb("remove", DECLARED, declared=True)
def _remove_zone(turn: Turn, order: RemoveZone) -> None:
    """Take a zone off the table: 'remove smoke 14,10'."""
    clouds = [
        cloud
        for cloud in turn.state.sky.clouds.values()
        if cloud.type == order.type and (not order.at or cloud.at in order.at) and order.number in (None, cloud.id)
    ]
    if not clouds:
        raise Refused(DECLARED, f"There is no such {order.type} on the table.")
    if len({cloud.at or cloud.id for cloud in clouds}) > 1:
        raise turn.misread(f"Say which: {', '.join(map(str, clouds))}.")
    turn.emit(CloudRemoved(clouds[0], rule=DECLARED))


set_ = _set_trooper | _set_orders | _set_lieutenant
place = _place_trooper | _place_zone
remove = _remove_trooper | _remove_zone


def _entry(order: PlaceTrooper | PlaceZone) -> dict[str, Any]:
    """What the order says, as a scenario would have it."""
    return ({"at": list(order.at)} if order.at else {}) | (order.keys or {})


def _put(turn: Turn, moved: Trooper) -> None:
    turn.emit(UnitMoved(moved.id, moved.at, rule=DECLARED, causes=_guts_due(turn, moved)))


def _guts_due(turn: Turn, trooper: Trooper) -> tuple[int, ...]:
    """To move a trooper, lay it Prone or take it out of the fight is to say what came of its Guts roll."""
    return due_on(turn, trooper.id, UnitHit)


def _own(turn: Turn, trooper: Trooper) -> Trooper:
    if trooper.is_marker and turn.viewer not in (None, trooper.side):
        raise Refused("gunflash.view", f"Only {trooper.side} can say what becomes of the marker {trooper.id}.")
    return trooper


def _changed(trooper: Trooper, key: str, value: str) -> Trooper:
    entry = {name: item for name, item in plain(trooper).items() if item is not None}
    if key in _STATUSES:
        wanted = convert(value or "yes", bool)
        ousted = _NULL if wanted and key in _NULL else (key,)
        entry["status"] = [word for word in trooper.status if word not in ousted]
        if wanted:
            entry["status"].append(key)
    elif value.casefold() == "none" and key in ("at", "facing", "mov", "weapons", "status"):
        entry.pop(key, None)
    else:
        entry[key] = list(as_point(value)) if key == "at" else typed_value(value or "yes")
    if not trooper.camo and key != "camo" and not trooper.is_marker:
        del entry["camo"]
    changed: Trooper = convert(scenario.spell_out_trooper(entry), Trooper, ALIASES)
    if key == "wounds":
        return replace(changed, status=changed.status if trooper.able else ())
    if not trooper.able and changed.status != trooper.status:
        return replace(changed, wounds=1)
    return changed


def _pool_of(turn: Turn, side: str) -> Pool:
    if side != turn.attacker or not turn.state.clock.number:
        raise Refused("infinity.order.pool", f"{side} has no orders until its own Tactical Phase counts them.")
    return turn.state.orders.pool
