"""A radio, its Observer and its battery's pile of chits (C1.2, C1.211, C1.6, C1.63)."""

from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import FIRST_UNIT
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import unread
from gunflash_engine.asl.facts import guards, profile, riding
from gunflash_engine.kit import slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.batteries import Battery
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

_PILES = {
    "german": (8, 3), "american": (10, 3), "british": (8, 2), "russian": (5, 2), "japanese": (5, 2),
    "italian": (7, 3), "eritrean": (7, 3), "french": (6, 2), "allied minor": (6, 3), "axis minor": (6, 3),
}  # fmt: skip


class Post(NamedTuple):
    """Where a radio's LOS is traced from. An Offboard Observer is no unit."""

    radio: Unit
    at: Location
    observer: Unit | None


class Pile(NamedTuple):
    black: int
    red: int
    assumed: bool = False


def is_radio(unit: Unit) -> bool:
    return unit.contact is not None or unit.observer is not None


def _read(turn: Turn, word: str) -> Unit:
    radio, *others = names.stack(turn, word)
    unread.require(radio, "C1.2", "caliber", "contact")
    if others or not is_radio(radio):
        held = next((load.id for load in turn.board.carried_by(radio.id) if is_radio(load)), None)
        hint = f"Give the order to {held}." if held else "A scenario makes one of a 'sw' with the key 'contact'."
        raise turn.misread(f"{word} is not a radio. {hint}")
    return radio


RADIO = replace(FIRST_UNIT, label="RADIO", what="a radio", read=_read)


class ToRadio(Command, frozen=True):
    radio: Unit = slots.actor(RADIO)


def battery_addressed(turn: Turn) -> Battery | None:
    """That of the radio which an order is given to, once it has been called."""
    return turn.state.batteries.of_radio(radio.id) if (radio := around.lead(turn)) else None


def post_addressed(turn: Turn) -> Post | None:
    return _post(turn.state, radio) if (radio := around.lead(turn)) and is_radio(radio) else None


def manned(turn: Turn, radio: Unit) -> Post:
    """The post of a radio that is to be used."""
    state = turn.state
    if not (post := _post(state, radio)):
        raise Refused("C1.2", f"{radio.id} needs an Observer: a Good Order leader on the map, who holds it.")
    if fault := _fault(state, post):
        turn.require(False, *fault)
    return post


def post_of(state: AslState, battery: Battery) -> Post | None:
    """None if nobody is able to direct the battery."""
    radio = state.board.units.get(battery.radio or "")
    post = _post(state, radio) if radio and radio.in_play else None
    return None if not post or _fault(state, post) else post


def is_registered(state: AslState, post: Post, hex_name: str) -> bool:
    """C1.733: only for the Observer who began the game with it."""
    record = state.batteries.registered.get(post.radio.id)
    return record is not None and hex_name in record.hexes and record.other == (post.observer and post.observer.id)


def pile(state: AslState, radio: Unit) -> Pile:
    """C1.211. The radio's own `chits` are the whole pile."""
    if radio.chits:
        return Pile(*radio.chits)
    national, plentiful_already = _national_pile(state, profile.nationality(state, radio))
    more = (radio.has("plentiful ammo") and not plentiful_already) + (radio.id in state.batteries.registered)
    scarce = radio.has("scarce ammo")
    return Pile(national.black + more, national.red + scarce, national.assumed or (scarce and plentiful_already))


def _national_pile(state: AslState, nation: str) -> tuple[Pile, bool]:
    """With it, whether it counts Plentiful Ammunition. A nation that is not listed is taken for a minor."""
    if nation in _PILES:
        return Pile(*_PILES[nation]), nation == "american"
    if nation != "finnish":
        return Pile(*_PILES["allied minor"], assumed=True), False
    year, month = state.scenario.year, state.scenario.month or 1
    plentiful = year is not None and (1943, 1) <= (year, month) <= (1944, 9)
    return Pile(8 if plentiful else 6 if year and year <= 1940 else 7, 3, assumed=True), plentiful


def _post(state: AslState, radio: Unit) -> Post | None:
    if radio.observer:
        ground = state.map.find(radio.observer)
        level = ground.level if radio.observer_level is None else radio.observer_level
        return Post(radio, state.map.at(ground.hex, max(0, level - ground.base)), None)
    holder = state.board.units.get(radio.held_by or "")
    return Post(radio, state.map[holder.at], holder) if holder and holder.at else None


def _fault(state: AslState, post: Post) -> tuple[str, str] | None:
    radio, observer = post.radio, post.observer
    if radio.has("captured"):
        return "C1.2", f"{radio.id} is captured, and reaches no battery"
    if radio.is_("malfunctioned"):
        return "C1.2", f"{radio.id} has broken down. Try '{radio.id} repair' in a RPh"
    if not observer:
        return None
    if observer.type != "leader" or not profile.good_order(observer):
        return "C1.2", f"{radio.id} needs a Good Order leader, and {observer.id} is not one"
    if riding.is_rider(state, observer) or guards.is_outnumbered(state, observer):
        return "C1.2", f"{observer.id} cannot use a radio as a Rider, or with more prisoners than he can watch"
    if not riding.is_exposed(state, observer):
        return "C1.6", f"{observer.id} must be CE to observe"
    return None
