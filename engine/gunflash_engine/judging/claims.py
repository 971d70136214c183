"""What a player says is so, and what the game says instead.

los FROM TO [attack KIND] [visible|hindrance|range]     a line of sight
[attack] drm|fp|result|final                            the latest attack or check that has one
UNIT FIELD, or UNIT STATUS                              a unit, as `show` gives it
KIND PLACE [drm]                                        in ASL, whether there is SMOKE or light in a Location
[conditions] FIELD                                      the wind, the NVR, the turn
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command, Grammar
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.order import one_of, spelling
from gunflash_engine.kit.reports import Sight
from gunflash_engine.kit.ruleset import late, ruleset_named
from gunflash_engine.kit.verb import verb
from gunflash_events.base import Event, Modifier, itemised, plain, total
from gunflash_events.common import ClaimMade
from gunflash_events.errors import Unusable, nearest

RULE = "gunflash.claim"

OF_A_ROLL = ("drm", "fp", "result", "final")
_YES, _NO = ("true", "yes", "clear", "visible"), ("false", "no", "blocked")
_NOTHING = ("none", "no", "0", "calm", "no effect", "nothing", "ne")
_UNIT_WORD = re.compile(r" (breeze|winds?|dust)$")
_OUT_OF_ORDER = frozenset({"broken", "berserk", "melee", "eliminated", "unconscious", "incapacitated"})


class Answer(NamedTuple):
    """`field` is what was asked `about`: a LOS, the event of a ruling, or the id of a unit."""

    value: Any
    rule: str = RULE
    modifiers: Sequence[Modifier] = ()
    about: Sight | Event | str | None = None
    field: str = ""

    def agrees(self, claimed: str) -> bool:
        """A measure agrees to as many decimals as were claimed. A list, such as a status, must hold all that was."""
        said = spelling(claimed)
        if isinstance(self.value, bool):
            return said in (_YES if self.value else _NO)
        if isinstance(self.value, int | float):
            return _is_about(self.value, claimed)
        if isinstance(self.value, list):
            return _holds(self.value, claimed)
        if self.value in (None, "none", "no effect"):
            return _UNIT_WORD.sub("", said) in _NOTHING
        return spelling(str(self.value)) in (said, _UNIT_WORD.sub("", said))

    def rule_against(self, claimed: str) -> str:
        """The modifier that accounts for the whole difference, if one does."""
        short = self.short_of(claimed)
        return next((term.rule for term in self.modifiers if -term.drm == short), self.rule)

    def short_of(self, claimed: str) -> float | None:
        """What would have to be added to a whole number to make the claim right."""
        return float(claimed) - self.value if _is_number(claimed) and type(self.value) is int else None

    def __str__(self) -> str:
        words = {True: "yes", False: "no"}[self.value] if isinstance(self.value, bool) else self.value
        shown = ", ".join(map(str, words)) if isinstance(words, list) else words
        return f"{'none' if shown in ('', None) else shown}{itemised(self.modifiers)}"


class Claim(Command, frozen=True):
    statement: str = slots.word(
        replace(
            kinds.text("QUERY = VALUE", "a question and its answer"),
            onward=late(f"{__package__}.claim_words", "onward"),
        )
    )


class SightQuery(Command, frozen=True):
    origin: str = slots.word(kinds.name("FROM", "two places"))
    target: str = slots.word(kinds.name("TO", "two places"))
    attack: str | None = slots.option("attack", kinds.name("KIND", "a kind of attack"))
    field: str | None = slots.optional(kinds.choice("a fact about a LOS", ("visible", "hindrance", "drm", "range")))


_SIGHT_QUERY = Grammar("claim los", SightQuery)


@verb("claim", RULE)
def claim(draft: Draft[Any], order: Claim) -> None:
    """Record what a player says is so, as in 'claim los g1 r1 hindrance = 3'. The audit judges it."""
    query, _, value = (part.strip() for part in order.statement.partition("="))
    if not query or not value:
        raise draft.misread("A claim has a question and an answer.")
    right = answer(draft, query).value
    if isinstance(right, bool):
        one_of(value, "a yes or a no", (*_YES, *_NO))
    elif isinstance(right, int | float):
        try:
            kinds.as_number(value)
        except kinds.WrongValue as wrong:
            raise draft.misread(f"'{query}' {wrong}") from None
    draft.notices.clear()  # a claim is not a way to ask
    draft.emit(ClaimMade(query, value, rule=RULE))


def answer(draft: Draft[Any], query: str) -> Answer:
    """Raises `Unusable` for a question that the game cannot answer."""
    first, *rest = words = query.split()
    if first.casefold() == "los":
        return _of_sight(draft, rest)
    if words[-1].casefold() in OF_A_ROLL and [word.casefold() for word in words[:-1]] in ([], ["attack"], ["fire"]):
        return _of_roll(draft, words[-1].casefold())
    if fact := ruleset_named(draft.state.scenario.ruleset).fact(draft, words):
        return Answer(*fact)
    position = plain(ruleset_named(draft.state.scenario.ruleset).position(draft.state))
    facts = {key: value for key, value in position.items() if key not in ("units", "conditions", "due", "decision")}
    facts |= position.get("conditions", {})
    if not rest or first.casefold() == "conditions":
        key = one_of(" ".join(rest) or first, "something that can be claimed", facts)
        return Answer(_places(facts[key]), _last_rule(draft, key, None))
    draft.side_of(first)
    return _of_unit(draft, position["units"], first, " ".join(rest))


def _of_sight(draft: Draft[Any], words: list[str]) -> Answer:
    asking = copy(draft)
    asking.order, asking.grammar = draft.order._replace(words=tuple(words)), _SIGHT_QUERY
    query = cast(SightQuery, _SIGHT_QUERY.read(asking))
    field, sight = (
        query.field,
        ruleset_named(draft.state.scenario.ruleset).sight(draft, query.origin, query.target, query.attack),
    )
    rule = sight.rule or next((term.rule for term in sight.modifiers), RULE)
    if field == "range":
        return Answer(sight.range)
    if field in ("hindrance", "drm"):
        return Answer(sight.hindrance, rule, sight.modifiers, sight, "drm")
    return Answer(sight.visible, rule, sight.modifiers, sight, "visible")


def _of_roll(draft: Draft[Any], field: str) -> Answer:
    """An attack's own result is preferred to those of the checks that it caused."""
    for events in draft.orders_back():
        seen = [event for event in events if event.visible_to(draft.viewer or "") or not draft.viewer]
        rolled = [event for event in seen if hasattr(event, "modifiers") and (field == "drm" or hasattr(event, field))]
        if rolled:
            ruling, terms = rolled[0], getattr(rolled[0], "modifiers", ())
            return Answer(total(terms) if field == "drm" else getattr(ruling, field), ruling.rule, terms, ruling, field)
    raise Unusable(f"Nothing has been rolled yet that has a {field}.")


