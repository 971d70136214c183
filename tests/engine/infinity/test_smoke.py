import pytest

from tests.engine.infinity.kit import hits, needs, yard, zone

TWO_SHOTS = ("monk smoke 14,20", "f1 aro shoot", "f2 aro shoot")


def test_smoke_that_beats_every_shot_stays_and_a_blind_enemy_dodges_out_unopposed():
    """infinity.smoke.special-dodge, infinity.smoke.zone, infinity.smoke.dodge, infinity.dodge.template"""
    table = yard()
    events = table.do(*TWO_SHOTS, "f3 aro dodge 16,16.5", "resolve roll monk=12 f1=5 f2=9 f3=6")
    assert (needs(events, "monk"), needs(events, "f1"), needs(events, "f3")) == (16, 15, 7)
    assert [cloud.at for cloud in table.state.clouds] == [(14, 20)]
    assert not hits(events)
    assert table.unit("f3").at == (16, 16.5)
    assert table.los("f1", "monk").rule == "infinity.visibility.zero"


def test_a_dodge_does_not_oppose_the_throw_and_a_failed_one_stays_put():
    """infinity.smoke.dodge"""
    table = yard(f3={"facing": 180})
    events = table.do("monk smoke 14,20", "f3 aro dodge 16,16.5", "resolve roll monk=1 f3=10")
    assert (needs(events, "f3"), len(table.state.clouds)) == (10, 1)
    table = yard()
    table.do("monk smoke 14,20", "f3 aro dodge 16,16.5", "resolve roll monk=1 f3=8")
    assert table.unit("f3").at == (15, 18)


def test_losing_to_one_shooter_loses_the_template_but_stops_the_other():
    """infinity.smoke.win-all"""
    table = yard()
    events = table.do(*TWO_SHOTS, "resolve roll monk=12 f1=5 f2=14 arm:monk=3")
    assert hits(events) == {("f2", "monk"): (1, 0)}
    assert (table.state.clouds, table.unit("monk").status) == ((), ("unconscious",))


@pytest.mark.parametrize("dice", ["monk=9 f1=9", "monk=16 f1=15"])
def test_a_tie_gives_no_hit_and_no_smoke(dice):
    """infinity.smoke.tie"""
    events = yard().do(*TWO_SHOTS[:2], f"resolve roll {dice}")
    assert events.one("smoke_failed").assumed
    assert not hits(events)


def test_a_failed_throw_places_nothing():
    """infinity.smoke.failure"""
    table = yard()
    assert not table.do(*TWO_SHOTS[:2], "resolve roll monk=17 f1=18").one("smoke_failed").assumed
    assert table.state.clouds == ()


def test_a_critical_wins_and_does_nothing_more():
    """infinity.smoke.critical, infinity.smoke.target"""
    plain, critical = yard(f1={"bs": 17}), yard(f1={"bs": 17})
    plain.do(*TWO_SHOTS[:2], "resolve roll monk=15 f1=1")
    critical.do(*TWO_SHOTS[:2], "resolve roll monk=16 f1=19")
    assert critical.state == plain.state
    assert critical.unit("f3").wounds == 1


@pytest.mark.parametrize(
    ("active", "orders"),
    [
        ("yu jing", ["monk smoke 14,20", "resolve roll monk=5"]),
        ("panoceania", ["f1 shoot monk", "monk aro smoke 12,20", "resolve roll f1=1,2,3 monk=5"]),
    ],
)
def test_smoke_lasts_to_the_end_of_the_player_turn(active, orders):
    """infinity.smoke.duration, infinity.smoke.no-move"""
    table = yard(active)
    table.do(*orders, "next")
    assert (len(table.state.clouds), table.unit("monk").at) == (1, (10, 20))
    table.do("next")
    assert table.state.clouds == ()


def test_smoke_in_aro_gives_no_move_and_needs_lof_to_the_active_trooper():
    """infinity.smoke.no-move, infinity.smoke.aro"""
    table = yard("panoceania", ally={"facing": 180, "weapons": ["smoke grenades"]})
    table.do("f1 shoot monk")
    assert table.refusal("monk aro smoke 12,20 10,21").rule == "infinity.smoke.no-move"
    assert table.refusal("ally aro smoke 1,40").rule == "infinity.smoke.aro"


@pytest.mark.parametrize(
    ("throw", "f1", "opposed"),
    [
        ("14,20", {}, True),
        ("14,21.8", {}, True),
        ("14,22", {}, False),
        ("14,26", {}, False),
        ("14,20", {"visor": 1}, True),
        ("14,20", {"visor": 2}, False),
        ("14,20 eclipse", {"visor": 3}, True),
    ],
)
def test_smoke_opposes_only_a_shot_whose_every_line_it_cuts(throw, f1, opposed):
    """infinity.smoke.eligible, infinity.visor, infinity.eclipse"""
    table = yard(f1=f1, monk={"weapons": ["eclipse grenades", "smoke grenades"]})
    events = table.do(f"monk smoke {throw}", "f1 aro shoot", "resolve roll monk=12 f1=5 arm:monk=2")
    assert bool(hits(events)) != opposed
    assert events.one("cloud_placed").assumed != opposed
    assert table.los("f1", "monk").visible != opposed


