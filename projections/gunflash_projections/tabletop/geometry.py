"""Round bases, templates and scenery seen from above. Shapes include their edges, so to touch is to meet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import acos, atan2, cos, degrees, dist, hypot, sin, sqrt
from typing import NamedTuple

from gunflash_events.base import Number
from gunflash_events.tabletop.table import Point, Scenery

MM = 1 / 25.4
TOUCH = 1e-9
"""A gap smaller than this is rounding error."""
_HAIR = 1e-6

Span = tuple[float, float]
"""The part of a segment that lies in a shape, as fractions of the way along it."""


class Circle(NamedTuple):
    """A base or a template; with no radius, a point."""

    centre: Point
    radius: float = 0

    def distance_to(self, point: Point) -> float:
        return max(0, dist(self.centre, point) - self.radius)

    def span(self, start: Point, end: Point) -> Span | None:
        length = dist(start, end)
        if length < TOUCH:
            return (0, 1) if self.distance_to(start) <= TOUCH else None
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        cx, cy = self.centre[0] - start[0], self.centre[1] - start[1]
        ahead, aside, reach = cx * dx + cy * dy, abs(cx * dy - cy * dx), self.radius + TOUCH
        if aside > reach:
            return None
        half = sqrt(reach**2 - aside**2)
        return _clipped((ahead - half) / length, (ahead + half) / length)


class Rectangle(NamedTuple):
    centre: Point
    width: float
    depth: float

    @property
    def corners(self) -> list[Point]:
        x, y = self.centre
        return [(x + i * self.width / 2, y + j * self.depth / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def distance_to(self, point: Point) -> float:
        across, along = abs(point[0] - self.centre[0]), abs(point[1] - self.centre[1])
        return hypot(max(0, across - self.width / 2), max(0, along - self.depth / 2))

    def span(self, start: Point, end: Point) -> Span | None:
        first, last = 0.0, 1.0
        for axis, size in enumerate((self.width, self.depth)):
            offset, step, half = self.centre[axis] - start[axis], end[axis] - start[axis], size / 2 + TOUCH
            if step:
                near, far = sorted(((offset - half) / step, (offset + half) / step))
                first, last = max(first, near), min(last, far)
            elif abs(offset) > half:
                return None
        return _clipped(first, last)


Shape = Circle | Rectangle


def _clipped(first: float, last: float) -> Span | None:
    first, last = max(0, first), min(1, last)
    return (first, last) if first <= last else None


def base(at: Point, millimetres: Number) -> Circle:
    return Circle(at, millimetres * MM / 2)


def footprint(scenery: Scenery) -> Shape:
    return Rectangle(scenery.at, *scenery.size) if scenery.size else Circle(scenery.at, (scenery.diameter or 0) / 2)


def along(start: Point, end: Point, fraction: float) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def bearing(start: Point, end: Point) -> float:
    """Degrees counter-clockwise from +x, from 0 up to 360."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def gap(circle: Circle, other: Shape) -> float:
    """The distance edge to edge; 0 if they overlap."""
    return max(0, other.distance_to(circle.centre) - circle.radius)


def touches(circle: Circle, other: Shape) -> bool:
    return gap(circle, other) <= TOUCH


def line_meets(start: Point, end: Point, shape: Shape) -> bool:
    return shape.span(start, end) is not None


def any_line_meets(one: Circle, other: Circle, shape: Shape) -> bool:
    """Whether some line from the one base to the other meets the shape."""

    def clearance(fraction: float) -> float:
        radius = one.radius + (other.radius - one.radius) * fraction
        return shape.distance_to(along(one.centre, other.centre, fraction)) - radius

    low, high = 0.0, 1.0
    for _ in range(80):  # the clearance is convex, so this closes in on its least value
        third = (high - low) / 3
        low, high = (low, high - third) if clearance(low + third) < clearance(high - third) else (low + third, high)
    return clearance(low) <= TOUCH


