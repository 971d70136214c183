"""Laying smoke and gas, and their dissipation."""

from collections.abc import Sequence
from itertools import count
from math import dist

from msgspec.structs import replace

from gunflash_engine.kit import slots
from gunflash_engine.kit.document import Misfit, convert
from gunflash_engine.kit.kinds import Given, Kind, Ring
from gunflash_engine.kit.order import tidy
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_engine.lasergrenadiers.gas import EXPOSURE
from gunflash_engine.lasergrenadiers.initiative import is_acting, require_acting
from gunflash_engine.lasergrenadiers.slots import PIECE, PieceOrder
from gunflash_engine.lasergrenadiers.turn import Turn
from gunflash_engine.tabletop.points import POINT
from gunflash_engine.tabletop.slots import list_option
from gunflash_events.base import Number
from gunflash_events.lasergrenadiers.clouds import (
    Cloud,
    CloudDissipated,
    CloudLaid,
    CloudRemained,
    CloudType,
    PresenceDeclared,
)
from gunflash_events.lasergrenadiers.pieces import Piece
from gunflash_events.lasergrenadiers.scenario import Warheads
from gunflash_events.tabletop.table import Length, Point, spelt
from gunflash_projections.lasergrenadiers.air import outline
from gunflash_projections.tabletop.geometry import Circle, all_lines_meet, along, bearing

DESIGNATION = "lasergrenadiers.gas.designation"
PLACEMENT = {"smoke": "lasergrenadiers.smoke.placement", "gas": "lasergrenadiers.gas.placement"}
DISSIPATION = {"smoke": "lasergrenadiers.smoke.dissipation", "gas": "lasergrenadiers.gas.dissipation"}

GOES_ON = {("none", False): 6, ("none", True): 8, ("breeze", False): 4, ("breeze", True): 6}
"""The least d10 that removes a cloud, by wind and persistence. A strong wind needs no roll."""
USUAL_AREA = 5


def _read_area(turn: Turn, word: str) -> Number:
    try:
        return tidy(convert(word, Length))
    except Misfit as misfit:
        raise turn.misread(f"'area': {misfit}") from None


def _has_effect_area(turn: Turn, word: str) -> bool:
    piece = turn.find(word)
    return piece is not None and piece.effect_area is not None


def _toward_enemies(turn: Turn) -> list[str]:
    """Likely points for a cloud: on each of the two nearest enemies, and halfway there."""
    carrier = turn.state.forces.carrier
    if not (here := carrier(turn.actor).at):
        return []
    enemies = {there for enemy in turn.enemies_of(turn.actor) if (there := carrier(enemy).at)}
    nearest = sorted(enemies, key=lambda there: (dist(here, there), there))[:2]
    return [spelt(along(here, there, fraction)) for there in nearest for fraction in (0.5, 1)]


def _unmeasured_enemies(turn: Turn) -> list[str]:
    """Those that a cloud can reach only by the players' word."""
    stand = turn.state.forces.stand
    return [enemy.id for enemy in turn.enemies_of(turn.actor) if not (stand(turn.actor) and stand(enemy))]


def _covered(turn: Turn, at: Sequence[str], given: Given) -> Ring | None:
    area = _read_area(turn, given["area"][0]) if given.get("area") else turn.actor.effect_area
    return Ring(at[0], area / 2, covers=True) if at and area else None


AREA: Kind[Number] = Kind(shapes=("number",), label="N", what="an effect area", read=_read_area, least=0).among(
    map(str, range(1, 11))
)
"""Any diameter will do, though only the whole inches up to ten are listed."""


class Lay(PieceOrder, frozen=True):
    fillers = ("at",)

    piece: Piece = slots.actor(replace(PIECE, fits=lambda turn, word: not _has_effect_area(turn, word)))
    at: Point | None = slots.optional(
        replace(POINT, ring=_covered), likely=_toward_enemies, expected=lambda turn: any(_toward_enemies(turn))
    )
    area: Number | None = slots.required_option("area", AREA, likely=lambda _: [str(USUAL_AREA)])
    over: tuple[Piece, ...] = list_option(["over", "under"], PIECE, likely=_unmeasured_enemies)


class LayOwnArea(Lay, frozen=True):
    piece: Piece = slots.actor(replace(PIECE, fits=_has_effect_area))
    area: Number | None = slots.option("area", AREA)


