"""Two seats play at random, with consents, take-backs, standing orders and restarts.

`GUNFLASH_FUZZ_ROUNDS` multiplies the number of games, and `GUNFLASH_FUZZ_SEED` picks other ones.
"""

import json
import os
import re
from itertools import chain, takewhile
from random import Random

import pytest

from gunflash.files import bundled_scenario
from gunflash.table import turn
from gunflash.table.seat import Action, Seat
from gunflash.table.topics import Nothing
from gunflash_engine.double_blind.umpire import Umpire
from gunflash_engine.kit.dice import engine_dice
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.review.audit import audit
from gunflash_engine.session import commitment
from gunflash_engine.session.play import Play, decoder_for
from gunflash_engine.session.simulate import random_attempts
from gunflash_events.errors import Unusable
from gunflash_events.store import MemoryLog
from tests.asl import leader, mg, piece, squad, tank
from tests.table import document

ROUNDS, SEED = int(os.environ.get("GUNFLASH_FUZZ_ROUNDS", "1")), os.environ.get("GUNFLASH_FUZZ_SEED", "0")
STEPS = 55 if ROUNDS == 1 else 250
WORD = re.compile(r"[\w-]+")
DECLARATIONS = (
    "set {} pinned",
    "set {} strength 9-9-9",
    "remove {}",
    "set {} at C3",
    "{} move D4 pay 0 because we may",
)


def skirmish(full, night, dice="engine"):
    """Close enough for fire, rout and close combat within a turn."""
    units = [
        *(squad("g_one", "D3"), leader("g_chief", "D3"), squad("g_masked", "E3", status=["concealed"])),
        *(squad("g_hidden", "B2", status=["hidden"]), squad("g_shaken", "F3", status=["broken"])),
        *(squad("r_one", "E5"), mg("r_gun", "r_one"), squad("r_masked", "D4", status=["concealed"])),
        *(squad("r_hidden", "F5", status=["hidden"]), squad("r_shaken", "C5", status=["broken"])),
    ]
    if full:
        units += [tank("g_tank", "C2"), leader("r_chief", "G6", status=["concealed"])]
        units += [piece("r_radio", "sw", None, held_by="r_chief", contact=8, caliber=80, pp=1)]
    scenario = {
        "ruleset": "asl",
        "rules": "full" if full else None,
        "sides": ["german", "russian"],
        "date": "1943-10",
        "turns": 9,
        "dice": dice,
        "start": {"attacker": "german", "phase": "RPh"},
        "side": {"german": {"san": 6}, "russian": {"san": 7}},
        "night": {"nvr": 2} if night else None,
        "map": {"columns": 8, "rows": 7, "terrain": {"woods": ["D4", "F5", "B2", "E3", "G6", "B6"]}},
        "units": units,
    }
    return document(scenario)


GAMES = {
    "day": lambda: skirmish(False, False),
    "day, full": lambda: skirmish(True, False),
    "night": lambda: skirmish(False, True),
    "night, full": lambda: skirmish(True, True),
    "table dice": lambda: skirmish(True, False, "table"),
    "night, from setup": lambda: bundled_scenario("night"),
    "infinity": lambda: bundled_scenario("infinity"),
    "lasergrenadiers": lambda: bundled_scenario("lasergrenadiers"),
}


