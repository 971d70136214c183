"""Being asked for a roll, or refused for want of one, tells a side nothing that it has not committed to."""

import pytest

from gunflash.table import pointing
from gunflash.table.seat import Action, Seat
from gunflash_engine.double_blind.umpire import Umpire
from gunflash_engine.kit.dice import Abandoned, no_dice
from gunflash_engine.kit.refusal import Refused
from gunflash_engine.review.audit import audit
from tests.asl import asl, counter, full, squad

MOVE = "a1 move E6 roll movement=1,2"


def flares(*hexes, issued=0):
    laid = [counter("trip flares", at, number=2) for at in hexes]
    night = {"nvr": 1, "defender": "german", "trip_flares": issued}
    units = squad("a1", "E5"), squad("a2", "B2"), squad("g1", "Y9")
    return asl(*units, counters=laid, night=night, dice="table", turn=2, map={"terrain": {"woods": ["E6"]}})


def refused(play, order):
    with pytest.raises(Refused) as caught:
        play.do(order, no_dice)
    assert caught.value.rule == "gunflash.dice"
    return str(caught.value)


def give_up(call):
    raise Abandoned


@pytest.mark.parametrize(("laid", "issued"), [(["E6"], 0), (["E6"], 2), ([], 2)])
def test_a_side_that_is_asked_for_the_trip_roll_must_make_that_move(laid, issued):
    game = flares(*laid, issued=issued)
    play, enemy_head = game.seen_by("american").play, game.seen_by("german").play.seen.lines[-1].hash
    assert "roll trip=" in refused(play, MOVE)
    for other in ("a1 move D5 roll movement=1,2", "a2 move B3 roll movement=1,2", "next"):
        assert "held to 'a1 move E6'" in refused(game.seen_by("american").play, other)
    assert game.seen_by("german").play.seen.lines[-1].hash == enemy_head

    game.seen_by("american").do("note a note is no way out")
    assert "held to" in refused(game.seen_by("american").play, "next")
    game.seen_by("american").do("A1 move e6 roll movement=1,2 trip=6", "a2 move B3 roll movement=1,2")

    assert (game.unit("a1").at, game.unit("a2").at) == ("E6", "B3")
    assert not audit(game.play.history).findings


def test_giving_up_at_the_prompt_is_no_way_out():
    play = flares("E6").seen_by("american").play
    with pytest.raises(Abandoned):
        play.do(MOVE, give_up)
    assert "held to 'a1 move E6'" in refused(play, "next")


def test_a_roll_that_comes_before_any_secret_could_binds_nobody():
    play = flares("E6").seen_by("american").play
    assert "roll movement=" in refused(play, "a1 move E6")
    assert len(play.log.lines) == 1


def test_asking_again_is_stored_once():
    play = flares("E6").seen_by("american").play
    assert refused(play, MOVE) == refused(play, MOVE)
    assert len(play.log.lines) == 2


def test_the_referee_is_never_held_and_may_let_a_side_off():
    game = flares("E6")
    refused(game.play, MOVE)
    assert len(game.play.log.lines) == 1
    refused(game.seen_by("american").play, MOVE)

    game.do("note a slip of the hand")

    assert game.seen_by("american").do("a1 move D5 roll movement=1,2").one("unit_moved").to == "D5"


def test_an_undo_is_no_quiet_way_out():
    play = flares("E6").seen_by("american").play
    play.do("note first", no_dice)
    refused(play, MOVE)
    with pytest.raises(Refused, match="give a reason"):
        play.undo(1, None)


def test_the_umpire_asks_no_consent_for_another_order():
    game = flares("E6")
    refused(game.seen_by("american").play, MOVE)
    with pytest.raises(Refused, match="held to"):
        Umpire(game.play.log, no_dice).order("american", "a1 move D5 roll movement=1,2")


def test_an_undo_needs_no_reason_for_a_roll_that_its_side_did_not_see():
    game = flares("E6")
    game.do("next to APh")
    play = game.seen_by("american").play
    play.do("a1 advance E6 roll trip=6", no_dice)
    assert [event.type for event in play.undo(1, None)] == ["order_undone"]


