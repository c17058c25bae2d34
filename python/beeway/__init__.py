"""Exact shortest routes on hexagons, grids, polygons, surfaces and graphs.

>>> import beeway
>>> beeway.Grid(walkable=[[1, 0, 1], [1, 1, 1]], moves=4).route((0, 0), (2, 0)).cost
4.0
>>> beeway.Graph({"A": {"B": 1.5}, "B": {}}).route("A", "B").path
['A', 'B']
>>> beeway.spiral.distance(11, 17)
4

Bad input raises `ValueError` or `TypeError`. Having no route is a status, never an error.
"""

from . import _native, spiral
from ._answers import Reach, Route
from ._graph import Graph
from ._grid import Grid
from ._loading import load
from ._map import Map
from ._options import options
from ._shapes import Polygons, Surface

__version__: str = _native.version

__all__ = [
    "Graph",
    "Grid",
    "Map",
    "Polygons",
    "Reach",
    "Route",
    "Surface",
    "load",
    "options",
    "spiral",
]
