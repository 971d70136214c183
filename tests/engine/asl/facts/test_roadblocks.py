"""B29. The roadblock is on E5-E6, across a road; D5 and F5 are at its ends."""

import pytest

from gunflash_engine.judging import legal
from tests.asl import asl, counter, full, leader, piece, squad
from tests.moments import reopened

ROAD = {"roads": ["E1-E10"]}


def game(*units, rules=full, map=ROAD, hidden=False, **scenario):
    block = counter("roadblock", "E5", facing=4, owner="german", hidden=hidden)
    return rules(*units, sides=("russian", "german"), map=map, counters=[block], **scenario)


def drm(events):
    return events.all("fire_resolved")[0].drm


@pytest.mark.parametrize("rules", [asl, full])
@pytest.mark.parametrize(
    ("origin", "target", "tem"), [("E8", "E5", 2), ("E3", "E6", 2), ("E3", "E5", 0), ("C6", "E4", 0)]
)
def test_b29_3_a_wall_s_tem_on_either_side(rules, origin, target, tem):
    table = game(squad("r1", origin), squad("g1", target), rules=rules, phase="PFPh")
    assert drm(table.do(f"r1 fire {target} roll ift=6,5")) == tem


def test_b29_2_it_blocks_a_los_on_its_level_that_passes_over_it():
    table = game(map=ROAD | {"levels": {1: ["E9"]}})
    assert [table.los("E3", at).visible for at in ("E6", "E7", "E9")] == [True, False, True]


def test_b29_3_it_has_no_gap_for_a_mover_on_the_road():
    table = game(squad("r1", "E7"), squad("g1", "E3"))
    assert drm(table.do("r1 move E6", "g1 fire E6 roll ift=6,5")) == 1


def test_b9_32_wall_advantage_over_it():
    table = game(squad("r1", "E7"), squad("g1", "E5"))
    assert drm(table.do("r1 move E6", "g1 fire E6 roll ift=6,5 mc:r1=1,2")) == -2


@pytest.mark.parametrize("rules", [asl, full])
def test_b29_4_infantry_pay_one_more(rules):
    assert game(squad("r1", "E6"), rules=rules).do("r1 move E5").one("unit_moved").cost == 2


def test_e1_16_a_hidden_one_is_revealed_by_its_tem_or_its_cost():
    night = {"hidden": True, "night": {"nvr": 3}}
    table = game(squad("r1", "E3"), squad("g1", "E6"), phase="PFPh", **night)
    assert table.do("r1 fire E6 roll ift=6,5").one("work_revealed").work.at == "E5"
    events = game(squad("r1", "E5"), **night).do("r1 move E6")
    assert events.all("work_revealed")
    assert events.one("unit_moved").cost == 2


@pytest.mark.parametrize(("dice", "removed"), [("1,2", True), ("1,3", False)])
def test_b29_5_indirect_fire_needs_a_kia_at_plus_two(dice, removed):
    events = game(phase="PFPh").do("russian oba E4 he fp 30 roll " + " ".join([f"ift={dice}"] * 7))
    assert bool(events.all("work_removed")) == removed


@pytest.mark.parametrize(("origin", "removed"), [("E6", True), ("E4", False)])
def test_b29_5_a_dc_must_be_placed_through_it(origin, removed):
    table = game(squad("r1", origin), piece("rdc", "dc", None, held_by="r1"))
    table.do("rdc plant E5", "next to AFPh")
    assert bool(table.do("rdc detonate roll ift=2,3").all("work_removed")) == removed


def test_b24_76_clearance_with_a_leader_and_labor():
    table = game(squad("r1", "E6"), leader("rl", "E6"), squad("g1", "E10"))
    assert "r1 clear" in legal.orders(table.play.seen, "r1")
    table.do("r1+rl clear", "next")
    assert "ti" in table.unit("r1").status
    assert drm(table.do("g1 fire E6 roll ift=6,5")) == -2
    assert table.do("next to CCPh", "next roll clearance=2,3").one("clearance_rolled").final == 3
    events = table.do("next to DFPh", "r1+rl clear", "next to CCPh", "next roll clearance=2,3")
    assert events.one("clearance_rolled").final == 2
    assert events.all("work_removed")


def test_b24_7_who_cannot_clear():
    table = game(squad("r1", "E7"), leader("rl", "E6"))
    assert [table.refusal(f"{name} clear").rule for name in ("r1", "rl")] == ["B24.7", "B24.7"]
    table.do("r1 move E6")
    assert table.refusal("r1 clear").rule == "B24.7"


def test_b29_2_the_extension_shelters_from_a_los_that_clips_the_woods_at_its_end():
    def tem(terrain):
        table = game(squad("r1", "G6"), squad("g1", "E5"), map=ROAD | {"terrain": terrain}, phase="PFPh")
        return drm(table.do("set los G6 E5 clear", "r1 fire E5 roll ift=6,5"))

    assert (tem({}), tem({"woods": ["F5"]})) == (0, 2)


def test_b24_8_labor_outlasts_an_export_and_goes_with_the_last_mmc():
    table = game(squad("r1", "E6"))
    table.do("r1 clear", "next to CCPh", "next roll clearance=6,5", "next to MPh", "next to MPh")
    assert list(reopened(table.play)[0].history.state.walls.labor.values()) == [1]
    assert table.do("r1 move E7").one("labor_lost").at == "E6"
