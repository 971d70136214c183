import pytest

from gunflash import Unusable
from tests.engine.infinity.kit import MONK, hits, needs, yard


def test_the_phases_of_a_round():
    """infinity.turn"""
    table, seen = yard(phase="tactical"), []
    for _ in range(8):
        seen.append((table.state.attacker, table.state.phase))
        table.do("next")
    phases = ["tactical", "impetuous", "orders", "end"]
    assert seen == [(side, phase) for side in ("yu jing", "panoceania") for phase in phases]
    assert table.state.turn == 2


def test_each_able_trooper_gives_an_order_and_the_lieutenant_one_more():
    """infinity.order.pool"""
    table = yard(ally={"lieutenant": True}, down=MONK | {"at": [1, 1], "wounds": 0})
    table.do("monk move", "resolve", "monk move", "resolve")
    assert table.refusal("monk move").rule == "infinity.order.pool"
    assert table.refusal("down move").rule == "infinity.wounds"
    assert table.do("ally move").one("order_spent").order == "lieutenant"


def test_an_unnamed_lieutenant_may_be_anyone_and_a_fallen_one_gives_no_order():
    assert yard().do("monk move lieutenant").one("order_spent").assumed
    assert not yard(ally={"lieutenant": True, "wounds": 0}).state.pool.lieutenant


@pytest.mark.parametrize("ally", [{"irregular": True}, {"group": 2}])
def test_orders_stay_with_their_trooper_or_group(ally):
    table = yard(ally=ally | {"lieutenant": True})
    table.do("monk move", "resolve")
    assert table.refusal("monk move").rule == "infinity.order.pool"
    assert table.do("ally move").one("order_spent").order != "lieutenant"


def test_an_impetuous_order_is_for_its_trooper_and_its_phase():
    """infinity.order.impetuous"""
    table = yard(phase="impetuous", monk={"impetuous": True})
    assert table.refusal("ally move").rule == "infinity.order.impetuous"
    assert table.do("monk move 12,20").one("order_spent").left.regular == (2,)
    table = yard(phase="impetuous", monk={"impetuous": True})
    table.do("next")
    assert table.state.pool.impetuous == ()


@pytest.mark.parametrize(
    ("given", "order", "rule"),
    [
        ([], "resolve", "infinity.order.sequence"),
        ([], "f1 aro shoot", "infinity.aro"),
        ([], "f1 shoot monk", "infinity.attack"),
        (["monk move"], "next", "infinity.order.sequence"),
        (["monk move"], "ally move", "infinity.order.sequence"),
        (["monk move"], "ally then move", "infinity.order.sequence"),
        (["monk move"], "ally aro dodge", "infinity.aro"),
        (["monk move"], "f3 aro shoot", "infinity.lof"),
        (["monk move"], "f3 aro dodge", "infinity.aro"),
        (["monk move"], "f1 aro shoot ally", "infinity.aro"),
        (["monk move"], "f1 aro shoot burst 2", "infinity.burst"),
        (["monk move"], "monk then smoke 14,20 speculative", "infinity.speculative"),
        (["monk move 12,20"], "monk then smoke 14,20 from 12,24", "infinity.order.skills"),
        (["monk move", "f1 aro shoot"], "f1 aro dodge", "infinity.aro"),
        (["monk move", "monk then move"], "monk then move", "infinity.order.skills"),
        (["monk move", "monk then smoke 14,20"], "f1 aro shoot", "infinity.aro"),
        (["monk smoke 14,20"], "monk then dodge", "infinity.order.skills"),
    ],
)
def test_the_order_of_an_order(given, order, rule):
    """infinity.order.sequence, infinity.order.skills, infinity.aro, infinity.burst"""
    table = yard()
    for earlier in given:
        table.do(earlier)
    assert table.refusal(order).rule == rule


def test_a_second_skill_opens_new_aros():
    """infinity.aro"""
    table = yard(scenario={"scenery": [{"at": [16, 24], "size": [1, 3]}]}, monk={"at": [10, 24]}, f2={"at": [22, 24]})
    table.do("monk move 10,24.5")
    assert table.refusal("f2 aro shoot").rule == "infinity.lof"
    assert table.do("monk then move 10,28", "f2 aro shoot").one("skill_declared").skill.aim.at == (10, 28)
    assert yard().do("monk move 11,20", "monk then smoke 14,20", "f3 aro dodge").one("skill_declared").assumed


def test_a_shot_may_fall_on_any_point_of_a_move():
    """infinity.order.skills"""
    table = yard()
    orders = "monk move 10,26", "f1 aro shoot at 10,20", "f2 aro shoot", "monk then smoke 12,26"
    assert hits(table.do(*orders, "resolve roll monk=12 f1=5 f2=5 arm:monk=20")) == {("f1", "monk"): (1, 0)}


def test_a_throw_may_come_from_any_point_of_a_move():
    assert needs(yard().do("monk move 6,20", "monk then smoke 18,20 from 10,20", "resolve roll 1"), "monk") == 16


def test_a_move_is_held_to_mov_if_the_trooper_has_one():
    """infinity.move"""
    table = yard(monk={"mov": "4-2"})
    assert table.refusal("monk move 13,20 13,22").rule == "infinity.move"
    table.do("monk move 14,20 facing 90")
    assert table.refusal("monk then move 14,23").rule == "infinity.move"
    assert (table.unit("monk").at, table.unit("monk").facing) == ((14, 20), 90)


def test_change_facing_opposes_a_shot_from_behind():
    """infinity.change-facing"""
    table = yard(monk={"weapons": ["pistol"], "at": [10, 18]})
    events = table.do("monk shoot f3", "f3 aro change facing", "resolve roll monk=3,4 f3=6")
    assert (needs(events, "f3"), hits(events), table.unit("f3").facing) == (7, {}, 180)


@pytest.mark.parametrize("skill", ["face", "reset"])
def test_a_zone_of_control_aro_from_too_far_is_lost(skill):
    """infinity.range, infinity.reset"""
    events = yard(f3={"at": [20, 18]}).do("monk move", f"f3 aro {skill}", "resolve")
    assert events.one("skill_lost").unit == "f3"


@pytest.mark.parametrize("dice", ["f1=1,2", "f1=1,2,21", "f9=1", "arm:f9=1", "mc:f1=1"])
def test_a_slip_in_the_dice_rolls_nothing(dice):
    table = yard("panoceania")
    table.do("f1 shoot monk")
    with pytest.raises(Unusable):
        table.do(f"resolve roll {dice}")


def test_dice_may_be_typed_singly_or_together_in_any_case():
    table = yard("panoceania")
    events = table.do("F1 SHOOT Monk", "resolve roll F1=1 f1=2,20 ARM:monk=20,19")
    assert [event.die for event in events.all("arm_rolled")] == [20, 19]
