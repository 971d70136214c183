"""Unless a test says otherwise, it is the Russian Player Turn, and r1 in E4 has the German g1 at its mercy."""

import pytest

from gunflash_engine.judging import legal
from tests.asl import asl, counter, full, leader, mg, piece, squad

SIDES = ("russian", "german")


def half(name, at, **keys):
    return piece(name, "half-squad", at, **{"strength": "2-4-7" if name[0] == "g" else "2-3-7"} | keys)


def broken(name, at="E5", *more, **keys):
    return squad(name, at, status=["broken", "dm", *more], **keys)


def field(*units, phase="RtPh", terrain=(), **scenario):
    return full(*units, **{"sides": SIDES, "phase": phase, "map": {"terrain": dict(terrain)}} | scenario)


def cornered(*others, **scenario):
    return field(squad("r1", "E4"), broken("g1"), *others, **scenario)


def guarded(*others, guard=None, captive=None, phase="RPh", **scenario):
    captive = (captive or squad("g1", "E4")) | {"status": ["prisoner"]}
    return field(guard or squad("r1", "E4"), captive, *others, phase=phase, **scenario)


def state(game):
    return game.play.history.state


def guard_of(game, name):
    return state(game).board.units[name].guard


def marks(game, name):
    return set(game.unit(name).status)


def unchecked(game):
    return [each.rule for each in game.unchecked]


SAFE = {"woods": ["E5", "E6"]}


def test_a20_21_with_no_safe_rout_it_drops_its_weapons_and_joins_its_captor():
    game = cornered(mg("gm", "g1"))
    game.do("next")
    assert (game.unit("g1").at, marks(game, "g1"), guard_of(game, "g1")) == ("E4", {"prisoner"}, "r1")
    assert (game.unit("gm").at, game.unit("gm").held_by) == ("E5", None)


def test_a20_21_a_stack_may_surrender_before_the_phase_ends():
    game = cornered(broken("g2"))
    assert "g1 surrender" in legal.orders(game.play.history, "g1")
    game.do("g1 surrender")
    assert marks(game, "g1") == marks(game, "g2") == {"prisoner"}


def test_a10_5_the_attackers_surrenders_come_before_the_defenders_routs():
    game = field(squad("g1", "E4"), broken("r1", "E5"), broken("g2", "E7"))
    game.do("g2 rout E6")
    assert guard_of(game, "r1") == "g1"


def test_a10_5_a_unit_with_a_safe_rout_cannot_surrender_and_is_lost_if_it_stays():
    game = cornered(terrain=SAFE)
    assert game.refusal("g1 surrender").rule == "A20.21"
    game.do("next")
    assert marks(game, "g1") == {"eliminated"}


def test_a19_12_a_disrupted_unit_surrenders_as_the_rtph_opens():
    game = field(squad("r1", "E4"), broken("g1", "E5", "disrupted"), phase="AFPh", terrain=SAFE)
    game.do("next")
    assert marks(game, "g1") == {"prisoner"}


def test_a19_12_and_in_any_phase_to_an_enemy_in_its_location():
    game = field(squad("r1", "E4"), broken("g1", "E5", "disrupted"), phase="APh")
    game.do("r1 advance E5")
    assert guard_of(game, "g1") == "r1"


@pytest.mark.parametrize("game", [full, asl])
def test_a19_12_a_disrupted_unit_routs_only_if_it_must(game):
    units = squad("r1", "E1"), broken("g1", "E5", "disrupted")
    table = game(*units, sides=SIDES, phase="RtPh", map={"terrain": SAFE})
    assert table.refusal("g1 rout E6").rule == "A19.12"


@pytest.mark.parametrize("game", [full, asl])
def test_a20_21_an_enemy_in_melee_forces_a_rout_but_takes_no_surrender(game):
    units = squad("r1", "E4", status=["melee"]), squad("g2", "E4", status=["melee"]), broken("g1")
    assert game(*units, sides=SIDES, phase="RtPh").do("next").one("unit_eliminated").rule == "A10.5"


