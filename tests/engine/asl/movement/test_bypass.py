"""A4.3-.33, after the rulebook's example: a squad in D3 goes round a building in D4, which has a wall on D4-D5."""

import pytest

from gunflash import Unusable
from gunflash_engine.double_blind import consent
from gunflash_engine.judging import legal
from tests.asl import asl, counter, full, piece, squad

MAP = {"terrain": {"stone building": ["D4"]}, "walls": ["D4-D5"]}
ROUND = "a1 move bypass D4 along C4-C5"


def village(*units, **scenario):
    return full(squad("a1", "D3"), *units, **{"map": MAP} | scenario)


@pytest.mark.parametrize(
    ("then", "mf"),
    [("C5", 2), ("D5", 3), ("D4", 3), ("bypass D4 along D5", 2), ("bypass D4 along D5-E5", 2), ("E5", 3)],
)
def test_the_costs_of_the_example(then, mf):
    game = village()
    assert game.do(ROUND).one("unit_moved").hexsides == (6, 5)
    assert game.unit("a1").spent == 1
    game.do(f"a1 move {then}")
    assert game.unit("a1").spent == mf


def test_a_second_hexside_is_paid_for_already():
    game = village()
    game.do("a1 move bypass D4 along C4", "a1 move bypass D4 along C5")
    assert game.unit("a1").spent == 1


def test_the_long_way_round_a_hill_costs_four():
    game = village(map=MAP | {"levels": {"1": ["D4"]}})
    game.do("a1 move bypass D4 along C4-C5-D5 E5 double time")
    assert game.unit("a1").spent == 5


@pytest.mark.parametrize("path", ["bypass D4 C5", "D4 C5 bypass D4"])
def test_the_hexsides_follow_from_the_hex_beyond(path):
    assert village().do(f"a1 move {path}").all("unit_moved")[0].hexsides == (6,)


def test_one_bypass_leads_into_the_next_at_their_common_vertex():
    game = village(map={"terrain": {"stone building": ["D4"], "wooden building": ["D5"]}})
    game.do(ROUND)
    assert game.refusal("a1 move bypass D5 along E5").rule == "A4.31"
    game.do("a1 move bypass D5 along C5-C6 D6")
    assert game.unit("a1").spent == 3


def test_it_does_not_turn_back_or_skip_a_hexside():
    game = village()
    assert game.refusal("a1 move bypass D4 along C5").rule == "A4.31"
    assert game.refusal("a1 move bypass D4 along C4-D5").rule == "A4.31"
    game.do(ROUND)
    assert "C5 or D5" in str(game.refusal("a1 move C4"))


@pytest.mark.parametrize("path", ["D4 along C4", "bypass D4 along", "bypass D4 along A1", "along C4"])
def test_a_slip_is_named(path):
    with pytest.raises(Unusable):
        village().do(f"a1 move {path}")


@pytest.mark.parametrize(
    "scenario",
    [
        {"map": {"terrain": {"stone building": ["D4", "C4"]}}},
        {"map": {"terrain": {"woods": ["D4", "C5"]}}},
        {"map": {"terrain": {"woods": ["D4"], "water": ["C4"]}}},
        {"map": {"terrain": {"stone rubble": ["D4"]}}},
        {"counters": [counter("wire", "C4")]},
        {"counters": [counter("wire", "D4")]},
    ],
)
def test_what_bars_it(scenario):
    assert village(**scenario).refusal(ROUND).rule == "A4.3"


def test_a_blocked_side_sends_it_round_the_other():
    game = village(map={"terrain": {"woods": ["D4", "C4"]}})
    assert game.do("a1 move bypass D4 D5").all("unit_moved")[0].hexsides == (2, 3)


def test_an_enemy_upstairs_bars_it():
    game = village(squad("g1", "D4h1"), map=MAP | {"floors": {"1": ["D4"]}})
    assert game.refusal(ROUND).rule == "A4.3"


def test_a_move_may_not_end_in_it():
    game = village(squad("a2", "A1"), piece("amg", "mg", "D4", strength="3-8"))
    game.do(ROUND)
    for order in ("a1 halt", "a2 move A2", "next"):
        assert game.refusal(order).rule == "A4.32"
    assert game.refusal("a1 recover amg").rule == "A4.3"
    game.do("a1 move D4", "a2 move A2")


def test_it_is_not_begun_without_the_mf_to_leave_it():
    game = village()
    game.do("a1 move D2 C3 D3")
    assert game.refusal("a1 move bypass D4 along C4").rule == "A4.32"


