import pytest

from tests.asl import asl, counter


def under(**conditions):
    return asl(phase="CCPh", conditions=conditions)


def roll(game, total, more=""):
    game.do(f"next to RPh roll wind={total // 2},{total - total // 2} {more}")
    return game.state.conditions


@pytest.mark.parametrize(
    ("wind", "shift", "after"),
    [
        ("mild", 1, ("mild", 1)),
        ("mild", 2, ("mild", 2)),
        ("mild", 3, ("mild", 5)),
        ("heavy", 4, ("heavy", 4)),
        ("mild", 5, ("heavy", 6)),
        ("heavy", 5, ("mild", 6)),
        ("heavy", 6, ("mild", 6)),
        ("mild", 6, ("none", None)),
        ("none", 1, ("none", None)),
        ("none", 5, ("mild", 3)),
        ("none", 6, ("mild", 3)),
    ],
)
def test_b25_65_b25_64_a_two_shifts_the_wind_and_a_new_wind_rolls_its_direction(wind, shift, after):
    now = roll(under(wind=wind, wind_to=6), 2, f"shift={shift} direction=3")

    assert (now.wind, now.wind_to) == after


@pytest.mark.parametrize(
    ("weather", "total", "gusts"), [("clear", 11, False), ("clear", 12, True), ("gusty", 9, False), ("gusty", 10, True)]
)
def test_b25_651_gusts_last_one_player_turn_and_leave_the_force_alone(weather, total, gusts):
    game = under(weather=weather, wind="mild", wind_to=2)

    now, later = roll(game, total), roll(game, 7)

    assert (now.gusts, now.wind, later.gusts, later.wind_to) == (gusts, "mild", False, 2)


@pytest.mark.parametrize("total", [7, 12])
def test_b25_64_the_direction_of_gusts_in_a_calm_goes_with_their_player_turn(total):
    assert roll(under(gusts=True, wind_to=2), total).wind_to is None


def test_e3_51_e3_5_rain_starts_thickens_once_stops_and_leaves_the_ground_wet():
    game = under(weather="overcast", ec="dry")

    seen = [(roll(game, total), game.los("E1", "E2").hindrance) for total in (9, 10, 4, 11, 10, 3, 10)]

    assert [now.rain for now, _ in seen] == [False, True, True, True, True, False, True]
    assert [drm for _, drm in seen] == [0, 0, 0, 1, 1, 0, 0]
    assert [now.ec for now, _ in seen] == ["dry", *["wet"] * 6]


def test_e3_51_no_rain_from_a_clear_sky():
    assert not roll(under(), 11).rain


def test_e3_5_mud_stays_mud_in_the_rain():
    now = roll(under(weather="mud & overcast"), 10)

    assert (now.rain, now.ec) == (True, "mud")


def test_e3_51_snow_stops_and_starts_like_rain():
    game = under(weather="falling snow")

    assert [(now.snow, now.rain) for now in (roll(game, 3), roll(game, 10))] == [(False, False), (True, False)]


def test_e3_51_declared_rain_can_stop_like_any_other():
    game = under()

    game.do("set conditions rain yes because a special rule says so")

    assert not roll(game, 3).rain


@pytest.mark.parametrize(
    ("weather", "ec"),
    [
        ("mud", "mud"),
        ("mist", "moist"),
        ("fog", "moist"),
        ("rain", "wet"),
        ("falling snow", "moist"),
        ("ground snow & falling snow", "wet"),
        ("deep snow & falling snow", "snow"),
        ("overcast", "moderate"),
    ],
)
def test_e3_the_weather_decides_the_ec(weather, ec):
    assert under(weather=weather).state.conditions.ec == ec


@pytest.mark.parametrize(
    ("wind", "total", "densities"),
    [("none", 7, [3, 3, 3]), ("mild", 7, [2, 2, 1]), ("heavy", 7, [2, 1, 0]), ("none", 12, [2, 1, 0])],
)
def test_e3_312_wind_thins_fog(wind, total, densities):
    game = asl(phase=None, conditions={"weather": "fog", "fog_density": 3, "wind": wind, "wind_to": 1})

    assert [roll(game, total).fog for _ in densities] == densities


def test_e3_312_a_breeze_that_rises_in_the_second_player_turn_counts_for_that_game_turn():
    assert roll(under(weather="fog", fog_density=3), 2, "shift=5 direction=1").fog == 2


def test_e3_31_declared_fog_is_not_without_a_density():
    game = under()

    game.do("set conditions weather fog because a special rule says so")

    assert game.state.conditions.fog == 1


def test_b25_66_a_twelve_brings_down_one_burning_building():
    plan = {"terrain": {"stone building": ["E5", "K5"], "woods": ["P5"]}}
    game = asl(phase="CCPh", map=plan, counters=[counter("blaze", at) for at in ("E5", "K5", "P5")])

    due = game.do("next roll wind=6,6 select:E5=2 select:K5=5").one("ruling_due")

    assert (due.rule, due.at) == ("B25.66", "K5")