def upstairs(*units):
    return field(*units, map={"terrain": {"stone building": ["E5"]}, "floors": {"2": ["E5"]}})


def test_a7_72_a_unit_cut_off_upstairs_surrenders_though_it_could_climb():
    game = upstairs(squad("r1", "E5"), broken("g1", "E5h1"))
    assert "Encircled" in str(game.refusal("g1 rout E5h2"))
    game.do("next")
    assert game.unit("g1").at == "E5"


def test_a10_532_an_encircled_unit_cannot_interdict():
    game = upstairs(squad("r1", "E5h1"), squad("g2", "E5"), broken("g1", "E7"))
    assert game.refusal("g1 rout E8 interdict r1").rule == "A10.53"


def test_a17_2_a_wounded_leader_routs_on_3_mf():
    game = field(squad("r1", "E1"), leader("g1", "E5", status=["broken", "dm", "wounded"]))
    assert game.refusal("g1 rout E6 E7 E8 E9").rule == "A10.5"


@pytest.mark.parametrize(
    "given", [{"traits": ["fanatic"]}, {"traits": ["ss"]}, {"traits": ["partisan"]}, {"traits": ["gurkha"]}]
)
def test_a20_21_some_never_surrender(given):
    game = field(squad("r1", "E4"), broken("g1", **given))
    assert game.refusal("g1 surrender").rule == "A20.21"
    game.do("g1 rout E6 crawl", "next")
    assert "broken" in marks(game, "g1")


def test_e1_54_nobody_surrenders_at_night():
    game = field(squad("r1", "E4"), broken("g1", "E5", "disrupted"), phase="AFPh", night={"nvr": 3})
    game.do("next")
    assert game.refusal("g1 surrender").rule == "E1.54"
    assert not game.do("next").all("prisoner_taken")


def test_a20_3_no_quarter_kills_the_whole_stack_and_ends_that_sides_surrenders():
    game = cornered(broken("g2"), squad("r2", "K4"), broken("g3", "K5", "disrupted"))
    game.do("g1 surrender")
    assert "russian reject g1" in legal.orders(game.play.history, None)
    game.do("russian reject g1")
    assert marks(game, "g1") == marks(game, "g2") == {"eliminated"}
    assert (state(game).quarter.refused, state(game).quarter.killers) == ({"german"}, {"russian"})
    assert game.refusal("g3 surrender").rule == "A20.3"
    game.do("g3 rout K6 crawl")


def test_a20_3_a_surrender_as_the_rtph_ends_may_be_rejected_only_at_once():
    game = cornered(squad("r2", "A1"))
    game.do("next")
    assert "russian reject g1" in legal.orders(game.play.history, None)
    game.do("r2 advance A2")
    assert game.refusal("russian reject g1").rule == "A20.3"


def test_a20_21_the_captor_picks_who_takes_the_surrender():
    game = cornered(squad("r2", "D4"), squad("r3", "E2"))
    game.do("next")
    assert game.refusal("r3 escort g1").rule == "A20.5"
    game.do("r2 escort g1")
    assert (guard_of(game, "g1"), game.unit("g1").at) == ("r2", "D4")


def test_a20_51_a_lone_leader_has_room_for_one_squad_and_the_next_goes_unarmed():
    game = field(leader("r1", "E4"), broken("g1", "E5", "disrupted"), broken("g2", "E5", "disrupted"), phase="AFPh")
    game.do("next")
    assert (marks(game, "g1"), marks(game, "g2"), game.unit("g2").at) == ({"prisoner"}, {"unarmed"}, "E5")
    assert "A20.51" in unchecked(game)
    game.do("russian reject g1")
    assert marks(game, "g2") == {"eliminated"}


