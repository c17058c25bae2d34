#include <random>

#include "beeway/graph.h"
#include "support/support.h"

namespace beeway {
namespace {

using Costs = std::vector<std::vector<double>>;

struct RandomGraph {
  Graph graph;
  Costs arcs;
  bool equal_weights;
};

// Weights are equal, whole, real, spread over many powers of ten, or close to the distance, with
// zeros, loops and parallel arcs among them.
RandomGraph random_graph(std::mt19937& random, int style) {
  const std::uint32_t nodes = 2 + random() % 50;
  std::uniform_real_distribution<double> unit;
  std::vector<Point> positions(nodes);
  for (Point& point : positions) point = {unit(random), unit(random)};
  GraphBuilder builder{nodes};
  Costs arcs(nodes, std::vector(nodes, infinity));
  const bool directed = random() % 2 == 0;
  for (auto left = random() % (5 * nodes); left > 0; --left) {
    const std::uint32_t a = random() % nodes;
    const std::uint32_t b = random() % nodes;
    const double apart =
        std::hypot(positions[a].x - positions[b].x, positions[a].y - positions[b].y);
    const std::array weights{2.5, static_cast<double>(random() % 5), unit(random),
                             std::pow(10, 24 * unit(random) - 12),
                             random() % 40 == 0 ? 0 : apart * (1 + unit(random) / 8)};
    const double weight = weights.at(style);
    directed ? builder.add_arc({a}, {b}, weight) : builder.add_edge({a}, {b}, weight);
    arcs[a][b] = std::min(arcs[a][b], weight);
    if (!directed) arcs[b][a] = arcs[a][b];
  }
  if (style == 4 || random() % 2 == 0) builder.set_positions(positions);
  return {builder.build(), arcs, style == 0};
}

Costs floyd_warshall(Costs costs, const std::vector<NodeId>& blocked) {
  for (std::size_t node = 0; node < costs.size(); ++node) costs[node][node] = 0;
  for (const auto [node] : blocked) {
    for (std::size_t other = 0; other < costs.size(); ++other) {
      costs[node][other] = costs[other][node] = infinity;
    }
  }
  for (std::size_t via = 0; via < costs.size(); ++via) {
    for (auto& row : costs) {
      for (std::size_t to = 0; to < row.size(); ++to) {
        row[to] = std::min(row[to], row[via] + costs[via][to]);
      }
    }
  }
  return costs;
}

bool same_cost(double a, double b) { return a == b || std::abs(a - b) <= 1e-13 * std::min(a, b); }

void expect_legal(const Route<NodeId>& route, const Costs& arcs, const GraphQuery& query) {
  double sum = 0;
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    sum += arcs[route.path[i - 1].index][route.path[i].index];
    ASSERT_EQ(std::ranges::count(query.blocked, route.path[i]), 0);
  }
  ASSERT_TRUE(same_cost(route ? sum : infinity, route.cost));
}

void check_routes(Router<Graph>& router, const RandomGraph& made, const Costs& best,
                  const GraphQuery& query, const std::vector<NodeId>& some) {
  const auto within = [&](double cost) { return cost <= query.budget ? cost : infinity; };
  const std::vector<NodeId> few(some.begin(), some.begin() + 3);
  const auto forward = router.matrix(few, some, query);
  const auto backward = router.matrix(some, few, query);
  for (std::size_t i = 0; i < few.size(); ++i) {
    for (std::size_t j = 0; j < some.size(); ++j) {
      const double expected = within(best[few[i].index][some[j].index]);
      const auto route = router.route(few[i], some[j], query);
      ASSERT_TRUE(same_cost(route.cost, expected)) << route.cost << " for " << expected;
      ASSERT_TRUE(!route || (route.path.front() == few[i] && route.path.back() == some[j]));
      expect_legal(route, made.arcs, query);
      ASSERT_TRUE(same_cost(forward[i * some.size() + j], expected));
      ASSERT_TRUE(same_cost(backward[j * 3 + i], within(best[some[j].index][few[i].index])));
    }
  }
  double nearest = infinity;
  for (const NodeId goal : few) nearest = std::min(nearest, best[some.back().index][goal.index]);
  const auto route = router.nearest(some.back(), few, query);
  ASSERT_TRUE(same_cost(route.cost, within(nearest)));
  expect_legal(route, made.arcs, query);
}

void check_reach(Router<Graph>& router, const RandomGraph& made, const Costs& best,
                 const GraphQuery& query, std::array<NodeId, 2> starts) {
  std::vector<double> costs(best.size(), infinity);
  const auto table = router.reach(starts, query);
  for (const auto& row : table) costs[row.place.index] = row.cost;
  for (const auto& [place, previous, cost] : table) {
    ASSERT_EQ(cost, place == previous
                        ? 0
                        : costs[previous.index] + made.arcs[previous.index][place.index]);
  }
  for (std::size_t node = 0; node < best.size(); ++node) {
    const double expected = std::min(best[starts[0].index][node], best[starts[1].index][node]);
    ASSERT_TRUE(same_cost(costs[node], expected <= query.budget ? expected : infinity));
  }
}

TEST(GraphRouter, EveryVerbAndAlgorithmAgreesWithFloydWarshall) {
  std::mt19937 random{1};
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const RandomGraph made = random_graph(random, round % 5);
    std::vector<NodeId> some(9);
    for (NodeId& node : some) node.index = random() % made.arcs.size();
    GraphQuery query;
    if (round % 3 == 0)
      query.blocked = {NodeId{static_cast<std::uint32_t>(random() % made.arcs.size())}};
    if (round % 4 == 0) query.budget = static_cast<double>(random() % 6);
    const Costs best = floyd_warshall(made.arcs, query.blocked);
    Router router{made.graph};
    for (const auto algorithm :
         {Algorithm::automatic, Algorithm::dijkstra, Algorithm::astar, Algorithm::bfs}) {
      if (algorithm == Algorithm::bfs && !made.equal_weights) continue;
      query.algorithm = algorithm;
      check_routes(router, made, best, query, some);
      check_reach(router, made, best, query, {some[0], some[1]});
    }
  }
}

