"""One seat at a game: what it is told, and what it may do."""

import re
from base64 import b64decode
from collections.abc import Callable, Mapping
from itertools import count
from typing import Literal

from msgspec import Struct, convert

from gunflash import diagnostics
from gunflash.table import advice, desk, pointing, prompt, replay, whose
from gunflash.table.topics import Json, Nothing, Topic, action, question
from gunflash_engine.double_blind.minutes import CONSENT
from gunflash_engine.double_blind.umpire import Umpire
from gunflash_engine.double_blind.waiting import Floor
from gunflash_engine.judging.moments import check_seq
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.session import commitment, foresight
from gunflash_engine.session.play import Play, Ruling
from gunflash_events.consent import Stretch

_IMAGE = re.compile(r'href="data:(image/(?:gif|png|jpeg));base64,([^"]*)"')

_WAITING = "-waiting"

Kind = Literal["order", "undo", "redo", "agree", "refuse", "go on", "pass ahead"]


class Action(Struct, forbid_unknown_fields=True):
    """`head` is the position that it was made against. With `ask`, a roll that `dice` lacks is asked for.

    With `wary`, an order that would let something lapse is not given: the answer says what.
    """

    head: str
    kind: Kind = "order"
    text: str = ""
    dice: tuple[str, ...] = ()
    ask: bool = False
    wary: bool = False


class Seat:
    """All that it gives is worked out from its side's view. The referee's side is None.

    A side that plays `on_trust`, as by mail, waits for no pass and needs no consent.
    """

    def __init__(self, umpire: Umpire, side: str | None, *, read_only: bool = False, on_trust: bool = False) -> None:
        self.umpire, self.side, self.read_only, self.on_trust = umpire, side, read_only, on_trust

    @property
    def is_blind(self) -> bool:
        """Whether it is one of the two between which the umpire stands."""
        return bool(self.side) and not self.read_only and not self.on_trust

    @property
    def play(self) -> Play:
        return self.umpire.play(self.side)

    @property
    def head(self) -> str:
        """It changes with all that the page shows, which includes waiting for a decision that is not in its view."""
        play = self.play
        unseen = self.is_blind and play.history.state.owed.decision and not play.seen.state.owed.decision
        is_news = unseen and self.umpire.wait(self.side) != Floor(play.seen).wait
        return play.seen.lines[-1].hash + (_WAITING if is_news else "")

    def story(self, after: str) -> Json:
        """The steps since a head that the page has, or all of them if that head is not in the log."""
        seen, after = self.play.seen, after.removesuffix(_WAITING)
        known = next((index + 1 for index, line in enumerate(seen.lines) if line.hash == after), 0)
        return {
            "head": self.head,
            "heading": replay.heading(seen) | {"readOnly": self.read_only},
            "continues": known > 0,
            "steps": list(replay.steps(seen, known)),
            "undone": replay.undone(seen),
            "desk": desk.state(self.play) | {"waiting": self.waiting()},
        }

    def frame(self, seq: int) -> Json:
        """A board's image is left out, to be fetched once by its number."""
        frame, numbers = replay.frame(self.play.seen, check_seq(self.play.seen, seq)), count()
        return frame | {"picture": _IMAGE.sub(lambda _: f'href="image/{next(numbers)}"', frame["picture"])}

    def image(self, number: int) -> tuple[str, bytes] | None:
        """Its media type and its bytes."""
        images = _IMAGE.findall(replay.frame(self.play.seen, self.play.seen.seq)["picture"])
        return (images[number][0], b64decode(images[number][1])) if number < len(images) else None

    def findings(self, meanwhile: Callable[[], object]) -> list[Json]:
        return replay.audited(self.play, meanwhile)

    def act(self, asked: Action) -> Json:
        with diagnostics.order_story(lambda: self.play, asked.kind, public=True):
            return self._act(asked)

    def _act(self, asked: Action) -> Json:
        if asked.head != self.head:
            raise Refused("gunflash.log", "The game has moved on since this page showed it. Look again, and retry.")
        text = pointing.with_dice(asked.text, asked.dice)
        if asked.kind == "order" and asked.wary and (lapses := prompt.lapses(self.play, text, on_trust=self.on_trust)):
            return {"lapses": lapses}
        asks = asked.kind == "order" and asked.ask
        if asks and (question := self._roll_for(text)):
            return question
        try:
            ruling = self._rule(asked.kind, text)
        except Refused as refusal:  # for want of a roll that the view could not foresee, the side is now held to it
            if asks and refusal.rule == commitment.RULE and (question := self._roll_for(text)):
                return question | {"head": self.head}
            raise
        return {
            "events": [replay.told(event) for event in ruling.events],
            "notices": advice.retold(self.play.seen, ruling.notices),
            "unchecked": advice.retold(self.play.seen, ruling.unchecked),
        }

    def _roll_for(self, text: str) -> Json | None:
        if not (call := pointing.next_roll(self.play, text)):
            return None
        roll = {"name": call.name, "number": call.number, "sides": call.sides, "text": str(call)}
        return {"roll": roll, "unchecked": advice.retold(self.play.seen, foresight.ahead(self.play, text))}

    def _rule(self, kind: Kind, text: str) -> Ruling:
        umpire, side = self.umpire, self.side
        match kind:
            case "order":
                return self.play.do(text, umpire.thrower) if self.on_trust else umpire.order(side, text)
            case "undo":
                return Ruling(self.play.undo(1, text)) if self.on_trust else umpire.undo(side, text)
            case "redo":
                return Ruling(self.play.redo(1)) if self.on_trust else umpire.redo(side)
            case "go on":
                return umpire.go_on(self.blind_side())
            case "pass ahead":
                return umpire.pass_ahead(self.blind_side(), convert(text, Stretch))
        return umpire.answer(self.blind_side(), agrees=kind == "agree")

    def blind_side(self) -> str:
        if not self.side or not self.is_blind:
            raise Refused(CONSENT, "That is only for a side's own link in double-blind play.")
        return self.side

    def waiting(self) -> Json:
        """Whose move it is."""
        if self.is_blind:
            return prompt.for_side(self.umpire, self.blind_side())
        return prompt.on_trust(self.play) if self.on_trust else whose.at(self.play.seen, self.play.seen.seq)


class Since(Struct):
    after: str = ""


def _head(seat: Seat, asked: Nothing) -> str:
    return seat.head


def _story(seat: Seat, asked: Since) -> Json:
    return seat.story(asked.after)


def _act(seat: Seat, asked: Action) -> Json:
    return seat.act(asked)


TOPICS: Mapping[str, Topic[Seat]] = {"head": question(_head), "story": question(_story), "act": action(_act)}