def test_a20_51_a_guard_regroups_his_prisoners():
    game = guarded()
    game.do("r1 regroup g1")
    assert (game.unit("g1").type, game.unit("g1b").type, guard_of(game, "g1b")) == ("half-squad", "half-squad", "r1")
    game.do("r1 regroup g1 g1b")
    assert [unit.type for unit in state(game).board.prisoners()] == ["squad"]


def test_a20_53_prisoners_go_with_their_guard_and_take_no_orders():
    game = guarded(phase="MPh")
    game.do("r1 move E5 E6")
    assert (game.unit("g1").at, game.refusal("g1 fire E7").rule) == ("E6", "A20.53")


def test_a20_53_they_rout_with_him_and_are_nothing_to_rout_from():
    game = guarded(guard=broken("r1", "E4"), phase="RtPh", terrain={"woods": ["E5"]})
    game.do("r1 rout E5", "next")
    assert (game.unit("g1").at, guard_of(game, "g1")) == ("E5", "r1")


def test_a20_53_their_own_side_sees_them_go_but_not_who_guards_them():
    guard = squad("r1", "E4", status=["concealed"])
    game = guarded(guard=guard, phase="MPh", terrain={"woods": ["E4", "E5"]})
    game.do("r1 move E5 assault", "r1 regroup g1")
    view = game.seen_by("german")
    assert view.unit("g1").at == view.unit("g1b").at == "E5"
    assert "'r1'" not in " ".join(map(repr, view.play.seen.in_force()))


@pytest.mark.parametrize("side", [None, *SIDES])
@pytest.mark.parametrize("order", ["set g1 strength 4-4-7", "set g1 type half-squad"])
def test_a12_1_an_amended_prisoner_keeps_its_guard_and_does_not_name_him(side, order):
    game = guarded(guard=squad("r1", "E4", status=["concealed"]), terrain={"woods": ["E4"]})
    game.seen_by(side).do(order)
    assert guard_of(game.seen_by(None), "g1") == "r1"
    assert "'r1'" not in " ".join(map(repr, game.seen_by("german").play.seen.in_force()))


@pytest.mark.parametrize(
    ("phase", "attacker", "allowed"),
    [("RPh", "russian", True), ("APh", "russian", True), ("RPh", "german", False), ("PFPh", "russian", False)],
)
def test_a20_5_prisoners_change_hands_in_their_captors_rph_or_aph(phase, attacker, allowed):
    earlier = {"RPh": "CCPh", "APh": "RtPh", "PFPh": "RPh"}[phase]
    first = attacker if phase != "RPh" else SIDES[attacker == "russian"]
    game = guarded(leader("r2", "E4"), squad("g2", "E9"), phase=earlier, attacker=first)
    game.do("next")
    if allowed:
        game.do("r2 escort g1")
        assert guard_of(game, "g1") == "r2"
    else:
        assert game.refusal("r2 escort g1").rule == "A20.5"


def test_a20_5_a_friend_takes_over_from_a_dead_guard_and_with_none_they_are_free():
    game = guarded(half("r2", "E4"))
    game.do("remove r1")
    assert guard_of(game, "g1") == "r2"
    game.do("remove r2")
    assert (marks(game, "g1"), guard_of(game, "g1")) == ({"unarmed"}, None)


def test_a20_551_whether_they_take_up_his_arms_is_unchecked():
    game = guarded()
    game.do("remove r1")
    assert "A20.551" in unchecked(game)


def test_a20_551_and_so_it_is_if_their_friends_kill_him_in_close_combat():
    game = guarded(squad("g2", "E4"), phase="CCPh")
    game.do("fight E4 roll cc:r1=6,5 cc:g2=2,2")
    assert (marks(game, "g1"), "A20.551" in unchecked(game)) == ({"unarmed"}, True)


def test_a20_551_but_not_if_they_kill_him_themselves():
    game = guarded(guard=broken("r1", "E4"), phase="CCPh")
    game.do("g1 engage r1 roll mc:g1=2,2", "fight E4 roll cc:g1=2,1")
    assert (game.unit("g1").strength, "A20.551" in unchecked(game)) == ("4-3-6", False)


