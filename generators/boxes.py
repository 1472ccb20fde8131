"""Axis-parallel boxes (x1, y1, x2, y2) in continuous coordinates: a width is x2 − x1."""

from fractions import Fraction

Length = int | Fraction
Corners = tuple[Length, Length, Length, Length]


def sides(box: Corners) -> tuple[Length, Length]:
    x1, y1, x2, y2 = box
    return x2 - x1, y2 - y1


def area(box: Corners) -> Length:
    width, height = sides(box)
    return width * height


def overlap(a: Corners, b: Corners) -> Corners:
    """The box that both cover. It has no width or no height if they do not meet."""
    x1, y1 = max(a[0], b[0]), max(a[1], b[1])
    return x1, y1, max(x1, min(a[2], b[2])), max(y1, min(a[3], b[3]))


def hull(a: Corners, b: Corners) -> Corners:
    """The smallest box that covers both."""
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def intersection(a: Corners, b: Corners) -> Length:
    return area(overlap(a, b))


def union(a: Corners, b: Corners) -> Length:
    return area(a) + area(b) - intersection(a, b)


def iou(a: Corners, b: Corners) -> Fraction:
    return Fraction(intersection(a, b), union(a, b))
