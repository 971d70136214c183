import pytest

from tests.asl import asl, counter, leader, mg, piece, squad, vehicle

SHOTS = {"nvr": 3, "shots_fired": True}
LATER = SHOTS | {"starshells_fired": True}
UP = "starshell method 1 roll usage=1 placement=1"


def night(*units, night=SHOTS, phase="PFPh", **scenario):
    return asl(*units, night=night, phase=phase, turn=2, **scenario)


def flares(game):
    return [flare.at for flare in game.state.flares]


def test_e1_91_the_first_flare_needs_a_reason():
    game = night(leader("a1", "E2"), squad("g1", "E9"), night={"nvr": 3})
    assert game.refusal(f"a1 {UP}").rule == "E1.91"


@pytest.mark.parametrize("enemy", [squad("g1", "E5"), piece("g1", "dummy", "E5")])
def test_e1_91_a_sighting_frees_only_the_unit_that_sees_until_it_has_fired(enemy):
    game = night(leader("a1", "E2"), leader("a2", "Q2"), leader("a3", "F2"), enemy, night={"nvr": 3})

    game.do("a3 starshell roll usage=5")
    assert game.refusal(f"a2 {UP}").rule == "E1.91"

    game.do(f"a1 {UP}", f"a2 {UP}")
    assert flares(game) == ["E1", "Q1"]


def test_e1_91_a_hidden_enemy_is_no_sighting():
    game = night(leader("a1", "E2"), squad("g1", "E4", status=["hidden"]), night={"nvr": 3})
    assert game.refusal(f"a1 {UP}").rule == "E1.91"


@pytest.mark.parametrize(("target", "frees"), [("E5", True), ("E1", False)])
def test_e1_91_a_gunflash_frees_everyone_only_if_it_came_of_an_attack_on_the_enemy(target, frees):
    game = night(squad("a1", "E3"), leader("a2", "Z2"), squad("g1", "E5"), night={"nvr": 3})
    game.do(f"a1 fire {target} roll ift=6,5")
    assert game.do(f"a2 {UP}").all("flare_placed") if frees else game.refusal(f"a2 {UP}").rule == "E1.91"


def test_e1_91_a_ffe_frees_its_enemy_though_it_falls_on_nobody():
    game = night(leader("a1", "A2"), leader("g1", "Z2"), night={"nvr": 3})
    game.do("american oba M5 he")
    assert game.refusal(f"a1 {UP}").rule == "E1.91"
    assert game.do("next", f"g1 {UP}").all("flare_placed")


@pytest.mark.parametrize("status", [["motion"], ["motion", "concealed"]])
@pytest.mark.parametrize(
    ("at", "own", "heard"), [("U5", [], True), ("V5", [], False), ("U5", [vehicle("g2", "Z9")], False)]
)
def test_e1_91_an_engine_within_sixteen_hexes_frees_a_side_that_has_none(status, at, own, heard):
    tank = vehicle("a1", "E6", status=status, facing=1)
    game = night(tank, leader("g1", at), *own, night={"nvr": 1}, phase="MPh")
    assert game.refusal(f"g1 {UP}").rule == "E1.91"

    game.do("a1 move E5")

    assert game.do(f"g1 {UP}").all("flare_placed") if heard else game.refusal(f"g1 {UP}").rule == "E1.91"


@pytest.mark.parametrize(
    ("phase", "who"), [("PFPh", "a1"), ("MPh", "g1"), ("DFPh", "g1"), ("AFPh", None), ("RPh", None)]
)
def test_e1_92_a_starshell_is_for_the_side_whose_fire_phase_it_is(phase, who):
    game = night(leader("a1", "E5"), leader("g1", "Q5"), phase=phase)
    for name in ("a1", "g1"):
        assert (
            game.do(f"{name} {UP}").all("flare_placed") if name == who else game.refusal(f"{name} {UP}").rule == "E1.92"
        )


def test_e1_92_a_hex_has_one_attempt_in_a_player_turn():
    game = night(leader("g1", "E5"), squad("g2", "E5"), phase="MPh")
    game.do("g1 starshell roll usage=5")
    assert game.refusal(f"g2 {UP}").rule == "E1.92"
    game.do("next")
    assert game.refusal(f"g1 {UP}").rule == "E1.92"
    assert game.do("next to PFPh", f"g1 {UP}").all("flare_placed")


@pytest.mark.parametrize(
    ("firer", "needs"),
    [
        (leader("a1", "E5"), 4),
        (squad("a1", "E5"), 2),
        (vehicle("a1", "E5", armored=True, status=["ce"]), 2),
        (vehicle("a1", "E5", armored=True, status=["ce"], traits=["armor leader"]), 4),
    ],
)
def test_e1_921_the_usage_dr(firer, needs):
    assert night(firer).do(f"a1 starshell method 1 roll usage={needs} placement=1").all("flare_placed")
    assert not night(firer).do(f"a1 starshell method 1 roll usage={needs + 1}").all("flare_placed")