def test_a20_551_a_freed_leader_is_armed():
    game = guarded(captive=leader("g1", "E4"))
    game.do("remove r1")
    assert marks(game, "g1") == set()


def test_a20_551_a_guard_who_surrenders_arms_his_prisoner():
    game = guarded(squad("g2", "E5"), guard=broken("r1", "E4"), phase="RtPh")
    game.do("next")
    assert (guard_of(game, "r1"), marks(game, "g1"), game.unit("g1").strength) == ("g2", set(), "4-3-6")


def test_a20_52_an_outnumbered_guard_cannot_interdict():
    game = guarded(broken("g2", "E6"), guard=half("r1", "E4"), phase="RtPh")
    assert game.refusal("g2 rout E7 interdict r1").rule == "A10.53"


def test_a20_54_prisoners_are_pinned_with_their_guard_for_the_player_turn():
    game = guarded(squad("g2", "E9"), phase="PFPh")
    game.do("german sniper E4 result 2")
    assert marks(game, "g1") == {"prisoner", "pinned"}
    game.do("next to RPh")
    assert marks(game, "g1") == {"prisoner"}


def test_a10_5_an_unarmed_unit_forces_no_rout():
    game = field(squad("r1", "E4", status=["unarmed"]), broken("g1"))
    assert not game.do("next").all("unit_eliminated")


@pytest.mark.parametrize(("elr", "raised"), [(3, 4), (5, 6)])
def test_a20_4_a_massacre_brings_no_quarter_and_raises_the_elr_once(elr, raised):
    game = guarded(
        half("g2", "E4", status=["prisoner"]),
        half("g3", "E4", status=["prisoner"]),
        phase="PFPh",
        side={"german": {"elr": elr}},
    )
    game.do("r1 massacre g1")
    game.do("r1 massacre g2")
    assert game.refusal("r1 massacre g3").rule == "A20.4"
    assert (marks(game, "g2"), state(game).sides.elr["german"], state(game).quarter.refused) == (
        {"eliminated"},
        raised,
        {"german"},
    )


@pytest.mark.parametrize("phase", ["PFPh", "AFPh", "DFPh"])
@pytest.mark.parametrize(("first", "second"), [("r1", "rm"), ("rm", "r1")])
def test_a20_4_a_victim_takes_one_of_a_squads_two_shots(phase, first, second):
    attacker = "german" if phase == "DFPh" else "russian"
    game = guarded(mg("rm", "r1"), squad("g2", "E7"), squad("g3", "G6"), phase=phase, attacker=attacker)
    game.do("r1 massacre g1")
    assert game.refusal("r1+rm fire E7").rule == "A7.35"
    game.do(f"{first} fire E7 roll ift=6,5")
    assert game.refusal(f"{second} fire G6").rule == "A7.35"


def test_a7_9_a_squad_that_cowered_in_first_fire_has_nothing_left_for_one():
    game = guarded(squad("g2", "E7"), phase="MPh", attacker="german")
    game.do("g2 move E6", "r1 fire E6 roll ift=6,6", "next")
    assert game.refusal("r1 massacre g1").rule == "A20.4"


def test_e1_8_one_at_night_leaves_a_gunflash():
    assert guarded(phase="PFPh", night={"nvr": 2}).do("r1 massacre g1").one("gunflash_placed").at == "E4"


def test_a20_4_one_in_the_pfph_is_prep_fire():
    game = guarded(half("g2", "E4", status=["prisoner"]), squad("g3", "E7"), phase="PFPh")
    game.do("r1 massacre g1", "next to AFPh")
    assert [game.refusal(order).rule for order in ("r1 fire E7", "r1 massacre g2")] == ["A7.1", "A20.4"]


@pytest.mark.parametrize(("traits", "may"), [([], False), (["ss"], True)])
def test_a20_4_only_some_may(traits, may):
    game = guarded(guard=squad("g1", "E4", traits=traits), captive=squad("r1", "E4"), phase="DFPh")
    assert ("g1 massacre r1" in legal.orders(game.play.history, "g1")) == may


