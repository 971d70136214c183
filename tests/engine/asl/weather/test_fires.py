import pytest

from tests.asl import asl, counter, leader, piece, squad, vehicle

AROUND = ["E4", "F4", "F5", "E6", "D5", "D4"]
FOREST = {"terrain": {"woods": ["E5", *AROUND]}}
WOOD = {"terrain": {"woods": ["E5"]}}
HOUSE = {"terrain": {"wooden building": ["E5", "E6"]}}


def burning(plan, *counters, **conditions):
    return asl(phase="AFPh", map=plan, counters=counters or [counter("blaze", "E5")], conditions=conditions)


def least_rolls(game, more=""):
    """End the AFPh on 3s, and give the Original DR that each spreading roll needed."""
    checks = game.do(f"next roll {more} " + "spread=1,2 " * 8).all("ignition_checked")
    return {check.at: check.needs - (check.final - 3) for check in checks if check.check == "spread"}


@pytest.mark.parametrize(
    ("stack", "plan", "ec", "least"),
    [
        ("a1+a2", WOOD, "moderate", 9 - 1),
        ("a1+a2", WOOD, "very dry", 9 - 1 - 2),
        ("a1+a2", HOUSE, "wet", 7 - 1),
        ("a3+a2", WOOD, "moderate", 9 - 1 + 1),
        ("a2", WOOD, "moderate", 9 + 2),
    ],
)
@pytest.mark.parametrize("short", [0, 1])
def test_b25_11_kindling_is_prep_fire(stack, plan, ec, least, short):
    units = squad("a1", "E5"), leader("a2", "E5"), piece("a3", "half-squad", "E5", strength="3-4-6")
    game = asl(*units, phase="PFPh", map=plan, conditions={"ec": ec})
    total = least - short

    game.do(f"{stack} kindle roll mc=3,4 kindle={total // 2},{total - total // 2}")

    assert (game.state.flames, game.unit("a2").fired) == (("E5",) * (not short), "prep fire")


def test_b25_11_the_leader_must_pass_a_task_check():
    game = asl(squad("a1", "E5"), leader("a2", "E5"), phase="PFPh", map=WOOD)

    assert game.do("a1+a2 kindle roll mc=5,5").all("ignition_checked") == []


@pytest.mark.parametrize(
    ("stack", "plan", "status"), [("a1+a2", {}, []), ("a1+a2", WOOD, ["pinned"]), ("a1", WOOD, [])]
)
def test_b25_11_it_takes_fuel_a_free_unit_and_a_leader(stack, plan, status):
    game = asl(squad("a1", "E5", status=status), leader("a2", "E5"), phase="PFPh", map=plan)

    assert game.refusal(f"{stack} kindle").rule == "B25.11"


@pytest.mark.parametrize(
    ("plan", "ec", "dice", "after"),
    [
        (WOOD, "moderate", "3,4", "blaze"),
        (WOOD, "moderate", "3,3", "flame"),
        (WOOD, "dry", "3,3", "blaze"),
        (WOOD, "wet", "2,2", "out"),
        (WOOD, "wet", "2,3", "flame"),
        (WOOD | {"roads": ["E4-E6"]}, "moderate", "3,4", "flame"),
        (HOUSE, "snow", "4,4", "blaze"),
    ],
)
def test_b25_15_b25_5_a_flame_grows_stays_or_goes_out(plan, ec, dice, after):
    game = burning(plan, counter("flame", "E5"), ec=ec)

    game.do(f"next roll flame={dice}")

    assert (game.state.flames, game.state.blazes) == (("E5",) * (after == "flame"), ("E5",) * (after == "blaze"))


def test_b25_15_a_new_fire_waits_for_the_next_player_turn():
    game = asl(phase="AFPh", map=FOREST)
    game.do("place flame E5 because of a flamethrower", "place blaze E6 because rubble fell")

    assert game.do("next").all("ignition_checked") == []