def _of_unit(draft: Draft[Any], units: Mapping[str, Any], word: str, field: str) -> Answer:
    name = one_of(word, "a unit", units)
    unit, statuses = units[name], draft.statuses
    if spelling(field) in map(spelling, unit):
        field = one_of(field, "a field", unit)
        return Answer(unit[field], _last_rule(draft, "unit", name), (), name, field)
    if spelling(field) not in statuses:
        raise Unusable(f"'{field}' is nothing that {name} has or is.{nearest(field, (*unit, *statuses))}")
    return Answer(spelling(field) in unit["status"], _last_rule(draft, "unit", name), (), name, "status")


def _last_rule(draft: Draft[Any], field: str, value: str | None) -> str:
    """The rule of the latest event that has this field, or this value in it."""
    events = (event for events in draft.orders_back() for event in reversed(events) if hasattr(event, field))
    return next((event.rule for event in events if value in (None, getattr(event, field))), RULE)


def _places(value: Any) -> Any:
    """Counters are claimed by where they are, as in 'claim smoke = E6, E7'."""
    if isinstance(value, dict):
        return list(value)
    return [item.get("at") if isinstance(item, dict) else item for item in value] if isinstance(value, list) else value


def _holds(items: Sequence[object], claimed: str) -> bool:
    numbers = [item for item in items if isinstance(item, int | float)]
    if numbers:
        return len(numbers) == len(parts := claimed.split(",")) and all(map(_is_about, numbers, parts))
    have = {spelling(",".join(map(str, item)) if isinstance(item, list) else str(item)) for item in items}
    said = spelling(claimed)
    if said == "good order":
        return have.isdisjoint(_OUT_OF_ORDER)
    if said in have or not have:
        return bool(have) or said in (*_NOTHING, "clear")
    return all(part in have or have.issuperset(part.split()) for part in re.split(r",| and | & ", said))


def _is_about(value: float, claimed: str) -> bool:
    """Whole numbers must be exact, and so must halves, such as the MF spent."""
    if not _is_number(claimed):
        return False
    exact = value * 2 == int(value * 2)
    return float(claimed) == (value if exact else round(value, len(claimed.partition(".")[2])))


def _is_number(word: str) -> bool:
    return word.lstrip("+-").replace(".", "", 1).isdecimal() and word.count("-") + word.count("+") < 2
