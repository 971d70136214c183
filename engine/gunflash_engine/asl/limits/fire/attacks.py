"""The limits of attacks on the IFT."""

from itertools import takewhile

from gunflash_engine.asl.effects import encirclement
from gunflash_engine.asl.facts import encircled, guards, guns, profile
from gunflash_engine.asl.limits.fire import shots
from gunflash_engine.asl.limits.fire.shots import Attack
from gunflash_engine.kit.limits import Case, limit
from gunflash_events.asl.combat import AttackDeclared, Encircled, FireResolved, ShotBlocked, ToHitResolved, UnitFired
from gunflash_events.asl.movement import UnitMoved
from gunflash_projections.asl.state import AslState

_LEAVE_NO_RESIDUAL = ("mol", "dc", "atmm", "piat")


@limit("A7.7", FireResolved, ToHitResolved, AttackDeclared, changes=("result", "position"))
def uncounted_encirclement(case: Case[AslState, FireResolved | ToHitResolved | AttackDeclared]) -> str | None:
    """Gunflash counts neither a declared attack nor WP, and without the full rules Encircles no crew."""
    state, target = case.state, case.ruling.target
    if state.clock.phase not in encirclement.PHASES or not (there := shots.targets(case)):
        return None
    run = [*takewhile(lambda shot: target in shot.targets, reversed(state.shots_this_phase)), *case.all(UnitFired)]
    if not encirclement.surround((state.map[shot.at] for shot in run), state.map[target]):
        return None
    uncounted = any(shot.from_players or shot.round == "wp" for shot in run) and not case.all(Encircled)
    missed = any(encircled.can_be(state, unit) and not encircled.holds(state, unit) for unit in there)
    stranded = any(unit.vehicle and unit.is_("immobilized", "bogged") and not unit.buttoned_up for unit in there)
    if (uncounted and missed) or (stranded and not state.full):
        return (
            f"Fire from these sides may Encircle {target}, which lowers morale there by one and adds one to fire from "
            f"it. Declare it with 'place encircled {target}'"
            + ("." if state.full else "; for a vehicle's crew, use 'set' and 'drm +1'.")
        )
    return None


@limit("A7.5", FireResolved, ShotBlocked, changes=("fp", "result"))
def wide_group(case: Case[AslState, FireResolved | ShotBlocked]) -> str | None:
    firers, board = shots.firers(case), case.state.board
    if len({firer.at for firer in firers}) < 2:
        return None
    if isinstance(case.ruling, ShotBlocked):
        return "Those of the group that do have a LOS must still attack. 'set UNIT fired none' frees each to do so."
    apart = (f for f in firers if f.is_("berserk") or (f.is_("entrenched") and board.work(f.at, "pillbox")))
    if not case.state.full and (loner := next(apart, None)):
        return f"{loner.id} is berserk or in a pillbox, and may not join fire from another Location: 'undo' the shot."
    return None


@limit("A8.2", AttackDeclared, changes=("position",))
def residual_of_a_declared_attack(case: Case[AslState, AttackDeclared]) -> str | None:
    state, attack = case.state, case.ruling
    first_fire = state.clock.phase == "MPh" and any(f.side != state.clock.attacker for f in shots.firers(case))
    if not first_fire or attack.weapon in _LEAVE_NO_RESIDUAL:
        return None
    return f"Any Residual FP that this leaves is not placed: 'place residual {attack.target} fp N'."


@limit("A8.2", FireResolved, changes=("drm", "result"), drm=(0, 3))
def residual_under_a_ffe(case: Attack) -> str | None:
    if case.ruling.attack != "residual":
        return None
    at = case.state.map[case.ruling.target].hex_name
    if any(ffe.mission != "spotting" and at in ffe.area for ffe in case.state.firing.barrages.values()):
        return (
            f"Any Hindrance of the FFE in {at} modifies Residual FP, and cancels FFMO. Correct the outcome with 'set'."
        )
    return None


