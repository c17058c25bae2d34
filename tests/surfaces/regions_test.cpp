// Cost regions against Snell's law and a dense complete graph.

#include "beeway/polygon_files.h"
#include "geometry/sphere.h"
#include "oracle/region_scenes.h"
#include "support/solvers/slow_regions.h"
#include "support/support.h"

namespace beeway {
namespace {

using oracle::RegionStyle;
using test::SlowRegions;

void expect_true_cost(const SlowRegions& slow, const RegionRoute& route, Point from, Point to) {
  ASSERT_TRUE(route);
  EXPECT_EQ(route.path.front(), from);
  EXPECT_EQ(route.path.back(), to);
  double cost = 0;
  for (std::size_t i = 1; i < route.path.size(); ++i)
    cost += slow.cost_of(route.path[i - 1], route.path[i]);
  EXPECT_NEAR(route.cost, cost, 1e-7 * (1 + cost));
}

Point random_place(double side, std::mt19937& random) {
  std::uniform_real_distribution<double> along{0, side};
  return {along(random), along(random)};
}

// The ray is drawn first, at angles that obey the law, and its ends are then asked for.
TEST(CostRegions, RefractBySnellsLaw) {
  std::mt19937 random{1};
  std::uniform_real_distribution<double> unit;
  for (int trial = 0; trial < 200; ++trial) {
    const double cost = std::pow(10, 4 * unit(random) - 2);
    const double sine = std::min(1.0, cost) * 0.99 * unit(random);
    const std::array runs{std::pow(10, 4 * unit(random) - 2), std::pow(10, 4 * unit(random) - 2)};
    const Point bend{unit(random), 0};
    const Point from = bend + rotated({0, runs[0]}, std::asin(sine));
    const Point to = bend - rotated({0, runs[1]}, std::asin(sine / cost));
    const RegionMap map{{}, {{box({-1e5, -1e5}, {1e5, 0}), cost}}};
    const RegionRoute route = Router{map}.route(from, to);
    EXPECT_NEAR(route.cost, runs[0] + cost * runs[1], 1e-9 * route.cost) << trial;
    EXPECT_EQ(route.path.size(), 3) << trial;
  }
}

TEST(CostRegions, AreCrossedSquareOnWithoutABend) {
  const RegionMap map{{}, {{box({0, -9}, {2, 9}), 3}}};
  EXPECT_THAT(Router{map}.route({-1, 0}, {3, 0}).path,
              testing::ElementsAre(Point{-1, 0}, Point{0, 0}, Point{2, 0}, Point{3, 0}));
}

TEST(CostRegions, JoinARoadAtTheCriticalAngle) {
  const RegionMap map{{}, {{box({-1000, -0.1}, {1000, 0}), 0.6}}};
  Router router{map};
  const RegionRoute route = router.route({0, 4}, {30, 8});
  EXPECT_NEAR(route.cost, 0.6 * 30 + 0.8 * (4 + 8), 1e-9);
  EXPECT_THAT(route.rates, testing::ElementsAre(1, 0.6, 1));
  EXPECT_EQ(router.cost({0, 4}, {10, 4}), 10);
}

TEST(CostRegions, TheLaterRegionWinsAndABorderCostsItsCheaperSide) {
  const Shapes room{.walkable = {box({0, 0}, {10, 2})}};
  const CostRegion swamp{box({0, 0}, {6, 2}), 5};
  const CostRegion road{box({4, 0}, {10, 2}), 0.5};
  EXPECT_DOUBLE_EQ((Router{RegionMap{room, {swamp, road}}}.cost({0, 1}, {10, 1})), 4 * 5 + 6 * 0.5);
  EXPECT_DOUBLE_EQ((Router{RegionMap{room, {road, swamp}}}.cost({0, 1}, {10, 1})), 6 * 5 + 4 * 0.5);
  EXPECT_DOUBLE_EQ((Router{RegionMap{room, {road, swamp}}}.cost({6, 0.5}, {6, 1.5})), 0.5);
  // Outside the room there is no cheaper side.
  EXPECT_DOUBLE_EQ((Router{RegionMap{room, {swamp}}}.cost({1, 0}, {2, 0})), 5);
  EXPECT_EQ((Router{RegionMap{room, {swamp}}}.route({1, 1}, {1, 1}).path.size()), 1);
}

TEST(CostRegions, KeepTheRulesOfWallsDoorsAndRadius) {
  const Shapes shapes{.walkable = {box({0, 0}, {10, 6})},
                      .obstacles = {box({4, 0}, {5, 2}), box({5, 2}, {6, 4})},
                      .walls = {{{8, 0}, {8, 5}}},
                      .doors = {{.name = "gate", .walls = {{{5, 4}, {5, 6}}}}}};
  for (const double radius : {0.0, 0.3}) {
    const RegionMap map{shapes, {{box({-1, -1}, {11, 7}), 2}}, {.radius = radius}};
    const PolygonMap plain{shapes, {.radius = radius}};
    Router router{map};
    Router exact{plain};
    std::mt19937 random{2};
    for (int trial = 0; trial < 200; ++trial) {
      RegionQuery query;
      if (trial / 50 % 2 == 0) query.open = {"gate"};
      query.snap = trial % 2;
      const Point from = trial % 10 == 0
                             ? Point{4, 2} + rotated({radius * (1 + 1e-9), 0}, 2 + 0.005 * trial)
                             : random_place(8, random);
      const Point to = random_place(10, random);
      const PolygonRoute expected = exact.route(from, to, query);
      const RegionRoute route = router.route(from, to, query);
      ASSERT_EQ(route.status, expected.status);
      EXPECT_EQ(route.goal_moved, expected.goal_moved);
      if (route) {
        EXPECT_NEAR(route.cost, 2 * expected.cost, radius * 0.01 + 1e-9);
      }
    }
  }
}

TEST(CostRegions, AreWithinTheToleranceOfADenseGraph) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    auto regions =
        oracle::random_regions(static_cast<RegionStyle>(seed % 4), 4, seed < 4 ? 2 : 10, random);
    if (seed >= 8) regions.push_back({{{{0.8, 0.7}, {1.3, 0.9}, {0.9, 1.4}}}, infinity});
    const RegionMap map{{}, regions};
    const SlowRegions slow{regions};
    Router router{map};
    const Point from = random_place(0.7, random);
    std::vector<Point> goals;
    while (goals.size() < 20) {
      if (const Point goal = random_place(2, random); slow.rate_at(goal) != infinity)
        goals.push_back(goal);
    }
    const std::vector<double> dense = slow.costs_from(from, goals, 0.025);
    for (std::size_t i = 0; i < goals.size(); ++i) {
      for (const double tolerance : {0.01, 0.0001}) {
        const RegionRoute route = router.route(from, goals[i], {{}, tolerance});
        expect_true_cost(slow, route, from, goals[i]);
        EXPECT_LE(route.cost, dense[i] * (1 + tolerance));
      }
    }
    goals.push_back(from);
    const std::vector<double> row = router.matrix({&from, 1}, goals);
    EXPECT_EQ(row.back(), 0);
    goals.pop_back();
    for (std::size_t i = 0; i < goals.size(); ++i) {
      EXPECT_LE(row[i], dense[i] * 1.01);
      EXPECT_LE(router.cost(from, goals[i], {{}, 0.001}), row[i] * 1.001);
    }
    const RegionRoute nearest = router.nearest(from, goals);
    expect_true_cost(slow, nearest, from, nearest.path.back());
    EXPECT_LE(nearest.cost, 1.01 * std::ranges::min(dense));
  }
}

