"""Stated conditions that a rule sets aside, or that imply others."""

import pytest

from tests.asl import asl, counter

DESERT = {"desert": True, "rows": 30}


def assumed(game):
    return [event.type for event in game.play.history.in_force() if event.assumed]


@pytest.mark.parametrize(
    ("weather", "ec"),
    [("mud", "mud"), ("deep snow", "snow"), ("ground snow", "wet"), ("falling snow", "moist"), ("rain", "wet")],
)
def test_e3_mud_snow_and_rain_decide_the_ec(weather, ec):
    game = asl(conditions={"weather": weather, "ec": "dry"})

    assert game.state.conditions.ec == ec
    assert f"EC are {ec}, not dry" in game.notices[0]


def test_conditions_that_all_apply_need_no_notice():
    conditions = {"ec": "dry", "dust": "heavy", "haze": "normal", "region": "north africa", "sun": "late afternoon"}
    game = asl(conditions=conditions, map=DESERT)
    assert (game.notices, assumed(game)) == ((), [])


@pytest.mark.parametrize(("glare", "drm"), [({"sun": "early morning"}, 2), ({"haze": "normal"}, 1)])
def test_f11_61_f11_62_glare_lies_dormant_while_it_is_overcast(glare, drm):
    game = asl(conditions={"weather": "overcast", "ec": "dry", "region": "north africa"} | glare, map=DESERT)
    assert (game.los("A5", "O5").hindrance, game.state.conditions.ec) == (0, "dry")

    game.do("set conditions weather clear")
    assert game.los("A5", "O5").hindrance == drm


def test_f11_62_haze_with_no_region_is_in_north_africa():
    game = asl(conditions={"haze": "normal"}, map=DESERT)
    assert (game.los("E1", "E14").hindrance, assumed(game)) == (1, ["glare_changed"])


@pytest.mark.parametrize(("steppe", "ec"), [(False, "dry"), (True, "very dry")])
def test_f11_71_dust_with_no_ec_has_the_ec_that_it_needs(steppe, ec):
    game = asl(conditions={"dust": "light", "steppe": steppe}, map=DESERT)
    assert (game.state.conditions.dust, game.state.conditions.ec, assumed(game)) == ("light", ec, ["ec_changed"])


def test_f11_74_so_has_vehicle_dust():
    assert asl(counters=[counter("vehicle dust", "E5")], map=DESERT).state.vehicle_dust == ("E5",)


@pytest.mark.parametrize(
    ("conditions", "plan", "begins"),
    [
        ({"dust": "very heavy", "ec": "dry"}, {"desert": ["A1:P10"]}, "moderate"),
        ({"dust": "light", "sun": "early morning"}, DESERT, "none"),
        ({"dust": "light", "ec": "moderate"}, DESERT, "none"),
        ({"dust": "light", "ec": "dry"}, {}, "none"),
        ({"haze": "intense", "region": "middle east"}, DESERT, "none"),
    ],
)
def test_f11_1_what_is_forbidden_gives_way_and_the_notice_says_how_to_impose_it(conditions, plan, begins):
    (key, stated), *_ = conditions.items()
    game = asl(conditions=conditions, map=plan)
    assert getattr(game.state.conditions, key) == begins

    game.do(game.notices[-1].split("'")[-2])
    assert getattr(game.state.conditions, key) == stated
