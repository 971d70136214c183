import pytest

from tests.asl import asl, leader, piece, squad

HOUSE = {"terrain": {"stone building": ["E5", "E6"]}, "stairwells": ["E5"]}
BLOCK = {"terrain": {"stone building": ["E5", "E4", "F4", "F5", "E6", "D5", "D4"]}, "stairwells": ["E5"]}
BREEZE = {"wind": "mild", "wind_to": 4}


def smoke(game):
    return [(each.type, each.at, each.drm) for each in game.state.smoke]


@pytest.mark.parametrize(("target", "cost"), [("E5", 1), ("E6", 2)])
@pytest.mark.parametrize(("die", "placed"), [(3, True), (4, False)])
def test_a24_1_a_dr_up_to_the_exponent_places_it_and_the_mf_go_either_way(target, cost, die, placed):
    game = asl(squad("a1", "E5"))

    game.do(f"a1 smoke {target} roll smoke={die}")

    assert smoke(game) == [("smoke", target, 2)] * placed
    assert game.unit("a1").spent == cost


def test_a24_1_one_attempt_in_each_mph():
    game = asl(squad("a1", "E5"))
    game.do("a1 smoke E6 roll smoke=5")

    assert game.refusal("a1 wp E5").rule == "A24.1"

    game.do("next to MPh", "next to MPh", "a1 smoke E6 roll smoke=1")
    assert smoke(game) == [("smoke", "E6", 2)]


def test_a24_1_in_a_stack_the_squad_throws_and_all_pay():
    game = asl(squad("a1", "E5"), leader("a2", "E5"))

    attempt = game.do("a2+a1 smoke E6 roll smoke=1").one("smoke_placement_attempted")

    assert (attempt.unit, game.unit("a1").spent, game.unit("a2").spent) == ("a1", 2, 2)


def test_a24_1_a_six_ends_the_throwers_mph():
    game = asl(squad("a1", "E5"))

    game.do("a1 smoke E6 roll smoke=6")

    assert "ended its MPh" in str(game.refusal("a1 move E4"))


def test_a24_1_cx_adds_one_but_only_an_original_six_ends_the_mph():
    game = asl(squad("a1", "E5", status=["cx"]), squad("a2", "K5", status=["cx"]))

    game.do("a1 smoke E6 roll smoke=3", "a2 smoke K6 roll smoke=5", "a2 move K4")

    assert (smoke(game), game.unit("a2").at) == ([], "K4")


@pytest.mark.parametrize(
    "unit",
    [
        squad("a1", "E5", smoke=None),
        squad("a1", "E5", status=["broken"]),
        squad("a1", "E5", status=["berserk"]),
        squad("a1", "E5", status=["pinned"]),
        squad("a1", "E5", status=["ti"]),
        squad("a1", "E5", fired="prep fire"),
        squad("a1", "E5", spent=3),
        squad("a1", "E5", side="german"),
        piece("a1", "half-squad", "E5", strength="3-4-6", smoke=3),
        leader("a1", "E5"),
    ],
)
def test_a24_1_only_a_good_order_squad_with_an_exponent_and_the_mf(unit):
    assert asl(unit).refusal("a1 smoke E6").rule == "A24.1"


@pytest.mark.parametrize(
    ("at", "target", "plan"),
    [
        ("E5", "E7", {}),
        ("E5", "E6", {"terrain": {"water": ["E6"]}}),
        ("E5", "E6", {"terrain": {"footbridge": ["E6"]}}),
        ("E5", "E6", {"terrain": {"marsh": ["E6"]}}),
        ("E5", "E5", {"terrain": {"marsh": ["E5"]}}),
        ("E5", "E5", {"terrain": {"sewer": ["E5"]}}),
        ("E5", "E6", {"terrain": {"sewer": ["E5"]}}),
        ("E5", "E6", {"levels": {2: ["E6"]}}),
        ("E5", "E6", {"levels": {1: ["E6"]}, "cliffs": ["E5-E6"]}),
        ("E5", "E5h2", HOUSE),
        ("E6", "E6h1", HOUSE),
        ("E6h2", "E6h1", HOUSE),
        ("E4", "E5h1", HOUSE),
        ("E5h1", "E4", HOUSE),
        ("E5h1", "E6", HOUSE),
        ("E5h2", "E5", BLOCK),
    ],
)
def test_a24_1_where_grenades_cannot_go(at, target, plan):
    assert asl(squad("a1", at), map=plan).refusal(f"a1 smoke {target}").rule == "A24.1"


