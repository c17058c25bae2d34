"""Square and hex grids from arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Floats, floats, indices, numbers
from ._map import Map
from ._options import spell, take_defaults

_BOOL, _REAL = np.dtype(bool), np.dtype(float)


def _cells(values: ArrayLike, what: str, masked: float) -> NDArray[Any]:
    array = numbers(values, what)
    if array.ndim != 2:
        raise ValueError(f"{what} must have rows and columns, found the shape {array.shape}")
    return np.where(values.mask, masked, array) if isinstance(values, np.ma.MaskedArray) else array


def _is_ready(values: Any, dtype: np.dtype[Any]) -> TypeGuard[NDArray[Any]]:
    """The usual input skips the conversions, which take as long as making a small grid."""
    return (
        type(values) is np.ndarray
        and values.dtype is dtype
        and values.ndim == 2
        and values.flags.c_contiguous
    )


def _open_cells(walkable: ArrayLike) -> NDArray[np.bool_]:
    if _is_ready(walkable, _BOOL):
        return walkable
    array = _cells(walkable, "`walkable`", masked=False)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError("`walkable` holds NaN, which is neither true nor false")
    return np.ascontiguousarray(array, dtype=bool)


def _entry_costs(cost: ArrayLike, walkable: ArrayLike | None) -> Floats:
    costs = cost if _is_ready(cost, _REAL) else floats(_cells(cost, "`cost`", np.inf), "`cost`")
    if walkable is None:
        return costs
    is_open = _open_cells(walkable)
    if is_open.shape != costs.shape:
        raise ValueError(f"`walkable` has the shape {is_open.shape} and `cost` {costs.shape}")
    return np.where(is_open, costs, np.inf)


class Grid(Map):
    """A square or hex grid. Arrays are `[y, x]` and places are `(x, y)`.

    Give `walkable`, true where a cell is free; or `cost`, the positive cost of entering each cell
    with `inf` for a wall; or both; or `terrain`, each cell's index into `terrain_costs`. Masked
    cells are walls. Options include `moves=4`, `moves="any"`, `hex="odd-r"` and `wrap="x"`.

    >>> grid = Grid(cost=[[1, 9, 1], [1, 1, 1]], moves=4)
    >>> grid.cost((0, 0), (2, 0))
    4.0
    >>> grid.set_cost((1, 0), 0.5)
    >>> grid.cost((0, 0), (2, 0))
    1.5
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        walkable: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        terrain: ArrayLike | None = None,
        terrain_costs: Sequence[float] = (),
        **options: Any,
    ) -> None:
        defaults = take_defaults(options)
        spelled = spell(options)
        if (terrain is None) == (walkable is None and cost is None):
            raise TypeError("give `walkable` or `cost`, or else `terrain`")
        if terrain is not None:
            kinds = indices(_cells(terrain, "`terrain`", len(terrain_costs)), "`terrain`")
            table = floats(terrain_costs, "`terrain_costs`").tolist()
            if np.ma.is_masked(terrain):
                table.append(np.inf)
            if kinds.size and kinds.max() >= min(len(table), 2**16):
                raise ValueError(f"`terrain_costs` has no cost for the terrain {kinds.max()}")
            native = _native.grid_of_terrain(kinds.astype(np.uint16), spelled, table)
        elif cost is not None:
            native = _native.grid_of_costs(_entry_costs(cost, walkable), spelled)
        elif walkable is not None:
            native = _native.grid_of_walkable(_open_cells(walkable), spelled)
        Map.__init__(self, native, None, defaults)

    def set_cost(self, cell: Any, cost: float) -> None:
        """Changes one cell; `inf` makes it a wall. An edit waits for queries in other threads."""
        self._native.set_cost(cell, cost)

    def set_terrain(self, cell: Any, terrain: int) -> None:
        """Changes a cell of a grid that was made from `terrain`."""
        self._native.set_terrain(cell, terrain)

    def set_opaque(self, cell: Any, opaque: bool) -> None:
        """Says whether a cell stops sight. Otherwise walls do, and only they."""
        self._native.set_opaque(cell, opaque)

    def set_edge(
        self,
        cell: Any,
        neighbour: Any,
        *,
        cost: float = 0,
        wall: bool = False,
        one_way: bool = False,
        door: str = "",
    ) -> None:
        """Puts an added cost, a wall, a one-way step or a named door between two cells."""
        self._native.set_edge(cell, neighbour, cost, wall, one_way, door)

    def set_door(self, name: str, *, open: bool) -> None:
        """Opens or shuts every edge of that door."""
        self._native.set_door(name, open)

    def set_link(self, start: Any, end: Any, cost: float) -> None:
        """Adds a one-way jump between any two cells; `inf` removes it."""
        self._native.set_link(start, end, cost)

    def refresh(self) -> None:
        """After many edits, makes routes as quick as on a new grid. Costs are right without it."""
        self._native.refresh()
