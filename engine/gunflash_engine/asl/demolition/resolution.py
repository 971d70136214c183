"""Resolving one DR of a Demolition Charge: on the units, the Fortifications and the ground (A23.1, A23.4, A23.71)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from gunflash_engine.asl.demolition import ruin
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import pillbox_fire, strikes
from gunflash_engine.asl.facts import cover, exposure, firepower, ift, pillboxes, profile, roadblocks
from gunflash_engine.asl.facts.firepower import Scale
from gunflash_engine.asl.facts.rolls import DR
from gunflash_engine.asl.fire import attack
from gunflash_engine.asl.night import gunflashes
from gunflash_engine.asl.sight import sight
from gunflash_events.asl.factors import Factor
from gunflash_events.asl.ground import Work, WorkRemoved
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.units import UnitEliminated
from gunflash_events.asl.works import ChargeFailed
from gunflash_events.base import Modifier, total
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.state import AslState

FP, SET_FP = 30, 36
CX = Modifier("A4.51", 1, "CX")

Way = Literal["placed", "thrown", "set"]
_RULES: dict[Way, str] = {"placed": "A23.4", "thrown": "A23.6", "set": "A23.71"}


@dataclass(frozen=True)
class Blast:
    """One DR of a DC, from the position before it. Those `unconcealed` take its whole FP, as do all in a pillbox.

    `pillbox` is the one that it is aimed at, if it is not meant for the rest of the hex. `pressing` is a
    thrower's Location, whose attack may Encircle.
    """

    state: AslState
    way: Way
    origin: Location
    target: Location
    victims: Sequence[Unit]
    unconcealed: Collection[str]
    terms: tuple[Modifier, ...]
    pillbox: Work | None = None
    pressing: tuple[str, ...] = ()

    @property
    def fp(self) -> int:
        return SET_FP if self.way == "set" else FP

    @property
    def angle(self) -> cover.Angle:
        angle = exposure.angle_on(self.state, self.origin, self.target)
        return angle._replace(explosive=True, charge="thrown" if self.way == "thrown" else "placed")

    @property
    def strike(self) -> strikes.Strike:
        return strikes.Strike(
            "dc", _RULES[self.way], self.target, self.victims, self.odds, (self.origin.name,), pressing=self.pressing
        )

    def odds(self, unit: Unit | None) -> strikes.Odds:
        fp: firepower.Firepower = (Factor("A23.71" if self.way == "set" else "A23.1", self.fp, "DC"),)
        whole = self.pillbox or (unit and (unit.id in self.unconcealed or pillboxes.inside(self.state, unit)))
        if not whole:
            fp = firepower.scaled(fp, Scale("A23.1", 0.5, "halved with no Known target"))
        return strikes.Odds(fp, (*self.terms, *self.tem(unit), *self._exposure(unit)))

    def tem(self, unit: Unit | None) -> list[Modifier]:
        """B30.31: a DC that is Thrown out of a pillbox comes back at it from outside its arc."""
        if self.way == "set":
            return []
        if self.pillbox:
            return cover.of_pillbox(self.state, self.angle, self.pillbox)
        if unit and (shelter := pillboxes.around(self.state, unit)):
            return cover.of_pillbox(self.state, self.angle._replace(origin=None), shelter)
        return cover.tem(self.state, self.angle, unit)

    def _exposure(self, unit: Unit | None) -> list[Modifier]:
        state = self.state
        if not unit:
            return []
        shown = [other for other in pillboxes.company(state, unit, unit.side) if not profile.is_concealed(other)]
        terms = [Modifier("A5.13", -excess, "overstacked target")] if (excess := profile.overstacking(shown)) else []
        if state.clock.phase == "MPh" and unit.side == state.clock.attacker:
            hindered = sight.is_hindered(state, self.origin, self.target)
            terms += exposure.first_fire(state, self.angle, unit, hindered=hindered)
        return terms


def aimed(
    turn: Turn, way: Way, origin: Location, at: Location, side: str, terms: Sequence[Modifier], *, at_pillbox: bool
) -> Blast:
    """The attack on the Location that a DC was meant for."""
    caught = pillbox_fire.reached(turn, attack.victims(turn, at, side), at_pillbox=at_pillbox)
    pillbox = turn.board.work(at.name, "pillbox") if at_pillbox else None
    return Blast(turn.state.copy(), way, origin, at, caught, unconcealed(caught), (*terms,), pillbox)


def unconcealed(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units if not profile.is_concealed(unit))


def set_off(turn: Turn, charge: Unit, blast: Blast, dud: int, tampering: Sequence[Modifier] = ()) -> bool:
    """Roll for a DC, which is gone either way. False if it is a dud; `tampering` counts only toward that.

    A23.7 gives a Set DC's X# as 12. That A23.2 lowers this one too is assumed.
    """
    roll = blast.strike.roll(turn, charge.side)
    if failed := (final := roll.total + total(tampering)) >= dud:
        rule, assumed = ("A23.7", final < 12) if blast.way == "set" else ("A23.4", False)
        turn.emit(ChargeFailed(charge.id, final, dud, (*tampering,), rule=rule, assumed=assumed))
    else:
        resolve(turn, blast, roll, charge.side)
        if ift.kia(blast.fp, roll.total) and not blast.pillbox:
            ruin.scorch(turn, blast.target, charge.side)
    if turn.now(charge).in_play:
        turn.emit(UnitEliminated(charge.id, rule=_RULES[blast.way]))
    return not failed


def resolve(turn: Turn, blast: Blast, roll: DR, side: str) -> None:
    """What falls takes all in it along, with no attack on them. A bridge that withstands a Set DC shields them."""
    at, final, is_set = blast.target, roll.total + total(blast.terms), blast.way == "set"
    kia = ift.kia(blast.fp, final if is_set else roll.total)
    wrecked = blast.pillbox if kia and kia + (0 if blast.way == "thrown" else 2) >= _pillbox_tem(blast) else None
    falls = at.building and kia > 0 and (is_set or ruin.gives_way(turn, at, side, kia))
    shielded = is_set and at.terrain in ("bridge", "footbridge") and not kia
    strike = blast.strike
    if wrecked or falls or shielded:
        odds = strike.public_odds(turn.state)
        strike = replace(strike, victims=(), odds=lambda _: odds)
    strikes.strike(turn, strike, roll)
    gunflashes.place(turn, at, "explosion", side, "E1.85", at_enemy=_shows_enemy(blast, side))
    if wrecked:
        pillbox_fire.destroy(turn, wrecked)
    if (block := _roadblock_under(turn.state, blast)) and ift.kia(blast.fp, final):
        turn.emit(WorkRemoved(block, rule="B29.5", assumed=blast.way == "placed"))
    if falls:
        ruin.collapse(turn, at, "A23.71" if is_set else "B24.11")


def _pillbox_tem(blast: Blast) -> int:
    return total(term for term in blast.tem(None) if term.kind == "pillbox")


def _shows_enemy(blast: Blast, side: str) -> bool:
    return any(unit.side != side and not unit.is_("hidden") for unit in blast.victims)


def _roadblock_under(state: AslState, blast: Blast) -> Work | None:
    if blast.way == "thrown" or blast.pillbox:
        return None
    if blast.way == "set":
        return state.board.work(blast.target.name, "roadblock")
    return roadblocks.between(state, blast.origin.hex, blast.target.hex)
