"""Times contestants on one input: building the map, and then one query or a thousand."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

Query = Callable[[Any, Any], Any]
Contestant = Callable[[], Query]
Pairs = Sequence[tuple[Any, Any]]


class Result(NamedTuple):
    build: float
    first: float
    query: float
    answers: list[Any]

    def total(self, queries: int) -> float:
        return self.build + self.first + (queries - 1) * self.query


def measure(contestant: Contestant, pairs: Pairs) -> Result:
    """Builds up to 15 times, each with another first query. A slow contestant answers queries for
    a second, and its time for the rest is taken in proportion."""
    builds, firsts = [], []
    while len(builds) < 15 and sum(builds) + sum(firsts) < 1:
        start = time.perf_counter()
        query = contestant()
        builds.append(time.perf_counter() - start)
        query(*pairs[len(firsts)])
        firsts.append(time.perf_counter() - start - builds[-1])
    answers = []
    start = time.perf_counter()
    for pair in pairs:
        answers.append(query(*pair))
        if time.perf_counter() - start > 1 and len(answers) >= 20:
            break
    each = (time.perf_counter() - start) / len(answers)
    return Result(min(builds), sum(firsts) / len(firsts), each, answers)


def race(
    title: str,
    ours: Contestant,
    peers: dict[str, Contestant],
    pairs: Pairs,
    cost_of: Callable[[str, Any], float],
) -> None:
    """`cost_of(name, answer)` prices a contestant's path, to count those that are too long."""
    own = measure(ours, pairs)
    results = {name: measure(peer, pairs) for name, peer in peers.items()}
    best = [cost_of("beeway", answer) for answer in own.answers]
    notes = []
    for name, result in results.items():
        excess = [cost_of(name, a) - b for a, b in zip(result.answers, best, strict=False)]
        assert min(excess) > -1e-6, f"{name} found a shorter route"
        if longer := sum(more > 1e-6 for more in excess):
            notes.append(f"{name} longer in {longer} of {len(excess)}")
    cells = []
    for queries in (1, len(pairs)):
        seconds, name = min((result.total(queries), name) for name, result in results.items())
        ratio = seconds / own.total(queries)
        cells.append(f"{ratio:.1f}× {name} ({own.total(queries) * 1e3:.3g} ms)")
    print(f"| {title} | {' | '.join(cells)} | {'; '.join(notes)} |", flush=True)
