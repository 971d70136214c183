"""The test of fairness, against the tables of chi-squared."""

import pytest

from gunflash_events.common import DiceRolled
from gunflash_projections.luck import Throw, chance_of, fairness, tallies


def throws(counts, by="red", source="typed"):
    faces = [face for face, count in enumerate(counts, 1) for _ in range(count)]
    return [Throw(DiceRolled("smoke", (face,), by, source), len(counts)) for face in faces]


def counts_for(statistic, sides):
    """Two faces off by d from an expected 1000 give a statistic of 2 d squared / 1000."""
    off = (statistic * 500) ** 0.5
    return [1000 + off, 1000 - off, *[1000] * (sides - 2)]


@pytest.mark.parametrize(
    ("sides", "statistic", "chance"),
    [
        *((6, 11.070, 0.05), (6, 15.086, 0.01), (6, 20.515, 0.001), (6, 1.145, 0.95), (6, 0, 1)),
        *((10, 16.919, 0.05), (20, 30.144, 0.05), (20, 36.191, 0.01), (3, 5.991, 0.05), (2, 3.841, 0.05)),
    ],
)
def test_the_tail_is_that_of_the_tables(sides, statistic, chance):
    assert chance_of(counts_for(statistic, sides)) == pytest.approx(chance, rel=0.001)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [([0, 0, 0, 0, 0, 29], "Too few"), ([5, 8, 9, 8, 10, 20], "No sign"), ([5, 5, 5, 5, 5, 35], "Unusual")],
)
def test_the_verdict_allows_for_the_size_of_the_sample(counts, verdict):
    (test,) = fairness(throws(counts))
    assert test.verdict.startswith(verdict)


def test_the_more_players_are_tested_the_more_it_takes():
    odd = throws([21, 8, 8, 8, 8, 7])  # chi-squared 14.6, and 17.4 below
    odder = throws([22, 8, 8, 8, 7, 7])
    others = [throw for name in "abcde" for throw in throws([10] * 6, name)]
    assert [fairness(sample)[-1].verdict[:7] for sample in (odd, odder, odder + others)] == [
        "No sign",
        "Unusual",
        "No sign",
    ]


def test_typed_and_engine_rolls_are_tallied_apart():
    found = tallies(throws([1, 0, 0, 0, 0, 3]) + throws([0, 2, 0, 0, 0, 0], source="rolled"))
    assert [(tally.source, tally.count, tally.mean, tally.expected, tally.histogram) for tally in found] == [
        ("engine", 2, 2, 3.5, {2: 2}),
        ("typed", 4, 4.75, 3.5, {1: 1, 6: 3}),
    ]
