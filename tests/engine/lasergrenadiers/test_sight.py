"""lasergrenadiers.smoke.barrier, lasergrenadiers.sight and lasergrenadiers.fire."""

import pytest

from gunflash import Unusable
from tests.engine.lasergrenadiers.kit import cloud, game, piece, rule


@pytest.mark.parametrize(
    ("places", "visible"),
    [
        ([[20, 10]], False),
        ([[20, 12]], False),
        ([[20, 12.3]], True),
        ([[20, 12.3], [20, 7.7]], False),
        ([[20, 14]], True),
        ([[32.9, 10]], False),
        ([[33.1, 10]], True),
    ],
)
def test_smoke_bars_sight_and_fire_both_ways(places, visible):
    table = game(counters=[cloud("smoke", at) for at in places])
    table.do("r1 activate")
    assert table.los("r1", "b1").visible == table.los("b1", "r1").visible == visible
    if visible:
        assert table.do("r1 fire b1").one("shot_taken").target == "b1"
    else:
        assert rule(table.refusal("r1 fire b1")) == "smoke.barrier"


def test_a_point_can_be_looked_at():
    table = game(counters=[cloud("smoke", [20, 10])])
    assert [table.los("r1", point).visible for point in ("15,10", "20,10", "25,10")] == [True, False, False]


@pytest.mark.parametrize(
    ("keys", "visible"),
    [({"at": [20, 10]}, False), ({"at": [20, 10], "blocks_sight": False}, True), ({"at": [5, 10]}, True)],
)
def test_scenery_hides_what_is_beyond_it(keys, visible):
    assert game(scenery=[{"size": [4, 4]} | keys]).los("r1", "b1").visible == visible


def test_an_unmeasured_line_is_never_guessed():
    table = game(piece("r1"), piece("b1"))
    assert table.los("r1", "b1").visible
    table.do("r1 activate", "r1 smoke area 5")
    with pytest.raises(Unusable, match="set los r1 b1"):
        table.los("r1", "b1")
    assert rule(table.refusal("r1 fire b1")) == rule(table.refusal("r1 fire b1 blocked")) == "smoke.barrier"
    assert table.do("r1 fire b1 clear range 14").one("shot_taken").range == 14


def test_a_piece_declared_under_smoke_is_hidden():
    table = game(piece("r1"), piece("b1"))
    table.do("r1 activate", "r1 smoke area 5 over b1")
    assert not table.los("r1", "b1").visible


@pytest.mark.parametrize(
    ("ruling", "then", "visible"),
    [
        ("clear", "note nothing moves", True),
        ("clear", "r1 move 6,10", False),
        ("clear", "r1 smoke 40,40 area 5", False),
        ("blocked", "remove smoke1", True),
    ],
)
def test_the_players_ruling_on_a_line_holds_until_something_changes(ruling, then, visible):
    table = game(counters=[cloud("smoke", [20, 10])])
    table.do("r1 activate", f"set los b1 r1 {ruling}", then)
    assert table.los("r1", "b1").visible == visible
