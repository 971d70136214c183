"""Whether one Location can be seen from another, and everything that modifies an attack along that line."""

from dataclasses import dataclass, replace
from typing import Literal

from gunflash_engine.asl import hindrances, profile
from gunflash_engine.asl.turn import Turn
from gunflash_engine.refusal import DECLARED
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.hexmap import Location
from gunflash_projections.asl.sightlines import Obstacle, Sightline
from gunflash_projections.asl.state import AslState

Attack = Literal["ift", "ordnance", "oba", "fire-lane", "residual", "dc", "ft", "mines", "sniper", "cc", "collateral"]

BLOCKING_HINDRANCE = 6
_UNHINDERED: tuple[Attack, ...] = ("oba", "dc", "mines", "sniper", "cc", "collateral")
_SOLID = ("orchard", "crag", "bridge", "wreck", "AFV", "declared terrain")


@dataclass(frozen=True)
class Look:
    """True `hindrances` cancel FFMO; `low_visibility` does not, but counts with them toward blocking the LOS."""

    origin: Location
    target: Location
    obstacle: Obstacle | None = None
    hindrances: tuple[Modifier, ...] = ()
    low_visibility: tuple[Modifier, ...] = ()

    @property
    def range(self) -> int:
        return self.origin.hex.range_to(self.target.hex)

    @property
    def visible(self) -> bool:
        return self.obstacle is None

    @property
    def known(self) -> bool:
        """Whether an unconcealed unit there would be Known."""
        return self.visible

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (*self.hindrances, *self.low_visibility)

    def require(self, turn: Turn) -> None:
        if self.obstacle:
            drawn = self.obstacle.rule.startswith(("A6", "B9", "B10"))
            hint = ". If it is clear on your board, add 'los clear'" * drawn
            reason = f"There is no LOS from {self.origin.name} to {self.target.name}: {self.obstacle.words}{hint}"
            turn.require(False, self.obstacle.rule, reason)


def terrain_between(state: AslState, origin: Location, target: Location) -> Sightline:
    """The map's answer, unless the players have ruled on this pair."""
    traced = state.board.sightlines.between(origin, target)
    if not (ruling := state.board.rulings.get(frozenset((origin.name, target.name)))):
        return traced
    if not ruling.clear:
        return Sightline(Obstacle("A6.11", "the players found it blocked"))
    if ruling.hindrance is None:
        return Sightline(None, traced.hindrances)
    stated = Modifier(DECLARED, ruling.hindrance, "declared terrain", cause=ruling.seq)
    return Sightline(None, (stated,) * bool(ruling.hindrance))


def look(
    state: AslState,
    origin: Location,
    target: Location,
    attack: Attack = "ift",
    *,
    viewer: Unit | None = None,
    seen: Unit | None = None,
) -> Look:
    """`viewer` and `seen` are the units at the two ends, where it matters what they are."""
    terrain = terrain_between(state, origin, target)
    if terrain.obstacle:
        return Look(origin, target, terrain.obstacle)
    view = Look(
        origin,
        target,
        hindrances=tuple(hindrances.along(state, origin, target, terrain.hindrances)),
        low_visibility=tuple(hindrances.low_visibility(state, origin, target, seen)),
    )
    return _for_attack(state, _blocked_by_hindrance(view), attack)


def is_hindered(state: AslState, origin: Location, target: Location) -> bool:
    """Whether a true Hindrance, which cancels FFMO, lies along the line."""
    return bool(hindrances.along(state, origin, target, terrain_between(state, origin, target).hindrances))


def sees(state: AslState, viewer: Unit, seen: Unit, within: int | None = None) -> bool:
    if not viewer.at or not seen.at or (within is not None and state.map.range(viewer.at, seen.at) > within):
        return False
    return look(state, state.map[viewer.at], state.map[seen.at], viewer=viewer, seen=seen).visible


def unconcealed_enemies(state: AslState, side: str) -> list[Unit]:
    enemies = state.board.on_board(state.opponent(side))
    return [enemy for enemy in enemies if profile.is_real(enemy) and not profile.is_concealed(enemy)]


def known_enemies(state: AslState, unit: Unit) -> list[Unit]:
    """The enemy units that are Known to a unit: unconcealed, and in its LOS."""
    return [enemy for enemy in unconcealed_enemies(state, unit.side) if sees(state, unit, enemy)]


def adjacent(state: AslState, one: Location, other: Location) -> bool:
    """A.8: ADJACENT, which takes a LOS through the terrain and a way to advance."""
    return state.map.connected(one, other) and not terrain_between(state, one, other).obstacle


def _blocked_by_hindrance(view: Look) -> Look:
    if (hindrance := total(view.modifiers)) >= BLOCKING_HINDRANCE:
        return replace(view, obstacle=Obstacle("B.10", f"the Hindrances come to +{hindrance}, and +6 blocks"))
    return view


def _for_attack(state: AslState, view: Look, attack: Attack) -> Look:
    """A24.2: SMOKE hinders aimed fire, and Residual FP only in its own Location."""
    if attack in _UNHINDERED:
        return Look(view.origin, view.target, view.obstacle)
    if attack == "residual":
        return Look(view.origin, view.target, None, tuple(hindrances.in_location(state, view.target)))
    if attack == "fire-lane":
        return Look(view.origin, view.target, None, tuple(term for term in view.hindrances if term.kind in _SOLID))
    return view
