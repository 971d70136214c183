"""The orders that put a card's forces down: many stacks at once, weapons, and Fortifications (A2.9)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.asl.draft import around, names
from gunflash_engine.asl.draft.slot_kinds import (
    FACING,
    FIRST_UNIT,
    LOCATION,
    SPOT,
    UNIT,
    WEAPON,
    ToSide,
    facing_of,
)
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import armament, card, counter_mix, profile, riding
from gunflash_engine.asl.movement import fortifications
from gunflash_engine.asl.night import arming, cloaking, posts, setup, stance
from gunflash_engine.asl.scenario import forces, models, printed
from gunflash_engine.asl.scenario.entries import Counter
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.kinds import Given, Kind, Next
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import never, verb
from gunflash_events.asl.ground import Work, WorkPlaced, WorkType
from gunflash_events.asl.scenario import Group
from gunflash_events.asl.unit import Unit
from gunflash_events.errors import Unusable
from gunflash_projections.asl.map.hexes import DIRECTIONS
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.clock import SETUP

_FACES = ("concealed", "hidden")
_FACE_WORDS = {"?": "concealed", "hip": "hidden"}


class Post(NamedTuple):
    """A Location, and the words for what is set up there."""

    at: Location
    words: list[str]


def _posts(turn: Turn, typed: Sequence[str]) -> tuple[Post, ...]:
    """Each hex begins a stack. A unit wins over a hex of the same name, except in first place."""
    found: list[Post] = []
    clauses = (clause.split() for clause in re.split("[,;:]", " ".join(typed)))
    for word in (word for words in clauses for word in models.run_together(turn.state.scenario, words)):
        if not found or (turn.map.parse(word.removeprefix("@")) and not names.find(turn, word)):
            found.append(Post(names.location(turn, word), []))
        else:
            found[-1].words.append(_FACE_WORDS.get(word.casefold(), word))
    if not found:
        raise turn.misread("After each hex, name the counters that go there.")
    return tuple(found)


def _next_for_a_post(turn: Turn, begun: Sequence[str], _: Given) -> Next:
    """A hex, and then the units that go there and how they stand. Once it has a unit, another hex may follow."""
    if not begun:
        return Next([SPOT], topic="post")
    if begun[-1] in ("facing", "turret"):
        return Next([FACING], topic=begun[-1])
    waiting = UNIT.among(unit.id for unit in posts.unplaced(turn.state, turn.side or "") if unit.id not in begun)
    *_others, (_at, words) = _posts(turn, begun)
    if not (stack := [unit for word in words if (unit := names.find(turn, word))]):
        return Next([waiting], topic="posted")
    stances = ("facing", "turret", *stance.WORDS) if any(map(stance.has_front, stack)) else ()
    how = kinds.any_of(word for word in (*_FACES, *stances) if word not in words)
    return Next([waiting, how, SPOT], may_end=True, topic="posting")


class SetUpSide(Command, frozen=True):
    side: str = slots.actor(replace(kinds.SIDE, fits=names.is_side))
    stacks: tuple[Post, ...] = slots.word(
        Kind(
            shapes=("text",),
            label="HEX COUNTER...",
            what="a hex and its counters",
            read=_posts,
            phrase=True,
            onward=_next_for_a_post,
        )
    )


def _weapons_to_hand(turn: Turn) -> list[str]:
    """Those that nobody has: off the board or, in setup, where the actor is."""
    own = [unit for unit in turn.board.units.values() if unit.side == turn.side and unit.in_play]
    places = (None, getattr(around.lead(turn), "at", None) if turn.phase == SETUP else None)
    loose = (unit for unit in own if unit.weapon and not (unit.held_by or unit.aboard or unit.observer))
    return [unit.id for unit in loose if unit.at in places]


class Carry(Command, frozen=True):
    unit: Unit = slots.actor(FIRST_UNIT)
    weapons: tuple[Unit, ...] = slots.several(WEAPON, likely=_weapons_to_hand)


def _kinds_left(turn: Turn) -> list[str]:
    return [kind for kind in forces.FORTIFICATIONS if turn.side and _stock(turn, turn.side, kind)]


def _sites(turn: Turn) -> list[str]:
    area = card.setup_area(turn.state, turn.side or "")
    return posts.best(turn.state, turn.side, sorted(area)) if area else posts.likely(turn)


def _way_it_faces(_: Turn, begun: Sequence[str], given: Given) -> Next:
    return Next([] if begun else [facing_of(" ".join(given.get("type", ())))], may_end=True)


class Fortify(ToSide, frozen=True):
    type: WorkType = slots.word(
        replace(kinds.choice("a Fortification", forces.FORTIFICATIONS), label="TYPE"), likely=_kinds_left
    )
    places: tuple[Location, ...] = slots.several(LOCATION, likely=_sites)
    facing: int | None = slots.option("facing", replace(FACING, onward=_way_it_faces), last_resort=True)


@verb("setup", "A2.9", offered=never, full=True)
def set_up_side(turn: Turn, order: SetUpSide) -> None:
    """Set up many stacks, by what is on the counters: 'german setup E5 2x 4-6-7 LMG F5 2-2-8 75L facing 3 hidden'."""
    for at, typed in order.stacks:
        how, words = _stance_in(turn, typed)
        faces = {face: face in map(str.casefold, words) for face in _FACES}
        stack: list[Unit] = []
        for number, name in _counted([word for word in words if word.casefold() not in _FACES]):
            stack += _drawn(turn, order.side, at, number, name, stack)
        if not stack:
            raise turn.misread("After each hex, name the counters that go there.")
        setup.put(turn, stack, at, how, **faces)
    setup.tell_who_waits(turn, order.side)


def _stance_in(turn: Turn, typed: Sequence[str]) -> tuple[stance.Stance, list[str]]:
    """What a stack's words say of its vehicle or Gun, and the rest of them. A name wins over such a word."""
    numbers: dict[str, int] = {}
    said: list[str] = []
    rest: list[str] = []
    words = iter(typed)
    for word in words:
        key = "" if turn.is_a_name(word) else word.casefold()
        if key in ("facing", "turret"):
            if (number := next(words, "")) not in map(str, DIRECTIONS):
                raise turn.misread(f"'{key}' needs a direction after it, from 1 to 6.")
            numbers[key] = int(number)
        elif key in stance.WORDS:
            said.append(key)
        else:
            rest.append(word)
    return stance.stated(turn, numbers.get("facing"), numbers.get("turret"), said), rest


