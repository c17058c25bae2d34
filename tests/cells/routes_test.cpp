// Routes with known answers, and routes on maps large enough for every fast path.
#include <cmath>
#include <numbers>

#include "maps/cells/cell_store.h"
#include "support/solvers/plain_model.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// '#' is a wall, '.' costs 1 and a digit costs itself.
Grid drawn_grid(const std::vector<std::string>& rows, const GridOptions& options = {}) {
  std::vector<double> costs;
  for (const std::string& row : rows) {
    for (const char c : row) costs.push_back(c == '#' ? infinity : std::max(1, c - '0'));
  }
  return Grid::from_costs(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), costs,
                          options);
}

TEST(SmallGrids, ARangeHoldsCellsThatCostExactlyTheBudget) {
  const Grid grid = drawn_grid({"191", "111"}, {.hex = OffsetLayout::odd_r});
  CostsByCell costs;
  for (const Reached<Cell>& row : Router{grid}.range({0, 0}, {.budget = 3}).cells)
    costs[row.place] = row.cost;
  EXPECT_EQ(costs, (CostsByCell{{{0, 0}, 0}, {{0, 1}, 1}, {{1, 1}, 2}, {{2, 0}, 3}, {{2, 1}, 3}}));

  const Grid tenths = Grid::from_costs(5, 1, std::vector<double>(5, 0.1));
  EXPECT_EQ(Router{tenths}.range({0, 0}, {.budget = 0.3}).cells.size(), 4);
  EXPECT_EQ(Router{tenths}.route({0, 0}, {3, 0}, {.budget = 0.3}).status, Status::ok);
  EXPECT_EQ(Router{tenths}.plan_turns({0, 0}, {3, 0}, {0.3}).turns.size(), 1);
}

TEST(SmallGrids, OffsetAndAxialPlacesDiffer) {
  const Grid grid{6, 6, {.hex = OffsetLayout::odd_r}};
  EXPECT_EQ(Router{grid}.cost({0, 0}, {2, 2}), 3);
  EXPECT_EQ(Router{grid}.cost({0, 0}, to_offset({2, 2}, OffsetLayout::odd_r)), 4);
}

TEST(SmallGrids, SeparatePartsNeedNoSearch) {
  const Grid grid = drawn_grid({".#."}, {.hex = OffsetLayout::odd_r});
  std::vector<Cell> explored;
  EXPECT_EQ(Router{grid}.route({0, 0}, {2, 0}, {.explored = &explored}).status,
            Status::unreachable);
  EXPECT_THAT(explored, ElementsAre());
}

TEST(SmallGrids, OneQueryLeavesNothingForTheNext) {
  const Grid square{3, 3, {.moves = Moves::four}};
  const Grid row{4, 1};
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::dijkstra, Algorithm::astar}) {
    Router router{square};
    EXPECT_EQ(router.cost({0, 0}, {2, 2}, {algorithm}), 4);
    EXPECT_EQ(router.cost({0, 0}, {1, 0}, {algorithm}), 1);
    EXPECT_EQ(router.cost({0, 0}, {2, 2}, {algorithm}), 4);
    router = Router{row};
    for (int i = 0; i < 16; ++i)
      EXPECT_EQ(router.cost({i / 4, 0}, {i % 4, 0}, {algorithm}), std::abs(i / 4 - i % 4));
  }
}

TEST(SmallGrids, BlockedEndsAreReportedAndNeverMoved) {
  const Grid grid = drawn_grid({".#..", "...."}, {.moves = Moves::four});
  Router router{grid};
  EXPECT_EQ(router.cost({0, 0}, {3, 0}), 5);
  EXPECT_EQ(router.route({0, 0}, {0, 3}).status, Status::goal_blocked);
  EXPECT_EQ(router.route({1, 0}, {1, 0}).status, Status::start_blocked);
  EXPECT_EQ(router.route({INT32_MIN, INT32_MAX}, {0, 0}).status, Status::start_blocked);
  EXPECT_THAT(router.route({2, 1}, {2, 1}).path, ElementsAre(Cell{2, 1}));
  EXPECT_EQ(router.route({0, 0}, {3, 0}, {.budget = 4.5}).status, Status::budget_exceeded);
  EXPECT_EQ(router.route({0, 0}, {3, 0}, {.max_explored = 1}).status, Status::budget_exceeded);
}

