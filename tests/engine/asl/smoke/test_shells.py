import pytest

from tests.asl import asl, counter, piece, squad

GUN = piece("a9", "gun", "E1", ammo={"smoke": 8, "wp": 7})
BLAST = {"E5", "E4", "F4", "F5", "E6", "D5", "D4"}


def smoke(game):
    return {each.at: each.drm for each in game.state.smoke}


@pytest.mark.parametrize(
    ("phase", "attacker", "kind", "drm"),
    [
        ("PFPh", "american", "smoke", 3),
        ("PFPh", "american", "wp", 2),
        ("DFPh", "german", "smoke", 2),
        ("DFPh", "german", "wp", 1),
        ("AFPh", "american", "wp", 1),
    ],
)
def test_a24_5_c8_5_c8_6_ordnance_is_full_strength_only_in_its_pfph(phase, attacker, kind, drm):
    game = asl(GUN, phase=phase, attacker=attacker)

    game.do(f"a9 shell E6 {kind} roll th=2,3")

    assert smoke(game) == {"E6": drm}


def test_c8_5_no_smoke_in_the_afph_or_as_first_fire():
    moving = asl(GUN, squad("g1", "E7"), attacker="german")
    moving.do("g1 move E6")

    assert asl(GUN, phase="AFPh").refusal("a9 shell E6 smoke").rule == "C8.5"
    assert moving.refusal("a9 shell E6 smoke").rule == "C8.5"


def test_a24_5_other_fire_ends_ordnance_smoke_and_thins_obas():
    game = asl(GUN, squad("a1", "K1"), squad("g1", "K4"), phase="PFPh")

    game.do("a1 fire K4 roll ift=6,5", "american oba E5 smoke")

    assert (game.refusal("a9 shell E9 smoke").rule, game.refusal("a9 shell E9 wp").rule) == ("C8.5", "C8.6")
    assert smoke(game) == dict.fromkeys(BLAST, 2)


def test_c8_6_the_enemys_fire_does_not_end_the_time_for_wp():
    game = asl(GUN, squad("g1", "E7"), squad("g2", "K7"), attacker="german")

    game.do("g2 attacks K8 because it places a charge", "g1 move E6", "a9 shell E6 wp roll th=2,3 mc=1,2")

    assert smoke(game) == {"E6": 1}


def test_a24_5_smoke_after_smoke_is_still_full_strength():
    game = asl(GUN | {"type": "mortar", "rof": 3}, phase="PFPh")

    game.do("a9 shell G2 wp roll th=2,3", "a9 shell E6 smoke roll th=2,3")

    assert smoke(game) == {"G2": 2, "E6": 3}


@pytest.mark.parametrize(("row", "needs"), [(13, 9), (14, 8), (26, 7)])
def test_c8_5_smoke_is_two_easier_within_twelve_hexes_and_is_hindered_like_any_round(row, needs):
    game = asl(GUN, phase="PFPh", map={"rows": 30}, counters=[counter("smoke", "E3")])

    shot = game.do(f"a9 shell E{row} smoke roll th=3,4").one("to_hit_resolved")

    assert (shot.needs, shot.final, smoke(game)) == (needs, 7 + 3, {"E3": 3})


@pytest.mark.parametrize(
    ("elite", "dice", "fired", "depleted"),
    [(False, "3,4", True, False), (False, "4,4", True, True), (False, "4,5", False, True), (True, "4,4", True, False)],
)
def test_c8_9_depletion(elite, dice, fired, depleted):
    game = asl(GUN, phase="PFPh", side={"american": {"elite": elite}})

    events = game.do(f"a9 shell E6 smoke roll th={dice}")

    assert (bool(smoke(game)), bool(game.unit("a9").fired), bool(events.all("ammo_depleted"))) == (
        fired,
        fired,
        depleted,
    )


def test_c8_9_a_gun_that_finds_no_smoke_may_fire_something_else():
    game = asl(GUN, phase="PFPh")

    game.do("a9 shell E6 smoke roll th=4,5")
    assert game.refusal("a9 shell E6 smoke").rule == "C8.9"

    game.do("a9 shell E6 wp roll th=2,3")
    assert smoke(game) == {"E6": 2}


def test_c8_9_a_gun_that_breaks_has_fired_even_with_no_round():
    game = asl(GUN, phase="PFPh")

    game.do("a9 shell E6 smoke roll th=6,6")

    assert (smoke(game), game.unit("a9").fired, game.unit("a9").status) == ({}, "prep fire", ("malfunctioned",))


def test_c8_5_a_gun_cannot_smoke_its_own_hex():
    assert "own hex" in str(asl(GUN, phase="PFPh").refusal("a9 shell E1 smoke"))


@pytest.mark.parametrize("terrain", ["marsh", "water"])
def test_a24_1_only_3_01_bars_ordnance_from_water_and_marsh(terrain):
    classic, later = (
        asl(GUN, phase="PFPh", edition=e, map={"terrain": {terrain: ["E2"]}}) for e in ("classic", "3.01")
    )

    classic.do("a9 shell E2 smoke roll th=2,3")

    assert (smoke(classic), later.refusal("a9 shell E2 smoke").rule) == ({"E2": 3}, "A24.1")


@pytest.mark.parametrize(("edition", "left"), [("classic", {}), ("3.01", {"E2": 3})])
def test_a24_6_only_in_3_01_does_a_shell_work_indoors_in_the_rain(edition, left):
    plan = {"terrain": {"stone building": ["E1", "E2"]}}
    game = asl(GUN, phase="PFPh", edition=edition, map=plan, conditions={"weather": "rain"})

    game.do("a9 shell E2 smoke roll th=2,3")

    assert smoke(game) == left


@pytest.mark.parametrize(("phase", "side", "drm"), [("PFPh", "american", 3), ("DFPh", "german", 2)])
def test_c1_71_oba_smokes_its_blast_area_but_for_water_and_marsh(phase, side, drm):
    game = asl(phase=phase, map={"terrain": {"marsh": ["E4"], "water": ["E6"], "bridge": ["F5"]}})

    game.do(f"{side} oba E5 smoke")

    assert smoke(game) == dict.fromkeys(BLAST - {"E4", "E6"}, drm)


@pytest.mark.parametrize(
    ("words", "conditions"),
    [("harassing", {}), ("", {"wind": "heavy"}), *[("", {"weather": word}) for word in ("rain", "mud", "deep snow")]],
)
def test_c1_71_when_oba_lays_no_smoke(words, conditions):
    assert asl(phase="PFPh", conditions=conditions).refusal(f"american oba E5 smoke {words}").rule == "C1.71"


def test_c1_71_smoke_off_the_map_does_nothing_but_may_drift_on():
    game = asl(phase="PFPh", conditions={"wind": "mild", "wind_to": 4})

    game.do("american oba E-1 smoke")
    assert game.los("D0", "F0").hindrance == 0

    game.do("next to AFPh")
    assert game.los("E5", "E3").hindrance == 2
