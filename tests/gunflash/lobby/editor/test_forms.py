"""The forms: what their controls store, where faults show, and what is saved."""

import tomllib

import pytest

from gunflash import Game
from gunflash.files import bundled_names
from gunflash.lobby.editor.asl import palette
from gunflash.lobby.editor.writing import written
from gunflash_engine.asl.facts import nations
from gunflash_engine.asl.scenario import forces
from gunflash_events.asl.scenario import Scenario
from tests.gunflash.lobby.visitor import upload

HEAD = 'ruleset = "asl"\nrules = "full"\nsides = ["german", "russian"]\n'


@pytest.mark.parametrize("nation", nations.FORCES)
def test_each_counter_of_the_palette_is_read_as_what_it_shows(nation):
    scenario = Scenario(ruleset="asl", sides=(nation, "enemy"), rules="full")
    offers = palette.offers(nation)
    pieces = {
        label: [forces.piece(scenario, nation, offer.words) for offer in listed if offer.words != "?"]
        for label, listed in offers.items()
    }
    assert [(unit.type, unit.strength) for unit in pieces["Squads"]] == [("squad", o.face) for o in offers["Squads"]]
    assert {unit.type for unit in pieces["Leaders"]} == {"leader", "hero"}
    kinds = [{"HS": "half-squad", "crew": "crew"}[offer.note] for offer in offers["Half-squads and crews"]]
    assert [unit.type for unit in pieces["Half-squads and crews"]] == kinds
    for offer, weapon in zip(offers["Support weapons"], pieces["Support weapons"], strict=True):
        assert offer.note in (weapon.strength or "", f"{weapon.caliber}mm")


def test_counters_are_counted_up_and_down(asl):
    asl.enter("Squads/4-6-7").enter("Leaders/9-1").enter("Chosen/4-6-7", "+1").enter("Chosen/9-1", "-1")
    asl.enter("Any other, in a card's words", "2x 8-3-8 assault engineers, 467")
    assert asl.data["side"]["german"]["forces"] == ["3x 4-6-7", "2x 8-3-8 assault engineers"]


def test_reinforcements_have_their_turn_and_edge(asl):
    asl.enter("side 2/Add reinforcements").enter("Reinforcements 1/4-4-7").enter("Reinforcements 1/South", "on")
    arrivals = {"turn": 2, "forces": ["4-4-7"], "edge": ["south edge"]}
    assert (asl.data["side"], asl.faults) == ({"russian": {"reinforcements": [arrivals]}}, {})
    assert asl.enter("On turn", 7).faults == {"side 2/Reinforcements 1/On turn": "The game has only 6 turns."}
    assert "side" not in asl.enter("Remove this group").data


def test_a_gun_is_entered_as_printed_and_renamed_wherever_it_is_listed(asl):
    assert list(asl.enter("New Gun").faults) == ["side 1/Forces/Chosen/type 1/Gun"]
    asl.enter("type 1/Gun", "75L").enter("APCR", 4).enter("Gunshield", "on").enter("Chosen/Gun 1", "+1")
    asl.enter("type 1/Name", "PaK 40")
    assert asl.data["types"] == {"PaK 40": {"type": "gun", "gun": "75L", "ammo": {"apcr": 4}, "traits": ["gunshield"]}}
    assert (asl.data["side"]["german"]["forces"], asl.faults) == (["2x PaK 40"], {})


@pytest.mark.parametrize("name", ["", "LMG", "88", "2x Tiger"])
def test_a_name_that_forces_would_misread_is_refused_and_stays_in_its_field(asl, name):
    field = asl.enter("New vehicle").enter("type 1/Name", name).control("type 1/Name")
    assert (field["value"], len(field["faults"]), list(asl.data["types"])) == (name, 1, ["Vehicle 1"])


def test_a_type_that_was_never_filled_in_goes_with_its_last_counter(asl):
    assert not {"types", "side"} & asl.enter("New radio").enter("Chosen/Radio 1", "-1").data.keys()


def test_a_side_takes_all_that_is_its_own_to_another_nationality(asl):
    asl.enter("Sets up first", "german").enter("Leaders/9-1").enter("Squads/4-6-7").paint("Pick objectives", "K5")
    data = asl.enter("Moves first", "italian").data
    assert "german" not in asl.sheet["text"]
    assert (data["sets_up_first"], data["victory"]["side"], list(data["side"])) == ("italian", "italian", ["italian"])
    assert list(asl.faults) == ["side 1/Forces/Chosen/4-6-7"]
    assert asl.enter("Moves first", "russian").data["sides"] == ["russian", "italian"]


def test_night_stays_when_its_last_key_goes(asl):
    assert asl.enter("It is night", "on").enter("Base NVR", 0).data["night"] == {"nvr": 0}
    assert asl.enter("Base NVR", "").data["night"] == {}
    assert "night" not in asl.enter("It is night", "").data


def test_victory_keeps_its_side_while_a_number_is_retyped(asl):
    asl.enter("Who must meet the conditions", "russian")
    assert "something to do" in asl.faults["Victory"]
    asl.enter("Casualty VP that it needs", 5).enter("Casualty VP that it needs", "")
    assert asl.enter("Casualty VP that it needs", 8).data["victory"] == {"side": "russian", "casualty_vp": 8}
    assert "'Exit VP that it needs'" in asl.enter("Exits by/West", "on").faults["Victory/Victory Points/Exits by"]


