"""`set`, `place` and `remove`: the players' word for what they measured, or what another chapter's rules did."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.document import convert, misfits_as_slips, typed_value
from gunflash_engine.kit.keys import Keys
from gunflash_engine.kit.kinds import NAMED_SIDE, Given, Kind, Next
from gunflash_engine.kit.order import one_of, spelling
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_engine.lasergrenadiers import scenario
from gunflash_engine.lasergrenadiers.clouds import AREA, DESIGNATION
from gunflash_engine.lasergrenadiers.penetration import USUAL_RANGES
from gunflash_engine.lasergrenadiers.scenario import ALIASES, Counter
from gunflash_engine.lasergrenadiers.sight import declare_line
from gunflash_engine.lasergrenadiers.slots import (
    ANSWER,
    CLOUD,
    FLAGS,
    PIECE,
    is_bare_flag,
    pieces_in_play,
    scenario_key,
)
from gunflash_engine.lasergrenadiers.turn import Turn
from gunflash_engine.tabletop.points import DEGREES, POINT, as_point
from gunflash_engine.tabletop.reminders import due_on
from gunflash_engine.tabletop.slots import leading_point, on_the_table, points, several_items, telltale
from gunflash_events.base import DECLARED, plain
from gunflash_events.errors import Unusable
from gunflash_events.lasergrenadiers.clouds import Cloud, CloudRemoved, CloudType, GasAttacked, PresenceDeclared
from gunflash_events.lasergrenadiers.pieces import Piece, PieceAmended, PieceEliminated, PieceType, Status, where
from gunflash_events.lasergrenadiers.scenario import Agent, Warheads, WarheadsDesignated, Wind, WindChanged
from gunflash_events.tabletop.table import Point
from gunflash_projections.clock import SETUP

_STATUSES, _CLOUDS = get_args(Status), get_args(CloudType)
_TYPES = (*_CLOUDS, *get_args(PieceType))
_KEYS = [*(key for key in Piece.__struct_fields__ if key != "id"), *_STATUSES]
_PRESENCES = ("in", "outside")


def _read_entry(turn: Turn, typed: Sequence[str]) -> dict[str, object]:
    """Keys and their values. A flag, such as `gasmask`, needs no value."""
    words, entry = list(typed), dict[str, object]()
    while words:
        key = words.pop(0).casefold()
        if is_bare_flag(key, words):
            entry[key] = True
        elif words:
            entry[key] = typed_value(words.pop(0))
        else:
            raise turn.misread(f"'place' needs a value after '{key}'.")
    return entry


def _read_wind(_: Turn, words: Sequence[str]) -> Wind:
    with misfits_as_slips(Unusable):
        wind: Wind = convert(" ".join(words), Wind, ALIASES)
    return wind


def _is_moved(turn: Turn, word: str) -> bool:
    """A piece may be named for its type, as `robot`. An order that gives an `id` then places another robot."""
    return bool(turn.find(word)) and "id" not in map(str.casefold, turn.order.words)


def _removable(turn: Turn) -> list[str]:
    return [*turn.state.forces.pieces, *turn.state.air.clouds, *_CLOUDS]


def _value(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    return _PIECE_KEYS.to_set(turn, " ".join(given.get("key", ())), begun)


def _keys(turn: Turn, begun: Sequence[str], given: Given) -> Next:
    keys = _CLOUD_KEYS if " ".join(given.get("type", ())) in _CLOUDS else _PIECE_KEYS
    return keys.to_place(turn, begun, besides=("type", "at"))


_PIECE_KEYS = Keys(
    Piece,
    {
        "id": [kinds.new_name("piece")],
        "side": [NAMED_SIDE],
        "at": [POINT],
        "aboard": [PIECE],
        "effect_area": [AREA],
        "penetrated_on": [kinds.any_of(USUAL_RANGES), kinds.name("RANGE", "a range")],
    },
)
_CLOUD_KEYS = Keys(Counter, {"area": [AREA], "owner": [NAMED_SIDE], "aligned": [DEGREES]})
_PIECES: Kind[list[str]] = Kind(
    shapes=("stack",),
    label="UNITS",
    what="a piece, a side, 'conditions' or 'los'",
    read=lambda turn, word: [turn.piece(name).id for name in word.split("+")],
    values=lambda turn: turn.state.forces.pieces,
)
_KEY = replace(
    kinds.choice("a key", _KEYS),
    label="KEY",
    what="a key",
    read=lambda _, word: one_of(word, "a key of a piece", [*_KEYS, *_PRESENCES]),
)
_PRESENCE = replace(kinds.choice("a presence", _PRESENCES), fits=lambda _, word: spelling(word) in _PRESENCES)
_SIDE = replace(NAMED_SIDE, fits=Turn.is_side)
_AGENT: Kind[Agent] = kinds.choice("an agent", get_args(Agent))
_WIND: Kind[Wind] = replace(kinds.choice("a wind", get_args(Wind)), read=_read_wind, phrase=True)
_PLACED = "a piece, or a type of piece or cloud"
_TYPE: Kind[str] = replace(
    kinds.choice("a type", _TYPES),
    label="TYPE",
    what=_PLACED,
    read=lambda turn, word: one_of(word, _PLACED, [*turn.state.forces.pieces, *_TYPES]),
)
_ENTRY: Kind[dict[str, object]] = Kind(
    shapes=("text",), label="KEY VALUE...", what="keys", read=_read_entry, phrase=True, onward=_keys
)
_REMOVED: Kind[str] = Kind(
    shapes=("unit", "choice"),
    label="UNIT|CLOUD",
    what="a piece or a cloud",
    read=lambda turn, word: one_of(word, "a piece or a cloud", _removable(turn)),
    values=lambda turn: [*pieces_in_play(turn), *turn.state.air.clouds],
    shown=on_the_table,
)


class SetPiece(Command, frozen=True):
    pieces: list[str] = slots.word(_PIECES)
    key: str = slots.word(_KEY)
    value: str | None = slots.optional(replace(kinds.text("VALUE", "a value"), onward=_value))


class SetPresence(Command, frozen=True):
    pieces: list[str] = slots.word(_PIECES)
    presence: str = telltale(_PRESENCE, place=1)
    clouds: tuple[Cloud, ...] = several_items(CLOUD)


class SetWarheads(Command, frozen=True):
    side: str = telltale(_SIDE)
    agent: Agent | None = scenario_key("agent", _AGENT)
    persistent: bool | None = scenario_key("persistent", ANSWER)


class SetWind(Command, frozen=True):
    subject: bool = slots.heading("conditions")
    condition: str = slots.word(kinds.choice("a condition", ["wind"]))
    wind: Wind = slots.word(_WIND)


class SetLine(Command, frozen=True):
    subject: bool = slots.heading("los")
    one: Piece = slots.word(PIECE)
    other: Piece = slots.word(replace(PIECE, what="a second piece"))
    ruling: str = slots.word(kinds.choice("a ruling", ["clear", "blocked"]))


class PlaceNew(Command, frozen=True):
    fillers = ("at",)

    type: str = slots.word(_TYPE)
    at: Point | None = leading_point()
    keys: dict[str, object] | None = slots.optional(_ENTRY)


class PlaceAgain(Command, frozen=True):
    fillers = ("at",)

    piece: Piece = telltale(replace(PIECE, fits=_is_moved))
    at: str = slots.word(replace(kinds.name("X,Y", "a point"), shapes=("point",)))
    """As `set UNIT at` takes it: `none` leaves the piece with no coordinates."""


class Remove(Command, frozen=True):
    name: str = slots.word(_REMOVED)
    at: tuple[Point, ...] = points()


@verb("set", DECLARED, declared=True)
def _set_pieces(turn: Turn, order: SetPiece) -> None:
    """Declare a fact about a piece, or several: 'set r1 gasmask', 'set b1+b2 damage 2'."""
    with misfits_as_slips(Unusable):
        for name in order.pieces:
            _set_piece(turn, turn.piece(name), order.key, order.value or "")


@verb("set", DECLARED, declared=True)
def _set_presence(turn: Turn, order: SetPresence) -> None:
    """Say whether a piece stands in a cloud: 'set r1 in gas2'."""
    for name in order.pieces:
        carrier = turn.state.forces.carrier(turn.piece(name)).id
        for cloud in order.clouds:
            turn.emit(PresenceDeclared(carrier, cloud.id, order.presence == "in", rule=DECLARED))


@verb("set", DECLARED, declared=True)
def _set_warheads(turn: Turn, order: SetWarheads) -> None:
    """Designate a side's gas: in setup, or once later if the side forgot."""
    before = turn.state.forces.warheads.get(order.side, Warheads())
    persistent = before.persistent if order.persistent is None else order.persistent
    warheads = Warheads(agent=order.agent or before.agent, persistent=persistent)
    if warheads != before:
        free = turn.phase == SETUP or not before.agent
        turn.require(free, DESIGNATION, f"{order.side} designated {before} for the whole game")
        turn.emit(WarheadsDesignated(order.side, warheads, rule=DESIGNATION))
        for cloud in turn.state.air.of_type("gas"):
            if cloud.owner == order.side and (laid := Warheads(cloud.agent, cloud.persistent)) != warheads:
                turn.notice(f"{cloud.id} is already laid, and stays {laid}. To change it, 'remove' and 'place' it.")


