"""What Infinity's orders name, and the ways of naming it that the kit does not have."""

from collections.abc import Sequence
from typing import Unpack, cast, get_args

from msgspec.structs import replace

from gunflash_engine.infinity.turn import Turn
from gunflash_engine.infinity.weapons import names_for, weapon_named
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.kinds import FLAG, NAMED_SIDE, Given, Kind, Ring
from gunflash_engine.kit.order import one_of, spelling
from gunflash_engine.kit.slots import Heading, Option, Pick, Traits, Unread, Word
from gunflash_engine.tabletop.points import POINT, as_point, is_point
from gunflash_engine.tabletop.slots import ListOption, Points, Telltale, on_the_table
from gunflash_events.infinity.clouds import CloudType
from gunflash_events.infinity.orders import SkillName
from gunflash_events.infinity.troopers import Trooper
from gunflash_events.tabletop.table import Point

ZONES: tuple[CloudType, ...] = get_args(CloudType)
_WHITE_NOISE = ("white", "noise")


def _in_play(turn: Turn) -> list[str]:
    return [unit.id for unit in turn.state.units.values() if unit.in_play]


def _template(turn: Turn, landing: Sequence[str], _: Given) -> Ring | None:
    return Ring(landing[0], turn.state.scenario.template / 2, covers=True) if any(map(is_point, landing)) else None


TROOPER: Kind[Trooper] = Kind(
    shapes=("unit",),
    label="UNIT",
    what="a trooper",
    read=Turn.trooper,
    values=_in_play,
)
_TROOPERS = replace(TROOPER, label="UNITS", values=lambda turn: [*_in_play(turn), "none"], shown=on_the_table)
ZONE: Kind[CloudType] = Kind(
    shapes=("choice",),
    label="ZONE",
    what="a kind of zone",
    read=lambda _, word: one_of(word, "a kind of zone", ZONES),
    values=lambda _: ZONES,
    fits=lambda _, word: spelling(word) in ZONES,
    choices=ZONES,
)
_WEAPON: Kind[str] = Kind(
    shapes=("choice",),
    label="WEAPON",
    what="a weapon",
    read=lambda turn, word: weapon_named(word, turn.state.scenario.weapons),
)
_LANDING: Kind[Point | Trooper] = Kind(
    shapes=("point", "unit"),
    label="X,Y|UNIT",
    what="a point or a trooper",
    read=lambda turn, word: as_point(word) if is_point(word) else turn.trooper(word),
    values=lambda turn: [name for name in _in_play(turn) if not turn.state.units[name].at],
    shown=on_the_table,
    ring=_template,
)


class TrooperOrder(Command, frozen=True):
    trooper: Trooper = slots.actor(TROOPER)


class SkillHeading(Heading):
    """The skill that follows `then` or `aro`. If it is none of the verb's, the error names them all."""

    def __init__(self, name: SkillName, skills: Kind[SkillName]) -> None:
        super().__init__(FLAG, [name], required=True)
        self._skills = skills

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        if unread.words:
            self._skills.read(draft, unread.words[0])
        return super().claim(draft, unread)

    def lack(self, verb: str) -> str:
        return f"'{verb}' needs {self._skills.what}."


class ChangeFacing(Heading):
    """`face`, or the skill's full name wherever it stands."""

    _IN_FULL = ("change", "facing")

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        return [self.form] if unread.strike(self._IN_FULL) is not None else super().claim(draft, unread)

    def selects(self, draft: Turn, unread: Unread) -> bool:
        return unread.find(self._IN_FULL) is not None or super().selects(draft, unread)


class WeaponName(Option):
    """A name or nickname of any number of words, for which `with` may be left out."""

    precedence = 10  # a scenario's weapon may have another slot's keyword in its name

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        names = names_for(draft.state.scenario.weapons)
        for name in sorted(names, key=len, reverse=True):
            if unread.strike(["with", *name.split()]) is not None or unread.strike(name.split()) is not None:
                return [names[name]]
        return super().claim(draft, unread)


