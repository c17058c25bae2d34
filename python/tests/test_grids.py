import pickle

import beeway
import networkx as nx
import numpy as np
import pytest


@pytest.mark.parametrize("dtype", [bool, "u1", "i2", ">i4", "i8", "f2", "f4", "f8", object])
def test_arrays_of_any_type_and_order_are_y_x(dtype):
    cells = np.array([[1, 0, 1, 1], [1, 1, 1, 1]]).astype(dtype)
    for array in (cells, np.asfortranarray(cells), np.repeat(cells, 2, 1)[:, ::2], cells.tolist()):
        grid = beeway.Grid(walkable=array, moves=4)
        assert grid.cost((0, 0), np.array([3, 0], "u1")) == 5
        assert grid.route((0, 0), (0, 3)).status == "goal_blocked"


def test_fields_and_routes_agree_with_networkx_through_edits():
    random = np.random.default_rng(1)
    costs = random.uniform(0.1, 5, (9, 14))
    grid = beeway.Grid(cost=costs, moves=4)
    graph = nx.grid_2d_graph(14, 9).to_directed()
    for x, y in random.integers(1, 9, (20, 2)).tolist():
        grid.index()
        costs[y, x] = random.choice([np.inf, 0.01, 7])
        grid.set_cost((x, y), costs[y, x])
        expected = np.full(costs.shape, np.inf)
        for (column, row), cost in nx.single_source_dijkstra_path_length(
            graph, (0, 0), weight=lambda a, b, _: costs[b[1], b[0]]
        ).items():
            expected[row, column] = cost
        np.testing.assert_allclose(grid.field((0, 0)), expected, rtol=1e-12)
        route = pickle.loads(pickle.dumps(grid)).route((0, 0), (13, 8))
        assert route.cost == pytest.approx(expected[8, 13]) == grid.cost((0, 0), (13, 8))
        assert costs[route.path[1:, 1], route.path[1:, 0]].sum() == pytest.approx(route.cost)


def test_the_commands_options_are_keywords():
    grid = beeway.Grid(walkable=np.ones((3, 3)), moves=4)
    assert grid.cost((0, 0), (2, 0), blocked=(1, 0)) == 4
    assert grid.cost((0, 0), (2, 0), blocked=np.array([(1, 0), (1, 1)])) == 6
    assert grid.route((0, 0), (2, 0), budget=1).status == "budget_exceeded"
    assert grid.route((0, 0), (2, 0), via=[(0, 2)]).cost == 6
    assert grid.route((0, 0), (2, 2), turns=3).facts["turns"] == 2
    assert grid.cost((0, 0), (2, 0)) == 2
    assert beeway.Grid(walkable=np.ones((4, 5)), moves="any").cost((0, 0), (4, 3)) == 5
    assert beeway.Grid(walkable=np.ones((6, 6)), hex="odd-r").cost((0, 0), (2, 2)) == 3
    assert beeway.Grid(terrain=[[0, 1]], terrain_costs=[1, 3]).cost((0, 0), (1, 0)) == 3
    assert not beeway.Grid(cost=np.ma.masked_equal([[1, -9, 1]], -9)).route((0, 0), (2, 0))
    assert beeway.load("examples/maps/hills.csv", as_="costs").info()["kind"] == "square grid"


OPEN = beeway.Grid(walkable=np.ones((2, 2)))


@pytest.mark.parametrize(
    ("error", "cause", "act"),
    [
        (ValueError, "positive", lambda: beeway.Grid(cost=[[1, 0]])),
        (ValueError, "NaN", lambda: beeway.Grid(walkable=[[1, np.nan]])),
        (ValueError, "one length", lambda: beeway.Grid(walkable=[[1, 1], [1]])),
        (ValueError, "rows and columns", lambda: beeway.Grid(walkable=[1, 1])),
        (ValueError, None, lambda: beeway.Grid(walkable=np.ones((0, 3)))),
        (TypeError, "real numbers", lambda: beeway.Grid(walkable=[["."]])),
        (TypeError, "not an option", lambda: OPEN.route((0, 0), (1, 1), bugdet=1)),
        (ValueError, "`weight` does not apply", lambda: OPEN.route((0, 0), (1, 1), weight="km")),
        (ValueError, "whole", lambda: OPEN.route((0.5, 0), (1, 1))),
        (ValueError, r"\(x, y\)", lambda: OPEN.route((0, 0, 0), (1, 1))),
        (TypeError, r"\(x, y\)", lambda: OPEN.route(3, (1, 1))),
        (TypeError, r"\(x, y\)", lambda: OPEN.route(None, (1, 1))),
        (ValueError, "2 starts and 3 goals", lambda: OPEN.costs([(0, 0)] * 2, [(0, 0)] * 3)),
        (ValueError, "absent.map", lambda: beeway.load("absent.map")),
        (ValueError, "from 1", lambda: beeway.spiral.distance(0, [1])),
        (ValueError, "from 1", lambda: beeway.spiral.distance(2**63, 1)),
    ],
)
def test_bad_input_names_the_cause(error, cause, act):
    with pytest.raises(error, match=cause):
        act()


def test_the_spiral_is_exact_on_arrays():
    cells = np.array([[1, 8], [2**62 + 1, 2**63 - 1]])
    assert np.array_equal(beeway.spiral.from_hex(beeway.spiral.to_hex(cells)), cells)
    assert np.array_equal(beeway.spiral.distance(cells, 1), beeway.spiral.ring_of(cells))
    assert beeway.spiral.neighbours(1).tolist() == [2, 3, 4, 5, 6, 7]
    assert beeway.spiral.cell_at(beeway.spiral.outline(50, 3).mean(axis=0), 3) == 50


def test_a_grid_from_an_array_takes_the_routes_of_its_file_however_many_it_has_found():
    random = np.random.default_rng(1)
    walkable = (random.random((30, 30)) > 0.2).repeat(5, axis=0).repeat(5, axis=1)
    grid = beeway.Grid(walkable=walkable)
    grid.save("blocks.map")
    loaded = beeway.load("blocks.map")
    ends = random.choice(np.argwhere(walkable)[:, ::-1], (40, 2))
    for start, goal in [*ends, *ends, *ends]:
        assert np.array_equal(grid.route(start, goal).path, loaded.route(start, goal).path)


def test_an_empty_path_of_cells_can_index_an_array():
    walkable = np.array([[1, 0, 1]])
    x, y = beeway.Grid(walkable=walkable).route((0, 0), (2, 0)).path.T
    assert walkable[y, x].size == 0
