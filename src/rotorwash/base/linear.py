"""Linear equations without BLAS, whose sums come out in a different order on different machines."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def solve(matrix: Matrix, right: Matrix) -> Matrix:
    """X such that matrix × X = right, by Gauss–Jordan elimination. Raises ZeroDivisionError if singular."""
    size = len(matrix)
    rows = np.column_stack((matrix, right))
    for column in range(size):
        pivot = column + int(np.abs(rows[column:, column]).argmax())
        if not abs(rows[pivot, column]) > 1e-200:
            raise ZeroDivisionError("the equations have no single solution")
        chosen = rows[pivot] / rows[pivot, column]
        rows[pivot] = rows[column]
        rows -= rows[:, column, None] * chosen
        rows[column] = chosen
    return rows[:, size:].reshape(right.shape)


def product(left: Matrix, right: Matrix) -> Matrix:
    total = np.zeros((len(left), right.shape[1]))
    for index in range(len(right)):
        total += left[:, index, None] * right[index]
    return total
