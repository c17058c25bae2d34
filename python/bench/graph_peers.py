"""Road graphs, given to every contestant as the same three arrays of arcs."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import beeway
import igraph
import numpy as np
import pandana
import pandas as pd
import routingkit_cch as cch
import rustworkx
from race import Query, race
from scipy import sparse
from scipy.sparse import csgraph


class Roads(NamedTuple):
    arcs: Any
    positions: Any

    def nearest_the_middle(self, count: int) -> "Roads":
        """The largest connected part of that many nodes."""
        apart = np.abs(self.positions - np.median(self.positions, axis=0)).sum(axis=1)
        kept = np.sort(apart.argsort()[:count])
        parts = csgraph.connected_components(self.arcs[kept][:, kept])[1]
        kept = kept[parts == np.bincount(parts).argmax()]
        return Roads(self.arcs[kept][:, kept], self.positions[kept])


def new_york() -> Roads:
    stem = Path(os.environ["BEEWAY_DATA"]) / "graphs/USA-road-d.NY"
    table = pd.read_csv(f"{stem}.gr.gz", sep=" ", skiprows=7, header=None, usecols=[1, 2, 3])
    tails, heads, weights = table.groupby([1, 2]).min().reset_index().to_numpy().T
    places = pd.read_csv(f"{stem}.co.gz", sep=" ", skiprows=7, header=None, usecols=[2, 3])
    ends = (tails - 1).astype(np.int32), (heads - 1).astype(np.int32)
    return Roads(sparse.csr_array((weights.astype(float), ends)), places.to_numpy() / 1e6)


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """Pandana's C++ prints its progress."""
    kept = os.dup(1)
    with tempfile.TemporaryFile() as sink:
        os.dup2(sink.fileno(), 1)
        yield
    os.dup2(kept, 1)
    os.close(kept)


def plain_peers(roads: Roads) -> dict[str, Any]:
    arcs = roads.arcs.tocoo()

    def with_scipy() -> Query:
        def query(a: int, b: int) -> list[int]:
            previous = csgraph.dijkstra(roads.arcs, indices=a, return_predecessors=True)[1]
            path = [b]
            while path[-1] != a:
                path.append(previous[path[-1]])
            return path[::-1]

        return query

    def with_rustworkx() -> Query:
        graph = rustworkx.PyDiGraph()
        columns = arcs.row.tolist(), arcs.col.tolist(), arcs.data.tolist()
        graph.extend_from_weighted_edge_list(list(zip(*columns, strict=True)))
        return lambda a, b: rustworkx.dijkstra_shortest_paths(graph, a, b, weight_fn=float)[b]

    def with_igraph() -> Query:
        graph = igraph.Graph(edges=np.column_stack([arcs.row, arcs.col]), directed=True)
        weights = arcs.data.tolist()
        return lambda a, b: graph.get_shortest_path(a, b, weights=weights)

    return {"SciPy": with_scipy, "rustworkx": with_rustworkx, "igraph": with_igraph}


def indexed_peers(roads: Roads) -> dict[str, Any]:
    arcs = roads.arcs.tocoo()
    x, y = roads.positions.T

    def with_pandana() -> Query:
        ends = pd.Series(arcs.row), pd.Series(arcs.col)
        with silenced():
            weights = pd.DataFrame({"weight": arcs.data})
            network = pandana.Network(pd.Series(x), pd.Series(y), *ends, weights, twoway=False)
        return network.shortest_path

    def with_cch() -> Query:
        tails, heads = arcs.row.tolist(), arcs.col.tolist()
        order = cch.compute_order_inertial(len(x), tails, heads, y.tolist(), x.tolist())
        metric = cch.CCHMetric(cch.CCH(order, tails, heads, False), arcs.data.astype(int).tolist())
        search = cch.CCHQuery(metric)
        return lambda a, b: search.run(a, b).node_path

    return {"pandana": with_pandana, "routingkit-cch": with_cch}


def race_on(roads: Roads, with_index: bool) -> None:
    def ours() -> Query:
        graph = beeway.Graph(roads.arcs)
        if with_index:
            graph.index()
        return lambda a, b: graph.route(a, b).path

    def cost_of(_: str, path: Any) -> float:
        nodes = np.asarray(list(path))
        return float(roads.arcs[nodes[:-1], nodes[1:]].sum())

    count = len(roads.positions)
    ends = np.random.default_rng(1).integers(count, size=(1100, 2)).tolist()
    pairs = [(a, b) for a, b in ends if a != b][:1000]
    title = f"Roads, {count:,} nodes" + (", with an index" if with_index else "")
    race(title, ours, (indexed_peers if with_index else plain_peers)(roads), pairs, cost_of)


def run(with_index: bool) -> None:
    roads = new_york()
    race_on(roads.nearest_the_middle(2500), with_index)
    race_on(roads, with_index)
