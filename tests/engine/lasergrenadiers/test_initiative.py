"""lasergrenadiers.turn, lasergrenadiers.initiative and lasergrenadiers.movement."""

import pytest

from tests.engine.lasergrenadiers.kit import game, piece, rule


def two_a_side():
    return game(piece("r2", [5, 20]), piece("b2", [30, 20]))


def test_both_sides_share_each_turn_until_the_last():
    table, moments = game(start=None, turns=2), []
    for _ in range(5):
        table.do("next")
        moments.append(f"{table.state.turn} {table.state.attacker} {table.state.phase}")
    assert moments == ["1 red dissipation", "1 red initiative", "2 red dissipation", "2 red initiative", "2 red ended"]


@pytest.mark.parametrize(("first", "second", "other"), [("r1", "r2", "b1"), ("b1", "b2", "r1")])
def test_either_side_opens_and_then_they_alternate(first, second, other):
    table = two_a_side()
    table.do(f"{first} activate")
    assert rule(table.refusal(f"{second} activate")) == "initiative"
    table.do(f"{other} activate", f"{second} activate")
    assert table.state.active == second


def test_a_side_that_passes_gives_the_other_the_next_go():
    table = two_a_side()
    table.do("r1 activate", "blue pass")
    assert rule(table.refusal("b1 activate")) == rule(table.refusal("blue pass")) == "initiative"
    table.do("r2 activate")
    assert table.state.initiative == "blue"


@pytest.mark.parametrize("unit", ["r2", "b1"])
def test_a_bare_pass_after_an_activation_may_be_either_sides(unit):
    table = two_a_side()
    table.do("r1 activate", "pass", f"{unit} activate")
    assert table.state.active == unit


def test_a_side_with_nobody_left_to_act_passes_unasked():
    table = game(piece("r2", [5, 20]))
    assert table.do("b1 activate", "r1 activate", "r2 activate").one("initiative_passed").side == "blue"


@pytest.mark.parametrize("order", ["r1 move 6,10", "r1 smoke 9,9 area 5", "r1 gas 9,9 area 5", "r1 fire b1"])
@pytest.mark.parametrize("then", ["b1 activate", "red pass", "next to initiative"])
def test_only_the_activated_piece_acts(order, then):
    table = game()
    table.do("r1 activate", then)
    assert rule(table.refusal(order)) == "initiative"
    assert table.do(f"override {order} because interceptive fire").one("rule_overridden")


def test_nobody_acts_while_the_clouds_are_rolled_for():
    assert rule(game(start={"phase": "dissipation"}).refusal("r1 activate")) == "initiative"


def test_a_move_stays_on_the_table_and_a_strongpoint_stays_put():
    table = game(piece("b1", [30, 10], type="strongpoint"))
    table.do("r1 activate", "r1 move 8,8 12.5,8")
    assert table.unit("r1").at == (12.5, 8)
    assert rule(table.refusal("r1 move 49,8")) == "movement"
    table.do("b1 activate")
    assert rule(table.refusal("b1 move 31,10")) == "movement"
