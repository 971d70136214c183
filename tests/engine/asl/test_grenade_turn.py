from tests.asl import asl, squad


def test_a_squad_crosses_behind_its_smoke_which_goes_when_the_mph_ends():
    game = asl(squad("a1", "E5"), squad("g1", "E9"))

    game.do("a1 smoke E6 roll smoke=3", "a1 move E4")

    assert game.unit("a1").spent == 2 + 1
    assert game.los("g1", "a1").hindrance == 2
    assert game.do("next").one("smoke_removed").at == "E6"
    assert game.los("g1", "a1").hindrance == 0
