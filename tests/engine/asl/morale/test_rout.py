"""Unless a test says otherwise, a broken German in E5 has an American squad three hexes north of it."""

import pytest

from tests.asl import asl, counter, leader, mg, piece, squad


def rtph(*others, woods=("E8",), enemy=None, status=("dm",), unit=None, terrain=(), **scenario):
    units = squad("g1", "E5", status=["broken", *status]) | (unit or {}), enemy or squad("a1", "E2"), *others
    return asl(*units, phase="RtPh", map={"terrain": {"woods": woods} | dict(terrain)}, **scenario)


def fate(game):
    lost = game.do("next").all("unit_eliminated")
    return {event.unit: "surrenders" if event.surrendered else "eliminated" for event in lost}


@pytest.mark.parametrize(
    ("given", "must"),
    [
        ({}, True),
        ({"enemy": squad("a1", "E2", status=["cx", "pinned"])}, True),
        ({"enemy": squad("a1", "L5")}, False),
        ({"enemy": squad("a1", "E2", status=["broken"])}, False),
        ({"enemy": squad("a1", "E2", status=["concealed"])}, False),
        ({"enemy": leader("a1", "E2")}, False),
        ({"terrain": {"brush": ["E3"]}}, False),
        ({"woods": ["E5"]}, False),
        ({"counters": [counter("smoke", "E4")]}, False),
        ({"counters": [counter("foxhole", "E5")]}, False),
        ({"conditions": {"weather": "mist"}}, True),
        ({"woods": ["E5"], "enemy": leader("a1", "E4")}, True),
        ({"woods": ["E5"], "enemy": leader("a1", "L5"), "counters": [counter("blaze", "E5")]}, True),
    ],
)
def test_a10_5_who_must_rout_is_lost_if_it_stays(given, must):
    game = rtph(**given)

    assert ("g1" in game.state.must_rout) == must
    assert ("g1" in fate(game)) == must


@pytest.mark.parametrize(
    ("weapon", "must"),
    [
        (mg("aw", "a1"), True),
        (mg("aw", "a1", status=["malfunctioned"]), False),
        (piece("aw", "mortar", None, held_by="a1", range=[2, 13]), True),
        (piece("aw", "mortar", None, held_by="a1", range=[9, 30]), False),
    ],
)
def test_a10_5_a_weapon_extends_the_enemys_reach(weapon, must):
    assert ("g1" in rtph(weapon, enemy=squad("a1", "L5")).state.must_rout) == must


def test_a10_62_starting_the_rtph_exposed_brings_dm():
    game = asl(squad("g1", "E5", status=["broken"]), squad("a1", "E2"), phase="AFPh")

    game.do("next")

    assert "dm" in game.unit("g1").status


def test_a10_5_any_other_unit_routs_only_under_dm_and_once():
    assert rtph(enemy=leader("a1", "E2"), status=[]).refusal("g1 rout E6 E7 E8").rule == "A10.5"
    game = rtph(enemy=leader("a1", "E2"))
    game.do("g1 rout E6 crawl")
    assert game.refusal("g1 rout E7").rule == "A10.5"


@pytest.mark.parametrize(
    ("given", "mf"),
    [
        ({}, 6),
        ({"unit": leader("g1", "E5", status=["broken", "dm", "wounded"]) | {"smoke": 0}}, 3),
        ({"counters": [counter("foxhole", "E5")]}, 6 - 1),
    ],
)
def test_a10_5_the_mf_of_a_rout(given, mf):
    way = ["F5", "G6", "H6", "I7", "J7", "K8", "L8"]
    game = rtph(woods=[], **given)

    assert game.refusal(f"g1 rout {' '.join(way[: mf + 1])}").rule == "A10.5"
    game.do(f"g1 rout {' '.join(way[:mf])}")
    assert not fate(game)


