"""Dust behind vehicles and platoons, and under a FFE."""

import pytest

from gunflash_events.errors import Unusable
from tests.asl import counter, squad, vehicle
from tests.engine.asl.desert.kit import desert, terms

SMOKE = [counter("smoke", "K5", owner="british")]


def driving(*others, keys=None, **scenario):
    return desert(vehicle("b1", "K3", **{"status": ["motion"]} | (keys or {})), *others, phase="MPh", **scenario)


def dust_after(game, *orders):
    game.do(*orders)
    return set(game.state.vehicle_dust)


def test_f11_74_example_none_where_it_started_and_only_the_entry_cost_counts():
    game = driving(keys={"status": []}, counters=SMOKE)

    assert dust_after(game, "b1 start", "b1 move K4") == set()
    assert dust_after(game, "b1 move K5") == {"K4"}
    assert dust_after(game, "b1 turn", "b1 stop") == {"K4"}


@pytest.mark.parametrize(("keys", "order"), [({}, "b1 move K5 pay 3"), ({"traits": ["towing"]}, "b1 move K5")])
def test_f11_74_example_three_mp_raise_none_and_the_last_counter_still_goes(keys, order):
    game = driving(keys=keys, counters=SMOKE)

    assert dust_after(game, "b1 move K4") == {"K3"}
    assert dust_after(game, order) == set()


@pytest.mark.parametrize(
    ("scenario", "manner", "dust"),
    [
        ({"ground": {"roads": ["K3-K4"]}}, "", {"K3"}),
        ({"ground": {"paved_roads": ["K3-K4"]}}, "", set()),
        ({}, "escorted", set()),
        ({"conditions": {"wind": "mild", "wind_to": 1}}, "", {"K3"}),
        ({"conditions": {"wind": "heavy"}}, "", set()),
        ({"conditions": {"gusts": True}}, "", set()),
        ({"conditions": {"ec": "moderate"}}, "", set()),
        ({"conditions": {"steppe": True}}, "", set()),
        ({"conditions": {"steppe": True, "ec": "very dry"}}, "", {"K3"}),
        ({"ground": {"desert": False}}, "", set()),
    ],
)
def test_f11_74_when_it_rises(scenario, manner, dust):
    assert dust_after(driving(**scenario), f"b1 move K4 {manner}") == dust


def test_f11_74_none_is_left_by_a_vehicle_that_leaves_the_map():
    assert dust_after(driving(), "b1 move K2 K1", "b1 exit") == set()


@pytest.mark.parametrize("end", ["b1 stop", "remove b1", "set b1 immobilized because a hit"])
def test_f11_74_example_behind_a_stopped_or_lost_vehicle_it_lasts_until_its_sides_pfph(end):
    game = driving()

    assert dust_after(game, "b1 move K4", end, "next to PFPh", "next to RPh") == {"K3"}
    assert dust_after(game, "next") == set()


@pytest.mark.parametrize("order", ["b1 turn", "b1 stop", "b1 move K5 pay 3"])
def test_f11_74_example_behind_a_vehicle_in_motion_it_lasts_until_its_first_mp(order):
    game = driving()

    assert dust_after(game, "b1 move K4", "next to MPh", "next to MPh") == {"K3"}
    assert dust_after(game, order) == set()


@pytest.mark.parametrize("roll", ["6,6", "1,1 shift=5", "5,5"])
def test_f11_74_gusts_heavy_winds_and_rain_take_it(roll):
    game = driving(conditions={"wind": "mild", "wind_to": 1, "weather": "overcast" if roll == "5,5" else "clear"})

    assert dust_after(game, "b1 move K4", "next to CCPh") == {"K3"}
    assert dust_after(game, f"next roll wind={roll}") == set()


def test_f11_74_it_is_as_dispersed_smoke_two_levels_high():
    game = driving(squad("b2", "J3"), ground={"levels": {2: ["K1", "K6"]}})
    game.do("b1 move K4")

    assert terms(game.los("K2", "K5")) == [("F11.74", 2)]
    assert terms(game.los("K3", "K5")) == [("F11.74", 2), ("A24.8", 1)]
    assert terms(game.los("K1", "K6")) == []
    assert game.do("b2 move K3").one("unit_moved").cost == 2


def test_f11_74_it_is_up_before_first_fire_even_when_the_move_is_cut():
    game = driving(squad("g1", "K1"))

    attack = game.do("b1 move K4 K5 K6", "g1 fire K4 interrupt roll ift=6,5").one("fire_resolved")

    assert [(term.kind, term.at) for term in attack.modifiers] == [("Vehicle Dust", "K3")]
    assert game.state.vehicle_dust == ("K5",)


