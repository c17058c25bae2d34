"""scale.py PROGRAM [KIND...]: the command's time and memory on a usual map and on a tenfold one."""

import os
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sized_maps import KINDS, Kind, SizedMap


@dataclass
class Run:
    seconds: float  # Of the processor, which other work on the machine hardly changes.
    megabytes: float


def measure(*arguments: str) -> Run:
    with subprocess.Popen([sys.argv[1], *arguments], stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(arguments)}")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def routing(made: SizedMap, file: Path) -> tuple[float, float, float]:
    """The seconds to load, the peak memory, and the milliseconds that a route adds to a batch."""

    def batch(places: SizedMap, count: int) -> Run:
        queries = places.write_queries(file, count)
        return measure("route", *made.arguments, "--queries", queries, "--threads", "1")

    loading = batch(replace(made, some_place=cache(made.some_place)), 1).seconds
    enough = max(0.3, loading / 2)
    count = 50
    while (added := (run := batch(made, count)).seconds - loading) < enough:
        count = round(1.5 * count * enough / max(added, enough / 10))
    return loading, run.megabytes, 1e3 * added / count


def figures(kind: Kind, size: int) -> list[float]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        made = kind.write(folder, size, Random(1))
        found = list(routing(made, folder / "queries.csv"))
        if not kind.has_index:
            return found
        index = str(folder / "map.bwy")
        indexing = measure("index", *made.arguments, "-o", index)
        *_, quick = routing(replace(made, arguments=[index]), folder / "queries.csv")
        return [*found, indexing.seconds, indexing.megabytes, quick]


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


if __name__ == "__main__":
    print("\n## At the usual size → at ten times it, in processor time\n")
    print("| map | loading, s | peak MB | a route, ms | indexing, s | peak MB | then, ms |")
    print("|---" * 7 + "|")
    for title in sys.argv[2:] or KINDS:
        kind = KINDS[title]
        usual, tenfold = figures(kind, kind.usual_size), figures(kind, 10 * kind.usual_size)
        cells = [f"{rounded(a)} → {rounded(b)}" for a, b in zip(usual, tenfold, strict=True)]
        cells += [""] * (6 - len(cells))
        print(f"| {title}, {kind.usual_size:,} {kind.unit} | {' | '.join(cells)} |", flush=True)
