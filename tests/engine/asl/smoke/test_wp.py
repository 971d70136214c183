import pytest

from tests.asl import asl, counter, leader, piece, squad, vehicle

GUN = piece("a9", "gun", "E1", ammo={"wp": 9})
TOWER = {"terrain": {"stone building": ["E6"]}, "floors": {3: ["E6"]}}
FLOORS = [squad(f"g{floor}", f"E6h{floor}") for floor in range(4)]


def checks(events):
    return {check.unit: check.final for check in events.all("morale_checked")}


def thrower(nation, date, edition, **keys):
    return asl(squad("a1", "E5", side=nation, **keys), sides=(nation, "italian"), date=date, edition=edition)


@pytest.mark.parametrize(
    ("nation", "date", "edition", "keys"),
    [
        ("american", "1942-11", "classic", {}),
        ("british", "1944-01", "classic", {}),
        ("german", "1944-07", "classic", {"traits": ["wp"]}),
        ("japanese", "1944-07", "3.01", {"quality": "elite"}),
        ("japanese", "1944-07", "3.01", {"strength": "4-4-8"}),
        ("chinese", "1944-07", "3.01", {"strength": "5-3-7"}),
    ],
)
@pytest.mark.parametrize("die", [2, 3])
def test_a24_3_who_has_wp_and_it_needs_one_less(nation, date, edition, keys, die):
    game = thrower(nation, date, edition, **keys)

    game.do(f"a1 wp E6 roll smoke={die}")

    assert [(each.type, each.drm) for each in game.state.smoke] == [("wp", 1)] * (die == 2)


@pytest.mark.parametrize(
    ("nation", "date", "edition", "keys"),
    [
        ("american", "1944-07", "classic", {"smoke": 1}),
        ("british", "1943-12", "classic", {}),
        ("british", None, "classic", {}),
        ("german", "1944-07", "3.01", {}),
        ("japanese", "1944-07", "classic", {"quality": "elite"}),
        ("japanese", "1944-07", "3.01", {"quality": "1st line"}),
        ("chinese", "1944-07", "3.01", {"strength": "4-4-7"}),
    ],
)
def test_a24_3_who_has_no_wp(nation, date, edition, keys):
    assert thrower(nation, date, edition, **keys).refusal("a1 wp E6").rule == "A24.3"


def test_a24_31_friends_and_enemies_alike_take_a_nmc():
    game = asl(squad("a1", "E5"), squad("a2", "E6"), squad("g1", "E6"), squad("g2", "E7"))

    events = game.do("a1 wp E6 roll smoke=1 mc:a2=2,3 mc:g1=4,4")

    assert checks(events) == {"a2": 5, "g1": 8}
    assert set(game.unit("g1").status) == {"broken", "dm"}


@pytest.mark.parametrize(("dice", "final"), [("5,1", 6 - 3 - 1), ("1,6", 7 - 3 - 1), ("6,1", 7 + 3 - 1)])
def test_a24_31_tem_and_a_leader_help_but_a_colored_six_turns_the_tem(dice, final):
    game = asl(squad("a1", "E5"), squad("g1", "E6"), leader("g2", "E6"), map=TOWER)

    events = game.do(f"a1 wp E6 roll smoke=1 mc:g2=2,2 mc:g1={dice}")

    assert checks(events)["g1"] == final


def test_a24_31_the_check_brings_dm_and_strips_concealment():
    game = asl(squad("a1", "E5"), squad("g1", "E6", status=["broken"]), squad("g2", "E6", status=["concealed"]))

    game.do("a1 wp E6 roll smoke=1 mc:g1=1,2 mc:g2=1,2")

    assert (set(game.unit("g1").status), game.unit("g2").status) == ({"broken", "dm"}, ())


def test_a24_31_no_check_for_walking_into_wp_or_when_it_drifts():
    game = asl(
        squad("a1", "E5"),
        squad("g1", "E7"),
        counters=[counter("wp", "E6")],
        conditions={"wind": "mild", "wind_to": 4},
    )

    assert checks(game.do("a1 move E6")) == checks(game.do("next to AFPh")) == {}
    assert "E7" in [each.at for each in game.state.smoke]


@pytest.mark.parametrize(
    ("keys", "checked"),
    [
        ({"armored": True}, {}),
        ({"armored": True, "status": ["ce"]}, {"g1": 7 - 2}),
        ({"armored": True, "traits": ["open-topped"]}, {"g1": 7 - 2}),
        ({}, {"g1": 7}),
    ],
)
def test_a24_31_only_a_closed_afv_keeps_it_out(keys, checked):
    game = asl(squad("a1", "E5"), vehicle("g1", "E6", **keys))

    assert checks(game.do("a1 wp E6 roll smoke=1 mc:g1=3,4")) == checked


@pytest.mark.parametrize(
    ("keys", "dice", "final"),
    [
        ({"armored": True, "status": ["ce"]}, "3,4", 7 - 2),
        ({"armored": True, "status": ["ce"]}, "6,1", 7 - 2 + 1),
        ({}, "3,4", 7 - 1),
    ],
)
def test_a24_31_d5_31_the_ce_drm_takes_the_place_of_a_tem_that_helps(keys, dice, final):
    game = asl(squad("a1", "E5"), vehicle("g1", "E6", **keys), map={"terrain": {"woods": ["E6"]}})

    assert checks(game.do(f"a1 wp E6 roll smoke=1 mc:g1={dice}")) == {"g1": final}


