// Seeded random maps of every kind, with and without an index.
#include <map>

#include "same_answers.h"

namespace beeway::test {
namespace {

void expect_same_reach(const Index<Graph>& index, const std::vector<NodeId>& starts,
                       double budget) {
  const Graph& graph = index.map();
  Router slow{graph};
  const Reach<NodeId> expected = slow.reach(starts, {.budget = budget});
  const Reach<NodeId> found = Router{index}.reach(starts, {.budget = budget});
  ASSERT_EQ(found.size(), expected.size());
  std::map<NodeId, double> costs;
  for (const auto& row : found) costs[row.place] = row.cost;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& row = found[i];
    ASSERT_EQ(row.place.index, expected[i].place.index);
    ASSERT_PRED2(is_same_cost, row.cost, expected[i].cost);
    if (row.previous == row.place) {
      ASSERT_GT(std::ranges::count(starts, row.place), 0);
    } else {
      ASSERT_PRED2(is_same_cost,
                   costs.at(row.previous) + walked_cost(slow, graph, {row.previous, row.place}),
                   row.cost);
    }
  }
}

void check_graph(unsigned seed, std::uint32_t nodes) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  std::mt19937 random{seed};
  const Graph graph =
      random_graph(random, nodes, seed % 2 == 0, static_cast<Weights>(seed / 2 % 6));
  const std::vector<NodeId> places = some_nodes(random, graph, 7);
  const double budget = Router{graph}.cost(places[0], places[1]) * 1.0001;
  for (const Index<Graph>& index : every_index(graph)) {
    SameAnswers same{index};
    ASSERT_NO_FATAL_FAILURE(same.all(places));
    ASSERT_NO_FATAL_FAILURE(same.all({places.begin(), places.begin() + 4}, {.budget = budget}));
    ASSERT_NO_FATAL_FAILURE(same.nearest(places[0], some_nodes(random, graph, 70)));
    ASSERT_NO_FATAL_FAILURE(
        expect_same_reach(index, {places[0], places[2]}, seed % 3 == 0 ? budget : infinity));
  }
}

TEST(RandomMaps, SmallGraphsKeepTheirAnswers) {
  for (unsigned seed = 0; seed < 120; ++seed) ASSERT_NO_FATAL_FAILURE(check_graph(seed, 1 + seed));
}

TEST(RandomMaps, GraphsLargeEnoughToContractKeepTheirAnswers) {
  for (unsigned seed = 0; seed < 12; ++seed) ASSERT_NO_FATAL_FAILURE(check_graph(seed, 3500));
}

TEST(RandomMaps, EveryPairOfAGraphCostsWhatFloydAndWarshallSay) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random{seed};
    constexpr std::uint32_t size = 90;
    const Graph graph = random_graph(random, size, seed % 2 == 0, static_cast<Weights>(seed / 2));
    std::vector<double> costs(std::size_t{size} * size, infinity);
    std::vector<NodeId> nodes;
    for (NodeId node; node.index < size; ++node.index) {
      nodes.push_back(node);
      costs[node.index * size + node.index] = 0;
      for (const auto& [to, weight] : graph.arcs_from(node))
        costs[node.index * size + to.index] = weight;
    }
    for (std::size_t via = 0; via < size; ++via) {
      for (std::size_t i = 0; i < costs.size(); ++i) {
        costs[i] = std::min(costs[i], costs[i / size * size + via] + costs[via * size + i % size]);
      }
    }
    const std::vector<double> found = Router{Index{graph}}.matrix(nodes, nodes);
    EXPECT_TRUE(std::ranges::equal(found, costs, is_same_cost)) << "seed " << seed;
  }
}

GridOptions any_tiling(unsigned seed) {
  GridOptions options{.moves = seed % 4 == 0 ? Moves::four : Moves::eight};
  if (seed % 4 == 1) options = {.hex = static_cast<OffsetLayout>(seed / 4 % 4)};
  if (seed % 3 == 0) options.origin = {-7, static_cast<int>(seed % 5) - 2};
  return options;
}

TEST(RandomMaps, UniformGridsKeepTheirAnswers) {
  for (unsigned seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random{seed};
    const int width = 1 + static_cast<int>(random() % (seed % 16 == 7 ? 400 : 70));
    const Grid grid =
        random_maze(random, width, 1 + static_cast<int>(random() % 70), any_tiling(seed));
    const std::vector<Cell> places = some_cells(random, grid, 12);
    const Index index = seed % 5 == 0 ? every_index(grid)[1 + seed % 3] : Index{grid};
    ASSERT_EQ(index.info().method == IndexMethod::landmarks, seed % 15 == 5);
    SameAnswers same{index};
    ASSERT_NO_FATAL_FAILURE(same.all(places));
    ASSERT_NO_FATAL_FAILURE(same.all({places.begin(), places.begin() + 4}, {.budget = 6}));
    ASSERT_NO_FATAL_FAILURE(same.nearest(places[0], some_cells(random, grid, 20)));
  }
}

TEST(RandomMaps, WeightedGridsGetLandmarksAndKeepTheirAnswers) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random{seed};
    Grid grid = random_maze(random, 24, 18, any_tiling(seed));
    for (const Cell cell : some_cells(random, grid, 400)) {
      const double cost = 1 + static_cast<double>(random() % 9);
      if (grid.contains(cell)) grid.set_cost(cell, seed % 2 == 0 ? cost : cost / 7);
    }
    const Index index{grid};
    ASSERT_EQ(Router{index}.method(), "landmarks");
    SameAnswers same{index};
    ASSERT_NO_FATAL_FAILURE(same.all(some_cells(random, grid, 8)));
    const std::vector<Cell> places = some_cells(random, grid, 4);
    ASSERT_NO_FATAL_FAILURE(
        same.all(places, {.budget = 20, .blocked = some_cells(random, grid, 30)}));
  }
}

}  // namespace
}  // namespace beeway::test
