"""The five densities of dust, and the wind and rain that change them."""

import pytest

from tests.asl import counter, mg, piece, squad, vehicle
from tests.engine.asl.desert.kit import desert, dusty, terms

DOWN, UP = [0, 1, 1, 2, 2, 3], [1, 1, 2, 2, 3, 3]
GALE = {"wind": "heavy", "wind_to": 4}


@pytest.mark.parametrize(
    ("density", "hindrance", "by_die"),
    [("light", 0, DOWN), ("moderate", 0, UP), ("heavy", 2, DOWN), ("very heavy", 3, DOWN), ("extremely heavy", 3, UP)],
)
@pytest.mark.parametrize("target", ["E4", "E1"])
def test_f11_71_f11_72_f11_732_example_a_squad_fires_at_three_hexes_and_at_none(density, hindrance, by_die, target):
    def drm(die):
        game = dusty(density, squad("b1", "E1"), vehicle("g1", target))
        return game.do(f"b1 fire {target} roll ift=6,5 dust={die}").one("fire_resolved").drm

    assert [drm(die) for die in range(1, 7)] == [hindrance * (target == "E4") + half for half in by_die]


def test_f11_71_a_to_hit_dr_takes_the_dust_die():
    game = dusty("heavy", squad("b1", "E1"), piece("bm", "mortar", None, held_by="b1", ammo={"smoke": 9}))

    shot = game.do("bm shell E6 smoke roll th=3,2 dust=4").one("to_hit_resolved")

    assert (terms(shot), shot.hit) == ([("F11.73", 3), ("F11.71", 2)], False)


def test_f11_71_oba_takes_none():
    events = dusty("very heavy", squad("g1", "E9")).do("british oba E9 he barrage fp 4 roll ift=6,5")

    assert events.one("fire_resolved").drm == 0


def routing(density, **scenario):
    return dusty(density, squad("b1", "E1"), squad("g1", "E4", status=["broken", "dm"]), phase="RtPh", **scenario)


@pytest.mark.parametrize(
    ("density", "die", "drm", "result"),
    [
        ("light", 1, 0, "fails"),
        ("light", 2, -1, "is pinned"),
        ("light", 3, -1, "is pinned"),
        ("light", 4, -2, "passes"),
        ("light", 5, -2, "passes"),
        ("light", 6, -3, "passes"),
        ("moderate", 1, -1, "is pinned"),
        ("moderate", 5, -3, "passes"),
    ],
)
def test_f11_711_example_an_original_eight_against_a_morale_of_seven(density, die, drm, result):
    check = routing(density).do(f"g1 rout E5 interdict b1 roll interdiction=4,4 dust={die}").one("morale_checked")

    assert (check.final, check.result) == (8 + drm, result)


def test_f11_711_an_original_twelve_still_eliminates():
    game = routing("light")

    game.do("g1 rout E5 interdict b1 roll interdiction=6,6 dust=6")

    assert "eliminated" in game.unit("g1").status


@pytest.mark.parametrize(
    ("density", "counters"),
    [("heavy", []), ("none", [counter("vehicle dust", "E3")]), ("none", [counter("ffe", "F2", caliber=100)])],
)
def test_f11_711_true_hindrances_prevent_interdiction(density, counters):
    assert routing(density, counters=counters).refusal("g1 rout E5 interdict b1").rule == "A10.53"


@pytest.mark.parametrize(("density", "ffmo"), [("light", True), ("moderate", True), ("heavy", False)])
def test_f11_711_f11_73_only_heavy_dust_cancels_ffmo(density, ffmo):
    game = dusty(density, squad("b1", "E5"), squad("g1", "E1"), phase="MPh")

    attack = game.do("b1 move E4", "g1 fire E4 roll ift=6,5 dust=1").one("fire_resolved")

    assert any(term.kind == "FFMO" for term in attack.modifiers) == ffmo


@pytest.mark.parametrize(("density", "farthest"), [("heavy", 10), ("very heavy", 5), ("extremely heavy", 5)])
def test_f11_73_f11_731_the_hindrance_blocks_a_los_at_six(density, farthest):
    game = dusty(density)

    assert (game.los("E1", f"E{farthest + 1}").hindrance, game.los("E1", f"E{farthest + 1}").visible) == (5, True)
    assert game.los("E1", f"E{farthest + 2}").rule == "B.10"


