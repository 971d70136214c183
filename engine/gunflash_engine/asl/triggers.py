"""What follows an event, a DR, or a step of a move. With `sequence`, this is all that calls a rule unasked.

Rows apply from the top, and an event that one of them emits is followed through before the next row.
A rule stands behind a `lambda`, so that a command loads only those that it uses.
"""

from gunflash_engine.asl.artillery import blast_area, missions, preparations
from gunflash_engine.asl.close_combat import aliases, reaction
from gunflash_engine.asl.close_combat import phase as combat_phase
from gunflash_engine.asl.demolition import laying
from gunflash_engine.asl.desert import bog, vehicle_dust
from gunflash_engine.asl.draft import secrecy
from gunflash_engine.asl.draft.tables import After, MoveSteps, Triggers, regardless, under_full_rules
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import (
    acquisition,
    bailing,
    checks,
    concealment,
    crew_checks,
    emplacements,
    encirclement,
    large_counters,
    pillbox_fire,
    portage,
    prisoners,
    rearming,
    residual,
    roadblock_fire,
    survival,
    vehicle_damage,
    wall_advantage,
)
from gunflash_engine.asl.fire import declared_attacks, vehicle_overrun
from gunflash_engine.asl.gunnery import facing
from gunflash_engine.asl.morale import massacre, rally
from gunflash_engine.asl.movement import (
    arrival,
    charge,
    clearance,
    driving,
    duties,
    entry,
    expenditure,
    fortifications,
    intrusion,
    overrun,
    recall,
    route,
)
from gunflash_engine.asl.night import flare_placement, freedom, gunflashes, straying, trip_flares
from gunflash_engine.asl.sniping import sniper_posts, snipers
from gunflash_engine.asl.transport import cover, pushing, tasks
from gunflash_engine.asl.victory import control, outcome, outset, points
from gunflash_events.asl import (
    combat,
    desert,
    fires,
    ground,
    illumination,
    movement,
    night,
    secrets,
    smoke,
    transport,
    units,
)
from gunflash_events.asl.prisoners import PrisonerFreed, PrisonersKilled, PrisonerTaken
from gunflash_events.asl.scenario import SideAmended
from gunflash_events.base import Event
from gunflash_events.common import GameEnded, PhaseBegan, PhaseEnded
from gunflash_projections.clock import SETUP

_UNIT_CHANGES = (
    units.UnitPlaced, units.UnitAmended, units.UnitMarked, units.MarkRemoved, units.UnitEliminated,
    units.WeaponPassed, movement.UnitMoved,
    transport.UnitLoaded, transport.UnitUnloaded, transport.GunHooked, transport.GunUnhooked,
)  # fmt: skip
_AT_THE_WALL = (
    movement.UnitMoved, units.UnitPlaced, units.UnitAmended, units.UnitMarked, units.MarkRemoved, units.UnitBroke,
    units.RallyAttempted, units.UnitEliminated, PrisonerTaken, PrisonerFreed, ground.WorkRevealed, ground.WorkRemoved,
    PhaseBegan,
)  # fmt: skip
_WHO_IS_THERE = (units.UnitEvent, units.UnitAmended, units.UnitPlaced, secrets.UnitRevealed)
_MORE_LIGHT = (illumination.FlarePlaced, fires.FlamePlaced, fires.BlazePlaced)
_LESS_LIGHT = (illumination.FlareRemoved, fires.FireWentOut, desert.DustChanged, ground.TerrainChanged)
_LESS_SMOKE = (smoke.SmokeRemoved, smoke.SmokeDispersed)
_NEW_SIGHTS = (
    *_MORE_LIGHT, *_LESS_SMOKE, movement.UnitMoved, secrets.UnitRevealed, units.UnitAmended, night.NvrChanged,
    PhaseBegan,
)  # fmt: skip


def _at_night(turn: Turn) -> bool:
    return turn.state.night.dark


def _in_play_at_night(turn: Turn) -> bool:
    return turn.state.night.dark and turn.phase != SETUP


