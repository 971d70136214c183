"""A8.1: First Fire into a move that was typed whole."""

import pytest

from tests.asl import asl, counter, full, leader, piece, squad, tank, vehicle

MISS = "interrupt roll ift=6,5"
HIT = "interrupt roll ift=3,5"  # a NMC at 4 FP, against a unit that moves in the open


def crossing(*units, **scenario):
    return asl(squad("a1", "E3"), squad("g1", "H4"), squad("g2", "H6"), *units, **scenario)


def where(game, name="a1"):
    return game.unit(name).at, game.unit(name).spent


def test_after_a_miss_the_move_goes_on():
    game = crossing()
    events = game.do("a1 move E4 E5 E6", f"g1 fire E4 {MISS}")
    assert events.one("fire_resolved").drm == -2
    assert [move.to for move in events.all("unit_moved")] == ["E5", "E6"]
    assert where(game) == ("E6", 3)


@pytest.mark.parametrize(("check", "status"), [("5,4", "broken"), ("2,4", "pinned")])
def test_a_break_or_a_pin_ends_it_there(check, status):
    game = crossing()
    game.do("a1 move E4 E5 E6", f"g1 fire E5 {HIT} mc={check}")
    assert where(game) == ("E5", 2)
    assert status in game.unit("a1").status


def test_several_fire_in_turn_at_one_hex_and_then_further_on():
    game = crossing(squad("g3", "H8"))
    game.do("a1 move E4 E5 E6 E7", f"g1 fire E4 {MISS}", f"g2 fire E4 {MISS}", f"g3 fire E6 {HIT} mc=5,4")
    assert where(game) == ("E6", 3)
    assert {game.unit(name).fired for name in ("g1", "g2", "g3")} == {"first fire"}


@pytest.mark.parametrize("target", ["E3", "F4"])
def test_only_where_mf_were_spent(target):
    game = crossing()
    game.do("a1 move E4 E5")
    assert game.refusal(f"g1 fire {target} {MISS}").rule == "A8.1"


def test_a_note_keeps_the_chance():
    game = crossing()
    events = game.do("a1 move E4 E5 E6", "note wait", f"g1 fire E4 {MISS}")
    assert (events.one("fire_resolved").target, events.all("order_set_aside")) == ("E4", [])


def test_at_the_last_hex_nothing_is_cut():
    events = crossing().do("a1 move E4 E5", f"g1 fire E5 {MISS}")
    assert (len(events.all("fire_resolved")), events.all("order_interrupted")) == (1, [])


def test_undo_restores_the_whole_move_and_redo_cuts_it_again():
    game = crossing()
    game.do("a1 move E4 E5 E6", f"g1 fire E4 {HIT} mc=5,4")
    game.play.undo(1, "no LOS")
    assert (where(game), game.unit("a1").status, game.unit("g1").fired) == (("E6", 3), (), None)
    game.play.redo(1)
    assert where(game) == ("E4", 1)
    game.play.undo(1, "no LOS")
    game.do(f"g2 fire E5 {HIT} mc=5,4")
    assert where(game) == ("E5", 2)


def test_dice_thrown_further_on_are_kept():
    game = crossing(counters=[counter("residual", "E5", fp=4)])
    events = game.do("a1 move E4 E5 E6 roll ift=3,5 mc=5,4", f"g1 fire E4 {MISS}")
    assert [roll.dice for roll in events.all("dice_rolled")] == [(6, 5), (3, 5), (5, 4)]
    assert where(game) == ("E5", 2)


def test_those_of_a_stack_who_can_go_on_do_so():
    game = crossing(squad("a2", "E3"))
    game.do("a1+a2 move E4 E5 E6", f"g1 fire E4 {HIT} mc:a1=5,4 mc:a2=1,2")
    assert (where(game), where(game, "a2")) == (("E4", 1), ("E6", 3))
    game.do(f"g2 fire E5 {HIT} mc:a2=5,4")
    assert (where(game), where(game, "a2")) == (("E4", 1), ("E5", 2))


def test_a_squad_that_loses_its_leader_goes_only_as_far_as_it_can():
    game = crossing(leader("al", "E3", "6+1"))
    game.do("a1+al move E4 E5 E6 E7 E8 E9", f"g1 fire E4 {HIT} mc:al=5,4 mc:a1=1,2")
    assert where(game) == ("E7", 4)


def test_a_stack_that_is_stopped_short_can_still_be_fired_at():
    game = crossing(leader("al", "E3", "6+1"))
    game.do("a1+al move E4 E5 E6 E7 E8", f"g1 fire E7 {HIT} mc:al=5,4 mc:a1=1,2")
    assert game.do("g2 fire E7 roll ift=6,5").one("fire_resolved").result


def test_the_move_still_runs_into_the_unit_that_it_found():
    game = crossing(squad("g3", "E6", status=["concealed"]))
    game.do("a1 move E4 E5 E6", f"g1 fire E4 {MISS}")
    assert (where(game), game.unit("g3").status) == (("E5", 3), ())


def test_a_declared_price_is_kept():
    game = crossing()
    game.do("a1 move E4 E5 pay 2", f"g1 fire E4 {MISS}")
    assert where(game) == ("E5", 4)


@pytest.mark.parametrize("handicap", [{"spent": 3}, {"fired": "prep fire"}])
def test_an_overridden_move_stays_overridden(handicap):
    game = asl(squad("a1", "E3", **handicap), squad("g1", "H4"), squad("g2", "H6"))
    events = game.do("override a1 move E4 E5 E6 because SSR 2", f"g1 fire E4 {MISS}", f"g2 fire E5 {MISS}")
    assert game.unit("a1").at == "E6"
    assert events.one("unit_moved").basis == "overridden"


def test_an_overridden_shot_does_not_make_the_move_overridden():
    game = crossing(squad("g3", "H8", status=["ti"]))
    events = game.do("a1 move E4 E5", f"override g3 fire E4 {MISS} because SSR 2")
    assert events.one("unit_moved").basis == "enforced"


def test_a_unit_is_caught_leaving_its_foxhole():
    game = crossing(counters=[counter("foxhole", "E3")])
    assert game.do("a1 move E4", f"g1 fire E3 {MISS}").one("fire_resolved").drm == -2
    assert where(game) == ("E4", 2)


def test_a_vehicle_drives_on():
    game = asl(vehicle("av", "E3", armored=True, status=["motion", "ce"]), squad("g1", "H4"))
    game.do("av move E4 E5 E6", f"g1 fire E4 {MISS}")
    assert where(game, "av") == ("E6", 3)


def test_a_unit_that_a_scenario_catches_moving_can_be_fired_at():
    game = asl(squad("a1", "E4", spent=1), squad("a2", "E4"), squad("g1", "H4"))
    assert [check.unit for check in game.do("g1 fire E4 roll ift=3,5 mc=1,2").all("morale_checked")] == ["a1"]


def test_the_rest_of_a_move_waits_while_the_shot_that_cut_in_owes_a_decision():
    gun = piece("g2", "gun", None, gun="37L", rof=3, facing=6, held_by="g1")
    game = full(tank("a1", "E2", status=["ce", "motion"]), piece("g1", "crew", "E7", strength="2-2-8"), gun)
    game.do("a1 move E3 E4", "g2 shell E3 ap interrupt roll th=2,2 tk=6,5 tk=5,6")
    assert game.unit("a1").at == "E3"
    game.do("choose first")
    assert game.unit("a1").at == "E4"