def test_a10_5_the_attacker_routs_first():
    game = rtph(squad("a2", "K2", status=["broken", "dm"]), squad("g2", "K5"))

    assert "a2" in str(game.refusal("g1 rout E6 E7 E8"))
    game.do("a2 rout K1", "g1 rout E6 E7 E8")
    assert not fate(game)


def test_a10_5_and_not_after_the_defender():
    game = rtph(squad("a2", "X2", status=["broken", "dm"]))
    game.do("g1 rout E6 E7 E8")

    assert game.refusal("a2 rout X1").rule == "A10.5"


@pytest.mark.parametrize(
    ("way", "others"),
    [
        ("E4", []),
        ("F5 G6", [squad("a2", "K6", status=["broken"])]),
        ("E6", [squad("a2", "F6", status=["broken"])]),
    ],
)
def test_a10_51_never_nearer_or_adjacent_to_a_known_enemy(way, others):
    game = rtph(*others, woods=[], attacker="german")

    assert game.refusal(f"g1 rout {way}").rule == "A10.51"


def test_a10_51_nor_from_one_hex_beside_a_broken_enemy_to_another():
    game = rtph(squad("a2", "F5", status=["broken"]), woods=[], attacker="german")

    assert "ADJACENT to a2" in str(game.refusal("g1 rout E6"))


def test_a10_51_to_the_cheapest_shelter_and_on_only_through_more():
    game = rtph(woods=["E7", "E8", "H7"])

    assert {game.refusal(f"g1 rout {way}").rule for way in ("F5 G6 H6 H7", "E6 E7 F7")} == {"A10.51"}
    game.do("g1 rout E6 E7 E8")
    assert game.unit("g1").at == "E8"


@pytest.mark.parametrize("way", ["F4", "E6 E7 E8"])
def test_a10_51_shelter_no_farther_from_the_enemy_may_be_passed_over(way):
    game = rtph(woods=["F4", "E8"])

    game.do(f"g1 rout {way}")

    assert not fate(game)


def test_a10_51_a_rout_may_be_typed_a_hex_at_a_time():
    game = rtph()

    game.do("g1 rout E6 interdict a1 roll interdiction=2,2")
    assert "'g1 rout E7 E8'" in game.notices[-1]
    game.do("g1 rout E7", "a1 interdict roll interdiction=2,2", "g1 rout E8")

    assert (game.unit("g1").at, game.notices) == ("E8", ())
    assert game.refusal("g1 rout E9").rule == "A10.51"
    assert not game.do("next").all("ruling_due")


@pytest.mark.parametrize(("given", "mf"), [({}, 6), ({"counters": [counter("foxhole", "E5")]}, 6 - 1)])
def test_a10_5_its_orders_share_one_allowance(given, mf):
    way = ["F5", "G6", "H6", "I7", "J7", "K8", "L8"]
    game = rtph(woods=[], **given)

    game.do(*(f"g1 rout {at}" for at in way[:mf]))

    assert game.refusal(f"g1 rout {way[mf]}").rule == "A10.5"


def test_a10_51_no_step_may_put_its_shelter_out_of_reach():
    game = rtph()
    game.do("g1 rout F5")

    assert "must rout to E8" in str(game.refusal("g1 rout G6 H6"))


def test_a10_51_a_rout_left_short_holds_up_the_next_router_but_not_the_phase():
    game = rtph(squad("g2", "X5", status=["broken", "dm"]))
    game.do("g1 rout E6")

    assert "'g1 rout E7 E8'" in str(game.refusal("g2 rout X6"))
    assert game.do("next").one("ruling_due").rule == "A10.51"


@pytest.mark.parametrize(
    ("orders", "last"),
    [
        (["g1 rout E6", "g2 rout X6"], "g1 rout E7"),
        (["g1 rout E6 interdict a1 roll interdiction=4,3"], "g1 rout E7"),
        (["g1 rout E6"], "g1 rout E7 crawl"),
    ],
)
def test_a10_5_it_cannot_go_on_after_another_or_a_pin_or_by_low_crawl(orders, last):
    game = rtph(squad("g2", "X5", status=["broken", "dm"]), woods=[])
    game.do(*orders)

    assert game.refusal(last).rule == "A10.5"