@pytest.mark.parametrize(
    ("plan", "conditions", "least"),
    [
        ({"terrain": {"woods": ["E5", "E6"], "stone building": ["E4"]}}, {}, {"E6": 7, "E4": 9 + 2}),
        ({"terrain": {"woods": ["E5", "E6"], "stone building": ["E4"]}}, {"ec": "dry"}, {"E6": 6, "E4": 9 + 2}),
        ({"terrain": {"woods": ["E4:E6"]}, "levels": {1: ["E5"], 2: ["E6"]}}, {}, {"E6": 6, "E4": 8}),
        ({"terrain": {"woods": ["E5", "E6"]}, "roads": ["E6-E7"]}, {}, {"E6": 8}),
        ({"terrain": {"woods": ["E5", "E6"], "stone building": ["E4"]}}, {"weather": "mud"}, {"E6": 10}),
        ({"terrain": {"stone rubble": ["E5"], "wooden rubble": ["E6"]}}, {}, {"E6": 8}),
        ({"terrain": {"stone rubble": ["E5", "E6"]}}, {"weather": "mud"}, {}),
        (HOUSE, {}, {"E5h1": 7, "E6": 8}),
        (HOUSE, {"wind": "mild", "wind_to": 4}, {"E5h1": 7, "E6": 8}),
        (HOUSE, {"wind": "heavy", "wind_to": 1}, {"E5h1": 7, "E6": 8}),
    ],
)
def test_b25_6_what_a_blaze_needs_to_spread(plan, conditions, least):
    assert least_rolls(burning(plan, **conditions)) == least


def test_b25_6_an_upper_floor_spreads_level_or_straight_down():
    plan = {"terrain": {"wooden building": ["E5", "E6"], "woods": ["E4"]}}

    assert least_rolls(burning(plan, counter("blaze", "E5h1"))) == {"E5": 9, "E6h1": 8}


def test_b25_6_a_location_rolls_once_by_its_best_source():
    plan = {"terrain": {"woods": ["E5", "E6"], "brush": ["E7"]}}
    game = burning(plan, counter("blaze", "E7"), counter("blaze", "E5"))

    game.do("next roll spread=3,4")

    assert game.state.flames == ("E6",)


def test_b25_6_a_wreck_must_light_its_own_location_and_is_lost_in_the_blaze():
    game = burning(FOREST, counter("burning wreck", "E5"))

    assert game.do("next roll spread=3,4").one("flame_placed").at == "E5"

    game.do("next to RtPh roll flame=3,4")
    assert (game.state.blazes, game.state.burning_wrecks) == (("E5",), ())


@pytest.mark.parametrize("conditions", [{"wind": "heavy"}, {"gusts": True}])
def test_b25_63_heavy_winds_or_gusts_take_a_wrecks_fire_to_its_location(conditions):
    game = burning(FOREST, counter("burning wreck", "E5"), wind_to=4, **conditions)

    game.do("next")

    assert game.state.flames == ("E5",)


def test_b25_63_a_mild_breeze_helps_fire_downwind():
    least = least_rolls(burning(FOREST, wind="mild", wind_to=4))

    assert [least[at] for at in AROUND] == [8, 7, 6, 5, 6, 7]


def test_b25_63_heavy_winds_carry_it_to_the_three_hexes_downwind_and_no_others():
    game = burning(FOREST, wind="heavy", wind_to=4)

    assert (least_rolls(game), set(game.state.flames)) == ({}, {"D5", "E6", "F5"})


def test_b25_651_gusts_carry_every_blaze_one_hex_and_one_of_them_two():
    plan = {"terrain": {"woods": ["E5:E7", "K5:K7"]}}
    game = burning(plan, counter("blaze", "E5"), counter("blaze", "K5"), gusts=True)

    game.do("next roll direction=4 select:E5=1 select:K5=2")

    assert set(game.state.flames) == {"E6", "K6", "K7"}


def test_b25_4_infantry_have_the_rtph_to_leave_and_a_vehicle_its_own_mph():
    game = asl(squad("a1", "E5"), vehicle("a2", "E5"), phase="AFPh", map=WOOD, counters=[counter("blaze", "E5")])

    def lost_by(*orders):
        game.do(*orders)
        return [name for name, unit in game.state.units.items() if "eliminated" in unit.status]

    assert [lost_by("next"), lost_by("next"), lost_by("next to DFPh"), lost_by("next to DFPh")] == [
        [],
        ["a1"],
        ["a1"],
        ["a1", "a2"],
    ]
