"""Whether one Location can be seen from another, and everything that modifies an attack along that line."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gunflash_engine.asl.air import dust, glare, visibility
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import labels, lacking, pillboxes, profile, rises
from gunflash_engine.asl.facts.attack_kinds import AERIAL, AIMED, OBSERVERS, UNHINDERED, Attack
from gunflash_engine.asl.sight import cafp, hindrances
from gunflash_engine.asl.sight.obstacles import rise_between
from gunflash_engine.asl.sight.obstacles import terrain_between as terrain_between
from gunflash_events.asl.scenario import Terrain
from gunflash_events.asl.unit import Unit
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.map import doubts, hexes
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.map.sightlines import Obstacle, Thread
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import per_state

BLOCKING_HINDRANCE = 6
_SOLID_TERRAIN: tuple[Terrain, ...] = ("orchard", "crag", "graveyard", "bridge")
_SOLID = (*_SOLID_TERRAIN, labels.WRECK, labels.AFV, labels.DECLARED_TERRAIN)
"""The map labels a Hindrance with its `Terrain`."""


class Look(Struct, frozen=True):
    """One LOS, with its modifiers kept apart by what each sort does.

    Those `crossed` in particular hexes, the `outgoing` +1 and `thick_dust` are the true `hindrances`, which cancel
    FFMO. `low_visibility` and the `night` do not, but count with them toward blocking the LOS. `dlv` does neither.
    `dusty` is whether a dust die is added. `by_gunflash`: only a Gunflash shows the target.
    `walled_in`: the unit looked at is in a pillbox, which shows while it does not.
    """

    origin: Location
    target: Location
    obstacle: Obstacle | None = None
    crossed: tuple[Modifier, ...] = ()
    outgoing: tuple[Modifier, ...] = ()
    thick_dust: tuple[Modifier, ...] = ()
    low_visibility: tuple[Modifier, ...] = ()
    night: tuple[Modifier, ...] = ()
    dlv: tuple[Modifier, ...] = ()
    dusty: bool = False
    by_gunflash: bool = False
    assumed: bool = False
    walled_in: bool = False

    @property
    def range(self) -> int:
        return self.origin.hex.range_to(self.target.hex)

    @property
    def visible(self) -> bool:
        return self.obstacle is None

    @property
    def known(self) -> bool:
        """E1.33: whether an unconcealed unit there would be Known."""
        return self.visible and not self.by_gunflash and not self.walled_in

    @property
    def hindrances(self) -> tuple[Modifier, ...]:
        return self.crossed + self.outgoing + self.thick_dust

    @property
    def hindrances_outside_target(self) -> list[Modifier]:
        """A8.26: those that lessen Residual FP. Thick dust is not one, since it fills the target's hex too."""
        return [*(term for term in self.crossed if term.at != self.target.hex_name), *self.outgoing]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.hindrances + self.low_visibility + self.night + self.dlv

    @property
    def unseen_target(self) -> list[Modifier]:
        """E1.81: a To Hit DR at a mere Gunflash is as at a concealed target."""
        return [Modifier("E1.81", 2, "only a Gunflash shows")] if self.by_gunflash else []

    def require(self, turn: Turn) -> None:
        if self.obstacle:
            hint = ". If it is clear on your board, add 'los clear'" if self.obstacle.kind == "terrain" else ""
            reason = f"There is no LOS from {self.origin.name} to {self.target.name}: {self.obstacle.words}{hint}"
            turn.require(False, self.obstacle.rule, reason)
        self.warn_of_unread(turn)

    def warn_of_unread(self, turn: Turn) -> None:
        if turn.map.unread and frozenset((self.origin.name, self.target.name)) not in turn.board.rulings:
            start, end = self.origin.hex, self.target.hex
            if met := turn.map.unread.intersection((start, end, *dict(hexes.trace(start, end)))):
                turn.notice(lacking.in_hexes(turn.map, met))

    def dust_die(self, turn: Turn, side: str) -> list[Modifier]:
        """The dust dr, if this LOS takes one. Call it after the attack's own dice are rolled."""
        return dust.roll(turn, side) if self.dusty else []