TEST(SmallGrids, APartialRouteEndsBesideABlockedGoal) {
  Grid grid{5, 5, {.moves = Moves::four}};
  grid.set_cost({2, 2}, infinity);
  const Route<Cell> route = Router{grid}.route({2, 4}, {2, 2}, {.partial = true});
  EXPECT_EQ(route.status, Status::partial);
  EXPECT_EQ(route.cost, 1);
  EXPECT_THAT(route.path, ElementsAre(Cell{2, 4}, Cell{2, 3}));
  EXPECT_EQ(Router{grid}.route({2, 4}, {INT32_MAX, 4}, {.partial = true}).path.back(),
            (Cell{4, 4}));
  const TurnPlan plan = Router{grid}.plan_turns({0, 4}, {2, 2}, {2}, {.partial = true});
  EXPECT_EQ(plan.status, Status::partial);
  EXPECT_EQ(plan.cost, 3);
}

TEST(SmallGrids, AStepThatCannotBeAffordedWaits) {
  const Grid grid = drawn_grid({"..3..5"});
  using Turn = TurnPlan::Turn;
  EXPECT_THAT(Router{grid}.plan_turns({0, 0}, {4, 0}, {3}).turns,
              ElementsAre(Turn{1, 1}, Turn{2, 3}, Turn{4, 2}));
  EXPECT_THAT(Router{grid}.plan_turns({1, 0}, {3, 0}, {2, 4}).turns,
              ElementsAre(Turn{0, 0}, Turn{2, 4}));
  EXPECT_EQ(Router{grid}.plan_turns({0, 0}, {5, 0}, {4}).status, Status::unreachable);
  EXPECT_EQ(Router{grid}.plan_turns({0, 0}, {0, 0}, {4}).turns.size(), 0);
  EXPECT_THROW(std::ignore = Router{grid}.plan_turns({0, 0}, {4, 0}, {3, 0}), Error);
}

TEST(SmallGrids, AStraighterRouteThatNoTurnAffordsIsPassedOver) {
  const Grid grid = drawn_grid({"11211#", "133211", "332#13", "211121", "1321#2"}, {Moves::four});
  const TurnPlan plan = Router{grid}.plan_turns({1, 3}, {0, 0}, {4},
                                                {.no_stop = {{1, 2}}, .zones = {{2, 0}, {2, 2}}});
  ASSERT_EQ(plan.turns.size(), 3);
  EXPECT_EQ(plan.turns.back().spent, 1);
}

TEST(SmallGrids, AnySetOfCellsIsAMap) {
  const Grid grid = Grid::from_cells(std::vector<Cell>{{-5, -3}, {-4, -3}, {-4, -2}});
  EXPECT_EQ(grid.options().origin, (Cell{-5, -3}));
  EXPECT_EQ(Router{grid}.cost({-5, -3}, {-4, -2}), 2);
  EXPECT_EQ(Grid::hexagon(3).walkable_count(), 37);
}

TEST(SmallGrids, ARouterFollowsItsMapThroughAssignment) {
  Grid grid{3, 3};
  Router router{grid};
  EXPECT_EQ(router.cost({0, 0}, {2, 0}, {Algorithm::astar}), 2);
  const std::uint64_t before = grid.revision();
  grid = Grid{40, 50, {.hex = OffsetLayout::even_q}};
  EXPECT_NE(grid.revision(), before);
  EXPECT_EQ(router.cost({0, 0}, {0, 49}, {Algorithm::astar}), 49);
}

TEST(SmallGrids, CostsOfAnySizeAreExact) {
  for (const double scale : {1e-300, 1e-20, 1e20, 1e280}) {
    const Grid grid = Grid::from_costs(
        3, 2, std::vector{scale, 4 * scale, scale, scale, scale, scale}, {Moves::four});
    EXPECT_DOUBLE_EQ(Router{grid}.cost({0, 0}, {2, 0}), 4 * scale);
    EXPECT_EQ(Router{grid}.range({0, 0}).cells.size(), 6);
  }
  const Grid uneven = Grid::from_costs(4, 1, std::vector{1e-200, 1e200, 1e-200, 1e-200});
  EXPECT_EQ(Router{uneven}.route({0, 0}, {3, 0}).path.size(), 4);
}

