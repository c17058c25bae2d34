"""scale.py PROGRAM [KIND...]: the command's time and memory on a usual map and on a tenfold one."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sized_maps import KINDS, Kind

QUERIES = 100


@dataclass
class Run:
    processor_seconds: float
    peak_megabytes: float
    seconds_a_query: float


def measure(*arguments: str) -> Run:
    command = [sys.argv[1], *arguments, "--stats"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        assert child.stderr is not None
        messages = child.stderr.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(messages)
    seconds = json.loads(messages.splitlines()[-1])["query_seconds"]
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, seconds / QUERIES)


def figures(kind: Kind, size: int) -> list[float]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        made = kind.write(folder, size, Random(1))
        batch = ["--queries", made.write_queries(folder / "q.csv", QUERIES), "--threads", "1"]
        standing_still = replace(made, some_place=cache(made.some_place))
        one_query = standing_still.write_queries(folder / "still.csv", 1)
        loaded = measure("route", *made.arguments, "--queries", one_query)
        routed = measure("route", *made.arguments, *batch, "--paths")
        found = [loaded.processor_seconds, routed.peak_megabytes, routed.seconds_a_query * 1e3]
        if not kind.has_index:
            return found
        index = str(folder / "map.bwy")
        indexed = measure("index", *made.arguments, "-o", index)
        quick = measure("route", index, *batch, "--paths").seconds_a_query
        return [*found, indexed.processor_seconds, indexed.peak_megabytes, quick * 1e3]


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


if __name__ == "__main__":
    print("\n## At the usual size → at ten times it\n")
    print("| map | loading, CPU s | peak MB | a route, ms | indexing, CPU s | peak MB | then, ms |")
    print("|---" * 7 + "|")
    for title in sys.argv[2:] or KINDS:
        kind = KINDS[title]
        usual, tenfold = figures(kind, kind.usual_size), figures(kind, 10 * kind.usual_size)
        cells = [f"{rounded(a)} → {rounded(b)}" for a, b in zip(usual, tenfold, strict=True)]
        cells += [""] * (6 - len(cells))
        print(f"| {title}, {kind.usual_size:,} {kind.unit} | {' | '.join(cells)} |", flush=True)
