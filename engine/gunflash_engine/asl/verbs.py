"""Each word that begins an order, and the rules that carry it out. `sequence` says when it may be given.

Of a word's several forms, a `tracked` one takes a stand-in, such as german@E5, in place of a unit.
"""

from gunflash_engine.asl.artillery import access, calls, preparations
from gunflash_engine.asl.close_combat import ambush, fight, grapple, strike
from gunflash_engine.asl.close_combat import declarations as combat_orders
from gunflash_engine.asl.declared import declarations, declared_rolls, placing
from gunflash_engine.asl.demolition import detonation, laying, throwing
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import (
    concealment,
    wall_advantage,
)
from gunflash_engine.asl.fire import declared_attacks, mines, oba, repairs, small_arms, vehicle_overrun, weapons
from gunflash_engine.asl.gunnery import duels, facing, panzerfaust, shelling
from gunflash_engine.asl.morale import (
    deployment,
    guarding,
    massacre,
    rally,
    rout,
    surrender,
)
from gunflash_engine.asl.movement import (
    abandonment,
    advance,
    charge,
    clearance,
    fortifications,
    manoeuvres,
    move,
    overrun,
    platoon,
    vehicles,
)
from gunflash_engine.asl.night import (
    cloaking,
    fire_lanes,
    freedom,
    gunflashes,
    illuminating_rounds,
    scouting,
    setup,
    starshells,
    trip_flares,
)
from gunflash_engine.asl.scenario import deployment as forces_setup
from gunflash_engine.asl.searching import mopping_up, search
from gunflash_engine.asl.smoke import dispensers, grenades
from gunflash_engine.asl.sniping import sniper_checks, sniper_posts, snipers
from gunflash_engine.asl.tracker import light as tracked_light
from gunflash_engine.asl.tracker import movement as tracked_movement
from gunflash_engine.asl.tracker import smoke as tracked_smoke
from gunflash_engine.asl.transport import loading, pushing, setting_out, towing, unloading
from gunflash_engine.asl.victory import control, outcome, points
from gunflash_engine.asl.weather import fires, setup_rolls
from gunflash_engine.judging import resuming
from gunflash_engine.kit.verb import Vocabulary

