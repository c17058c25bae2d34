"""The honeycomb whose cells are numbered outward from 1.

Each function takes one cell or an array of any shape, and is exact up to 2**63 - 1.

>>> distance(11, 17)
4
>>> distance([2, 6, 5], [9, 19, 11]).tolist()
[1, 2, 3]
>>> route(11, 17).path
[11, 3, 1, 6, 17]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import floats, numbers

_MAX_CELL = 2**63 - 1


class Ring(NamedTuple):
    first: int
    last: int
    size: int
    side: int
    """The cells along one side, both corners included."""


@dataclass(frozen=True)
class Route:
    status: str
    cost: float
    path: list[int]

    def __bool__(self) -> bool:
        return self.status == "ok"


def _whole(values: ArrayLike, what: str, least: int) -> NDArray[Any]:
    array = numbers(values, what)
    is_exact = array.dtype.kind != "f" or np.all((array == np.floor(array)) & (abs(array) < 2**53))
    if array.size and not (is_exact and least <= int(array.min()) <= int(array.max()) <= _MAX_CELL):
        raise ValueError(f"{what} must be whole numbers from {least} to {_MAX_CELL}")
    return array.astype(np.uint64 if least > 0 else np.int64, copy=False)


def _for_cells(
    function: Callable[[Any, float], NDArray[Any]],
    cells: ArrayLike,
    shape: tuple[int, ...],
    radius: float = 1,
) -> Any:
    array = _whole(cells, "cells", 1)
    answers = function(array.ravel(), radius).reshape(array.shape + shape)
    return answers.item() if answers.ndim == 0 else answers


def _for_pairs(
    function: Callable[[Any, float], NDArray[Any]], pairs: NDArray[Any], radius: float = 1
) -> Any:
    if pairs.shape[-1:] != (2,):
        raise ValueError(f"the last axis must have 2 numbers, found the shape {pairs.shape}")
    answers = function(np.ascontiguousarray(pairs).reshape(-1, 2), radius).reshape(pairs.shape[:-1])
    return answers.item() if answers.ndim == 0 else answers


def distance(start: ArrayLike, goal: ArrayLike) -> Any:
    """The number of steps. Arrays broadcast against each other."""
    if type(start) is int and type(goal) is int and 0 < start <= _MAX_CELL >= goal > 0:
        return _native.spiral_distance(start, goal)
    ends = np.broadcast_arrays(_whole(start, "cells", 1), _whole(goal, "cells", 1))
    steps = _for_pairs(_native.spiral_distances, np.stack(ends, axis=-1))
    return steps if isinstance(steps, int) else steps.view(np.int64)


def route(start: int, goal: int, *, blocked: Iterable[int] = (), cost_only: bool = False) -> Route:
    """A shortest route that avoids the `blocked` cells.

    >>> route(11, 17, blocked=[1, 6]).cost
    5.0
    """
    first, last, *avoided = _whole([start, goal, *blocked], "cells", 1).tolist()
    return Route(*_native.spiral_route(first, last, avoided, cost_only))


def to_hex(cells: ArrayLike) -> Any:
    """Axial coordinates.

    >>> to_hex(8).tolist()
    [-1, -1]
    """
    return _for_cells(_native.spiral_coordinates, cells, (2,))


def from_hex(coordinates: ArrayLike) -> Any:
    """The cell at axial coordinates `(q, r)`."""
    return _for_pairs(_native.spiral_numbers, _whole(coordinates, "coordinates", -_MAX_CELL))


def neighbours(cells: ArrayLike) -> Any:
    """The six cells round each, clockwise from the top."""
    return _for_cells(_native.spiral_neighbours, cells, (6,))


def ring_of(cells: ArrayLike) -> Any:
    """The number of steps from cell 1."""
    return _for_cells(_native.spiral_rings, cells, ())


def ring(index: int) -> Ring:
    """The ring that lies `index` steps from cell 1.

    >>> ring(2)
    Ring(first=8, last=19, size=12, side=3)
    """
    return Ring(*_native.spiral_ring(index))


def cell_at(points: ArrayLike, radius: float = 1) -> Any:
    """The cell that holds `(x, y)`, with cell 1 at the origin and y upward.

    >>> cell_at((900, 40), radius=500)
    3
    """
    return _for_pairs(_native.spiral_cells_at, floats(points, "points"), radius)


def centre(cells: ArrayLike, radius: float = 1) -> Any:
    """The point in the middle of each cell."""
    return _for_cells(_native.spiral_centres, cells, (2,), radius)


def outline(cells: ArrayLike, radius: float = 1) -> Any:
    """The six corners of each cell, clockwise."""
    return _for_cells(_native.spiral_outlines, cells, (6, 2), radius)
