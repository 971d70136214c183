"""A battery's counter: how it falls and is lifted, and what it does when nobody directs it (C1.22, C1.35, C1.5)."""

from msgspec.structs import replace

from gunflash_engine.asl.artillery import observation, radios
from gunflash_engine.asl.draft import names
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.facts import rolls, shelling
from gunflash_engine.asl.fire import oba
from gunflash_engine.kit import kinds, slots
from gunflash_engine.kit.command import Command
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.artillery import AccessLost, ContactLost, FfeAged, TargetsSighted
from gunflash_events.asl.combat import Mission, ObaFired, ObaLifted, Round
from gunflash_events.asl.movement import UnitMoved
from gunflash_projections.asl.batteries import Battery
from gunflash_projections.asl.map.hexes import Hex
from gunflash_projections.asl.state import AslState

FALLING = (*rolls.ATTACKING, *rolls.LAYING_WP)


class LetFall(Command, frozen=True):
    side: str = slots.actor(replace(kinds.SIDE, fits=names.is_side))


@verb("call", "C1.5", rolls=FALLING, offered=lambda turn: shelling.due(turn.state), full=True)
def let_fall(turn: Turn, order: LetFall) -> None:
    """Each FFE:2 that is due runs its course, with no more word from its Observer."""
    if not (due := shelling.due(turn.state)):
        raise Refused("C1.5", "No FFE:2 is due. A battery takes its orders by its radio, as in 'RADIO contact'.")
    for battery in due:
        run_course(turn, battery.name)


def spot(turn: Turn, name: str, hex_: Hex, rule: str) -> None:
    battery, at = turn.state.batteries[name], turn.map.name(hex_)
    turn.emit(ObaFired(battery.side, at, "he", "spotting", (at,), battery.caliber, name, rule=rule))


def fall(turn: Turn, name: str, hex_: Hex, round_: Round, mission: Mission) -> None:
    """C1.5: a FFE:1 or FFE:2 attacks, by column and then row, and its counter is turned."""
    battery = turn.state.batteries[name]
    area = sorted(oba.blast_area([hex_], mission))
    hexes = tuple(map(turn.map.name, area))
    fired = ObaFired(battery.side, turn.map.name(hex_), round_, mission, hexes, battery.caliber, name, rule="C1.5")
    oba.land(turn, fired)
    turn.emit(FfeAged(name, "FFE:C" if battery.stage == "FFE:2" else "FFE:2", rule="C1.5"))


def fall_again(turn: Turn, name: str, hex_: Hex | None = None) -> None:
    """A FFE:2 is of the same kind as its FFE:1 (C1.7)."""
    if ffe := turn.state.batteries[name].ffe:
        fall(turn, name, hex_ or turn.map[ffe.at].hex, ffe.round, ffe.mission)


def lift(turn: Turn, name: str, rule: str) -> None:
    battery = turn.state.batteries[name]
    if battery.fired:
        turn.emit(ObaLifted(battery.side, name, rule=rule))


def end(turn: Turn, name: str, rule: str) -> None:
    """The counter is lifted, and Battery Access must be drawn for again."""
    lift(turn, name, rule)
    if turn.state.batteries[name].access:
        turn.emit(AccessLost(name, rule=rule))


def run_course(turn: Turn, name: str) -> None:
    """What befalls a battery whose Observer does no more in this phase."""
    battery = turn.state.batteries[name]
    if battery.step == "done":
        return
    post = radios.post_of(turn.state, battery)
    if post and post.observer and battery.step == "waiting":
        _neglect(turn, battery, post)
    battery = turn.state.batteries[name]
    if battery.stage == "FFE:C" or battery.flares:
        end(turn, name, "E1.931" if battery.flares else "C1.34")
    elif post and battery.contact and _must_move(turn.state, post, battery):
        turn.notice(f"The {name}'s {battery.stage} could not stay and was not Corrected, so it is Cancelled (C1.33).")
        (lift if battery.stage == "SR" else end)(turn, name, "C1.33")
    elif battery.stage == "FFE:2":
        fall_again(turn, name)


def close_phase(turn: Turn) -> None:
    """No FFE:2 is passed over. SMOKE falls first."""
    for battery in sorted(turn.state.batteries.of_side(shelling.firing_side(turn.state) or ""), key=shelling.fires_he):
        run_course(turn, battery.name)


def at_stake(state: AslState) -> str | None:
    due = shelling.due(state)
    return f"the {due[0].name}'s FFE:2 is due" if any(radios.post_of(state, battery) for battery in due) else None


def continuations_expire(turn: Turn) -> None:
    """C1.21, C1.22: as a RPh ends, a FFE:C costs its battery's Access. Without Contact it is lifted too."""
    for battery in list(turn.state.batteries.named.values()):
        if battery.stage == "FFE:C" and not battery.contact:
            end(turn, battery.name, "C1.22")
        elif battery.stage == "FFE:C" and battery.access:
            turn.emit(AccessLost(battery.name, rule="C1.21"))


def keep_contact(turn: Turn) -> None:
    """C1.61: Contact lasts only while the same Observer is in Good Order, and has his radio."""
    for battery in list(turn.state.batteries.named.values()):
        if battery.contact and battery.radio in turn.board.units:
            post = radios.post_of(turn.state, battery)
            if not post or post.radio.held_by != battery.observer:
                turn.emit(ContactLost(battery.name, rule="C1.61"))


def note_targets(turn: Turn, post: radios.Post, name: str, hex_: Hex) -> None:
    """C1.334: where an enemy has been Known, a FFE:2 may stay though he has gone."""
    before = turn.state.batteries[name].sighted
    if fresh := [at for at in observation.known_enemies(turn.state, post, hex_) if at not in before]:
        turn.emit_aside(TargetsSighted(name, (*before, *fresh), rule="C1.33", seen_by=(post.radio.side,)))


def watch_blasts(turn: Turn) -> None:
    """Each Observer with a FFE:2 to come keeps looking. One who sees its hex has no need to."""
    for battery in list(turn.state.batteries.named.values()):
        post = radios.post_of(turn.state, battery) if battery.stage == "FFE:2" else None
        if post and battery.fired and not observation.sees_ground(turn.state, post, battery.fired):
            note_targets(turn, post, battery.name, turn.map[battery.fired.at].hex)


def rout_with_others(turn: Turn, move: UnitMoved) -> None:
    """C1.6: an Observer who goes along with a rout gives Contact up."""
    for battery in list(turn.state.batteries.named.values()) if move.gait in ("rout", "crawl") else ():
        if battery.contact and battery.observer == move.unit:
            turn.emit(ContactLost(battery.name, voluntary=True, rule="C1.6"))
            end(turn, battery.name, "C1.22")


def _neglect(turn: Turn, battery: Battery, post: radios.Post) -> None:
    """C1.22: an Observer who could roll for Contact does not. Unless he sees the blast, that ends the Fire Mission."""
    voluntary = not (battery.fired and observation.sees_blast(turn.state, post, battery.fired))
    if battery.contact:
        turn.emit(ContactLost(battery.name, voluntary, rule="C1.22"))
    if voluntary:
        end(turn, battery.name, "C1.22")


def _must_move(state: AslState, post: radios.Post, battery: Battery) -> bool:
    if battery.stage == "FFE:2":
        return not observation.may_stay(state, post, battery)
    unseen = battery.fired is not None and not observation.sees_blast(state, post, battery.fired)
    return unseen and battery.step != "correcting"
