"""The package beside its peers. Arguments choose among grids, graphs, index, calls and blocks."""

import os
import sys
import time
import timeit

import beeway
import graph_peers
import grid_peers
import numpy as np


def call_overhead() -> None:
    grid = beeway.Grid(walkable=np.ones((64, 64)))
    graph = beeway.Graph({"a": {"b": 1}})
    for name, call in {
        "Grid.route": lambda: grid.route((3, 4), (4, 4)),
        "Graph.route": lambda: graph.route("a", "b"),
    }.items():
        seconds = min(timeit.repeat(call, number=20_000, repeat=5)) / 20_000
        print(f"\n`{name}` of one step, search included: {seconds * 1e6:.2f} µs")


def block_time() -> None:
    graph = beeway.Graph(graph_peers.new_york().arcs).index()
    nodes = np.random.default_rng(1).integers(len(graph.nodes), size=10_000)
    start = time.perf_counter()
    graph.matrix(nodes[:2000], nodes[2000:], threads=1)
    seconds = time.perf_counter() - start
    hours = seconds * 1e12 / (2000 * 8000) / 3600
    print(f"\nA 2000 × 8000 block on New York, one thread: {seconds:.2f} s")
    print(f"A million by a million at that rate: {hours:.1f} core-hours")


if __name__ == "__main__":
    on_roads = ["graphs", "index", "blocks"] if "BEEWAY_DATA" in os.environ else []
    jobs = {
        "grids": grid_peers.run,
        "graphs": lambda: graph_peers.run(with_index=False),
        "index": lambda: graph_peers.run(with_index=True),
        "blocks": block_time,
        "calls": call_overhead,
    }
    print(
        "\n## Python\n\n| input | build and 1 query | build and 1,000 | notes |\n|---|---|---|---|"
    )
    for job in sys.argv[1:] or ["grids", *on_roads, "calls"]:
        jobs[job]()
