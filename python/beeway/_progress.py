"""How batches choose their threads and show their progress."""

import operator
import sys
from collections.abc import Callable

Callback = Callable[[str, float], object]
Progress = bool | Callback


def thread_count(threads: int | None) -> int:
    """0 stands for every core."""
    if threads is not None and not 1 <= operator.index(threads) <= 1024:
        raise ValueError(f"`threads` must be from 1 to 1024, found {threads}")
    return threads or 0


def _show_bar(task: str, fraction: float) -> None:
    end = "\n" if fraction >= 1 else ""
    bar = "#" * int(fraction * 30)
    print(f"\r{task} [{bar:30}] {fraction:4.0%}", end=end, file=sys.stderr, flush=True)


def callback(progress: Progress) -> Callback | None:
    if callable(progress):
        return progress
    return _show_bar if progress else None
