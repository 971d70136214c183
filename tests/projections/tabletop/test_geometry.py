from itertools import product
from math import cos, sin, tau
from random import Random

import pytest

from gunflash_projections.tabletop.geometry import (
    Circle,
    Rectangle,
    all_lines_meet,
    any_line_meets,
    base,
    entry,
    gap,
    line_meets,
)

WEST, EAST = Circle((0, 0), 1), Circle((20, 0), 1)


def test_distance_is_from_edge_to_edge():
    assert gap(base((0, 0), 25.4), base((3, 4), 50.8)) == pytest.approx(3.5)
    assert gap(WEST, Rectangle((4, 5), 2, 2)) == pytest.approx(4)
    assert gap(WEST, Circle((1, 0), 1)) == 0


@pytest.mark.parametrize(
    ("shapes", "centres", "some", "every"),
    [
        ([Circle((10, 0), 1)], True, True, True),
        ([Circle((10, 0), 0.999)], True, True, False),
        ([Circle((10, 2), 2)], True, True, False),
        ([Circle((10, 3), 2)], False, True, False),
        ([Circle((10, 3.001), 2)], False, False, False),
        ([Circle((10, 2), 2), Circle((10, -2), 2)], True, True, True),
        ([Circle((10, 2.31), 2), Circle((10, -1.7), 2)], True, True, False),
        ([Circle((0, 0), 1)], True, True, True),
        ([Circle((-2, 0), 2.5)], True, True, False),
        ([Circle((25, 0), 2)], False, False, False),
        ([Rectangle((10, 0), 1, 2)], True, True, True),
        ([Rectangle((10, 0.1), 1, 2)], True, True, False),
        ([Rectangle((10, 2), 1, 2)], False, True, False),
    ],
)
def test_lines_between_bases_meet_what_they_touch(shapes, centres, some, every):
    assert any(line_meets(WEST.centre, EAST.centre, shape) for shape in shapes) == centres
    assert any(any_line_meets(WEST, EAST, shape) for shape in shapes) == some
    assert all_lines_meet(WEST, EAST, shapes) == every


def test_no_sampled_line_is_clear_when_all_are_said_to_be_cut():
    random, cut = Random(1), 0
    for _ in range(150):
        ends = [Circle((x, random.uniform(-1, 1)), random.choice([0, 0.5, 1])) for x in (0, random.uniform(1, 6))]
        places = [(random.uniform(-1, 6), random.uniform(-2, 2)) for _ in range(3)]
        shapes = [Circle(places[0], 1.5), Circle(places[1], 1), Rectangle(places[2], 1, 2)]
        rims = [[(x + r * cos(n * tau / 16), y + r * sin(n * tau / 16)) for n in range(16)] for (x, y), r in ends]
        if all_lines_meet(*ends, shapes):
            cut += 1
            assert all(any(line_meets(*line, shape) for shape in shapes) for line in product(*rims))
    assert cut > 20


@pytest.mark.parametrize(
    ("cloud", "fraction"),
    [(Circle((10, 0), 4), 0.25), (Circle((10, 3), 2), 0.5), (Circle((10, 3.1), 2), None), (Circle((2, 0), 1), None)],
)
def test_a_move_enters_a_circle_where_the_base_first_touches_it(cloud, fraction):
    assert entry(WEST, (20, 0), cloud) == pytest.approx(fraction, abs=1e-4)