def test_a10_711_a_leader_who_set_off_with_it_goes_all_the_way():
    game = rtph(leader("gl", "E5"))

    game.do("g1+gl rout E6", "g1 rout E7", "g1+gl rout E8")

    assert game.unit("gl").at == "E8"


def test_a10_4_what_is_too_heavy_is_dropped():
    game = rtph(mg("gm", "g1", pp=4), mg("gn", "g1", pp=1))

    game.do("g1 rout E6 E7 E8")

    assert (game.unit("gm").at, game.unit("gm").held_by, game.unit("gn").at) == ("E5", None, "E8")


def test_a10_52_low_crawl_is_one_hex_toward_shelter_and_is_not_interdicted():
    game = rtph(woods=["E8"])

    assert {game.refusal(f"g1 rout {way}").rule for way in ("E6 E7 crawl", "F4 crawl")} == {"A10.52"}
    game.do("g1 rout E6 low crawl")
    assert game.refusal("a1 interdict").rule == "A10.53"
    assert not fate(game)


def test_a10_52_a19_12_not_into_marsh_nor_for_the_disrupted():
    assert rtph(woods=[], terrain={"marsh": ["E6"]}).refusal("g1 rout E6 crawl").rule == "A10.52"
    assert rtph(status=["disrupted"]).refusal("g1 rout E6 crawl").rule == "A19.12"


@pytest.mark.parametrize("orders", [["g1 rout E6 E7 E8 interdict a1"], ["g1 rout E6 E7 E8", "a1 interdict"]])
@pytest.mark.parametrize(
    ("dice", "at", "kind", "mark"),
    [
        (["3,3", "3,3"], "E8", "squad", "dm"),
        (["4,4", "2,3"], "E8", "half-squad", "dm"),
        (["4,3"], "E6", "squad", "pinned"),
        (["4,4", "4,3"], "E7", "half-squad", "eliminated"),
        (["6,6"], "E6", "squad", "eliminated"),
    ],
)
def test_a10_53_interdiction_is_a_nmc_in_each_exposed_hex(orders, dice, at, kind, mark):
    game = rtph(enemy=squad("a1", "E2", fired="prep fire"))

    game.do(*orders[:-1], f"{orders[-1]} roll {' '.join(f'interdiction={dr}' for dr in dice)}")

    assert (game.unit("g1").at, game.unit("g1").type) == (at, kind)
    assert mark in game.unit("g1").status
    assert not fate(game)


def test_a10_53_a_unit_that_leaves_a_foxhole_is_exposed_beyond_it():
    game = rtph(woods=["E7"], counters=[counter("foxhole", "E5")])

    assert game.do("g1 rout E6 E7 interdict a1 roll interdiction=2,2").one("morale_checked").result == "passes"


@pytest.mark.parametrize(
    "enemy",
    [
        [squad("a1", "E2", status=["cx"])],
        [squad("a1", "E2", status=["pinned"])],
        [squad("a1", "E2", strength="6-3-6")],
        [leader("a1", "E2"), mg("am", "a1", pp=1)],
    ],
)
def test_a10_53_who_cannot_interdict_is_not_invited_to(enemy):
    game = rtph(*enemy[1:], enemy=enemy[0])

    game.do("g1 rout E6 E7 E8")

    assert not game.notices
    assert game.refusal("a1 interdict").rule == "A10.53"


def test_a10_533_a_concealed_unit_shows_itself_to_interdict():
    game = rtph(woods=["E7"], enemy=squad("a1", "E2", status=["concealed"]))

    game.do("g1 rout E6 E7", "a1 interdict roll interdiction=2,2")

    assert game.unit("a1").status == ()