def masked():
    """2 FP at a "?" in the open: a DR of 3 is a 1MC (A7.3), which the firer's own view cannot foresee."""
    return asl(
        squad("g1", "E5"), squad("a1", "E7", status=["concealed"]), phase="PFPh", attacker="german", dice="table"
    )


def test_a_roll_for_a_unit_that_the_order_would_reveal_is_asked_for_without_its_name():
    game = masked()
    asked = refused(game.seen_by("german").play, "g1 fire E7 roll ift=1,2")
    assert ("a1" in asked, asked.endswith("roll mc=3,4")) == (False, True)
    game.seen_by("german").do("g1 fire E7 roll ift=1,2 mc=6,5")
    assert "broken" in game.unit("a1").status


def test_the_page_asks_a_side_that_is_held_for_that_roll_too():
    play = masked().seen_by("german").play
    assert pointing.next_roll(play, "g1 fire E7 roll ift=1,2") is None
    refused(play, "g1 fire E7 roll ift=1,2")
    assert pointing.next_roll(play, "g1 fire E7 roll ift=1,2").name == "mc"
    assert pointing.next_roll(play, "g1 fire E7 roll ift=1,2 mc=6,5") is None
    with pytest.raises(Refused, match="held to"):
        pointing.next_roll(play, "g1 fire E6")


def test_a_close_combat_roll_of_a_concealed_enemy_is_asked_for_by_a_name_that_can_be_typed():
    units = squad("g1", "E5"), squad("a1", "E5", status=["concealed"])
    game = full(*units, phase="APh", attacker="german", dice="table")
    game.do("next")
    german, order = game.seen_by("german"), "fight E5 roll cc:g1=3,5"
    assert (pointing.next_roll(german.play, order).name, german.play.dry_run(order).roll.name) == ("cc", "cc")
    assert pointing.next_roll(german.play, f"{order} cc=3,5") is None
    assert german.do(f"{order} cc=3,5").one("close_combat_fought").at == "E5"


def by_pointer(seat, text, *throws):
    """Give an order as the page does, and return the names of the rolls that it asked for."""
    head, dice, names = seat.head, (), []
    for faces in (*throws, None):
        answer = seat.act(Action(head, text=text, dice=dice, ask=True))
        if faces:
            names.append(answer["roll"]["name"])
            head, dice = answer.get("head", head), (*dice, f"{names[-1]}={faces}")
    assert "events" in answer
    return names


def unchecked_los(dice):
    game = full(
        squad("g1", "E5"), squad("a1", "E7"), phase="PFPh", attacker="german", los_checks="after-fire", dice=dice
    )
    return Umpire(game.play.log, no_dice)


def test_the_page_asks_for_an_unforeseen_roll_without_the_order_being_given_again():
    seat = Seat(Umpire(masked().play.log, no_dice), "german", on_trust=True)
    assert by_pointer(seat, "g1 fire E7", "1,2", "6,5") == ["ift", "mc"]


@pytest.mark.parametrize("on_trust", [False, True])
def test_real_dice_can_be_given_by_pointer_for_a_shot_whose_los_may_not_be_checked_first(on_trust):
    seat = Seat(unchecked_los("table"), "german", on_trust=on_trust)
    assert seat.act(Action(seat.head, text="g1 fire E7", ask=True))["roll"]["name"] == "ift"
    assert [answer["action"]["text"] for answer in seat.waiting()["answers"]] == ["g1 fire E7"]
    assert by_pointer(seat, "g1 fire E7", "6,5") == ["ift"]
    assert not any(answer["label"] == "Roll for it" for answer in seat.waiting().get("answers", ()))


def test_a_player_who_only_prefers_real_dice_is_told_how_to_give_that_shot():
    seat = Seat(unchecked_los("engine"), "german")
    with pytest.raises(Refused, match="Untick"):
        seat.act(Action(seat.head, text="g1 fire E7", ask=True))