MOVERS = {
    "infantry": squad("b1", "E5"),
    "cavalry": squad("b1", "E5", traits=["cavalry"]),
    "truck": vehicle("b1", "E5", drive="wheeled", status=["motion"]),
    "ce": vehicle("b1", "E5", armored=True, status=["motion", "ce"]),
    "bu": vehicle("b1", "E5", armored=True, status=["motion"]),
}


@pytest.mark.parametrize(
    ("density", "costs"),
    [
        ("moderate", [1, 1, 1, 1, 1]),
        ("heavy", [1, 2, 2, 2, 2]),
        ("very heavy", [1, 2, 2, 2, 3]),
        ("extremely heavy", [1, 2, 2, 2, 3]),
    ],
)
def test_f11_73_f11_731_dust_slows_vehicles_and_cavalry(density, costs):
    moves = [dusty(density, mover, phase="MPh").do("b1 move E6").one("unit_moved") for mover in MOVERS.values()]

    assert [move.cost for move in moves] == costs


@pytest.mark.parametrize(("mover", "pace"), [("infantry", "double time"), ("cavalry", "gallop")])
def test_f11_731_no_double_time_or_gallop(mover, pace):
    assert dusty("heavy", MOVERS[mover], phase="MPh").do(f"b1 move E6 {pace}").one("unit_moved")
    assert dusty("very heavy", MOVERS[mover], phase="MPh").refusal(f"b1 move E6 {pace}").rule == "F11.731"


@pytest.mark.parametrize("order", ["british check air E6 from E5", "british check sighting E6", "b1 check aa E6"])
def test_f11_731_no_attack_by_or_on_aircraft(order):
    assert dusty("very heavy", squad("b1", "E5")).refusal(order).rule == "F11.731"


@pytest.mark.parametrize(("density", "final"), [("heavy", 5), ("very heavy", 6), ("extremely heavy", 6)])
def test_f11_731_recovery(density, final):
    game = dusty(density, squad("b1", "E5"), piece("bm", "mg", "E5", strength="2-7"), phase="RPh")

    assert game.do("b1 recover bm roll 5").one("recovery_attempted").final == final


@pytest.mark.parametrize(("density", "jams"), [("very heavy", False), ("extremely heavy", True)])
def test_f11_732_weapons_break_down_one_sooner(density, jams):
    mortar = piece("bt", "mortar", None, held_by="b2", caliber=51)
    game = dusty(density, squad("b1", "E1"), mg("bm", "b1", side="british"), squad("b2", "E1"), mortar)

    game.do("bm fire E4 roll ift=6,5 dust=1", "bt shell E4 he roll th=6,5 dust=1", "b1 check ft E2 roll 4,5")

    assert ["malfunctioned" in game.unit(weapon).status for weapon in ("bm", "bt")] == [jams, jams]
    assert any("X# of 10 or less" in notice for notice in game.notices) == jams


@pytest.mark.parametrize("density", ["heavy", "extremely heavy"])
def test_f11_732_example_four_fp_at_three_hexes_leave_two_residual_fp(density):
    game = dusty(density, squad("b1", "E5"), squad("g1", "E1"), phase="MPh")

    game.do("b1 move E4", "g1 fire E4 roll ift=6,5 dust=1")

    assert game.state.residual == {"E4": 2}


@pytest.mark.parametrize("density", ["light", "extremely heavy"])
def test_f11_732_example_residual_fp_takes_no_dust_but_does_take_ffmo(density):
    game = dusty(density, squad("b1", "E5"), phase="MPh", counters=[counter("residual", "E4", fp=2)])

    attack = game.do("b1 move E4 roll ift=6,5").one("fire_resolved")

    assert [term.kind for term in attack.modifiers] == ["FFNAM", "FFMO"]


@pytest.mark.parametrize(("density", "kinds"), [("moderate", ["FFNAM", "FFMO"]), ("heavy", ["FFNAM"])])
def test_f11_794_a_fire_lane_keeps_its_strength_and_loses_only_ffmo(density, kinds):
    units = squad("b1", "F4"), squad("b2", "F5"), squad("g1", "E1"), mg("gm", "g1")
    game = dusty(density, *units, phase="MPh", conditions={"wind": "heavy", "wind_to": 1})
    game.do("b1 move E4", "gm fire E4 lane roll ift=6,5 dust=6")

    attack = game.do("b2 move E5 roll ift=6,5").one("fire_resolved")

    assert (attack.fp, [term.kind for term in attack.modifiers]) == (2, kinds)


