"""A vehicle's Overrun (D7.1)."""

import pytest

from tests.asl import counter, full, leader, mg, piece, squad, tank, vehicle
from tests.moments import reopened

ROLLING = ["ce", "motion"]
MISS = "roll ift=6,5 mc=1,2"


def charge(*units, enemy=None, **scenario):
    return full(*units, enemy or squad("r1", "E3"), **{"sides": ("german", "russian")} | scenario)


def panzer(**keys):
    return tank("g1", "E2", **{"status": ROLLING} | keys)


def carrier(**keys):
    return vehicle("g1", "E2", **{"mp": 16, "capacity": 15, "facing": 3, "status": ["motion"]} | keys)


def halftrack(**keys):
    return carrier(**{"armor": "1/1", "mgs": "-/-/3", "traits": ["open-topped"], "status": ROLLING} | keys)


def odds(events):
    attack = events.all("fire_resolved")[-1]
    return attack.fp, attack.drm


ABOARD = squad("g2", None, aboard="g1")
LMG = mg("gun2", "g2", "3-8", rof=1, pp=1)


@pytest.mark.parametrize(
    ("units", "words", "expected"),
    [
        ([panzer()], "", (4 + 12, -1)),
        ([panzer(mgs="3/5/2", status=["motion"])], "", (4 + 12, -1)),
        ([panzer(status=[*ROLLING, "malfunctioned"])], "", (2 + 12, -1)),
        ([panzer(gun="20L(4)", mgs="-/5")], "", (2 + 13.5, -1)),
        ([panzer(gun="81*", range=[2, 60])], "", (2 + 12, -1)),
        ([panzer(commander="8-1")], "", (16, -2)),
        ([panzer(traits=["once stunned"])], "", (16, 0)),
        ([panzer(), ABOARD], "", (16 + 3, -1)),
        ([panzer(), ABOARD], "alone", (16, -1)),
        ([carrier()], "", (1, -1)),
        ([carrier(), ABOARD], "", (1 + 3, -1)),
        ([halftrack(), ABOARD, LMG], "", (2 + 4.5 + 6 + 4.5, -1)),
        ([halftrack(), ABOARD, leader("g3", None, aboard="g1")], "", (12.5, -2)),
        ([halftrack(), leader("g3", None, aboard="g1")], "", (6.5, -1)),
    ],
)
def test_the_firepower_of_an_overrun(units, words, expected):
    assert odds(charge(*units).do(f"g1 overrun E3 {words} {MISS}")) == expected


@pytest.mark.parametrize(
    ("scenario", "drm"),
    [
        ({"map": {"terrain": {"brush": ["E3"]}}}, 0),
        ({"map": {"terrain": {"shellholes": ["E3"]}}}, 0),
        ({"map": {"walls": ["E2-E3"]}}, 1),
        ({"map": {"walls": ["E3-E4"]}}, -1),
        ({"counters": [counter("smoke", "E3", owner="russian", dispersed=True)]}, 2),
        (
            {
                "enemy": vehicle("r1", "E3", status=["motion"]),
            },
            2,
        ),
        ({"enemy": tank("r1", "E3")}, 2),
    ],
)
def test_the_drm_of_an_overrun(scenario, drm):
    assert odds(charge(panzer(mgs=None), **scenario).do(f"g1 overrun E3 {MISS}")) == (4, drm)


@pytest.mark.parametrize(
    ("ground", "drm"),
    [
        ({"terrain": {"gully": ["E3"], "stream": ["E3"]}, "overgrown": {"woods": ["E3"]}}, -1),
        ({"terrain": {"gully": ["E3"], "stream": ["E3"]}, "overgrown": {"brush": ["E3"]}}, -1),
        ({"terrain": {"gully": ["E3"]}, "overgrown": {"woods": ["E3"]}}, 1),
        ({"terrain": {"stone building": ["E3", "E4"], "factory": ["E3", "E4"]}}, 1),
    ],
)
def test_an_overrun_is_fire_from_within_the_hex(ground, drm):
    game = charge(panzer(mgs=None, mp=30, status=["motion"]), map=ground)
    assert odds(game.do(f"g1 overrun E3 {MISS} bog=2,1")) == (4, drm)