TEST(SmallGrids, BadValuesAreRefusedWithTheirCause) {
  Grid grid{3, 3};
  EXPECT_THAT(error_of([] { Grid::from_costs(2, 1, std::vector{1.0, 0.0}); }),
              HasSubstr("cell 1,0: a cost must be positive"));
  EXPECT_THAT(error_of([] { Grid::from_costs(2, 2, std::vector{1.0}); }),
              HasSubstr("needs 4 values"));
  EXPECT_THAT(error_of([] { Grid(100000, 100000); }), HasSubstr("too large"));
  EXPECT_THAT(error_of([] { Grid(4, 5, {.hex = OffsetLayout::odd_r, .wrap = Wrap::y}); }),
              HasSubstr("even number of rows"));
  EXPECT_THAT(error_of([&] { grid.set_cost({1, 1}, std::nan("")); }), HasSubstr("positive"));
  EXPECT_THAT(error_of([&] { grid.set_cost({3, 0}, 1); }), HasSubstr("outside the map"));
  EXPECT_THAT(error_of([&] { grid.set_edge({0, 0}, {1, 1}, {.wall = true}); }),
              HasSubstr("share a side"));
  EXPECT_THAT(error_of([&] { grid.set_link({0, 0}, {1, 1}, -1); }), HasSubstr("negative"));
  EXPECT_THAT(error_of([&] { grid.set_door("gate", true); }), HasSubstr("no door"));
  EXPECT_THAT(error_of([&] { std::ignore = Router{grid}.cost({}, {}, {.unit = {1}}); }),
              HasSubstr("terrains"));
  EXPECT_THAT(error_of([&] { std::ignore = Router{grid}.cost({}, {}, {Algorithm::bfs}); }),
              HasSubstr("4 moves"));
}

// The farthest that a path strays from the segment between its ends.
double greatest_stray(const Grid& grid, const std::vector<Cell>& path) {
  const auto centre = [&, hex = grid.options().hex](Cell cell) {
    if (!hex) return Point{static_cast<double>(cell.x), static_cast<double>(cell.y)};
    return HexLayout{orientation_of(*hex), 1 / std::numbers::sqrt3}.centre(from_offset(cell, *hex));
  };
  const auto [ax, ay] = centre(path.front());
  const auto [bx, by] = centre(path.back());
  double stray = 0;
  for (const Cell cell : path) {
    const double area = (bx - ax) * (centre(cell).y - ay) - (by - ay) * (centre(cell).x - ax);
    stray = std::max(stray, std::abs(area) / std::hypot(bx - ax, by - ay));
  }
  return stray;
}

TEST(StraightRoutes, KeepToTheLineWithEveryAlgorithm) {
  for (const GridOptions options :
       {GridOptions{}, GridOptions{Moves::four}, GridOptions{.hex = OffsetLayout::even_q}}) {
    Grid grid{31, 31, options};
    grid.set_cost({0, 30}, 3);
    Router router{grid};
    for (const Algorithm algorithm :
         {Algorithm::automatic, Algorithm::dijkstra, Algorithm::astar}) {
      for (const Cell goal : grid.cells_within({15, 14}, 13)) {
        if (goal == Cell{15, 14}) continue;
        EXPECT_LE(greatest_stray(grid, router.route({15, 14}, goal, {algorithm}).path), 0.71);
      }
    }
  }
  const Grid open{5, 3};
  EXPECT_EQ(greatest_stray(open, Router{open}.route({0, 1}, {4, 1}).path), 0);
}

TEST(StraightRoutes, StepAsideOnlyAsFarAsAnObstacleNeeds) {
  Grid grid{41, 21};
  grid.set_cost({20, 10}, infinity);
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar}) {
    EXPECT_LE(greatest_stray(grid, Router{grid}.route({0, 0}, {40, 20}, {algorithm}).path), 2);
  }
}

