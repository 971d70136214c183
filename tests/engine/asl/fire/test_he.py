"""Guns and mortars firing HE on the Area Target Type."""

import pytest

from tests.asl import asl, leader, piece, squad


def battery(*others, target="E8", kind="mortar", phase="PFPh", crew=(), enemy=(), scenario=None, **keys):
    weapon = piece("am", kind, None, **{"caliber": 81, "rof": 2, "held_by": "a1"} | keys)
    units = squad("a1", "E1", status=crew), weapon, squad("g1", target, status=enemy), *others
    return asl(*units, phase=phase, **scenario or {"map": {"rows": 60}})


def to_hit(game, order="am shell g1 he"):
    return game.do(f"{order} roll th=6,5").one("to_hit_resolved")


@pytest.mark.parametrize(
    ("distance", "needs"), [(1, 7), (12, 7), (13, 8), (24, 8), (25, 7), (36, 7), (37, 6), (48, 6), (49, 5)]
)
def test_c3_33_range_gives_the_to_hit_number(distance, needs):
    assert to_hit(battery(target=f"E{1 + distance}")).needs == needs


@pytest.mark.parametrize(
    ("distance", "keys", "needs"),
    [
        (12, {"traits": ["short barrel"], "caliber": 37}, 7),
        (13, {"traits": ["short barrel"]}, 8 - 1),
        (13, {"traits": ["long barrel"]}, 8 + 1),
        (24, {"traits": ["very long barrel"]}, 8 + 1),
        (25, {"traits": ["very long barrel"]}, 7 + 2),
        (13, {"caliber": 57}, 8 - 1),
        (25, {"caliber": 57}, 7 - 2),
        (25, {"caliber": 40}, 7 - 3),
    ],
)
def test_c3_33_barrel_and_caliber_tell_beyond_12_hexes(distance, keys, needs):
    assert to_hit(battery(target=f"E{1 + distance}", kind="gun", **keys)).needs == needs


@pytest.mark.parametrize(
    ("given", "drm"),
    [
        ({"phase": "AFPh"}, 2),
        ({"enemy": ["concealed"]}, 2),
        ({"crew": ["pinned"]}, 2),
        ({"crew": ["cx"]}, 1),
        ({"scenario": {"map": {"terrain": {"brush": ["E5"]}}}}, 1),
        ({"scenario": {"map": {"terrain": {"stone building": ["E8"]}}}}, 0),
        ({"target": "E2"}, 0),
    ],
)
def test_c5_2_c6_2_a7_8_to_hit_drm(given, drm):
    assert to_hit(battery(**given)).drm == drm


def test_a7_53_a_leader_modifies_a_mortars_to_hit_dr_but_not_its_effect():
    events = battery(leader("al", "E1"), caliber=50).do("am+al shell E8 he roll th=4,4 ift=6,5")

    assert (events.one("to_hit_resolved").drm, events.one("fire_resolved").drm) == (-1, 0)


@pytest.mark.parametrize(("caliber", "fp"), [(50, 3), (60, 4), (75, 6), (81, 8), (105, 10)])
def test_c3_33_a_hit_attacks_at_half_fp(caliber, fp):
    assert battery(caliber=caliber).do("am shell E8 he roll th=4,3 ift=6,5").one("fire_resolved").fp == fp


def test_c3_33_a_miss_attacks_nothing_and_the_players_may_give_the_number():
    assert not battery().do("am shell E8 he need 6 roll th=4,3").all("fire_resolved")


def test_c6_5_acquisition_grows_to_2_and_is_for_one_hex():
    game = battery(squad("g2", "F8"), rof=6)

    assert [to_hit(game, f"am shell {at} he").drm for at in ("E8", "E8", "E8", "E8", "F8", "E8")] == [
        0,
        -1,
        -2,
        -2,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("kind", "phase", "colored", "fired"),
    [
        ("mortar", "PFPh", 2, None),
        ("mortar", "PFPh", 3, "prep fire"),
        ("mortar", "AFPh", 2, "prep fire"),
        ("gun", "PFPh", 2, "prep fire"),
    ],
)
def test_c2_24_only_a_mortar_keeps_rof(kind, phase, colored, fired):
    game = battery(kind=kind, phase=phase)

    game.do(f"am shell E8 he roll th={colored},6")

    assert game.unit("am").fired == fired


def test_c2_24_ordnance_has_no_subsequent_first_fire():
    game = battery(fired="first fire", phase="MPh", scenario={"attacker": "german"})
    game.do("g1 move E7")

    assert game.refusal("am shell E7 he").rule == "C2.24"


@pytest.mark.parametrize("target", ["E3", "E7"])
def test_c2_25_a_least_and_a_greatest_range(target):
    game = battery(range=[3, 5])

    assert game.refusal(f"am shell {target} he").rule == "C2.25"
    assert game.do("am shell E4 he roll th=6,5").one("to_hit_resolved")


def test_c3_33_ordnance_has_to_hit_first():
    assert battery().refusal("am fire E8").rule == "C3.33"
