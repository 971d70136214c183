"""Scenario files: what they may say, and what a bad one is told."""

import re
import tomllib
from pathlib import Path

import pytest

from gunflash_engine.kit.document import Document
from gunflash_engine.session.play import first_line
from gunflash_events.errors import Unusable
from tests.asl import asl, counter, mg, squad
from tests.table import Table

MANUAL = Path(__file__).parents[4] / "docs" / "scenarios.md"

FORD = """\
ruleset = "asl"
title = "Over the brook"
sides = ["german", "russian"]
date = "1942-11"
turns = 6
edition = "classic"
start = { turn = 2, attacker = "german", phase = "MPh" }
[conditions]
weather = "clear"
ec = "dry"
wind = "mild"
wind_to = 4
[side.russian]
elr = 3
[map]
rows = 20
terrain = { woods = ["C3"], "stone building" = ["F5"] }
levels = { 1 = ["K4"], 2 = ["K5"] }
walls = ["G3-G4"]
[[units]]
id = "g1"
side = "german"
type = "squad"
strength = "4-6-7"
smoke = 1
at = "F5h1"
status = ["concealed"]
stealth = "lax"
[[units]]
id = "mg1"
side = "german"
type = "mg"
strength = "5-12"
rof = 2
breakdown = 12
pp = 3
held_by = "g1"
[[units]]
id = "v1"
side = "russian"
type = "vehicle"
drive = "half-tracked"
mp = 14
armored = true
at = "K4"
[[units]]
id = "m1"
side = "russian"
type = "mortar"
ammo = { smoke = 8, wp = 7, ir = 6 }
range = [2, 30]
at = "K20"
[[counters]]
type = "smoke"
at = "E7"
owner = "german"
dispersed = false
"""


def test_a_whole_scenario():
    state = Table(**tomllib.loads(FORD)).state
    assert (state.turn, state.attacker, state.phase) == (2, "german", "MPh")
    assert (state.conditions.ec, state.conditions.wind, state.conditions.wind_to) == ("dry", "mild", 4)
    assert {name: unit.at for name, unit in state.units.items()} == {
        "g1": "F5h1",
        "mg1": "F5h1",
        "v1": "K4",
        "m1": "K20",
    }
    assert [(smoke.at, smoke.drm) for smoke in state.smoke] == [("E7", 3)]


def test_the_least_scenario_opens_in_setup():
    game = Table(ruleset="asl", sides=["german", "russian"])
    assert (game.state.phase, game.state.conditions.ec, game.state.conditions.wind) == ("setup", "moderate", "none")
    game.do("next")
    assert (game.state.turn, game.state.attacker, game.state.phase) == (1, "german", "RPh")


def test_a3_two_player_turns_of_eight_phases_make_the_last_game_turn():
    game, seen = asl(phase=None, turns=1), []
    for _ in range(16):
        game.do("next")
        seen.append((game.state.attacker, game.state.phase))
    phases = "RPh", "PFPh", "MPh", "DFPh", "AFPh", "RtPh", "APh", "CCPh"
    assert seen == [(side, phase) for side in ("american", "german") for phase in phases]
    assert game.do("next").one("game_ended")


def test_case_spacing_and_common_words_are_forgiven():
    game = asl(
        {"ID": "a1", "Side": "American", "type": "HS", "strength": "3 \u2013 4 \u2013 6", "at": "e5", "status": "Pin"},
        conditions={"Weather": "Mud & Overcast", "wind": "Mild Breeze", "wind-to": 2},
    )
    assert (game.unit("a1").type, game.unit("a1").strength, game.unit("a1").at) == ("half-squad", "3-4-6", "E5")
    assert (game.state.conditions.weather, game.state.conditions.wind_to) == (("mud", "overcast"), 2)


@pytest.mark.parametrize(
    "keys", [{"fired": "first fire"}, {"status": ["first fire"]}, {"status": "first-fire"}, {"Status": ["First Fire"]}]
)
def test_a_fire_counter_is_given_either_way(keys):
    assert asl(squad("g1", "E5", **keys)).unit("g1").fired == "first fire"


def test_a_weapon_may_be_listed_before_its_holder():
    assert asl(mg("am", "A1"), squad("a1", "E5")).unit("am").at == "E5"


@pytest.mark.parametrize(
    ("conditions", "ec"),
    [({"weather": "mud"}, "mud"), ({"weather": "mist", "ec": "wet"}, "wet"), ({"weather": "rain", "ec": "dry"}, "wet")],
)
def test_the_weather_sets_the_ec_unless_it_is_stated_and_no_rain_falls(conditions, ec):
    assert asl(conditions=conditions).state.conditions.ec == ec


