"""Anything with `__geo_interface__`, as the GeoJSON that the engine reads."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._options import spell

Features = list[Mapping[str, Any]]
DEGREES = "EPSG:4326"


def crs_of(shapes: Any) -> Any:
    """A GeoJSON dictionary is in degrees; any other geometry has only the CRS that it carries."""
    if isinstance(shapes, Mapping):
        return shapes.get("crs", {}).get("properties", {}).get("name", DEGREES)
    return getattr(shapes, "crs", None)


def features_of(shapes: Any, crs: Any) -> Features:
    if hasattr(shapes, "to_crs") and shapes.crs is not None:
        shapes = shapes.to_crs(crs)
    shapes = getattr(shapes, "__geo_interface__", shapes)
    if isinstance(shapes, Mapping):
        if shapes.get("type") == "FeatureCollection":
            return list(shapes["features"])
        is_feature = shapes.get("type") == "Feature"
        return [shapes if is_feature else {"type": "Feature", "properties": {}, "geometry": shapes}]
    if not isinstance(shapes, Iterable) or isinstance(shapes, (str, bytes)):
        raise TypeError(f"{type(shapes).__name__} is no geometry, and no list of them or of rings")
    return [feature for shape in shapes for feature in _features_of_item(shape, crs)]


def _features_of_item(shape: Any, crs: Any) -> Features:
    if isinstance(shape, (list, tuple, np.ndarray)):
        shape = {"type": "Polygon", "coordinates": [shape]}
    return features_of(shape, crs)


def working_crs(crs: Any) -> Any:
    """Longitude and latitude on any datum are routed on WGS84."""
    return DEGREES if getattr(crs, "is_geographic", False) else crs


def _crs_name(crs: Any) -> str:
    if hasattr(crs, "to_authority"):
        return ":".join(crs.to_authority() or ["planar"])
    return f"EPSG:{crs}" if isinstance(crs, int) else str(crs or "planar")


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def load_features(features: Features, crs: Any, options: dict[str, Any]) -> _native.Map:
    collection: dict[str, Any] = {"type": "FeatureCollection", "features": features}
    if _crs_name(crs) != DEGREES:
        collection["crs"] = {"type": "name", "properties": {"name": _crs_name(crs)}}
    text = json.dumps(collection, default=_plain)
    return _native.load_bytes("shapes.geojson", text.encode(), spell(options))
