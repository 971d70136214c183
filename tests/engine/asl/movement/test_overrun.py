"""A4.15-.152. A 6-6-6 against a leader is 6-1, with a Kill Number of 10; he strikes back at 1-6, with one of 2."""

from tests.asl import asl, full, leader, squad

WOODS = {"terrain": {"woods": ["E5", "E6"]}}
KILL, MISS = "roll cc:a1=4,4 cc:g1=4,4", "roll cc:a1=5,6 cc:g1=4,4"


def clearing(*units, **scenario):
    return full(squad("a1", "E4"), leader("g1", "E5", "8-0"), *units, **scenario)


def test_it_costs_double_and_the_victors_move_on():
    game = clearing()
    game.do("a1 overrun E5 roll mc:a1=3,3", "choose stand")
    assert game.unit("a1").spent == 2
    for order in ("a1 move E6", "a1 halt", "next"):
        assert game.refusal(order).rule == "A4.152"
    game.do(f"a1 grapple {KILL}", "a1 move E6 E7")
    assert "eliminated" in game.unit("g1").status


def test_the_ntc_takes_the_tem_and_failing_it_ends_the_move():
    game = clearing(map=WOODS)
    game.do("a1 overrun E5 roll mc:a1=3,3")
    assert game.unit("a1").at == "E4"
    assert game.refusal("a1 move E3").rule == "A4.1"


def test_a_leader_takes_it_for_his_stack():
    game = clearing(leader("a2", "E4"), squad("a3", "E4"))
    game.do("a1+a2+a3 overrun E5 roll mc:a2=4,5")
    assert {game.unit(name).at for name in ("a1", "a2", "a3")} == {"E5"}


def test_only_a_mmc_overruns_and_only_a_lone_smc():
    assert clearing(leader("g2", "E5")).refusal("a1 overrun E5").rule == "A4.15"
    assert clearing(leader("a2", "E4")).refusal("a2 overrun E5").rule == "A4.15"
    assert clearing(map={"terrain": {"stone rubble": ["E5"]}}).refusal("a1 overrun E5").rule == "A4.15"


def test_a_concealed_unit_with_him_turns_it_back():
    game = clearing(squad("g2", "E5", status=["concealed"]))
    game.do("a1 overrun E5 roll mc:a1=3,3", "next")
    assert (game.unit("a1").at, game.unit("a1").spent) == ("E4", 2)


def test_he_flees_where_the_attacker_says_but_not_into_the_open():
    game = clearing(map={"terrain": {"woods": ["E6", "D5"]}})
    game.do("a1 overrun E5 roll mc:a1=3,3")
    owed = game.do("choose flee").one("decision_owed")
    assert (owed.side, sorted(owed.options)) == ("american", ["D5", "E6"])
    game.do("choose E6", "a1 move F5")
    assert game.unit("g1").at == "E6"


def test_if_he_lives_they_are_in_melee_and_fight_again():
    game = clearing(squad("a2", "D4"))
    game.do("a1 overrun E5 roll mc:a1=3,3", "choose stand", f"a1 grapple {MISS}")
    assert game.unit("a1").status == game.unit("g1").status == ("melee",)
    events = game.do("a2 overrun E5 roll mc:a2=3,3", "a2 grapple roll cc:a2=5,6")
    assert [roll.unit for roll in events.all("dice_rolled")] == ["a2"]
    game.do("next to CCPh", f"fight E5 {KILL}")
    assert "eliminated" in game.unit("g1").status


def test_a_berserker_pays_nothing_for_it_and_is_calmed_by_the_kill():
    game = full(squad("a1", "E4", status=["berserk"]), leader("g1", "E5", "8-0"))
    game.do("a1 charge", f"a1 grapple {KILL}")
    assert (game.unit("a1").spent, game.unit("a1").status) == (1, ())


def test_without_the_full_rules_a_berserkers_is_unchecked():
    game = asl(squad("a1", "E4", status=["berserk"]), leader("g1", "E5"))
    game.do("a1 move E5")
    assert "A4.15" in [each.rule for each in game.unchecked]


def test_the_unarmed_can_be_recaptured_on_the_way():
    game = full(squad("a1", "E4"), squad("g1", "E5", status=["unarmed"]))
    game.do("a1 move E5", f"a1 grapple capture {KILL}", "a1 move E6")
    assert (game.unit("g1").at, game.unit("g1").status) == ("E6", ("prisoner",))


def test_a11_22_a_smc_that_slips_away_from_a_12_leaves_the_stack_free_to_move_on():
    game = clearing()
    game.do("a1 overrun E5 roll mc:a1=3,3", "choose stand", "a1 grapple roll cc:a1=6,6")
    assert game.state.decision.side == "german"
    game.do("choose F5", "a1 move E6")
    assert (game.unit("g1").at, game.unit("a1").at) == ("F5", "E6")
