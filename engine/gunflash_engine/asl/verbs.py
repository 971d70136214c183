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
    in_every_game={
        "advance": lambda: advance.advance,
        "ambush": lambda: ambush.ambush,
        "assemble": lambda: weapons.assemble,
        "attacks": lambda: declared_attacks.attacks,
        "bombard": lambda: trip_flares.bombard,
        "boresight": lambda: weapons.boresight,
        "bu": lambda: vehicles.button_up,
        "cc": lambda: declared_attacks.close_combat | strike.strike,
        "ce": lambda: vehicles.crew_exposed,
        "check": lambda: declared_rolls.aimed_check | declared_rolls.own_check,
        "cloak": lambda: cloaking.cloak,
        "combine": lambda: cloaking.combine,
        "conceal": lambda: setup.conceal,
        "dismantle": lambda: weapons.dismantle,
        "dispense": lambda: dispensers.dispense | tracked_smoke.dispense,
        "drop": lambda: weapons.drop,
        "dummy": lambda: setup.dummies | setup.late_dummy,
        "dust": lambda: tracked_movement.dust,
        "dyo": lambda: setup_rolls.roll_conditions,
        "enter": lambda: fortifications.enter,
        "exit": lambda: move.exit_,
        "fire": lambda: small_arms.fire | tracked_light.fire,
        "flash": lambda: gunflashes.flash,
        "freedom": lambda: freedom.freedom,
        "give": lambda: weapons.give,
        "halt": lambda: move.halt,
        "hide": lambda: setup.hide,
        "impulse": lambda: platoon.impulse | platoon.start,
        "interdict": lambda: rout.interdict,
        "kindle": lambda: fires.kindle,
        "lane": lambda: fire_lanes.lane,
        "leave": lambda: fortifications.leave,
        "mines": lambda: mines.mines,
        "move": lambda: move.move | tracked_movement.move,
        "oba": lambda: oba.fire_for_effect | oba.spotting_round | illuminating_rounds.from_oba,
        "opportunity": lambda: small_arms.opportunity,
        "place": lambda: placing.PLACE,
        "rally": lambda: rally.rally,
        "ready": lambda: setup.ready,
        "recon": lambda: scouting.recon,
        "reconsider": lambda: resuming.reconsider,
        "record": lambda: setup.record,
        "recover": lambda: weapons.recover,
        "remove": lambda: placing.REMOVE,
        "repair": lambda: weapons.repair | repairs.repair,
        "resume": lambda: resuming.resume,
        "reveal": lambda: concealment.reveal,
        "rout": lambda: rout.rout,
        "search": lambda: scouting.search,
        "set": lambda: declarations.SET,
        "setup": lambda: setup.set_up_unit | forces_setup.set_up_side,
        "shed": lambda: cloaking.shed,
        "shell": lambda: (
            shelling.shell | illuminating_rounds.from_mortar | tracked_smoke.shell | tracked_light.illuminating_round
        ),
        "smoke": lambda: grenades.smoke | dispensers.crew_grenades | tracked_smoke.smoke,
        "sniper": lambda: snipers.sniper,
        "starshell": lambda: starshells.starshell | tracked_light.starshell,
        "start": lambda: vehicles.start,
        "stop": lambda: vehicles.stop,
        "trip": lambda: trip_flares.lay,
        "turn": lambda: vehicles.turn_,
        "unhide": lambda: concealment.unhide,
        "wave": lambda: cloaking.human_wave,
        "wp": lambda: grenades.white_phosphorus | tracked_smoke.white_phosphorus,
    },
    only_if_full={
        "abandon": lambda: abandonment.abandon,
        "advantage": lambda: wall_advantage.advantage,
        "arrange": lambda: setting_out.arrange,
        "call": lambda: calls.call,
        "carry": lambda: forces_setup.carry,
        "charge": lambda: charge.charge,
        "clear": lambda: clearance.clear,
        "concede": lambda: outcome.concede,
        "contact": lambda: access.contact,
        "control": lambda: control.claim,
        "countersnipe": lambda: sniper_checks.countersnipe,
        "delay": lambda: manoeuvres.delay,
        "deploy": lambda: deployment.deploy,
        "detonate": lambda: detonation.detonate,
        "duel": lambda: duels.duel,
        "engage": lambda: combat_orders.engage,
        "esb": lambda: manoeuvres.exceed_speed,
        "escort": lambda: guarding.escort,
        "face": lambda: facing.face,
        "fight": lambda: fight.fight,
        "fortify": lambda: forces_setup.fortify,
        "grapple": lambda: grapple.grapple,
        "hook": lambda: towing.hook,
        "join": lambda: combat_orders.join,
        "limber": lambda: towing.limber,
        "load": lambda: loading.load,
        "lurk": lambda: sniper_posts.lurk,
        "man": lambda: abandonment.man,
        "massacre": lambda: massacre.massacre,
        "mop": lambda: mopping_up.mop,
        "overrun": lambda: overrun.overrun | vehicle_overrun.overrun,
        "pf": lambda: panzerfaust.panzerfaust,
        "plant": lambda: laying.plant,
        "push": lambda: pushing.push,
        "recombine": lambda: deployment.recombine,
        "refrain": lambda: combat_orders.refrain,
        "register": lambda: preparations.register,
        "regroup": lambda: guarding.regroup,
        "reject": lambda: surrender.reject,
        "release": lambda: guarding.release,
        "rig": lambda: laying.rig,
        "score": lambda: points.award,
        "secure": lambda: preparations.secure,
        "snipe": lambda: sniper_posts.brief,
        "surrender": lambda: surrender.surrender,
        "sweep": lambda: search.sweep,
        "throw": lambda: throwing.throw,
        "turret": lambda: manoeuvres.turret,
        "unhook": lambda: towing.unhook,
        "unlimber": lambda: towing.unlimber,
        "unload": lambda: unloading.unload,
        "win": lambda: outcome.win,
        "withdraw": lambda: combat_orders.withdraw,
    },
)