// Boxes, among which jump points are few and runs are long.
Grid boxed_grid(std::mt19937& random, const GridOptions& options) {
  Grid grid{600, 560, options};
  for (int box = 0; box < 400; ++box) {
    const Cell corner{static_cast<int>(random() % 600), static_cast<int>(random() % 560)};
    const int width = 1 + static_cast<int>(random() % (box % 2 == 0 ? 90 : 6));
    const int height = 1 + static_cast<int>(random() % (box % 2 == 0 ? 6 : 90));
    for (int i = 0; i < width * height; ++i) {
      const Cell cell{corner.x + i % width, corner.y + i / width};
      if (grid.contains(cell)) grid.set_cost(cell, infinity);
    }
  }
  grid.refresh();
  return grid;
}

double walked_length(const Grid& grid, const std::vector<Cell>& path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto [a, b] = std::pair{path[i - 1], path[i]};
    const bool diagonal = !grid.options().hex && a.x != b.x && a.y != b.y;
    if (grid.steps_between(a, b) != 1 || !grid.walkable(b)) return infinity;
    if (diagonal && !(grid.walkable({a.x, b.y}) && grid.walkable({b.x, a.y}))) return infinity;
    length += diagonal ? std::numbers::sqrt2 : 1;
  }
  return length;
}

// Dijkstra's search, which the plain model checks on small maps, is the reference here.
void check_routes_to_one_goal(const Grid& grid, Router<Grid>& router, std::mt19937& random) {
  Cell goal{-1, -1};
  while (!grid.walkable(goal))
    goal = {static_cast<int>(random() % 600), static_cast<int>(random() % 560)};
  const FlowField field = Router{grid}.flow_field({&goal, 1});
  EXPECT_EQ(router.reach({&goal, 1}).size(), field.table().size());
  for (int i = 0; i < 150; ++i) {
    const int reach = 4 << i % 8;
    const Cell start{goal.x + static_cast<int>(random() % (2 * reach)) - reach,
                     goal.y + static_cast<int>(random() % (2 * reach)) - reach};
    const double budget = i % 7 == 0 ? 1.1 * reach : infinity;
    const Route<Cell> route =
        router.route(start, goal, {i % 5 == 0 ? Algorithm::astar : Algorithm::automatic, budget});
    ASSERT_EQ(route.status == Status::ok, field.cost(start) < budget);
    if (!route) continue;
    ASSERT_NEAR(route.cost, field.cost(start), 1e-9);
    ASSERT_NEAR(walked_length(grid, route.path), route.cost, 1e-9);
    ASSERT_EQ((CellPair{route.path.front(), route.path.back()}), (CellPair{start, goal}));
  }
}

TEST(LargeGrids, ShortAndLongRoutesAreShortestBeforeAndAfterEdits) {
  std::mt19937 random{1};
  for (const GridOptions options :
       {GridOptions{}, GridOptions{Moves::four}, GridOptions{.hex = OffsetLayout::odd_q}}) {
    Grid grid = boxed_grid(random, options);
    Router router{grid};
    EXPECT_EQ(grid.impl().jump_table().is_fresh(), !options.hex);
    for (int goal = 0; goal < 6; ++goal) check_routes_to_one_goal(grid, router, random);
    for (int edit = 0; edit < 3000; ++edit) {
      const Cell cell{static_cast<int>(random() % 600), static_cast<int>(random() % 560)};
      grid.set_cost(cell, grid.walkable(cell) ? infinity : 1);
    }
    EXPECT_EQ(router.method(), options.hex ? "astar" : "jump points");
    for (int goal = 0; goal < 3; ++goal) check_routes_to_one_goal(grid, router, random);
  }
}

TEST(LargeGrids, JumpPointsReturnWhenAnEditIsUndone) {
  Grid grid{20, 20};
  Router router{grid};
  grid.set_cost({3, 3}, 2);
  grid.set_edge({5, 5}, {5, 6}, {.wall = true});
  grid.set_link({1, 1}, {9, 9}, 1);
  EXPECT_EQ(router.method(), "astar");
  grid.set_cost({3, 3}, 1);
  grid.set_edge({5, 6}, {5, 5}, {});
  grid.set_link({1, 1}, {9, 9}, infinity);
  EXPECT_EQ(router.method(), "jump points");
}

}  // namespace
}  // namespace beeway::test
