"""Four moves and the cost of the cell entered: the one rule that every peer has."""

from typing import Any

import beeway
import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from race import Query, race
from skimage.graph import MCP
from w9_pathfinding import envs, pf


def race_on(title: str, costs: Any) -> None:
    is_open = np.isfinite(costs)
    is_uniform = costs[is_open].max() == 1

    def ours() -> Query:
        cells = {"walkable": is_open} if is_uniform else {"cost": costs}
        grid = beeway.Grid(**cells, moves=4)
        return lambda a, b: grid.route(a, b).path

    def with_pyastar2d() -> Query:
        weights = costs.astype(np.float32)
        return lambda a, b: pyastar2d.astar_path(weights, a[::-1], b[::-1])

    def with_tcod() -> Query:
        search = tcod.path.AStar(np.where(is_open, costs, 0).astype(np.int8), diagonal=0)
        return lambda a, b: [a[::-1], *search.get_path(a[1], a[0], b[1], b[0])]

    def with_w9() -> Query:
        search = pf.AStar(envs.Grid(np.where(is_open, costs, -1).tolist()))
        return search.find_path

    def with_dijkstra3d() -> Query:
        weights = np.asfortranarray(np.where(is_open, costs, 1e9).T, dtype=np.float32)
        return lambda a, b: dijkstra3d.dijkstra(weights, a, b, connectivity=4, compass=True)

    def with_scikit_image() -> Query:
        search = MCP(costs, fully_connected=False)

        def query(a: Any, b: Any) -> Any:
            search.find_costs([a[::-1]], [b[::-1]])
            return search.traceback(b[::-1])

        return query

    def cost_of(name: str, path: Any) -> float:
        steps = np.asarray(path)[1:, :2]
        rows_first = name in ("pyastar2d", "tcod", "scikit-image")
        return float(costs[tuple((steps if rows_first else steps[:, ::-1]).T)].sum())

    field = beeway.Grid(walkable=is_open, moves=4).field((len(costs) // 2,) * 2)
    connected = np.argwhere(np.isfinite(field))[:, ::-1]
    ends = np.random.default_rng(1).choice(connected, (1000, 2)).tolist()
    peers = {
        "pyastar2d": with_pyastar2d,
        "tcod": with_tcod,
        "w9-pathfinding": with_w9,
        "dijkstra3d": with_dijkstra3d,
        "scikit-image": with_scikit_image,
    }
    race(title, ours, peers, [(tuple(a), tuple(b)) for a, b in ends], cost_of)


def run() -> None:
    random = np.random.default_rng(1)
    for side in (64, 1024):
        walls = np.where(random.random((side, side)) < 0.25, np.inf, 1)
        walls[side // 2] = 1
        race_on(f"Grid {side}², a quarter blocked", walls)
        race_on(f"Grid {side}², costs 1 to 5", random.integers(1, 6, (side, side)).astype(float))
