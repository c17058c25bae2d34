import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import beeway
import beeway.dask
import distributed
import numpy as np
import pytest

RANDOM = np.random.default_rng(1)
HILLS = beeway.Grid(cost=RANDOM.uniform(1, 5, (60, 60)))
PLACES = RANDOM.integers(60, size=(3000, 2))


def test_queries_see_a_whole_edit_or_none_of_it():
    cells = np.ones((40, 41))
    cells[1:, 20] = 0
    grid = beeway.Grid(walkable=cells, moves=4)
    done = threading.Event()

    def ask():
        seen = set()
        while not done.is_set():
            seen.add(grid.cost((0, 39), (40, 39)))
            batch = set(grid.costs([(0, 39)] * 20, (40, 39), threads=2))
            assert len(batch) == 1
            seen |= batch
        return seen

    with ThreadPoolExecutor(3) as pool:
        askers = [pool.submit(ask) for _ in range(3)]
        try:
            for edit in range(300):
                grid.set_cost((20, 39), 1 if edit % 2 else np.inf)
                if edit % 50 == 0:
                    grid.index()
        finally:
            done.set()
    assert set().union(*(asker.result() for asker in askers)) <= {40, 118}


def test_a_batch_reports_progress_and_stops_on_ctrl_c():
    fractions = []
    routes = HILLS.routes(PLACES[:200], PLACES[200:400], progress=lambda _, f: fractions.append(f))
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert routes[5].cost == HILLS.cost(PLACES[5], PLACES[205])

    fractions.clear()

    def interrupt(_, fraction):
        fractions.append(fraction)
        os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        HILLS.matrix(PLACES, PLACES, progress=interrupt, threads=2)
    signal.signal(signal.SIGINT, handler)
    assert fractions[-1] < 0.5
    with pytest.raises(ValueError, match="callback"):
        HILLS.costs(PLACES, PLACES, progress=lambda *_: HILLS.set_cost((0, 0), 1))


def test_a_damaged_pickle_is_refused():
    stored = bytearray(pickle.dumps(HILLS))
    stored[len(stored) // 2] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(stored)


def test_a_matrix_on_a_cluster_survives_a_killed_worker():
    expected = HILLS.matrix(PLACES, PLACES[:300])
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())
        costs = beeway.dask.matrix(HILLS, PLACES, PLACES[:300], block=(50, 100))
        assert costs.numblocks == (60, 3)
        running = costs.persist()
        blocks = distributed.futures_of(running)
        for _ in zip(range(10), distributed.as_completed(blocks), strict=False):
            pass
        os.kill(victim, signal.SIGKILL)
        assert not all(block.done() for block in blocks)
        np.testing.assert_allclose(running.compute(), expected, rtol=1e-12)

        pairs = beeway.dask.costs(HILLS, PLACES[:300], PLACES[0], block=70, budget=40).compute()
        np.testing.assert_allclose(
            pairs, np.where(expected[:300, 0] <= 40, expected[:300, 0], np.inf)
        )

        def maps_held(dask_worker):
            return sum(name.startswith("beeway") for name in dask_worker.plugins)

        client.wait_for_workers(2)
        assert set(client.run(maps_held).values()) == {1}
        beeway.dask.release(HILLS)
        assert set(client.run(maps_held).values()) == {0}
