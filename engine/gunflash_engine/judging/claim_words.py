"""A claim, word by word: what can be asked in a position, and the form of its answer."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from gunflash_engine.judging import claims
from gunflash_engine.kit import kinds
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.keys import YES_OR_NO
from gunflash_engine.kit.kinds import Given, Kind, Next
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.ruleset import ruleset_named, ruleset_of
from gunflash_events.base import plain
from gunflash_events.errors import Unusable

IS = "="
_PIECE = replace(kinds.name("UNIT", "a piece"), shapes=("unit",))
_ASIDE = ("id", "seq", "title", "ruleset", "briefing")


def onward(draft: Draft[Any], begun: Sequence[str], _: Given) -> Next:
    """The last word of the question brings the `=` with it."""
    query, equals, value = " ".join(begun).partition(IS)
    if not equals:
        return _of_question(draft, query.split())
    return Next(may_end=True) if value.strip() else Next(_answers(draft, query.split()), topic="claimed")


def _of_question(draft: Draft[Any], words: list[str]) -> Next:
    ruleset = ruleset_of(draft.state)
    position = plain(ruleset.position(draft.state))
    units, places = position.get("units", {}), [ruleset.spot] if ruleset.spot else []
    match words:
        case []:
            openers = [*(["los"] if places else []), *ruleset.facts_of_a_place]
            facts = [*claims.OF_A_ROLL, *position.get("conditions", ()), "turn", "phase"]
            return Next([kinds.any_of(openers), _last(draft, words, facts), _PIECE.among(units)])
        case ["los"] | ["los", _]:
            return Next(places, topic="to" if words[1:] else "from")
        case ["los", _, _]:
            return Next([_last(draft, words, ("visible", "hindrance", "range"))], topic="fact")
        case [unit] if unit in units:
            facts = [key for key in (*units[unit], *draft.statuses) if key not in _ASIDE]
            return Next([_last(draft, words, facts)], topic="fact")
        case [fact] if fact in ruleset.facts_of_a_place:
            return Next(places, topic="where")
        case [fact, _] if fact in ruleset.facts_of_a_place:
            return Next([kinds.any_of((f"{IS} yes", f"{IS} no"))], topic="claimed")
    return Next()


def _last(draft: Draft[Any], words: list[str], facts: Sequence[str]) -> Kind[str]:
    """Those that the game has an answer for."""
    return kinds.any_of(f"{fact} {IS}" for fact in facts if _truth(draft, [*words, fact]) is not Unusable)


def _truth(draft: Draft[Any], words: list[str]) -> object:
    try:
        return claims.answer(draft, " ".join(words)).value
    except (Refused, Unusable):
        return Unusable


def _answers(draft: Draft[Any], words: list[str]) -> list[Kind[Any]]:
    truth, ruleset = _truth(draft, words), ruleset_of(draft.state)
    if isinstance(truth, bool):
        return [YES_OR_NO]
    if isinstance(truth, int | float):
        return [kinds.number()]
    if words[-1] == "at" and ruleset.spot:
        return [ruleset.spot]
    named = {"phase": tuple(ruleset.sequence.phases), "side": draft.state.scenario.sides}
    if known := named.get(words[-1]) or _vocabulary(ruleset.name).get(words[-1]):
        return [kinds.any_of(dict.fromkeys((*known, "none")))]
    return [kinds.any_of(["none"]), kinds.text("VALUE", "a value")]


@cache
def _vocabulary(ruleset: str) -> dict[str, list[str]]:
    """The words that a field of each name can hold, anywhere in a game's events."""
    found: dict[str, list[str]] = {}
    for event in inspect.multi_type_info(ruleset_named(ruleset).events):
        for name, word in _words_in(event, "", set()):
            found.setdefault(name, []).append(word)
    return found


def _words_in(info: inspect.Type, name: str, met: set[type]) -> Iterator[tuple[str, str]]:
    match info:
        case inspect.LiteralType():
            yield from ((name, str(value)) for value in info.values)
        case inspect.StructType() if info.cls not in met:
            yield from (word for each in info.fields for word in _words_in(each.type, each.name, met | {info.cls}))
        case inspect.UnionType():
            yield from (word for each in info.types for word in _words_in(each, name, met))
        case inspect.VarTupleType():
            yield from _words_in(info.item_type, name, met)