def _in_play_by_day(turn: Turn) -> bool:
    return not turn.state.night.dark and turn.phase != SETUP


def _among_works(turn: Turn) -> bool:
    return turn.state.full and bool(turn.board.works)


def _lose_acquisition(turn: Turn, _: Event) -> None:
    flare_placement.lose_acquisition(turn, turn.state.lit)


TRIGGERS = Triggers[Turn](
    after_event=(
        After(_UNIT_CHANGES, lambda: secrecy.follow),
        After((units.UnitMarked, units.MarkRemoved), lambda: cover.share),
        After(_AT_THE_WALL, lambda: wall_advantage.follow, lambda turn: wall_advantage.has_walls(turn)),
        After((units.UnitEliminated,), lambda: prisoners.replace_guard),
        After((movement.UnitMoved,), lambda: prisoners.show_escort),
        After((secrets.UnitRevealed,), lambda: prisoners.show_guard),
        After((secrets.UnitRevealed,), lambda: under_full_rules(expenditure.show_mover)),
        After((secrets.UnitRevealed,), lambda: aliases.tell),
        After((secrets.UnitRevealed,), lambda: under_full_rules(combat_phase.hold_the_revealed)),
        After((ground.WorkRevealed,), lambda: secrecy.show_who_is_wired),
        After((movement.MovementSpent,), lambda: fortifications.show_wire),
        After((units.UnitEvent,), lambda: secrecy.glimpse_leader),
        After((units.UnitEliminated,), lambda: regardless(declared_attacks.end_melees)),
        After((night.Uncloaked,), lambda: portage.unstow_all),
        After(_NEW_SIGHTS, lambda: regardless(concealment.spot_works), _in_play_by_day),
        After((movement.UnitMoved, movement.VehicleTurned), lambda: flare_placement.engine_runs, _at_night),
        # A unit that is no longer lit can see into the dark again (E1.101), so less light shows things too.
        After(
            (*_MORE_LIGHT, *_LESS_LIGHT, *_LESS_SMOKE),
            lambda: regardless(concealment.expose_overstacks),
            _in_play_at_night,
        ),
        After(_NEW_SIGHTS, lambda: regardless(freedom.look_around), _at_night),
        After((units.UnitMarked,), lambda: freedom.after_mark, _at_night),
        After((smoke.SmokePlaced,), lambda: freedom.after_smoke, _at_night),
        After(_LESS_LIGHT, lambda: _lose_acquisition, _at_night),
        After((combat.FireResolved,), lambda: trip_flares.shelled, _at_night),
        After((combat.FireResolved, combat.AttackDeclared), lambda: freedom.after_attack, _at_night),
        After((combat.ToHitResolved,), lambda: freedom.after_to_hit, _at_night),
        After((combat.CloseCombatFought,), lambda: freedom.after_close_combat, _at_night),
        After((PrisonersKilled,), lambda: gunflashes.of_massacre, _at_night),
        After((combat.UnitFired,), lambda: snipers.mistaken_fire, _at_night),
        After(_WHO_IS_THERE, lambda: encirclement.review, lambda turn: encirclement.in_force(turn)),
        After((units.UnitMarked,), lambda: under_full_rules(charge.mark_quarry)),
        After((units.UnitMarked,), lambda: prisoners.pin_with_guard),
        After((units.UnitEliminated,), lambda: massacre.avenge_the_abandoned),
        After((PrisonerTaken,), lambda: rearming.from_the_surrendered),
        After((SideAmended,), lambda: sniper_posts.follow_san),
        After((units.UnitEliminated, units.UnitReduced), lambda: points.count_double),
        After((PhaseEnded,), lambda: outset.after_setup),
        After((PhaseBegan,), lambda: regardless(control.take_stock)),
        After((GameEnded,), lambda: outcome.close),
        After((movement.MoveDeclared,), lambda: regardless(laying.arm)),
        After((combat.UnitFired, smoke.SmokePlacementAttempted), lambda: pillbox_fire.note_fire, _among_works),
        After((combat.FireResolved,), lambda: roadblock_fire.show),
        After((combat.FireResolved,), lambda: roadblock_fire.shell, _among_works),
        # Guns, vehicles and OBA
        After((secrets.UnitRevealed,), lambda: driving.show_how_it_lies),
        After((movement.UnitMoved,), lambda: acquisition.follow, lambda turn: acquisition.in_force(turn)),
        After((movement.VehicleTurned, movement.TurretTurned), lambda: under_full_rules(acquisition.after_turning)),
        After(
            (units.UnitEvent, units.UnitAmended), lambda: acquisition.review, lambda turn: acquisition.in_force(turn)
        ),
        After((movement.UnitMoved,), lambda: emplacements.leave_behind),
        After((units.UnitMarked, units.MarkRemoved), lambda: under_full_rules(vehicle_damage.follow_mark)),
        After((units.UnitPlaced,), lambda: under_full_rules(vehicle_damage.follow_placing)),
        After((units.UnitPlaced,), lambda: under_full_rules(survival.recognise_crew)),
        After((fires.BlazePlaced, ground.WorkPlaced), lambda: under_full_rules(regardless(vehicle_damage.burn_away))),
        After((movement.UnitMoved,), lambda: preparations.leave_phone),
        After((movement.UnitMoved,), lambda: missions.rout_with_others),
        After((combat.FireResolved,), lambda: preparations.shell_line, lambda turn: preparations.has_lines(turn)),
        After((movement.MoveDeclared,), lambda: tasks.move_on),
        After((movement.TurretTurned,), lambda: bailing.on_traverse),
        After(
            (movement.UnitMoved, secrets.UnitRevealed, PhaseBegan),
            lambda: large_counters.spot,
            lambda turn: large_counters.may_show(turn),
        ),
    ),
    after_dr=(snipers.wake, preparations.stumble_on_line),
    after_order=(
        under_full_rules(crew_checks.shake_off_the_rest),
        snipers.attack,
        under_full_rules(checks.spread_frenzy),
        under_full_rules(declared_attacks.end_melees),
        under_full_rules(duties.settle_stranded),
        under_full_rules(prisoners.give_up_disrupted),
        under_full_rules(prisoners.keep_guarded),
        under_full_rules(vehicle_damage.write_off),
        control.take_stock,
        outcome.win_at_once,
        laying.watch,
        pillbox_fire.show_occupants,
        clearance.drop_labor,
        intrusion.find_the_bypassed,
        reaction.call_for_last_stands,
        missions.keep_contact,
        missions.watch_blasts,
    ),
    of_a_move=lambda: MoveSteps(
        may_move=(
            freedom.check_free,
            under_full_rules(duties.check_may_act),
            under_full_rules(route.check_fit),
            under_full_rules(facing.check_stays_put),
            reaction.check_none_owed,
            recall.check_course,
            pushing.check_keeps_at_it,
        ),
        before_step=(snipers.attack_in_mid_move, entry.before_step, charge.leaves_its_course, straying.loses_way),
        before_impulse=(entry.before_step, straying.platoon_loses_way),
        vehicle_stirs=(vehicle_dust.settle,),
        after_spending=(
            trip_flares.on_expenditure,
            expenditure.betray_movers,
            regardless(control.take_stock),
            blast_area.on_leaving_cover,
        ),
        after_driving=(vehicle_dust.trail, bog.enter),
        on_arrival=(
            entry.on_advance,
            arrival.find_works,
            trip_flares.on_entry,
            arrival.take_up_position,
            regardless(concealment.expose_overstacks),
            under_full_rules(intrusion.flush_out),
            arrival.burn,
            blast_area.on_arrival,
            arrival.remind_of_dangers,
            regardless(rally.press_broken_units),
            overrun.offer_flight,
            under_full_rules(regardless(prisoners.give_up_disrupted)),
            regardless(control.take_stock),
        ),
        under_fire=(residual.attack,),
        after_resuming=(straying.stand_by_movement_dr, vehicle_overrun.after_first_fire),
    ),
)
