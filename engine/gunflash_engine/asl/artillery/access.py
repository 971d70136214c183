"""Radio Contact and Battery Access (C1.2-.22)."""

from gunflash_engine.asl.artillery import missions, observation, radios, status
from gunflash_engine.asl.artillery.radios import Post, ToRadio
from gunflash_engine.asl.draft import rolling
from gunflash_engine.asl.draft.turn import Turn
from gunflash_engine.asl.effects import observing
from gunflash_engine.kit import slots
from gunflash_engine.kit.dice import Dice
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.kit.verb import verb
from gunflash_events.asl.artillery import BatteryFormed, ChitDrawn, ContactAttempted, RadioManned
from gunflash_events.asl.combat import FireCounterPlaced, Round
from gunflash_events.asl.unit import FireCounter, Unit
from gunflash_events.asl.units import UnitEliminated
from gunflash_events.base import Modifier, total
from gunflash_events.errors import Unusable
from gunflash_projections.asl.batteries import Battery
from gunflash_projections.asl.map.hexes import Hex


class Contact(ToRadio, frozen=True):
    ir: bool = slots.flag("ir", likely=lambda turn: ("ir",) * turn.state.night.dark)


@verb("contact", "C1.2", rolls=("contact", "chit"), offered=radios.post_addressed, full=True)
def contact(turn: Turn, order: Contact) -> None:
    """An Observer makes or keeps Radio Contact, and draws any chit that is due. IR must be announced now."""
    radio, post = order.radio, radios.manned(turn, order.radio)
    battery = turn.state.batteries.of_radio(radio.id) or _form(turn, radio)
    turn.require(battery.step == "waiting", "C1.2", f"{radio.id} has had its try in this phase")
    check_not_silenced(battery)
    check_timing(turn)
    if post.observer:
        _check_free(turn, post.observer)
    if order.ir:
        turn.require(turn.state.night.dark, "E1.9", "IR is fired only at night")
        check_round(turn, radio, "ir")
        turn.require(battery.must_draw or battery.flares, "E1.931", "IR is announced only for a new Fire Mission")
    check_typed_chits(turn, battery)

    if not reach(turn, post, battery):
        if battery.stage == "FFE:C":
            missions.end(turn, battery.name, "C1.22")
    elif battery.must_draw:
        _draw(turn, battery.name, ir=order.ir, assumed=order.ir and not radio.ammo)
    if advice := status.what_next(turn.state, turn.state.batteries[battery.name]):
        turn.notice(advice)


def reach(turn: Turn, post: Post, battery: Battery) -> bool:
    """The Contact or Maintenance DR, which an Offboard Observer does without (C1.63)."""
    radio, observer = post.radio, post.observer
    turn.emit(RadioManned(battery.name, radio.id, observer.id if observer else None, rule="C1.2"))
    if not observer:
        turn.emit(ContactAttempted(battery.name, True, rule="C1.63"))
        return True
    needs, rule = radio.contact or 0, "C1.22" if battery.contact else "C1.2"
    modifiers = (_maintenance(radio),) if battery.contact else ()
    roll = rolling.two_dice(turn, "contact", rule, radio.side, stakes=f"{needs} or less is Contact", drm=modifiers)
    final, broken = roll.total + total(modifiers), roll.total >= _breakdown_number(turn, radio)
    made = final <= needs and not broken
    turn.emit(ContactAttempted(battery.name, made, needs, final, modifiers, rule=rule))
    turn.emit(FireCounterPlaced(observer.id, _fire_counter(turn), rule="C1.6"))
    if broken and radio.has("field phone"):
        turn.emit(UnitEliminated(radio.id, rule="C1.23"))
    elif broken:
        turn.mark(radio, "malfunctioned", "C1.22")
    return made


def on_the_air(turn: Turn, radio: Unit) -> tuple[Post, Battery]:
    """The guards of every call. An Offboard Observer needs no 'contact' unless a chit is due."""
    post, battery = radios.manned(turn, radio), turn.state.batteries.of_radio(radio.id)
    if battery:
        check_not_silenced(battery)
    if battery and battery.step == "waiting" and not post.observer and not battery.must_draw:
        reach(turn, post, battery)
        battery = turn.state.batteries[battery.name]
    if not battery or battery.step == "waiting":
        raise Refused("C1.2", f"{radio.id} has no Contact in this phase. Give '{radio.id} contact' first.")
    turn.require(battery.contact, "C1.2", f"{radio.id} has no Contact in this phase")
    turn.require(battery.access, "C1.21", f"The {battery.name} has not granted Battery Access")
    turn.require(battery.step != "done", "C1.322", f"The {battery.name} has done all that it may in this phase")
    check_timing(turn)
    check_typed_chits(turn, battery)
    return post, battery


