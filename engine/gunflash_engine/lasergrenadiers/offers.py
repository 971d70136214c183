"""Orders worth trying, for completion and for random play. Their distances and areas are only examples."""

from collections.abc import Iterator
from itertools import product

from gunflash_events.lasergrenadiers.pieces import Piece
from gunflash_events.tabletop.table import spelt
from gunflash_projections.lasergrenadiers.state import LaserState
from gunflash_projections.tabletop.geometry import along

STEP, AREA = 4, 5


def actors(state: LaserState) -> list[str]:
    return [piece.id for piece in state.forces.pieces.values() if not piece.status]


def offers(state: LaserState, actor: str | None) -> Iterator[str]:
    if actor is None:
        holder = state.initiative.holder
        yield from ("next", f'"{holder}" pass' if " " in holder else f"{holder} pass")
        return
    piece = state.forces.pieces[actor]
    results = ("",) if piece.penetrated_on or not state.air.of_type("gas") else (" penetrated yes", " penetrated no")
    if state.initiative.active == actor:
        yield from (f"{actor} {move}{result}" for move, result in product(_moves(state, piece), results))
        yield from (f"{actor} {shot}" for shot in _shots(state, piece))
    elif actor not in state.initiative.activated:
        yield from (f"{actor} activate{result}" for result in results)


def _moves(state: LaserState, piece: Piece) -> Iterator[str]:
    if not (at := state.forces.carrier(piece).at):
        yield "move"
        yield from (f"move {way} {cloud}" for way, cloud in product(("through", "into"), state.air.clouds))
        return
    for across, deep in product((-STEP, 0, STEP), repeat=2):
        if across or deep:
            yield f"move {spelt((at[0] + across, at[1] + deep))}"


def _shots(state: LaserState, piece: Piece) -> Iterator[str]:
    here, area = state.forces.carrier(piece).at, f"area {piece.effect_area or AREA}"
    for enemy in state.forces.pieces.values():
        if enemy.side == piece.side or enemy.status:
            continue
        if here and (there := state.forces.carrier(enemy).at):
            yield from (f"fire {enemy.id}", f"gas {spelt(there)} {area}")
            yield f"smoke {spelt(along(here, there, 0.5))} {area}"
        else:
            yield from (f"fire {enemy.id} clear", f"gas {area} over {enemy.id}", f"smoke {area}")