@pytest.mark.parametrize(
    ("attack", "dice"),
    [("with chain rifle", ""), ("with grenades speculative", "f1=2"), ("with chain rifle intuitive", "f1=2")],
)
def test_smoke_never_opposes_an_attack_that_needs_no_roll_or_no_lof(attack, dice):
    """infinity.smoke.eligible"""
    grenades = {"attribute": "ph", "damage": 13, "bands": [[8, 3]], "circular": True, "speculative": True}
    table = yard(
        "panoceania",
        scenario={"weapons": {"grenades": grenades}},
        f1={"at": [17, 20], "weapons": ["chain rifle", "grenades"]},
        monk={"camouflaged": "intuitive" in attack},
    )
    events = table.do(f"f1 shoot monk {attack}", "monk aro smoke 12,20", f"resolve roll {dice} monk=12 arm=20")
    assert hits(events) == {("f1", "monk"): (1, 0)}
    assert events.one("unit_hit").assumed == ("intuitive" in attack)
    assert len(table.state.clouds) == 1


def test_smoke_does_not_shield_an_ally_in_the_same_order():
    table = yard("panoceania", ally={"at": [10, 21.2]})
    events = table.do("f1 shoot ally burst 1", "monk aro smoke 13,20.5", "resolve roll f1=2 monk=12 arm:ally=20")
    assert hits(events) == {("f1", "ally"): (1, 0)}
    assert events.one("unit_hit").assumed
    assert len(table.state.clouds) == 1


@pytest.mark.parametrize(("point", "value"), [("18.49,20", 16), ("18.51,20", 10), ("26.49,20", 10), ("10,20", 16)])
def test_smoke_goes_to_any_point_with_the_range_mod(point, value):
    """infinity.smoke.target, infinity.range"""
    assert needs(yard().do(f"monk smoke {point}", "resolve roll monk=1"), "monk") == value


def test_a_throw_past_the_last_band_spends_the_order_and_rolls_nothing():
    """infinity.range"""
    table = yard()
    events = table.do("monk smoke 27,20", "resolve")
    assert [event.type for event in events] == ["skill_lost", "order_resolved"]
    assert table.state.pool.regular == (1,)


def test_a_launcher_rolls_on_bs():
    assert needs(yard(monk={"weapons": ["Smoke LGL"]}).do("monk smoke 20,20", "resolve roll 1"), "monk") == 14


@pytest.mark.parametrize(
    ("scenario", "point"),
    [({}, "5,20"), (zone("smoke"), "17,20"), ({"scenery": [{"at": [13, 20], "size": [1, 4]}]}, "17,20")],
)
def test_a_point_out_of_sight_takes_speculative_fire(scenario, point):
    """infinity.smoke.landing, infinity.smoke.speculative, infinity.speculative"""
    table = yard(scenario=scenario)
    assert table.refusal(f"monk smoke {point}").rule == "infinity.smoke.landing"
    table.do(f"monk smoke {point} speculative")
    assert table.refusal("monk then move 11,20").rule == "infinity.order.skills"
    assert needs(table.do("resolve roll monk=1"), "monk") == 10


def test_speculative_smoke_is_still_a_special_dodge():
    """infinity.smoke.speculative"""
    events = yard().do("monk smoke 14,20 speculative", "f1 aro shoot", "resolve roll monk=9 f1=5")
    assert events.one("face_to_face_rolled").winner == "monk"


@pytest.mark.parametrize(
    ("changes", "shot"),
    [
        ({}, 12),
        ({"monk": {"camouflaged": True, "camo": 0, "surprise_shot": 2}}, 9),
        ({"f1": {"sixth_sense": 1}}, 12),
        ({"f1": {"sixth_sense": 1, "at": [18, 20]}}, 15),
        ({"f1": {"sixth_sense": 2}}, 15),
        ({"f1": {"visor": 2}}, 15),
    ],
)
def test_surprise_falls_on_opposed_shots_and_not_on_a_dodge(changes, shot):
    """infinity.smoke.surprise, infinity.sixth-sense"""
    table = yard(**{"monk": {"status": ["camouflaged"], "camo": 0}} | changes)
    events = table.do("monk smoke 14,20 surprise", "f1 aro shoot", "f3 aro dodge", "resolve roll monk=9 f1=20 f3=20")
    assert (needs(events, "f1"), needs(events, "f3")) == (shot, 7)
    assert table.refusal("monk smoke 10,21 surprise").rule == "infinity.surprise"


