"""What holds though no status says so, as `show` and the picture tell it."""

from collections.abc import Iterator

from gunflash_engine.asl.close_combat import phase
from gunflash_engine.asl.facts import encircled, morale_level, motion, mounts, pillboxes, riding, walls
from gunflash_engine.asl.victory import places
from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.state import AslState
from gunflash_projections.remembering import kept_until_changed


@kept_until_changed
def notes(state: AslState) -> dict[str, tuple[str, ...]]:
    return {unit.id: found for unit in state.board.units.in_play if (found := _notes(state, unit))}


def _notes(state: AslState, unit: Unit) -> tuple[str, ...]:
    if unit.has("unknown"):
        return ("contents unknown",)
    if not state.full:
        return ()
    charge = state.charges.armed.get(unit.id)
    afield = unit.at is not None and unit.infantry and not unit.guard
    found = {
        "Commissar": morale_level.is_commissar(state, unit),
        "Fanatic": unit.has("fanatic"),
        "Encircled": afield and encircled.holds(state, unit),
        "Wall Advantage": afield and not unit.is_(walls.ADVANTAGE) and walls.holds(state, unit),
        "Pillbox": afield and pillboxes.inside(state, unit),
        "Bypass": places.is_bypassing(state, unit),
        "Dash": state.moves.of(unit.id).dashing and state.clock.phase == "MPh",
        "Hand-to-Hand": unit.is_("melee") and unit.at in state.close_combats.hand_to_hand,
        "Placed": charge and not charge.set,
        "Set": charge and charge.set,
    }
    return *filter(found.get, found), *_of_armor(state, unit)


def _of_armor(state: AslState, unit: Unit) -> Iterator[str]:
    task = state.loads.tasks.get(unit.id)
    found = {
        "BU": unit.buttoned_up or (riding.is_passenger(state, unit) and not riding.is_exposed(state, unit)),
        "Reverse": unit.vehicle and motion.in_reverse(state, unit),
        "Bypass": unit.vehicle and motion.is_in_bypass(state, unit) and not places.is_bypassing(state, unit),
        "Stun +1": unit.has("once stunned"),
        "Recalled": unit.has("recalled"),
        "Unconfirmed Kill": unit.has("unconfirmed kill"),
        "Low Ammo": unit.id in state.mounts.low_ammo,
        "Emplaced": unit.has("emplaced"),
        "Offboard Observer": unit.observer,
        "Rider": riding.is_rider(state, unit),
    }
    yield from filter(found.get, found)
    yield from [task.task] if task else ()
    for (owner, arm), failure in state.mounts.failed.items():
        if owner == unit.id and (failure.disabled or arm != mounts.main(unit)):
            yield f"{arm.upper()} {'disabled' if failure.disabled else 'malfunctioned'}"


def close_combats(state: AslState) -> Iterator[str]:
    """In the CCPh: each Location that is still to be fought, and what has been shown or declared there."""
    combats = state.close_combats
    for at in phase.unfought(state) if state.clock.phase == "CCPh" else ():
        ambusher = state.night.ambushes.get(at)
        yield f"{at} is still to be fought{f', with a {ambusher} Ambush' if ambusher else ''}."
        yield from filter(None, [phase.whose_turn(state, at)])
        yield from (
            str(shown) for shown in combats.shown.values() if shown.at == at and shown.mask in state.masks.counters
        )
        yield from (str(declared) for declared in combats.declared if declared.at == at)
        for unit in state.board.at(at):
            if unit.id in combats.withdrawals:
                yield f"{unit.id} will try to withdraw to {combats.withdrawals[unit.id]}."
            elif unit.id in combats.forgoing:
                yield f"{unit.id} will make no attack."
