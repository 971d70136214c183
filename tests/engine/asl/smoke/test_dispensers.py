import pytest

from tests.asl import asl, squad, vehicle

CE = {"status": ["ce"]}


def tank(dispenser="sD7", name="a1", at="E5", **keys):
    return vehicle(name, at, **{"armored": True, "dispenser": dispenser} | keys)


def smoke(game):
    return [(each.at, each.drm) for each in game.state.smoke]


@pytest.mark.parametrize(
    ("unit", "date", "most"),
    [
        (tank("sD7", **CE), "1944-07", 7),
        (tank("sD7"), "1944-07", 6),
        (tank("sP5", **CE), "1944-07", 5),
        (tank("sN7/9"), "1944-07", 6),
        (tank("sN7/9"), "1945-01", 8),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_d13_3_up_to_the_usage_number_lays_dispersed_smoke_for_one_mp(unit, date, most, over):
    game = asl(unit, date=date)

    game.do(f"a1 dispense roll dispenser=3,{most + over - 3}")

    assert (smoke(game), game.unit("a1").spent) == (([], 0) if over else ([("E5", 2)], 1))


def test_d13_3_dispenser_smoke_lasts_to_its_owners_next_pfph():
    game = asl(tank())

    game.do("a1 dispense roll dispenser=1,2", "next to PFPh")
    assert smoke(game) == [("E5", 2)]

    game.do("next to PFPh")
    assert smoke(game) == []


@pytest.mark.parametrize(
    ("unit", "target", "rule"),
    [
        (tank(None), "", "D13.1"),
        (tank(status=["stunned"]), "", "D13.2"),
        (tank(status=["abandoned"]), "", "D13.2"),
        (tank(fired="prep fire"), "", "D13.2"),
        (tank(spent=14), "", "D13.2"),
        (tank("sP5"), "", "D13.3"),
        (tank("sN7", **CE), "", "D13.3"),
        (tank(), "E6", "D13.3"),
        (tank("sM8"), "E5", "D13.3"),
        (tank("sM8"), "E9", "D13.3"),
        (tank("sM8", at="K5"), "K6", "D13.3"),
        (tank("sM8", at="K4"), "K6", "A6.2"),
    ],
)
def test_d13_1_d13_2_when_a_dispenser_cannot_be_used(unit, target, rule):
    assert asl(unit, map={"terrain": {"wooden building": ["K5"]}}).refusal(f"a1 dispense {target}").rule == rule


def test_d13_3_a_smoke_mortar_cannot_fire_from_dense_jungle():
    game = asl(tank("sM8"), map={"terrain": {"woods": ["E5"]}, "dense_jungle": ["E5"]})
    assert "dense jungle" in str(game.refusal("a1 dispense E6"))


def test_d13_2_one_attempt_with_the_dispenser_or_grenades():
    game = asl(tank(**CE))

    game.do("a1 dispense roll dispenser=6,5")

    assert game.refusal("a1 dispense").rule == game.refusal("a1 smoke").rule == "D13.2"


def test_d13_2_in_the_enemys_mph_it_answers_an_expenditure_for_free():
    game = asl(squad("a1", "E1"), tank(name="g1"))
    assert game.refusal("g1 dispense").rule == "D13.2"

    game.do("a1 move E2", "g1 dispense roll dispenser=1,2")

    assert (smoke(game), game.unit("g1").spent) == ([("E5", 2)], 0)


def test_d13_3_a_smoke_mortar_adds_movement_and_the_hindrances_between():
    game = asl(tank("sM8", status=["ce", "motion"]), map={"terrain": {"grain": ["E6"]}})

    attempt = game.do("a1 dispense E8 roll dispenser=2,3").one("smoke_placement_attempted")

    assert (attempt.final, smoke(game)) == (5 + 2 + 1, [("E8", 2)])


@pytest.mark.parametrize(("edition", "left"), [("classic", []), ("3.01", [("E5", 2)])])
def test_a24_6_only_in_3_01_does_a_dispenser_work_indoors_in_the_rain(edition, left):
    game = asl(tank(), edition=edition, conditions={"weather": "rain"}, map={"terrain": {"wooden building": ["E5"]}})

    game.do("a1 dispense roll dispenser=1,2")

    assert smoke(game) == left


@pytest.mark.parametrize(("unit", "most"), [(tank(**CE), 2), (vehicle("a1", "E5", traits=["main armament"]), 1)])
@pytest.mark.parametrize("over", [0, 1])
def test_d13_35_a_crews_grenades_last_for_the_mph(unit, most, over):
    game = asl(unit)

    game.do(f"a1 smoke roll smoke={most + over}")
    assert smoke(game) == [("E5", 2)] * (not over)

    game.do("next")
    assert smoke(game) == []


def test_d13_35_a_six_is_only_a_failure():
    game = asl(tank(status=["ce", "motion"]))

    game.do("a1 smoke roll smoke=6", "a1 move E6")

    assert game.unit("a1").at == "E6"


@pytest.mark.parametrize(
    ("unit", "target", "weather", "rule"),
    [
        (tank(), "", "clear", "D13.35"),
        (vehicle("a1", "E5"), "", "clear", "D13.35"),
        (tank(**CE), "E6", "clear", "D13.35"),
        (tank(**CE), "", "rain", "A24.11"),
    ],
)
def test_d13_35_when_a_crew_cannot_throw(unit, target, weather, rule):
    assert asl(unit, edition="3.01", conditions={"weather": weather}).refusal(f"a1 smoke {target}").rule == rule