@verb("set", DECLARED, declared=True)
def _set_wind(turn: Turn, order: SetWind) -> None:
    """Change the wind."""
    turn.emit(WindChanged(order.wind, rule=DECLARED))


@verb("set", DECLARED, declared=True)
def _set_line(turn: Turn, order: SetLine) -> None:
    """Say whether two pieces see each other."""
    declare_line(turn, order.one, order.other, clear=order.ruling == "clear")


@verb("place", DECLARED, declared=True)
def _place_new(turn: Turn, order: PlaceNew) -> None:
    """Put down a cloud or a piece, with the keys of a scenario: 'place gas 20,10 area 5 owner red'."""
    at = {"at": list(order.at)} if order.at else {}
    entry = {**(order.keys or {}), **at, "type": order.type}
    with misfits_as_slips(Unusable):
        if order.type in _CLOUDS:
            scenario.place_cloud(turn, convert(entry, Counter, ALIASES), DECLARED)
        else:
            scenario.place_piece(turn, convert(entry, Piece, ALIASES), DECLARED)


@verb("place", DECLARED, declared=True)
def _place_again(turn: Turn, order: PlaceAgain) -> None:
    """Put a piece that is in the game at another point."""
    with misfits_as_slips(Unusable):
        _set_piece(turn, order.piece, "at", order.at)