@verb("carry", "A2.9", full=True, offered=_weapons_to_hand)
def carry(turn: Turn, order: Carry) -> None:
    """A unit takes weapons from its side's other units: in setup, or in a RPh while all are off the board."""
    unit = order.unit
    setup.take_turn(turn, unit.side)
    for weapon in order.weapons:
        if not unit.infantry or weapon.side != unit.side:
            raise Refused("A2.9", f"Only {weapon.side} Infantry can carry {weapon.id}.")
        turn.require(not weapon.observer, "C1.63", f"{weapon.id} is an Offboard Observer's, and stays off the map")
        waiting = not unit.at and not weapon.at
        turn.require(waiting or turn.phase == SETUP, "A2.52", "On the board, a weapon changes hands by 'give'")
        turn.require(weapon.enters in (None, unit.enters), "A2.5", f"{weapon.id} enters on turn {weapon.enters}")
        fellows = weapon.group is None or weapon.group == unit.group
        turn.require(fellows, "A2.9", f"{weapon.id} and {unit.id} are in different groups")
        turn.require(not weapon.aboard, "C10.1", f"{weapon.id} is in tow: first '{weapon.id} unload'")
        if vehicle := riding.vehicle_of(turn.state, unit):
            turn.require(not riding.is_manhandled(weapon), "C10.1", f"A Gun is towed: '{weapon.id} load {vehicle.id}'")
            if misfit := riding.misfit_of_weapon(turn.state, vehicle, weapon):
                turn.require(False, *misfit)
        arming.hand(turn, weapon, unit, "A2.9")
        if unit.at and not weapon.at:
            stance.face_inward(turn, turn.now(weapon))
            stance.tell(turn, [weapon], stance.Stance(weapon.facing))
    if unit.is_("cloaked"):
        cloaking.stow(turn, unit)


