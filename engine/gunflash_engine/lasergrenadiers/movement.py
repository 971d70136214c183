"""A move, and the gas that it runs into. How far a piece may go is for the players."""

from collections.abc import Sequence
from itertools import groupby, pairwise, product
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from gunflash_engine.kit import slots
from gunflash_engine.kit.kinds import Given, Ring
from gunflash_engine.kit.order import tidy
from gunflash_engine.kit.verb import verb
from gunflash_engine.lasergrenadiers import gas
from gunflash_engine.lasergrenadiers.initiative import is_acting, require_acting
from gunflash_engine.lasergrenadiers.slots import CLOUD
from gunflash_engine.lasergrenadiers.turn import Turn
from gunflash_engine.tabletop.points import POINT, around, travelled
from gunflash_engine.tabletop.slots import list_option
from gunflash_events.lasergrenadiers.clouds import Cloud, PresenceDeclared
from gunflash_events.lasergrenadiers.pieces import Piece, PieceDismounted, PieceMoved
from gunflash_events.tabletop.table import Point, figure, spelt
from gunflash_projections.lasergrenadiers.air import outline
from gunflash_projections.tabletop.geometry import Circle, along, base, entry, line_meets, touches

MOVEMENT = "lasergrenadiers.movement"
USUAL_MOVE = 4
_HAIR = 0.001


class Entry(NamedTuple):
    """Where a move enters gas: after `passed` of its points, and `fraction` of the way to the next."""

    passed: int
    fraction: float
    exposure: gas.Exposure

    @property
    def place(self) -> tuple[int, Point | float]:
        """Clouds that are entered at one place all attack, before any of them stops the move."""
        return self.passed, self.exposure.at or self.fraction


def _nearby(turn: Turn) -> list[str]:
    return around(turn.state.forces.carrier(turn.actor).at, USUAL_MOVE, 8)


def _clouds_if_unmeasured(turn: Turn) -> list[str]:
    """Naming a cloud is the only way for a piece with no coordinates to enter it."""
    return [] if turn.state.forces.stand(turn.actor) else list(turn.state.air.clouds)


def _length(turn: Turn, path: Sequence[str], _: Given) -> Ring | None:
    if not (path and (start := turn.state.forces.carrier(turn.actor).at)):
        return None
    end, length = travelled(start, path)
    return Ring(spelt(end), 0, f"{figure(round(length, 1))} inches")


class Move(gas.Exposing, frozen=True):
    fillers = ("to",)

    path: tuple[Point, ...] = slots.several(replace(POINT, ring=_length), required=False, likely=_nearby)
    through: tuple[Cloud, ...] = list_option(["through"], CLOUD, likely=_clouds_if_unmeasured)
    into: tuple[Cloud, ...] = list_option(["into", "in"], CLOUD, likely=_clouds_if_unmeasured)


@verb("move", MOVEMENT, rolls=["penetrate"], offered=is_acting)
def move(turn: Turn, order: Move) -> None:
    """Move straight from point to point; with no coordinates, name the clouds crossed and the ones it ends in."""
    piece, path, told = order.piece, order.path, order.told()
    require_acting(turn, piece)
    if not path and turn.state.forces.stand(piece):
        raise turn.misread(f"Say where {piece.id} goes, as in: {piece.id} move 12,8.")
    turn.require(piece.type != "strongpoint", MOVEMENT, f"{piece.id} is a strongpoint, and cannot move")
    for point in path:
        turn.require_on_table(point, MOVEMENT)
    entries = _entries(turn, piece, path, order.through, order.into)
    if piece.aboard:
        turn.emit(PieceDismounted(piece.id, piece.aboard, rule=MOVEMENT))
    movers = [turn.piece(piece.id), *turn.state.forces.passengers(piece)]
    gas.require_results(turn, movers, [found.exposure for found in entries], told)
    for (passed, _), together in groupby(entries, key=lambda found: found.place):
        exposures = [found.exposure for found in together]
        for exposure, mover in product(exposures, movers):
            gas.attack(turn, mover.id, exposure, told)
        if turn.piece(piece.id).status and not piece.status:
            turn.emit(PieceMoved(piece.id, exposures[0].at, path[:passed], stopped=True, rule=gas.EXPOSURE))
            _ends_in(turn, piece, [exposure.cloud for exposure in exposures if not exposure.at])
            return
    turn.emit(PieceMoved(piece.id, path[-1] if path else None, path[:-1], rule=MOVEMENT))
    _ends_in(turn, piece, order.into)


