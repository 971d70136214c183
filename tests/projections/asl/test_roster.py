"""The roster's lists are never behind its units."""

import pytest
from msgspec.structs import replace

from gunflash_events.asl.unit import Unit
from gunflash_projections.asl.roster import Roster

PINNED = Unit("g1", "german", "squad", "E5", status=("pinned",))
WAITING = Unit("g2", "german", "squad")
DEAD = Unit("g3", "german", "squad", "E5", status=("eliminated",))


@pytest.fixture
def roster():
    return Roster({unit.id: unit for unit in (PINNED, WAITING, DEAD)})


def test_its_lists_follow_each_change(roster):
    assert (roster.in_play, roster.on_board, roster.by_status) == ([PINNED, WAITING], [PINNED], {"pinned": [PINNED]})
    roster["g2"] = entered = replace(WAITING, at="A1")
    assert roster.on_board == [PINNED, entered]
    del roster["g1"]
    assert (roster.on_board, roster.by_status) == ([entered], {})


def test_a_copy_and_its_original_go_their_own_ways(roster):
    twin = roster.copy()
    del twin["g1"]
    assert (twin.on_board, roster.on_board) == ([], [PINNED])
    twin = roster.copy()
    del roster["g1"]
    assert (twin.on_board, roster.on_board) == ([PINNED], [])


def test_it_takes_no_change_that_would_go_unnoticed(roster):
    with pytest.raises(TypeError):
        roster.pop("g1")
