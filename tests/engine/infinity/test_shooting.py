import pytest

from tests.engine.infinity.kit import RIFLEMAN, hits, needs, yard, zone

BARRIER = {"scenery": [{"at": [10.7, 20], "size": [0.4, 3], "blocks_sight": False}]}


def shot(scenario=(), order="f1 shoot monk burst 1", **changes):
    return needs(yard("panoceania", scenario=scenario, **changes).do(order, "resolve roll f1=20 arm=20"), "f1")


@pytest.mark.parametrize(
    ("weapon", "values"),
    [("combi", [15, 15, 9, 6]), ("rifle", [12, 15, 9, 6]), ("HMG", [9, 12, 15, 9]), ("pistol", [15, 12, 6])],
)
def test_each_band_includes_its_upper_limit(weapon, values):
    """infinity.range, infinity.weapons"""
    ranges = [8, 16, 24, 48][: len(values)]
    assert [shot(order=f"f1 shoot monk burst 1 range {it}", f1={"weapons": [weapon]}) for it in ranges] == values


@pytest.mark.parametrize(
    ("kind", "values"), [("low", [12, 15, 15]), ("poor", [9, 12, 15]), ("nimbus", [12, 12, 12]), ("white noise", [15])]
)
def test_zones_and_visors(kind, values):
    """infinity.visibility.zones, infinity.visor"""
    assert [shot(zone(kind), f1={"visor": visor}) for visor in range(len(values))] == values


def test_only_the_worst_zone_counts_and_white_noise_blinds_a_visor():
    assert shot({"counters": [{"type": "low", "at": [14, 20]}, {"type": "poor", "at": [18, 22.8]}]}) == 9
    assert not yard(scenario=zone("white noise"), f1={"visor": 1}).los("f1", "monk").visible


@pytest.mark.parametrize(("camo", "values"), [(-3, [12, 15, 15]), (-6, [9, 12, 15])])
def test_camouflage_mods_and_visors(camo, values):
    assert [shot(monk={"camo": camo}, f1={"visor": visor}) for visor in range(3)] == values


def test_mods_are_summed_and_then_limited():
    """infinity.roll.limit"""
    assert shot(order="f1 shoot monk burst 1 drm +20") == 24
    assert shot(order="f1 shoot monk burst 1 drm -16", f1={"bs": 14}) == 2


def test_a_value_below_one_fails_unrolled():
    """infinity.roll"""
    assert not yard("panoceania").do("f1 shoot monk drm -15", "resolve").all("dice_rolled")


@pytest.mark.parametrize(
    ("monk", "value", "saved"), [({}, 12, True), ({"impetuous": True}, 15, False), ({"type": "motorcycle"}, 15, False)]
)
def test_partial_cover(monk, value, saved):
    """infinity.cover"""
    events = yard("panoceania", scenario=BARRIER, monk=monk).do("f1 shoot monk", "resolve roll f1=1,20,20 arm=11")
    assert (needs(events, "f1"), events.one("arm_rolled").saved) == (value, saved)


def test_cover_needs_contact_and_must_lie_toward_the_shooter():
    assert shot(BARRIER, monk={"at": [9, 20]}) == shot(BARRIER, monk={"at": [11.4, 20]}) == 15


@pytest.mark.parametrize(
    ("dice", "wounds", "status"),
    [
        ("f1=1,20,20 arm=12", 2, ()),
        ("f1=1,20,20 arm=11", 1, ()),
        ("f1=15,1,20 arm=11", 0, ("unconscious",)),
        ("f1=15,15,15", -1, ("eliminated",)),
    ],
)
def test_arm_rolls_criticals_and_wounds(dice, wounds, status):
    """infinity.attack, infinity.arm, infinity.wounds, infinity.guts"""
    table = yard("panoceania", monk={"arm": 2, "wounds": 2})
    table.do("f1 shoot monk", f"resolve roll {dice}")
    assert (table.unit("monk").wounds, table.unit("monk").status) == (wounds, status)
    assert bool(table.state.due) == (not status)


