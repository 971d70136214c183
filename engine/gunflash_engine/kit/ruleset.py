"""What a game gives the core, and the register of games."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic

from msgspec import Struct, field

from gunflash_engine.kit.cardboard import Cardboard, Outcome
from gunflash_engine.kit.chronicle import Chronicle
from gunflash_engine.kit.document import Document
from gunflash_engine.kit.draft import D, S
from gunflash_engine.kit.kinds import Kind
from gunflash_engine.kit.limits import Limit
from gunflash_engine.kit.moments import Moments
from gunflash_engine.kit.order import one_of
from gunflash_engine.kit.phases import SequenceOfPlay
from gunflash_engine.kit.reports import Audit, Odds, Position, Presence, Sight, Surroundings, Traced
from gunflash_engine.kit.umpiring import Umpiring
from gunflash_engine.kit.verb import Form
from gunflash_events.base import Event
from gunflash_events.common import Continuation, DecisionOwed
from gunflash_events.line import Decoder, decoder
from gunflash_events.scenario import GameCreated
from gunflash_projections.board_reader import BoardReader
from gunflash_projections.history import History
from gunflash_projections.sketch import Sketch
from gunflash_projections.state import State

GAMES = {
    "asl": "gunflash_engine.asl",
    "infinity": "gunflash_engine.infinity",
    "lasergrenadiers": "gunflash_engine.lasergrenadiers",
    "vasl": "gunflash_engine.vasl",
}


class Ruleset(Struct, Generic[S, D], frozen=True, dict=True):
    """One game. Its package has a module `ruleset` with a `RULESET`, and a folder `catalogue`."""

    name: str
    events: tuple[type[Event], ...]
    draft: type[D]
    sequence: SequenceOfPlay[D]
    read: Callable[[Document], tuple[GameCreated, Callable[[D], None]]]
    """Check a scenario. Gives its first event, and the step that puts its pieces on the table."""
    blank: Callable[[Any, str | None, BoardReader], S]
    """The state before any event, for a scenario, a viewer and a reader of boards."""
    position: Callable[[S], Position]
    sketch: Callable[[S], Sketch]
    sight: Callable[[D, str, str, str | None], Sight]
    """From one word to another, for a kind of attack. It reads the draft and emits nothing."""
    actors: Callable[[S], Iterable[str]]
    """The pieces that the state's viewer can give orders to."""
    reserved: Collection[str] = ()
    """The words besides its verbs that cannot be a unit's id. It never grows: a stored scenario may use any other."""
    continuations: Mapping[type[Continuation], Callable[[], Callable[[D, Any, str | None], None]]] = field(
        default_factory=dict
    )
    """Each gives the rule that goes on from it: with the continuation, and the choice if it was the one that asked."""
    upgraded: Callable[[DecisionOwed], DecisionOwed] = lambda owed: owed
    """A decision that a format 1 log owes, as it would be written now."""
    option: Callable[[D, DecisionOwed, str], str] = lambda _draft, _owed, word: word
    """The option that a player means by a word which may not be one of those listed."""
    fact: Callable[[D, list[str]], tuple[object, str] | None] = lambda *_: None
    """The answer and its rule, for a claim of a kind that only this game has."""
    facts_of_a_place: Sequence[str] = ()
    """The first words of such claims, which a place then follows."""
    spot: Kind[Any] | None = None
    """A piece or a place, as an end of a LOS. Its `shown` finds any word on the picture, if it is there."""
    cost_unit: Callable[[D], str] = lambda _: ""
    """What the draft's actor pays for a move in."""
    picture: Callable[[S], str] | None = None
    """The position as an SVG document."""
    odds: Callable[[D], Odds] | None = None
    """The exact chances of the order that is open. It reads the draft and emits nothing."""
    odds_of: Callable[[History[S], Sequence[str], str | None], Odds] | None = None
    """Those of the last of some orders that are not yet given, on a viewer's history."""
    paced_odds_of: Callable[[History[S], str, str | None, bool, Callable[[], object]], Odds] | None = None
    """Of one order, and if `brief` only what its own dice decide. The last argument is called before each trial."""
    presences: Callable[[D, str], Iterable[Presence | Traced]] = lambda *_: ()
    """What smokes, lights or dusts the place that a word names."""
    surroundings: Callable[[D, str], Surroundings] | None = None
    """All that is in that place, if there is more to tell than its `presences`."""
    cardboard: Callable[[S], Cardboard | None] = lambda _: None
    """What a position has on the real table, in a game that is only tracked beside one."""
    tracked_orders: Callable[[S], Sequence[tuple[Form[D], str]]] = lambda _: ()
    """Those that are commonly given there now, each with its likeliest side."""
    tracked_outcome: Callable[[S, Sequence[Event]], Outcome] = lambda *_: Outcome()
    evidence: Callable[[History[S]], Audit] | None = None
    """For a game whose log holds no orders to judge: what its audit reports instead."""
    variants: Callable[[S], Mapping[str, S]] = lambda _: {}
    """The same position under the game's other editions, by name."""
    legs: Callable[[D], list[str]] = lambda _: []
    """The draft's order as several, if in double-blind play the other side may react between them."""
    umpiring: Callable[[], Umpiring[S]] = Umpiring
    """What else the umpire of a double-blind game must know."""

    chronicle: Callable[[], Chronicle[S]] = Chronicle
    """Its losses and kinds of event, for the log and the reports."""
    limits: Callable[[type[Event] | None], Sequence[Limit]] = lambda _: ()
    """The tests that say when a rule which is left to the players could change a ruling: all, or on a kind of event."""
    scenario_tables: Callable[[Sequence[Event]], dict[str, Any]] | None = None
    """The keys of the scenario that a log's opening events came from."""
    moments: Callable[[], Moments[S]] | None = None
    """How any position of it is written as a scenario."""
    atmosphere: Callable[[History[S], Event], Iterable[Any]] = lambda *_: ()
    """For `why`: links to the light and weather that an event was ruled under."""

    @cached_property
    def decoder(self) -> Decoder:
        return decoder(self.events, self.continuations)


AnyRuleset = Ruleset[Any, Any]


def late(module: str, function: str) -> Callable[..., Any]:
    """A part of a ruleset that most commands never call, and so is imported only when one does."""
    found = cache(lambda: getattr(import_module(module), function))
    return lambda *arguments: found()(*arguments)


@cache
def ruleset_named(name: str) -> AnyRuleset:
    package = GAMES[one_of(name, "a ruleset that this Gunflash knows", GAMES)]
    ruleset: AnyRuleset = import_module(f"{package}.ruleset").RULESET
    return ruleset


def ruleset_of(state: State) -> AnyRuleset:
    return ruleset_named(state.scenario.ruleset)