class Either(Pick):
    """A fact that may be affirmed, denied or left unsaid. Each answer has several spellings."""

    precedence = 0

    def __init__(self, yes: Sequence[str], no: Sequence[str]) -> None:
        super().__init__(kinds.choice("an answer", (yes[0], no[0])), declared=True)
        self._yes, self._no = yes, no

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        denied = [self._no[0] for words in self._no if unread.strike(words.split()) is not None]
        affirmed = [self._yes[0] for words in self._yes if unread.strike(words.split()) is not None]
        if denied and affirmed:
            raise draft.misread(f"It cannot be both '{affirmed[0]}' and '{denied[0]}'.")
        return (denied or affirmed)[:1]

    def read(self, draft: Turn, claimed: Sequence[str]) -> bool | None:
        return claimed[0] == self._yes[0] if claimed else None


class Through(Option):
    """`through ZONE`, where one kind of zone has a name of two words."""

    precedence = 3

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        if unread.strike(["through", *_WHITE_NOISE]) is not None:
            return ["white noise"]
        return super().claim(draft, unread)


class Roster(ListOption):
    """Troopers, or `none`. To leave it out is to say nothing, which is not the same."""

    def read(self, draft: Turn, claimed: Sequence[str]) -> tuple[str, ...] | None:
        if not claimed:
            return None
        if len(claimed) == 1 and claimed[0].casefold() in ("none", "nobody"):
            return ()
        return tuple(draft.trooper(name).id for name in claimed)


class AimedAt(Option):
    """`at X,Y`. The `at` of `shoot at monk` is left alone."""

    precedence = -1

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        start = unread.find(self.phrases[0])
        following = [] if start is None else unread.words[start + 1 : start + 2]
        return super().claim(draft, unread) if following and "," in following[0] else []


class Landing(Points):
    """Where smoke lands: a point, or failing that the feet of a trooper."""

    anywhere = False

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        if found := super().claim(draft, unread):
            return found
        return unread.take(0, 1) if unread.words and draft.find(unread.words[0]) else []


class ZoneName(Telltale):
    """The first word; or `white noise`, wherever that stands."""

    def selects(self, draft: Turn, unread: Unread) -> bool:
        return unread.find(_WHITE_NOISE) is not None or super().selects(draft, unread)

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        return ["white noise"] if unread.strike(_WHITE_NOISE) is not None else super().claim(draft, unread)


class SideName(Word):
    """The side that the words begin with. A name of several words needs no quotes."""

    anywhere = True
    precedence = 10  # a side may be called Military Orders

    def selects(self, draft: Turn, unread: Unread) -> bool:
        return self._length(draft, unread) > 0

    def claim(self, draft: Turn, unread: Unread) -> list[str]:
        return [" ".join(unread.take(0, self._length(draft, unread)))]

    @staticmethod
    def _length(draft: Turn, unread: Unread) -> int:
        for side in draft.state.scenario.sides:
            for length in 1, len(side.split()):
                if spelling(" ".join(unread.words[:length])) == spelling(side):
                    return length
        return 0


def skill_heading(name: SkillName, among: Kind[SkillName]) -> bool:
    return cast(bool, SkillHeading(name, among))


def change_facing() -> bool:
    return cast(bool, ChangeFacing(FLAG, ["face", "change facing"], required=True))


def weapon(**traits: Unpack[Traits]) -> str | None:
    return cast(str, WeaponName(_WEAPON, ["with"], **traits))


def either(yes: Sequence[str], no: Sequence[str]) -> bool | None:
    return cast(bool, Either(yes, no))


def through() -> CloudType | None:
    return cast(CloudType, Through(ZONE, ["through"], declared=True))


def roster(keyword: str) -> tuple[str, ...] | None:
    return cast(tuple[str, ...], Roster(_TROOPERS, [keyword], many=True, declared=True))


def aimed_at() -> Point | None:
    return cast(Point, AimedAt(POINT, ["at"]))


def landing(**traits: Unpack[Traits]) -> tuple[Point | Trooper, ...]:
    return cast(tuple[Point | Trooper, ...], Landing(_LANDING, **traits))


def zone_name(kind: Kind[CloudType]) -> CloudType:
    return cast(CloudType, ZoneName(kind))


def side_name() -> str:
    return cast(str, SideName(NAMED_SIDE, required=True))
