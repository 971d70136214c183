import sys
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.dice import Dice
from gunflash_engine.kit.draft import Draft
from gunflash_engine.kit.phases import Phase, SequenceOfPlay
from gunflash_engine.kit.reports import Position, moment
from gunflash_engine.kit.ruleset import Ruleset
from gunflash_engine.kit.verb import verb
from gunflash_events import scenario
from gunflash_events.base import Event, Modifier, event_types, total
from gunflash_events.common import Continuation, DecisionOwed, DiceRolled, NoteMade
from gunflash_projections.fold import Projection, on
from gunflash_projections.state import State

LIGHT, WALK, TURN = "lanterns.light", "lanterns.walk", "lanterns.turn"


class Scenario(scenario.Scenario, frozen=True, kw_only=True):
    watch: bool = False
    motto: Annotated[str, Meta(max_length=8)] = ""


class GameCreated(scenario.GameCreated, frozen=True, tag="game_created"):
    scenario: Scenario


class Lit(Event, frozen=True, tag="lit"):
    side: str
    glow: int = 1
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self):
        return f"{self.side} lights a lantern."


class Paced(Event, frozen=True, tag="paced"):
    pace: int

    def __str__(self):
        return f"Pace {self.pace}."


class Lanterns(Projection):
    lit: list[Lit] = msgspec.field(default_factory=list)

    @on(Lit)
    def _light(self, event):
        self.lit.append(event)


@dataclass
class LanternState(State):
    lanterns: Lanterns = field(default_factory=Lanterns)


class LanternPosition(Position, frozen=True, kw_only=True):
    glows: tuple[int, ...]


class Turn(Draft):
    rolls: ClassVar = {"spark": Dice(1), "pace": Dice(1), "wind": Dice(2)}


class Glow(Continuation, frozen=True, tag="glow"):
    side: str


class Toll(Continuation, frozen=True, tag="toll"):
    pace: int


class Bare(Command, frozen=True):
    pass


class ToSide(Command, frozen=True):
    side: str = slots.actor(kinds.SIDE)


class Light(ToSide, frozen=True):
    drm: tuple[Modifier, ...] = slots.drm()


class Hide(ToSide, frozen=True):
    noisily: bool = slots.flag("noisily")


class Paces(ToSide, frozen=True):
    number: int = slots.word(kinds.whole(least=1))


@verb("light", LIGHT, rolls=("spark",))
def light(turn, order: Light):
    """Each lantern already lit makes the next easier."""
    modifiers = (*order.drm, *(Modifier(LIGHT, -1, "glow", cause=lit.seq) for lit in turn.state.lanterns.lit))
    turn.require(len(turn.state.lanterns.lit) < 2, LIGHT, "There is no oil left")
    (spark,) = turn.roll("spark", LIGHT, turn.side)
    if spark == 6:
        other = turn.state.opponent(turn.side)
        turn.emit(
            DecisionOwed(other, "glow", ("1", "-1", "ask again"), then=Glow(turn.side), may_pass=True, rule=LIGHT)
        )
    elif spark + total(modifiers) <= 3:
        turn.emit(Lit(turn.side, modifiers=modifiers, rule=LIGHT))


@verb("hide", LIGHT)
def hide(turn, order: Hide):
    """Light a lantern unseen."""
    turn.require(not turn.state.lanterns.lit, LIGHT, "The hidden lantern would show")
    turn.emit(Lit(turn.side, 9, rule=LIGHT, seen_by=(turn.side,)))
    if order.noisily:
        turn.emit(Paced(0, rule=WALK))


@verb("walk", WALK, rolls=("pace",))
def walk(turn, order: Paces):
    _walk(turn, range(1, order.number + 1))


@verb("trip", WALK, rolls=("spark", "pace"))
def trip(turn, order: Paces):
    """Cut in before a pace. The walk goes on, and is one pace longer."""
    pace = order.number
    cut = turn.interrupt(next(e for e in turn.last_order() if isinstance(e, Paced) and e.pace == pace), WALK)
    turn.roll("spark", WALK, turn.side)
    turn.tray.keep(event for event in cut if isinstance(event, DiceRolled))
    _walk(turn, range(pace, max(event.pace for event in cut if isinstance(event, Paced)) + 2))


@verb("ring", TURN, declared=True)
def ring(turn, order: Bare):
    turn.emit(NoteMade("A bell rings.", rule=TURN))


@verb("peal", TURN)
def peal(turn, order: ToSide):
    """Each side in turn is asked for a glow, and then two bells toll."""
    for side in turn.state.scenario.sides:
        turn.emit(DecisionOwed(side, "glow", ("1", "2", "ask again"), then=Glow(side), rule=LIGHT))
    for bell in Toll(1), Toll(2):
        if not turn.defers(bell):
            toll(turn, bell, None)


def toll(turn, work, _):
    turn.emit(Paced(work.pace, rule=WALK))


def _walk(turn, paces):
    for pace in paces:
        turn.emit(Paced(pace, rule=WALK))
        turn.roll("pace", WALK, turn.attacker)


def glow(turn, work, choice):
    if choice == "ask again":
        turn.emit(DecisionOwed(turn.side, "glow", ("1", "2"), then=work, rule=LIGHT))
    elif choice:
        turn.emit(Lit(work.side, int(choice), rule=LIGHT))


def watch(turn):
    if turn.state.scenario.watch:
        turn.emit(DecisionOwed(turn.defender, "glow", ("1", "ask again"), then=Glow(turn.attacker), rule=TURN))


def wind(turn):
    turn.roll("wind", TURN, turn.attacker)


RULESET = Ruleset(
    name="lanterns",
    events=event_types(sys.modules[__name__]),
    draft=Turn,
    sequence=SequenceOfPlay(
        TURN,
        Phase("setup", "Setup"),
        (
            Phase(
                "dusk",
                "Twilight",
                attacker=(light, ring),
                both=(hide, peal),
                closing=lambda: {"watch": watch, "wind": wind},
            ),
            Phase(
                "night",
                "Darkness",
                opening=lambda: {"watch": watch, "wind": wind},
                attacker=(walk,),
                defender=(trip, light),
            ),
        ),
    ),
    read=lambda document: (GameCreated(document.read(Scenario)), lambda turn: None),
    blank=LanternState,
    position=lambda state: LanternPosition(**moment(state), glows=tuple(lit.glow for lit in state.lanterns.lit)),
    sketch=lambda state: [],
    sight=None,
    actors=lambda state: (),
    continuations={Glow: lambda: glow, Toll: lambda: toll},
)
