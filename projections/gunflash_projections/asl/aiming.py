"""How each Gun has turned and fired."""

from typing import NamedTuple

from msgspec import field

from gunflash_events.asl import gunnery, units
from gunflash_events.common import PhaseBegan
from gunflash_projections.fold import Projection, on, resets_on


class Swing(NamedTuple):
    """The latest turn of a hull or a turret, and the weapons that have `paid` Case A for it."""

    hexspines: int
    paid: frozenset[str] = frozenset()
    by_a_side: bool = False


class Aiming(Projection):
    """`fixed` has the phase of this Player Turn in which each unit's Covered Arc was fixed, `hull_fixed` the vehicles
    whose VCA alone is fixed in this phase, and `ended` the phase in which each turned without firing.

    `duels` has each party to each Gun Duel of this MPh, in pairs. `unspotted` has each mortar that has lost its
    Spotter, with the sides whose MPh has begun since. `depleted` has each weapon with each round that it has used up.
    """

    hulls: dict[str, Swing] = field(default_factory=dict)
    turrets: dict[str, Swing] = field(default_factory=dict)
    fixed: dict[str, str] = field(default_factory=dict)
    hull_fixed: set[str] = field(default_factory=set)
    ended: dict[str, str] = field(default_factory=dict)
    duellists: set[str] = field(default_factory=set)
    duels: list[str] = field(default_factory=list)
    spotters: dict[str, str] = field(default_factory=dict)
    unspotted: dict[str, frozenset[str]] = field(default_factory=dict)
    depleted: set[tuple[str, str]] = field(default_factory=set)

    @resets_on(PhaseBegan)
    def _begin(self) -> None:
        self.hulls, self.turrets, self.hull_fixed, self.duellists, self.duels = {}, {}, set(), set(), []

    @on("MPh")
    def _let_spotters_be_named(self, event: PhaseBegan) -> None:
        for mortar in self.unspotted:
            self.unspotted[mortar] |= {event.attacker}

    @resets_on("RPh")
    def _new_player_turn(self) -> None:
        self.fixed, self.ended = {}, {}

    @on(gunnery.WeaponsTrained)
    def _train(self, event: gunnery.WeaponsTrained) -> None:
        if event.hull:
            self.hulls[event.unit] = Swing(event.hull)
        if event.turret:
            self.turrets[event.unit] = Swing(event.turret, by_a_side=event.by_a_side)
        for swings in (self.hulls, self.turrets):
            if swing := swings.get(event.unit):
                swings[event.unit] = swing._replace(paid=swing.paid.union(event.weapons))

    @on(gunnery.ArcFixed)
    def _fix(self, event: gunnery.ArcFixed, phase: str) -> None:
        if event.hull_only:
            self.hull_fixed.add(event.unit)
        else:
            self.fixed[event.unit] = phase

    @on(gunnery.FireEnded)
    def _end(self, event: gunnery.FireEnded, phase: str) -> None:
        self.ended[event.unit] = phase

    @on(gunnery.DuelSought)
    def _seek(self, event: gunnery.DuelSought) -> None:
        self.duellists.add(event.unit)

    @on(gunnery.DuelDrawn)
    def _draw(self, event: gunnery.DuelDrawn) -> None:
        self.duels.append(event.unit)

    @on(gunnery.SpotterNamed)
    def _spot(self, event: gunnery.SpotterNamed) -> None:
        self.spotters[event.unit] = event.other
        self.unspotted.pop(event.unit, None)

    @on(units.UnitBroke, units.UnitEliminated)
    def _lose_spotter(self, event: units.UnitBroke | units.UnitEliminated) -> None:
        for mortar in [mortar for mortar, spotter in self.spotters.items() if spotter == event.unit]:
            del self.spotters[mortar]
            self.unspotted[mortar] = frozenset()

    @on(units.AmmoDepleted)
    def _deplete(self, event: units.AmmoDepleted) -> None:
        self.depleted.add((event.unit, event.ammo))
