"""Two browsers at one double-blind game."""

import re
from itertools import count

import pytest

from gunflash.lobby import games as lobby
from tests.gunflash.table.games import new_game, orders_in, squad
from tests.gunflash.table.hands import at_hex, confirm, expect, in_phase, pick, press, settled, throw, type_order, unit

QUIET_DICE = {"wind": (3, 4), "movement": (1, 2)}
COLUMNS = {"able": "B", "baker": "D", "charlie": "H", "dog": "J"}


class Player:
    """A seat whose clicks are counted, and whose line loses every so many of the page's questions."""

    def __init__(self, visit, link, loses=0, **options):
        self.sent, self.lost, self.lose_act, self._loses, self._asked = [], 0, None, loses, count(1)
        self.page = visit(link, prepare=self._prepare, **options)
        self.turn = self.page.locator("#turn")
        expect(self.turn).to_contain_text(re.compile("Your move|Waiting"))
        self._loses_now = True

    _loses_now = False

    def _prepare(self, page):
        page.add_init_script("window.clicks = 0; addEventListener('click', () => window.clicks++, true)")
        page.route("**/api/*", self._carry)

    def _carry(self, route):
        fate = None
        if "/api/act" in route.request.url:
            fate, self.lose_act = self.lose_act, None
        elif re.search("/api/(story|frame)", route.request.url) and self._loses and self._loses_now:
            fate = None if next(self._asked) % self._loses else "after"
        if fate != "before":
            self.sent.append((response := route.fetch()).text())
        self.lost += bool(fate)
        route.abort() if fate else route.fulfill(response=response)

    @property
    def clicks(self):
        return self.page.evaluate("window.clicks")

    def is_to(self, task):
        expect(self.turn).to_contain_text(f"Your move: {task}")
        expect(self.page).to_have_title(re.compile("● Your move"))

    def waits_for(self, words):
        expect(self.turn).to_contain_text(f"Waiting for {words}")
        expect(self.page).to_have_title(re.compile("^Waiting for"))

    def ends(self, title):
        self.is_to(f"act in the {title} Phase")
        press(self.page, "Next phase")


@pytest.fixture
def sit(serve, visit, monkeypatch):
    def quietly(call):
        return QUIET_DICE.get(call.purpose, (6, 5) * call.number)[: call.number], "seeded"

    monkeypatch.setattr(lobby, "engine_dice", lambda: quietly)
    players = []

    def sit_(path, **options):
        links = serve(path)
        players.extend(Player(visit, links[side], **options) for side in ("german", "russian"))
        return players

    yield sit_
    for player in players:
        player.page.unroute_all(behavior="ignoreErrors")


def farm_by_night(folder, phase="RPh"):
    """Only baker's road comes within the NVR of 2 of the hidden lurker."""
    units = [squad(name, "german", f"{column}1") for name, column in COLUMNS.items()]
    units += [squad("stalker", "german", "L1", status=["hidden"], strength="8-3-8"), squad("ivan", "russian", "G9")]
    units += [squad("lurker", "russian", "D6", status=["hidden"], strength="6-2-8")]
    ground = {"columns": 12, "rows": 9, "terrain": {"woods": ["D6", "L1"]}}
    return new_game(folder, phase, rules="full", date="1943-10", night={"nvr": 2}, units=units, map=ground)


def test_a_game_turn_by_night_with_dropped_requests_costs_the_defender_few_clicks(tmp_path, sit):
    german, russian = sit(path := farm_by_night(tmp_path), loses=9)
    press(russian.page, "Standing orders")
    press(russian.page, "Leave these orders")
    expect(russian.turn).to_contain_text("Your standing orders will answer for you")
    assert russian.clicks == 2

    german.ends("Rally")
    german.ends("Prep Fire")
    for name, column in COLUMNS.items():
        german.is_to("act in the Movement Phase")
        pick(german.page, name)
        at_hex(german.page, *(f"{column}{row}" for row in (2, 3, 4)))
        confirm(german.page)
        expect(unit(german.page, name)).to_have_attribute("data-at", f"{column}4")
        if name == "baker":
            german.waits_for("russian to react or pass")
            russian.is_to("react or pass")
            russian.lose_act = "after"
            press(russian.page, "Pass")
            russian.waits_for("german to act in the Movement Phase")
    german.ends("Movement")
    german.waits_for("russian to act in the Defensive Fire Phase")
    russian.ends("Defensive Fire")
    for title in "Advancing Fire", "Rout", "Advance", "Close Combat":
        german.ends(title)
    russian.is_to("act in the Rally Phase")
    assert russian.clicks == 2 + 2

    russian.lose_act = "before"
    russian.ends("Rally")
    expect(russian.page.locator("#message")).to_contain_text("does not answer")
    russian.ends("Rally")
    german.is_to("act, or end the phase")
    press(german.page, "End the phase")
    russian.ends("Prep Fire")
    russian.is_to("act in the Movement Phase")
    type_order(russian.page, "ivan move G8 G7 G6")
    german.is_to("react or pass")
    german.lose_act = "after"
    press(german.page, "Pass for this phase")
    expect(unit(russian.page, "ivan")).to_have_attribute("data-at", "G6")
    russian.ends("Movement")
    german.ends("Defensive Fire")
    russian.ends("Advancing Fire")
    german.ends("Rout")
    russian.is_to("act, or end the phase")
    press(russian.page, "End the phase")
    russian.ends("Advance")
    russian.ends("Close Combat")
    german.is_to("act, or end the phase")
    press(german.page, "End the phase")
    for player in german, russian:
        expect(player.page.locator("#phases")).to_contain_text("Turn 2")
        in_phase(player.page, "RPh")

    assert german.lost > 2 < russian.lost
    moves = [order for order in orders_in(path) if " move " in order]
    assert len(moves) == len(set(moves)) == 5 * 3
    assert not re.search("lurker|6-2-8|Standing orders of russian", "".join(german.sent))
    assert not re.search("stalker|8-3-8|german will pass", "".join(russian.sent))


