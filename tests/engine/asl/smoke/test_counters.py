import pytest

from tests.asl import asl, counter, squad, vehicle

BREEZE = {"wind": "mild", "wind_to": 4}
BLOCK = {"terrain": {"stone building": ["E5", "E4", "F4", "F5", "E6", "D5", "D4"]}}
WOODS = {"terrain": {"woods": ["E2"]}}


def smoke(game):
    return {each.at: each.drm for each in game.state.smoke}


def drifted(*counters, conditions=BREEZE, **scenario):
    game = asl(phase="DFPh", counters=counters, conditions=conditions, **scenario)
    game.do("next")
    return game


@pytest.mark.parametrize(("kind", "full"), [("smoke", 3), ("wp", 2)])
def test_a24_4_each_of_its_owners_pfph_thins_it_and_then_takes_it(kind, full):
    game = asl(phase="RPh", counters=[counter(kind, "E2", owner="american"), counter(kind, "K2", owner="german")])

    seen = []
    for _ in range(4):
        game.do("next to PFPh")
        seen.append(smoke(game))

    assert seen == [{"E2": full - 1, "K2": full}, {"E2": full - 1, "K2": full - 1}, {"K2": full - 1}, {}]


@pytest.mark.parametrize(
    ("source", "trail"),
    [
        (counter("smoke", "E2"), {"E2": 3, "E3": 2, "E4": 2, "E5": 2}),
        (counter("smoke", "E2", dispersed=True), {"E2": 2, "E3": 2, "E4": 2}),
        (counter("wp", "E2"), {"E2": 2, "E3": 1, "E4": 1}),
        (counter("wp", "E2", dispersed=True), {"E2": 1, "E3": 1}),
        (counter("blaze", "E2"), {"E3": 2, "E4": 2, "E5": 2}),
        (counter("burning wreck", "E2"), {"E3": 2, "E4": 2}),
        (counter("flame", "E2"), {}),
        (counter("smoke", "E9"), {"E9": 3, "E10": 2}),
    ],
)
def test_a24_61_a_source_trails_as_many_counters_as_its_drm(source, trail):
    assert smoke(drifted(source, map=WOODS)) == trail


@pytest.mark.parametrize(
    ("source", "conditions", "plan"),
    [
        ("smoke", {}, {}),
        ("smoke", BREEZE, BLOCK),
        ("smoke", BREEZE | {"weather": "mud"}, {}),
        ("blaze", BREEZE | {"weather": "rain"}, {}),
        ("blaze", {"wind": "heavy", "wind_to": 4}, {}),
    ],
)
def test_a24_61_when_nothing_drifts(source, conditions, plan):
    assert set(smoke(drifted(counter(source, "E5"), conditions=conditions, map=plan))) <= {"E5"}


def test_a24_61_drift_passes_over_an_interior_hex():
    assert list(smoke(drifted(counter("smoke", "E3"), map=BLOCK))) == ["E3", "E4", "E6"]


def test_a24_61_smoke_at_setup_has_drifted_by_the_first_rph_but_no_later_one():
    opening = asl(phase=None, counters=[counter("wp", "E2")], conditions=BREEZE)
    midway = asl(phase="CCPh", turn=2, counters=[counter("wp", "E2")], conditions=BREEZE)

    opening.do("next")
    midway.do("next")

    assert (list(smoke(opening)), list(smoke(midway))) == (["E2", "E3", "E4"], ["E2"])


def test_a24_61_the_trail_is_laid_once_shortens_with_its_source_and_goes_with_it():
    game = drifted(counter("smoke", "E2", owner="american"))

    game.do("next to AFPh")
    assert len(game.state.smoke) == 4

    game.do("next to PFPh")
    assert smoke(game) == {"E2": 2, "E3": 2, "E4": 2}

    game.do("next to PFPh", "next to PFPh")
    assert smoke(game) == {}


@pytest.mark.parametrize(("shift", "trail"), [(1, ["E2", "D2", "C3"]), (6, ["E2"])])
def test_a24_61_a_change_of_wind_takes_the_trail_until_the_afph(shift, trail):
    game = drifted(counter("wp", "E2", owner="american"))

    game.do(f"next to RPh roll wind=1,1 shift={shift}")
    assert list(smoke(game)) == ["E2"]

    game.do("next to AFPh")
    assert list(smoke(game)) == trail


def test_a24_61_drift_never_hinders_below_its_source():
    game = drifted(counter("smoke", "E2"), map={"levels": {1: ["E2", "A4", "K4"]}})

    assert (game.los("C4", "G4").hindrance, game.los("A4", "K4").hindrance) == (0, 2)