@per_state
def look(
    state: AslState,
    origin: Location,
    target: Location,
    attack: Attack = "ift",
    *,
    viewer: Unit | None = None,
    seen: Unit | None = None,
    whole_hex: bool = False,
    thread: Thread | None = None,
) -> Look:
    """`viewer` and `seen` are the units at the two ends, where it matters what they are.

    Ordnance aims at the `whole_hex` on the Area Target Type, and so does any that has no unit to aim at.
    A `thread` is the line to a vertex, where the LOS is not to the hex's centre.
    """
    if attack in AERIAL:
        return _aerial(state, origin, target, attack)
    if pillboxes.is_blind_to(state, viewer, origin, target):
        return Look(origin, target, Obstacle("B30.2", "that is outside the pillbox's arc", "structure"))
    dark = None if attack in ("residual", "fire-lane") else visibility.beyond_nvr(state, origin, target, viewer, seen)
    if dark and attack in OBSERVERS and visibility.shows_spotting_round(state, target):
        dark = None
    if dark and target.name not in visibility.gunflashes(state):
        return Look(origin, target, Obstacle("E1.101", dark, "darkness"))
    thread = cafp.thread(state, origin, target, viewer, seen) or thread
    terrain = thread.terrain if thread else terrain_between(state, origin, target)
    assumed = doubts.is_assumed(state.map, origin.hex, target.hex) or rises.is_assumed(state, origin, target)
    at_the_hex = attack in OBSERVERS or (attack == "ordnance" and whole_hex)
    obstacle = terrain.obstacle or rise_between(state, origin, target, viewer, seen, at_the_hex=at_the_hex)
    if obstacle and attack != "residual":
        return Look(origin, target, obstacle, assumed=assumed)
    outdoors = not hindrances.indoors(state, origin, target)
    view = Look(
        origin,
        target,
        crossed=tuple(
            hindrances.along(state, origin, target, terrain.hindrances, through=thread.hexes if thread else None)
        ),
        outgoing=tuple(hindrances.outgoing(state, origin, target, viewer)),
        thick_dust=tuple(dust.thick_dust(state, origin.hex.range_to(target.hex))) if outdoors else (),
        low_visibility=tuple(hindrances.low_visibility(state, origin, target, seen)),
        night=tuple(visibility.night_hindrance(state, origin, target)),
        by_gunflash=bool(dark),
        assumed=assumed,
        walled_in=pillboxes.keeps_unknown(state, seen, origin, target),
    )
    view = _blocked_by_hindrance(state, view)
    if attack not in AIMED and attack != "ft":
        return _unaimed(state, view, attack)
    if not outdoors:
        return _indoors(state, view, attack)
    if attack == "ft":
        return replace(view, thick_dust=(), dlv=tuple(dust.into_the_wind(state, origin, target)))
    if attack in OBSERVERS or (attack == "ordnance" and (whole_hex or not seen)):
        seen = _through_haze(state, target, viewer) or seen
    dlv = tuple(_desert_low_visibility(state, view, attack, seen))
    return replace(view, dlv=dlv, dusty=state.dust.density != "none")


def is_hindered(state: AslState, origin: Location, target: Location) -> bool:
    """Whether a true Hindrance, which cancels FFMO, lies along the line."""
    found = hindrances.along(state, origin, target, terrain_between(state, origin, target).hindrances)
    if found or hindrances.outgoing(state, origin, target):
        return True
    return state.dust.at_least("heavy") and not hindrances.indoors(state, origin, target)


def hinders_fire_lane(state: AslState, origin: Location, target: Location) -> bool:
    """F11.794: as `is_hindered`, but of all dust only the Heavy or denser cancels a Fire Lane's FFMO."""
    if hindrances.along(state, origin, target, terrain_between(state, origin, target).hindrances, dust=False):
        return True
    return state.dust.at_least("heavy") and not hindrances.indoors(state, origin, target)


def between(state: AslState, viewer: Unit, seen: Unit, within: int | None = None) -> Look | None:
    """One unit's view of another, if it has one."""
    if not viewer.at or not seen.at or (within is not None and state.map.range(viewer.at, seen.at) > within):
        return None
    view = look(state, state.map[viewer.at], state.map[seen.at], viewer=viewer, seen=seen)
    return view if view.visible else None


def sees(state: AslState, viewer: Unit, seen: Unit, within: int | None = None) -> bool:
    """E1.8: in the classic edition a Gunflash shows the unit; in 3.01, only its Location."""
    view = between(state, viewer, seen, within)
    return view is not None and not view.walled_in and (view.known or state.classic)


@per_state
def unconcealed_enemies(state: AslState, side: str) -> list[Unit]:
    enemies = state.board.on_board(state.opponent(side))
    return [enemy for enemy in enemies if profile.is_real(enemy) and not profile.is_concealed(enemy)]


def known_enemies(state: AslState, unit: Unit) -> list[Unit]:
    """The enemy units that are Known to a unit: unconcealed, and in its LOS."""
    return [e for e in unconcealed_enemies(state, unit.side) if (view := between(state, unit, e)) and view.known]


def adjacent(state: AslState, one: Location, other: Location) -> bool:
    """A.8: ADJACENT, which takes a LOS through the terrain and a way to advance."""
    return state.map.connected(one, other) and not terrain_between(state, one, other).obstacle


def _blocked_by_hindrance(state: AslState, view: Look) -> Look:
    """B.10. The rules do not say whether the night's +1 counts; unless the scenario does, it is assumed to."""
    night_counts, hindrance = state.scenario.settings.night_blocks_los, total(view.modifiers)
    if hindrance < BLOCKING_HINDRANCE:
        return view
    clear_by_day = hindrance - total(view.night) < BLOCKING_HINDRANCE
    if clear_by_day and night_counts is False:
        return view
    assumed = clear_by_day and night_counts is None
    doubt = " (assuming that the night's +1 counts: see settings.night_blocks_los)" if assumed else ""
    obstacle = Obstacle("B.10", f"the Hindrances come to +{hindrance}, and +6 blocks{doubt}", "hindrances")
    return replace(view, obstacle=obstacle, assumed=assumed or view.assumed)


