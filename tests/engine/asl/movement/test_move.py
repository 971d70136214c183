"""The manners of moving, the map's edge, and the advance."""

import pytest

from tests.asl import asl, counter, leader, mg, squad, vehicle

WOODED_HILL = {"terrain": {"woods": ["E6"]}, "levels": {1: ["E6"]}}
WOODS = {"terrain": {"woods": ["E6"]}}


def test_a4_61_assault_movement_is_one_location():
    game = asl(squad("a1", "E2"))
    assert game.refusal("a1 move E1 D1 assault").rule == "A4.61"
    game.do("a1 move E1 assault")
    assert game.refusal("a1 move D1").rule == "A4.61"
    assert game.refusal("a1 exit").rule == "A4.61"


def test_a4_61_it_leaves_some_mf_unspent():
    game = asl(squad("a1", "E5"), leader("al", "E5"), map=WOODED_HILL)
    assert "all of a1's MF" in str(game.refusal("a1 move E6 assault"))
    game.do("a1+al move E6 assault")
    assert game.unit("a1").spent == 4


def test_a4_61_it_is_declared_first_and_calmly():
    game = asl(squad("a1", "E5"), squad("a2", "G5", status=["berserk"]))
    assert game.refusal("a1 move E6 assault double time").rule == "A4.61"
    assert game.refusal("a2 move G6 assault").rule == "A4.61"
    game.do("a1 move E6")
    assert game.refusal("a1 move E7 assault").rule == "A4.61"


@pytest.mark.parametrize(("manner", "drm"), [("", -2), ("assault", -1)])
def test_a4_61_it_avoids_ffnam(manner, drm):
    game = asl(squad("a1", "E5"), squad("g1", "H6"))
    assert game.do(f"a1 move E6 {manner}", "g1 fire E6 roll 6,5").one("fire_resolved").drm == drm


def test_a4_134_a_minimum_move_ends_pinned_and_cx():
    game = asl(squad("a1", "E5"), map=WOODED_HILL, counters=[counter("smoke", "E6")])
    assert "'minimum'" in str(game.refusal("a1 move E6"))
    game.do("a1 move E6 minimum")
    assert (game.unit("a1").at, game.unit("a1").spent) == ("E6", 6)
    assert set(game.unit("a1").status) == {"pinned", "cx"}


def test_a4_134_it_is_the_whole_move_of_a_unit_that_has_some_mf():
    game = asl(squad("a1", "E4"), squad("a2", "G5"), mg("am", "a2", pp=7), map=WOODED_HILL)
    assert game.refusal("a1 move E5 E6 minimum").rule == "A4.134"
    assert game.refusal("a2 move G6 minimum").rule == "A4.134"
    game.do("a1 move E5")
    assert game.refusal("a1 move E6 minimum").rule == "A4.134"


def test_a4_14_a_known_enemy_bars_the_way():
    game = asl(squad("a1", "E5"), squad("g1", "E6"))
    assert game.refusal("a1 move E6").rule == "A4.14"


@pytest.mark.parametrize(
    ("mover", "enemy"),
    [
        (squad("a1", "E5", status=["berserk"]), squad("g1", "E6")),
        (squad("a1", "E5"), squad("g1", "E6", status=["broken", "disrupted"])),
        (vehicle("a1", "E5", status=["motion"]), squad("g1", "E6")),
        (squad("a1", "E5"), vehicle("gv", "E6", status=["abandoned"])),
    ],
)
def test_a4_14_who_may_enter_an_enemy_location(mover, enemy):
    assert asl(mover, enemy).do("a1 move E6").one("unit_moved").to == "E6"


@pytest.mark.parametrize("order", ["a1 move E6 E7 bypass E6", "a1 move bypass E6 E7"])
def test_a4_3_bypass_costs_the_open_ground(order):
    moves = asl(squad("a1", "E5"), map=WOODS).do(order).all("unit_moved")
    assert [(move.to, move.cost, move.bypass) for move in moves] == [("E6", 1, True), ("E7", 1, False)]


@pytest.mark.parametrize(
    ("order", "counters"),
    [
        ("a1 move E6 bypass E6", []),
        ("a1 move F5 F6 bypass F5", []),
        ("a1 move E6 E7 bypass E6", [counter("wire", "E6")]),
        ("a1 move E6 E7 bypass E6", [counter("blaze", "E6")]),
    ],
)
def test_a4_3_bypass_goes_round_a_clear_obstacle_and_on(order, counters):
    assert asl(squad("a1", "E5"), map=WOODS, counters=counters).refusal(order).rule == "A4.3"


def test_a4_3_a_unit_in_bypass_has_no_cover():
    game = asl(squad("a1", "E5"), squad("g1", "H6"), map=WOODS)
    assert game.do("a1 move E6 E7 bypass E6", "g1 fire E6 interrupt roll 6,5").one("fire_resolved").drm == -2