@verb("fortify", "A2.9", full=True, offered=_kinds_left)
def fortify(turn: Turn, order: Fortify) -> None:
    """Set up a Fortification from the card in each hex named. It starts hidden."""
    side, kind = order.side, order.type
    setup.take_turn(turn, side)
    for at in order.places:
        if not (stock := _stock(turn, side, kind)):
            raise Refused("A2.9", f"{side} has no {kind} left on its card. 'place' puts down any counter.")
        counter = stock[0][1]
        facing = order.facing or counter.facing
        if bool(facing) != (kind in ("pillbox", "roadblock")):
            raise Refused("A2.9", "A pillbox or a roadblock, and no other, needs 'facing N', where 1 is toward row 1.")
        _check_area(turn, side, kind, at, [group for group, _ in stock])
        work = Work(kind, at.name, side, True, counter.tem, facing, counter.capacity)
        fortifications.check_site(turn, work)
        turn.emit(WorkPlaced(work, rule="A2.9"))
        for unit in turn.board.at(at.name, side):
            if posts.starts_in_cover(turn.state, unit) and not unit.cloak:
                turn.mark(unit, "entrenched", "B27")


def _check_area(turn: Turn, side: str, kind: WorkType, at: Location, groups: list[Group]) -> None:
    phrases = card.setup_phrases(groups)
    within = not phrases or at.hex in card.area(turn.state, phrases)
    turn.require(within, "A2.9", f"{at.name} is not where that {kind} sets up: {' or '.join(phrases)}")
    there = turn.board.work(at.name, kind)
    if there and (there.owner == side or not there.hidden or turn.viewer is None):
        raise Refused("A2.9", f"Gunflash keeps one {kind} counter to a Location, and {at.name} has one.")


def _stock(turn: Turn, side: str, kind: WorkType) -> list[tuple[Group, Counter]]:
    """What is left of a kind on the card, in the order listed. All that the side has on the map count as taken."""
    scenario, groups = turn.state.scenario, profile.side_card(turn.state, side).order_of_battle
    listed = [(group, counter) for group in groups for counter in forces.fortifications(scenario, side, group)]
    left = [(group, counter) for group, counter in listed if counter.type == kind]
    for work in (work for work in turn.board.works if (work.owner, work.type) == (side, kind) and left):
        hex_ = turn.map[work.at].hex
        left.remove(
            min(left, key=lambda each: (hex_ not in card.area(turn.state, each[0].setup), each[1].tem != work.tem))
        )
    return left


def _counted(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """`2x 4-6-7 9-1` is two of one counter, and one of another."""
    prefix = ""
    for word in map(card.hyphenated, words):
        if word.casefold().rstrip("x\u00d7").isdecimal() or (prefix and word.casefold() in ("x", "\u00d7")):
            prefix += word
        else:
            yield from card.counted(f"{prefix} {word}")
            prefix = ""
    if prefix:
        raise Unusable(f"'{prefix}' needs a counter after it.")


def _drawn(turn: Turn, side: str, at: Location, number: int, name: str, taken: list[Unit]) -> list[Unit]:
    """The units of those ids; or the first that still wait, look like that, and may set up there."""
    if names.find(turn, name.partition("+")[0]):
        named = names.stack(turn, name)
        if named[0].side != side or number != 1 or set(named) & set(taken):
            raise Unusable(f"Name {name} once, and in an order to the {named[0].side} side.")
        return named
    own = [unit for unit in turn.board.units.values() if unit.side == side and unit.in_play and unit not in taken]
    free = [unit for unit in own if not (unit.at or unit.cloak or unit.aboard or unit.observer)]
    waiting = [unit for unit in free if (unit.enters or 1) == 1]
    alike = [unit for unit in waiting if _looks_like(turn, unit, name)]
    alike.sort(key=lambda unit: not card.may_set_up(turn.state, unit, at.hex))
    if not 0 < number <= len(alike):
        left = card.roster(posts.unplaced(turn.state, side)) or "none"
        has = f"{len(alike)} '{name}' left, not {number}," if alike else f"no '{name}' left"
        raise Unusable(f"{side} has {has} for {at.name}. Still to set up: {left}.")
    return alike[:number]


def _looks_like(turn: Turn, unit: Unit, name: str) -> bool:
    if model := models.named(turn.state.scenario, name):
        return unit.model == model
    if unit.model and models.plain(unit.model) == models.plain(name):
        return True
    if name[0].isdigit() or name.upper() in armament.LATW:
        return name.upper() in (unit.strength, unit.gun)
    if name.casefold() == "radio":
        return unit.contact is not None
    kind = printed.type_named(name)
    if kind != "mg" or name.casefold() == "mg":
        return unit.type == kind
    weapons = counter_mix.weapons(profile.force(turn.state, unit).charts)
    charted = [weapon.name.casefold() for weapon in weapons if weapon.strength == unit.strength]
    return unit.type == "mg" and (name.casefold() in unit.id.casefold() or name.casefold() in charted)