@pytest.mark.parametrize(
    ("firer", "rule"),
    [
        (vehicle("a1", "E5", armored=True), "E1.92"),
        (vehicle("a1", "E5"), "E1.92"),
        (piece("a1", "hero", "E5", strength="1-4-9"), "E1.92"),
        *((squad("a1", "E5", status=[status]), "E1.921") for status in ("broken", "pinned", "ti", "berserk")),
    ],
)
def test_e1_921_who_cannot_fire_one(firer, rule):
    assert night(firer).refusal(f"a1 {UP}").rule == rule


@pytest.mark.parametrize("terrain", [{"stone building": ["D4:F6"]}, {"sewer": ["E5"]}])
def test_e1_921_e1_923_no_starshell_leaves_or_lights_a_place_with_no_sky(terrain):
    game = night(leader("a1", "E5"), leader("a2", "E8"), map={"terrain": terrain})
    assert game.refusal(f"a1 {UP}").rule == "E1.921"
    game.do(f"a2 {UP}")
    assert "E4" in game.state.illuminated
    assert "E5" not in game.state.illuminated


def test_e1_921_only_the_classic_edition_fires_one_from_a_pillbox():
    boxed = {"counters": [counter("pillbox", "E5", tem=[3, 5], owner="american")]}
    assert night(leader("a1", "E5"), **boxed).do(f"a1 {UP}").all("flare_placed")
    refusal = night(leader("a1", "E5"), edition="3.01", **boxed).refusal(f"a1 {UP}")
    assert (refusal.rule, "classic edition would allow" in str(refusal)) == ("E1.921", True)


@pytest.mark.parametrize(
    ("phase", "start", "side"),
    [
        ("PFPh", "a1 fire E6 roll ift=6,5", "a"),
        ("PFPh", "american oba Z5 smoke", "a"),
        ("MPh", "a1 move E6", "g"),
        ("MPh", "next", "g"),
    ],
)
def test_e1_921_after_the_first_player_turn_of_flares_only_leaders_fire_late(phase, start, side):
    units = squad("a1", "E5"), squad(f"{side}2", "M5"), squad(f"{side}3", "Q5"), leader(f"{side}4", "U5")
    first, later = night(*units, phase=phase), night(*units, phase=phase, night=LATER)

    assert first.do(f"{side}2 {UP}", start, f"{side}3 {UP}").all("flare_placed")

    later.do(f"{side}2 {UP}", start)
    assert later.refusal(f"{side}3 {UP}").rule == "E1.921"
    assert later.do(f"{side}4 {UP}").all("flare_placed")


def test_e1_921_the_defenders_own_fire_lane_does_not_make_its_squads_late():
    game = night(squad("g1", "E9"), mg("gm", "g1"), squad("g2", "M5"), night=LATER | {"defender": "german"}, phase=None)
    game.do("gm boresight E5", "next to MPh", "gm lane")
    assert game.do(f"g2 {UP}").all("flare_placed")


def test_e1_921_a_starshell_costs_its_firer_no_flash_no_concealment_and_no_action():
    game = night(squad("a1", "E5", status=["concealed"]), squad("g1", "E7"))
    game.do(f"a1 {UP}")
    assert (game.state.gunflashes, game.unit("a1").status, game.unit("a1").fired) == ((), ("concealed",), None)


@pytest.mark.parametrize("status", ["hidden", "cloaked"])
@pytest.mark.parametrize("usage", [4, 5])
def test_e1_921_a_hidden_or_cloaked_firer_goes_under_a_counter_if_it_fires(status, usage):
    game = night(leader("a1", "E5", status=[status]))
    game.do(f"a1 starshell method 1 roll usage={usage} placement=1")
    assert game.unit("a1").status == ("concealed" if usage == 4 else status,)


def test_e1_922_example_method_3_and_then_method_2_with_the_gunflash_in_sight():
    units, flash = [leader("a1", "I4")], [counter("gunflash", "K7")]
    blocked = night(*units, counters=flash, map={"levels": {1: ["J5", "K6", "J6"]}})
    assert blocked.refusal("a1 starshell method 2 K6").rule == "E1.922"
    blocked.do("a1 starshell method 3 K6 roll usage=4 placement=5,3")
    assert flares(blocked) == ["H7"]

    clear = night(*units, counters=flash)
    clear.do("a1 starshell method 2 K6 roll usage=4 placement=5,3")
    assert flares(clear) == ["I7"]


@pytest.mark.parametrize(
    ("enemy", "order", "allowed"),
    [
        ("E9", "method 2 E7", True),
        ("E9", "method 2 E8", False),
        ("E9", "method 2 G5", False),
        ("E10", "method 2 E7", False),
        ("E9", "method 3 H2", False),
        ("E10", "method 3 H2", False),
        ("E11", "method 3 H2", True),
        ("E11", "method 3 G2", False),
        ("E5", "method 2 g1", True),
        ("E9", "E7", True),
        ("E11", "H2", True),
    ],
)
def test_e1_922_where_each_method_may_aim(enemy, order, allowed):
    game = night(leader("a1", "E1"), squad("g1", enemy), counters=[counter("flame", enemy)], map={"rows": 12})
    order = f"a1 starshell {order} roll usage=1 placement=4,1"
    assert game.do(order).all("flare_placed") if allowed else game.refusal(order).rule == "E1.922"