def test_fire_finds_it_in_the_open_and_then_in_the_obstacle():
    game = village(squad("g1", "A4"), squad("g2", "A5"))
    game.do(ROUND)
    assert game.do("g1 fire D4 roll ift=6,5").one("fire_resolved").drm == -2
    game.do("a1 move D4 roll ift=6,5")
    assert game.do("g2 fire D4 roll ift=6,5").one("fire_resolved").drm == 2


def test_one_that_is_pinned_is_in_the_obstacle_for_final_fire_and_finds_who_is_there():
    game = village(squad("g1", "A4"), squad("g2", "D4", status=["concealed"]))
    game.do(ROUND)
    assert "concealed" in game.unit("g2").status
    game.do("set a1 pinned")
    assert "concealed" not in game.unit("g2").status
    game.do("next")
    assert game.do("g2 fire D4 roll ift=6,5").one("fire_resolved").drm == 3


def test_a_concealed_enemy_in_the_obstacle_throws_it_back():
    game = village(squad("g1", "D4", status=["concealed"]))
    game.do(ROUND, "a1 move D4")
    assert (game.unit("a1").at, game.unit("a1").spent, game.unit("g1").status) == ("D3", 3, ())
    game.do("next")


def test_one_beyond_strands_it_in_bypass():
    game = village(squad("g1", "C5", status=["concealed"]), squad("g2", "D4", status=["concealed"]))
    game.do(ROUND, "a1 move C5")
    assert game.unit("a1").at == "D4"
    assert "concealed" not in game.unit("g2").status


def test_an_interrupted_move_keeps_its_hexsides():
    game = village(squad("g1", "A4"))
    events = game.do("a1 move D2 D3 bypass D4 along C4-C5 C5", "g1 fire D2 interrupt los clear roll ift=6,6")
    assert [moved.hexsides for moved in events.all("unit_moved")] == [(), (6, 5), ()]


def test_at_night_the_obstacle_costs_one_more_and_the_bypass_does_not():
    game = village(night={"nvr": 3})
    game.do(ROUND, "a1 move D4")
    assert game.unit("a1").spent == 4


def test_the_hexsides_of_a_drawn_map_are_unchecked():
    game = village()
    game.do(ROUND)
    assert [each.rule for each in game.unchecked] == ["A4.3"]


def test_each_way_round_is_offered_and_then_the_way_in():
    game = village()
    assert ROUND in legal.orders(game.play.history, "a1")
    game.do(ROUND)
    assert {"a1 move D4", "a1 move C5"} <= set(legal.orders(game.play.history, "a1"))


def test_two_seats_get_an_order_for_the_bypass():
    assert list(consent.proposed(village().play, "a1 move bypass D4 D5").legs)[1:] == ["a1 move D5"]


def test_without_the_full_rules_it_goes_with_the_hex_beyond():
    game = asl(squad("a1", "D3"), map=MAP)
    assert game.refusal("a1 move bypass D4").rule == "A4.3"
    assert game.refusal(ROUND).rule == "gunflash.full"


def test_the_enemy_is_not_told_who_has_a_bypass_to_finish():
    game = full(squad("a1", "D3", status=["concealed"]), map=MAP)
    game.do(ROUND)
    assert "a1" not in str(game.seen_by("german").refusal("next"))


def test_that_smoke_is_not_paid_again_into_the_obstacle_is_assumed():
    spent = village(counters=[counter("smoke", "D4")]).do(ROUND, "a1 move D4").one("movement_spent")
    assert (spent.cost, spent.assumed) == (2, True)


def test_it_leaves_the_map_only_from_a_vertex_on_the_edge():
    game = full(squad("a1", "E2"), map={"terrain": {"woods": ["E1"]}})
    game.do("a1 move bypass E1 along F1")
    assert game.refusal("a1 exit").rule == "A4.31"
    game.do("a1 move bypass E1 along F0", "a1 exit")


def test_straying_out_of_it_is_unchecked():
    game = full(squad("a1", "H9"), squad("g1", "H10"), night={"nvr": 1}, map={"terrain": {"woods": ["H8"]}})
    game.do("a1 move bypass H8 along I9-I8", "a1 move H7 roll movement=6,6 straying=5,2")
    assert "A4.3" in [each.rule for each in game.unchecked]


def test_one_who_was_let_into_a_bypass_by_an_override_needs_no_other_to_leave_it():
    game = full(squad("a1", "D3", fired="prep fire"), map=MAP)
    game.do(f"override {ROUND} because we agree")
    assert game.refusal("next").rule == "A4.32"
    game.do("a1 move C5")
    assert (game.unit("a1").at, game.refusal("a1 move C6").rule) == ("C5", "A4.1")
