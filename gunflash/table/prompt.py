"""What a side is asked, what it should know before it answers, and the answers that it has."""

from collections.abc import Iterator

from gunflash.table import whose
from gunflash.table.topics import Json
from gunflash_engine.double_blind import held
from gunflash_engine.double_blind.standing import Standing
from gunflash_engine.double_blind.umpire import Umpire
from gunflash_engine.double_blind.waiting import Floor
from gunflash_engine.judging.common_orders import next_phase
from gunflash_engine.judging.judge import is_allowed
from gunflash_engine.judging.wording import phrase
from gunflash_engine.kit.waits import Wait
from gunflash_engine.session import commitment, foresight
from gunflash_engine.session.play import Play
from gunflash_events import consent as talk
from gunflash_projections.clock import SETUP

_MOST_MOVES = 2
_SEND = "save the log and send it"


def on_trust(play: Play) -> Json:
    """As by mail: nothing waits for a pass, so each side is told when the other should have the log."""
    turn, unanswered = whose.at_one_table(play.seen.state), yet_to_react(play)
    if promised := commitment.binding_line(play.seen, play.viewer):
        return turn | {"notes": [_held_to(play, promised.order)], "answers": [_roll_for(promised.order)]}
    if unanswered and unanswered == play.viewer:
        task = "react to what the enemy has done, if you wish"
        how = f"Pick a unit, and click where the enemy is or has been. Then {_SEND}."
        return {"what": "reaction", "sides": (unanswered,), "task": task, "notes": [how]}
    if unanswered:
        return turn | {"notes": [f"Before you end this phase, {_SEND}, so that {unanswered} can react."]}
    is_theirs = turn["sides"] and play.viewer and play.viewer not in turn["sides"]
    notes = ["Save the log, and send it to the other side."] if is_theirs else []
    if is_theirs and turn["what"] == "order" and play.seen.state.owed.set_aside:
        notes.insert(0, "To fire at a later move as well, resume the moves set aside. The mover can still change them.")
    return turn | {"notes": notes}


def yet_to_react(play: Play) -> str | None:
    """The side that could react to the ATTACKER's latest order, if it has given none since."""
    floor = Floor(play.seen)
    if not play.viewer or floor.state.owed.decision or not (floor.phase and floor.phase.has_reactions):
        return None
    if not (chance := floor.last_chance) or not chance.events:
        return None
    return None if any(line.by == chance.side for line in play.seen.lines[chance.line :]) else chance.side


def lapses(play: Play, text: str, *, on_trust: bool) -> list[str]:
    """What an order would let go by, for its side to think again."""
    told = [str(lapse) for lapse in foresight.lapses(play, text)]
    if on_trust and text.split()[:1] == [next_phase.name] and (side := yet_to_react(play)) not in (None, play.viewer):
        told.append(f"{side} has not reacted to your last order. If it has not had the log since, send it first.")
    return told


def for_side(umpire: Umpire, side: str) -> Json:
    """Only whose move it is comes from the umpire; the rest is from the side's own view.

    It is `excused` while its standing orders will answer for it.
    """
    play, wait = umpire.play(side), umpire.wait(side)
    floor, standing = Floor(play.seen), Standing(play, side)
    return whose.told(wait, floor) | {
        "notes": list(_notes(play, floor, wait, side)),
        "stakes": _stakes(play, floor, wait, side),
        "answers": list(_answers(play, floor, wait, standing, side)),
        "excused": len(wait.sides) > 1 and standing.answers(),
        "standing": standing.orders.terms,
    }


def _notes(play: Play, floor: Floor, wait: Wait, side: str) -> Iterator[str]:
    if floor.request:
        yield str(floor.request)
        if floor.asking and floor.asking.order and floor.request.details not in floor.asking.order:
            yield f"Your order is '{floor.asking.order}'. The enemy is told its kind, and what he could lose by it."
        return
    if wait.what == "reaction" and floor.chance and floor.chance.side == side:
        events, movers = floor.chance.events, play.ruleset.umpiring().movers
        yield from map(str, [event for event in events if movers([event])][-_MOST_MOVES:] or events[-1:])
    if (motion := floor.motion) and floor.is_agreed(motion):
        yield f"Both sides are ready {motion.wish}. It is for {motion.side} to give the order again."
    elif motion:
        yield str(motion)
    elif wait.what == "order":
        yield from (f"{other} has passed." for other in floor.words if other != side)
    if move := held.move(floor, side):
        yield f"Still to come: {'; '.join(phrase(play.seen, leg, side, actor=False) for leg in move.rest)}."
    if promised := commitment.held_to(play.seen, side):
        yield _held_to(play, promised)
    elif not move and (dropped := held.dropped(floor, side)):
        yield str(dropped)


def _held_to(play: Play, order: str) -> str:
    return f"You were asked for a roll, and so are held to your order ({phrase(play.seen, order, play.viewer)})."


def _roll_for(order: str) -> Json:
    return _answer("Roll for it", "order", order, primary=True, ask=True)


def _stakes(play: Play, floor: Floor, wait: Wait, side: str) -> list[str]:
    """What a request would come to; or what the side gives up if it agrees to end the phase."""
    if floor.request:
        since = (line.events[0] for line in play.seen.lines[play.seen.index_of(floor.request.seq) :])
        return [text for said in since if isinstance(said, talk.StakesTold) for text in said.stakes]
    if wait == Wait("agreement", (side,)) and floor.phase and floor.motion and floor.motion.ends_phase:
        at_stake = not floor.phase.has_reactions and floor.phase.at_stake(floor.state)
        lost = foresight.lapses(play, floor.motion.verb)
        return [f"If the phase ends now: {lapse}" for lapse in lost] or ([f"Mind: {at_stake}."] if at_stake else [])
    return []


def _answers(play: Play, floor: Floor, wait: Wait, standing: Standing, side: str) -> Iterator[Json]:
    """Each is an `Action`, with a label. The usual one is `primary`."""
    is_awaited, motion = side in wait.sides, floor.motion
    if floor.request:
        yield from [_answer("Consent", "agree"), _answer("Refuse", "refuse")] if is_awaited else ()
        yield from () if is_awaited else [_answer("Withdraw", "refuse")]
        return
    if promised := commitment.binding_line(play.seen, side):
        may_act = wait.admits("give an order", side) or wait.admits("decide", side)
        yield from [_roll_for(promised.order)] if may_act else ()
        return
    if wait.what == "decision" or wait != floor.wait:
        return
    if wait.what == "reaction":
        yield from [_answer("Pass", "order", "pass", primary=True)] if is_awaited else ()
    elif motion and wait.what == "agreement" and is_awaited:
        ending = "Begin play" if floor.state.clock.phase == SETUP else "End the phase"
        yield _answer(ending if motion.ends_phase else "Pass" if motion.forestalls else "Ready", "agree", primary=True)
    dropped = held.dropped(floor, side)
    if dropped and dropped.may_go_on and wait.admits("give an order", side):
        yield from [_answer("Go on with the move", "go on")] if is_allowed(play.seen, dropped.rest[0], side) else ()
    if standing.passes_the_phase:
        yield _answer("Stop passing for this phase", "pass ahead", "nothing")
    else:
        yield from (_answer(f"Pass for this {stretch}", "pass ahead", stretch) for stretch in standing.stretches)
    if motion and wait.what != "reaction":
        yield _answer("Not yet", "refuse")


def _answer(label: str, kind: str, text: str = "", *, primary: bool = False, **more: object) -> Json:
    return {"label": label, "action": {"kind": kind, "text": text, **more}, "primary": primary}