@pytest.mark.parametrize(("dice", "told"), [("5,4", ["NMC", "no effect"]), ("6,5", ["no effect"])])
def test_a_concealed_gun_claims_its_emplacement_only_if_that_saves_its_crew(dice, told):
    crew = piece("r1", "crew", "E3", strength="2-2-8", status=["concealed"])
    game = charge(panzer(), piece("r2", "gun", None, gun="45L", held_by="r1", traits=["emplaced"]), enemy=crew)
    attacks = game.do(f"g1 overrun E3 roll mc=1,2 ift={dice}").all("fire_resolved")
    assert [attack.result for attack in attacks if attack.visible_to("german")] == told
    assert "r1" not in game.seen_by("german").state.units


@pytest.mark.parametrize(("dice", "told"), [("1,2", True), ("6,5", False)])
def test_the_firer_is_told_that_a_concealed_afv_is_spared_and_not_what_it_is(dice, told):
    enemy = tank("r1", "E3", status=["concealed"])
    view = charge(squad("g1", "E2"), enemy=enemy, phase="PFPh", map={"terrain": {"woods": ["E3"]}}).seen_by("german")
    view.do(f"g1 fire E3 roll ift={dice}")
    assert (any("spared" in notice for notice in view.notices), "r1" in view.state.units) == (told, False)


def test_it_costs_a_quarter_of_the_printed_mp_and_may_be_repeated_in_the_next_hex():
    game = charge(panzer(mp=13), squad("r2", "E4"), squad("r3", "E5"))
    game.do(f"g1 overrun E3 {MISS}")
    assert (game.unit("g1").spent, game.unit("g1").fired) == (1 + 4, "bounding fire")
    assert game.refusal("g1 overrun E3").rule == "D7.13"
    assert game.refusal("g1 fire E3").rule == "D3.5"
    assert odds(game.do(f"g1 overrun E4 {MISS}")) == (16, -1)
    assert game.refusal("g1 overrun E5").rule == "D7.1"


@pytest.mark.parametrize(
    ("enemy", "before", "rule"),
    [
        (tank("r1", "E3", status=[]), (), "D7.12"),
        (squad("r1", "E6"), (), "D7.1"),
        (squad("r1", "E3", status=["hidden"]), (), "D7.1"),
        (squad("r1", "E3"), ("g1 fire E3 bmg roll ift=6,5",), "D7.1"),
        (squad("r1", "E3"), ("g1 move E3",), "D7.1"),
        (squad("r1", "E3"), ("g1 stop", "g1 start reverse"), "D7.13"),
    ],
)
def test_no_overrun(enemy, before, rule):
    game = charge(panzer(), enemy=enemy)
    if before:
        game.do(*before)
    assert game.refusal("g1 overrun E3").rule == rule


def test_a_twelve_breaks_a_weapon_that_took_part():
    game = charge(panzer())
    game.do("g1 overrun E3 roll ift=6,6 mc=1,2 select:g1-ma=6 select:g1-bmg=1 select:g1-cmg=1")
    assert "malfunctioned" in game.unit("g1").status


def test_a_twelve_immobilizes_a_vehicle_that_used_no_weapon():
    game = charge(panzer(gun=None, mgs=None))
    game.do("g1 overrun E3 roll ift=6,6")
    assert "immobilized" in game.unit("g1").status


def test_bogging_on_the_way_in_halves_it():
    game = charge(panzer(mp=16, status=["motion"]), map={"terrain": {"woods": ["E3"]}})
    assert odds(game.do("g1 overrun E3 roll bog=6,6 ift=6,5")) == (8, 1)


