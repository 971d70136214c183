"""Words of `claim` and `choose` that name a place on the map."""

from gunflash_engine.asl.air import screens, visibility
from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.kit.order import one_of
from gunflash_events.common import DecisionOwed
from gunflash_events.errors import Unusable

FACTS = ("illuminated", "gunflash", "smoke")
_FORM = "claim illuminated|gunflash|smoke PLACE = yes|no, or claim smoke PLACE drm = N"


def fact(turn: Turn, words: list[str]) -> tuple[object, str] | None:
    """`illuminated E6`, `gunflash E6`, `smoke E6` or `smoke E6 drm`."""
    kind, *rest = words
    kind, rest = kind.casefold(), [word for word in rest if word.casefold() not in ("at", "in")]
    if kind not in FACTS or not rest or names.find(turn, kind):
        return None
    if rest[2 if kind == "smoke" else 1 :]:
        raise Unusable(f"'{rest[-1]}' is not understood here. The form is: {_FORM}")
    state, at = turn.state, names.spot(turn, rest[0])
    if kind == "illuminated":
        return at.name in state.lit, "E1.9"
    if kind == "gunflash":
        return at.name in visibility.gunflashes(state), "E1.8"
    smoke = screens.smoke_in(state, at)
    if not rest[1:]:
        return bool(smoke), "A24.2"
    one_of(rest[1], "a fact about SMOKE", ("drm", "hindrance"))
    return min(screens.LOCATION_CAP, sum(screen.drm for screen in smoke)), "A24.2"


def option(turn: Turn, owed: DecisionOwed, word: str) -> str:
    """The option that a typed word means. Where the options are places, a unit's id means its Location.

    A word that is itself one of the options is never read as a unit.
    """
    word = word.removeprefix("@")
    if word.casefold() in map(str.casefold, owed.options) or not (unit := names.find(turn, word)) or not unit.at:
        return word
    return next((place for place in (unit.at, turn.map.name(turn.map[unit.at].hex)) if place in owed.options), word)