set_ = _set_pieces | _set_presence | _set_warheads | _set_wind | _set_line
place = _place_new | _place_again


@verb("remove", DECLARED, declared=True)
def remove(turn: Turn, order: Remove) -> None:
    """Take a piece out of play, or a cloud off the table: 'remove b1', 'remove gas2', 'remove smoke 20,10'."""
    name, pieces, clouds = order.name, turn.state.forces.pieces, turn.state.air.clouds
    if name in pieces:
        if "eliminated" not in pieces[name].status:
            turn.emit(PieceEliminated(name, rule=DECLARED, causes=due_on(turn, name, GasAttacked)))
        return
    found = [cloud.id for cloud in clouds.values() if name in (cloud.id, cloud.type) and order.at in ((), (cloud.at,))]
    if not found:
        raise Refused(DECLARED, f"There is no {name}{where(order.at[0] if order.at else None)}.")
    if len(found) > 1:
        raise turn.misread(f"Say which: {' or '.join(found)}.")
    turn.emit(CloudRemoved(found[0], rule=DECLARED))


def _set_piece(turn: Turn, piece: Piece, key: str, value: str) -> None:
    entry = {name: item for name, item in plain(piece).items() if item is not None}
    if key in ("at", "aboard") and piece.aboard:
        del entry["aboard"]
        entry |= {"at": list(at)} if (at := turn.state.forces.carrier(piece).at) else {}
    if key in _STATUSES:
        others = [word for word in piece.status if word != key]
        key, entry["status"] = "status", [key] if convert(value or "yes", bool) else others
    elif spelling(value) == "none":
        entry.pop(key, None)
    elif not value and key not in FLAGS:
        raise turn.misread(f"'{key}' needs a value after it.")
    else:
        entry[key] = list(as_point(value)) if key == "at" else typed_value(value or "yes")
    if (amended := scenario.checked(turn, convert(entry, Piece, ALIASES))) != piece:
        settled = due_on(turn, piece.id, GasAttacked) if key in ("damage", "status") else ()
        turn.emit(PieceAmended(amended, key, rule=DECLARED, causes=settled))
