import pytest

from tests.asl import asl

CHART = """
mud            overcast       mist           gusty
mud            gusty          gusty          overcast
gusty          mist           mud            mud+overcast
overcast       overcast       overcast       gusty
clear          clear          clear          snow
gusty          clear          clear          clear
clear          clear          clear          gusty
mist           clear          gusty          snow
mud            gusty          mud            snow
mud+overcast   mud            mud+overcast   snow
snow           mud+overcast   snow           snow
"""


def dyo(month, order):
    game = asl(phase=None, date=f"1944-{month:02}")
    game.do(f"dyo {order}")
    return game.state.conditions


@pytest.mark.parametrize(("column", "month"), list(enumerate((3, 7, 11, 1))))
def test_e3_every_cell_of_the_temperate_chart(column, month):
    def rolled(total):
        now = dyo(month, f"weather roll weather={total // 2},{total - total // 2} fog=5 snow=3")
        return "+".join(word.split()[-1] for word in now.weather) or "clear"

    assert list(map(rolled, range(2, 13))) == CHART.split()[column::4]


@pytest.mark.parametrize("month", [4, 5, 9, 10])
def test_e3_snow_is_overcast_late_in_spring_and_early_in_autumn(month):
    assert dyo(month, "weather roll weather=6,6").weather == ("overcast",)


@pytest.mark.parametrize(("die", "density"), [(1, 1), (2, 2), (3, 2), (4, 3), (6, 3)])
def test_e3_3_a_six_is_fog_with_a_level_and_a_density(die, density):
    game = asl(phase=None)

    fog = game.do(f"dyo weather roll weather=2,2 fog=6 fog-level={die} fog-density={die}").all("fog_changed")[-1]

    assert (fog.level, fog.density, game.state.conditions.ec) == (die - 2, density, "moist")


@pytest.mark.parametrize(
    ("month", "rolls", "weather"),
    [
        (3, "snow=1", {"falling snow", "overcast"}),
        (11, "snow=2", {"falling snow", "overcast"}),
        (1, "snow=1", {"ground snow"}),
        (2, "snow=2", {"ground snow", "falling snow", "overcast"}),
        (12, "snow=3", {"deep snow"}),
        (1, "snow=4", {"deep snow", "falling snow", "overcast"}),
        (1, "snow=5", {"deep snow", "drifts"}),
        (1, "snow=6 snow=1", {"ground snow", "extreme winter"}),
    ],
)
def test_e3_7_the_kind_of_snow(month, rolls, weather):
    assert set(dyo(month, f"weather roll weather=6,6 {rolls}").weather) == weather


def test_b25_5_ec_by_month_and_by_die():
    by_month = "mud, mud, wet, moist, moderate, dry, very dry, very dry, dry, moderate, moist, wet"

    assert [dyo(month, "ec roll ec=4").ec for month in range(1, 13)] == by_month.split(", ")
    assert (dyo(1, "ec roll ec=1").ec, dyo(7, "ec roll ec=6").ec) == ("snow", "very dry")


def test_b25_5_ec_are_not_rolled_when_the_weather_decides_them():
    assert dyo(3, "weather ec roll weather=1,1").ec == "mud"


@pytest.mark.parametrize(("die", "wind"), [(3, ("none", None)), (4, ("mild", 2)), (5, ("mild", 2)), (6, ("heavy", 2))])
def test_b25_63_the_force_of_the_wind(die, wind):
    now = dyo(7, f"wind roll force={die} direction=2")

    assert (now.wind, now.wind_to) == wind


def test_e3_the_charts_need_a_month():
    assert "date" in str(asl(phase=None, date="1944").refusal("dyo"))
