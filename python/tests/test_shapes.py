import pickle

import beeway
import geopandas
import pytest
import shapely
from matplotlib import pyplot

BLOCK = shapely.box(1, -1, 3, 2)
ROUND_THE_BLOCK = 2 + 2 * 2**0.5


@pytest.mark.parametrize(
    "obstacles",
    [
        BLOCK,
        [BLOCK],
        [BLOCK.exterior.coords[:]],
        geopandas.GeoSeries([BLOCK]),
        shapely.MultiPolygon([BLOCK]),
    ],
)
def test_shapes_without_a_crs_are_planar(obstacles):
    route = beeway.Polygons(obstacles=obstacles).route(shapely.Point(0, 0), (4, 0))
    assert route.cost == pytest.approx(ROUND_THE_BLOCK)
    assert shapely.geometry.shape(route).length == pytest.approx(route.cost)


def test_ground_walls_and_reach():
    room = beeway.Polygons(walkable=shapely.box(0, 0, 8, 8), walls=[[(4, 0), (4, 5)]])
    assert pickle.loads(pickle.dumps(room)).cost((1, 1), (7, 1)) == 10
    assert shapely.geometry.shape(room.reach((2, 2), budget=1)).area == pytest.approx(3.1416, 0.003)
    assert room.route((-1, 1), (1, 1), snap=2).cost == pytest.approx(1)


@pytest.mark.parametrize("nothing", [[], shapely.Polygon(), geopandas.GeoSeries([])])
def test_empty_ground_is_not_the_whole_plane(nothing):
    with pytest.raises(ValueError, match="empty"):
        beeway.Polygons(walkable=nothing, obstacles=BLOCK)


def test_a_maps_query_options_are_its_defaults():
    room = pickle.loads(pickle.dumps(beeway.Polygons(walkable=BLOCK, snap=2)))
    assert room.cost((0, 0), (2, 0)) == pytest.approx(1)
    assert room.route((0, 0), (2, 0), snap=0).status == "start_blocked"


def test_a_frames_crs_is_respected():
    east, north = 500_000, 6_670_000
    block = geopandas.GeoDataFrame(
        geometry=[shapely.affinity.translate(BLOCK, east, north)], crs=32635
    )
    ends = geopandas.GeoSeries(shapely.points([(east, north), (east + 4, north)]), crs=32635)
    in_metres = beeway.load(block).matrix(ends.to_crs(4326), ends)[0, 1]
    assert in_metres == pytest.approx(ROUND_THE_BLOCK, rel=1e-7)
    for crs in (4326, 3857):  # UTM shrinks its middle meridian by 0.9996.
        on_the_globe = beeway.load(block.to_crs(crs)).matrix(ends, ends)[0, 1]
        assert on_the_globe == pytest.approx(ROUND_THE_BLOCK / 0.9996, rel=1e-5)


def test_a_surface_measures_along_its_faces():
    corners = [(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    cube = pickle.loads(pickle.dumps(beeway.Surface(corners, sides)))
    route = cube.route((0, 0, 0), (1, 1, 1))
    assert route.cost == pytest.approx(5**0.5)
    assert route.path.shape[1] == 3
    with pytest.raises(ValueError, match="99"):
        beeway.Surface(corners, [(0, 1, 99)])


def test_maps_and_routes_draw(tmp_path):
    for route in (
        beeway.Polygons(obstacles=BLOCK).route((0, 0), (4, 0)),
        beeway.Grid(walkable=[[1, 0], [1, 1]]).route((0, 0), (1, 1)),
        beeway.Graph({"$a": ["b$"]}).route("$a", "b$"),
    ):
        assert route._repr_png_().startswith(b"\x89PNG")
        route.draw("route.svg")
        assert "<svg" in (tmp_path / "route.svg").read_text()
        figure, axes = pyplot.subplots()
        route.plot(route.plot(axes), color="red")
        assert len(axes.lines[0].get_xdata()) == len(route.path)
        figure.savefig("route.png")
        pyplot.close(figure)


def test_a_robot_map_is_plotted_in_metres():
    route = beeway.load("examples/maps/workshop.yaml").route((0, 0), (1, 0.5))
    figure, axes = pyplot.subplots()
    route.plot(route.plot(axes))
    assert axes.lines[0].get_xydata() == pytest.approx(route.path)
    floor = axes.images[0]
    corner = (floor.get_transform() - axes.transData).transform(floor.get_extent()[::2])
    assert corner == pytest.approx([-1, -1])  # The file's origin.
    assert -1.3 < axes.get_xlim()[0] < -1
    pyplot.close(figure)
