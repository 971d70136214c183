"""What ordnance and OBA have in common: when SMOKE may be fired and how thick it is, and what HE does."""

from collections.abc import Sequence

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import strikes
from gunflash_engine.asl.facts import guns
from gunflash_engine.asl.facts.firepower import Firepower
from gunflash_engine.asl.fire import bursts
from gunflash_events.asl.combat import Round
from gunflash_events.asl.unit import Unit
from gunflash_events.asl.vehicle_targets import Salvo
from gunflash_projections.asl.map.hexes import Hex


def check_smoke_timing(turn: Turn, round_: Round, side: str) -> None:
    """C8.5, C8.6: before any other fire of the phase; and Smoke only in the owner's PFPh or DFPh."""
    rule = "C8.6" if round_ == "wp" else "C8.5"
    turn.require(round_ == "wp" or turn.phase in ("PFPh", "DFPh"), rule, "Smoke is fired only in the PFPh or DFPh")
    turn.require(
        not _has_opened_fire(turn, side), rule, f"SMOKE must be fired before any other {side} fire of the phase"
    )


def at_full_strength(turn: Turn) -> bool:
    """A24.5: only in the owner's PFPh, and before anything else has been fired."""
    return turn.phase == "PFPh" and not turn.state.firing.he_fired


def barrage(
    turn: Turn, side: str, hex_: Hex, he: Firepower, *, caliber: int | None = None, movers: Sequence[Unit] | None = None
) -> None:
    """A HE FFE on one hex, which spares nobody (C1.5); or on the `movers` alone, who have come into it (C1.51).

    `he` starts with the battery's full FP.
    """
    state, caught = turn.state, {}
    for at in turn.map.stack(hex_):
        there = turn.board.at(at.name) if movers is None else [u for u in map(turn.now, movers) if u.at == at.name]
        if there or movers is None:
            caught[at] = strikes.targets(state, there) + [u for u in there if state.full and guns.is_unattended(u)]
    salvo = Salvo(side, None, he, indirect=True, payload=bursts.payload(caliber))
    bursts.land(turn, salvo, caught, on_the_move=movers is not None)


def _has_opened_fire(turn: Turn, side: str) -> bool:
    """Whether anything but SMOKE or IR has been fired. The MPh is the only phase in which both sides attack."""
    firing = turn.state.firing
    if turn.phase != "MPh":
        return firing.he_fired
    friends = {unit.id for unit in turn.board.units.values() if unit.side == side}
    return any(shot.unit in friends and shot.round in (None, "he") for shot in turn.state.shots_this_phase)
