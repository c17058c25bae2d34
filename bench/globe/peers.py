"""Times beeway beside pyvisgraph and extremitypathfinder on Helsinki, and counts wrong routes.

    pip install pyvisgraph tqdm extremitypathfinder shapely
    BEEWAY_DATA=... python bench/globe/peers.py [BUILDINGS]

The peers need a plane and are slow, so all three get the BUILDINGS nearest the centre, in metres.
"""

import csv
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyvisgraph
import shapely
from extremitypathfinder import PolygonEnvironment
from shapely.geometry import shape

BEEWAY = Path(__file__).parents[2] / "build/release/beeway"
ROUTES = 30


def central_buildings(count):
    text = (Path(os.environ["BEEWAY_DATA"]) / "buildings/helsinki.geojson").read_text()
    parts = shapely.get_parts([shape(one["geometry"]) for one in json.loads(text)["features"]])
    centre = shapely.GeometryCollection(list(parts)).centroid
    scale = (111_320 * math.cos(math.radians(centre.y)), 111_320)
    flat = shapely.transform(parts, lambda xy: ((xy - (centre.x, centre.y)) * scale).round(3))
    nearest = sorted(flat, key=lambda one: one.distance(shapely.Point(0, 0)))[:count]
    return [shapely.Polygon(one.exterior) for one in nearest]


def outdoor_pairs(blocks):
    west, south, east, north = blocks.bounds
    filled = shapely.MultiPolygon(
        [shapely.Polygon(one.exterior) for one in shapely.get_parts(blocks)]
    )
    draw = random.Random(1)
    places = []
    while len(places) < 2 * ROUTES:
        place = (draw.uniform(west, east), draw.uniform(south, north))
        if filled.distance(shapely.Point(place)) > 0.1:
            places.append(place)
    return list(zip(places[::2], places[1::2], strict=True))


def with_beeway(buildings, pairs):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "map.wkt").write_text("\n".join(one.wkt for one in buildings))
        with Path(folder, "queries.csv").open("w") as file:
            csv.writer(file).writerows(
                [("from_x", "from_y", "to_x", "to_y"), *(a + b for a, b in pairs)]
            )
        command = ["route", "map.wkt", "--invert", "--queries", "queries.csv", "--format", "json"]
        done = subprocess.run([BEEWAY, *command], cwd=folder, capture_output=True, check=True)
    return [route["path"] for route in json.loads(done.stdout)]


def with_pyvisgraph(buildings, pairs):
    graph = pyvisgraph.VisGraph()
    rings = [[pyvisgraph.Point(*xy) for xy in one.exterior.coords[:-1]] for one in buildings]
    graph.build(rings, status=False)
    routes = (graph.shortest_path(pyvisgraph.Point(*a), pyvisgraph.Point(*b)) for a, b in pairs)
    return [[(point.x, point.y) for point in route] for route in routes]


def with_extremitypathfinder(buildings, pairs):
    frame = shapely.box(*shapely.MultiPolygon(buildings).buffer(50).bounds)
    holes = [shapely.geometry.polygon.orient(one, -1).exterior.coords[:-1] for one in buildings]
    environment = PolygonEnvironment()
    environment.store(frame.exterior.coords[:-1], holes, validate=False)
    return [environment.find_shortest_path(a, b)[0] for a, b in pairs]


def main():
    buildings = central_buildings(int(sys.argv[1]) if len(sys.argv) > 1 else 144)
    blocks = shapely.union_all(shapely.make_valid(buildings))
    inside = blocks.buffer(-0.001)
    pairs = outdoor_pairs(blocks)
    results = {}
    for solve in (with_beeway, with_pyvisgraph, with_extremitypathfinder):
        start = time.perf_counter()
        paths = solve(buildings, pairs)
        seconds = time.perf_counter() - start
        lines = [shapely.LineString(path) if len(path) > 1 else None for path in paths]
        lengths = [
            math.inf if not line or inside.intersects(line) else line.length for line in lines
        ]
        results[solve.__name__.removeprefix("with_")] = (seconds, lengths)
    best = [min(lengths) for lengths in zip(*(row[1] for row in results.values()), strict=True)]
    print(f"| {len(buildings)} buildings, {ROUTES} routes | seconds | over beeway | wrong routes |")
    print("|---|---|---|---|")
    for name, (seconds, lengths) in results.items():
        wrong = sum(not length - least < 0.001 for length, least in zip(lengths, best, strict=True))
        print(f"| {name} | {seconds:.3f} | {seconds / results['beeway'][0]:.0f}× | {wrong} |")


if __name__ == "__main__":
    main()
