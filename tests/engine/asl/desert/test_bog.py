"""The opponent's Secret Bog roll, in desert Mud and elsewhere."""

import pytest

from tests.asl import vehicle
from tests.engine.asl.desert.kit import desert, terms

# K4, K7 and K8 are Open Ground beside hammada; K5 is scrub beside it; K3 and K6 are clear of it.
STONES = {"terrain": {"hammada": ["J4", "L7"], "scrub": ["K5"]}}
PATH = "K3 K4 K5 K6 K7 K8"


def muddy(conditions=None, ground=None, **keys):
    tank = vehicle("b1", "K2", status=["motion"], mp=30, **keys)
    return desert(tank, phase="MPh", conditions={"weather": "mud"} | (conditions or {}), ground=STONES | (ground or {}))


def end_of(game, dice):
    game.do(f"b1 move {PATH} roll {dice}")
    return game.unit("b1").at, "bogged" in game.unit("b1").status


@pytest.mark.parametrize(
    ("dice", "end"),
    [
        ("bog=5,5 bog-hex=1", ("K4", True)),
        ("bog=5,5 bog-hex=2", ("K7", True)),
        ("bog=5,5 bog-hex=4", ("K8", False)),
        ("bog=5,4 bog-hex=1", ("K8", False)),
    ],
)
def test_f11_8_example_only_open_ground_beside_hammada_counts(dice, end):
    assert end_of(muddy(), dice) == end


@pytest.mark.parametrize(("road", "at"), [("roads", "K4"), ("paved_roads", "K7")])
def test_f11_8_only_a_paved_road_saves_it(road, at):
    assert end_of(muddy(ground={road: ["K3-K4"]}), "bog=6,6 bog-hex=1") == (at, True)


@pytest.mark.parametrize(
    ("conditions", "ground"),
    [
        ({"region": "temperate"}, {}),
        ({"steppe": True}, {}),
        ({"broken_terrain": True}, {}),
        ({}, {"desert": ["A1:P10"]}),
        ({"weather": "deep snow"}, {}),
    ],
)
def test_f11_8_d8_23_anywhere_else_every_hex_counts(conditions, ground):
    assert end_of(muddy(conditions, ground), "bog=6,6 bog-hex=3") == ("K5", True)


def test_d8_23_one_roll_serves_the_whole_mph_and_the_mover_never_sees_it():
    game = muddy()

    game.do("b1 move K3 K4 roll bog=6,6 bog-hex=2")

    def secrets(side):
        return [event.type for event in game.seen_by(side).play.seen.in_force() if event.rule in ("D8.23", "F11.8")]

    assert secrets("british") == []
    assert secrets("german") == ["dice_rolled", "dice_rolled", "bog_foretold", "mud_crossed"]
    game.do("b1 move K5 K6 K7")
    assert "bogged" in game.seen_by("british").unit("b1").status


def test_d8_23_each_vehicle_of_a_platoon_has_its_own_roll():
    tanks = [vehicle(name, at, status=["motion"]) for name, at in (("b1", "K3"), ("b2", "K6"))]
    game = desert(*tanks, phase="MPh", conditions={"weather": "mud"}, ground=STONES)

    game.do("b2+b1 impulse K7 K4 roll bog=6,6 bog-hex=1 bog=1,2 bog-hex=1")

    assert ["bogged" in game.unit(name).status for name in ("b1", "b2")] == [False, True]


def test_d8_23_a_vehicle_that_is_freed_does_not_bog_again_on_the_same_roll():
    game = muddy()

    game.do("b1 move K3 K4 roll bog=6,6 bog-hex=1", "set b1 bogged no", "set b1 motion", "b1 move K5 K6 K7")

    assert "bogged" not in game.unit("b1").status


@pytest.mark.parametrize(
    ("keys", "drm"),
    [
        ({"traits": ["low ground pressure"]}, 1),
        ({}, 2),
        ({"traits": ["high ground pressure", "towing"]}, 4),
        ({"drive": "half-tracked"}, 3),
        ({"drive": "wheeled"}, 4),
    ],
)
def test_d8_21_the_modifiers_of_a_bog_check_in_mud(keys, drm):
    check = muddy(**keys).do("b1 check bog roll 3,3").one("check_rolled")

    assert (check.final, {rule for rule, _ in terms(check)}) == (6 + drm, {"D8.21"})


@pytest.mark.parametrize(
    ("weather", "drive", "checks"),
    [("clear", "wheeled", ["K4", "J4"]), ("mud", "wheeled", ["J4"]), ("clear", "tracked", [])],
)
def test_f11_8_f3_31_in_mud_the_ground_beside_hammada_immobilizes_nothing(weather, drive, checks):
    events = muddy({"weather": weather}, drive=drive).do("b1 move K3 K4 J4 roll bog=1,2 bog-hex=1")

    assert [due.at for due in events.all("ruling_due") if due.rule == "F3.31"] == checks
