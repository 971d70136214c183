"""The kinds of value that ASL's orders take, and the commands that have nothing but an actor."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.kinds import Kind, Shown
from gunflash_events.asl.combat import Round
from gunflash_events.asl.continuations import PlaceStarshell
from gunflash_events.asl.unit import Unit
from gunflash_events.errors import Unusable
from gunflash_projections.asl.map.hexes import DIRECTIONS, Hex
from gunflash_projections.asl.map.hexmap import Location

IN_ITS_OWN_HEX = "method 1"
"""The one way to place a starshell that names no hex."""


class Spot(NamedTuple):
    """A Location, and the unit by which it was named, if it was."""

    at: Location
    unit: Unit | None


def _one_on_board(turn: Turn, word: str) -> Unit:
    unit, *others = names.stack(turn, word)
    if others:
        raise turn.misread(f"'{turn.order.verb}' is for one unit at a time.")
    turn.place_of(unit)
    return unit


def _weapon(turn: Turn, word: str) -> Unit:
    weapon = names.stack(turn, word)[0]
    if not weapon.weapon:
        raise turn.misread(f"{weapon.id} is not a weapon.")
    return weapon


def _target(turn: Turn, word: str) -> Location:
    names.refuse_friend(turn, names.find(turn, word))
    return names.spot(turn, word)


def aimed_at(turn: Turn, word: str) -> Hex:
    """The hex of a unit or a "?"; or a hex by name, which may be off the map."""
    if names.find(turn, word) or word in turn.state.masks.counters:
        return names.spot(turn, word).hex
    return turn.map.hex_named(word.removeprefix("@"))


def _sides_and_units(turn: Turn) -> list[str]:
    return [*turn.state.scenario.sides, *names.known_ids(turn)]


def on_the_map(turn: Turn, words: str) -> Shown:
    """The unit, "?" or Location that some words end with. A unit wins over a hex of the same name."""
    owed, word = turn.state.owed.decision, words.rpartition(" ")[2]
    if owed and isinstance(owed.then, PlaceStarshell) and words == IN_ITS_OWN_HEX:
        return Shown(place=owed.then.fired_from)
    if names.find(turn, word) or word in turn.state.masks.counters:
        return Shown(piece=word)
    with suppress(Unusable):
        return Shown(place=turn.map.find(word.removeprefix("@")).name)
    return Shown()


def _places_and(test: Callable[[Turn, Unit], object]) -> kinds.Words:
    def words(turn: Turn) -> list[str]:
        known = (turn.board.units[name] for name in names.known_ids(turn))
        units = [unit.id for unit in known if unit.at and unit.in_play and test(turn, unit)]
        return [*around.as_spots(turn, around.everywhere(turn)), *units]

    return words


def _pointing(first: int) -> Kind[int]:
    """One of six ways, of which the `first` is so many degrees clockwise from straight up."""

    def shown(_: Turn, word: str) -> Shown:
        angle = first + 60 * (int(word) - 1)
        return Shown(angle=angle, label=f"{kinds.arrow(angle)} {word}")

    return replace(kinds.numbered(*DIRECTIONS), directed=True, shown=shown)


STACK: Kind[tuple[Unit, ...]] = Kind(
    shapes=("stack",),
    label="UNIT",
    what="a unit",
    read=lambda turn, word: tuple(names.stack(turn, word)),
    values=names.known_ids,
    fits=lambda _, word: "@" not in word,
    exists=lambda state: state.scenario.tracking == "units",
)
"""One unit or several, as in `g1+l1`: all one side's, and in play."""
ANY_UNITS = replace(STACK, read=lambda turn, word: tuple(names.unit(turn, name) for name in word.split("+")))
"""Likewise, but of either side, and in play or not."""
UNIT: Kind[Unit] = Kind(
    shapes=("unit",),
    label="UNIT",
    what="a unit",
    read=_one_on_board,
    values=names.known_ids,
    fits=STACK.fits,
    exists=STACK.exists,
)
"""One unit that is on the board."""
FIRST_UNIT = replace(UNIT, read=lambda turn, word: names.stack(turn, word)[0])
"""One unit in play, which may be off the board."""
OWN_WEAPON = replace(UNIT, label="WEAPON")
"""A weapon that is given an order."""
WEAPON = replace(UNIT, label="WEAPON", what="a weapon", read=_weapon)

SIDE_OR_STACK: Kind[tuple[Unit, ...]] = Kind(
    shapes=("stack", "side"),
    label="UNIT|SIDE",
    what="a unit or a side",
    read=lambda turn, word: () if names.is_side(turn, word) else STACK.read(turn, word),
    values=_sides_and_units,
    fits=STACK.fits,
    exists=STACK.exists,
)
"""Empty for a side."""
SIDE_OR_UNIT: Kind[Unit | None] = Kind(
    shapes=("unit", "side"),
    label="UNIT|SIDE",
    what="a unit or a side",
    read=lambda turn, word: None if names.is_side(turn, word) else _one_on_board(turn, word),
    values=_sides_and_units,
    fits=STACK.fits,
)
"""None for a side."""

LOCATION: Kind[Location] = Kind(
    shapes=("location",), label="HEX", what="a hex", read=names.location, values=around.everywhere
)
SPOT: Kind[Location] = Kind(
    shapes=("location", "unit"),
    label="HEX",
    what="a hex",
    read=names.spot,
    values=lambda turn: around.as_spots(turn, around.everywhere(turn)),
)
"""A Location, named outright or by a unit or "?" in it."""
TARGET = replace(SPOT, what="a target", read=_target, likely=around.targets)
NAMED_SPOT: Kind[Spot] = Kind(
    shapes=SPOT.shapes,
    label="HEX",
    what="a target",
    read=lambda turn, word: Spot(names.spot(turn, word), names.find(turn, word)),
    values=_places_and(lambda turn, unit: unit.vehicle and unit.side != turn.side),
    shown=on_the_map,
)
"""An enemy vehicle is listed beside its Location, since to name it is to aim at it."""
WATCHER = replace(
    NAMED_SPOT,
    label="UNIT|HEX",
    what="the unit or hex that watches for it",
    values=_places_and(lambda turn, unit: unit.side == turn.side and not unit.weapon),
)
ANY_HEX: Kind[Hex] = Kind(
    shapes=("location",),
    label="HEX",
    what="a hex",
    read=lambda turn, word: turn.map.hex_named(word.removeprefix("@")),
    values=lambda turn: map(turn.map.name, around.hexes(turn.map)),
)
"""It may be off the map, though only those on it are listed."""
AIM = replace(ANY_HEX, shapes=SPOT.shapes, read=aimed_at)

ROUND: Kind[Round] = kinds.choice("a kind of round", ("smoke", "wp", "he"))
"""Those of the Area Target Type and of OBA."""
FACING = _pointing(30)
"""Along a hexspine, which is known by the direction just before it, clockwise."""
DIRECTION = _pointing(0)
"""Across a hexside."""
COST = kinds.number(least=0)
FP = kinds.number(least=0)
TURN = kinds.whole(least=1, label="TURN")


def facing_of(work: str) -> Kind[int]:
    """A pillbox has a Covered Arc, and a roadblock lies on a hexside."""
    return DIRECTION if work == "roadblock" else FACING


class ToStack(Command, frozen=True):
    stack: tuple[Unit, ...] = slots.actor(STACK)


class ToUnit(Command, frozen=True):
    unit: Unit = slots.actor(UNIT)


class ToWeapon(Command, frozen=True):
    weapon: Unit = slots.actor(OWN_WEAPON)


class ToSide(Command, frozen=True):
    side: str = slots.actor(kinds.SIDE)
