"""Maps from files."""

from __future__ import annotations

import os
from typing import Any

from . import _native
from ._geojson import crs_of, features_of, load_features, working_crs
from ._graph import Graph
from ._grid import Grid
from ._map import Map
from ._options import spell, take_defaults
from ._shapes import Polygons, Surface


def _class_for(native: _native.Map) -> type[Map]:
    if native.is_grid:
        return Grid
    if native.is_polygons:
        return Polygons
    return {0: Graph, 3: Surface}.get(native.dimensions, Map)


def load(source: Any, **options: Any) -> Any:
    """Reads any file that the command reads, with its options as keywords.

    `source` may also be GeoJSON as a dictionary, or anything with `__geo_interface__`. The result
    is a `Grid`, a `Graph`, `Polygons`, a `Surface` or another `Map`.

    >>> load("examples/maps/trails.csv").route("hut", "peak").cost
    6.7
    """
    crs = None
    defaults = take_defaults(options)
    if isinstance(source, (str, bytes, os.PathLike)):
        native = _native.load(source, spell(options))
    else:
        crs = working_crs(crs_of(source))
        native = load_features(features_of(source, crs), crs, options)
    loaded = object.__new__(_class_for(native))
    Map.__init__(loaded, native, crs, defaults)
    return loaded
