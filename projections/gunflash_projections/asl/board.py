"""The map, and every unit on it or waiting to enter."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from msgspec import field
from msgspec.structs import replace

from gunflash_events.asl import combat, damage, fate, ground, gunnery, movement, secrets, transport
from gunflash_events.asl.midway import RosterRecalled
from gunflash_events.asl.prisoners import UNSEEN, GuardChanged, PrisonerEscorted, PrisonerFreed, PrisonerTaken
from gunflash_events.asl.scenario import GameCreated, Map
from gunflash_events.asl.unit import Status, Trait, Unit
from gunflash_events.asl.units import (
    AmmoDepleted,
    MarkRemoved,
    RallyAttempted,
    TraitGained,
    TraitLost,
    UnitAmended,
    UnitBroke,
    UnitEliminated,
    UnitMarked,
    UnitPlaced,
    UnitReduced,
    UnitReplaced,
    WeaponPassed,
)
from gunflash_events.asl.weather import WeatherChanged
from gunflash_projections.asl.map import real_boards
from gunflash_projections.asl.map.hexes import turned
from gunflash_projections.asl.map.hexmap import HexMap, Snow
from gunflash_projections.asl.roster import Roster
from gunflash_projections.board_reader import BoardReader, no_boards
from gunflash_projections.fold import Projection, on, resets_on

if TYPE_CHECKING:
    from gunflash_projections.asl.map.sightlines import Sightlines

_SHED_ON_BREAKING: tuple[Status, ...] = ("pinned", "cx", "ti", "berserk")
_KEPT_IN_CAPTIVITY: tuple[Status, ...] = ("wounded", "heroic", "reduced")


class Board(Projection):
    """In a `viewer`'s board, the other side's secret units do not exist.

    A prisoner is of no account to most rules, so only `prisoners` gives it.
    """

    viewer: str | None = None
    read_board: BoardReader | None = no_boards
    map: HexMap = field(default_factory=lambda: HexMap(Map()))
    units: Roster = field(default_factory=Roster)
    works: list[ground.Work] = field(default_factory=list)
    rulings: dict[frozenset[str], ground.LosRuled] = field(default_factory=dict)
    _carriers: set[str] = field(default_factory=set)
    _guards: set[str] = field(default_factory=set)
    _transports: set[str] = field(default_factory=set)

    @property
    def sightlines(self) -> "Sightlines":
        return real_boards.sightlines_on(self.map)

    def on_board(self, side: str | None = None) -> list[Unit]:
        placed = self.units.on_board
        return [*placed] if side is None else [unit for unit in placed if unit.side == side]

    def at(self, location: str, side: str | None = None) -> list[Unit]:
        return [unit for unit in self.units.on_board if unit.at == location and side in (None, unit.side)]

    def marked(self, status: Status) -> Sequence[Unit]:
        """All in play that have it, on the board or not, and prisoners too."""
        return self.units.by_status.get(status, ())

    def prisoners(self, at: str | None = None, *, of: str | None = None) -> list[Unit]:
        """All of them; or those in a Location, or those `of` one guard."""
        if not self._guards or (of and of not in self._guards):
            return []
        held = [unit for unit in self.units.values() if unit.guard and unit.in_play]
        return [unit for unit in held if at in (None, unit.at) and of in (None, unit.guard)]

    def carried_by(self, carrier: str) -> list[Unit]:
        """A unit's weapons, or what a Cloaking counter stands for."""
        if carrier not in self._carriers:
            return []
        units = self.units.values()
        return [unit for unit in units if (unit.held_by == carrier or unit.cloak == carrier) and unit.in_play]

    @property
    def has_carried(self) -> bool:
        """Whether any unit has ever been aboard a vehicle."""
        return bool(self._transports)

    def aboard(self, vehicle: str) -> list[Unit]:
        """Its Passengers or Riders. They are `at` its Location too."""
        return [unit for unit in self._cargo(vehicle) if not unit.weapon]

    def towed_by(self, vehicle: str) -> Unit | None:
        """A Gun in tow is `aboard` its vehicle, and held by nobody."""
        return next((unit for unit in self._cargo(vehicle) if unit.weapon), None)

    def borne_by(self, carrier: str) -> list[Unit]:
        """All that goes where it goes: what it carries, those aboard it and a Gun in tow."""
        return self.carried_by(carrier) + self._cargo(carrier)

    def copy(self) -> Self:
        twin = super().copy()
        twin.units = self.units.copy()
        return twin

    def work(self, location: str | None, *types: ground.WorkType) -> ground.Work | None:
        return next((work for work in self.works if work.at == location and work.type in types), None)

    def do_without_artwork(self) -> None:
        """Take the terrain of real boards to fill its hexes. That is fit for showing, and not for a ruling."""
        self.read_board = None
        self._lay(self.map.plan, self.map.month, self.map.snow)

    def _cargo(self, vehicle: str) -> list[Unit]:
        if vehicle not in self._transports:
            return []
        return [unit for unit in self.units.values() if unit.aboard == vehicle and unit.in_play]

    def _assume_floor(self, location: str) -> None:
        """Make a floor that nobody stated a part of its hex. The building is no higher an obstacle for it."""
        at = self.map[location]
        if at.floor and not self.map.floors_stated(at.hex) and at not in self.map.stack(at.hex):
            plan = self.map.plan
            floors = {**plan.assumed_floors, at.floor: (*plan.assumed_floors.get(at.floor, ()), self.map.name(at.hex))}
            plan = replace(plan, assumed_floors=floors)
            self._lay(plan, self.map.month, self.map.snow)

    def _lay(self, plan: Map, month: int | None, snow: Snow = "none") -> None:
        self.map = HexMap(plan, month, snow, self.read_board)

    def _change(self, name: str, **changes: Any) -> None:
        self.units[name] = replace(self.units[name], **changes)

    def _mark(self, name: str, add: tuple[Status, ...] = (), remove: tuple[Status, ...] = ()) -> None:
        unit, changed = self.units[name], add + remove
        self.units[name] = replace(unit, status=(*[status for status in unit.status if status not in changed], *add))
        if "entrenched" in changed and not unit.guard:
            self._share_cover(name)

    def _set_trait(self, name: str, trait: Trait, *, held: bool) -> None:
        others = tuple(each for each in self.units[name].traits if each != trait)
        self._change(name, traits=(*others, trait) if held else others)

    def _stow(self, name: str, vehicle: str | None) -> None:
        """Put a unit aboard, or take it off. A Gun makes it `towing`; a mortar of up to 107mm does not (C10.1)."""
        unit = self.units[name]
        self._change(name, aboard=vehicle)
        self._transports.update(filter(None, [vehicle]))
        trails = unit.type == "gun" or (unit.type == "mortar" and (unit.caliber or 0) > 107)
        for each in (unit.aboard, vehicle) if trails else ():
            if each and each in self.units:
                self._set_trait(each, "towing", held=each == vehicle)

    def _bring(self, carrier: str, to: str | None) -> None:
        for load in self.borne_by(carrier):
            self.units[load.id] = replace(load, at=to)
            self._bring(load.id, to)
        self._escort(carrier, to)

    def _escort(self, guard: str, to: str | None) -> None:
        if guard in self._guards:
            for prisoner in self.prisoners(of=guard):
                self._change(prisoner.id, at=to)
            self._share_cover(guard)

    def _share_cover(self, guard: str) -> None:
        """A20.51: prisoners are entrenched if their guard is."""
        for prisoner in self.prisoners(of=guard):
            dug_in = guard in self.units and self.units[guard].is_("entrenched")
            self._mark(prisoner.id, add=("entrenched",) if dug_in else (), remove=("entrenched",))

    def _exit(self, name: str) -> None:
        for load in (*self.borne_by(name), *self.prisoners(of=name)):
            self._exit(load.id)
        self._mark(name, add=("exited",))

    def _post_guard(self, prisoner: str, guard: str) -> None:
        self._change(prisoner, guard=guard)
        self._guards.add(guard)
        self._share_cover(guard)

    def _disarm(self, name: str, *becomes: Status) -> None:
        kept = (status for status in self.units[name].status if status in _KEPT_IN_CAPTIVITY)
        self._change(name, status=(*kept, *becomes), fired=None, guard=None, aboard=None)

    @on(GameCreated)
    def _create(self, event: GameCreated) -> None:
        self._lay(event.scenario.map, event.scenario.month)

    @on(WeatherChanged)
    def _snow(self, event: WeatherChanged) -> None:
        if "deep snow" in event.weather:
            self._lay(self.map.plan, self.map.month, "deep")
        elif "ground snow" in event.weather or self.map.snow != "none":
            self._lay(self.map.plan, self.map.month, "ground" if "ground snow" in event.weather else "none")

    @on(ground.TerrainChanged)
    def _reshape(self, event: ground.TerrainChanged) -> None:
        plan, old = self.map.plan, self.map.drawn(self.map[event.at].hex)
        terrain = {**plan.terrain}
        listed = map(self.map.name, self.map.layout.expand(terrain.get(old, ())))
        terrain[old] = tuple(name for name in listed if name != event.at)
        terrain[event.terrain] = (*terrain.get(event.terrain, ()), event.at)
        self._lay(replace(plan, terrain=terrain), self.map.month, self.map.snow)

    @on(ground.LevelStated)
    def _raise(self, event: ground.LevelStated) -> None:
        plan, hex_ = self.map.plan, self.map[event.at].hex
        levels = {
            level: tuple(self.map.name(each) for each in self.map.layout.expand(names) if each != hex_)
            for level, names in plan.levels.items()
        }
        levels[event.level] = (*levels.get(event.level, ()), event.at)
        self._lay(replace(plan, levels=levels), self.map.month, self.map.snow)

    @on(ground.LosRuled)
    def _rule(self, event: ground.LosRuled) -> None:
        self.rulings[frozenset((event.origin, event.target))] = event

    @on(ground.WorkPlaced, ground.WorkRevealed)
    def _build(self, event: ground.WorkPlaced | ground.WorkRevealed) -> None:
        self._demolish(event)
        self.works.append(event.work)
        self._assume_floor(event.work.at)

    @on(ground.WorkRemoved)
    def _demolish(self, event: ground.WorkRemoved | ground.WorkPlaced | ground.WorkRevealed) -> None:
        self.works = [work for work in self.works if (work.type, work.at) != (event.work.type, event.work.at)]

    @on(UnitPlaced, UnitAmended, secrets.UnitRevealed)
    def _put(self, event: UnitPlaced | UnitAmended | secrets.UnitRevealed) -> None:
        piece = event.piece
        if piece.id in self.units:
            self._stow(piece.id, None)
        self.units[piece.id] = replace(piece, guard=None) if piece.guard and not piece.is_("prisoner") else piece
        if guard := self.units[piece.id].guard:
            self._post_guard(piece.id, guard)
        self._carriers.update(filter(None, (piece.held_by, piece.cloak)))
        self._stow(piece.id, piece.aboard)
        self._bring(piece.id, piece.at)
        if piece.at:
            self._assume_floor(piece.at)

    @on(RosterRecalled)
    def _reorder(self, event: RosterRecalled) -> None:
        self.units = Roster({name: self.units[name] for name in event.names})

    @on(ground.FloorSupposed, secrets.MaskPlaced)
    def _suppose(self, event: ground.FloorSupposed | secrets.MaskPlaced) -> None:
        self._assume_floor(event.at)

    @on(secrets.MaskMoved)
    def _follow_mask(self, event: secrets.MaskMoved) -> None:
        self._assume_floor(event.to)

    @on(secrets.UnitVanished)
    def _vanish(self, event: secrets.UnitVanished) -> None:
        if self.viewer not in (None, self.units[event.unit].side):
            del self.units[event.unit]
            for prisoner in self.prisoners(of=event.unit):
                self._post_guard(prisoner.id, UNSEEN)

    @resets_on("RPh")
    def _refresh(self) -> None:
        for unit in [unit for unit in self.units.values() if unit.spent]:
            self.units[unit.id] = replace(unit, spent=0)

    @on(movement.UnitMoved)
    def _move(self, event: movement.UnitMoved) -> None:
        unit, cost = self.units[event.unit], event.cost if event.gait in ("move", "stray") else 0
        self.units[unit.id] = replace(unit, at=event.to, spent=_spent(unit, cost), aboard=None)
        for load in self.borne_by(unit.id):
            self.units[load.id] = replace(load, at=event.to, spent=_spent(load, cost if load.cloak else 0))
            self._bring(load.id, event.to)
        self._escort(unit.id, event.to)
        if event.to:
            self._assume_floor(event.to)
        else:
            self._exit(unit.id)

    @on(movement.MovementSpent)
    def _spend(self, event: movement.MovementSpent) -> None:
        for unit in (self.units[event.unit], *(load for load in self.carried_by(event.unit) if load.cloak)):
            self._change(unit.id, spent=_spent(unit, event.cost))

    @on(movement.VehicleTurned, gunnery.GunTurned)
    def _turn(self, event: movement.VehicleTurned | gunnery.GunTurned) -> None:
        """The hull carries the turret round with it."""
        unit = self.units[event.unit]
        if unit.turret_facing and unit.facing:
            self._change(unit.id, turret_facing=turned(unit.turret_facing, event.facing - unit.facing))
        self._change(unit.id, facing=event.facing)

    @on(movement.TurretTurned)
    def _traverse(self, event: movement.TurretTurned) -> None:
        self._change(event.unit, turret_facing=event.facing)

    @on(transport.UnitLoaded)
    def _load(self, event: transport.UnitLoaded) -> None:
        self._stow(event.unit, event.other)

    @on(transport.GunHooked)
    def _hook(self, event: transport.GunHooked) -> None:
        self._change(event.unit, held_by=None)
        self._stow(event.unit, event.other)

    @on(transport.UnitUnloaded, transport.GunUnhooked)
    def _unload(self, event: transport.UnitUnloaded | transport.GunUnhooked) -> None:
        self._stow(event.unit, None)

    @on(transport.TimeSpent)
    def _wait(self, event: transport.TimeSpent) -> None:
        self._change(event.unit, spent=_spent(self.units[event.unit], event.cost))

    @on(UnitMarked)
    def _add_mark(self, event: UnitMarked) -> None:
        self._mark(event.unit, add=(event.status,))

    @on(MarkRemoved)
    def _remove_mark(self, event: MarkRemoved) -> None:
        self._mark(event.unit, remove=(event.status,))
        if event.status in ("cloaked", "hidden"):
            self._change(event.unit, cloak=None)
        elif event.status == "prisoner":
            self._change(event.unit, guard=None)

    @on(UnitBroke)
    def _break(self, event: UnitBroke) -> None:
        self._mark(event.unit, add=("broken", "dm"), remove=_SHED_ON_BREAKING)

    @on(RallyAttempted)
    def _rally(self, event: RallyAttempted) -> None:
        if event.rallied:
            self._mark(event.unit, remove=("broken", "dm", "disrupted"))

    @on(UnitReduced)
    def _reduce(self, event: UnitReduced) -> None:
        self._change(event.unit, type="half-squad", strength=event.strength, smoke=None, broken_morale=None)

    @on(UnitReplaced)
    def _replace(self, event: UnitReplaced) -> None:
        new = {"type": event.by, "strength": event.strength, "smoke": event.smoke, "quality": event.quality}
        self._change(event.unit, **new, broken_morale=None, half_squad=None, squad=None)

    @on(UnitEliminated)
    def _eliminate(self, event: UnitEliminated) -> None:
        self._stow(event.unit, None)
        self._change(event.unit, status=("eliminated",), fired=None, held_by=None, cloak=None, guard=None)

    @on(fate.UnitsRecombined)
    def _recombine(self, event: fate.UnitsRecombined) -> None:
        del self.units[event.other]

    @on(damage.CrewBoarded)
    def _man(self, event: damage.CrewBoarded) -> None:
        del self.units[event.unit]

    @on(TraitGained)
    def _gain(self, event: TraitGained) -> None:
        self._change(event.unit, traits=(*self.units[event.unit].traits, event.trait))

    @on(TraitLost)
    def _shed(self, event: TraitLost) -> None:
        self._set_trait(event.unit, event.trait, held=False)

    @on(PrisonerTaken)
    def _capture(self, event: PrisonerTaken) -> None:
        self._disarm(event.unit, "prisoner")
        self._change(event.unit, at=event.at)
        self._post_guard(event.unit, event.other)

    @on(GuardChanged)
    def _hand_over(self, event: GuardChanged) -> None:
        self._post_guard(event.unit, event.other)

    @on(PrisonerEscorted)
    def _lead_away(self, event: PrisonerEscorted) -> None:
        self._change(event.unit, at=event.to)
        if not event.to:
            self._exit(event.unit)

    @on(PrisonerFreed)
    def _free(self, event: PrisonerFreed) -> None:
        unit = self.units[event.unit]
        fighting: tuple[Status, ...] = ("melee",) if unit.is_("melee") else ()
        self._disarm(unit.id, *fighting)
        if unit.mmc:
            self._mark(unit.id, add=("unarmed",))

    @on(WeaponPassed)
    def _pass(self, event: WeaponPassed) -> None:
        self._change(event.unit, held_by=event.other)
        if event.other:
            self._carriers.add(event.other)
        if holder := self.units.get(event.other or ""):
            self._change(event.unit, at=holder.at)

    @on(AmmoDepleted)
    def _deplete(self, event: AmmoDepleted) -> None:
        """AP and HE are unlimited where they are not listed, so they stay listed, as 0."""
        if ammo := self.units[event.unit].ammo:
            left = 0 if event.ammo in ("ap", "he") else None
            self._change(event.unit, ammo=replace(ammo, **{str(event.ammo): left}))

    @on(combat.UnitFired, combat.FireCounterPlaced)
    def _fire(self, event: combat.UnitFired | combat.FireCounterPlaced) -> None:
        if event.counter:
            self.units[event.unit] = replace(self.units[event.unit], fired=event.counter)

    @on(combat.FireCountersRemoved)
    def _cease(self, event: combat.FireCountersRemoved) -> None:
        for unit in [unit for unit in self.units.values() if unit.fired and unit.fired in event.counters]:
            self.units[unit.id] = replace(unit, fired=None)


def _spent(unit: Unit, cost: float) -> float:
    """A whole number is kept as one."""
    spent = unit.spent + cost
    return int(spent) if spent % 1 == 0 else spent
