"""Paints the engine's scenes on Matplotlib axes."""

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ._arrays import Floats

_POINTS_PER_PIXEL = 0.55
Extent = tuple[float, float, float, float]


def _closed(ring: Floats) -> Path:
    return Path(np.vstack([ring, ring[:1]]), closed=True)


def _paint_shape(ax: Any, shape: tuple[Any, ...], order: float, y_up: bool) -> None:
    match shape:
        case "areas", rings, colour if rings:
            path = Path.make_compound_path(*map(_closed, rings))
            ax.add_artist(PathPatch(path, facecolor=colour, linewidth=0, zorder=order))
        case "lines", lines, colour, width:
            width *= _POINTS_PER_PIXEL
            ax.add_collection(LineCollection(lines, colors=[colour], lw=width, zorder=order))
        case "dots", centres, colour, radius:
            area = (2 * radius * _POINTS_PER_PIXEL) ** 2
            ax.scatter(*centres.T, s=area, color=colour, linewidths=0, zorder=order)
        case "label", x, y, text, colour, size:
            style = {"ha": "center", "va": "center", "parse_math": False, "clip_on": True}
            ax.text(x, y, text, color=colour, size=size * _POINTS_PER_PIXEL, zorder=order, **style)
        case "raster", pixels, extent:
            ax.imshow(pixels, extent=extent, origin="upper" if y_up else "lower", zorder=order)


def paint(
    ax: Any, shapes: list[tuple[Any, ...]], extent: Extent, y_up: bool, x_stretch: float
) -> Any:
    ax = pyplot.gca() if ax is None else ax
    for number, shape in enumerate(shapes):
        # All below the 2 of Matplotlib's own lines, so that what is plotted later shows.
        _paint_shape(ax, shape, number / len(shapes), y_up)
    left, right, low, high = extent
    margin = 0.02 * max(right - left, high - low) or 1
    ax.update_datalim([(left, low), (right, high)])
    ax.set_xlim(left - margin, right + margin)
    ax.set_ylim((low - margin, high + margin)[:: 1 if y_up else -1])
    ax.set_aspect(1 / x_stretch)
    return ax