def test_a20_4_a_berserker_must_and_is_calmed():
    game = guarded(half("r2", "E4", status=["berserk"]))
    game.do("next")
    assert (marks(game, "g1"), marks(game, "r2"), state(game).quarter.massacred) == ({"eliminated"}, set(), {"german"})


def test_a20_53_to_kill_those_let_go_is_a_massacre():
    game = guarded(captive=half("g1", "E4"), phase="APh")
    game.do("r1 release g1", "r1 advance E5")
    assert marks(game, "g1") == {"unarmed"}
    assert game.do("russian sniper E4 result 1").one("quarter_refused").massacre


def test_a20_53_any_other_death_of_theirs_is_unchecked():
    game = guarded()
    game.do("r1 release g1", "remove g1")
    assert "A20.53" in unchecked(game)


@pytest.mark.parametrize(("dice", "strength", "status"), [("1,1", "4-2-6", set()), ("1,2", "4-4-7", {"unarmed"})])
def test_a20_552_scrounging_takes_all_its_mf_and_a_2(dice, strength, status):
    game = field(*(squad(name, "E4", status=["unarmed"]) for name in ("r1", "r2", "r3")), phase="MPh")
    game.do("r1+r2 move E5 E6 E7", "r3 move D4")
    found = game.do(f"next roll scrounge={dice}").one("arms_scrounged")
    assert (game.unit(found.unit).strength, marks(game, found.unit)) == (strength, status)


PILLBOX = counter("pillbox", "E6", facing=1, tem=[3, 5])


def test_b30_5_a_pillbox_is_a_shelter_that_is_entered_without_interdiction():
    game = field(squad("r1", "E2"), broken("g1"), counters=[PILLBOX], terrain={"woods": ["G7"]})
    assert game.refusal("g1 rout F5 F6 G7").rule == "A10.51"
    assert game.do("g1 rout E6").one("unit_moved").cost == 2
    game.do("next")
    assert marks(game, "g1") == {"broken", "dm", "entrenched"}


def test_b30_5_no_enemy_forces_a_rout_from_a_pillbox():
    game = field(squad("r1", "E5"), broken("g1", "E6", "entrenched"), counters=[PILLBOX])
    game.do("next")
    assert marks(game, "g1") == {"broken", "dm", "entrenched"}


def dug_in(work, *others, **scenario):
    return guarded(
        *others, guard=squad("r1", "E6", status=["entrenched"]), captive=squad("g1", "E6"), counters=[work], **scenario
    )


def test_a20_51_prisoners_leave_a_foxhole_with_their_guard():
    game = dug_in(counter("foxhole", "E6"), phase="MPh")
    assert marks(game, "g1") == {"prisoner", "entrenched"}
    game.do("r1 move E7")
    assert marks(game, "g1") == {"prisoner"}


@pytest.mark.parametrize("work", [counter("foxhole", "E6"), PILLBOX])
def test_a20_51_and_keep_its_cover_when_he_dies(work):
    game = dug_in(work)
    game.do("remove r1")
    assert marks(game, "g1") == {"unarmed", "entrenched"}


def test_a20_5_nobody_outside_a_pillbox_takes_over_the_prisoners_in_it():
    game = dug_in(PILLBOX, squad("r2", "E7"), phase="APh")
    game.do("set r2 at E6", "remove r1")
    assert guard_of(game, "g1") is None


@pytest.mark.parametrize(("before", "taken"), [((), True), (("set g1 exited",), False)])
def test_a19_12_a_disrupted_unit_gives_up_to_an_enemy_in_its_location_unless_it_has_left_play(before, taken):
    game = full(squad("a1", "E2"), squad("g1", "E5", status=["broken", "disrupted"]))
    game.do(*before, "set a1 at E5")
    assert ("prisoner" in game.unit("g1").status) == taken
