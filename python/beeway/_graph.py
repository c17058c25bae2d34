"""Graphs, from whatever people hold them in."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Floats, floats, indices, numbers
from ._map import Map
from ._options import Spelled, spell, take_defaults


class _Arcs(NamedTuple):
    labels: tuple[Hashable, ...] | None
    tails: Any
    heads: Any
    weights: Any
    directed: bool
    nodes: int = 0


def _from_mapping(data: Mapping[Any, Any], weight: str | None, is_multigraph: bool) -> _Arcs:
    adjacency = data if isinstance(data, dict) else dict(data)
    return _Arcs(*_native.arcs_of(adjacency, weight, is_multigraph), directed=True)


def _check_square(matrix: Any) -> None:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, found {matrix.shape}")


def _sparse_rows(matrix: Any) -> tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]:
    _check_square(matrix)
    rows = matrix.tocsr()
    first, heads = (
        array.view(np.uint32) if array.dtype == np.int32 else indices(array, "nodes")
        for array in (rows.indptr, rows.indices)
    )
    return first, heads, floats(rows.data, "weights")


def _from_matrix(matrix: Any) -> _Arcs:
    if hasattr(matrix, "tocsr"):
        first, heads, weights = _sparse_rows(matrix)
        tails = np.arange(len(first) - 1).repeat(np.diff(first))
        return _Arcs(None, tails, heads, weights, True, len(first) - 1)
    _check_square(matrix)
    dense = numbers(np.ma.filled(matrix, 0), "weights")
    rows, columns = dense.nonzero()
    return _Arcs(None, rows, columns, dense[rows, columns], True, len(dense))


def _from_frame(frame: Any, columns: Spelled) -> _Arcs:
    import pandas  # type: ignore[import-untyped]

    if len(frame.index.names) > 1:  # OSMnx keeps the ends in the index.
        frame = frame.reset_index()
    start, end, weight = _native.edge_columns([str(name) for name in frame.columns], columns)
    codes, labels = pandas.concat([frame.iloc[:, start], frame.iloc[:, end]]).factorize()
    if (codes < 0).any():
        raise ValueError(f"row {int(np.argmin(codes)) % len(frame)} lacks an end")
    weights = np.ones(len(frame)) if weight is None else frame.iloc[:, weight]
    return _Arcs(tuple(labels.tolist()), codes[: len(frame)], codes[len(frame) :], weights, False)


def _from_edges(edges: Iterable[Sequence[Any]]) -> _Arcs:
    rows = list(edges)
    if any(isinstance(row, str) or len(row) not in (2, 3) for row in rows):
        raise ValueError("an edge is (from, to) or (from, to, weight); give a matrix as an array")
    is_square = all(isinstance(row, list) and len(row) == len(rows) for row in rows)
    if rows and is_square and not isinstance(rows[0][0], str):
        raise ValueError("this could be edges or a matrix; give tuples for edges, or an array")
    labels: dict[Hashable, int] = {}
    ends = [labels.setdefault(node, len(labels)) for row in rows for node in row[:2]]
    weights = [row[2] if len(row) == 3 else 1 for row in rows]
    return _Arcs(tuple(labels), ends[::2], ends[1::2], weights, directed=False)


def _node_positions(graph: Any) -> list[Any] | None:
    """Where OSMnx and NetworkX's generators put them."""
    try:
        return [at["pos"] if "pos" in at else (at["x"], at["y"]) for _, at in graph.nodes.data()]
    except KeyError:
        return None


class Graph(Map):
    """A weighted graph, from any of these:

    - a dictionary `{node: {neighbour: weight}}` or `{node: [neighbour]}`, which is directed;
    - a NetworkX or OSMnx graph, whose `weight` attribute may be named;
    - a SciPy sparse matrix, or a square array in which 0 is no arc, with nodes from 0;
    - a data frame of edges, or a list of `(from, to, weight)`, undirected unless `directed`.

    Nodes may be any hashable values. `positions` is a dictionary from node to `(x, y)`, or an
    array in the order of `nodes`; they speed up routes, and cannot make one wrong.

    >>> roads = Graph([("hut", "lake", 2.5), ("lake", "peak", 4)])
    >>> roads.route("peak", "hut").path
    ['peak', 'lake', 'hut']
    """

    __slots__ = ()

    def __init__(
        self,
        data: Any,
        *,
        directed: bool | None = None,
        weight: str | None = None,
        from_column: str | None = None,
        to_column: str | None = None,
        positions: Any = None,
        lon_lat: bool = False,
        **options: Any,
    ) -> None:
        defaults = take_defaults(options)
        if options:
            raise TypeError(f"`{next(iter(options))}` is not an option of a graph or its queries")
        is_plain = directed is not False and positions is None and weight is None
        if is_plain and hasattr(data, "tocsr"):
            super().__init__(_native.graph_of_rows(*_sparse_rows(data)), None, defaults)
            return
        if hasattr(data, "is_multigraph"):
            arcs = _from_mapping(dict(data.adjacency()), weight, data.is_multigraph())
            if (
                positions is None
                and (found := _node_positions(data))
                and np.shape(found[0]) == (2,)
            ):
                positions = found
                lon_lat = str(data.graph.get("crs")).lower() == "epsg:4326"
        elif isinstance(data, Mapping):
            arcs = _from_mapping(data, weight, is_multigraph=False)
        elif hasattr(data, "iloc"):
            columns = {"weight": weight, "from_column": from_column, "to_column": to_column}
            arcs = _from_frame(data, spell(columns))
        elif weight or from_column or to_column:
            raise ValueError(
                "only dictionaries, NetworkX graphs and data frames have named weights"
            )
        elif hasattr(data, "ndim"):
            arcs = _from_matrix(data)
        elif isinstance(data, Iterable) and not isinstance(data, (str, bytes)):
            arcs = _from_edges(data)
        else:
            raise TypeError(
                f"a graph cannot be made from {type(data).__name__}; for a file use load"
            )
        native = _native.graph(
            arcs.nodes,
            arcs.labels,
            indices(arcs.tails, "nodes"),
            indices(arcs.heads, "nodes"),
            floats(arcs.weights, "weights"),
            arcs.directed if directed is None else directed,
            _ordered(positions, arcs.labels or range(arcs.nodes)),
            lon_lat,
        )
        super().__init__(native, None, defaults)

    @property
    def nodes(self) -> list[Any]:
        """In the order of `field`."""
        return self._native.nodes()

    def _is_one_node(self, places: Any) -> bool:
        if isinstance(places, tuple) and self._native.labels is not None:
            try:
                self._native.node_numbers([places])
            except (ValueError, TypeError):
                return False
            return True
        return isinstance(places, (str, bytes)) or not isinstance(places, Iterable)

    def _places(self, places: Any) -> NDArray[Any]:
        if self._is_one_node(places):
            places = [places]
        return self._native.node_numbers(places.tolist() if hasattr(places, "tolist") else places)

    def _spell(self, options: dict[str, Any]) -> Spelled:
        options = self._defaults | options
        blocked = options.get("blocked")
        if blocked is None:
            return spell(options)
        return spell({**options, "blocked": self._native.names(self._places(blocked))})


def _ordered(positions: Any, nodes: Iterable[Hashable]) -> Floats | None:
    if isinstance(positions, Mapping):
        try:
            positions = [positions[node] for node in nodes]
        except KeyError as error:
            raise ValueError(f"the node {error} has no position") from None
    if positions is None:
        return None
    array = floats(positions, "positions")
    if array.ndim != 2:
        raise ValueError(f"positions must have the shape (n, 2), found {array.shape}")
    return array