TEST(CostRegions, AreWithinTheToleranceOfAFinerSearchOnLargerMaps) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    const auto regions = oracle::random_regions(static_cast<RegionStyle>(seed % 4), 36,
                                                std::pow(3, 1 + seed % 3), random);
    const RegionMap map{{}, regions};
    const SlowRegions slow{regions};
    Router router{map};
    for (int trial = 0; trial < 15; ++trial) {
      const Point from = random_place(6, random);
      const Point to =
          trial % 2 == 0 ? random_place(6, random) : from + random_place(0.1 * trial, random);
      const RegionRoute route = router.route(from, to);
      expect_true_cost(slow, route, from, to);
      const double fine = router.cost(to, from, {{}, 0.0003});

      EXPECT_LE(route.cost, 1.01 * fine) << trial;
      EXPECT_LE(fine, 1.0003 * route.cost) << trial;
    }
  }
}

// Whole numbers put corners, borders and ends on common lines.
TEST(CostRegions, AreWithinTheToleranceOnTiles) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random{seed};
    std::vector<CostRegion> regions;
    const auto whole = [&] { return Point{1.0 * (random() % 5), 1.0 * (random() % 5)}; };
    for (int i = 0; i < 7; ++i) {
      const Point low = whole();
      regions.push_back({box(low, low + Point{1, 1.0 + i % 2}), 0.5 * (1 + random() % 6)});
    }
    const RegionMap map{{}, regions};
    const SlowRegions slow{regions};
    Router router{map};
    const Point from = whole() + Point{0.5 * (seed % 2), 0};
    std::vector<Point> goals(20);
    for (Point& goal : goals) goal = (whole() + whole()) * 0.5;
    const std::vector<double> dense = slow.costs_from(from, goals, 0.1);
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const RegionRoute route = router.route(from, goals[i]);
      expect_true_cost(slow, route, from, goals[i]);
      EXPECT_LE(route.cost, 1.01 * dense[i]) << seed << ' ' << i;
    }
  }
}

TEST(CostRegions, MeasureDegreesInMetres) {
  const Shapes shapes{.obstacles = {box({24.95, 60.16}, {24.952, 60.162})}};
  const RegionMap map{shapes, {{box({24.9, 60.15}, {25, 60.17}), 3}}, {.lon_lat = true}};
  const PolygonMap plain{shapes, {.lon_lat = true}};
  const Point from{24.949, 60.161};
  const Point to{24.953, 60.1612};
  EXPECT_NEAR(Router{map}.cost(from, to), 3 * Router{plain}.cost(from, to), 0.01);
  EXPECT_THAT(test::error_of([&] { std::ignore = Router{map}.cost(from, {25, 70}); }),
              testing::HasSubstr("project the map"));
}