def test_first_fire_cuts_in_and_a_stunned_vehicle_overruns_at_half_fp_with_the_same_dice():
    game = charge(panzer(), squad("r2", "E6"))
    game.do("g1 overrun E3 roll ift=6,5 mc=1,2")
    assert game.refusal("r2 fire E3").rule == "D7.2"
    events = game.do("r2 fire E3 interrupt roll ift=1,3 mc:g1=5,4 mc:r1=1,2")
    assert "stunned" in game.unit("g1").status
    assert (odds(events), events.all("fire_resolved")[-1].final) == ((8, -1), 10)


def test_a_unit_that_the_overrun_killed_may_still_have_fired_first():
    game = charge(carrier(), ABOARD)
    game.do("g1 overrun E3 roll ift=1,1")
    assert "eliminated" in game.unit("r1").status
    events = game.do("r1 fire E3 interrupt roll ift=3,4 mc=1,2 cs=6,6")
    assert "eliminated" in game.unit("g1").status
    assert odds(events) == (2, -1)


def test_an_enemy_that_was_not_known_is_overrun_after_the_entry():
    game = charge(panzer(), enemy=squad("r1", "E3", status=["concealed"]))
    game.do("g1 move E3 roll mc=1,2")
    assert odds(game.do(f"g1 overrun E3 {MISS}")) == (8, -1)
    assert game.unit("g1").spent == 5


def test_at_night_it_leaves_a_gunflash():
    game = charge(panzer(), night={"nvr": 3})
    assert game.do(f"g1 overrun E3 {MISS}").one("gunflash_placed").at == "E3"


@pytest.mark.parametrize(("dice", "stuck"), [("3,4", False), ("6,6", True)])
def test_a_tank_crushes_a_gun_that_nobody_mans(dice, stuck):
    game = charge(panzer(), enemy=piece("r1", "gun", "E3", gun="45L", facing=6))
    game.do(f"g1 overrun E3 roll ift={dice}")
    assert (game.unit("r1").status, "immobilized" in game.unit("g1").status) == (("eliminated",), stuck)


def test_a_loose_weapon_beside_infantry_is_left_to_the_players():
    game = charge(panzer(), piece("r2", "mg", "E3", strength="2-6"))
    game.do(f"g1 overrun E3 {MISS}")
    assert [each.rule for each in game.unchecked] == ["A9.74"]


def test_a_side_s_view_of_it_names_no_concealed_unit():
    game = charge(panzer(), squad("r2", "E3", status=["concealed"]))
    events = game.seen_by("german").do(f"g1 overrun E3 {MISS} mc=1,2")
    assert "r2" not in " ".join(map(str, events))
    assert {attack.fp for attack in events.all("fire_resolved")} == {16, 8}


def test_the_mover_cannot_cut_into_its_own_overrun():
    game = charge(panzer(), tank("r2", "E3", status=[]))
    game.do(f"g1 overrun E3 {MISS}")
    assert game.refusal("g1 shell E3 ap interrupt").rule == "D7.1"


def test_its_dice_stand_while_the_shot_that_cut_in_waits_for_a_decision():
    gun = piece("r3", "gun", None, gun="37L", rof=3, facing=6, held_by="r2")
    game = charge(panzer(), piece("r2", "crew", "E6", strength="2-2-8"), gun)
    game.do("g1 overrun E3 roll ift=6,5 mc=3,4")
    game.do("r3 shell E3 ap interrupt roll th=2,2 tk=6,5 tk=5,6")
    assert game.do("choose first").all("fire_resolved")[-1].final == 10
    assert "pinned" in game.unit("r1").status


def test_a_second_friendly_vehicle_in_the_hex_hampers_it():
    assert odds(charge(panzer(), vehicle("g2", "E3")).do(f"g1 overrun E3 {MISS}")) == (16, 0)


def test_a_position_that_is_exported_after_it_still_has_it_made():
    game = charge(panzer())
    game.do(f"g1 overrun E3 {MISS}")
    overrun = reopened(game.play)[0].history.state.mounts.overrun
    assert (overrun.declared.unit, overrun.declared.at, overrun.made) == ("g1", "E3", True)
