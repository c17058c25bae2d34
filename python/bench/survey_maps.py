"""The maps that a survey takes from a folder, with their queries and their yardsticks."""

import csv
import gzip
import io
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np


def _bytes(file: Path) -> bytes:
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()


def read_grid(file: Path) -> Any:
    rows = _bytes(file).split()[7:]
    cells = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    return (cells == ord(".")) | (cells == ord("G")) | (cells == ord("S"))


def read_graph(file: Path) -> Any:
    def table(name: Path, mark: bytes) -> Any:
        text = _bytes(name)
        rows = io.BytesIO(text[text.index(b"\n" + mark + b" ") :])
        return np.loadtxt(rows, np.int64, usecols=[1, 2, 3])

    return table(file, b"a"), table(file.with_name(file.name.replace(".gr", ".co")), b"v")


class Kind(NamedTuple):
    name: str
    pattern: str
    convert_to: str
    read: Callable[[Path], Any]
    """Turns the file into numbers with NumPy or json, and prepares nothing."""
    budget: str = "inf"
    """Of `reach`."""


KINDS = [
    Kind("grid", "*.map", ".png", read_grid),
    Kind("graph", "*.gr*", ".json", read_graph),
    Kind("mesh", "*.mesh", ".geojson", lambda file: np.array(_bytes(file).split()[2:], float)),
    Kind("buildings", "*.geojson*", ".geojson", lambda file: json.loads(_bytes(file)), "300"),
]


def _query_file(file: Path) -> Path:
    stem = Path(file.name.removesuffix(".gz")).stem
    return file.with_name(f"{file.name}.scen" if file.suffix == ".map" else f"{stem}.queries.csv")


def small_and_large(folder: Path, kind: Kind) -> list[Path]:
    files = [file for file in folder.rglob(kind.pattern) if _query_file(file).exists()]
    files.sort(key=lambda file: (file.stat().st_size, file.name))
    return files[:1] + files[1:][-1:]


def trips(file: Path, count: int) -> list[tuple[str, str]]:
    """A sample of the map's queries that have a route, with places as they are typed."""
    lines = _query_file(file).read_text().splitlines()
    if file.suffix == ".map":
        rows = [line.split() for line in lines[1:] if line]
        found = [(",".join(row[-5:-3]), ",".join(row[-3:-1])) for row in rows]
    else:
        found = [
            (row["from"], row["to"])
            if "from" in row
            else (f"{row['from_x']},{row['from_y']}", f"{row['to_x']},{row['to_y']}")
            for row in csv.DictReader(lines)
            if row.get("cost") != "inf"
        ]
    return random.Random(1).sample(found * (count // len(found) + 1), count)
