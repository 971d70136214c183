import pytest

from tests.asl import asl, leader, mg, piece, squad, vehicle


def locked(*others):
    game = asl(squad("a1", "E5"), squad("g1", "E6", status=["concealed"]), *others, phase="APh")
    game.do("a1 advance E6")
    return game


def test_a11_a11_15_one_order_records_the_dice_and_losses_and_leaves_a_melee():
    game = locked()

    assert game.do("next").one("ruling_due").at == "E6"
    events = game.do("cc E6 reduce g1 roll ambush=3 american=2,3 german=6,5")

    assert [roll.dice for roll in events.all("dice_rolled")] == [(3,), (2, 3), (6, 5)]
    assert game.unit("g1").type == "half-squad"
    assert game.unit("a1").status == game.unit("g1").status == ("melee",)


def test_a11_15_the_melee_ends_with_one_sides_last_unit_whose_weapon_stays():
    game = locked(leader("gl", "E6"), mg("gm", "g1"))

    game.do("next", "cc E6", "next to CCPh", "cc E6 eliminate g1+gl")

    assert game.unit("a1").status == ()
    assert (game.unit("gm").at, game.unit("gm").held_by) == ("E6", None)
    assert game.refusal("cc E6").rule == "A11"


def test_a11_15_fire_into_a_melee_falls_on_both_sides():
    game = locked(squad("g2", "E9"))
    game.do("next", "cc E6", "next to PFPh")

    events = game.do("g2 fire E6 roll ift=4,2 mc=2,2 mc=2,2")

    assert {check.unit for check in events.all("morale_checked")} == {"a1", "g1"}


def test_a11_no_melee_keeps_concealment_but_the_broken_are_under_dm():
    game = asl(squad("a1", "E6", status=["concealed"]), squad("g1", "E6", status=["broken"]), phase="CCPh")

    game.do("cc E6 no melee")

    assert (game.unit("a1").status, game.unit("g1").status) == (("concealed",), ("broken", "dm"))


def test_a11_losses_must_be_in_the_hex():
    game = locked(squad("g2", "E9"))
    game.do("next")

    assert game.refusal("cc E6 eliminate g2").rule == "A11"


@pytest.mark.parametrize(
    ("phase", "unit", "manner", "fired"),
    [
        ("PFPh", "a1", "with flamethrower fp 24 drm -1", "prep fire"),
        ("PFPh", "a1", "rof", None),
        ("MPh", "g1", "", "first fire"),
        ("DFPh", "g1", "", "final fire"),
        ("CCPh", "g1", "", None),
    ],
)
def test_any_other_attack_brings_its_counter_and_costs_concealment(phase, unit, manner, fired):
    game = asl(squad("a1", "E5"), squad("g1", "E6"), phase=phase)

    events = game.do(f"set {unit} concealed", f"{unit} attacks E7 {manner} roll kill=3,4")

    assert (game.unit(unit).fired, game.unit(unit).status) == (fired, ())
    assert events.one("dice_rolled").dice == (3, 4)


def test_a_vehicle_that_fires_as_it_moves_drives_on_but_has_fired():
    game = asl(vehicle("av", "E5", status=["motion"], facing=4), piece("gg", "gun", "E9"))

    game.do("av move E6", "av attacks E9", "av move E7", "next to AFPh")

    assert game.unit("av").at == "E7"
    assert game.refusal("av fire E9 fp 4").rule == "A7.1"
