"""The draft that ASL's rules work on: its units and Locations by name, its dice, and its secrets."""

from collections.abc import Sequence
from itertools import count
from typing import get_args

from msgspec.structs import replace

from gunflash_engine.asl import secrecy
from gunflash_engine.asl.rolls import DR, ROLLS, UNEVENTFUL
from gunflash_engine.dice import Dice, Tray
from gunflash_engine.draft import Draft, E
from gunflash_engine.order import Order, spelling
from gunflash_engine.refusal import Refused
from gunflash_events.asl.unit import Status, Unit
from gunflash_events.asl.units import MarkRemoved, UnitMarked
from gunflash_events.base import Event, Modifier
from gunflash_events.common import RulingDue
from gunflash_events.errors import Unusable, nearest
from gunflash_projections.asl import hexes
from gunflash_projections.asl.board import Board
from gunflash_projections.asl.hexmap import HexMap, Location
from gunflash_projections.asl.state import AslState
from gunflash_projections.asl.weather import Weather
from gunflash_projections.history import History

_DRAWS_SNIPERS = ("ift", "th", "mc")
_SNIPER_PHASES = ("PFPh", "MPh", "DFPh", "AFPh")


class Turn(Draft[AslState]):
    """A `Unit` is a frozen value, so after an event about it, read it again with `now`."""

    rolls = ROLLS
    uneventful = UNEVENTFUL
    statuses = get_args(Status)

    def __init__(
        self, history: History[AslState], tip: int, seq: int, order: Order, tray: Tray, viewer: str | None = None
    ) -> None:
        super().__init__(history, tip, seq, order, tray, viewer)
        self.state.board.viewer = None  # a dry run on a side's view keeps the units that go out of its sight
        self._assumed_floors: list[str] = []

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def map(self) -> HexMap:
        return self.state.board.map

    @property
    def weather(self) -> Weather:
        return self.state.weather

    # Names

    def find(self, word: str) -> Unit | None:
        """The unit of that id, if whoever gives the order knows of it."""
        return next((unit for unit in self._known() if unit.id.casefold() == word.casefold()), None)

    def unit(self, word: str) -> Unit:
        if not (unit := self.find(word)):
            if self.state.scenario.tracking == "counters":
                hint = "'place', 'remove' and 'note' record the rest" if "@" in word else "write SIDE@HEX in its place"
                raise Unusable(f"This game tracks no units, so '{word}' cannot do that: {hint}.")
            raise Unusable(f"There is no unit '{word}'.{nearest(word, self.known_ids())}")
        return unit

    def stack(self, word: str) -> list[Unit]:
        """The units of `g1+l1`. They are one side's, and in play."""
        units = [self.unit(name) for name in word.split("+")]
        for unit in units:
            if units.count(unit) > 1:
                raise Unusable(f"{unit.id} is named twice.")
            if unit.side != units[0].side:
                raise Refused("gunflash.view", f"{units[0].id} and {unit.id} are on different sides.")
            if not unit.in_play:
                raise Refused("A3", f"{unit.id} is no longer in play. 'set' or 'undo' can bring it back.")
        return units

    def actor(self) -> Unit:
        """The one unit, on the board, that the order is given to."""
        unit, *others = self.stack(self.order.actor)
        if others:
            raise self.order.misread(f"'{self.order.verb}' is for one unit at a time.")
        self.place_of(unit)
        return unit

    def now(self, unit: Unit) -> Unit:
        return self.board.units[unit.id]

    def place_of(self, unit: Unit) -> Location:
        if unit.at is None:
            raise Refused("A2.5", f"{unit.id} is not on the board.")
        return self.map[unit.at]

    def location(self, word: str) -> Location:
        """A word that can only be a Location."""
        try:
            at = self.map.find(word.removeprefix("@"))
        except Unusable as error:
            raise Unusable(f"{error}{self.order.near_option(word)}") from None
        if at.floor > self.map.floors(at.hex):
            self.notice(f"{at.name} is taken to exist, since the scenario's map.floors says nothing of that hex.")
            self.board.assume_floor(at.name)
            self._assumed_floors.append(at.name)
        return at

    def spot(self, word: str) -> Location:
        """A Location, named outright or by a unit or "?" in it. A unit wins over a hex of the same name."""
        if mask := self.state.masks.counters.get(word):
            return self.map[mask.at]
        if unit := self.find(word):
            if not unit.in_play and not self.map.parse(word):
                raise Refused("A3", f"{unit.id} is no longer in play.")
            if self.map.parse(word):
                self.notice(f"'{word}' is taken as the unit {unit.id}; @{word.upper()} is the hex.")
            return self.place_of(unit)
        if not any(parse(word.removeprefix("@")) for parse in (self.map.parse, hexes.parse)):
            hint = self.order.near_option(word) or nearest(word, self.known_ids())
            raise Unusable(f"'{word}' is neither a unit nor a hex.{hint}")
        return self.location(word)

    def target(self, word: str) -> Location:
        """The `spot` of an attack. A friend's id there is a slip, unless it is in Melee, and would waste the shot."""
        if (unit := self.find(word)) and unit.side == self.side and unit.at and not unit.is_("melee"):
            hex_ = f", or @{word.upper()} for that hex" * bool(self.map.parse(word))
            raise Unusable(f"{unit.id} is on the firer's own side. Write @{unit.at} for its Location{hex_}.")
        return self.spot(word)

    def side_of(self, actor: str) -> str:
        if "@" in actor[1:]:
            if self.state.scenario.tracking != "counters":
                raise Unusable(
                    f"A side and a place, as in '{actor}', stand in for a unit only with tracking = \"counters\"."
                )
            return self.named_side(actor.partition("@")[0])
        if self.is_side(actor):
            return self.named_side(actor)
        return self.unit(actor.partition("+")[0]).side

    def is_side(self, word: str) -> bool:
        return spelling(word) in map(spelling, self.state.scenario.sides)

    def fresh_id(self, stem: str) -> str:
        taken = {name.casefold() for name in self.board.units}
        return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)

    def known_ids(self) -> list[str]:
        return [unit.id for unit in self._known()]

    def _known(self) -> list[Unit]:
        secret = self.state.masks.secret
        return [u for u in self.board.units.values() if self.viewer in (None, u.side) or u.id not in secret]

    # Dice

    def dice_named(self, purpose: str, unit: str | None) -> Dice:
        if unit and not self.map.parse(unit):
            self.unit(unit)
        if purpose == "placement" and "1" in self.order.words:
            return Dice(1)  # E1.922: method 1 rolls only a direction
        return super().dice_named(purpose, unit)

    def one_die(
        self,
        purpose: str,
        rule: str,
        by: str,
        of: str | None = None,
        stakes: str = "",
        drm: Sequence[Modifier] = (),
        *,
        about: Unit | None = None,
    ) -> int:
        """`of` becomes part of the roll's name. A roll `about` a secret unit is as secret."""
        return self.roll(purpose, rule, by, unit=of, stakes=stakes, modifiers=drm, seen_by=self._owner(about))[0]

    def two_dice(
        self,
        purpose: str,
        rule: str,
        by: str,
        of: str | None = None,
        stakes: str = "",
        drm: Sequence[Modifier] = (),
        *,
        about: Unit | None = None,
    ) -> DR:
        """A DR, which may be one that wakes the enemy's sniper (A14.1)."""
        roll = DR(*self.roll(purpose, rule, by, unit=of, stakes=stakes, modifiers=drm, seen_by=self._owner(about)))
        enemy, rolled = self.state.opponent(by), self.events[-1]
        exposed = purpose in _DRAWS_SNIPERS and self.phase in _SNIPER_PHASES and rule != "C1.5"
        if exposed and roll.total == self.state.sides.san.get(enemy) and rolled.visible_to(enemy):
            self._keep_dice(RulingDue("a sniper's dr", enemy, rule="A14.1", causes=(rolled.seq,)))
        return roll

    def select(self, units: Sequence[Unit], count: int = 1) -> list[Unit]:
        """A.9, Random Selection: the highest dice are picked, and all that tie with them."""
        picked = self.pick([unit.id for unit in units], "A.9", count, units[0].side) if units else []
        return [unit for unit in units if unit.id in picked]

    def pick(self, names: Sequence[str], rule: str, count: int = 1, by: str | None = None) -> list[str]:
        if len(names) <= count:
            return list(names)
        dice = {
            name: self.one_die("select", rule, by or self.attacker, name, "the highest is picked") for name in names
        }
        return [name for name in names if dice[name] >= sorted(dice.values())[-count]]

    def _owner(self, unit: Unit | None) -> tuple[str, ...] | None:
        return (unit.side,) if unit and unit.id in self.state.masks.secret else None

    def _keep_dice(self, event: Event) -> None:
        """Emit an aside, and leave the dice just thrown for the verdict that follows it."""
        fresh, self._fresh_rolls = self._fresh_rolls, []
        self.emit(event)
        self._fresh_rolls = fresh

    # Events

    def audience(self, event: Event) -> tuple[str, ...] | None:
        return secrecy.audience(self.state, event)

    def emit(self, event: E) -> E:
        for at in self._assumed_floors:
            if any(getattr(event, key, None) == at for key in ("at", "to", "target")):
                event = replace(event, assumed=True)
        event = super().emit(event)
        for unit in secrecy.subjects(self.state, event):
            secrecy.settle(self, unit)
        return event

    def mark(self, unit: Unit, status: Status, rule: str) -> None:
        if not self.now(unit).is_(status, "eliminated"):
            self.emit(UnitMarked(unit.id, status, rule=rule))

    def unmark(self, unit: Unit, status: Status, rule: str) -> None:
        if self.now(unit).is_(status):
            self.emit(MarkRemoved(unit.id, status, rule=rule))

    def remind(self, topic: str, side: str, rule: str, at: str | None = None) -> None:
        """Something is due that the players resolve and declare."""
        self.emit(RulingDue(topic, side, at, rule=rule))