def test_hexes_are_picked_on_the_map_and_a_request_says_what_it_would_cost(tmp_path, sit):
    german, russian = sit(farm_by_night(tmp_path, "MPh"))
    press(russian.page, "Standing orders")
    russian.page.get_by_label("into the sight of a unit of mine").uncheck()
    russian.page.get_by_label("or into").fill("Z99")
    press(russian.page, "Leave these orders")
    expect(russian.page.locator("dialog .fault")).to_contain_text("Z99")
    russian.page.get_by_label("or into").fill("")
    press(russian.page, "Pick on the map")
    at_hex(russian.page, "B3", "H3")
    press(russian.page, "Done")
    expect(russian.page.get_by_label("or into")).to_have_value("B3 H3")
    press(russian.page, "Leave these orders")
    expect(russian.turn).to_contain_text("Change standing orders")

    type_order(german.page, "able move B2 B3 B4")
    russian.is_to("react or pass")
    expect(unit(russian.page, "able")).to_have_attribute("data-at", "B3")
    type_order(russian.page, "set able pinned because lurker shot at it")
    german.is_to("consent or refuse")
    expect(german.turn).to_contain_text("able is marked pinned")
    press(german.page, "Consent")
    expect(german.turn).to_contain_text("Not carried out")
    assert "lurker" not in "".join(german.sent)

    german.page.get_by_label("Rewind").click()
    german.page.wait_for_selector("#resume")
    expect(german.turn).to_have_text("Waiting for german to act in the Movement Phase.")


def test_a_player_who_is_away_is_notified_if_they_asked_to_be(tmp_path, sit):
    german, russian = sit(farm_by_night(tmp_path, "MPh"))
    russian.page.evaluate("""() => {
        window.told = [];
        window.Notification = class extends EventTarget {
            static requestPermission = async () => "granted";
            constructor(title, { body }) { super(); told.push(body); }
            close() {}
        };
        document.hasFocus = () => false;
    }""")
    type_order(german.page, "able move B2 B3")
    russian.is_to("react or pass")
    press(russian.page, "Pass for this move")
    russian.waits_for("german")
    assert russian.page.evaluate("told") == []

    russian.page.get_by_label("Alert me").check()
    expect(unit(german.page, "able")).to_have_attribute("data-at", "B3")
    settled(german.page)
    type_order(german.page, "dog move J2")
    russian.is_to("react or pass")
    assert russian.page.evaluate("told") == ["Your move: react or pass."]


def test_real_dice_are_asked_for_though_the_firer_cannot_foresee_the_roll(tmp_path, sit):
    """4 FP at a "?" is halved, and a DR of 3 on that column is a 1MC (A7.3, A12.13)."""
    units = [squad("able", "german", "E2"), squad("ivan", "russian", "E4", status=["concealed"])]
    german, russian = sit(path := new_game(tmp_path, "PFPh", dice="table", units=units))
    type_order(german.page, "able fire E4")
    throw(german.page, 1, 2)
    press(russian.page, "Consent")
    expect(german.turn).to_contain_text("held to your order (able: Fire at E4)")
    assert "ivan" not in "".join(german.sent)

    press(german.page, "Roll for it")
    throw(german.page, 6, 5)
    press(russian.page, "Consent")
    expect(unit(german.page, "ivan")).to_contain_text("broken")
    assert orders_in(path)[-1] == "able fire E4 roll ift=1,2 roll mc=6,5"
