"""The units, as `show` lists them."""

from collections.abc import Iterator
from functools import lru_cache

from gunflash_engine.asl.answers import situation
from gunflash_engine.asl.artillery import radios
from gunflash_engine.asl.facts import arcs
from gunflash_engine.asl.night import freedom, stealth
from gunflash_engine.kit.order import tidy
from gunflash_events.asl.prisoners import UNSEEN
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Number, Value
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed


class AcquisitionShown(Value, frozen=True):
    at: str
    drm: int


class UnitShown(Value, frozen=True, cache_hash=True):
    """`counter` is the "?" that the enemy sees in its place. The enemy's own are of type `unknown`.

    `enters` is the turn of one that is yet to. `notes` are what holds of it besides its `status`, such as `Encircled`.
    """

    type: str
    side: str
    at: str | None
    spent: Number = 0
    status: tuple[str, ...] = ()
    strength: str | None = None
    smoke: int | None = None
    fired: str | None = None
    held_by: str | None = None
    cloak: str | None = None
    facing: int | None = None
    counter: str | None = None
    stealth: str | None = None
    no_move: bool = False
    guard: str | None = None
    enters: int | None = None
    notes: tuple[str, ...] = ()
    model: str | None = None
    gun: str | None = None
    armor: str | None = None
    turret_facing: int | None = None
    aboard: str | None = None
    acquired: AcquisitionShown | None = None
    lacks: tuple[str, ...] = ()

    @lru_cache(maxsize=1024)  # noqa: B019  (a replay tells each unit at every step)
    def __str__(self) -> str:
        where = f"held by {self.held_by}" if self.held_by else self.at or "off board"
        exponent = f"(smoke {self.smoke})" if self.smoke else None
        lacks = f"lacks {'/'.join(self.lacks)}" if self.lacks else None
        spent = f"spent {self.spent}" if self.spent else None
        where = f"{where} {'in tow by' if self.gun else 'aboard'} {self.aboard}" if self.aboard else where
        what = " ".join(filter(None, (self.strength, self.gun, self.armor, self.model or self.type, exponent)))
        marks = (self.cloak, self.counter, self.fired, self.stealth, "No Move" if self.no_move else None, spent, lacks)
        due = f"enters on turn {self.enters}" if self.enters and not self.held_by else None
        guard = f"guarded by {'a concealed unit' if self.guard == UNSEEN else self.guard}" if self.guard else None
        return ", ".join(filter(None, (what, where, due, *self._arcs(), *self.status, guard, *self.notes, *marks)))

    def _arcs(self) -> Iterator[str]:
        if self.at and self.facing and (self.gun or self.armor or self.model):
            yield f"facing {self.facing}"
            yield from [f"turret {self.turret_facing}"] if self.turret_facing not in (None, self.facing) else ()
        if self.acquired:
            yield f"{self.acquired.drm} Acquisition on {self.acquired.at}"


def units(state: AslState) -> dict[str, UnitShown]:
    return _units(state, situation.notes(state))


@kept_until_changed
def _units(state: AslState, notes: dict[str, tuple[str, ...]]) -> dict[str, UnitShown]:
    return {unit.id: _shown(state, unit, notes.get(unit.id, ())) for unit in state.board.units.values()} | _unknown(
        state
    )


def _spent(state: AslState, unit: Unit) -> Number:
    """The MF or MP that a unit has used; in the RtPh, on its rout."""
    return tidy(rout.spent) if (rout := state.moves.routs.get(unit.id)) else unit.spent


def _shown(state: AslState, unit: Unit, notes: tuple[str, ...]) -> UnitShown:
    own = state.viewer in (None, unit.side)
    acquired = state.firing.acquired.get(unit.id) if unit.in_play else None
    return UnitShown(
        unit.type, unit.side, unit.at, _spent(state, unit), unit.status, unit.strength, unit.smoke, unit.fired,
        unit.held_by, unit.cloak, unit.facing, state.masks.worn.get(unit.id),
        stealth=stealth.of(state, unit) if own and state.night.dark and unit.in_play and not unit.weapon else None,
        no_move=own and freedom.is_held(state, unit),
        guard=unit.guard,
        enters=unit.enters if state.full and unit.in_play and not unit.at else None,
        notes=notes,
        model=unit.model or ("radio" if radios.is_radio(unit) else None),
        gun=unit.gun,
        armor=unit.armor,
        turret_facing=arcs.of_turret(unit) if unit.vehicle and unit.turret != "NT" else None,
        aboard=unit.aboard,
        lacks=unit.lacks,
        acquired=AcquisitionShown(acquired.at, acquired.drm) if acquired else None,
    )  # fmt: skip


def _unknown(state: AslState) -> dict[str, UnitShown]:
    worn = set(state.masks.worn.values())
    return {
        name: UnitShown("unknown", mask.side, mask.at, status=("cloaked" if mask.cloaking else "concealed",))
        for name, mask in state.masks.counters.items()
        if name not in worn
    }