def test_f11_74_a_concealed_vehicles_dust_shows_but_does_not_name_it():
    game = driving(keys={"status": ["motion", "concealed"]})

    game.do("b1 move K4 K5")

    enemy = game.seen_by("german")
    assert enemy.state.vehicle_dust == ("K4",)
    assert not [event for event in enemy.play.seen.in_force() if "b1" in str(event)]


def test_f11_74_a_scenario_ties_a_counter_to_its_vehicle():
    game = driving(counters=[counter("vehicle dust", "K2", vehicle="b1")])

    assert dust_after(game, "b1 move K4") == {"K3"}


def test_f11_74_a_counter_of_no_vehicle_lasts_until_its_owners_pfph():
    game = driving(counters=[counter("vehicle dust", "E5", owner="british")])

    assert dust_after(game, "next to PFPh") == {"E5"}
    assert dust_after(game, "next to PFPh") == set()


def platoon(*others, status=("motion",), **scenario):
    return driving(vehicle("b2", "K2", status=status), *others, keys={"status": status}, **scenario)


def test_f11_741_dust_rises_only_once_the_whole_impulse_is_over():
    game = platoon(squad("g1", "K1"))

    moves = game.do("b1+b2 impulse K4 K3").all("unit_moved")

    assert ([move.cost for move in moves], set(game.state.vehicle_dust)) == ([1, 1], {"K2", "K3"})
    assert game.do("g1 fire K4 roll ift=6,5").one("fire_resolved").drm == 2 + 2


def test_f11_741_d14_2_all_pay_the_dearest_cost_and_raise_dust_by_it():
    game = platoon(ground={"terrain": {"scrub": ["K4"]}}, conditions={"dust": "heavy"})

    moves = game.do("b1+b2 impulse K4 K3").all("unit_moved")

    assert [[term.amount for term in move.costs] for move in moves] == [[2, 1], [1, 1, 1]]
    assert (game.unit("b2").spent, game.state.vehicle_dust) == (3, ())


def test_d14_2_a_platoon_starts_together_and_then_each_may_turn_or_stop():
    game = platoon(status=())

    assert game.refusal("b1+b2 impulse K4 K3").rule == "D2.12"
    assert dust_after(game, "b1+b2 impulse start", "b1+b2 impulse K4 K3") == set()
    assert dust_after(game, "b1 turn", "b2 turn", "b1+b2 impulse L4 K4", "b1 stop", "b2 stop") == {"K3", "K4"}
    assert [game.unit(name).spent for name in ("b1", "b2")] == [5, 5]


def test_d14_2_a_platoon_enters_the_board():
    game = desert(vehicle("b1", None), vehicle("b2", None), phase="MPh")

    assert dust_after(game, "b1+b2 impulse K1 M1", "b1+b2 impulse K2 M2") == {"K1", "M1"}


@pytest.mark.parametrize(
    ("before", "order", "rule"),
    [
        ("b1+b2 impulse start", "b1+b2 impulse K5 K3", "D14.2"),
        ("b1+b2 impulse start", "b1+b2 impulse K4 K3 pay 15", "D14.2"),
        ("b1+b2 impulse start", "b1+b2 impulse K4 K3 pay 0", "D2.1"),
        ("b2 move J2", "b1+b2 impulse K4 K3", "D14.2"),
    ],
)
def test_d14_2_what_an_impulse_cannot_do(before, order, rule):
    game = platoon()
    game.do(before)

    assert game.refusal(order).rule == rule


@pytest.mark.parametrize("order", ["b1+b2 impulse K4", "b1+b3 impulse K4 K5", "b1+b2 impulse start K4"])
def test_d14_2_a_misworded_impulse(order):
    with pytest.raises(Unusable, match="The form is"):
        platoon(squad("b3", "K4")).do(order)


@pytest.mark.parametrize(
    ("mission", "dry", "moist"),
    [("E5 he", 3, 1), ("E5 he harassing", 1, 0), ("E4 E5 he barrage", 2, 1), ("E4 E5 he creeping", 4, 1)],
)
def test_f11_75_the_hindrance_of_each_ffe_in_any_wind(mission, dry, moist):
    def hindrance(ec):
        game = desert(conditions={"ec": ec, "wind": "heavy", "wind_to": 1, "gusts": True})
        game.do(f"british oba {mission}")
        return game.los("E1", "E9").hindrance

    assert (hindrance("dry"), hindrance("moist")) == (dry, moist)
