"""Maps on which a route may take any angle: polygons, and surfaces in 3D."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._arrays import floats, indices
from ._geojson import Features, crs_of, features_of, load_features, working_crs
from ._map import Map
from ._options import spell, take_defaults


def _has_points(feature: Any) -> bool:
    geometry = feature["geometry"] or {}
    return len(geometry.get("coordinates", geometry.get("geometries", ()))) > 0


def _as_walls(features: Features) -> Features:
    """A bare list of points is a ring elsewhere, and here a line."""
    lines: Features = []
    for feature in features:
        geometry = feature["geometry"]
        if geometry and geometry["type"] == "Polygon":
            geometry = {"type": "MultiLineString", "coordinates": geometry["coordinates"]}
        lines.append({**feature, "geometry": geometry})
    return lines


class Polygons(Map):
    """The `walkable` ground less the `obstacles`; with no ground given, the whole plane or globe.

    Each of these and `walls` is anything with `__geo_interface__` (Shapely, GeoPandas), GeoJSON as
    a dictionary, or a list of those or of point lists. GeoPandas objects are read in their CRS,
    and GeoJSON in degrees. Others are planar, unless `crs="EPSG:4326"` says that they are longitude
    and latitude; costs are then metres. Options include `radius` and `cost_property`.

    >>> field = Polygons(obstacles=[[(1, -4), (4, -4), (4, 4), (1, 4)]])
    >>> field.route((-2, 0), (7, 0)).cost
    13.0
    """

    __slots__ = ()

    def __init__(
        self,
        *,
        obstacles: Any = (),
        walkable: Any = None,
        walls: Any = (),
        crs: Any = None,
        **options: Any,
    ) -> None:
        carried = (crs_of(shapes) for shapes in (obstacles, walkable, walls))
        crs = working_crs(crs or next(filter(None, carried), None))
        ground: Features = [
            {**feature, "properties": {**(feature.get("properties") or {}), "walkable": True}}
            for feature in (() if walkable is None else features_of(walkable, crs))
        ]
        if walkable is not None and not any(map(_has_points, ground)):
            raise ValueError("`walkable` is empty; leave it out to walk everywhere")
        features = ground + features_of(obstacles, crs) + _as_walls(features_of(walls, crs))
        defaults = take_defaults(options)
        super().__init__(
            load_features(features, crs, {"as_": "polygons", **options}), crs, defaults
        )


class Surface(Map):
    """A surface in 3D, on which a route is the shortest along the faces. Places are `(x, y, z)`.

    `vertices` has a row for each, and `faces` a row of indices into it for each face.

    >>> ramp = Surface([(0, 0, 0), (4, 0, 3), (4, 1, 3), (0, 1, 0)], [(0, 1, 2, 3)])
    >>> round(ramp.cost((0, 0, 0), (4, 0, 3)), 9)
    5.0
    """

    __slots__ = ()

    def __init__(self, vertices: ArrayLike, faces: ArrayLike, **options: Any) -> None:
        points, corners = floats(vertices, "`vertices`"), indices(faces, "`faces`")
        if points.ndim != 2 or points.shape[1] != 3 or corners.ndim != 2:
            raise ValueError(
                "`vertices` and `faces` must have the shapes (n, 3) and (m, corners), "
                f"found {points.shape} and {corners.shape}"
            )
        defaults = take_defaults(options)
        super().__init__(_native.surface(points, corners, spell(options)), None, defaults)
