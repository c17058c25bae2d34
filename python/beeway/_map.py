"""What every kind of map can do."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import Reach, Route
from ._arrays import Floats, floats
from ._options import Spelled, spell
from ._pictures import Drawable
from ._progress import Progress, callback, thread_count

if TYPE_CHECKING:
    from typing_extensions import Self

_COST, _PATH, _EXPLORED = range(3)


def _detail(cost_only: bool, explored: bool) -> int:
    return _EXPLORED if explored else _COST if cost_only else _PATH


class Map(Drawable):
    """A map of any kind. Make one with `load`, `Grid`, `Graph`, `Polygons` or `Surface`.

    A place is `(x, y)`, `(lon, lat)`, `(x, y, z)` or a node. Every query takes the command's
    options as keywords, such as `budget=10` or `snap=0.5`; `beeway.options()` lists them. Given
    to the map itself, such an option is the default of its queries.

    Threads may share a map, and a query runs without the GIL. A map pickles with its index.
    """

    __slots__ = ("_crs", "_defaults")

    def __init__(
        self, native: _native.Map, crs: Any = None, defaults: dict[str, Any] | None = None
    ) -> None:
        self._native = native
        self._shown = None
        self._crs = crs
        self._defaults = defaults or {}

    def route(
        self,
        start: Any,
        goal: Any,
        *,
        via: Iterable[Any] | None = None,
        cost_only: bool = False,
        explored: bool = False,
        **options: Any,
    ) -> Route:
        """The shortest route, through each place of `via` in turn.

        >>> route = beeway.Grid(walkable=np.ones((3, 4))).route((0, 1), (3, 1))
        >>> route.status, route.cost, route.path.tolist()
        ('ok', 3.0, [[0, 1], [1, 1], [2, 1], [3, 1]])
        """
        native = self._native
        spelled = self._spell(options) if options or self._defaults else ()
        detail = _detail(cost_only, explored) if cost_only or explored else _PATH
        if via is None:
            return Route(native, native.route(start, goal, detail, spelled))
        return Route(native, native.through([start, *via, goal], True, detail, spelled))

    def cost(self, start: Any, goal: Any, **options: Any) -> float:
        """The cost of the shortest route, or `inf`, without building its path."""
        return self._native.route(
            start, goal, _COST, self._spell(options) if options or self._defaults else ()
        ).cost

    def nearest(
        self,
        start: Any,
        goals: Iterable[Any],
        *,
        cost_only: bool = False,
        explored: bool = False,
        **options: Any,
    ) -> Route:
        """The route to whichever goal is cheapest to reach.

        >>> beeway.Graph({"a": {"b": 5, "c": 2}}).nearest("a", ["b", "c"]).path
        ['a', 'c']
        """
        is_plain = self._native.dimensions == 0 or (
            isinstance(goals, list) and all(type(goal) is tuple for goal in goals)
        )
        stops = [start, *(goals if is_plain else self._places(goals).tolist())]
        detail = _detail(cost_only, explored)
        return Route(self._native, self._native.through(stops, False, detail, self._spell(options)))

    def reach(self, starts: Any, **options: Any) -> Reach:
        """All that can be reached from one place or a list of them, within any `budget`.

        >>> reach = beeway.Graph({"a": {"b": 5, "c": 2}}).reach("a", budget=3)
        >>> reach.places, reach.costs.tolist(), reach.previous
        (['a', 'c'], [0.0, 2.0], ['a', 'a'])
        """
        return Reach(self._native, self._native.reach(self._places(starts), self._spell(options)))

    def field(self, starts: Any, **options: Any) -> Floats:
        """The cost from the nearest start to every cell, as `[y, x]`, or to every node.

        >>> beeway.Grid(walkable=[[1, 1, 0]]).field((0, 0)).tolist()
        [[0.0, 1.0, inf]]
        """
        return self._native.field(self._places(starts), self._spell(options))

    def sight(self, eye: Any, target: Any = None, **options: Any) -> dict[str, Any]:
        """The line of sight to `target`, or without one a field of view or a ray cast.

        >>> beeway.Grid(walkable=[[1, 0, 1]]).sight((0, 0), (2, 0))["visible"]
        False
        """
        return self._native.sight(eye, target, self._spell(options))

    def costs(
        self,
        starts: Any,
        goals: Any,
        *,
        threads: int | None = None,
        progress: Progress = False,
        **options: Any,
    ) -> Floats:
        """The cost from each start to its goal, on all cores; `inf` where there is no route.

        `progress` is `True` for a bar, or a function of the task's name and the fraction done.

        >>> beeway.Grid(walkable=[[1, 1, 0, 1]]).costs([(0, 0), (0, 0)], [(1, 0), (3, 0)]).tolist()
        [1.0, inf]
        """
        return self._native.costs(
            *self._pairs(starts, goals),
            thread_count(threads),
            callback(progress),
            self._spell(options),
        )

    def routes(
        self,
        starts: Any,
        goals: Any,
        *,
        threads: int | None = None,
        progress: Progress = False,
        **options: Any,
    ) -> list[Route]:
        """The same as `costs`, with each route's status and path."""
        answers = self._native.routes(
            *self._pairs(starts, goals),
            thread_count(threads),
            callback(progress),
            self._spell(options),
        )
        return [Route(self._native, answer) for answer in answers]

    def matrix(
        self,
        origins: Any,
        destinations: Any,
        *,
        threads: int | None = None,
        progress: Progress = False,
        **options: Any,
    ) -> Floats:
        """The cost from every origin (a row) to every destination, on all cores.

        >>> beeway.Graph({"a": {"b": 5}}).matrix(["a", "b"], ["a", "b"]).tolist()
        [[0.0, 5.0], [inf, 0.0]]
        """
        rows, columns = self._places(origins), self._places(destinations)
        return self._matrix(rows, columns, threads, progress, self._spell(options))

    def index(
        self, *, threads: int | None = None, progress: Progress = False, **options: Any
    ) -> Self:
        """Prepares the map, so that later queries are far faster, and returns it."""
        self._native.build_index(thread_count(threads), callback(progress), spell(options))
        return self

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Writes the map in the format of the extension. A `.bwy` file keeps the index too."""
        self._native.save(file, spell(options))

    convert = save

    def info(self) -> dict[str, Any]:
        """The kind, size, units, connected parts and repairs."""
        return self._native.info()

    def __repr__(self) -> str:
        plain = {k: v for k, v in self.info().items() if isinstance(v, (str, int, float))}
        return f"<beeway.{type(self).__name__} {plain}>"

    def __getstate__(self) -> tuple[Any, ...]:
        native = self._native
        return native.to_bytes(), native.is_numbered, native.labels, self._crs, self._defaults

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        stored, is_numbered, labels, crs, defaults = state
        Map.__init__(self, _native.load_bytes("pickle.bwy", stored, ()), crs, defaults)
        if is_numbered:
            self._native.label_nodes(labels)

    def _spell(self, options: dict[str, Any]) -> Spelled:
        return spell(self._defaults | options)

    def _places(self, places: Any) -> NDArray[Any]:
        """One place or many, as the engine takes them: a row for each."""
        width = self._native.dimensions
        if hasattr(places, "get_coordinates"):
            places = self._in_own_crs(places)
            count, places = len(places), places.get_coordinates(include_z=width == 3)
            if len(places) != count:
                raise ValueError("every geometry must be one point")
        elif hasattr(places, "coords"):
            places = places.coords
        elif not hasattr(places, "shape"):
            places = [p.coords[0] if hasattr(p, "coords") else p for p in places]
        array = floats(places, "places")
        if array.size and (array.ndim not in (1, 2) or array.shape[-1] != width):
            raise ValueError(f"places must have the shape (n, {width}), found {array.shape}")
        return array.reshape(-1, width)

    def _in_own_crs(self, points: Any) -> Any:
        is_degrees = not self._native.crs
        crs = "EPSG:4326" if is_degrees else self._crs or self._native.crs
        return points if points.crs is None or crs == "planar" else points.to_crs(crs)

    def _pairs(self, starts: Any, goals: Any) -> tuple[NDArray[Any], NDArray[Any]]:
        """A single start or goal goes with each of the others."""
        first, second = self._places(starts), self._places(goals)
        if len(first) == 1:
            return first.repeat(len(second), axis=0), second
        return first, second.repeat(len(first), axis=0) if len(second) == 1 else second

    def _matrix(
        self,
        rows: NDArray[Any],
        columns: NDArray[Any],
        threads: int | None,
        progress: Progress,
        spelled: Spelled,
    ) -> Floats:
        costs = np.empty((len(rows), len(columns)))
        self._native.matrix(
            rows, columns, costs, thread_count(threads), callback(progress), spelled
        )
        return costs