class Club:
    """Two players who know only what their seats are sent."""

    def __init__(self, scenario, random):
        self.random, self.dice, self.done = random, engine_dice(random.getrandbits(64)), []
        self.umpire = Umpire(Play.create(scenario).log, self.dice)
        self.sides = self.umpire.play().history.scenario.sides
        self.heads, self.turns, self.sent = dict.fromkeys(self.sides, ""), {}, {side: [] for side in self.sides}
        self.shown = set()

    def seat(self, side):
        return Seat(self.umpire, side)

    def restart(self):
        before = dict(self.turns)
        self.umpire = Umpire(MemoryLog.read(bytes(self.umpire.log.data), decoder_for, "game"), self.dice)
        assert {side: self.seat(side).story("")["desk"]["waiting"] for side in self.sides} == before

    def look(self):
        """A page asks for the story only when its head has changed."""
        for side in self.sides:
            if (seat := self.seat(side)).head != self.heads[side]:
                story = seat.story(self.heads[side])
                self.heads[side], self.turns[side] = story["head"], story["desk"]["waiting"]
                self.sent[side].append(story)
                if self.random.random() < 0.1:
                    self.sent[side].append(seat.frame(seat.play.seen.seq))

    def check(self):
        first, second = (self.turns[side] for side in self.sides)
        referees = self.seat(None).waiting()
        assert first["sides"] == second["sides"] == referees["sides"]
        assert first["sides"] or self.umpire.play().history.state.clock.phase == "ended"
        assert first["what"] == "decision" or second["what"] == "decision" or first["task"] == second["task"]
        assert not all(self.turns[side]["excused"] for side in first["sides"]) or not first["sides"]
        for side, other in (self.sides, self.sides[::-1]):
            text = json.dumps(self.sent[side])
            assert self.secrets_of(other).isdisjoint(WORD.findall(text)), text
            assert not re.search(f"Standing orders of {other}|{other} (will pass|no longer)|as {other} is told", text)
            self.sent[side].clear()

    def secrets_of(self, side):
        """Its units that have never been shown, even by an order that was taken back."""
        history = self.umpire.play().history
        if not hasattr(history.state, "masks"):
            return set()
        units = history.state.board.units
        events = (event for line in history.lines for event in line.events)
        self.shown |= {event.piece.id for event in events if event.type == "unit_revealed"}
        self.shown |= units.keys() - history.state.masks.secret
        return {name for name, unit in units.items() if unit.side == side} - self.shown

    def send(self, side, **action):
        self.sent[side].append(answer := self.seat(side).act(Action(**action)))
        return answer

    def act(self, side, **action):
        """Whether the log grew."""
        lines = len(self.umpire.log.lines)
        try:
            ask = self.umpire.play().history.scenario.dice == "table"
            dice, sent = [], action | {"head": self.heads[side], "ask": ask}
            while roll := (answer := self.send(side, **sent, dice=tuple(dice))).get("roll"):
                sent["head"] = answer.get("head", sent["head"])
                faces = (str(self.random.randint(1, roll["sides"])) for _ in range(roll["number"]))
                dice.append(f"{roll['name']}={','.join(faces)}")
        except (Refused, Unusable) as error:
            self.sent[side].append(str(error))
            written = {event.type for line in self.umpire.log.lines[lines:] for event in line.events}
            assert written <= {"order_committed"}, "a refusal wrote to the log"
        if grew := len(self.umpire.log.lines) > lines:
            self.done.append((side, *action.values()))
        return grew

    def play_on(self, side):
        """The side that is told to act can, by a button or an order that its own view offers. Every button works."""
        answers = [answer["action"] for answer in self.turns[side]["answers"]]
        forward = [action for action in answers if action["kind"] != "refuse" and action["text"] != "nothing"]
        if self.turns[side]["what"] != "consent" and commitment.held_to(self.seat(side).play.seen, side):
            assert self.act(side, **answers[0]), self.sent[side][-1]
        elif answers and self.random.random() < 0.55:
            action = self.random.choice(forward if forward and self.random.random() < 0.8 else answers)
            assert self.act(side, **action), (action, self.sent[side][-1])
        elif self.turns[side]["what"] == "consent":
            assert self.act(side, kind="agree")
        elif not (self.random.random() < 0.12 and self.act(side, text="next")):
            tries = chain(({"text": text} for text in self.orders(side)), forward, self.ways_out(side))
            assert any(self.act(side, **action) for action in tries), self.turns[side]

    def ways_out(self, side):
        """A move that the players let through against the rules may take another override to finish."""
        yield {"text": "next"}
        lines = self.seat(side).play.seen.lines
        this_phase = takewhile(lambda line: all(event.type != "phase_began" for event in line.events), reversed(lines))
        if any(event.type == "rule_overridden" for line in this_phase for event in line.events):
            yield {"text": "override next because we began so"}

    def orders(self, side):
        """Those of its view, but for ending the phase. A move is first tried with more hexes."""
        seen = self.seat(side).play.seen
        for text in random_attempts(seen, self.random, side):
            if step := re.fullmatch(r"\S+ move ([A-Z])(\d+)", text):
                way = self.random.choice((1, -1))
                yield f"{text} {step[1]}{int(step[2]) + way} {step[1]}{int(step[2]) + 2 * way}"
            if text != "next":
                yield text

    def meddle(self, side):
        """Something out of the way, by either side and at any moment."""
        random, seen = self.random, self.seat(side).play.seen
        order = next(random_attempts(seen, random, side), "pass")
        actions = [
            *({"kind": kind} for kind in ("undo", "redo", "agree", "refuse", "go on")),
            *({"kind": "undo", "text": "a slip"} for _ in range(3)),
            *({"text": text} for text in (order, "next", "pass")),
            *({"text": text} for text in (f"override {order} because we may", f"{order} drm -1", f"{order} roll 1,2")),
        ]
        self.act(side, **random.choice(actions))

    def declare(self, side):
        """About a secret piece, while the side has one."""
        play = self.seat(side).play
        pieces = sorted(self.secrets_of(side) or play.ruleset.actors(play.seen.state)) or ["nobody"]
        self.act(side, text=self.random.choice(DECLARATIONS).format(self.random.choice(pieces)))

    def leave_orders(self, side):
        random, form = self.random, turn.TOPICS["standing"].answer(self.seat(side), Nothing())
        idle = tuple(phase["post"] for phase in (*form["defender"], *form["attacker"]) if random.random() < 0.7)
        watching = bool(form["watch"]) and random.random() < 0.8
        orders = turn.Orders(watching, random.random() < 0.5, random.choice((None, 1)), random.choice(("", "D5")), idle)
        turn.TOPICS["leave"].answer(self.seat(side), orders)
        self.sent[side].append(form)
        self.done.append((side, orders))

    def step(self):
        random, awaited = self.random, self.turns[self.sides[0]]["sides"]
        if (luck := random.random()) < 0.03:
            self.restart()
        elif luck < 0.07:
            self.leave_orders(random.choice(self.sides))
        elif luck < 0.14:
            self.declare(random.choice(self.sides))
        elif luck < 0.32 or not awaited:
            self.meddle(random.choice(self.sides))
        else:
            self.play_on(random.choice(awaited))


@pytest.mark.parametrize("number", range(ROUNDS))
@pytest.mark.parametrize("game", GAMES)
def test_some_side_can_always_act_both_are_told_which_and_no_secret_shows(game, number):
    club = Club(GAMES[game](), Random(f"{SEED} {game} {number}"))
    club.leave_orders(club.sides[0])
    try:
        for _ in range(STEPS):
            club.look()
            club.check()
            club.step()
    finally:
        print(*club.done[-25:], sep="\n")
    history = club.umpire.play().history
    assert not [finding for finding in audit(history).findings if finding.kind == "mismatch"]
    assert {line.by for line in history.lines} >= set(club.sides)
