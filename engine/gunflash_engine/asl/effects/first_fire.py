"""What First Fire may answer, and how often (A8.1, A8.14, C6.17, D3.3)."""

from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import arcs, unused_fire
from gunflash_engine.asl.facts.firer import Firer
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.map.hexmap import Location
from gunflash_projections.asl.moves import Expenditure
from gunflash_projections.asl.state import AslState


def movers(turn: Turn) -> list[Unit]:
    """The units that are moving. In a side's view, enemies that have since gone under a "?" are left out."""
    return [turn.board.units[name] for name in turn.state.moves.movers if name in turn.board.units]


def check_target_moves(turn: Turn, target: Location) -> None:
    """A8.1: First Fire answers an expenditure, where it was made."""
    last = turn.state.moves.last
    in_platoon = any(unit.at == target.name for unit in movers(turn))
    if not last or not (last.at == target.name or in_platoon):
        now = f"The moving unit is in {last.at}" if last else "No unit is moving"
        hint = ". To fire at a hex that it passed through, add 'interrupt'" if last else ""
        turn.require(False, "A8.1", f"{now}, and First Fire is only at a unit as it moves{hint}")
    turn.require(
        not movers(turn) or any(unit.in_play for unit in movers(turn)), "A8.1", "Nothing is left of the moving unit"
    )
    if last and turn.state.full and not turn.state.mounts.overrun:
        _check_not_too_late(turn, last)


def check_reaction(turn: Turn, firer: Firer) -> None:
    """D7.2: once an Overrun is made, only those in its Location may answer it."""
    if (overrun := turn.state.mounts.overrun) and overrun.made:
        late = f"{overrun.unit} has made its Overrun. To fire before it did, add 'interrupt'"
        turn.require(firer.at.name == overrun.at, "D7.2", late)


def check_shots_left(turn: Turn, firer: Firer, *, on_ift: bool) -> None:
    """A weapon has one shot for each MF or MP of the last expenditure. Ordnance may count all those of the Location."""
    state, unit = turn.state, firer.unit
    by_another_weapon = not (state.full and unit.vehicle) and unused_fire.remains(state, unit, on_ift=on_ift)
    if not (last := state.moves.last) or by_another_weapon:
        return
    at_a_vehicle = any(mover.vehicle for mover in movers(turn))
    ordnance = state.full and not on_ift and (at_a_vehicle or unit.type in ("gun", "vehicle"))
    with_the_entry = state.mounts.overrun is not None and state.mounts.overrun.paid
    spent = (_spent_there(turn, firer, last) if ordnance or with_the_entry else []) or [last]
    shots = sum(shot.fired.seq > spent[0].seq for shot in unused_fire.shots_of(state, unit, firer.arm))
    allowed = max(1, int(sum(each.cost for each in spent)))
    turn.require(
        shots < allowed, "C6.17" if ordnance else "A8.14", f"{unit.id} has had a shot for each MF or MP spent there"
    )


def _spent_there(turn: Turn, firer: Firer, last: Expenditure) -> list[Expenditure]:
    """The expenditures since the mover came in, or since an AFV turned another Target Facing to the firer."""
    trail = turn.state.moves.trail
    came_in = max((each.seq for each in trail if each.origin), default=0)
    shown = _new_facing_shown(turn.state, firer, turn.map[last.at])
    turned = max((each.seq for each in trail if each.seq < shown), default=0)
    return [each for each in trail if each.at == last.at and each.seq >= max(came_in, turned)]


def _new_facing_shown(state: AslState, firer: Firer, at: Location) -> int:
    """When the moving AFV last did so; 0 if never."""
    changes = (
        swing.seq
        for swing in state.mounts.swings
        if swing.unit in state.moves.movers
        and swing.unit in state.board.units
        and state.board.units[swing.unit].armored
        and at.hex != firer.at.hex
        and len({arcs.facing_toward(at.hex, arc, firer.at.hex) for arc in (swing.before, swing.after)}) > 1
    )
    return max(changes, default=0)


def _check_not_too_late(turn: Turn, last: Expenditure) -> None:
    """D3.3: the DEFENDER's chance comes before the mover's own shot."""
    state = turn.state
    attackers = {unit.id for unit in turn.board.on_board(turn.attacker)}
    replies = (shot for shot in state.shots_this_phase if shot.seq > last.seq and not shot.from_players)
    mover = next((shot.unit for shot in replies if shot.unit in attackers), None)
    late = f"{mover} has fired since the last MP was spent. First Fire comes before that shot, or after the next MP"
    turn.require(not mover, "D3.3", late)
