// Every query against the plain model, on seeded random maps and after random edits.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/archive.h"
#include "maps/cells/cell_store.h"
#include "support/solvers/plain_model.h"
#include "support/support.h"

namespace beeway::test {
namespace {

#define EXPECT_SAME_COST(found, expected) EXPECT_PRED2(same_cost, found, expected)

bool same_cost(double a, double b) { return a == b || std::abs(a - b) <= 1e-12 * std::min(a, b); }
bool listed(const std::vector<Cell>& cells, Cell cell) {
  return std::ranges::count(cells, cell) > 0;
}
double cost_in(const CostsByCell& costs, Cell cell) {
  return costs.contains(cell) ? costs.at(cell) : infinity;
}

// One start and one set of rules on a random map, with the model's answers.
struct Trial {
  RandomGrid& map;
  Router<Grid>& router;
  GridQuery query;
  Cell start;
  CellGraph graph;

  [[nodiscard]] bool can_stop(Cell cell, Cell from) const {
    return map.model.cost(cell, query) < infinity && (cell == from || !listed(query.no_stop, cell));
  }
  // The cells in which a move from `from` can end, within the budget.
  [[nodiscard]] CostsByCell ends(Cell from) const {
    if (!can_stop(from, from)) return {};
    CostsByCell costs = plain_dijkstra(graph, from, query.zones);
    std::erase_if(costs, [&](const auto& end) {
      return !can_stop(end.first, from) || end.second > query.budget * (1 + 1e-12);
    });
    return costs;
  }
  void check_path(const Route<Cell>& route) const {
    ASSERT_FALSE(route.path.empty());
    EXPECT_SAME_COST(path_cost(graph, route.path), route.cost);
    for (std::size_t i = 1; i + 1 < route.path.size(); ++i) {
      EXPECT_FALSE(listed(query.zones, route.path[i]));
    }
  }
  void check_route(const Route<Cell>& route, double expected) const {
    EXPECT_SAME_COST(route.cost, expected);
    EXPECT_EQ(route.status == Status::ok, expected < infinity);
    if (!route) return;
    check_path(route);
    EXPECT_EQ(route.path.front(), start);
  }
};

// Runs `check` on many maps, several times on each with edits between, and with one router.
template <class Check>
void for_random_trials(unsigned maps, bool plain, int largest, Check check) {
  for (unsigned seed = 0; seed < maps && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGrid map{seed, plain, largest};
    Router router{map.grid};
    for (int round = 0; round < 3; ++round) {
      Trial trial{map, router, map.any_rules(), map.any_cell()};
      trial.graph = map.model.graph(trial.query);
      if (map.below(4) == 0) trial.query.budget = map.below(2 * largest) / 2.0;
      if (trial.can_stop(trial.start, trial.start)) check(trial);
      for (int edits = 1 + map.below(largest); edits > 0; --edits) map.edit();
      if (map.below(8) == 0) map.grid.refresh();
    }
  }
}

void check_routes(Trial& trial) {
  const CostsByCell ends = trial.ends(trial.start);
  for (const Cell goal : trial.map.some_cells(40)) {
    for (const Algorithm algorithm :
         {Algorithm::automatic, Algorithm::astar, Algorithm::dijkstra}) {
      trial.query.algorithm = algorithm;
      const Route<Cell> route = trial.router.route(trial.start, goal, trial.query);
      trial.check_route(route, cost_in(ends, goal));
      EXPECT_EQ(route.status == Status::goal_blocked, !trial.can_stop(goal, trial.start));
      EXPECT_TRUE(route.status != Status::budget_exceeded || trial.query.budget < infinity);
      EXPECT_TRUE(!route || route.path.back() == goal);
      EXPECT_EQ(trial.router.cost(trial.start, goal, trial.query), route.cost);
    }
  }
}

TEST(RandomGrids, JumpPointsAgreeWithDijkstra) { for_random_trials(200, true, 36, check_routes); }

TEST(RandomGrids, RoutesObeyEveryRule) { for_random_trials(600, false, 12, check_routes); }

TEST(RandomGrids, BreadthFirstSearchIsRightOrRefused) {
  int answered = 0;
  for_random_trials(300, false, 8, [&](Trial& trial) {
    trial.query.algorithm = Algorithm::bfs;
    const Cell goal = trial.map.any_cell();
    const std::string error = error_of([&] {
      trial.check_route(trial.router.route(trial.start, goal, trial.query),
                        cost_in(trial.ends(trial.start), goal));
      ++answered;
    });
    EXPECT_TRUE(error == "no error" || error.starts_with("breadth-first")) << error;
  });
  EXPECT_GT(answered, 30);
}

TEST(RandomGrids, RangesHoldEachCellOnceWithItsRoute) {
  for_random_trials(400, false, 12, [](Trial& trial) {
    const CostsByCell ends = trial.ends(trial.start);
    const MoveRange range = trial.router.range(trial.start, trial.query);
    ASSERT_EQ(range.cells.size(), ends.size());
    for (const auto& [cell, cost] : ends) trial.check_route(range.route_to(cell), cost);
  });
}

TEST(RandomGrids, TheNearestOfManyGoalsMayBeWithinSomeSteps) {
  for_random_trials(400, false, 10, [](Trial& trial) {
    trial.query.within = trial.map.below(3);
    const std::vector<Cell> goals = trial.map.some_cells(3);
    const CostsByCell ends = trial.ends(trial.start);
    CostsByCell accepted;
    double best = infinity;
    for (const Cell goal : goals) {
      for (const auto& [cell, steps] : trial.map.model.open_steps(goal)) {
        EXPECT_EQ(trial.map.grid.steps_between(goal, cell), steps);
        if (steps <= trial.query.within)
          best = std::min(best, accepted[cell] = cost_in(ends, cell));
      }
    }
    const Route<Cell> route = trial.router.nearest(trial.start, goals, trial.query);
    trial.check_route(route, best);
    EXPECT_TRUE(!route || accepted.contains(route.path.back()));
  });
}

TEST(RandomGrids, APartialRouteEndsAsNearAsAnyCan) {
  for_random_trials(400, false, 12, [](Trial& trial) {
    const Cell goal = trial.map.any_cell();
    const CostsByCell ends = trial.ends(trial.start);
    PlainModel open = trial.map.model;
    for (auto& [cell, cost] : open.costs) cost = 1;
    open.edges.clear();
    open.links.clear();
    const CostsByCell lengths = plain_dijkstra(open.graph({}), goal);
    std::pair best{infinity, infinity};
    for (const auto& [cell, cost] : ends) {
      best = std::min(best, {std::round(lengths.at(cell) * 1e6), cost});
    }
    trial.query.partial = true;
    const Route<Cell> route = trial.router.route(trial.start, goal, trial.query);
    EXPECT_EQ(route.status, ends.contains(goal) ? Status::ok : Status::partial);
    trial.check_path(route);
    EXPECT_EQ(std::round(lengths.at(route.path.back()) * 1e6), best.first);
    EXPECT_SAME_COST(route.cost, best.second);
  });
}

TEST(RandomGrids, FlowFieldsLeadToTheNearestGoal) {
  for_random_trials(300, false, 10, [](Trial& trial) {
    std::vector<Cell> goals = trial.map.some_cells(4);
    std::erase_if(goals, [&](Cell goal) { return listed(trial.query.no_stop, goal); });
    const FlowField field = trial.router.flow_field(goals, trial.query);
    for (const Cell start : trial.map.some_cells(8)) {
      const CostsByCell ends = trial.ends(trial.start = start);
      double best = infinity;
      for (const Cell goal : goals) best = std::min(best, cost_in(ends, goal));
      trial.check_route(field.route_from(start), best);
      EXPECT_TRUE(best == infinity || listed(goals, field.route_from(start).path.back()));
    }
  });
}

TEST(RandomGrids, MatricesHoldEveryCost) {
  for_random_trials(200, false, 10, [](Trial& trial) {
    const std::vector<Cell> origins = trial.map.some_cells(3);
    const std::vector<Cell> destinations = trial.map.some_cells(trial.map.below(2) == 0 ? 3 : 40);
    const std::vector<double> costs = trial.router.matrix(origins, destinations, trial.query);
    ASSERT_EQ(costs.size(), origins.size() * destinations.size());
    std::size_t i = 0;
    for (const Cell origin : origins) {
      const CostsByCell ends = trial.ends(origin);
      for (const Cell destination : destinations)
        EXPECT_SAME_COST(costs[i++], cost_in(ends, destination));
    }
  });
}

// The earliest (turn, points spent in it) of arriving, by playing whole turns one after another.
std::pair<int, double> play_turns(const Trial& trial, Cell goal,
                                  const std::vector<double>& points) {
  std::set<Cell> held{trial.start};
  for (std::size_t turn = 0;; ++turn) {
    CostsByCell spent;
    for (const Cell from : held) {
      for (const auto& [cell, cost] : plain_dijkstra(trial.graph, from, trial.query.zones)) {
        if (cost > points[std::min(turn, points.size() - 1)] * (1 + 1e-12)) continue;
        if (trial.can_stop(cell, trial.start)) spent[cell] = std::min(cost, cost_in(spent, cell));
      }
    }
    if (spent.contains(goal)) return {turn, spent.at(goal)};
    if (spent.size() == held.size() && turn >= points.size()) return {-1, 0};
    for (const auto& [cell, cost] : spent) held.insert(cell);
  }
}

void check_turns(const Trial& trial, const TurnPlan& plan, const std::vector<double>& points) {
  EXPECT_SAME_COST(path_cost(trial.graph, plan.path), plan.cost);
  EXPECT_EQ(plan.turns.back().end + 1, plan.path.size());
  auto first = plan.path.begin();
  for (std::size_t turn = 0; turn < plan.turns.size(); ++turn) {
    const auto last = plan.path.begin() + static_cast<std::ptrdiff_t>(plan.turns[turn].end);
    trial.check_path({Status::ok, plan.turns[turn].spent, {first, last + 1}});
    EXPECT_LE(plan.turns[turn].spent, points[std::min(turn, points.size() - 1)] + 1e-9);
    EXPECT_TRUE(trial.can_stop(*last, trial.start));
    first = last;
  }
}

TEST(RandomGrids, TurnsAreAsFewAsPlayingThemOutGives) {
  for_random_trials(400, false, 7, [](Trial& trial) {
    trial.query.budget = infinity;
    std::vector<double> points{1.0 + trial.map.below(6)};
    while (trial.map.below(2) == 0) points.insert(points.begin(), trial.map.below(12) / 2.0);
    const Cell goal = trial.map.any_cell();
    if (goal == trial.start) return;
    const auto [turn, spent] = play_turns(trial, goal, points);
    const TurnPlan plan = trial.router.plan_turns(trial.start, goal, points, trial.query);
    ASSERT_EQ(static_cast<int>(plan.turns.size()), turn + 1);
    if (turn < 0) return;
    EXPECT_NEAR(plan.turns.back().spent, spent, 1e-9);
    EXPECT_EQ(plan.path.back(), goal);
    check_turns(trial, plan, points);
  });
}

TEST(RandomGrids, PartsAreCountedAsAFloodFindsThem) {
  for_random_trials(200, false, 10, [](Trial& trial) {
    GridQuery open;
    for (const auto& [name, state] : trial.map.model.doors) open.open.push_back(name);
    const CellGraph arcs = trial.map.model.graph(open);
    CellGraph both_ways = arcs;
    for (const auto& [cell, steps] : arcs) {
      for (const auto& [next, cost] : steps) both_ways[next][cell] = cost;
    }
    CostsByCell seen;
    std::size_t parts = 0;
    for (const auto& [cell, cost] : trial.map.model.costs) {
      if (cost == infinity || seen.contains(cell)) continue;
      ++parts;
      seen.merge(plain_dijkstra(both_ways, cell));
    }
    EXPECT_EQ(trial.map.grid.count_parts(), parts);
  });
}

TEST(RandomGrids, ASavedMapOpensWithTheSameAnswers) {
  for_random_trials(150, false, 10, [](Trial& trial) {
    Grid::Impl original = trial.map.grid.impl();
    Archive saved;
    original.archive_source(saved);
    Archive opening{saved.fields()};
    auto store = std::make_unique<Grid::Impl>();
    store->archive_source(opening);
    const Grid opened{std::move(store)};
    Router router{opened};
    Trial again{trial.map, router, trial.query, trial.start, trial.graph};
    check_routes(again);
    EXPECT_EQ(opened.field_of_view(trial.start, 9), trial.map.grid.field_of_view(trial.start, 9));
  });
}

TEST(RandomGrids, RefreshingANewMapChangesNoRoute) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    RandomGrid map{seed, true, seed % 20 == 0 ? 200 : 30};
    const Grid before = map.grid;
    map.grid.refresh();
    const Cell start = map.any_cell();
    const std::vector<Cell> goals = map.some_cells(2);
    EXPECT_EQ(Router{map.grid}.nearest(start, goals, {.partial = true}).path,
              Router{before}.nearest(start, goals, {.partial = true}).path);
  }
}

TEST(RandomGrids, SightIsTheSameFromEitherEnd) {
  for_random_trials(600, false, 24, [](Trial& trial) {
    const Grid& grid = trial.map.grid;
    const int range = trial.start.x % 2 == 0 ? 7 : 99;
    const std::vector<Cell> seen = grid.field_of_view(trial.start, range);
    for (const auto& [cell, cost] : trial.map.model.costs) {
      EXPECT_EQ(listed(seen, cell), grid.steps_between(cell, trial.start) <= range &&
                                        grid.line_of_sight(cell, trial.start));
    }
  });
}

}  // namespace
}  // namespace beeway::test
