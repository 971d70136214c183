"""The keys of a scenario's entry and their values, word by word, as `set` and `place` take them.

They are read off the type that the entry is converted to, so a new key needs nothing here.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from gunflash_engine.kit import kinds
from gunflash_engine.kit.kinds import Kind, Next, glued

NONE = "none"
LONGEST_LIST_OF_NUMBERS = 12
YES_OR_NO = kinds.any_of(("yes", "no"))
_TEXT = kinds.name("TEXT", "some text")


@dataclass(frozen=True)
class Keys:
    """`named` gives the kinds of those values whose type says only that they are text or numbers."""

    entry: type
    named: Mapping[str, Sequence[Kind[Any]]] = field(default_factory=dict)
    kept: Collection[str] = ()
    """Those that an entry may lack, but that `set` cannot take away."""

    @cached_property
    def _fields(self) -> dict[str, inspect.Field]:
        info = inspect.type_info(self.entry)
        assert isinstance(info, inspect.StructType)
        return {each.name: each for each in info.fields}

    def to_set(self, draft: Any, key: str, begun: Sequence[str]) -> Next:
        """The value for `set`. A key that the entry lacks is a status, which holds or does not."""
        if key not in self._fields:
            return Next(may_end=True) if begun else Next([YES_OR_NO], may_end=True, topic=key)
        ahead = self.value(draft, key, " ".join(glued(begun)))
        if begun:
            return Next(may_end=True) if begun[0] == NONE else ahead
        may_lack = self._fields[key].default in (None, ()) and key not in self.kept
        return ahead._replace(kinds=[*ahead.kinds, kinds.any_of([NONE])]) if may_lack else ahead

    def to_place(self, draft: Any, begun: Sequence[str], besides: Collection[str]) -> Next:
        """Keys and their values in turn, `besides` those that have slots. Those that it must have come first."""
        words = glued(begun)
        more = Next(may_end=True)
        if words:
            key, value = (words[-1], "") if len(words) % 2 else words[-2:]
            more = self.value(draft, key, value) if key in self._fields else Next()
        if not more.may_end:
            return more
        left = [each for name, each in self._fields.items() if name not in (*besides, *words[::2])]
        needed = [each for each in left if each.required]
        return Next([*more.kinds, kinds.any_of(each.name for each in needed or left)], not needed, "key")

    def value(self, draft: Any, key: str, begun: str) -> Next:
        """A value may be in parts, as in `3,5`, `fanatic,wp` and `smoke=8,wp=7`."""
        info, named = _but_none(self._fields[key].type), self.named.get(key)
        if isinstance(info, inspect.VarTupleType):
            ahead = _list(draft, named or _kinds_of(info.item_type), begun)
        elif isinstance(info, inspect.TupleType) and not named:
            ahead = _row(info, begun)
        elif isinstance(info, inspect.StructType):
            ahead = _table(info, begun)
        else:
            ahead = Next(may_end=True) if begun else Next(named or _kinds_of(info))
        return ahead._replace(topic=key)


def one_word(words: str) -> str:
    return words.replace(" ", "_")


def _list(draft: Any, items: Sequence[Kind[Any]], begun: str) -> Next:
    if not begun:
        return Next(items)
    listed = (word for kind in items if kind.values for word in kind.values(draft))
    return Next([kinds.any_of(f",{word}" for word in listed if word not in begun.split(","))], may_end=True)


def _row(info: inspect.TupleType, begun: str) -> Next:
    *before, last = begun.split(",")
    if not last:
        return Next(_kinds_of(info.item_types[len(before)]))
    return Next([kinds.any_of([","])]) if len(before) + 1 < len(info.item_types) else Next(may_end=True)


def _table(info: inspect.StructType, begun: str) -> Next:
    keys = [item.partition("=")[0] for item in begun.split(",")]
    if begun.endswith("="):
        return Next(next(_kinds_of(each.type) for each in info.fields if each.name == keys[-1]))
    left = (f"{',' if begun else ''}{each.name}=" for each in info.fields if each.name not in keys)
    return Next([kinds.any_of(left)], may_end=bool(begun))


def _but_none(info: inspect.Type) -> inspect.Type:
    members = [each for each in getattr(info, "types", ()) if not isinstance(each, inspect.NoneType)]
    return members[0] if len(members) == 1 else info


def _kinds_of(info: inspect.Type) -> list[Kind[Any]]:
    match info:
        case inspect.UnionType():
            return [kind for each in info.types if not isinstance(each, inspect.NoneType) for kind in _kinds_of(each)]
        case inspect.LiteralType():
            return [kinds.any_of(one_word(str(value)) for value in info.values)]
        case inspect.BoolType():
            return [YES_OR_NO]
        case inspect.IntType(ge=int(least), le=int(most)) if most - least < LONGEST_LIST_OF_NUMBERS:
            return [kinds.numbered(*range(least, most + 1))]
        case inspect.IntType() | inspect.FloatType():
            return [replace(kinds.number(), least=info.ge)]
    return [_TEXT]
