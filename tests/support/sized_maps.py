"""Seeded map files of every kind and any size, for the thread test and the scale benchmark."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random


@dataclass
class SizedMap:
    arguments: list[str]  # The file, and the options that read it.
    columns: list[str]  # Those of a place in a table.
    some_place: Callable[[], tuple[float, ...]]

    def write_places(self, file: Path, count: int) -> str:
        return write_table(file, self.columns, (self.some_place() for _ in range(count)))

    def write_queries(self, file: Path, count: int) -> str:
        names = [f"{end}_{axis}" for end in ("from", "to") for axis in self.columns]
        rows = (self.some_place() + self.some_place() for _ in range(count))
        return write_table(file, [name.removesuffix("_node") for name in names], rows)


def write_lines(file: Path, lines: Iterator[str]) -> str:
    with file.open("w") as stream:
        stream.writelines(line + "\n" for line in lines)
    return str(file)


def write_table(file: Path, columns: list[str], rows: Iterator[tuple[float, ...]]) -> str:
    return write_lines(file, (",".join(map(str, row)) for row in chain([columns], rows)))


def street_rows(side: int, random: Random) -> Iterator[str]:
    """Blocks of 16 by 16 cells, each with one building, and a street along two of its sides."""
    for top in range(0, side, 16):
        sizes = [[random.randrange(2, 9) for _ in range(4)] for _ in range(0, side, 16)]
        for y in range(min(16, side - top)):
            yield "".join(
                "0" * 16 if not up <= y < up + high else ("0" * left + "1" * wide).ljust(16, "0")
                for left, wide, up, high in sizes
            )[:side]


def on_street(side: int, random: Random) -> tuple[int, int]:
    return random.randrange(8, side - 8), 16 * random.randrange(1, side // 16)


def maze(folder: Path, cells: int, random: Random) -> SizedMap:
    side = math.isqrt(cells)
    file = write_lines(folder / "maze.txt", street_rows(side, random))
    return SizedMap([file], ["x", "y"], lambda: on_street(side, random))


def hexagons(folder: Path, cells: int, random: Random) -> SizedMap:
    side = math.isqrt(cells)
    rows = (",".join(random.choices("12345", k=side)) for _ in range(side))
    arguments = [write_lines(folder / "costs.csv", rows), "--as", "costs", "--hex", "odd-r"]
    return SizedMap(arguments, ["x", "y"], lambda: on_street(side, random))


def robot(folder: Path, cells: int, random: Random, moves: str = "8") -> SizedMap:
    side = math.isqrt(cells)
    with (folder / "hall.pgm").open("wb") as image:
        image.write(f"P5 {side} {side} 255\n".encode())
        levels = bytes.maketrans(b"01", b"\xff\x00")
        image.writelines(row.encode().translate(levels) for row in street_rows(side, random))
    fields = {"image": "hall.pgm", "resolution": 0.05, "origin": [0, 0, 0], "negate": 0}
    file = folder / "hall.yaml"
    file.write_text(json.dumps(fields | {"occupied_thresh": 0.65, "free_thresh": 0.2}))

    def some_place() -> tuple[float, ...]:
        x, y = on_street(side, random)
        return (x + 0.5) / 20, (side - y - 1) / 20

    return SizedMap([str(file), "--radius", "0.02", "--moves", moves], ["x", "y"], some_place)


def roads(folder: Path, nodes: int, random: Random) -> SizedMap:
    """A lattice without a third of its side streets, in which rarer roads are faster."""
    side = math.isqrt(nodes)

    def edges() -> Iterator[str]:
        yield "from,to,weight"
        for node in range(side * side):
            y, x = divmod(node, side)
            for along, across, step in ((x, y, 1), (y, x, side)):
                speed = 1 + sum(across % spacing == 0 for spacing in (8, 32, 128))
                if along + 1 < side and (speed > 1 or random.random() > 1 / 3):
                    yield f"{node},{node + step},{random.randrange(600, 1200) // speed}"

    def some_place() -> tuple[float, ...]:
        return (8 * random.randrange(side // 8) * side + random.randrange(side),)

    return SizedMap([write_lines(folder / "roads.csv", edges())], ["node"], some_place)


def write_plots(file: Path, side: int, unit: float, random: Random, costs: bool = False) -> str:
    """A quadrilateral inside each square of a lattice, whose lines stay free."""

    def lines() -> Iterator[str]:
        yield '{"type": "FeatureCollection", "features": ['
        for plot in range(side * side):
            y, x = divmod(plot, side)
            ring = [
                [(start + 0.5 + way * random.uniform(0.1, 0.45)) * unit for start, way in corner]
                for corner in (((x, a), (y, b)) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
            ]
            geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}
            properties = {"cost": 3 ** random.uniform(-1, 1)} if costs else {}
            feature = {"type": "Feature", "properties": properties, "geometry": geometry}
            yield ("," if plot > 0 else "") + json.dumps(feature)
        yield "]}"

    return write_lines(file, lines())


def between_plots(side: int, unit: float, random: Random) -> tuple[float, float]:
    return random.uniform(0, side) * unit, random.randrange(side) * unit


def polygons(folder: Path, obstacles: int, random: Random) -> SizedMap:
    side = math.isqrt(obstacles)
    file = write_plots(folder / "town.geojson", side, 1, random)
    return SizedMap([file, "--planar"], ["x", "y"], lambda: between_plots(side, 1, random))


def globe(folder: Path, obstacles: int, random: Random) -> SizedMap:
    side = math.isqrt(obstacles)
    file = write_plots(folder / "city.geojson", side, 3e-4, random)
    return SizedMap([file], ["x", "y"], lambda: between_plots(side, 3e-4, random))


def regions(folder: Path, count: int, random: Random) -> SizedMap:
    side = math.isqrt(count)
    file = write_plots(folder / "fields.geojson", side, 1, random, costs=True)
    arguments = [file, "--planar", "--cost-property", "cost"]
    return SizedMap(arguments, ["x", "y"], lambda: between_plots(side, 1, random))


def hills(folder: Path, faces: int, random: Random) -> SizedMap:
    side = math.isqrt(faces // 2) + 1

    def vertex(x: int, z: int) -> tuple[float, ...]:
        return x, 2 * math.sin(x / 7) * math.cos(z / 9) + 0.1 * math.sin(x * z), z

    def lines() -> Iterator[str]:
        for z in range(side):
            yield from ("v {} {} {}".format(*vertex(x, z)) for x in range(side))
        for first in range(1, side * (side - 1)):
            if first % side != 0:
                yield f"f {first} {first + side} {first + 1}"
                yield f"f {first + 1} {first + side} {first + side + 1}"

    def some_place() -> tuple[float, ...]:
        return vertex(random.randrange(side), random.randrange(side))

    return SizedMap([write_lines(folder / "hills.obj", lines())], ["x", "y", "z"], some_place)


@dataclass
class Kind:
    write: Callable[[Path, int, Random], SizedMap]
    usual_size: int
    unit: str
    has_index: bool = True


KINDS = {
    "maze": Kind(maze, 1_000_000, "cells"),
    "hexagons": Kind(hexagons, 1_000_000, "cells"),
    "roads": Kind(roads, 250_000, "nodes"),
    "polygons": Kind(polygons, 10_000, "obstacles"),
    "globe": Kind(globe, 10_000, "obstacles"),
    "robot": Kind(robot, 250_000, "cells"),
    "any-angle": Kind(partial(robot, moves="any"), 250_000, "cells"),
    "regions": Kind(regions, 1_000, "regions", has_index=False),
    "hills": Kind(hills, 20_000, "faces", has_index=False),
}
