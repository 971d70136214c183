"""An answer that is kept, such as a layer of the picture, must be just what asking afresh would give."""

import pytest
from msgspec.structs import replace

from gunflash_projections.remembering import kept_until_changed
from tests.asl import full, piece
from tests.gunflash.bundled import played


@pytest.fixture
def state():
    squads = (piece(name, "squad", at, strength="4-6-7") for name, at in (("g1", "E5"), ("g2", "E6")))
    return full(*squads).play.history.state.copy()


@pytest.fixture
def places():
    @kept_until_changed
    def layer(state, skipped=()):
        return [state.map[unit.at].name for unit in state.board.on_board() if unit.id not in skipped]

    return layer


def test_a_layer_is_kept_while_only_what_it_did_not_read_changes(state, places):
    first, later = places(state), state.copy()
    later.clock.phase, later.board.works = "CCPh", ["anything"]
    assert places(later) is first


def test_it_is_drawn_again_for_a_change_in_place_or_in_order_or_in_its_arguments(state, places):
    units = state.board.units
    assert places(state) == ["E5", "E6"]
    units["g1"] = replace(units["g1"], at="F5")
    assert places(state) == ["F5", "E6"]
    first = units["g1"]
    del units["g1"]
    units["g1"] = first
    assert places(state) == ["E6", "F5"]
    assert places(state, ["g1"]) == ["E6"]
    assert places(state, skipped=["g2"]) == ["F5"]


@pytest.mark.parametrize("name", ["night", "armor"])
def test_each_moment_of_a_game_looks_the_same_whatever_was_drawn_before(name):
    play, other = played(name), played("grenade").history.state

    def drawn(state):
        return play.ruleset.picture(state), play.ruleset.position(state)

    def afresh(state):
        drawn(other)
        return drawn(state)

    states = [play.history.at(line.last) for line in play.history.lines[-60:]]
    assert list(map(drawn, states)) == list(map(afresh, states))


def test_a_question_that_asks_another_is_asked_again_when_that_one_would_be(state, places):
    count = kept_until_changed(lambda state: len(places(state)))
    assert (places(state), count(state)) == (["E5", "E6"], 2)
    del state.board.units["g1"]
    assert count(state) == 1
