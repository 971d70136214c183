"""A word that begins an order: its forms, and the rule that carries out each."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from inspect import get_annotations
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gunflash_engine.kit.command import Command, Grammar
from gunflash_engine.kit.draft import D, Draft
from gunflash_projections.state import State

C = TypeVar("C", bound=Command)

FULL_RULES_SINCE = 2


class Form(Struct, Generic[D], frozen=True, eq=False):
    grammar: Grammar
    rule: str
    carry_out: Callable[[D, Any], None]
    rolls: tuple[str, ...] | None
    """The names of the rolls that it may call for. None if that may be any of the game's."""
    declared: bool
    """It records the players' word, and any dice that they give with it."""
    offered: Callable[[D], object]
    """Whether to offer it unasked. The rules allow some orders that are seldom wanted, or not wanted yet."""
    full: bool = False
    """It is an order only under the full rules."""
    forestalls: Callable[[D], str | None] | None = None
    """The place, if any, where the order would end the other side's chance to announce something first."""

    @property
    def name(self) -> str:
        """Its rule's module and function, as in `grenades.smoke`. No other form of the game has it."""
        return f"{self.carry_out.__module__.rpartition('.')[2]}.{self.carry_out.__name__.strip('_')}"

    @property
    def usage(self) -> str:
        return self.grammar.usage

    @property
    def summary(self) -> str:
        return (self.carry_out.__doc__ or "").partition("\n")[0]


class Verb(Generic[D]):
    """`a | b` is one word with the forms of both. The plainest form comes first, and speaks for the word.

    A word that came `since` the first log format may be the name of a unit or a side in an older scenario. It is not
    reserved, and in such a game it is the name.
    """

    def __init__(self, forms: tuple[Form[D], ...], since: int = 1) -> None:
        self.name, self.forms, self.since = forms[0].grammar.verb, forms, since

    def __or__(self, other: "Verb[D]") -> "Verb[D]":
        return Verb((*self.forms, *other.forms), min(self.since, other.since))

    @property
    def rule(self) -> str:
        return self.forms[0].rule

    @property
    def has_actor(self) -> bool:
        return self.forms[0].grammar.actor is not None

    def form_of(self, draft: D) -> Form[D]:
        """The last that the draft's order fits."""
        for form in self.forms[:0:-1]:
            if form.grammar.fits(draft):
                return form
        return self.forms[0]

    def forms_in(self, state: State) -> list[Form[D]]:
        """Those that a game has rules and actors for. A tracker has no units, and no other game has stand-ins."""
        forms = (form for form in self.forms if state.full or not form.full)
        return [form for form in forms if not form.grammar.actor or form.grammar.actor.kind.exists(state)]

    def is_in(self, state: State) -> bool:
        return state.full or not all(form.full for form in self.forms)


class _Listed(Verb[D]):
    def __init__(self, name: str, find: Callable[[], Verb[Any]], *, full: bool) -> None:
        self.name, self._find, self._full = name, find, full

    def is_in(self, state: State) -> bool:
        return state.full or not self._full

    @cached_property
    def forms(self) -> tuple[Form[D], ...]:  # type: ignore[override]
        return self._find().forms

    @cached_property
    def since(self) -> int:  # type: ignore[override]
        return self._find().since


_Finders = Mapping[str, Callable[[], Verb[D] | Verb[Draft[Any]]]]


class Vocabulary(Generic[D]):
    """A large game's verbs. The rules of one are looked up, and so loaded, only when more than its name is wanted."""

    def __init__(self, *, in_every_game: _Finders[D], only_if_full: _Finders[D]) -> None:
        self.verbs: Mapping[str, Verb[D]] = {
            name: _Listed(name, find, full=name in only_if_full)
            for name, find in {**in_every_game, **only_if_full}.items()
        }

    def named(self, *words: str) -> tuple[Verb[D], ...]:
        """Each argument has one word, or several with spaces between them."""
        return tuple(self.verbs[word] for some in words for word in some.split())


def never(_: object) -> bool:
    return False


def always(_: object) -> bool:
    return True


def verb(
    word: str,
    rule: str,
    *,
    rolls: Iterable[str] | None = (),
    declared: bool = False,
    offered: Callable[[Any], object] | None = None,
    since: int = 1,
    full: bool = False,
    forestalls: Callable[[Any], str | None] | None = None,
) -> Callable[[Callable[[D, C], None]], Verb[D]]:
    """Make a rule an order. Its slots are those of the command that its `order` is annotated with.

    The first line of its docstring is its help. A `declared` order is not offered, unless `offered` says when.
    """

    def declare(carry_out: Callable[[D, C], None]) -> Verb[D]:
        grammar = Grammar(word, get_annotations(carry_out, eval_str=True)["order"])
        names = None if rolls is None else tuple(dict.fromkeys(rolls))
        when = offered or (never if declared else always)
        form = Form(grammar, rule, carry_out, names, declared, when, full, forestalls)
        return Verb((form,), max(since, FULL_RULES_SINCE) if full else since)

    return declare
