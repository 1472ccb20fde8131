"""Matrices and vectors. A vector is a column."""

from baitap.messages import tr
from baitap.variants.onefile.arithmetic import power, require_equal_lengths
from baitap.variants.onefile.library import parameters
from baitap.variants.onefile.library.elementary import sqrt
from baitap.variants.onefile.library.lists import element_at, sorted_
from baitap.variants.onefile.library.parameters import (
    AnyMatrix,
    Anything,
    Count,
    Elements,
    Square,
    Symbolic,
    Unknown,
    Whole,
    one_or_many,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import (
    MAX_MATRIX_SIDE,
    Value,
    is_number,
    out_of_range,
    require_at_most,
    settled,
)


@offered()
def matrix(*rows: Anything) -> Value:
    return parameters.matrix(rows[0] if len(rows) == 1 else rows)


@offered()
def vector(*entries: Anything) -> Value:
    return parameters.matrix(tuple(map(parameters.expression, one_or_many(entries))))


@offered()
def identity(n: Count) -> Value:
    require_at_most(n, MAX_MATRIX_SIDE)
    return diagonal(*[1] * n)


@offered()
def diagonal(*entries: Anything) -> Value:
    listed = one_or_many(entries)
    require_at_most(size := len(listed), MAX_MATRIX_SIDE)
    return matrix(tuple((0,) * n + (e,) + (0,) * (size - n - 1) for n, e in enumerate(listed)))


@offered()
def rows(a: AnyMatrix) -> Value:
    return a.tolist()


@offered()
def column(a: AnyMatrix, j: Whole) -> Value:
    return vector(element_at(settled(a.T.tolist()), j))


@offered()
def transpose(a: AnyMatrix) -> Value:
    return a.T


@offered()
def det(a: Square) -> Value:
    return a.det()


@offered()
def trace(a: Square) -> Value:
    return a.trace()


@offered()
def rank(a: AnyMatrix) -> Value:
    return a.rank(simplify=True)


@offered()
def inverse(a: Square) -> Value:
    if a.det() == 0:
        raise out_of_range(tr("the matrix has no inverse: its determinant is 0"))
    return power(a, -1)


@offered()
def rref(a: AnyMatrix) -> Value:
    return a.rref(simplify=True, pivots=False)


@offered()
def null_space(a: AnyMatrix) -> Value:
    return a.nullspace(simplify=True)


@offered()
def eigenvalues(a: Square) -> Value:
    """Rising, each as often as it is a root."""
    values = settled(a.eigenvals(multiple=True))
    return sorted_(values) if all(map(is_number, values)) else values


@offered()
def cholesky(a: Square) -> Value:
    if not (a.is_symmetric() and a.is_positive_definite):
        raise out_of_range(tr("the matrix is not symmetric and positive definite"))
    return a.cholesky()


@offered()
def dot(u: Elements, v: Elements) -> Value:
    require_equal_lengths(u, v)
    return vector(u).dot(vector(v))


@offered()
def cross(u: Elements, v: Elements) -> Value:
    return vector(u).cross(vector(v))


@offered()
def norm(v: Elements) -> Value:
    return sqrt(settled(dot(v, v)))


@offered()
def gradient(f: Symbolic, *variables: Unknown) -> Value:
    return vector(tuple(f.diff(x) for x in variables))


@offered()
def hessian(f: Symbolic, *variables: Unknown) -> Value:
    return matrix(tuple(tuple(f.diff(x, y) for y in variables) for x in variables))