def test_drift_is_down_only_if_listed():
    wind = {"wind": "mild", "wind_to": 4}
    assert len(asl(conditions=wind, counters=[counter("smoke", "E5")]).state.smoke) == 1
    listed = [counter("smoke", "E6", drift_from="E5"), counter("smoke", "E5")]
    assert [smoke.drm for smoke in asl(conditions=wind, counters=listed).state.smoke] == [3, 2]


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ('ruleset = "asl"', 'ruleset = "als"', "'asl'"),
        ("turns = 6", "trns = 6", "'turns'"),
        ("turns = 6", "turns = 0", "from 1"),
        ("turns = 6", 'turns = "six"', "whole number"),
        ('sides = ["german", "russian"]', 'sides = ["german"]', "two different sides"),
        ('date = "1942-11"', 'date = "1942-13"', "1944-07"),
        ('edition = "classic"', 'edition = "clasic"', "'classic'"),
        ('phase = "MPh"', 'phase = "MPhh"', "'MPh'"),
        ('attacker = "german"', 'attacker = "germn"', "'german'"),
        ("turn = 2", "turn = 7", "only 6 turns"),
        ("[conditions]", "[condition]", "'conditions'"),
        ('weather = "clear"', 'weather = "overcats"', "'overcast'"),
        ("wind_to = 4", "wind_to = 7", "from 1 to 6"),
        ("[side.russian]", "[side.rusian]", "'russian'"),
        ('woods = ["C3"]', 'wods = ["C3"]', "'woods'"),
        ('woods = ["C3"]', 'woods = ["C30"]', "not on the map"),
        ('woods = ["C3"]', 'woods = ["3C"]', "not a hex"),
        ('woods = ["C3"]', 'brush = ["F5"]', "F5 is listed under"),
        ('2 = ["K5"]', 'two = ["K5"]', "whole number"),
        ('"G3-G4"', '"G3-H7"', "not adjacent"),
        ('"G3-G4"', '"G3"', "both of its hexes"),
        ('id = "v1"', 'id = "M1"', "Two units"),
        ('id = "v1"', 'id = "move"', "orders use that word"),
        ('id = "v1"', 'id = "v 1"', "one short word"),
        ('type = "squad"', 'type = "sqad"', "'squad'"),
        ('strength = "4-6-7"', 'strength = "4-6"', "4-6-7"),
        ("smoke = 1", "smok = 1", "'smoke'"),
        ("smoke = 1", "spent = -1", "less than 0"),
        ('status = ["concealed"]', 'status = ["conceled"]', "'concealed'"),
        ('held_by = "g1"', 'held_by = "gg1"', "'g1'"),
        ('held_by = "g1"', 'held_by = "v1"', "Infantry of its side"),
        ('at = "K4"', 'at = "K4h1"', "no floor 1"),
        ("armored = true", 'armored = "thick"', "true or false"),
        ("ir = 6", "he = 6", "needs the full rules"),
        ("range = [2, 30]", "range = 30", "list of 2"),
        ("range = [2, 30]", "range = [30, 2]", "least range"),
        ('type = "smoke"', 'type = "smoak"', "'smoke'"),
        ('owner = "german"', 'owner = "germna"', "'german'"),
        ("dispersed = false", 'drift_from = "E6"', "no smoke counter or Blaze in E6"),
    ],
)
def test_a_bad_scenario_gets_one_message_with_its_file_and_line(good, bad, words):
    blamed = 'id = "m1"' if bad == 'id = "M1"' else good
    line = FORD[: FORD.index(blamed)].count("\n") + 1
    with pytest.raises(Unusable) as caught:
        first_line(Document(FORD.replace(good, bad, 1), "ford.toml"))
    assert re.fullmatch(rf"ford\.toml, line {line}: .*{re.escape(words)}.*", str(caught.value))


def test_a_missing_key_is_blamed_on_its_table():
    with pytest.raises(Unusable, match="line 20: units: 'type' is missing"):
        first_line(Document(FORD.replace('type = "squad"\n', ""), "ford.toml"))


def test_the_manuals_examples_open():
    for example in re.findall(r"```toml\n(ruleset.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL):
        assert Table(**tomllib.loads(example)).state.units


def test_a_unit_whose_place_is_left_blank_is_off_the_board_and_can_enter():
    game = asl(squad("g1", ""), squad("a1", "E7"), attacker="german", phase="MPh")
    assert game.unit("g1").at is None
    game.do("g1 move A3")
    assert game.unit("g1").at == "A3"
