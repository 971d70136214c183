import pytest

from tests.asl import asl, counter, leader, piece, squad


def broken(name, at="E5", *status, **keys):
    return squad(name, at, status=["broken", *status], **keys)


def rph(*units, **scenario):
    return asl(*units, phase="RPh", **scenario)


def attempt(game, order, dice="4,3"):
    return game.do(f"{order} roll rally={dice}").one("rally_attempted")


@pytest.mark.parametrize(("dice", "status"), [("4,4", ()), ("5,4", ("broken",))])
def test_a10_6_either_side_rallies_on_its_broken_morale_once_in_a_rph(dice, status):
    game = rph(broken("g1"), leader("gl", "E5"))

    attempt(game, "g1 rally", dice)

    assert game.unit("g1").status == status
    assert game.refusal("g1 rally").rule == "A10.6"


def test_a10_6_a_leader_tries_everyone_with_him_and_nobody_else():
    game = rph(broken("g1"), broken("g2"), broken("g3", "E6"), leader("gl", "E5"))

    assert game.refusal("gl rally g3").rule == "A10.6"
    assert [each.unit for each in game.do("gl rally roll rally=3,4 rally=3,4").all("rally_attempted")] == ["g1", "g2"]


def test_a10_6_a_leader_who_has_rallied_himself_goes_on_to_the_others():
    game = rph(broken("g1"), leader("gl", "E5", status=["broken"]))

    assert attempt(game, "gl rally").final == 7 + 1
    assert attempt(game, "gl rally g1").final == 7 - 1


def test_a10_6_a_leader_who_has_tried_a_recovery_cannot_rally_anyone():
    game = rph(broken("g1"), leader("gl", "E5"), piece("gm", "sw", "E5"))
    game.do("gl recover gm roll recover=2")

    assert game.refusal("gl rally g1").rule == "A10.6"


@pytest.mark.parametrize(
    ("scenario", "drm"),
    [
        *[({"map": {"terrain": {kind: ["E5"]}}}, -1) for kind in ("woods", "stone building", "wooden rubble")],
        ({"map": {"terrain": {"brush": ["E5"]}}}, 0),
        ({"counters": [counter("trench", "E5")]}, -1),
        ({"counters": [counter("pillbox", "E5", tem=[3, 5])]}, -1),
        ({"counters": [counter("foxhole", "E5")]}, 0),
    ],
)
def test_a10_61_cover(scenario, drm):
    assert attempt(rph(broken("g1"), leader("gl", "E5", "8-0"), **scenario), "g1 rally").final == 7 + drm


def test_a10_62_dm_adds_4_until_the_rph_ends():
    game = rph(broken("g1", "E5", "dm"), leader("gl", "E5", "8-0"))

    assert attempt(game, "g1 rally drm -1").final == 7 + 4 - 1
    game.do("next")
    assert game.unit("g1").status == ("broken",)


@pytest.mark.parametrize(("enemy", "dm"), [([], True), (["broken"], True), (["concealed"], False)])
def test_a10_62_an_adjacent_known_enemy_keeps_it_on(enemy, dm):
    game = rph(broken("g1"), leader("gl", "E5", "8-0"), squad("a1", "E6", status=enemy))

    assert attempt(game, "g1 rally", "6,5").final == 11 + 4 * dm
    game.do("next")
    assert ("dm" in game.unit("g1").status) == dm


def test_a10_62_an_enemy_that_only_passes_by_brings_it():
    game = asl(broken("g1"), squad("a1", "E3"))

    game.do("a1 move E4 E3")

    assert "dm" in game.unit("g1").status


@pytest.mark.parametrize(("group", "drm", "dm"), [("a1", 3, True), ("a1", 4, False), ("a1+al", 4, True)])
def test_a10_62_so_does_fire_that_could_have_given_a_nmc_allowing_for_cowering(group, drm, dm):
    game = asl(broken("g1"), squad("a1", "E2", strength="4-6-6"), leader("al", "E2", "8-0"), phase="PFPh")

    game.do(f"{group} fire E5 drm {drm} roll ift=6,5")

    assert ("dm" in game.unit("g1").status) == dm


@pytest.mark.parametrize(
    "unit",
    [
        leader("g1", "E5", status=["broken"]),
        piece("g1", "crew", "E5", strength="2-2-8", status=["broken"]),
        broken("g1", traits=["self-rally"]),
        broken("a1"),
    ],
)
def test_a10_63_who_may_self_rally(unit):
    assert attempt(rph(unit), f"{unit['id']} rally").final == 7 + 1


def test_a10_63_a18_11_any_other_mmc_only_as_the_attackers_first_try():
    game = rph(broken("g1", "E9"), broken("a1"), leader("al", "E5"), broken("a2", "B2"), broken("a3", "B2"))

    assert game.refusal("g1 rally").rule == game.refusal("a2+a3 rally").rule == "A10.63"
    attempt(game, "a1 rally")
    assert game.refusal("a2 rally").rule == "A10.63"


def test_a18_11_an_original_2_on_that_try_rallies_and_may_create_a_leader():
    game = rph(broken("g1", "E5", "dm", strength="4-3-6"), attacker="german")

    assert game.do("g1 rally roll rally=1,1").one("ruling_due").rule == "A18.11"
    assert game.unit("g1").status == ()


@pytest.mark.parametrize(
    ("kind", "led", "due"), [("squad", True, True), ("crew", True, False), ("leader", False, False)]
)
def test_a15_1_an_original_2_under_a_leader_prompts_for_heat_of_battle(kind, led, due):
    unit = piece("g1", kind, "E5", strength="8-0" if kind == "leader" else "4-6-7", status=["broken"])

    events = rph(unit, leader("gl", "E5" if led else "B2")).do("g1 rally roll rally=1,1")

    assert [prompt.rule for prompt in events.all("ruling_due")] == ["A15.1"] * due


def test_a10_64_an_original_12_reduces_and_never_rallies():
    game = rph(broken("g1"), leader("gl", "E5", "10-3"))

    attempt(game, "g1 rally drm -3", "6,6")

    assert (game.unit("g1").type, game.unit("g1").status) == ("half-squad", ("broken",))


def test_a19_12_only_a_leader_rallies_the_disrupted():
    game = rph(broken("a1", "E5", "disrupted"), broken("a2", "B2", "disrupted"), leader("al", "B2"))

    assert game.refusal("a1 rally").rule == "A19.12"
    attempt(game, "a2 rally")
    assert game.unit("a2").status == ()


def test_a10_6_not_even_an_override_rallies_a_weapon():
    assert rph(piece("gm", "sw", "E5")).refusal("override gm rally because agreed").rule == "A10.6"