def test_the_scenario_can_change_the_template_and_a_profile():
    """infinity.weapons"""
    table = yard(scenario={"template": 2, "weapons": {"Smoke Grenade": {"bands": [[4, 3], [8, 0]]}}})
    assert needs(table.do("monk smoke 16,21.5", "resolve roll monk=1"), "monk") == 13
    assert table.los("f1", "monk").visible


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("monk smoke 49,20", "infinity.table"),
        ("ally smoke 4,40", "infinity.weapons"),
        ("monk smoke 14,20 eclipse", "infinity.weapons"),
        ("monk smoke 14,20 burst 2", "infinity.burst"),
        ("monk shoot f1", "infinity.weapons"),
        ("monk shoot f1 with smoke grenades", "infinity.weapons"),
    ],
)
def test_throws_that_are_refused(order, rule):
    assert yard().refusal(order).rule == rule


def test_surprise_is_the_players_word_for_a_trooper_not_listed_as_camouflaged_until_it_is_used():
    """infinity.surprise"""
    table = yard()

    assert table.do("monk smoke 14,20 surprise").one("skill_declared").assumed
    assert needs(table.do("f1 aro shoot", "resolve roll monk=20 f1=20"), "f1") == 12 + 3 - 3
    assert table.refusal("monk smoke 10,21 surprise").rule == "infinity.surprise"
    assert not table.do("set monk camouflaged", "monk smoke 10,21 surprise").one("skill_declared").assumed


def test_a_marker_that_was_discovered_has_no_surprise():
    table = yard(monk={"camouflaged": True})
    table.do("set monk camouflaged no because Discovered")
    assert table.refusal("monk smoke 14,20 surprise").rule == "infinity.surprise"


def test_eclipse_smoke_grenades_are_eclipse_grenades():
    table = yard(monk={"weapons": ["Eclipse Smoke Grenades"]})
    table.do("monk smoke 14,20", "resolve roll monk=1")
    assert [cloud.type for cloud in table.state.clouds] == ["eclipse"]


@pytest.mark.parametrize(("level", "shooter"), [(2, [22, 20]), (1, [17, 20])])
def test_sixth_sense_answers_a_shot_in_the_back_with_smoke(level, shooter):
    """infinity.sixth-sense, infinity.smoke.aro"""
    table = yard("panoceania", monk={"facing": 180, "sixth_sense": level}, f1={"at": shooter})
    events = table.do("f1 shoot monk", "monk aro smoke 12,20", "resolve roll monk=12 f1=1,2,3")
    assert (hits(events), len(table.state.clouds)) == ({}, 1)


@pytest.mark.parametrize(("level", "order"), [(1, "f1 shoot monk"), (2, "f1 move 21,20")])
def test_sixth_sense_gives_no_smoke_beyond_its_reach_or_without_an_attack(level, order):
    table = yard("panoceania", monk={"facing": 180, "sixth_sense": level})
    table.do(order)
    assert table.refusal("monk aro smoke 10,20").rule == "infinity.smoke.aro"


def test_a_shot_may_fall_on_a_move_that_is_declared_after_it_and_so_miss_the_smoke():
    """infinity.order.skills, infinity.smoke.eligible"""
    table = yard()
    table.do("monk smoke 12,20", "f1 aro shoot", "monk then move 10,28")
    assert table.refusal("f1 measure at 30,30").rule == "infinity.order.skills"
    events = table.do("f1 measure at 10,28", "resolve roll monk=12 f1=5 arm:monk=20")
    assert (hits(events), len(table.state.clouds)) == ({("f1", "monk"): (1, 0)}, 1)


def test_a_throw_may_come_from_a_move_that_is_declared_after_it():
    """infinity.order.skills: PH 13 is at +3 from within 8 inches, and at -3 from where the monk began."""
    events = yard().do("monk smoke 20,20", "monk then move 14,20", "monk measure from 14,20", "resolve roll monk=1")
    assert needs(events, "monk") == 16


def test_the_later_point_of_a_move_must_be_in_lof():
    table = yard(scenario=zone("smoke", (10, 28)))
    table.do("monk smoke 12,20", "f1 aro shoot", "monk then move 10,28")
    assert table.refusal("f1 measure at 10,28").rule == "infinity.visibility.zero"


@pytest.mark.parametrize(("words", "noted"), [("", True), ("seen", False), ("clear", False)])
def test_a_shot_that_nobody_has_traced_past_standing_smoke_says_so(words, noted):
    table = yard(measured=False, scenario=zone("smoke"))
    table.do("monk move", f"f1 aro shoot range 14 {words}")
    assert any("through smoke" in notice for notice in table.notices) is noted


def test_a_dodge_under_the_template_is_reminded_of_what_no_lof_costs():
    """infinity.dodge.template"""
    table = yard(measured=False)
    table.do("monk smoke range 4 under f3", "f3 aro dodge")
    assert table.notices[0].endswith("f3 measure unseen")
    assert needs(table.do("f3 measure unseen", "resolve roll monk=1 f3=1"), "f3") == 7
