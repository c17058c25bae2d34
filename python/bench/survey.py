"""Every feature through C++, the command and Python, on a small and a large map of each kind.

    survey.py BUILD_FOLDER [KIND...]

It takes the maps below BEEWAY_DATA that have queries beside them. A figure is the peer's time over
ours. Where there is no peer, the time to read the file into numbers stands in for it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import beeway
import numpy as np
import routingkit_cch as cch
import tcod
from survey_maps import KINDS, Kind, small_and_large, trips

FEATURES = [
    *("load", "route", "batch", "nearest", "reach", "matrix", "sight"),
    *("index", "indexed route", "convert", "draw", "print"),
]
ROUTES = 100
BATCH = 2000
# These two are as in bench/survey.
FEW = 16  # The side of the matrix, and the goals of `nearest`.
FIELDS = 4  # The starts of `reach`, each on its own.
Times = dict[str, float]


class Case(NamedTuple):
    build: Path
    kind: Kind
    file: Path
    trips: list[tuple[str, str]]

    @property
    def starts(self) -> list[str]:
        return [start for start, _ in self.trips]

    @property
    def goals(self) -> list[str]:
        return [goal for _, goal in self.trips]


def best(work: Callable[[], Any], at_least: float = 0.05) -> float:
    taken: list[float] = []
    while not taken or sum(taken) < at_least:
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return min(taken)


def rounded(value: float) -> str:
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def write_table(name: str, header: str, rows: Any) -> str:
    Path(name).write_text("\n".join([header, *rows, ""]))
    return name


def through_cpp(case: Case) -> Times:
    places = write_table("places.txt", "", map(" ".join, case.trips))
    line = [case.build / "bench/bench_survey", case.file, places]
    line += [case.kind.convert_to, case.kind.budget]
    times: Times = json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)
    return times


def through_the_command(case: Case) -> Times:
    """Searches are as --stats gives them. All else counts the whole process, loading included."""

    def run(*words: Any) -> Times:
        """The quickest of a few runs."""
        runs: list[Times] = []
        while len(runs) < 5 and sum(taken["whole"] for taken in runs) < 0.2:
            start = time.perf_counter()
            done = subprocess.run([case.build / "beeway", *words], check=True, capture_output=True)
            whole = time.perf_counter() - start
            stats = json.loads(done.stderr.splitlines()[-1]) if "--stats" in words else {}
            runs.append({**stats, "whole": whole})
        return min(runs, key=lambda taken: taken["whole"])

    def search(verb: str, *words: Any, on: Any = case.file) -> float:
        threads = [] if verb == "sight" else ["--threads", "1"]
        return run(verb, on, *words, *threads, "--stats")["query_seconds"]

    is_graph = case.kind.name == "graph"
    ends, place = ("from,to", "node") if is_graph else ("from_x,from_y,to_x,to_y", "x,y")
    rows = [",".join(trip) for trip in case.trips]
    queries = ["--queries", write_table("routes.csv", ends, rows)]
    batch = ["--queries", write_table("batch.csv", ends, rows * (BATCH // ROUTES))]
    start = ["--from", case.starts[0]]
    origins = ["--origins", write_table("origins.csv", place, case.starts[:FEW])]
    destinations = ["--destinations", write_table("goals.csv", place, case.goals[:FEW])]
    stay = ["route", case.file, *start, "--to", case.starts[0]]
    load = run(*stay)["whole"]
    table = ["--budget", case.kind.budget, "--format", "csv", "--stats"]
    reaches = [run("reach", case.file, "--from", at, *table) for at in case.starts[:FIELDS]]
    times = {
        "load": load,
        "route": search("route", *queries) / ROUTES,
        "batch": run("route", case.file, *batch, "--threads", "1")["whole"] / BATCH,
        "nearest": search("route", *start, *(f"--to={goal}" for goal in case.goals[:FEW])),
        "reach": sum(reach["query_seconds"] for reach in reaches) / FIELDS,
        "matrix": search("matrix", *origins, *destinations),
        "index": run("index", case.file, "-o", "map.bwy")["whole"],
        "indexed route": search("route", *queries, on="map.bwy") / ROUTES,
        "convert": run("convert", case.file, "-o", f"map{case.kind.convert_to}")["whole"],
        "draw": run(*stay, "--draw", "picture.png")["whole"],
        "print": reaches[-1]["whole"],
    }
    if not is_graph:
        target = [] if case.kind.name == "grid" else ["--to", case.goals[0]]
        times["sight"] = search("sight", *start, *target)
    return times


def through_python(case: Case) -> Times:
    def place(text: str) -> Any:
        return tuple(map(float, text.split(","))) if "," in text else text

    def routes() -> float:
        return best(lambda: [loaded.route(*trip).path for trip in pairs]) / ROUTES

    def reaches() -> None:
        for start in starts[:FIELDS]:
            loaded.reach([start], budget=case.kind.budget)

    loaded = beeway.load(case.file)
    starts, goals = list(map(place, case.starts)), list(map(place, case.goals))
    pairs = list(zip(starts, goals, strict=True))
    many = starts * (BATCH // ROUTES), goals * (BATCH // ROUTES)
    times = {
        "load": best(lambda: beeway.load(case.file)),
        "route": routes(),
        "batch": best(lambda: loaded.routes(*many, threads=1)) / BATCH,
        "nearest": best(lambda: loaded.nearest(starts[0], goals[:FEW]).path),
        "reach": best(reaches) / FIELDS,
        "matrix": best(lambda: loaded.matrix(starts[:FEW], goals[:FEW], threads=1)),
        "convert": best(lambda: loaded.save(f"map{case.kind.convert_to}")),
        "draw": best(lambda: loaded.draw("picture.png")),
    }
    if case.kind.name != "graph":
        target = None if case.kind.name == "grid" else goals[0]
        times["sight"] = best(lambda: loaded.sight(starts[0], target))
    times["index"] = best(loaded.index, at_least=0)
    return times | {"indexed route": routes()}


def peers_of(case: Case, from_cpp: Times) -> dict[str, tuple[str, float]]:
    name = "Detour" if case.kind.name == "mesh" else "Boost"
    peers = {key[5:]: (name, taken) for key, taken in from_cpp.items() if key.startswith("peer ")}
    if "route" in peers:
        peers["batch"] = peers["indexed route"] = peers["route"]
    read = case.kind.read(case.file)
    if case.kind.name == "grid":
        eye = tuple(map(int, case.starts[0].split(",")))[::-1]
        symmetric = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        peers["sight"] = "tcod", best(lambda: tcod.map.compute_fov(read, eye, algorithm=symmetric))
    if case.kind.name == "graph":
        tails, heads, weights = (read[0] - [1, 1, 0]).T.tolist()
        x, y = (read[1][:, 1:] / 1e6).T.tolist()

        def contract() -> Any:
            order = cch.compute_order_inertial(len(x), tails, heads, y, x)
            return cch.CCHMetric(cch.CCH(order, tails, heads, False), weights)

        peers["index"] = "routingkit-cch", best(contract)
    reading = "reading", best(lambda: case.kind.read(case.file))
    return {feature: peers.get(feature, reading) for feature in FEATURES}


def survey(build: Path, kind: Kind, files: list[Path]) -> None:
    cells: dict[str, list[str]] = {feature: [] for feature in FEATURES}
    for file in files:
        case = Case(build, kind, file, trips(file, ROUTES))
        columns = through_cpp(case), through_the_command(case), through_python(case)
        peers = peers_of(case, columns[0])
        for feature, row in cells.items():
            theirs = peers[feature][1]
            if any(feature in times for times in columns):
                row.append(f"{rounded(theirs * 1e3)} ms")
                row += [rounded(theirs / t[feature]) if feature in t else "" for t in columns]
    print(f"\n## {kind.name}: {' and then '.join(file.name for file in files)}\n")
    print("| feature | peer |" + " its time | C++ | command | Python |" * len(files))
    print("|---|---|" + "---|" * 4 * len(files))
    for feature, row in cells.items():
        if row:
            print(f"| {feature} | {peers[feature][0]} | {' | '.join(row)} |", flush=True)


def main(build: str, *wanted: str) -> None:
    if "BEEWAY_DATA" not in os.environ:
        sys.exit("BEEWAY_DATA must name a folder of maps.")
    folder, programs = Path(os.environ["BEEWAY_DATA"]).resolve(), Path(build).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for kind in KINDS:
            if (not wanted or kind.name in wanted) and (files := small_and_large(folder, kind)):
                survey(programs, kind, files)


if __name__ == "__main__":
    main(*sys.argv[1:])
