"""The dice of one or many games: counts, means, and whether they look fair."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import erfc, exp, lgamma, log, sqrt
from statistics import fmean
from typing import NamedTuple

from gunflash_events.base import Value
from gunflash_events.common import DiceRolled

FEWEST_PER_FACE = 5
SUSPICIOUS = 0.01


class Throw(NamedTuple):
    roll: DiceRolled
    sides: int

    @property
    def source(self) -> str:
        return "typed" if self.roll.source == "typed" else "engine"


class Tally(Value, frozen=True):
    """One player's rolls of one kind. `histogram` counts each total."""

    by: str
    purpose: str
    source: str
    dice: int
    sides: int
    count: int
    mean: float
    expected: float
    histogram: Mapping[int, int]


class Fairness(Value, frozen=True):
    """A chi-squared test of one player's single dice. `p` is None if they are too few to test."""

    by: str
    source: str
    sides: int
    dice: int
    faces: tuple[int, ...]
    p: float | None
    verdict: str


def tallies(throws: Iterable[Throw]) -> list[Tally]:
    totals: dict[tuple[str, str, str, int, int], list[int]] = defaultdict(list)
    for throw in throws:
        roll = throw.roll
        totals[roll.by, roll.purpose, throw.source, len(roll.dice), throw.sides].append(sum(roll.dice))
    return [
        Tally(*key, len(sums), round(fmean(sums), 3), key[3] * (key[4] + 1) / 2, dict(sorted(Counter(sums).items())))
        for key, sums in sorted(totals.items())
    ]


def fairness(throws: Iterable[Throw]) -> list[Fairness]:
    """The more players are tested, the more it takes to call one odd: the 1 in 100 is shared among them."""
    faces: dict[tuple[str, str, int], Counter[int]] = defaultdict(Counter)
    for throw in throws:
        faces[throw.roll.by, throw.source, throw.sides].update(throw.roll.dice)
    counts = {key: tuple(seen[face] for face in range(1, key[2] + 1)) for key, seen in sorted(faces.items())}
    chances = {
        key: chance_of(seen) if sum(seen) >= FEWEST_PER_FACE * len(seen) else None for key, seen in counts.items()
    }
    tested = sum(chance is not None for chance in chances.values())
    return [
        Fairness(*key, sum(seen), seen, chances[key], _verdict(seen, chances[key], tested))
        for key, seen in counts.items()
    ]


def chance_of(counts: Sequence[int]) -> float:
    """How often a fair die's faces would be at least this uneven: the chi-squared tail, in its closed form."""
    expected, freedom = fmean(counts), len(counts) - 1
    half = sum((count - expected) ** 2 / expected for count in counts) / 2
    if not half:
        return 1.0
    powers = (step + freedom % 2 / 2 for step in range(freedom // 2))
    return min(1.0, erfc(sqrt(half)) * (freedom % 2) + sum(exp(k * log(half) - half - lgamma(k + 1)) for k in powers))


def _verdict(counts: Sequence[int], chance: float | None, tested: int) -> str:
    if chance is None:
        return f"Too few to tell: it takes {FEWEST_PER_FACE * len(counts)} dice, and there are {sum(counts)}."
    if chance >= SUSPICIOUS / tested:
        often = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
        return f"No sign of bias: fair dice would be at least this uneven {often} of the time."
    rarely = f"once in {1 / chance:,.0f} times" if chance > 1e-6 else "less than once in a million times"
    return f"Unusual: fair dice would be this uneven {rarely}. That is a reason to look at the dice, and not proof."