def test_a_split_burst_meets_each_answer_separately():
    """infinity.burst, infinity.face-to-face"""
    table = yard(monk={"weapons": ["rifle"]})
    assert table.refusal("monk shoot f1:2 f2:2").rule == "infinity.burst"
    events = table.do(
        "monk shoot f1:2 f2", "f1 aro shoot", "f2 aro shoot", "resolve roll monk=9,3,4 f1=5 f2=6 arm=20,20"
    )
    assert hits(events) == {("monk", "f1"): (1, 0), ("f2", "monk"): (1, 0)}


def test_a_shooter_who_is_not_shot_at_makes_a_normal_roll():
    table = yard(monk={"weapons": ["rifle"]})
    events = table.do("monk shoot f1 burst 1", "f2 aro shoot", "resolve roll monk=13 f2=2 arm:f1=20 arm:monk=20")
    assert hits(events).keys() == {("monk", "f1"), ("f2", "monk")}


@pytest.mark.parametrize(
    ("answer", "monk", "value"), [("shoot", {}, 8), ("dodge", {}, 13), ("shoot", {"sixth_sense": 2}, 14)]
)
def test_a_trooper_shot_at_through_smoke_may_answer(answer, monk, value):
    """infinity.visibility.zero, infinity.sixth-sense"""
    table = yard("panoceania", scenario=zone("smoke"), f1={"visor": 2}, monk=monk | {"weapons": ["rifle"]})
    events = table.do("f1 shoot monk", f"monk aro {answer}", "resolve roll f1=20,20,20 monk=20")
    assert (needs(events, "f1"), needs(events, "monk")) == (15, value)


def test_the_active_trooper_may_answer_through_smoke_with_its_second_skill():
    table = yard(scenario=zone("smoke"), f1={"visor": 2}, monk={"weapons": ["rifle"]})
    table.do("monk move")
    assert table.refusal("monk then shoot f1").rule == "infinity.visibility.zero"
    assert needs(table.do("f1 aro shoot", "monk then shoot f1", "resolve roll f1=20 monk=20,20,20"), "monk") == 8


def test_only_sixth_sense_answers_a_shot_from_behind():
    """infinity.sixth-sense"""
    for level, rule in (0, "infinity.lof"), (1, "infinity.lof"), (2, None):
        table = yard("panoceania", monk={"facing": 180, "sixth_sense": level, "weapons": ["rifle"]})
        table.do("f1 shoot monk")
        assert table.refusal("monk aro shoot").rule == rule if rule else table.do("monk aro shoot")


def test_sixth_sense_may_hold_its_aro_and_dodges_an_unseen_template():
    table = yard(f1={"sixth_sense": 2}, f3={"sixth_sense": 1})
    events = table.do(
        "monk move", "monk then smoke 14,20", "f1 aro shoot", "f3 aro dodge", "resolve roll monk=1 f1=20 f3=20"
    )
    assert needs(events, "f3") == 10


@pytest.mark.parametrize(
    ("third", "visible"),
    [
        ({}, False),
        ({"at": [16, 20.3]}, True),
        ({"wounds": 0}, True),
        ({"camouflaged": True}, True),
        ({"silhouette": 1}, True),
    ],
)
def test_a_figure_blocks_lof_and_a_marker_does_not(third, visible):
    """infinity.lof"""
    assert yard(third=RIFLEMAN | {"at": [16, 20]} | third).los("f1", "monk").visible == visible


@pytest.mark.parametrize(("kind", "value"), [("infantry", 13), ("remote", 10), ("motorcycle", 10), ("tag", 7)])
def test_one_dodge_opposes_every_attack_and_moves_nobody_in_the_active_turn(kind, value):
    """infinity.dodge"""
    table = yard(monk={"type": kind})
    assert table.refusal("monk dodge 10,21").rule == "infinity.dodge"
    events = table.do("monk dodge", "f1 aro shoot", "f2 aro shoot", "resolve roll monk=6 f1=5 f2=9 arm=20")
    assert (needs(events, "monk"), hits(events)) == (value, {("f2", "monk"): (1, 0)})


def test_a_dodge_goes_two_inches_and_not_into_contact_and_takes_a_zones_mod():
    table = yard(scenario=zone("low", (12, 20)), f1={"at": [12.5, 20]})
    table.do("monk move")
    assert table.refusal("f1 aro dodge 14.6,20").rule == table.refusal("f1 aro dodge 11,20").rule == "infinity.dodge"
    assert needs(table.do("f1 aro dodge 14.5,20", "resolve roll f1=7"), "f1") == 7
    assert table.unit("f1").at == (14.5, 20)


