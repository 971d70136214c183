"""Units, sides and Locations by the words that players use, as far as whoever gives the order knows of them."""

import re
from itertools import count

from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.order import spelling
from gunflash_engine.kit.refusal import Refused
from gunflash_events.asl.ground import FloorSupposed
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEliminated
from gunflash_events.errors import Unusable, nearest
from gunflash_projections.asl.map import hexes
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState


def find(turn: Draft[AslState], word: str) -> Unit | None:
    """The unit of that id, if whoever gives the order knows of it."""
    units, folded = turn.state.board.units, word.casefold()
    if (named := units.get(word)) and _is_known(turn, named):
        return named
    return next((unit for unit in units.values() if unit.id.casefold() == folded and _is_known(turn, unit)), None)


def may_come(turn: Draft[AslState], word: str) -> bool:
    """Whether it is the id of a half-squad, hero or leader that a known MMC could yet bring into play."""
    parents = (each.id for each in _known(turn) if each.mmc) if turn.state.full else ()
    return any(re.fullmatch(rf"{re.escape(name)}(b|hero|leader)+", word, re.IGNORECASE) for name in parents)


def unit(turn: Draft[AslState], word: str) -> Unit:
    if not (found := find(turn, word)):
        if turn.state.scenario.tracking == "counters":
            hint = "'place', 'remove' and 'note' record the rest" if "@" in word else "write SIDE@HEX in its place"
            raise Unusable(f"This game tracks no units, so '{word}' cannot do that: {hint}.")
        raise Unusable(f"There is no unit '{word}'.{nearest(word, known_ids(turn))}")
    return found


def stack(turn: Draft[AslState], word: str) -> list[Unit]:
    """The units of `g1+l1`. They are one side's, and in play."""
    units = [unit(turn, name) for name in word.split("+")]
    for member in units:
        if units.count(member) > 1:
            raise Unusable(f"{member.id} is named twice.")
        if member.side != units[0].side:
            raise Refused("gunflash.view", f"{units[0].id} and {member.id} are on different sides.")
        if not member.in_play and not _cuts_in(turn, member):
            raise Refused("A3", f"{member.id} is no longer in play. 'set' or 'undo' can bring it back.")
        if member.guard:
            raise Refused("A20.53", f"{member.id} is a prisoner, and goes only where its guard takes it.")
    return units


def _cuts_in(turn: Draft[AslState], unit: Unit) -> bool:
    """D7.1: one that was eliminated in this MPh may still 'interrupt' a move from before that."""
    events = (event for order in turn.given_this_phase() for event in order.events)
    losses = (event.unit for event in events if isinstance(event, UnitEliminated))
    return "interrupt" in turn.order.words and unit.id in losses


def location(turn: Draft[AslState], word: str) -> Location:
    """A word that can only be a Location."""
    try:
        at = turn.state.map.find(word.removeprefix("@"))
    except Unusable as error:
        raise Unusable(f"{error}{turn.near_keyword(word)}") from None
    if at.floor > turn.state.map.floors(at.hex):
        turn.notice(f"{at.name} is taken to exist, since the scenario's map.floors says nothing of that hex.")
        turn.suppose(FloorSupposed(at.name))
    return at


def spot(turn: Draft[AslState], word: str) -> Location:
    """A Location, named outright or by a unit or "?" in it. A unit wins over a hex of the same name."""
    if mask := turn.state.masks.counters.get(word):
        return turn.state.map[mask.at]
    if unit := find(turn, word):
        if not unit.in_play and not turn.state.map.parse(word):
            raise Refused("A3", f"{unit.id} is no longer in play.")
        if turn.state.map.parse(word):
            turn.notice(f"'{word}' is taken as the unit {unit.id}; {_as_place(turn, word.upper())} is the hex.")
        return place_of(turn, unit)
    if not any(parse(word.removeprefix("@")) for parse in (turn.state.map.parse, hexes.parse)):
        hint = turn.near_keyword(word) or nearest(word, known_ids(turn))
        raise Unusable(f"'{word}' is neither a unit nor a hex.{hint}")
    return location(turn, word)


def refuse_friend(turn: Draft[AslState], named: Unit | None) -> None:
    """A friend's id as the target of an attack is a slip, unless it is in Melee, and would waste the shot."""
    if named and named.side == turn.side and named.at and not named.is_("melee"):
        hex_ = f", or {_as_place(turn, named.id.upper())} for that hex" if turn.state.map.parse(named.id) else ""
        place = _as_place(turn, named.at)
        raise Unusable(f"{named.id} is on the firer's own side. Write {place} for its Location{hex_}.")


def _as_place(turn: Draft[AslState], name: str) -> str:
    """A spelling that is no unit's id. `@G1` is one, but PowerShell swallows that unless it is in quotes."""
    spellings = (word for word in (name, f"{name}h0") if turn.state.map.parse(word) and not find(turn, word))
    return next(spellings, f'"@{name}"')


def is_side(turn: Draft[AslState], word: str) -> bool:
    return spelling(word) in map(spelling, turn.state.scenario.sides)


def fresh_id(turn: Draft[AslState], stem: str) -> str:
    taken = {name.casefold() for name in turn.state.board.units}
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)


def known_ids(turn: Draft[AslState]) -> list[str]:
    return [unit.id for unit in _known(turn)]


def _known(turn: Draft[AslState]) -> list[Unit]:
    return [piece for piece in turn.state.board.units.values() if _is_known(turn, piece)]


def _is_known(turn: Draft[AslState], piece: Unit) -> bool:
    return turn.viewer in (None, piece.side) or piece.id not in turn.state.masks.secret


def side_of(turn: Draft[AslState], actor: str) -> str:
    if "@" in actor[1:]:
        if turn.state.scenario.tracking != "counters":
            raise Unusable(
                f"A side and a place, as in '{actor}', stand in for a unit only with tracking = \"counters\"."
            )
        return turn.named_side(actor.partition("@")[0])
    if is_side(turn, actor):
        return turn.named_side(actor)
    return unit(turn, actor.partition("+")[0]).side


def place_of(turn: Draft[AslState], piece: Unit) -> Location:
    if not piece.at:
        raise Refused("A2.5", f"{piece.id} is not on the board.")
    return turn.state.map[piece.at]