def _desert_low_visibility(state: AslState, view: Look, attack: Attack, seen: Unit | None) -> Iterator[Modifier]:
    yield from glare.sun_blindness(state, view.origin, view.target)
    if attack == "offboard-accuracy":
        yield from glare.haze_from_above(state, attack)
    else:
        yield from glare.heat_haze(state, view.range, seen)
    yield from dust.into_the_wind(state, view.origin, view.target)


def _through_haze(state: AslState, target: Location, viewer: Unit | None) -> Unit | None:
    """F11.623: whoever aims at a whole hex judges it by an enemy vehicle that shows on any of its levels."""
    if not glare.has_haze(state):
        return None
    there = (unit for at in state.map.stack(target.hex) for unit in state.board.at(at.name) if unit.vehicle)
    enemies = (unit for unit in there if not viewer or unit.side != viewer.side)
    return next((unit for unit in enemies if not profile.is_concealed(unit)), None)


def _indoors(state: AslState, view: Look, attack: Attack) -> Look:
    """F11.792 keeps DLV out of a building. That it keeps out the Hindrance of Heavy Dust too is assumed."""
    in_doubt = attack in AIMED and view.visible and total(dust.thick_dust(state, view.range)) > 0
    return replace(view, assumed=True) if in_doubt else view


def _against_fire_lane(view: Look) -> Iterator[Modifier]:
    """Only what is solid hinders a Fire Lane. A burning wreck counts as an ordinary one (B25.2)."""
    between = [term for term in view.hindrances if term.at not in (view.origin.name, view.target.name)]
    yield from (term for term in between if term.kind in _SOLID)
    yield from (Modifier("D9.4", 1, labels.WRECK, term.at) for term in between if term.kind == labels.WRECK_SMOKE)


def _unaimed(state: AslState, view: Look, attack: Attack) -> Look:
    """A24.2: SMOKE hinders Residual FP only in its own Location, and a Fire Lane not at all."""
    if attack in UNHINDERED:
        return replace(view, crossed=(), outgoing=(), thick_dust=(), low_visibility=(), night=())
    if attack == "residual":
        return Look(view.origin, view.target, crossed=tuple(hindrances.in_location(state, view.target)))
    return Look(view.origin, view.target, crossed=tuple(_against_fire_lane(view)))


def _aerial(state: AslState, origin: Location, target: Location, attack: Attack) -> Look:
    """F11.622, F11.793. An aircraft looks over the terrain; its Blind Hexes are the players' to judge."""
    if attack != "plane-accuracy" and state.dust.at_least("very heavy"):
        words = "no attack by or on an aircraft is possible in such dust"
        return Look(origin, target, Obstacle("F11.731", words, "hindrances"))
    if attack == "heavy-aa":
        return Look(origin, target)
    ground, aircraft = (origin, target) if attack == "aa" else (target, origin)
    found = hindrances.below_aircraft(state, ground, aircraft.hex)
    if attack == "sighting":
        return _sighting(state, origin, target, found)
    aerial_range = 2 * origin.hex.range_to(target.hex)
    view = Look(
        origin,
        target,
        crossed=tuple(hindrance.modifier for hindrance in found),
        outgoing=tuple(hindrances.outgoing(state, origin, target)) if attack == "aa" else (),
        night=(Modifier("E1.7", 1, labels.NIGHT),) if state.night.dark and attack == "aa" else (),
        thick_dust=tuple(dust.thick_dust(state, aerial_range)),
        low_visibility=tuple(hindrances.mist(state, aerial_range)),
    )
    view = _blocked_by_hindrance(state, view)
    dlv = dust.into_the_wind(state, origin, target) if attack == "aa" else glare.haze_from_above(state, attack)
    return replace(view, dlv=tuple(dlv), dusty=state.dust.density != "none")


def _sighting(state: AslState, origin: Location, target: Location, found: list[hindrances.Hindrance]) -> Look:
    """F11.793: dust of every sort is +1 in all. So is Mist, at any range."""
    smoke = tuple(hindrance.modifier for hindrance in found if hindrance.substance in ("smoke", "fog"))
    mist = (Modifier("E3.32", 1, labels.MIST),) if state.weather.is_("mist") or state.weather.falling else ()
    dlv = glare.haze_from_above(state, "sighting")
    if state.dust.density != "none" or any(hindrance.substance == "dust" for hindrance in found):
        dlv.append(Modifier("F11.793", 1, labels.DUST))
    return Look(origin, target, crossed=smoke, low_visibility=mist, dlv=tuple(dlv))