@limit("A8.31", UnitMoved, FireResolved, changes=("result", "position"))
def protective_fire(case: Case[AslState, UnitMoved | FireResolved]) -> str | None:
    state, ruling = case.state, case.ruling
    if state.clock.phase != "MPh":
        return None
    if isinstance(ruling, FireResolved):
        spent = [firer for firer in shots.firers(case) if firer.infantry and firer.fired == "final fire"]
        if spent[1:] and shots.is_small_arms(Case(state, ruling)) and shots.original(ruling) in (2, 12):
            return "Random Selection picks one firer for an Original 2 or 12, but all were given it. 'set' the others."
        return None
    mover = state.board.units.get(ruling.unit)
    if not mover or not mover.mmc or not ruling.to:
        return None
    defenders = (unit for unit in state.board.at(ruling.to) if unit.side != mover.side and unit.mmc)
    if defender := next((unit for unit in defenders if profile.good_order(unit) and guards.is_armed(unit)), None):
        return f"{defender.id} must fire at a MMC that enters its Location: '{defender.id} fire {ruling.to}'."
    return None


@limit("A9.4", FireResolved, changes=("fp", "result"))
def mg_beyond_sixteen_hexes(case: Attack) -> str | None:
    """A CMG and IFE are exempt."""
    ruling = case.ruling
    far = any(case.state.map.range(at, ruling.target) > 16 for at in ruling.origins)
    if not far or not shots.is_small_arms(case) or shots.declares_fp(ruling):
        return None
    firers = shots.firers(case)
    if firers and not any(unit.type == "mg" or (unit.vehicle and not unit.mgs and not unit.gun) for unit in firers):
        return None
    if any(unit.infantry and not profile.is_concealed(unit) for unit in shots.targets(case)):
        return "Beyond 16 hexes a MG fires at Infantry as if they were concealed. Declare the halved FP with 'fp N'."
    return None


@limit("A9.74", FireResolved, changes=("position",))
def weapons_under_a_kia(case: Attack) -> str | None:
    """A Gun under a shell or a DC has had its fate by C11.4."""
    settled = case.state.full and case.ruling.attack in ("ordnance", "oba", "dc")
    loads = (load for unit in shots.targets(case) for load in case.state.board.carried_by(unit.id))
    armed = any(load.weapon and not (settled and guns.is_gun(load)) for load in loads)
    if "KIA" in case.ruling.result and armed:
        return "A KIA may destroy the weapons of those that it kills. Roll for each, and 'remove' any that is lost."
    return None


@limit("A13.4", FireResolved, changes=("fp", "result"))
def mounted_fire(case: Attack) -> str | None:
    if any(unit.has("cavalry") for unit in shots.firers(case)) and not shots.declares_fp(case.ruling):
        return "Mounted fire is halved. Declare it with 'fp N'."
    return None


@limit("A13.5", FireResolved, ToHitResolved, changes=("drm", "result"), drm=(-4, 0))
def cavalry(case: Case[AslState, FireResolved | ToHitResolved]) -> str | None:
    """Ordnance has the -2 To Hit and not on the IFT, and mines do not have it."""
    ruling = case.ruling
    if shots.declares_drm(ruling) or not any(unit.has("cavalry") for unit in shots.targets(case)):
        return None
    left_out = "Fire at Cavalry is -2 in place of FFNAM, FFMO and a wall's or hedge's TEM, and may hit the horses."
    if isinstance(ruling, ToHitResolved):
        return None if ruling.round == "smoke" else f"{left_out} Add the difference with 'drm N'."
    if ruling.attack in ("ordnance", "mines"):
        return None
    return f"{left_out} {shots.how_to_add(Case(case.state, ruling), 'the difference')}"


@limit("A15.23", FireResolved, changes=("drm", "result"), drm=(-1, 0), basic=True)
def hero_with_a_weapon(case: Attack) -> str | None:
    state, ruling = case.state, case.ruling
    for firer in shots.firers(case) if shots.is_small_arms(case) else ():
        if firer.type == "sw" and shots.crew_of(state, firer).type == "hero" and not shots.declares_drm(ruling):
            return f"A hero's -1 with {firer.id} is not applied. Unless it is a FT or DC, add 'drm -1'."
    return None
