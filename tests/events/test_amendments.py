import pytest

from gunflash_events.asl.unit import Depletion, Unit
from gunflash_events.asl.units import UnitAmended


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"at": "J5"}, "is now in J5"),
        ({"at": None}, "is now off the board"),
        ({"cloak": "alpha", "status": ("cloaked",)}, "is now in Cloaking counter alpha"),
        ({"cloak": "g2", "status": ("hidden",)}, "is now on a side record with g2"),
        ({"spent": 2.5}, "has now spent 2.5 MF"),
        ({"smoke": 2}, "now has 2 as its Smoke exponent"),
        ({"broken_morale": None}, "now has no broken morale"),
        ({"range": (2, 13)}, "now has 2-13 as its range"),
        ({"traits": ("wp", "fanatic")}, "now has these traits: wp, fanatic"),
        ({"ammo": Depletion(smoke=7)}, "now has these Depletion numbers: smoke 7"),
    ],
)
def test_an_amendment_reads_as_plain_english(keys, said):
    assert str(UnitAmended(Unit("g1", "german", "squad", **keys), next(iter(keys)))) == f"g1 {said}."