VERBS = Vocabulary[Turn](
    {
        "abandon": lambda: abandonment.abandon,
        "advance": lambda: advance.advance,
        "advantage": lambda: wall_advantage.advantage,
        "ambush": lambda: ambush.ambush,
        "arrange": lambda: setting_out.arrange,
        "assemble": lambda: weapons.assemble,
        "attacks": lambda: declared_attacks.attacks,
        "bombard": lambda: trip_flares.bombard,
        "boresight": lambda: weapons.boresight,
        "bu": lambda: vehicles.button_up,
        "call": lambda: calls.call,
        "carry": lambda: forces_setup.carry,
        "cc": lambda: declared_attacks.close_combat | strike.strike,
        "ce": lambda: vehicles.crew_exposed,
        "charge": lambda: charge.charge,
        "check": lambda: declared_rolls.aimed_check | declared_rolls.own_check,
        "clear": lambda: clearance.clear,
        "cloak": lambda: cloaking.cloak,
        "combine": lambda: cloaking.combine,
        "conceal": lambda: setup.conceal,
        "concede": lambda: outcome.concede,
        "contact": lambda: access.contact,
        "control": lambda: control.claim,
        "countersnipe": lambda: sniper_checks.countersnipe,
        "delay": lambda: manoeuvres.delay,
        "deploy": lambda: deployment.deploy,
        "detonate": lambda: detonation.detonate,
        "dismantle": lambda: weapons.dismantle,
        "dispense": lambda: dispensers.dispense | tracked_smoke.dispense,
        "drop": lambda: weapons.drop,
        "duel": lambda: duels.duel,
        "dummy": lambda: setup.dummies | setup.late_dummy,
        "dust": lambda: tracked_movement.dust,
        "dyo": lambda: setup_rolls.roll_conditions,
        "engage": lambda: combat_orders.engage,
        "enter": lambda: fortifications.enter,
        "esb": lambda: manoeuvres.exceed_speed,
        "escort": lambda: guarding.escort,
        "exit": lambda: move.exit_,
        "face": lambda: facing.face,
        "fight": lambda: fight.fight,
        "fire": lambda: small_arms.fire | tracked_light.fire,
        "flash": lambda: gunflashes.flash,
        "fortify": lambda: forces_setup.fortify,
        "freedom": lambda: freedom.freedom,
        "give": lambda: weapons.give,
        "grapple": lambda: grapple.grapple,
        "halt": lambda: move.halt,
        "hide": lambda: setup.hide,
        "hook": lambda: towing.hook,
        "impulse": lambda: platoon.impulse | platoon.start,
        "interdict": lambda: rout.interdict,
        "join": lambda: combat_orders.join,
        "kindle": lambda: fires.kindle,
        "lane": lambda: fire_lanes.lane,
        "leave": lambda: fortifications.leave,
        "limber": lambda: towing.limber,
        "load": lambda: loading.load,
        "lurk": lambda: sniper_posts.lurk,
        "man": lambda: abandonment.man,
        "massacre": lambda: massacre.massacre,
        "mines": lambda: mines.mines,
        "mop": lambda: mopping_up.mop,
        "move": lambda: move.move | tracked_movement.move,
        "oba": lambda: oba.fire_for_effect | oba.spotting_round | illuminating_rounds.from_oba,
        "opportunity": lambda: small_arms.opportunity,
        "overrun": lambda: overrun.overrun | vehicle_overrun.overrun,
        "pf": lambda: panzerfaust.panzerfaust,
        "place": lambda: placing.PLACE,
        "plant": lambda: laying.plant,
        "push": lambda: pushing.push,
        "rally": lambda: rally.rally,
        "ready": lambda: setup.ready,
        "recombine": lambda: deployment.recombine,
        "recon": lambda: scouting.recon,
        "reconsider": lambda: resuming.reconsider,
        "record": lambda: setup.record,
        "recover": lambda: weapons.recover,
        "refrain": lambda: combat_orders.refrain,
        "register": lambda: preparations.register,
        "regroup": lambda: guarding.regroup,
        "reject": lambda: surrender.reject,
        "release": lambda: guarding.release,
        "remove": lambda: placing.REMOVE,
        "repair": lambda: weapons.repair | repairs.repair,
        "resume": lambda: resuming.resume,
        "reveal": lambda: concealment.reveal,
        "rig": lambda: laying.rig,
        "rout": lambda: rout.rout,
        "score": lambda: points.award,
        "search": lambda: scouting.search,
        "secure": lambda: preparations.secure,
        "set": lambda: declarations.SET,
        "setup": lambda: setup.set_up_unit | forces_setup.set_up_side,
        "shed": lambda: cloaking.shed,
        "shell": lambda: (
            shelling.shell | illuminating_rounds.from_mortar | tracked_smoke.shell | tracked_light.illuminating_round
        ),
        "smoke": lambda: grenades.smoke | dispensers.crew_grenades | tracked_smoke.smoke,
        "snipe": lambda: sniper_posts.brief,
        "sniper": lambda: snipers.sniper,
        "starshell": lambda: starshells.starshell | tracked_light.starshell,
        "start": lambda: vehicles.start,
        "stop": lambda: vehicles.stop,
        "surrender": lambda: surrender.surrender,
        "sweep": lambda: search.sweep,
        "throw": lambda: throwing.throw,
        "trip": lambda: trip_flares.lay,
        "turn": lambda: vehicles.turn_,
        "turret": lambda: manoeuvres.turret,
        "unhide": lambda: concealment.unhide,
        "unhook": lambda: towing.unhook,
        "unlimber": lambda: towing.unlimber,
        "unload": lambda: unloading.unload,
        "wave": lambda: cloaking.human_wave,
        "win": lambda: outcome.win,
        "withdraw": lambda: combat_orders.withdraw,
        "wp": lambda: grenades.white_phosphorus | tracked_smoke.white_phosphorus,
    }
)