def test_a_direct_template_hits_all_under_it_who_do_not_dodge_and_ignores_cover():
    """infinity.template"""
    table = yard(monk={"weapons": ["chain rifle"]}, f1={"at": [14, 20]}, f2={"at": [18, 20.3]})
    events = table.do("monk shoot f1 cover", "f1 aro shoot", "resolve roll f1=5 arm:f1=12 arm:f2=13 arm:monk=20")
    assert hits(events).keys() == {("monk", "f1"), ("monk", "f2"), ("f1", "monk")}
    assert [table.unit(name).wounds for name in ("f1", "f2")] == [0, 1]
    assert not hits(table.do("monk shoot f2 under none", "f2 aro dodge", "resolve roll f2=1"))


def test_an_intuitive_attack_is_a_plain_wip_roll_through_smoke_once_a_turn():
    """infinity.intuitive"""
    table = yard(scenario=zone("smoke", (14, 20)), monk={"weapons": ["chain rifle"]}, f1={"at": [18, 20]})
    assert table.refusal("monk shoot f1").rule == "infinity.visibility.zero"
    assert table.refusal("ally shoot f1 intuitive").rule == "infinity.intuitive"
    events = table.do("monk shoot f1 intuitive cover", "f1 aro dodge", "resolve roll monk=15 f1=20")
    assert (needs(events, "monk"), needs(events, "f1")) == (14, 7)
    assert table.refusal("monk shoot f1 intuitive").rule == "infinity.intuitive"
    table.do("next to orders", "next to orders", "place smoke 14,20")
    assert hits(table.do("monk shoot f1 intuitive", "resolve roll monk=14")) == {("monk", "f1"): (0, 1)}


@pytest.mark.parametrize(("f1", "value"), [({}, 7), ({"visor": 2}, 7), ({"visor": 3}, 10)])
def test_a_surprise_shot_falls_on_a_face_to_face_dodge(f1, value):
    """infinity.surprise, infinity.visor"""
    table = yard(monk={"camouflaged": True, "weapons": ["rifle"]}, f1=f1)
    orders = "monk shoot f1 burst 1 surprise", "f1 aro dodge", "f2 aro dodge", "resolve roll monk=20 f1=20 f2=20"
    events = table.do(*orders)
    assert (needs(events, "f1"), needs(events, "f2")) == (value, 10)


def test_a_marker_cannot_be_shot_until_it_acts_and_cannot_surprise_in_aro():
    """infinity.camouflage, infinity.surprise"""
    table = yard(monk={"status": ["concealed"]}, f2={"camouflaged": True})
    table.do("monk move 11,20")
    assert table.refusal("f1 aro shoot").rule == "infinity.camouflage"
    table.do("monk then smoke 14,20")
    assert table.refusal("f2 aro shoot surprise").rule == "infinity.surprise"
    assert needs(table.do("f1 aro shoot", "resolve roll monk=1 f1=20"), "f1") == 12


def test_the_enemy_does_not_see_the_trooper_under_a_marker():
    one, other = yard(monk={"camouflaged": True}), yard(monk={"camouflaged": True, "ph": 9, "weapons": ["hmg"]})
    views = [list(table.seen_by("panoceania").play.seen.in_force()) for table in (one, other)]
    assert views[0] == views[1]
    one.do("monk smoke 14,20")
    assert one.seen_by("panoceania").unit("monk").ph == 13


def test_cover_hinders_an_impact_template_and_adds_no_arm_and_only_its_target_takes_a_critical():
    """infinity.template, infinity.cover"""
    launcher = {"damage": 13, "bands": [[16, 0]], "circular": True}
    scenario = BARRIER | {"weapons": {"launcher": launcher}}
    table = yard("panoceania", scenario=scenario, f1={"weapons": ["launcher"]}, ally={"at": [10, 21.2]})
    events = table.do("f1 shoot monk", "resolve roll f1=9 arm:ally=13")
    assert (needs(events, "f1"), hits(events)) == (9, {("f1", "monk"): (0, 1), ("f1", "ally"): (1, 0)})
    assert not events.one("arm_rolled").saved