@pytest.mark.parametrize(
    ("at", "target", "plan"),
    [
        ("E5", "E6", {"terrain": {"bridge": ["E6"]}, "roads": ["E5-E7"]}),
        ("E5", "E6", {"terrain": {"marsh": ["E5"]}}),
        ("E5", "E6", {"walls": ["E5-E6"]}),
        ("E5", "E6", {"levels": {2: ["E5"]}}),
        ("E5", "E6", {"levels": {3: ["E5"]}, "cliffs": ["E5-E6"]}),
        ("E5h2", "E5h1", HOUSE),
        ("E6h2", "E6", HOUSE),
        ("E5h1", "E6h1", HOUSE),
        ("E5h1", "E5", BLOCK),
    ],
)
def test_a24_1_where_grenades_can_go(at, target, plan):
    game = asl(squad("a1", at), map=plan)

    game.do(f"a1 smoke {target} roll smoke=1")

    assert (smoke(game), game.unit("a1").spent) == ([("smoke", target, 2)], 2)


def test_a24_1_a_location_with_no_los_is_not_adjacent():
    game = asl(squad("a1", "E5"), map={"terrain": {"gully": ["E5", "E6"]}})

    game.do("set los E5 E6 blocked because the gullies do not join")

    assert game.refusal("a1 smoke E6").rule == "A24.1"


@pytest.mark.parametrize(
    ("target", "plan"), [("E6", {"levels": {1: ["E6"]}}), ("E6", {"terrain": {"gully": ["E5"]}}), ("E5h1", HOUSE)]
)
@pytest.mark.parametrize("die", [3, 4])
def test_a24_1_one_level_up_takes_a_second_dr_or_falls_back(target, plan, die):
    game = asl(squad("a1", "E5"), map=plan)

    game.do(f"a1 smoke {target} roll smoke=1 uphill={die}")

    assert (smoke(game), game.unit("a1").spent) == ([("smoke", target if die == 3 else "E5", 2)], 2)


@pytest.mark.parametrize("target", ["D4", "E4", "F4"])
def test_a24_1_not_upwind_in_a_mild_breeze(target):
    assert asl(squad("a1", "E5"), conditions=BREEZE).refusal(f"a1 smoke {target}").rule == "A24.1"


@pytest.mark.parametrize(("target", "plan"), [("D5", {}), ("E6", {}), ("F5", {}), ("E5", {}), ("E4", BLOCK)])
def test_a24_1_downwind_or_where_no_wind_reaches(target, plan):
    game = asl(squad("a1", "E5"), conditions=BREEZE, map=plan)

    game.do(f"a1 smoke {target} roll smoke=1")

    assert smoke(game) == [("smoke", target, 2)]


def test_a24_1_a_throw_can_be_fired_on():
    game = asl(squad("a1", "E5"), squad("g1", "E9"))

    shot = game.do("a1 smoke E6 roll smoke=1", "g1 fire E5 roll ift=6,5").one("fire_resolved")

    assert shot.drm == 2 - 1


def test_a24_11_grenade_smoke_goes_before_final_fire_without_thinning_or_drifting():
    game = asl(squad("a1", "E5"), conditions=BREEZE)
    game.do("a1 smoke E6 roll smoke=1")

    events = game.do("next")

    assert events.one("smoke_removed").rule == "A24.11"
    assert smoke(game) == []


@pytest.mark.parametrize(
    ("edition", "conditions"),
    [
        ("classic", {"wind": "heavy", "wind_to": 4}),
        ("3.01", {"wind": "heavy", "wind_to": 4}),
        ("3.01", {"weather": "rain"}),
        ("3.01", {"weather": "mud"}),
        ("3.01", {"weather": "deep snow"}),
    ],
)
def test_a24_11_weather_that_bars_grenades(edition, conditions):
    assert asl(squad("a1", "E5"), edition=edition, conditions=conditions).refusal("a1 smoke E6").rule == "A24.11"


@pytest.mark.parametrize("weather", ["rain", "mud", "deep snow"])
def test_a24_6_classic_grenades_are_thrown_in_the_wet_to_no_effect(weather):
    game = asl(squad("a1", "E5"), squad("g1", "E6"), conditions={"weather": weather})

    events = game.do("a1 wp E6 roll smoke=1")

    assert (game.los("a1", "g1").hindrance, events.all("morale_checked")) == (0, [])