def test_a24_62_gusts_thin_everyones_smoke_in_the_rph_and_again_in_the_afph():
    counters = [counter("smoke", "K2"), counter("smoke", "E5"), counter("wp", "M2", owner="german", dispersed=True)]
    game = asl(phase="CCPh", counters=counters, map=BLOCK)

    game.do("next roll wind=6,6")
    assert smoke(game) == {"K2": 2, "E5": 2}

    game.do("next to AFPh")
    assert smoke(game) == {}


def test_a24_62_gusts_take_a_blazes_drift_but_not_the_smoke_of_its_own_hex():
    game = drifted(counter("blaze", "E2"), conditions=BREEZE | {"gusts": True}, map=WOODS)

    assert (smoke(game), game.los("C2", "E2").hindrance) == ({}, 3)


@pytest.mark.parametrize(
    ("conditions", "rolls"), [({"weather": "overcast"}, "wind=5,5"), (BREEZE, "wind=1,1 shift=5")], ids=["rain", "wind"]
)
def test_a24_6_rain_or_heavy_winds_take_smoke_at_once(conditions, rolls):
    game = asl(phase="CCPh", counters=[counter("smoke", "E2"), counter("wp", "K2")], conditions=conditions)

    events = game.do(f"next roll {rolls}")

    assert ([event.rule for event in events.all("smoke_removed")], smoke(game)) == (["A24.6"] * 2, {})


def test_a24_6_heavy_winds_do_not_reach_an_interior_hex():
    game = asl(counters=[counter("smoke", "E5"), counter("smoke", "E4")], map=BLOCK, conditions={"wind": "heavy"})

    assert smoke(game) == {"E5": 3}


@pytest.mark.parametrize(
    ("source", "conditions", "drm"),
    [
        ("smoke", {"weather": "mud"}, 0),
        ("smoke", {"weather": "deep snow"}, 0),
        ("smoke", {"weather": "ground snow"}, 3),
        ("smoke", {"weather": "falling snow"}, 3),
        ("smoke", {"ec": "mud"}, 3),
        ("blaze", {"weather": "mud"}, 3),
        ("blaze", {"weather": "deep snow"}, 3),
        ("blaze", {"weather": "rain"}, 3),
        ("blaze", {"wind": "heavy"}, 0),
        ("burning wreck", {}, 2),
        ("burning wreck", {"wind": "heavy"}, 1),
        ("flame", {}, 0),
    ],
)
def test_a24_6_what_the_weather_leaves_of_each_source(source, conditions, drm):
    assert asl(counters=[counter(source, "E2")], conditions=conditions).los("E1", "E4").hindrance == drm


@pytest.mark.parametrize(
    ("counters", "scenario", "cost"),
    [
        ([counter("smoke", "E6")], {}, 2),
        ([counter("wp", "E6", dispersed=True)], {}, 2),
        ([counter("smoke", "E6")] * 2, {}, 2),
        ([counter("burning wreck", "E6")], {}, 2),
        ([counter("burning wreck", "E6")], {"conditions": {"wind": "heavy"}}, 1),
        ([counter("smoke", "E5")], {}, 1),
        ([counter("smoke", "E6")], {"map": {"levels": {1: ["E6"]}}}, 4),
        ([counter("smoke", "E6")], {"map": {"terrain": {"woods": ["E6"]}, "roads": ["E5-E6"]}}, 2),
        ([counter("smoke", "E6")], {"conditions": {"weather": "mud"}}, 1.5),
        ([counter("smoke", "E6")], {"conditions": {"weather": "fog"}}, 1),
    ],
)
def test_a24_7_entering_smoke_costs_one_more(counters, scenario, cost):
    game = asl(squad("a1", "E5"), counters=counters, **scenario)

    game.do("a1 move E6")

    assert game.unit("a1").spent == cost


def test_a24_7_a_vehicle_pays_one_more_mp():
    game = asl(vehicle("a1", "E5", status=["motion"]), counters=[counter("smoke", "E6")])

    game.do("a1 move E6")

    assert game.unit("a1").spent == 2


@pytest.mark.parametrize(
    ("phase", "verb", "status", "cost"), [("RtPh", "rout", ["broken", "dm"], 3), ("APh", "advance", [], 2)]
)
def test_a24_7_a_rout_pays_for_smoke_and_an_advance_does_not(phase, verb, status, cost):
    woods = {"terrain": {"woods": ["E6"]}}
    game = asl(squad("a1", "E5", status=status), phase=phase, counters=[counter("smoke", "E6")], map=woods)

    assert game.do(f"a1 {verb} E6").one("unit_moved").cost == cost
