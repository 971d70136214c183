"""infinity.measuring, and the facts that the players declare."""

import pytest

from gunflash import Unusable
from tests.engine.infinity.kit import hits, needs, yard, zone


@pytest.mark.parametrize(
    ("throw", "shot", "opposed"),
    [
        ("", "blocked", True),
        ("blocked", "", True),
        ("blocks f1", "", True),
        ("under f1", "", True),
        ("blocks f2", "", False),
        ("blocked", "clear", False),
    ],
)
def test_the_players_say_whether_the_template_cuts_a_line(throw, shot, opposed):
    table = yard(measured=False)
    orders = f"monk smoke range 4 {throw}", f"f1 aro shoot range 14 cover {shot}", "resolve roll monk=12 f1=5 arm=11"
    events = table.do(*orders)
    assert (needs(events, "monk"), needs(events, "f1"), bool(hits(events))) == (16, 12, not opposed)
    assert (len(table.state.clouds), table.unit("monk").wounds) == (1, 1)


def test_a_line_that_nobody_spoke_of_is_assumed_clear():
    table = yard(measured=False)
    assert (
        table.do("monk smoke range 4", "f1 aro shoot range 14", "resolve roll monk=12 f1=5 arm=20")
        .one("unit_hit")
        .assumed
    )
    assert any("f1 measure blocked" in notice for notice in table.notices)


def test_measuring_can_wait_for_resolution():
    table = yard(measured=False)
    table.do("monk move", "f1 aro shoot", "monk then smoke range 3", "f3 aro dodge under unseen")
    assert table.refusal("resolve").rule == "infinity.measuring"
    assert table.refusal("f1 measure unseen").rule == "infinity.lof"
    events = table.do("f1 measure range 20 blocked", "resolve roll monk=12 f1=5 f3=8")
    assert (needs(events, "f1"), needs(events, "f3"), hits(events)) == (9, 7, {})
    assert table.state.clouds[0].under == ("f3",)


def test_a_shot_through_standing_smoke_needs_a_visor_and_is_answered_blind():
    table = yard("panoceania", measured=False, f2={"visor": 2}, monk={"weapons": ["rifle"]})
    table.do("place smoke")
    assert table.refusal("f1 shoot monk range 14 blocked").rule == "infinity.visibility.zero"
    events = table.do(
        "f2 shoot monk range 14 blocked", "monk aro shoot through smoke", "resolve roll f2=20,20,20 monk=20"
    )
    assert (needs(events, "f2"), needs(events, "monk")) == (15, 8)


def test_a_trooper_said_to_be_in_smoke_is_hidden_until_it_moves():
    table = yard(measured=False)
    table.do("monk smoke range 0 under monk", "resolve roll monk=1")
    assert not table.los("f1", "monk").visible
    table.do("monk move", "resolve")
    assert table.los("f1", "monk").assumed


def test_the_players_word_outranks_coordinates():
    events = yard().do("monk smoke 14,30", "f1 aro shoot range 20 blocked", "resolve roll monk=9 f1=5")
    assert (needs(events, "f1"), hits(events)) == (9, {})


def test_an_override_lets_a_refused_shot_stand():
    table = yard()
    table.do("monk move")
    assert table.do("override f3 aro shoot because it has a 360 visor").one("rule_overridden").rule == "infinity.lof"
    assert needs(table.do("resolve roll f3=20"), "f3") == 15


@pytest.mark.parametrize(
    ("orders", "fields"),
    [
        (["set f1 at 3,4", "set f1 facing -90"], {"at": (3, 4), "facing": 270}),
        (["place f1 3,4"], {"at": (3, 4)}),
        (["set f1 at none"], {"at": None}),
        (["set f1 wounds 0"], {"status": ("unconscious",)}),
        (["set f1 unconscious", "set f1 wounds 2"], {"wounds": 2, "status": ()}),
        (["set f1 status unconscious", "set f1 unconscious no"], {"wounds": 1, "status": ()}),
        (["remove f1"], {"status": ("eliminated",)}),
        (["set f1 dead", "set f1 unconscious"], {"wounds": 0, "status": ("unconscious",)}),
        (["set f1 camouflaged"], {"status": ("camouflaged",), "camo": -3}),
        (["set f1 camouflaged", "set f1 camouflaged no"], {"status": (), "bs": 12}),
        (["set f1 weapons hmg,smoke grenade"], {"weapons": ("hmg", "smoke grenades")}),
    ],
)
def test_a_trooper_can_be_amended(orders, fields):
    table = yard()
    table.do(*orders)
    assert {key: getattr(table.unit("f1"), key) for key in fields} == fields


def test_zones_troopers_and_orders_can_be_declared():
    table = yard()
    table.do("place eclipse 16,20", "place poor 30,30 diameter 6", "place f4 30,30 side panoceania bs 11")
    assert (table.los("f1", "monk").visible, table.los("monk", "f4").visible) == (False, True)
    table.do("remove eclipse 16,20", "set yu jing orders 5", "set yu-jing lieutenant no")
    assert (table.los("f1", "monk").visible, table.los("monk", "f4").hindrance) == (True, -6)
    assert (table.state.pool.regular, table.state.pool.lieutenant) == ((5,), False)
    table.do("next to tactical")
    assert [zone.type for zone in table.state.zones] == ["poor"]


def test_a_trooper_removed_in_the_middle_of_an_order_takes_no_more_part():
    assert not yard().do("monk move", "f1 aro shoot", "remove f1", "resolve").all("dice_rolled")


@pytest.mark.parametrize(
    "order",
    ["set f1 at 99,0", "set f1 visor 4", "set f1 luck 1", "place f1 side yu-jing", "place smoke 1", "remove fog"],
)
def test_a_declaration_that_makes_no_sense(order):
    with pytest.raises(Unusable):
        yard().do(order)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"f1": {"weapons": ["combi rifel"]}}, "combi rifle"),
        ({"f1": {"at": [50, 1]}}, "off the table"),
        ({"arm": {"side": "yu jing"}}, "cannot be an id"),
        ({"scenario": {"weapons": {"spitfire": {"burst": 4}}}}, "band"),
        ({"scenario": {"weapons": {"smoke grenades": {"burst": 2}}}}, "Burst of 1"),
    ],
)
def test_a_scenario_that_makes_no_sense(changes, message):
    with pytest.raises(Unusable, match=message):
        yard(**changes)


def test_a_zone_may_be_put_at_a_point_as_an_order_spells_it():
    assert yard(scenario=zone("smoke", "14, 20.5")).state.clouds[0].at == (14, 20.5)