@pytest.mark.parametrize("edition", ["classic", "3.01"])
@pytest.mark.parametrize("conditions", [{"wind": "heavy"}, {"weather": "rain"}, {"weather": "mud"}])
@pytest.mark.parametrize("target", ["E5", "E6"])
def test_a24_6_grenades_work_within_a_building_in_any_weather(edition, conditions, target):
    game = asl(squad("a1", "E5"), edition=edition, conditions=conditions, map=HOUSE)

    game.do(f"a1 smoke {target} roll smoke=1")

    assert game.los("K5", target).hindrance == 2


def test_a24_6_grenades_thrown_into_a_building_from_outside_are_not_indoors():
    game = asl(squad("a1", "E4"), conditions={"weather": "rain"}, map=HOUSE)

    game.do("a1 smoke E5 roll smoke=1")

    assert smoke(game) == []


def test_a24_1_an_override_lets_a_throw_stand():
    game = asl(squad("a1", "E5"), conditions=BREEZE)

    events = game.do("override a1 smoke E4 roll smoke=1 because we agreed")

    assert (events.one("rule_overridden").rule, smoke(game)) == ("A24.1", [("smoke", "E4", 2)])


def spent(game, *names):
    return [game.unit(name).spent for name in names]


def test_a24_1_a4_12_a_leader_who_came_with_the_squad_stays_for_its_throw():
    game = asl(squad("a1", "E5"), leader("al", "E5"))

    game.do("a1+al move E4", "a1 smoke E3 roll smoke=1")
    assert spent(game, "a1", "al") == [1 + 2, 1 + 2]

    game.do("a1+al move E3 E2")
    assert spent(game, "a1", "al") == [6, 6]


def test_a24_1_a4_12_his_bonus_pays_for_each_squads_throw_and_he_pays_once():
    game = asl(squad("a1", "E5"), squad("a2", "E5"), leader("al", "E5"))

    game.do("a1+a2+al move E4 E3 E2 E1", "a1 smoke F1 roll smoke=1", "a2 smoke D1 roll smoke=1")

    assert spent(game, "a1", "a2", "al") == [6, 6, 6]


def test_a24_1_a_six_stops_the_thrower_and_not_its_leader():
    game = asl(squad("a1", "E5"), leader("al", "E5"))

    game.do("a1+al move E4", "a1 smoke E3 roll smoke=6", "al move E3")

    assert spent(game, "al") == [1 + 2 + 1]
    assert game.refusal("a1 move E3").rule == "A4.1"


def test_a24_1_a_leader_who_cannot_pay_does_not_stop_the_throw():
    game = asl(squad("a1", "E5"), leader("al", "E5", status=["wounded"]))

    game.do("a1+al move E4 E3", "a1 smoke E2 roll smoke=1")

    assert spent(game, "a1", "al") == [4, 2]


@pytest.mark.parametrize(("movers", "mf"), [("a2", 1 + 1), ("a1+a2", 1 + 2 + 1)])
def test_a24_1_a4_2_another_squad_pays_for_the_throw_only_if_it_goes_on_with_the_thrower(movers, mf):
    game = asl(squad("a1", "E5"), squad("a2", "E5"))

    game.do("a1+a2 move E4", "a1 smoke E3 roll smoke=1", f"{movers} move F4")

    assert spent(game, "a2") == [mf]


def test_a24_1_a4_2_a_leader_who_sets_off_with_the_thrower_has_waited_for_it():
    game = asl(squad("a1", "E5"), leader("al", "E5"))

    game.do("a1 smoke E6 roll smoke=1", "a1+al move E6 E7 F7")

    assert spent(game, "a1", "al") == [6, 6]


def test_a24_1_a4_2_two_squads_of_one_location_throw_and_go_on_together():
    game = asl(squad("a1", "E5"), squad("a2", "E5"))

    game.do("a1 smoke E6 roll smoke=4", "a2 smoke E6 roll smoke=1", "a1+a2 move E6")

    assert spent(game, "a1", "a2") == [2 + 2, 2 + 2]


@pytest.mark.parametrize(
    ("at", "first"), [("K5", "a1 smoke E5 roll smoke=4"), ("E4", "a1 move E4"), ("E5", "a1 smoke E5 roll smoke=6")]
)
def test_a24_1_a4_2_any_other_throw_leaves_the_last_mover_done(at, first):
    game = asl(squad("a1", "E5"), squad("a2", at))

    game.do(first, "a2 smoke roll smoke=4")

    assert "ended its MPh" in str(game.refusal("a1 move F4"))