@pytest.mark.parametrize(("woods", "way", "at"), [("E7", "E6 E7", "E6"), ("E6", "E6", "E5")])
def test_a10_533_routing_into_a_concealed_enemy_ends_the_rout_one_hex_back(woods, way, at):
    game = rtph(squad("a2", woods, status=["concealed"]), woods=[woods], enemy=leader("a1", "E1"))

    game.do(f"g1 rout {way}")

    assert (game.unit("g1").at, game.unit("a2").status) == (at, ())
    assert "has routed" in str(game.refusal("g1 rout F4"))
    assert "g1" in fate(game)


@pytest.mark.parametrize(("dice", "status"), [("4,3", ()), ("5,4", ("eliminated",))])
def test_a10_711_a_leader_who_goes_along_aids_the_check_and_dies_if_it_fails(dice, status):
    game = rtph(leader("gl", "E5"), woods=["E7"])

    game.do(f"g1+gl rout E6 E7 interdict a1 roll interdiction={dice}")

    assert (game.unit("g1").at, game.unit("gl").status) == ("E7", status)


@pytest.mark.parametrize(
    ("other", "rule"),
    [
        (leader("g2", "E5", status=["pinned"]), "A10.711"),
        (squad("g2", "E5", status=["broken"]), "A10.711"),
        (leader("g2", "E5", status=["wounded"]), "A10.5"),
    ],
)
def test_a10_711_who_cannot_go_along(other, rule):
    assert rtph(other).refusal("g1+g2 rout E6 E7 E8").rule == rule


@pytest.mark.parametrize("way", ["E6 E7 E8", "E6 crawl"])
def test_a20_21_it_surrenders_rather_than_face_interdiction_or_crawl(way):
    game = rtph(enemy=squad("a1", "E4"))

    assert game.refusal(f"g1 rout {way}").rule == "A20.21"
    assert fate(game) == {"g1": "surrenders"}


@pytest.mark.parametrize(
    "given",
    [
        {"woods": ["E5", "E8"]},
        {"terrain": {"brush": ["E6"]}},
        {"enemy": squad("a1", "E4", status=["cx"])},
        {"enemy": squad("a1", "E4", status=["berserk"])},
        {"unit": {"traits": ["fanatic"]}},
    ],
)
def test_a20_21_not_if_it_has_a_safe_way_or_no_captor_or_never_surrenders(given):
    game = rtph(**{"enemy": squad("a1", "E4")} | given)

    game.do("g1 rout E6 E7 E8")

    assert not fate(game)


def test_a20_21_a19_12_the_disrupted_surrender_even_with_a_safe_way():
    game = rtph(enemy=squad("a1", "E4"), woods=["E5", "E6"], status=["disrupted"])

    assert game.refusal("g1 rout E6").rule == "A20.21"
    assert fate(game) == {"g1": "surrenders"}


def test_a20_21_a_fanatic_that_stays_is_eliminated():
    assert fate(rtph(enemy=squad("a1", "E4"), unit={"traits": ["fanatic"]})) == {"g1": "eliminated"}


def test_a20_21_e1_54_at_night_it_crawls_away_from_a_captor_and_waits_for_nobody():
    game = rtph(
        squad("a2", "K2", status=["broken", "dm"]), squad("g2", "K4"), enemy=squad("a1", "E4"), night={"nvr": 3}
    )

    game.do("g1 rout E6")

    assert not fate(game)


def test_a10_711_not_even_an_override_takes_a_second_squad_along():
    assert rtph(squad("g2", "E5")).refusal("override g1+g2 rout E6 E7 E8 because agreed").rule == "A10.711"


def test_a24_7_the_mf_of_a_rout_show_with_one_more_for_smoke():
    game = rtph(woods=[], counters=[counter("smoke", "E6")])

    game.do("g1 rout E6", "g1 rout E7")

    assert game.unit("g1").spent == 2 + 1


@pytest.mark.parametrize(("phase", "meant"), [("APh", "'advance'"), ("RtPh", "'rout'")])
def test_a_move_in_another_phase_is_told_the_order_for_it(phase, meant):
    assert meant in str(asl(squad("a1", "E5"), phase=phase).refusal("a1 move E6"))
