"""Pictures in files, in notebooks and on Matplotlib axes."""

from __future__ import annotations

import os
from typing import Any

from ._native import Answer, Map, ReachAnswer
from ._options import spell


class Drawable:
    """A map, or an answer on its map."""

    __slots__ = ("__weakref__", "_native", "_shown")
    _native: Map
    _shown: Answer | ReachAnswer | None

    def draw(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Writes the picture as `.svg` or `.png`."""
        self._native.draw(self._shown, file, spell(options))

    def plot(self, ax: Any = None, **options: Any) -> Any:
        """Draws on Matplotlib axes, or on the current ones, and returns them."""
        from ._matplotlib import paint

        return paint(ax, self._native.plane(), *self._native.scene(self._shown, spell(options)))

    def _repr_png_(self) -> bytes:
        return self._native.picture(self._shown, ".png", ())