TEST(GraphRouter, AStarStaysExactAndQuickBesideAFewFreeArcs) {
  constexpr std::uint32_t side = 100;
  GraphBuilder builder{std::size_t{side} * side};
  std::vector<Point> positions;
  std::mt19937 random{1};
  for (std::uint32_t y = 0; y < side; ++y) {
    for (std::uint32_t x = 0; x < side; ++x) {
      positions.push_back({static_cast<double>(x), static_cast<double>(y)});
      if (x > 0)
        builder.add_edge({y * side + x - 1}, {y * side + x}, x == 50 && y / 3 == 17 ? 0 : 1);
      if (y > 0) builder.add_edge({(y - 1) * side + x}, {y * side + x});
    }
  }
  builder.set_positions(positions);
  Router router{builder.build()};
  for (int round = 0; round < 300; ++round) {
    const NodeId from{static_cast<std::uint32_t>(random() % positions.size())};
    const NodeId to{static_cast<std::uint32_t>(random() % positions.size())};
    ASSERT_EQ(router.cost(from, to, {.algorithm = Algorithm::astar}),
              router.cost(from, to, {.algorithm = Algorithm::dijkstra}));
  }
  std::vector<NodeId> explored;
  EXPECT_EQ(router.cost({0}, {side - 1}, {.algorithm = Algorithm::astar, .explored = &explored}),
            99);
  EXPECT_LT(explored.size(), 1000);
}

TEST(Graph, TakesRowsInAnyOrder) {
  const std::vector<std::uint32_t> first{0, 4, 4, 5};
  const std::vector<std::uint32_t> heads{2, 0, 1, 2, 1};
  const Graph graph = Graph::from_rows(first, heads, std::vector<double>{3, 1, 9, 2, 4});
  EXPECT_EQ(graph.arc_count(), 3);
  EXPECT_EQ(Router{graph}.cost({0}, {1}), 6);
  const auto closed = Graph::from_rows(first, heads, std::vector<double>{3, 1, 9, 2, infinity});
  EXPECT_EQ(Router{closed}.cost({0}, {1}), 9);
  EXPECT_THAT(test::error_of([&] {
                std::ignore = Graph::from_rows(first, heads, std::vector<double>(5, -1));
              }),
              testing::HasSubstr("negative"));
}

TEST(GraphRouter, SaysWhyThereIsNoRoute) {
  GraphBuilder builder;
  builder.add_edge("a", "b", 0);
  builder.add_arc("b", "c", 2);
  builder.node("alone");
  const Graph graph = builder.build();
  Router router{graph};
  const NodeId a = graph.node("a");
  const NodeId c = graph.node("c");
  EXPECT_EQ(router.cost(a, c, {.budget = 2}), 2);
  EXPECT_EQ(router.route(a, c, {.budget = 1.9}).status, Status::budget_exceeded);
  EXPECT_EQ(router.route(c, a).status, Status::unreachable);
  EXPECT_EQ(router.route(a, graph.node("alone"), {.budget = 1}).status, Status::unreachable);
  EXPECT_EQ(router.route({9}, a).status, Status::start_blocked);
  EXPECT_EQ(router.route(a, c, {.blocked = {c}}).status, Status::goal_blocked);
  EXPECT_THAT(router.route(c, c).path, testing::ElementsAre(c));
  EXPECT_THAT(
      test::error_of([&] { std::ignore = router.route(a, c, {.algorithm = Algorithm::bfs}); }),
      testing::HasSubstr("equal weights"));
  EXPECT_THAT(test::error_of([&] { builder.add_arc("c", "b", -2); }),
              testing::HasSubstr("the arc from c to b has the weight -2"));
}

}  // namespace
}  // namespace beeway
