"""Batches and matrices on a Dask cluster. It needs the `dask` extra.

    with distributed.Client("scheduler:8786"):
        costs = beeway.dask.matrix(roads, depots, shops)
        nearest_depot = costs.argmin(axis=0).compute()

The scheduler keeps the map and gives it once to each worker, also to one that joins or restarts
later. Tasks carry only their places, so a lost block is simply computed again.
"""

from __future__ import annotations

import functools
import hashlib
import pickle
from typing import Any

import dask.array
import distributed
import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats
from ._map import Map
from ._options import Spelled

_PREFIX = "beeway-map-"


class _HeldMap(distributed.WorkerPlugin):
    idempotent = True  # Registering the same map again sends nothing to the workers.

    def __init__(self, beeway_map: Map) -> None:
        self._pickled = pickle.dumps(beeway_map)
        self.name = _PREFIX + hashlib.sha256(self._pickled).hexdigest()

    def setup(self, worker: distributed.Worker) -> None:
        self.map: Map = pickle.loads(self._pickled)
        self._pickled = b""


def _send(beeway_map: Map, client: Any) -> str:
    held = _HeldMap(beeway_map)
    (client or distributed.get_client()).register_plugin(held)
    return str(held.name)


def _held(name: str) -> Map:
    held = distributed.get_worker().plugins[name]
    assert isinstance(held, _HeldMap)
    return held.map


# Dask gives a worker as many tasks as it has threads, so each task takes one.
def _matrix_block(name: str, spelled: Spelled, rows: Any, columns: Any) -> Floats:
    return _held(name)._matrix(rows, columns, 1, False, spelled)


def _costs_block(name: str, spelled: Spelled, starts: Any, goals: Any) -> Floats:
    return _held(name)._native.costs(starts, goals, 1, None, spelled)


def _in_blocks(places: NDArray[Any], size: int, axis: str) -> tuple[Any, str]:
    if size < 1:
        raise ValueError(f"`block` must be positive, found {size}")
    chunks = (size, -1)[: places.ndim]
    blocks = dask.array.from_array(places, chunks=chunks)  # type: ignore[no-untyped-call]
    return blocks, (axis + "k")[: places.ndim]


def _over_blocks(task: Any, axes: str, *blocks: Any) -> Any:
    meta = np.empty((0,) * len(axes))
    return dask.array.blockwise(task, axes, *blocks, meta=meta, concatenate=True)  # type: ignore[no-untyped-call]


def matrix(
    beeway_map: Map,
    origins: Any,
    destinations: Any,
    *,
    block: tuple[int, int] = (2000, 8000),
    client: Any = None,
    **options: Any,
) -> Any:
    """`Map.matrix` as a Dask array, in blocks of so many origins and destinations."""
    rows = _in_blocks(beeway_map._places(origins), block[0], "i")
    columns = _in_blocks(beeway_map._places(destinations), block[1], "j")
    task = functools.partial(_matrix_block, _send(beeway_map, client), beeway_map._spell(options))
    return _over_blocks(task, "ij", *rows, *columns)


def costs(
    beeway_map: Map,
    starts: Any,
    goals: Any,
    *,
    block: int = 20_000,
    client: Any = None,
    **options: Any,
) -> Any:
    """`Map.costs` as a Dask array, in blocks of so many queries."""
    first, second = beeway_map._pairs(starts, goals)
    if len(first) != len(second):
        raise ValueError(f"there are {len(first)} starts and {len(second)} goals")
    task = functools.partial(_costs_block, _send(beeway_map, client), beeway_map._spell(options))
    return _over_blocks(task, "i", *_in_blocks(first, block, "i"), *_in_blocks(second, block, "i"))


def release(beeway_map: Map, client: Any = None) -> None:
    """Frees a map on the cluster. Arrays that use it can no longer be computed."""
    (client or distributed.get_client()).unregister_worker_plugin(_HeldMap(beeway_map).name)
