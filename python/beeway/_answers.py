"""Routes, and what can be reached."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Floats
from ._pictures import Drawable


class Route(Drawable):
    """One route. It is true if its status is "ok", and converts to an array of its path.

    >>> route = beeway.Grid(walkable=[[1, 0, 1]]).route((0, 0), (2, 0))
    >>> bool(route), route.status, route.cost
    (False, 'unreachable', inf)
    """

    __slots__ = ("_path",)
    _shown: _native.Answer
    _path: Any

    def __init__(self, native: _native.Map, answer: _native.Answer) -> None:
        self._native = native
        self._shown = answer

    @property
    def status(self) -> str:
        """One of ok, unreachable, start_blocked, goal_blocked, budget_exceeded and partial."""
        return self._shown.status

    @property
    def cost(self) -> float:
        """`inf` where there is no route."""
        return self._shown.cost

    @property
    def path(self) -> Any:
        """An array with one row a place, or on a graph a list of nodes."""
        if not hasattr(self, "_path"):
            self._path = self._native.path(self._shown)
        return self._path

    @property
    def explored(self) -> Any:
        """The places that the search looked at, if `explored=True` was given."""
        return self._native.explored(self._shown)

    @property
    def facts(self) -> dict[str, Any]:
        """What else the command would print, such as how far an end was moved."""
        return self._native.facts(self._shown)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        lines = [
            line.tolist() * (2 if len(line) == 1 else 1) for line in self._native.lines(self._shown)
        ]
        if len(lines) > 1:
            return {"type": "MultiLineString", "coordinates": lines}
        return {"type": "LineString", "coordinates": lines[0] if lines else []}

    def plot(self, ax: Any = None, *, with_map: bool | None = None, **options: Any) -> Any:
        """Draws on Matplotlib axes and returns them. Axes that hold something get the line alone,
        with `options` as its style, unless `with_map` says otherwise."""
        if ax is None or (not ax.has_data() if with_map is None else with_map):
            return super().plot(ax, **options)
        from ._matplotlib import to_places

        for line in self._native.charted(self._shown):
            ax.plot(*to_places(self._native.plane()).transform(line).T, **options)
        return ax

    def __bool__(self) -> bool:
        return self.status == "ok"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.path, dtype=dtype)

    def __repr__(self) -> str:
        return f"<beeway.Route {self.status}, cost {self.cost}, {len(self.path)} places>"


class Reach(Drawable):
    """Dijkstra's table: `places`, their `costs`, and the `previous` place of each, which for a
    start is itself. On a polygon map the places are corners, and `polygons` is the region."""

    __slots__ = ("costs", "places", "previous")
    _shown: _native.ReachAnswer
    places: Any
    costs: Floats
    previous: Any

    def __init__(self, native: _native.Map, answer: _native.ReachAnswer) -> None:
        self._native = native
        self._shown = answer
        self.places, self.costs, self.previous = native.table(answer)

    @property
    def status(self) -> str:
        """It is start_blocked if any start is, and otherwise ok."""
        return self._shown.status

    @property
    def facts(self) -> dict[str, Any]:
        return self._native.facts(self._shown)

    @property
    def polygons(self) -> list[list[Floats]]:
        """Each is a shell and then its holes."""
        return self._shown.polygons()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        if self._native.dimensions == 0:
            raise AttributeError("the nodes of a graph have no geometry")
        polygons = [
            [[*ring.tolist(), ring[0].tolist()] for ring in rings] for rings in self.polygons
        ]
        if polygons:
            return {"type": "MultiPolygon", "coordinates": polygons}
        return {"type": "MultiPoint", "coordinates": self.places.tolist()}

    def __len__(self) -> int:
        return len(self.costs)

    def __repr__(self) -> str:
        return f"<beeway.Reach {self.status}, {len(self)} places>"
