#include "search/best_first.h"

#include <atomic>
#include <random>

#include "base/fail.h"
#include "base/parallel.h"
#include "search/bucket_queue.h"
#include "support/support.h"

namespace beeway {
namespace {

template <class Cost>
using ArcLists = std::vector<std::vector<std::pair<Node, Cost>>>;

template <class Cost>
constexpr Cost unreached = std::numeric_limits<Cost>::max();

// Weights run from zero over several powers of two, so that no bucket width suits them all.
template <class Cost>
ArcLists<Cost> random_arcs(std::mt19937& random, Node nodes) {
  ArcLists<Cost> arcs(nodes);
  for (Node i = 0; i < nodes * 3; ++i) {
    const auto weight = static_cast<Cost>(random() % (1U << random() % 18)) / Cost{3};
    arcs[random() % nodes].emplace_back(random() % nodes, weight);
  }
  return arcs;
}

template <class Cost>
std::vector<Cost> bellman_ford(const ArcLists<Cost>& arcs) {
  std::vector<Cost> costs(arcs.size(), unreached<Cost>);
  costs[0] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (Node from = 0; from < arcs.size(); ++from) {
      for (const auto& [to, weight] : arcs[from]) {
        if (costs[from] == unreached<Cost> || costs[from] + weight >= costs[to]) continue;
        costs[to] = costs[from] + weight;
        changed = true;
      }
    }
  }
  return costs;
}

template <class Cost>
auto along(const ArcLists<Cost>& arcs) {
  return [&arcs](Node node, auto&& step) {
    for (const auto& [to, weight] : arcs[node]) step(to, weight, node);
  };
}

template <class Cost, class Queue>
void expect_exact_costs(Queue queue) {
  std::mt19937 random{1};
  constexpr Node nodes = 400;
  Labels<Cost, Node, std::uint8_t> labels{nodes};  // Narrow stamps, so that they wrap round.
  for (int round = 0; round < 100; ++round) {
    const auto arcs = random_arcs<Cost>(random, nodes);
    const auto expected = bellman_ford(arcs);
    const Node goal = random() % nodes;

    BestFirst range{labels, queue};
    range.set_budget(expected[goal]);
    range.start(0);
    range.run(along(arcs));
    for (Node node = 0; node < nodes; ++node) {
      const Cost cost = labels.has(node) ? labels.cost(node) : unreached<Cost>;
      ASSERT_EQ(cost, expected[node] <= expected[goal] ? expected[node] : unreached<Cost>);
    }

    BestFirst route{labels, queue};
    route.start(0);
    route.run(along(arcs), [&](Node node, Cost cost) {
      return node == goal ? route.found(cost) : Next::expand;
    });
    ASSERT_EQ(labels.has(goal) ? labels.cost(goal) : unreached<Cost>, expected[goal]);
  }
}

TEST(BestFirst, AHeapGivesTheCostsOfBellmanFord) {
  expect_exact_costs<double>(HeapQueue<double>{});
  expect_exact_costs<std::uint32_t>(HeapQueue<std::uint32_t>{});
}

TEST(BestFirst, BucketsOfAnyWidthGiveTheCostsOfBellmanFord) {
  for (const double width : {1e-300, 0.01, 7.0, 5000.0, 1e300}) {
    expect_exact_costs<double>(BucketQueue<double>{width});
    expect_exact_costs<double>(BucketQueue<double, BucketOrder::newest_first, 64>{width});
  }
  for (const std::uint32_t width : {1, 100, 1 << 30}) {
    expect_exact_costs<std::uint32_t>(BucketQueue<std::uint32_t>{width});
  }
}

// Each stage has a dear arc that is taken first and a cheap detour that undoes all later work.
TEST(BestFirst, OneWideBucketDoesNotMakeTheSearchExponential) {
  constexpr Node stages = 40;
  ArcLists<double> arcs(2 * stages + 1);
  for (Node node = 0; node < 2 * stages; node += 2) {
    arcs[node] = {{node + 1, 0}, {node + 2, std::ldexp(1.0, -static_cast<int>(node / 2))}};
    arcs[node + 1] = {{node + 2, 0}};
  }
  Labels<double> labels{arcs.size()};
  BucketQueue<double, BucketOrder::newest_first> queue{1024};
  BestFirst search{labels, queue};
  search.start(0);
  int visits = 0;
  search.run(along(arcs),
             [&](Node, double) { return ++visits < 5000 ? Next::expand : Next::stop; });
  EXPECT_LT(visits, 5000);
  EXPECT_EQ(labels.cost(2 * stages), 0);
}

TEST(ParallelFor, CallsEachIndexOnce) {
  std::vector<std::atomic<int>> calls(10'000);
  parallel_for(calls.size(), 4, [&](unsigned, std::size_t i) { ++calls[i]; });
  EXPECT_TRUE(std::all_of(calls.begin(), calls.end(), [](const auto& n) { return n == 1; }));
}

TEST(ParallelFor, RethrowsTheErrorOfTheLowestIndex) {
  const auto work = [](unsigned, std::size_t i) {
    if (i >= 777) fail("index {}", i);
  };
  EXPECT_EQ(test::error_of([&] { parallel_for(10'000, 4, work); }), "index 777");
}

}  // namespace
}  // namespace beeway