def risk(turn: Turn, post: Post, name: str, hex_: Hex) -> bool:
    """C1.21: fire where the enemy is only suspected takes an extra chit. False if that is red."""
    return not observation.only_suspects(turn.state, post, hex_) or _draw(turn, name, extra=True)


def check_not_silenced(battery: Battery) -> None:
    if battery.silenced:
        raise Refused("C1.21", f"The {battery.name} has lost Battery Access for good.")


def check_timing(turn: Turn) -> None:
    """C1.2: as the phase opens. Only SMOKE, IR and other batteries come earlier."""
    firing = turn.state.firing
    shelled = any(phase == turn.phase and ffe.mission != "spotting" for phase, ffe in firing.oba_rounds)
    shot = any(fired.round not in ("smoke", "wp", "ir") for fired in turn.state.shots_this_phase)
    late = shot or (firing.he_fired and not shelled)
    turn.require(not late, "C1.2", "A radio is used as the phase opens, before any fire but SMOKE and IR")


def check_round(turn: Turn, radio: Unit, round_: Round) -> None:
    """A radio with no `ammo` is taken to reach a battery that has every round. For IR, that is assumed (E1.93)."""
    if radio.ammo:
        stock = getattr(radio.ammo, round_)
        has_it = stock != 0 if round_ == "he" else bool(stock)
        turn.require(has_it, "E1.93" if round_ == "ir" else "C1.7", f"{radio.id}'s battery has no {round_.upper()}")


def check_typed_chits(turn: Turn, battery: Battery) -> None:
    """Before any die is thrown, so that a slip costs no roll."""
    left = battery.black + battery.red
    for typed in turn.tray.unused:
        if typed.purpose == "chit" and left and typed.dice[0] > left:
            raise Unusable(f"'{typed}' is not possible: the pile has {left} chits, and 1 to {battery.black} are black.")


def _form(turn: Turn, radio: Unit) -> Battery:
    if not radio.caliber:
        raise Refused("C1.2", f"{radio.id}'s battery has no caliber. Give it one with 'set {radio.id} caliber N'.")
    name = f"{radio.side} battery {len(turn.state.batteries.of_side(radio.side)) + 1}"
    black, red, assumed = radios.pile(turn.state, radio)
    turn.emit(BatteryFormed(name, radio.side, radio.caliber, black, red, rule="C1.211", assumed=assumed))
    if assumed:
        turn.notice(f"The pile of {black} black and {red} red is assumed. The radio's key 'chits' states it.")
    return turn.state.batteries[name]


def _check_free(turn: Turn, observer: Unit) -> None:
    """C1.2, C1.6: it is his only action of the phase."""
    observing.check_not_observing(turn, observer)
    fired = any(shot.unit == observer.id for shot in turn.state.shots_this_phase)
    busy = fired or observer.is_("ti") or (turn.phase == "PFPh" and observer.fired)
    turn.require(not busy, "C1.2", f"{observer.id} has done something else in this phase")


def _breakdown_number(turn: Turn, radio: Unit) -> int:
    """F11.732: one less in the thickest dust."""
    return radio.breakdown - (turn.state.dust.density == "extremely heavy")


def _maintenance(radio: Unit) -> Modifier:
    if radio.has("battalion mortar"):
        return Modifier("C1.22", -2, "maintaining Contact with battalion mortars")
    return Modifier("C1.22", -1, "maintaining Contact")


def _fire_counter(turn: Turn) -> FireCounter:
    """At night a fire counter would be a Gunflash, which a radio does not make (E1.89)."""
    return "no fire" if turn.state.night.dark else "prep fire" if turn.phase == "PFPh" else "final fire"


def _draw(turn: Turn, name: str, *, extra: bool = False, ir: bool = False, assumed: bool = False) -> bool:
    """The chits left are numbered, the black ones first. Both sides see the one that is drawn.

    E1.931 returns a chit as its IR Mission ends. A red one opens none, so it is assumed to be spent.
    """
    battery = turn.state.batteries[name]
    if not (left := battery.black + battery.red):
        missions.end(turn, name, "C1.21")
        return False
    stakes = f"{'an extra chit; ' * extra}of {left}, the first {battery.black} are black"
    (chit,) = turn.roll("chit", "C1.21", battery.side, stakes=stakes, dice=Dice(1, left))
    black = chit <= battery.black
    turn.emit(ChitDrawn(name, black, extra, ir, rule="C1.21", assumed=assumed or (ir and not black)))
    if not black:
        missions.lift(turn, name, "C1.21")
    return black