def all_lines_meet(one: Circle, other: Circle, shapes: Iterable[Shape]) -> bool:
    """Whether the shapes, between them, cut every line from the one base to the other."""
    return next(clear_lines(one, other, shapes), None) is None


def clear_lines(one: Circle, other: Circle, shapes: Iterable[Shape]) -> Iterator[tuple[Point, Point]]:
    """Lines from the one base to the other that meet no shape: at least one, if any exists.

    A clear line can be slid and turned until it grazes two things, so only such lines need be tried.
    """
    shapes = list(shapes)
    if not any(line_meets(one.centre, other.centre, shape) for shape in shapes):
        yield one.centre, other.centre
    shapes = [shape for shape in shapes if any_line_meets(one, other, shape)]
    grazed = [one, other, *(edge for shape in shapes for edge in _edges(shape, (one, other)))]
    reach = max(dist(one.centre, edge.centre) + edge.radius for edge in grazed) * 2 + 1
    for start, end in (line for pair in combinations(grazed, 2) for line in _tangents(*pair, reach)):
        if (here := one.span(start, end)) and (there := other.span(start, end)):
            for leaves, arrives in product(here, there):
                line = _inside(one, along(start, end, leaves)), _inside(other, along(start, end, arrives))
                if not any(line_meets(*line, shape) for shape in shapes):
                    yield line


def _inside(circle: Circle, on_rim: Point) -> Point:
    """Drawn in by more than rounding can have put it out."""
    return along(circle.centre, on_rim, 1 - 10 * TOUCH / circle.radius) if circle.radius else circle.centre


def _edges(shape: Shape, bases: Sequence[Circle]) -> Iterator[Circle]:
    """What a line can graze just outside a shape: its rim or its corners, and where it crosses a base's rim."""
    if isinstance(shape, Circle):
        yield (rim := Circle(shape.centre, shape.radius + _HAIR))
        for centre, radius in bases:
            apart = dist(centre, rim.centre)
            if apart and radius and abs(cosine := (apart**2 + radius**2 - rim.radius**2) / (2 * apart * radius)) <= 1:
                yield from (Circle(_on_rim(Circle(centre, radius), way)) for way in _turned(centre, rim.centre, cosine))
        return
    corners = Rectangle(shape.centre, shape.width + 2 * _HAIR, shape.depth + 2 * _HAIR).corners
    yield from map(Circle, corners)
    for side, circle in product(zip(corners, [*corners[1:], corners[0]], strict=True), bases):
        yield from (Circle(along(*side, fraction)) for fraction in circle.span(*side) or ())


def _tangents(one: Circle, other: Circle, reach: float) -> Iterator[tuple[Point, Point]]:
    apart = dist(one.centre, other.centre)
    for offset in one.radius - other.radius, one.radius + other.radius:
        if apart and abs(offset) <= apart:
            for normal in _turned(one.centre, other.centre, offset / apart):
                (x, y), dx, dy = _on_rim(one, normal), -sin(normal) * reach, cos(normal) * reach
                yield (x - dx, y - dy), (x + dx, y + dy)


def _turned(start: Point, end: Point, cosine: float) -> tuple[float, float]:
    """The two directions, in radians, whose angle to a segment has that cosine."""
    heading = atan2(end[1] - start[1], end[0] - start[0])
    return heading + acos(cosine), heading - acos(cosine)


def _on_rim(circle: Circle, radians: float) -> Point:
    return circle.centre[0] + circle.radius * cos(radians), circle.centre[1] + circle.radius * sin(radians)


def entry(mover: Circle, end: Point, circle: Circle) -> float | None:
    """How far along a straight move a base first touches a circle. None if it never does, or starts there."""
    if touches(mover, circle):
        return None
    span = Circle(circle.centre, circle.radius + mover.radius).span(mover.centre, end)
    return span[0] if span else None