def test_several_faults_show_at_once_each_at_its_field_and_the_picture_stays(author):
    author.open(
        f'{HEAD}conditions.dust = "heavy"\nside.german.forces = ["9-9-9", "9-1", "7-7-7"]\nside.russian.setup = "Z99"'
    )
    assert set(author.faults) == {
        "Weather/Desert/Dust",
        "side 1/Forces/Chosen/9-9-9",
        "side 1/Forces/Chosen/7-7-7",
        "side 2/Forces/Sets up",
    }
    assert 'data-unit="gl1"' in author.sheet["picture"]
    assert author.refusal("editor-save", {"text": author.sheet["text"]})
    assert not author.files()


@pytest.mark.parametrize(
    "keys", ["colour = 3", "settings.sun_zone = 400", "map.wals = []", 'map.terrain.woods = ["A1", "ZZ99"]']
)
def test_a_fault_that_no_field_can_mend_has_a_way_out(author, keys):
    ((key, _),) = author.open(HEAD + keys).faults.items()
    author.sheet = author.ask("editor-edit", {"text": author.sheet["text"], "edits": [{"key": key}]})
    assert (author.faults, author.sheet["text"]) == ({}, HEAD)


@pytest.mark.parametrize("name", bundled_names())
def test_a_scenario_that_is_opened_keeps_every_key(author, name):
    text = author.ask("editor-open", {"name": name})["text"]
    author.open(text).enter("Title", "Again")
    assert (author.data, author.faults) == (tomllib.loads(text) | {"title": "Again"}, {})
    keys = [control["key"] for control in author.controls if control["kind"] in ("choice", "button", "brush", "flag")]
    assert len(keys) == len(set(keys))


def test_keys_and_words_are_found_however_a_player_spelt_them(author):
    keys = '[Conditions]\nWeather = "Mud & Overcast"\nWind-To = 2\nwind = "Mild"\n[types.Tank]\nMA = "75"\nmp = 9\n'
    author.open(f'{HEAD}{keys}[side.German]\nforces = "Tank"\n[start]\nturn = 2')
    shown = [author.control(key)["value"] for key in ("Mud", "Wind", "Blowing toward", "Main armament", "Chosen/Tank")]
    assert shown == ["on", "mild", "2", "75", "1"]
    assert author.enter("Blowing toward", 5).data["Conditions"]["Wind-To"] == 5
    assert any("kept as they are: start" in control["value"] for control in author.controls)


def test_saving_never_replaces_a_file(author):
    (own := author.path / "mine.toml").write_text(text := f'# My notes\ntitle = "Mine"\n{HEAD}')
    author.open(author.ask("editor-open", {"name": "mine.toml"})["text"]).enter("Game Turns", 4)
    assert [author.save().name, author.save().name] == ["mine-2.toml"] * 2
    assert own.read_text() == text
    assert Game.create(author.save()).state.turn == 0


@pytest.mark.parametrize(("data", "fault"), [(b"= =", "not valid TOML"), (b'[project]\nname = "x"', "no scenario of")])
def test_a_file_that_is_no_scenario_is_refused(author, data, fault):
    assert fault in author.refusal("editor-open", upload("some.toml", data))


def test_a_piece_is_dragged_and_stays_on_the_table(author):
    author.begin("Infinity").paint("Building", [10, 10], [20, 14]).paint("side 1/Place a trooper", [12, 12], [12, 0])
    author.enter("Lieutenant", "secret").paint("Move", [12.2, 12], [-30, 20]).paint("Move", [18, 12], [19, 10])
    assert author.data["scenery"] == [{"name": "building 1", "at": [16, 38], "size": [10, 4]}]
    assert author.data["units"] == [{"id": "red1", "side": "red", "at": [0, 28], "facing": 90, "lieutenant": "secret"}]
    assert "lieutenant" not in author.paint("side 1/Place a trooper", [5, 5]).data["units"][1]
    assert not author.enter("First side", "Yu Jing").faults
    assert {unit["side"] for unit in author.data["units"]} == {"Yu Jing"}
    assert list(author.enter("Second side", "yu jing").faults) == ["Game/Second side"]


def test_the_file_is_tidy_and_reads_back():
    data = {
        "briefing": 'Hold "Łódź".\n\tThen \\ go.',
        "night": {},
        "map": {"terrain": {"stone building": [f"A{n}" for n in range(60)]}, "boards": [["2"], ["r4"]]},
        "side": {"german": {"groups": [{}, {"ammo": {"he": 0}}], "mixed": [1, {"a": True}]}},
    }
    assert tomllib.loads(text := written(data)) == data
    assert '\n\n[map.terrain]\n"stone building" = [\n    "A0", "A1", ' in text
    assert max(map(len, text.splitlines())) <= 120


@pytest.mark.parametrize(("nation", "own"), [("ss", {"PSK"}), ("gurkha", {"PIAT"}), ("russian", set())])
def test_another_nations_launchers_are_offered_apart(nation, own):
    launchers, offers = {"PSK", "PIAT", "BAZ43", "BAZ44", "BAZ45"}, palette.offers(nation)
    assert {offer.face for offer in offers["Support weapons"]} & launchers == own
    assert {offer.face for offer in offers["Other nations' weapons"]} == launchers - own


def test_a_vehicle_whose_name_is_blank_is_a_fault_and_nothing_to_board(author):
    units = '[{id = "vega", side = "a", type = "human", at = [4, 4]}, {side = "a", type = "vehicle", at = [9, 9]}]'
    author.open(f'ruleset = "lasergrenadiers"\nsides = ["a", "b"]\nunits = {units}')
    assert author.faults
    assert author.control("Aboard")["options"] == [["", "Nothing"]]
