"""A game's own words for its orders, their slots and their values. They are read only when a page asks for them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import msgspec
from msgspec import Struct

from gunflash_engine.kit.ruleset import GAMES

_JOINT = re.compile(r"[_=]|(?<![0-9]),|,(?![0-9])|^,")
BLANK = "{}"
Entry = str | tuple[str, str]
"""A slot's prompt; and perhaps how a value reads in a whole order, as in `at {}`."""


class SlotEntries(Struct, frozen=True, forbid_unknown_fields=True):
    slots: dict[str, Entry] = {}
    rare_slots: dict[str, Entry] = {}


class OrderEntry(SlotEntries, frozen=True):
    title: str = ""
    rare: bool = False
    says: str = ""
    """How a whole order begins, if not with the title."""


class Phrasebook(SlotEntries, frozen=True):
    """Its own `slots` serve each order that has a slot of that name and no entry for it."""

    orders: dict[str, OrderEntry] = {}
    """By the name of the form."""
    topics: dict[str, str] = {}
    """The prompts within a slot that is filled word by word."""
    values: dict[str, dict[str, str]] = {}
    """By a slot's name or a topic, or under `any`. A key may be several words, with `{}` for any one."""

    def spoken(self, typed: Sequence[str], *about: str) -> Iterator[str]:
        """The words of a value, with the game's own in place of each run of them that is a code."""
        codes = {code: said for each in ("any", *about) for code, said in self.values.get(each, {}).items()}
        words = _JOINT.sub(" ", " ".join(typed)).split()
        while words:
            length, said = max(_readings(codes, words), default=(1, words[0]))
            yield said
            words = words[length:]


@cache
def phrasebook_of(ruleset: str) -> Phrasebook:
    """The game's entries, over those for the orders that every game has. A game need have none."""
    common, own = written_for("gunflash_engine.kit"), written_for(GAMES[ruleset])
    values = {about: common.values.get(about, {}) | own.values.get(about, {}) for about in common.values | own.values}
    return Phrasebook(
        slots=common.slots | own.slots,
        rare_slots=common.rare_slots | own.rare_slots,
        orders=common.orders | own.orders,
        topics=common.topics | own.topics,
        values=values,
    )


def written_for(package: str) -> Phrasebook:
    from importlib.resources import files  # not above: most commands start sooner without it

    source = files(package) / "phrasebook.toml"
    return msgspec.toml.decode(source.read_bytes(), type=Phrasebook) if source.is_file() else Phrasebook()


def _readings(codes: Mapping[str, str], words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each code that the words begin with: how many of them it takes, and what it says."""
    openings = (BLANK, words[0].casefold())
    for code, meaning in codes.items():
        if not code.startswith(openings):
            continue
        pairs = list(zip(code.split(), words, strict=False))
        if len(pairs) == len(code.split()) and all(part in (BLANK, word.casefold()) for part, word in pairs):
            yield len(pairs), meaning.format(*(word for part, word in pairs if part == BLANK))