def wind_changes(game, *rolls):
    densities = []
    for roll in rolls:
        game.do(f"next to RPh roll wind={roll}")
        densities.append(game.state.conditions.dust)
    return densities


def test_f11_76_example_six_wind_change_drs():
    game = desert(conditions={"wind": "mild", "wind_to": 4})

    densities = wind_changes(game, "6,6", "1,1 shift=5", "6,6", "6,6", "3,4", "3,4")

    assert densities == ["none", "none", "light", "moderate", "light", "light"]


def test_f11_76_a_storm_stops_at_extremely_heavy_and_falls_one_step_with_the_wind():
    densities = wind_changes(dusty("heavy", conditions=GALE), "6,6", "6,6", "6,6", "1,1 shift=6", "6,6")

    assert densities == ["very heavy", "extremely heavy", "extremely heavy", "very heavy", "very heavy"]


def test_f11_76_a_game_picked_up_in_a_storm():
    assert wind_changes(dusty("moderate", conditions=GALE | {"gusts": True}), "3,4", "3,4") == ["light", "light"]


@pytest.mark.parametrize(
    ("conditions", "ground"), [({"steppe": True, "ec": "very dry"}, {}), ({}, {"desert": ["A1:P10"]})]
)
def test_f11_76_only_where_heavy_dust_can_be(conditions, ground):
    game = dusty("light", conditions=GALE | conditions, ground=ground)

    assert wind_changes(game, "6,6", "3,4") == ["light", "light"]


@pytest.mark.parametrize(
    ("target", "drm"),
    [("K9", 1), ("K2", 1), ("L7", 1), ("L8", 1), ("J8", 1), ("L9", 0), ("M8", 0), ("K11", 0), ("K10", 0)],
)
def test_f11_761_fire_through_or_along_the_hex_upwind(target, drm):
    assert dusty("light", conditions=GALE).los("K10", target).hindrance == drm


@pytest.mark.parametrize("conditions", [GALE, {"dust": "light", "wind": "mild", "wind_to": 4}])
def test_f11_761_needs_both_dust_and_heavy_wind(conditions):
    assert desert(conditions=conditions).los("K10", "K9").hindrance == 0


def test_f11_761_a_wind_of_no_direction_is_flagged_until_the_next_wind_change_gives_it_one():
    game = dusty("light", conditions={"wind": "heavy"})

    assert game.los("K10", "K9").assumed
    game.do("next to RPh roll wind=3,4 direction=4")
    assert (terms(game.los("K10", "K9")), game.los("K10", "K9").assumed) == ([("F11.761", 1)], False)


def test_f11_77_rain_ends_every_form_of_dust_for_good():
    tank, ffe = vehicle("b1", "K3", status=["motion"]), counter("ffe", "E4", caliber=100)
    game = dusty("heavy", tank, phase="MPh", conditions={"weather": "overcast"}, counters=[ffe])
    game.do("b1 move K4")

    game.do("next to RPh roll wind=5,5")

    assert (game.state.conditions.dust, game.state.vehicle_dust) == ("none", ())
    assert terms(game.los("E1", "E7")) == [("C1.57", 1)]
    game.do("next to RPh roll wind=1,2", "set conditions ec dry because an SSR", "next to MPh", "b1 move K5")
    assert game.state.vehicle_dust == ()
    assert game.refusal("set conditions dust light because an SSR").rule == "F11.77"


def hexes_within(radius):
    return 0 if radius is None else 1 + 3 * radius * (radius + 1)


@pytest.mark.parametrize(
    ("density", "radii"),
    [
        ("none", (3, 6, 2, 4)),
        ("light", (2, 4, 2, 4)),
        ("moderate", (2, 4, 2, 4)),
        ("heavy", (1, 2, 1, 2)),
        ("very heavy", (None, 0, 1, 2)),
        ("extremely heavy", (None, None, 0, 0)),
    ],
)
def test_f11_78_how_far_each_light_reaches(density, radii):
    lights = (
        counter("starshell", "Q20"),
        counter("ir", "Q20"),
        counter("blaze", "Q20"),
        counter("blaze", "Q20", levels=2),
    )
    house = {"terrain": {"wooden building": ["Q20"]}}

    games = [dusty(density, night={"nvr": 2}, ground=house, counters=[light]) for light in lights]

    assert [len(game.state.illuminated) for game in games] == list(map(hexes_within, radii))