def test_a24_31_the_check_names_no_fortification_that_stays_hidden():
    foxhole = counter("foxhole", "E6", owner="german", hidden=True)
    game = asl(squad("g1", "E6"), counters=[foxhole], phase="PFPh").seen_by("american")

    events = game.do("american oba E6 wp barrage roll mc=2,3")

    assert checks(events) == {"g1": 5 - 4}
    assert events.one("work_revealed").seq < events.one("morale_checked").seq


def test_a24_31_a_crew_that_fails_is_left_to_the_players():
    game = asl(squad("a1", "E5"), vehicle("g1", "E6"))

    events = game.do("a1 wp E6 roll smoke=1 mc:g1=5,5")

    assert events.one("morale_checked").assumed
    assert events.one("ruling_due").side == "german"


def test_a24_31_first_fire_wp_checks_only_the_movers():
    game = asl(GUN, squad("g1", "E7"), squad("g2", "E6"), attacker="german")

    events = game.do("g1 move E6", "a9 shell E6 wp roll th=2,3 mc:g1=1,2")

    assert checks(events) == {"g1": 3}


@pytest.mark.parametrize(
    ("plan", "conditions", "reached"),
    [
        (TOWER, {}, ["g0", "g1", "g2", "g3"]),
        (TOWER, {"wind": "mild", "wind_to": 1}, ["g0", "g1"]),
        (TOWER | {"terrain": {"stone building": ["E6"], "woods": ["E3"]}}, {}, ["g0", "g2", "g3"]),
    ],
)
def test_a24_31_ordnance_wp_reaches_the_floors_that_it_hits_and_rises_to(plan, conditions, reached):
    game = asl(GUN, *FLOORS, phase="PFPh", map=plan, conditions=conditions)

    events = game.do("a9 shell E6h3 wp roll th=2,3 " + "mc=3,4 " * 4)

    assert list(checks(events)) == reached
    assert events.one("smoke_placed").at == "E6"


def test_a24_31_a_grenade_reaches_one_floor_and_oba_all_of_them():
    thrown = asl(squad("a1", "E5"), *FLOORS, map=TOWER).do("a1 wp E6 roll smoke=1 mc=3,4")
    shelled = asl(*FLOORS, phase="PFPh", map=TOWER).do("american oba E7 wp roll " + "mc=3,4 " * 4)

    assert (list(checks(thrown)), list(checks(shelled))) == (["g0"], ["g0", "g1", "g2", "g3"])


@pytest.mark.parametrize(("kind", "word", "final"), [("gun", "", 4), ("gun", "critical", 6), ("mortar", "", 6)])
def test_a24_31_a_critical_hit_or_an_air_burst_adds_the_tem(kind, word, final):
    game = asl(GUN | {"type": kind}, squad("g1", "E6"), phase="PFPh", map={"terrain": {"woods": ["E6"]}})

    assert checks(game.do(f"a9 shell E6 wp {word} roll th=2,3 mc:g1=2,3")) == {"g1": final}


@pytest.mark.parametrize(
    ("terrain", "ec", "needs"),
    [("woods", "very dry", 9), ("woods", "dry", 10), ("wooden building", "very dry", 9), ("stone building", "dry", 11)],
)
@pytest.mark.parametrize("short", [0, 1])
def test_a24_32_a_flame_starts_on_the_kindling_number(terrain, ec, needs, short):
    game = asl(squad("a1", "E5"), map={"terrain": {terrain: ["E6"]}}, conditions={"ec": ec})

    game.do(f"a1 wp E6 roll smoke=1 flame=5,{needs - 5 - short}")

    assert game.state.flames == ("E6",) * (not short)


@pytest.mark.parametrize(
    ("order", "terrain", "ec"), [("wp", "woods", "moderate"), ("wp", "crag", "very dry"), ("smoke", "woods", "dry")]
)
def test_a24_32_no_roll_without_wp_dry_ground_and_something_to_burn(order, terrain, ec):
    game = asl(squad("a1", "E5"), map={"terrain": {terrain: ["E6"]}}, conditions={"ec": ec})

    assert game.do(f"a1 {order} E6 roll smoke=1").all("wp_fire_checked") == []


@pytest.mark.parametrize(("edition", "when"), [("classic", [0, 1, 0]), ("3.01", [1, 0, 0])])
def test_a24_32_ordnance_wp_rolls_once_when_the_edition_says(edition, when):
    game = asl(GUN, phase="PFPh", edition=edition, map={"terrain": {"woods": ["E6"]}}, conditions={"ec": "dry"})

    steps = [game.do("a9 shell E6 wp roll th=2,3 flame=1,2"), game.do("next roll flame=1,2")]
    steps.append(game.do("next to MPh", "next to MPh"))

    assert [len(events.all("wp_fire_checked")) for events in steps] == when


def test_a24_62_gusts_take_wp_fired_in_the_afph_after_its_checks():
    game = asl(GUN, squad("g1", "E6"), phase="AFPh", conditions={"gusts": True})

    events = game.do("a9 shell E6 wp roll th=2,3 mc:g1=1,2")

    assert (checks(events), game.state.smoke) == ({"g1": 3}, ())


@pytest.mark.parametrize(("fresh", "rolls"), [(True, 1), (False, 0)])
def test_a24_32_wp_that_a_scenario_states_rolls_only_if_it_is_fresh(fresh, rolls):
    wp = {"type": "wp", "at": "E6", "owner": "american", "fresh": fresh}
    woods = {"terrain": {"woods": ["E6"]}}
    game = asl(phase="PFPh", edition="classic", map=woods, conditions={"ec": "dry"}, counters=[wp])

    assert len(game.do("next roll flame=1,2").all("wp_fire_checked")) == rolls
