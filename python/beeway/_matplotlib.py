"""Paints the engine's scenes on Matplotlib axes."""

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from ._arrays import Floats

_POINTS_PER_PIXEL = 0.55
Extent = tuple[float, float, float, float]


def _closed(ring: Floats) -> Path:
    return Path(np.vstack([ring, ring[:1]]), closed=True)


def to_places(plane: Floats) -> Affine2D:
    """From a scene's coordinates to the map's, given where (1, 0), (0, 1) and (0, 0) lie."""
    return Affine2D.from_values(*(plane[:2] - plane[2]).flat, *plane[2])


def _paint_shape(ax: Any, shape: tuple[Any, ...], y_up: bool, **layer: Any) -> None:
    match shape:
        case "areas", rings, colour if rings:
            path = Path.make_compound_path(*map(_closed, rings))
            ax.add_artist(PathPatch(path, facecolor=colour, linewidth=0, **layer))
        case "lines", lines, colour, width:
            width *= _POINTS_PER_PIXEL
            ax.add_collection(LineCollection(lines, colors=[colour], lw=width, **layer))
        case "dots", centres, colour, radius:
            area = (2 * radius * _POINTS_PER_PIXEL) ** 2
            ax.scatter(*centres.T, s=area, color=colour, linewidths=0, **layer)
        case "label", x, y, text, colour, size:
            style = {"ha": "center", "va": "center", "parse_math": False, "clip_on": True}
            ax.text(x, y, text, color=colour, size=size * _POINTS_PER_PIXEL, **layer, **style)
        case "raster", pixels, extent:
            ax.imshow(pixels, extent=extent, origin="upper" if y_up else "lower", **layer)


def paint(
    ax: Any,
    plane: Floats,
    shapes: list[tuple[Any, ...]],
    extent: Extent,
    y_up: bool,
    x_stretch: float,
) -> Any:
    ax = pyplot.gca() if ax is None else ax
    placed = to_places(plane)
    for number, shape in enumerate(shapes):
        # All below the 2 of Matplotlib's own lines, so that what is plotted later shows.
        _paint_shape(ax, shape, y_up, zorder=number / len(shapes), transform=placed + ax.transData)
    corners = placed.transform(Bbox(np.reshape(extent, (2, 2)).T).corners())
    (left, low), (right, high) = corners.min(axis=0), corners.max(axis=0)
    margin = 0.02 * max(right - left, high - low) or 1
    ax.update_datalim(corners)
    ax.set_xlim(left - margin, right + margin)
    ax.set_ylim((low - margin, high + margin)[:: 1 if y_up else -1])
    ax.set_aspect(1 / x_stretch)
    return ax