@verb("smoke", PLACEMENT["smoke"], offered=is_acting)
def _smoke(turn: Turn, order: Lay) -> None:
    """Lay smoke where the projectile landed; the area is its diameter."""
    _lay(turn, order, "smoke")


@verb("smoke", PLACEMENT["smoke"], offered=is_acting)
def _smoke_of_own_area(turn: Turn, order: LayOwnArea) -> None:
    """Lay smoke as wide as the piece's own effect_area."""
    _lay(turn, order, "smoke")


@verb("gas", PLACEMENT["gas"], offered=is_acting)
def _gas(turn: Turn, order: Lay) -> None:
    """Lay the side's gas where the warhead landed. Nobody is attacked until they begin an initiative or move."""
    _lay(turn, order, "gas")


@verb("gas", PLACEMENT["gas"], offered=is_acting)
def _gas_of_own_area(turn: Turn, order: LayOwnArea) -> None:
    """Lay the side's gas as wide as the piece's own effect_area."""
    _lay(turn, order, "gas")


smoke = _smoke | _smoke_of_own_area
gas = _gas | _gas_of_own_area


def dissipate(turn: Turn) -> None:
    air = turn.state.air
    for cloud in list(air.clouds.values()):
        rule, causes = DISSIPATION[cloud.type], (air.causes[cloud.id],)
        if air.wind == "strong":
            turn.emit(CloudDissipated(cloud.id, air.wind, rule=rule, causes=causes, assumed=True))
            continue
        goes_on = GOES_ON[air.wind, cloud.persistent]
        stakes = f"it goes on {goes_on}-10"
        (die,) = turn.roll("dissipate", rule, cloud.owner or turn.attacker, unit=cloud.id, stakes=stakes)
        outcome = CloudDissipated if die >= goes_on else CloudRemained
        turn.emit(outcome(cloud.id, air.wind, goes_on, rule=rule, causes=causes))


def next_id(turn: Turn, kind: CloudType) -> str:
    """Clouds are numbered as they are laid, whatever their type: smoke1, gas2."""
    taken = {name.casefold() for name in (*turn.state.forces.pieces, *turn.state.air.clouds)}
    return next(name for number in count(turn.state.air.laid + 1) if (name := f"{kind}{number}") not in taken)


def warheads_of(turn: Turn, side: str) -> Warheads:
    warheads = turn.state.forces.warheads.get(side, Warheads())
    if not warheads.agent:
        order = f'set "{side}"' if " " in side else f"set {side}"
        raise Refused(DESIGNATION, f"{side} has not designated its gas: '{order} agent lethal', or 'incapacitating'.")
    return warheads


def _is_screened(turn: Turn, piece: Piece, at: Point | None) -> bool:
    """Whether the piece is in smoke, by its coordinates or the players' word, or has smoke between it and the point."""
    screens, stand = turn.state.air.of_type("smoke"), turn.state.forces.stand(piece)
    if any(turn.state.is_in(piece, cloud) for cloud in screens):
        return True
    return bool(at and stand and all_lines_meet(stand, Circle(at), filter(None, map(outline, screens))))


def _lay(turn: Turn, order: Lay, kind: CloudType) -> None:
    piece, at, rule = order.piece, order.at, PLACEMENT[kind]
    area = order.area or piece.effect_area
    assert area, "the form for a piece with no effect_area requires an area"
    require_acting(turn, piece)
    warheads = warheads_of(turn, piece.side) if kind == "gas" else Warheads()
    stand, aligned = turn.state.forces.stand(piece), None
    if at:
        turn.require_on_table(at, rule)
    elif stand:
        turn.notice("With no point given, who is in this cloud or behind it is for you to declare.")
    if at and stand:
        aligned = tidy(round(bearing(stand.centre, at), 1)) if kind == "smoke" else None
    if _is_screened(turn, piece, at):
        turn.notice(f"Smoke hides that point from {piece.id}, so this is taken as indirect fire or scatter.")
    cloud = Cloud(next_id(turn, kind), kind, tidy(area), at, piece.side, aligned, warheads.agent, warheads.persistent)
    turn.emit(CloudLaid(cloud, piece.id, rule=rule))
    for name in dict.fromkeys(turn.state.forces.carrier(other).id for other in order.over):
        turn.emit(PresenceDeclared(name, cloud.id, True, rule=EXPOSURE, basis="declared"))
