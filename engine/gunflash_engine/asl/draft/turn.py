"""The draft that ASL's rules work on."""

import re
from collections.abc import Collection
from typing import ClassVar, get_args

from msgspec.structs import replace

from gunflash_engine.asl.draft import names, secrecy
from gunflash_engine.asl.draft.tables import Triggers
from gunflash_engine.asl.facts import riding
from gunflash_engine.asl.facts.rolls import ROLLS, UNEVENTFUL
from gunflash_engine.kit.dice import Dice, Tray
from gunflash_engine.kit.draft import Draft, E
from gunflash_engine.kit.order import Order
from gunflash_events.asl.combat import FireResolved, ToHitResolved
from gunflash_events.asl.ground import FloorSupposed
from gunflash_events.asl.mounts import Arm
from gunflash_events.asl.movement import MovementSpent, UnitMoved
from gunflash_events.asl.night import HexScouted
from gunflash_events.asl.searching import MoppedUp
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import MarkRemoved, UnitAmended, UnitEvent, UnitMarked
from gunflash_events.base import Event
from gunflash_events.common import ReasonGiven, RulingDue
from gunflash_events.errors import Unusable
from gunflash_projections.asl.board import Board
from gunflash_projections.asl.map import doubts
from gunflash_projections.asl.map.hexmap import HexMap, Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.asl.weather import Weather
from gunflash_projections.history import History

_PROBES = (UnitMoved, MovementSpent, FireResolved, ToHitResolved, HexScouted, MoppedUp)
_LARGEST_PILE = 1000
_ARM = re.compile(rf"-({'|'.join(get_args(Arm))})$", re.IGNORECASE)
"""A roll for one of a vehicle's weapons is named like `select:v1-cmg`."""


class Turn(Draft[AslState]):
    """A `Unit` is a frozen value, so after an event about it, read it again with `now`."""

    rolls = ROLLS
    uneventful = UNEVENTFUL
    statuses = get_args(Status)
    triggers: ClassVar[Triggers["Turn"]]
    """The tables of `asl/triggers.py`, through which a rule reaches those in the layers above its own."""

    def __init__(
        self, history: History[AslState], tip: int, seq: int, order: Order, tray: Tray, viewer: str | None = None
    ) -> None:
        super().__init__(history, tip, seq, order, tray, viewer)
        self.state.board.viewer = None  # a dry run on a side's view keeps the units that go out of its sight
        self.verbatim = False
        """True while an `exact` start is laid out. All that would follow from its events is stated with them."""
        self.selecting = 0, 0
        """For the odds: how many dice the latest Random Selection has, and how many of them it picks."""

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def map(self) -> HexMap:
        return self.state.board.map

    @property
    def weather(self) -> Weather:
        return self.state.weather

    def now(self, unit: Unit) -> Unit:
        return self.state.board.units[unit.id]

    def place_of(self, unit: Unit) -> Location:
        return names.place_of(self, unit)

    def mark(self, unit: Unit, status: Status, rule: str) -> None:
        if not self.now(unit).is_(status, "eliminated"):
            self.emit(UnitMarked(unit.id, status, rule=rule))

    def unmark(self, unit: Unit, status: Status, rule: str) -> None:
        if self.now(unit).is_(status):
            self.emit(MarkRemoved(unit.id, status, rule=rule))

    def emit(self, event: E) -> E:
        """Log an event, and apply the rules that `triggers` lists after it."""
        if isinstance(event, UnitAmended) and secrecy.as_shown(self.state, event.piece) != event.piece:
            secrecy.amend(self, event)
            return event
        if (self.supposed and self._is_on_supposed_floor(event)) or self._is_at_a_thrown_rider(event):
            event = replace(event, assumed=True)
        if isinstance(event, UnitMoved) and event.to and doubts.is_assumed(self.map, self.map[event.to].hex):
            event = replace(event, assumed=True)
        event = super().emit(event)
        for when, rule in () if self.verbatim else self.triggers.following(type(event)):
            if not when or when(self):
                rule(self, event)
        return event

    def finish(self) -> None:
        for rule in self.triggers.after_order:
            rule(self)

    def is_a_name(self, word: str) -> bool:
        return super().is_a_name(word) or names.find(self, word) is not None

    def notice(self, text: str) -> None:
        """Tell the player something, unless it would name a secret unit of the enemy's."""
        if not secrecy.gives_away(self.state, self.viewer, text, self.order.text):
            super().notice(text)

    def answers(self, event: Event, due: RulingDue) -> bool:
        """A fact that the players declare of a unit settles a reminder that names it, as `set` does a replacement."""
        if not event.from_players or not isinstance(event, UnitAmended | UnitEvent):
            return False
        unit = self.board.units.get(event.piece.id if isinstance(event, UnitAmended) else event.unit)
        if not unit or (unit.side, unit.at) != (due.side, due.at):
            return False
        return bool(re.search(rf"(?<![\w'-]){re.escape(unit.id)}(?![\w-])", due.topic))

    def audience(self, event: Event) -> tuple[str, ...] | None:
        if isinstance(event, ReasonGiven) and self.side:
            return (self.side,) if secrecy.names_own_secret(self.state, self.side, event.text) else None
        return secrecy.audience(self.state, event)

    def keepers_of(self, names: Collection[str]) -> tuple[str, ...] | None:
        secret = (self.board.units[name] for name in names if name in self.state.masks.secret)
        return next(((unit.side,) for unit in secret), None)

    def has_probed(self) -> bool:
        """See `session.commitment`: a step, or an attack's result, may have met what is hidden."""
        return any(isinstance(event, _PROBES) for event in self.events)

    def side_of(self, actor: str) -> str:
        return names.side_of(self, actor)

    def dice_named(self, purpose: str, unit: str | None) -> Dice:
        if unit and not self.map.parse(unit) and not names.may_come(self, unit):
            names.unit(self, unit if names.find(self, unit) else _ARM.sub("", unit))
        if purpose == "placement" and "1" in self.order.words:
            return Dice(1)  # E1.922: method 1 rolls only a direction
        if purpose == "chit":
            self._check_chits()
            return Dice(1, _LARGEST_PILE)  # C1.21: the rule holds it to the chits that are left
        return super().dice_named(purpose, unit)

    def _check_chits(self) -> None:
        for typed in self.order.rolls:
            if typed.purpose == "chit" and (len(typed.dice) != 1 or typed.dice[0] < 1):
                how = "a chit is one number, from 1 to the chits left in the pile, the black ones first"
                raise Unusable(f"'{typed}' is not possible: {how}.")

    def _is_at_a_thrown_rider(self, event: Event) -> bool:
        """D6.24 lets the DEFENDER fire at a Rider who Bails Out, and does not say if that reaches its vehicle."""
        if not isinstance(event, FireResolved | ToHitResolved) or self.side != self.defender:
            return False
        return event.target == riding.thrown_off_in(self.state)

    def _is_on_supposed_floor(self, event: Event) -> bool:
        floors = [supposed.at for supposed in self.supposed if isinstance(supposed, FloorSupposed)]
        return any(getattr(event, key, None) in floors for key in ("at", "to", "target"))
