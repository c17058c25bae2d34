import itertools
import pickle

import beeway
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse import csgraph


@pytest.mark.parametrize("layout", ["coo", "csr", "csc"])
@pytest.mark.parametrize("directed", [True, False])
def test_sparse_matrices_agree_with_scipy(layout, directed):
    random = np.random.default_rng(1)
    arcs = (random.integers(0, 9, 180) / 4, tuple(random.integers(60, size=(2, 180))))
    matrix = sparse.coo_array(arcs, shape=(60, 60)).asformat(layout)
    expected = csgraph.dijkstra(matrix.tocsr(), directed=directed)
    graph = beeway.Graph(matrix, directed=directed)
    nodes = np.arange(60)
    for _ in range(2):
        assert np.array_equal(graph.matrix(nodes, nodes), expected)
        assert np.array_equal(graph.costs(nodes, nodes[::-1]), expected[nodes, nodes[::-1]])
        assert np.array_equal(graph.field(np.int16(7)), expected[7])
        graph = pickle.loads(pickle.dumps(graph.index()))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_graphs_agree_with_networkx(kind):
    theirs = kind()
    for a, b, length in np.random.default_rng(2).integers(25, size=(70, 3)).tolist():
        theirs.add_edge((a, "n"), (b, "n"), length=length, name="road")
    ours = pickle.loads(pickle.dumps(beeway.Graph(theirs)))
    expected = dict(nx.all_pairs_dijkstra_path_length(theirs, weight="length"))
    for start, goal in itertools.product(theirs, repeat=2):
        route = ours.route(start, goal)
        assert route.cost == expected[start].get(goal, np.inf)
        assert not route or nx.path_weight(theirs, route.path, "length") == route.cost


def test_an_osmnx_graph_keeps_its_ids_and_coordinates():
    roads = nx.MultiDiGraph(crs="epsg:4326")
    roads.add_node(2**40, x=24.9, y=60.1)
    roads.add_node(7, x=24.9001, y=60.1001)
    roads.add_edge(2**40, 7, length=12.5, travel_time=3)
    route = beeway.Graph(roads).route(2**40, 7)
    assert (route.cost, route.path) == (12.5, [2**40, 7])
    assert route.__geo_interface__["coordinates"] == [[24.9, 60.1], [24.9001, 60.1001]]
    assert beeway.Graph(roads, weight="travel_time").cost(2**40, 7) == 3


def test_frames_lists_and_dictionaries():
    frame = pd.DataFrame({"Source": ["a", "b"], "Target": ["b", "c"], "km": [1, 2.5]})
    assert beeway.Graph(frame, weight="km").route("c", "a").path == ["c", "b", "a"]
    assert beeway.Graph(frame, weight="km", directed=True).cost("c", "a") == np.inf
    assert beeway.Graph({1: ["1"], "1": [2]}).route(1, 2).path == [1, "1", 2]
    assert beeway.Graph(np.array([[0, 3], [0, 0]])).field(0).tolist() == [0, 3]
    lattice = beeway.Graph(nx.grid_2d_graph(3, 2))
    assert lattice.cost((0, 0), (2, 0), blocked=(1, 0)) == 4
    assert len(lattice.reach([(0, 0), (2, 1)], budget=0)) == 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: beeway.Graph({"a": {"b": -2}}), "the arc from a to b"),
        (lambda: beeway.Graph({"a": {"b": float("nan")}}), "the arc from a to b"),
        (lambda: beeway.Graph({"a": {"b": "far"}}), "no number"),
        (lambda: beeway.Graph({"a": {"b": {"weight": 1}, "c": {}}}), "'a' to 'c'"),
        (lambda: beeway.Graph(pd.DataFrame({"u": [1], "v": [2], "km": [1]})), "`weight`"),
        (lambda: beeway.Graph(pd.DataFrame({"u": [1], "v": [None]})), "lacks an end"),
        (lambda: beeway.Graph(np.ones((2, 3))), "square"),
        (lambda: beeway.Graph([[0, 1], [1, 0]]), "edges or a matrix"),
        (lambda: beeway.Graph({"a": ["b"]}, positions={"a": (0, 0)}), "no position"),
        (lambda: beeway.Graph({"a": ["b"]}).route("a", "z"), "no node"),
        (lambda: beeway.Graph(np.ones((2, 2))).costs([0, -1], [1, 1]), "no node"),
    ],
)
def test_bad_graphs_name_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ([{"length": 2}, {}], "from 1 to 2 has no number as its 'length'"),
        ([{}, {"cost": 2}], "from 0 to 1 has no number as its 'cost'"),
        ([{"length": 2}, {"cost": 1}], "could be 'length' or 'cost'"),
    ],
)
def test_a_weight_that_is_not_named_must_be_one_that_every_edge_has(attributes, message):
    with pytest.raises(ValueError, match=message):
        beeway.Graph({node: {node + 1: values} for node, values in enumerate(attributes)})


def test_a_graph_keeps_a_query_option_as_a_default():
    line = beeway.Graph([("a", "b", 1), ("b", "c", 2)], budget=2)
    assert line.route("a", "c").status == "budget_exceeded"
    assert line.cost("a", "c", budget=3) == 3
    with pytest.raises(TypeError, match="`moves`"):
        beeway.Graph([("a", "b")], moves=4)