TEST(CostRegions, TakeEitherLongitudeBeyondTheDateLine) {
  Router router{RegionMap{{}, {{box({179.5, -17}, {180.5, -16}), 2}}, {.lon_lat = true}}};
  const double east = router.cost({179.9, -16.5}, {180.1, -16.5});
  EXPECT_NEAR(east, 2 * Sphere::length(from_degrees({0, -16.5}), from_degrees({0.2, -16.5})), 0.1);
  EXPECT_NEAR(router.cost({179.9, -16.5}, {-179.9, -16.5}), east, 1e-3);
  EXPECT_NEAR(router.cost({-179.9, -16.5}, {179.9, -16.5}), east, 1e-3);
}

// Seen from above its middle, 500 km of the globe keeps every length to within 0.1%.
TEST(CostRegions, AreWithinTheToleranceOverAProvince) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    const double latitude = std::array{45.0, -55.0, 10.0}[seed % 3];
    const auto in_degrees = [&](Point point) {
      return Point{point.x - 2, latitude + (point.y - 2) * 0.6};
    };
    const Sphere::Chart chart{from_degrees({0, latitude})};
    const auto in_metres = [&](Point degrees) { return chart.offset(from_degrees(degrees)); };
    auto regions = oracle::random_regions(static_cast<RegionStyle>(seed % 3), 16, 4, random);
    std::vector<CostRegion> projected;
    for (CostRegion& region : regions) {
      Ring& ring = region.area.shell;
      std::ranges::transform(ring, ring.begin(), in_degrees);
      Ring& curve = projected.emplace_back(CostRegion{{}, region.cost}).area.shell;
      for (std::size_t i = 0; i < 8 * ring.size(); ++i) {
        curve.push_back(in_metres(Plane::between(ring[i / 8], ring[(i / 8 + 1) % ring.size()],
                                                 static_cast<double>(i % 8) / 8)));
      }
    }
    Router globe{RegionMap{{}, regions, {.lon_lat = true}}};
    Router plane{RegionMap{{}, projected}};
    for (int trial = 0; trial < 5; ++trial) {
      const Point from = in_degrees(random_place(4, random));
      const Point to = in_degrees(random_place(4, random));
      const double best = plane.cost(in_metres(from), in_metres(to), {{}, 0.001});
      EXPECT_THAT(globe.cost(from, to) / best,
                  testing::AllOf(testing::Ge(0.997), testing::Le(1.01)));
    }
  }
}

TEST(CostRegions, AreReadFromAFileAsTheCommandReadsThem) {
  const std::string file = test::source_file("examples/maps/marsh.geojson");
  const double cost = Router{load_regions(file, "cost")}.cost({5, 40}, {92, 45});
  EXPECT_EQ(cost, std::stod(test::shell("beeway route " + file +
                                        " --cost-property cost --from 5,40 --to 92,45 --cost-only")
                                .out));
  EXPECT_EQ(load_regions(file, "cost", {.where = {"cost=0.5"}}).regions().size(), 1);
}

TEST(CostRegions, ALateRefusalLeavesNoOutput) {
  const std::string map =
      test::write_scratch("field.geojson", R"({"type": "Feature", "properties": {"cost": 2},
      "geometry": {"type": "Polygon", "coordinates": [[[10, 44], [11, 44], [11, 45], [10, 44]]]}})");
  std::string rows = "from_x,from_y,to_x,to_y\n";
  for (int row = 0; row < 3000; ++row) rows += "9,44,9.1,44\n";
  const std::string queries = test::write_scratch("late.csv", rows + "10,44,40,60\n");
  const auto refused =
      test::shell("beeway route " + map + " --cost-property cost --queries " + queries);
  EXPECT_THAT(refused.err, testing::HasSubstr("span too much"));
  EXPECT_EQ(refused.out, "");
}

TEST(CostRegions, HonourTheBudgetAndRefuseBadNumbers) {
  const RegionMap map{{}, {{box({0, 0}, {4, 4}), 2}}};
  Router router{map};
  const Point start{2, 2};
  EXPECT_EQ(router.route(start, {5, 2}, {{.budget = 5}}).status, Status::ok);
  EXPECT_EQ(router.route(start, {5, 2}, {{.budget = 4.99}}).status, Status::budget_exceeded);
  const Reach<Point> reach = router.reach({&start, 1}, {{.budget = 4.3}});
  EXPECT_GT(reach.size(), 8);
  for (const auto& row : reach) EXPECT_NEAR(row.cost, 2 * distance(start, row.place), 1e-9);
  EXPECT_THAT(test::error_of([&] { std::ignore = router.cost(start, start, {{}, 0}); }),
              testing::HasSubstr("tolerance"));
  for (const double cost : {0.0, -1.0, std::nan("")}) {
    EXPECT_THAT(test::error_of([&] { RegionMap{{}, {{box({0, 0}, {1, 1}), cost}}}; }),
                testing::HasSubstr("region 1: a cost must be"));
  }
}

}  // namespace
}  // namespace beeway
