"""The sequence of play (A3): each phase's opening steps, the orders that it allows, and its closing steps.

`verbs` has the rules behind each order. Rules stand behind a `lambda`, so that a command loads only those that it uses.
"""

from gunflash_engine.asl.artillery import missions
from gunflash_engine.asl.close_combat import meeting, reaction, seizure
from gunflash_engine.asl.close_combat import phase as combat_phase
from gunflash_engine.asl.demolition import detonation, laying
from gunflash_engine.asl.desert import vehicle_dust
from gunflash_engine.asl.draft.tables import under_full_rules
from gunflash_engine.asl.effects import (
    acquisition,
    concealment,
    crew_checks,
    large_counters,
    prisoners,
    recuperation,
    residual,
)
from gunflash_engine.asl.fire import declared_attacks, fire_counters
from gunflash_engine.asl.morale import (
    getting_out,
    massacre,
    rally,
    rout_phase,
    scrounging,
    surrender,
)
from gunflash_engine.asl.movement import (
    abandonment,
    allowance,
    charge,
    clearance,
    duties,
    entry,
    intrusion,
    manoeuvres,
    recall,
)
from gunflash_engine.asl.night import (
    fire_lanes,
    flare_placement,
    freedom,
    gunflashes,
    posts,
    setup,
    straying,
)
from gunflash_engine.asl.smoke import counters, wp
from gunflash_engine.asl.sniping import sniper_posts, snipers
from gunflash_engine.asl.tracker import moving_dust
from gunflash_engine.asl.transport import tasks
from gunflash_engine.asl.verbs import VERBS
from gunflash_engine.asl.weather import fires, wind_change
from gunflash_engine.kit import set_aside
from gunflash_engine.kit.phases import Phase, SequenceOfPlay
from gunflash_projections.asl.state import AslState

_orders = VERBS.named

_FIRE = "fire shell attacks throw pf"
_NOT_FIRST_FIRE = "detonate massacre face limber unlimber"
_FIRE_PHASE = f"starshell {_FIRE} oba contact call dismantle assemble {_NOT_FIRST_FIRE}"
_LOADING = "load unload arrange"


def _still_to_move(state: AslState) -> bool:
    idlers = (unit for unit in manoeuvres.idlers(state) if not freedom.is_held(state, unit))
    return bool(duties.outstanding(state)) or any(idlers)