def _ends_in(turn: Turn, piece: Piece, clouds: Sequence[Cloud]) -> None:
    for cloud in dict.fromkeys(clouds):
        turn.emit(PresenceDeclared(piece.id, cloud.id, True, rule=gas.EXPOSURE, basis="declared"))


def _entries(
    turn: Turn, piece: Piece, path: Sequence[Point], through: Sequence[Cloud], into: Sequence[Cloud]
) -> list[Entry]:
    """Each fresh entry, in the order met. Those that only the players can measure come last.

    Those are the clouds that it goes `through`, as typed, and then all at once the ones that it goes `into`.
    """
    state, start = turn.state, turn.state.forces.carrier(piece).at
    sheltered = gas.is_sheltered(state, piece)
    within = [cloud for cloud in state.air.of_type("gas") if state.is_in(piece, cloud)]
    entries = [Entry(0, 0, gas.Exposure(cloud, True, start, assumed=True)) for cloud in within if sheltered]
    for cloud in state.air.of_type("gas"):
        if (area := outline(cloud)) and path:
            entries += _measured(piece, start, path, cloud, area, cloud in within)
        if not (area and start) and cloud not in (*through, *into):
            missed = f"to leave {cloud.id}" if cloud in within else f"to keep clear of {cloud.id} on its way"
            crossing = "" if cloud in within else f"'through {cloud.id}' or "
            turn.notice(f"{piece.id} is taken {missed}. If not, undo and add {crossing}'into {cloud.id}'.")
    entries.sort(key=lambda found: found[:2])
    met = [found.exposure.cloud for found in entries]
    said = [*through, *(cloud for cloud in dict.fromkeys(into) if cloud not in (*within, *through))]
    for cloud in (cloud for cloud in within if cloud in through):
        said.remove(cloud)  # the first crossing of a cloud that it starts in is no entry
        if cloud not in (*said, *met):
            again = f"If it left and came back, undo and say 'through {cloud.id},{cloud.id}'"
            turn.notice(f"{piece.id} starts in {cloud.id}, so it does not enter it. {again}.")
    fresh = [cloud for cloud in said if cloud.type == "gas" and cloud not in met]
    for number, cloud in enumerate(fresh):
        entries.append(Entry(0, number / len(fresh) if cloud in through else 1, gas.Exposure(cloud, entering=True)))
    return entries


def _measured(
    piece: Piece, start: Point | None, path: Sequence[Point], cloud: Cloud, area: Circle, within: bool
) -> list[Entry]:
    """Whether it starts `within` the cloud may be the players' word, against what its coordinates say."""
    points, entries = [start or path[0], *path], []
    overlaps = touches(base(points[0], piece.base), area)
    if overlaps and not within and (leg := _leg_inward(piece, points, area) if start else 0) is not None:
        entries.append(Entry(leg, 0, gas.Exposure(cloud, True, points[leg])))
    for passed, (here, there) in enumerate(pairwise(points)):
        if within and start and not passed:
            continue  # a straight line from inside a cloud cannot enter it
        if (fraction := entry(base(here, piece.base), there, area)) is not None:
            x, y = along(here, there, fraction)
            grazes = not any(line_meets(*leg, area) for leg in pairwise([here, *path[passed:]]))
            exposure = gas.Exposure(
                cloud, True, (tidy(round(x, 2)), tidy(round(y, 2))), grazes or within or bool(entries)
            )
            entries.append(Entry(passed, fraction, exposure))
    return entries


def _leg_inward(piece: Piece, points: Sequence[Point], area: Circle) -> int | None:
    """For a piece ruled outside a cloud that it overlaps: the leg on which it goes in, unless it gets clear first."""
    overlapping = [touches(base(point, piece.base), area) for point in points]
    if all(overlapping):
        return 0
    deeper = Circle(area.centre, dist(points[0], area.centre) - _HAIR)
    legs = pairwise(points[: overlapping.index(False) + 1])
    return next((number for number, leg in enumerate(legs) if line_meets(*leg, deeper)), None)
