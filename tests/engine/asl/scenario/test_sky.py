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


def test_f11_62_haze_with_no_region_is_in_north_africa():
    game = asl(conditions={"haze": "normal"}, map=DESERT)
    assert (game.los("E1", "E14").hindrance, assumed(game)) == (1, ["glare_changed"])


@pytest.mark.parametrize(("steppe", "ec"), [(False, "dry"), (True, "very dry")])
def test_f11_71_dust_with_no_ec_has_the_ec_that_it_needs(steppe, ec):
    game = asl(conditions={"dust": "light", "steppe": steppe}, map=DESERT)
    assert (game.state.conditions.dust, game.state.conditions.ec, assumed(game)) == ("light", ec, ["ec_changed"])


def test_f11_74_so_has_vehicle_dust():
    assert asl(counters=[counter("vehicle dust", "E5")], map=DESERT).state.vehicle_dust == ("E5",)