SEQUENCE = SequenceOfPlay(
    rule="A3",
    setup=Phase(
        "setup",
        "Setup",
        both=_orders(
            "dyo setup hide conceal dummy record",
            "give boresight trip recon cloak bombard ready carry fortify rig",
            _LOADING,
        ),
        closing=lambda: {
            "setup is finished": setup.finish_setup,
            "Snipers are placed": under_full_rules(sniper_posts.post_both),
        },
        turn_of=lambda state: posts.sides_setting_up(state),
        unfinished=lambda state: posts.still_to_place(state),
    ),
    turn=(
        Phase(
            "RPh",
            "Rally",
            opening=lambda: {
                "SMOKE from setup drifts": counters.opening_drift,
                "Wind Change DR": wind_change.wind_change,
                "Gusts thin SMOKE": counters.gusts_thin_smoke,
                "reinforcements are due": entry.announce,
            },
            attacker=_orders("cloak carry release", _LOADING),
            both=_orders("rally recover repair give recombine"),
            closing=lambda: {
                "Commissars rally": under_full_rules(rally.commissars_rally),
                "DM is removed": rally.remove_dm,
                "Shock dr": under_full_rules(recuperation.roll_for_shock),
                "FFE:C expire": missions.continuations_expire,
            },
        ),
        Phase(
            "PFPh",
            "Prep Fire",
            opening=lambda: {
                "SMOKE ages": counters.age_smoke,
                "Vehicle Dust settles": vehicle_dust.settle_behind_stopped_vehicles,
                "berserkers kill prisoners": under_full_rules(massacre.berserkers_kill),
            },
            attacker=_orders(_FIRE_PHASE, "opportunity kindle search mop"),
            closing=lambda: {
                "FFE run their course": missions.close_phase,
                "Snipers attack": snipers.attack,
                "those who used a DC have fired": detonation.end_fire,
            },
            at_stake=lambda state: missions.at_stake(state),
        ),
        Phase(
            "MPh",
            "Movement",
            opening=lambda: {
                "CX is removed": allowance.rest,
                "berserkers calm down": straying.calm_berserkers,
                "WP starts fires": wp.wp_starts_fires,
                "compulsory Fire Lanes": fire_lanes.lay_compulsory_lanes,
                "tracked dust is recalled": moving_dust.recall,
                "berserkers drop heavy weapons": under_full_rules(charge.drop_heavy_weapons),
                "stranded crews get out": under_full_rules(abandonment.abandon_the_stranded),
            },
            attacker=_orders(
                "move exit halt enter leave wp drop recover",
                "start stop turn ce bu impulse dust",
                "freedom cloak wave search attacks",
                "charge overrun grapple sweep plant rig clear",
                "delay turret esb abandon man fire shell",
                _LOADING,
                "hook unhook push resume reconsider",
            ),
            defender=_orders("starshell lane", _FIRE, "cc resume"),
            both=_orders("smoke dispense duel"),
            only_if_full={"attacker": _orders("fire shell"), "defender": _orders("cc")},
            closing=lambda: {
                "what is set aside lapses": set_aside.lapse,
                "Reaction Fire is made": reaction.check_none_owed,
                "the Recalled have set off": recall.check_all_gone,
                "Snipers attack": snipers.attack,
                "loading is finished": tasks.finish,
                "compulsory moves are over": duties.check_all_done,
                "charges end": under_full_rules(charge.calm_down),
                "vehicles in a Blaze burn": fires.burn_vehicles,
                "Residual FP is removed": residual.remove_residual,
                "grenade SMOKE is removed": counters.remove_grenade_smoke,
                "tracked dust settles": moving_dust.settle,
                "the unarmed scrounge": under_full_rules(scrounging.scrounge),
                "the last DC is armed": laying.arm,
                "those who used a DC have fired": detonation.end_fire,
                "vehicles in Motion have moved": under_full_rules(manoeuvres.note_idlers),
                "vehicles end in Bypass": intrusion.end_in_bypass,
                "Acquisition settles": under_full_rules(acquisition.settle),
            },
            at_stake=lambda state: duties.at_stake(state) or recall.at_stake(state),
            unfinished=_still_to_move,
        ),
        Phase(
            "DFPh",
            "Defensive Fire",
            opening=lambda: {
                "crews get in": abandonment.take_their_places,
                "berserkers kill prisoners": under_full_rules(massacre.berserkers_kill),
            },
            defender=_orders(_FIRE_PHASE, "clear"),
            closing=lambda: {
                "FFE run their course": missions.close_phase,
                "Snipers attack": snipers.attack,
                "fire counters are removed": fire_counters.remove_defensive,
            },
            at_stake=lambda state: missions.at_stake(state),
        ),
        Phase(
            "AFPh",
            "Advancing Fire",
            opening=lambda: {
                "SMOKE drifts": counters.drift,
                "Gusts thin SMOKE": counters.gusts_thin_smoke,
                "berserkers kill prisoners": under_full_rules(massacre.berserkers_kill),
            },
            attacker=_orders(_FIRE, _NOT_FIRST_FIRE),
            closing=lambda: {
                "Snipers attack": snipers.attack,
                "Placed DC go off": detonation.detonate_placed,
                "Blazes spread": fires.blazes_spread,
                "Flames grow": fires.flames_grow,
                "fire counters are removed": fire_counters.remove_all,
                "Gunflashes are removed": gunflashes.remove_gunflashes,
                "late trip flares burn out": flare_placement.lingering_flares_burn_out,
            },
        ),
        Phase(
            "RtPh",
            "Rout",
            opening=lambda: {
                "broken Passengers get out": getting_out.follow_the_crew,
                "Disrupted units surrender": under_full_rules(surrender.disrupted_give_up),
                "broken crews get out": under_full_rules(crew_checks.broken_crews_get_out),
                "DM for those who must rout": rout_phase.expose_broken_units,
            },
            both=_orders("rout interdict surrender unload"),
            closing=lambda: {
                "Failure to Rout": rout_phase.failure_to_rout,
                "Infantry in a Blaze burn": fires.burn_infantry,
                "Acquisition settles": under_full_rules(acquisition.settle),
            },
            instead={"move": "rout"},
            at_stake=lambda state: rout_phase.at_stake(state),
        ),
        Phase(
            "APh",
            "Advance",
            attacker=_orders("advance exit give drop ce bu release"),
            closing=lambda: {
                "reinforcements are overdue": entry.note_the_overdue,
                "Acquisition settles": under_full_rules(acquisition.settle),
            },
            instead={"move": "advance"},
            at_stake=lambda state: entry.at_stake(state),
        ),
        Phase(
            "CCPh",
            "Close Combat",
            opening=lambda: {
                "strengths are shown": under_full_rules(meeting.meet),
                "close combats come due": declared_attacks.close_combat_due,
            },
            both=_orders("ambush cc attacks fight engage refrain withdraw join"),
            closing=lambda: {
                "the rest pass": under_full_rules(combat_phase.close_those_by_turns),
                "close combats are fought": under_full_rules(combat_phase.check_fought),
                "vehicles are captured": under_full_rules(seizure.take_the_forfeit),
                "the broken die in Melee": under_full_rules(combat_phase.eliminate_the_trapped),
                "Melees begin": under_full_rules(combat_phase.lock_melees),
                "Melees end": declared_attacks.end_melees,
                "Clearance DR": clearance.roll_for_tasks,
                "Pin and TI are removed": declared_attacks.remove_pins,
                "concealment is gained": concealment.gain_concealment,
                "vehicles and Guns gain concealment": large_counters.gain,
                "flares burn out": flare_placement.flares_burn_out,
                "prisoners' pins are removed": prisoners.remove_pins,
                "Acquisition settles": under_full_rules(acquisition.settle),
                "Stuns wear off": under_full_rules(recuperation.lift_stuns),
            },
            at_stake=lambda state: combat_phase.at_stake(state),
            unfinished=lambda state: combat_phase.unfought(state),
        ),
    ),
    any_time=_orders(
        "set place remove check sniper mines flash",
        "reveal unhide shed combine deploy advantage reject escort regroup",
        "lurk snipe countersnipe register secure control score concede win",
    ),
    afterwards=_orders("concede win"),
)