def test_e1_922_in_3_01_method_3_is_always_open():
    units, order = (leader("a1", "E1"), squad("g1", "E3")), "a1 starshell method 3 H2 roll usage=1 placement=4,1"
    assert "3.01 edition would allow" in str(night(*units).refusal(order))
    assert night(*units, edition="3.01").do(order).one("flare_placed").at == "H3"


@pytest.mark.parametrize(
    ("answer", "at"), [("method 1 roll placement=4", "E6"), ("method 3 E2 roll placement=4,2", "E4")]
)
def test_e1_922_the_method_is_chosen_after_the_usage_dr(answer, at):
    game = night(leader("a1", "E5"))
    assert len(game.do("a1 starshell roll usage=4").one("decision_owed").options) == 1 + 18
    assert game.refusal("next").rule == "gunflash.decision"
    assert game.do(f"choose {answer}").one("flare_placed").at == at


@pytest.mark.parametrize(("aim", "dice", "lit"), [("A2", "1,3", {"A1", "A2"}), ("A2", "6,3", {"A1", "A2"})])
def test_e1_923_a_starshell_off_the_map_still_lights_it(aim, dice, lit):
    game = night(leader("a1", "A5"))
    game.do(f"a1 starshell method 3 {aim} roll usage=1 placement={dice}")
    assert lit <= set(game.state.illuminated)
    assert "A3" not in game.state.illuminated


def test_e1_923_it_lights_three_hexes_until_concealment_has_been_gained():
    game = night(leader("a1", "M6"), squad("g1", "Z5"))
    game.do(f"a1 {UP}", "next to CCPh")
    assert len(game.state.illuminated) == 37

    game.do("next")

    assert (game.state.illuminated, game.unit("a1").status) == ((), ())


@pytest.mark.parametrize("kind", ["starshell", "ir"])
@pytest.mark.parametrize(
    ("edition", "region", "lit"),
    [("3.01", "pacific", False), ("classic", "pacific", True), ("3.01", "temperate", True)],
)
def test_e1_923_e1_933_in_3_01_bamboo_stays_dark(kind, edition, region, lit):
    game = night(
        counters=[counter(kind, "E5")],
        map={"terrain": {"brush": ["E6"]}},
        edition=edition,
        conditions={"region": region},
    )
    assert ("E6" in game.state.illuminated) == lit


def caught_in_the_light(move):
    game = night(squad("a1", "E2", status=["concealed"]), leader("g1", "H5"), phase="MPh", night=SHOTS | {"nvr": 1})
    return game, game.do(move, "g1 starshell method 1 interrupt E3 roll usage=1 placement=6")


@pytest.mark.parametrize(("answer", "at", "status"), [("halt", "E3", ("concealed",)), ("go", "E5", ())])
def test_e1_31_a_concealed_mover_caught_by_a_starshell_may_halt(answer, at, status):
    asked, events = caught_in_the_light("a1 move E3 E4 E5")
    assert events.one("decision_owed").options == ("halt", "go")
    asked.do(f"choose {answer}")
    told, _ = caught_in_the_light(f"a1 move E3 E4 E5 lit {answer}")
    for game in (asked, told):
        assert (game.unit("a1").at, game.unit("a1").status) == (at, status)


def test_e1_31_a_strayer_caught_by_a_starshell_is_ti():
    game = night(squad("a1", "E2", stealth="lax"), leader("g1", "H5"), phase="MPh", night=SHOTS | {"nvr": 1})
    game.do("a1 move D2 roll movement=6,1 straying=4,1", "g1 starshell method 1 interrupt E3 roll usage=1 placement=6")
    assert (game.unit("a1").at, game.unit("a1").status) == ("E3", ("ti",))


def test_e1_92_a_bu_afv_is_told_how_to_expose_its_crew():
    game = asl(vehicle("av", "E5", armored=True), phase="PFPh", night=SHOTS)
    assert "'av ce'" in str(game.refusal(f"av {UP}"))


@pytest.mark.parametrize("kind", ["starshell", "ir"])
@pytest.mark.parametrize(("edition", "lit"), [("3.01", False), ("classic", True)])
def test_e1_923_e1_933_in_3_01_dense_jungle_stays_dark(kind, edition, lit):
    plan = {"terrain": {"woods": ["E6", "E7"]}, "dense_jungle": ["E6"]}
    game = night(counters=[counter(kind, "E5")], map=plan, edition=edition)
    assert ("E6" in game.state.illuminated, "E7" in game.state.illuminated) == (lit, True)