def test_b25_4_a_blaze_ends_the_move_and_the_mover():
    game = asl(squad("a1", "E5"), map=WOODS, counters=[counter("blaze", "E6")])
    game.do("a1 move E6 E7")
    assert (game.unit("a1").at, game.unit("a1").status) == ("E6", ("eliminated",))


def test_b28_mines_are_left_to_the_players():
    game = asl(squad("a1", "E5"), counters=[counter("mines", "E6", owner="german")])
    assert [due.at for due in game.do("a1 move E6").all("ruling_due")] == ["E6"]
    assert [due.at for due in game.do("a1 move E7").all("ruling_due")] == ["E6"]


def test_a2_5_reinforcements_enter_by_the_edge_from_their_turn():
    game = asl(squad("a1", None), mg("am", "a1"), squad("a2", None, enters=2))
    assert game.refusal("a1 move E2").rule == "A2.5"
    assert game.refusal("a2 move E1").rule == "A2.5"
    game.do("a1 move E1 E2")
    assert (game.unit("a1").spent, game.unit("am").at) == (2, "E2")


def test_a2_6_a_unit_leaves_from_the_edge_with_its_weapons():
    game = asl(squad("a1", "E2"), mg("am", "a1"))
    assert game.refusal("a1 exit").rule == "A2.6"
    game.do("a1 move E1", "a1 exit")
    assert game.unit("a1").status == game.unit("am").status == ("exited",)
    assert game.refusal("a1 move E1").rule == "A3"


def test_a2_6_leaving_costs_the_terrain_but_not_what_is_in_the_hex():
    game = asl(squad("a1", "E1"), map={"terrain": {"woods": ["E1"]}}, counters=[counter("smoke", "E1")])
    assert game.do("a1 exit").one("unit_moved").cost == 2


def test_a2_6_leaving_takes_mf():
    game = asl(squad("a1", "E5"))
    game.do("a1 move E4 E3 E2 E1")
    assert game.refusal("a1 exit").rule == "A2.6"
    assert game.do("a1 exit double time").one("unit_moved").to is None


def test_a2_6_a_unit_may_advance_off():
    assert asl(squad("a1", "E1"), phase="APh").do("a1 exit").one("unit_moved").to is None


def test_a4_7_the_advance_is_one_hex_once_even_into_the_enemy():
    game = asl(squad("a1", "E5", fired="prep fire"), squad("g1", "E6"), phase="APh")
    assert game.refusal("a1 advance E7").rule == "A4.1"
    game.do("a1 advance E6")
    assert (game.unit("a1").at, game.unit("a1").status) == ("E6", ())
    assert game.refusal("a1 advance E7").rule == "A4.7"


@pytest.mark.parametrize(
    "unit", [*(squad("a1", "E5", status=[s]) for s in ("broken", "pinned", "ti", "melee")), vehicle("a1", "E5")]
)
def test_a4_7_who_cannot_advance(unit):
    assert asl(unit, phase="APh").refusal("a1 advance E6").rule == "A4.7"


def test_a4_7_one_floor_or_one_hex_but_not_both():
    game = asl(squad("a1", "E5"), phase="APh", map={"terrain": {"stone building": ["E5", "E6"]}})
    assert game.refusal("a1 advance E6h1").rule == "A4.1"
    assert game.do("a1 advance E5h1").one("unit_moved").to == "E5h1"


@pytest.mark.parametrize(("terrain", "rule"), [("marsh", "B16"), ("water", "B21")])
def test_a4_7_no_advance_into_marsh_or_water(terrain, rule):
    game = asl(squad("a1", "E5"), phase="APh", map={"terrain": {terrain: ["E6"]}})
    assert game.refusal("a1 advance E6").rule == rule


@pytest.mark.parametrize(
    ("units", "stack", "plan", "strained"),
    [
        ([squad("a1", "E5")], "a1", WOODED_HILL, True),
        ([leader("a1", "E5")], "a1", WOODED_HILL, True),
        ([squad("a1", "E5")], "a1", {"terrain": {"stone rubble": ["E6"]}}, False),
        ([squad("a1", "E5"), mg("am", "a1", pp=5)], "a1", WOODS, True),
        ([squad("a1", "E5"), mg("am", "a1", pp=5), leader("al", "E5")], "a1+al", WOODS, False),
    ],
)
def test_a4_72_difficult_terrain_tires_and_smoke_does_not_count(units, stack, plan, strained):
    game = asl(*units, phase="APh", map=plan, counters=[counter("smoke", "E6")])
    game.do(f"{stack} advance E6")
    assert ("cx" in game.unit("a1").status) == strained


def test_a4_72_it_is_barred_to_the_tired():
    game = asl(squad("a1", "E5", status=["cx"]), phase="APh", map=WOODED_HILL)
    assert game.refusal("a1 advance E6").rule == "A4.72"
