// What a polygon map means, on cases small enough to work out by hand.
#include <cmath>
#include <numbers>

#include "base/archive.h"
#include "convert/grid_outline.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "support/solvers/brute_force.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using std::numbers::sqrt2;
using testing::ElementsAre;
using testing::HasSubstr;

PolygonRoute route_on(const Shapes& shapes, Point from, Point to, const PolygonQuery& query = {}) {
  return Router{PolygonMap{shapes}}.route(from, to, query);
}

std::vector<Segment> sides_of(const std::vector<Ring>& rings) {
  std::vector<Segment> sides;
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      sides.push_back({ring[i], ring[(i + 1) % ring.size()]});
  }
  return sides;
}

TEST(PolygonRules, ARouteFromAnEdgeSlidesAlongIt) {
  const auto route = route_on({.obstacles = {box({0, 0}, {2, 2})}}, {0, 1}, {3, 1});
  EXPECT_DOUBLE_EQ(route.cost, 3 + sqrt2);
  EXPECT_EQ(route.path.size(), 4);
}

TEST(PolygonRules, ASeamBetweenObstaclesIsClosed) {
  const Shapes shapes{.obstacles = {box({0, 0}, {2, 1}), box({0, 1}, {2, 2})}};
  EXPECT_DOUBLE_EQ(route_on(shapes, {-1, 1}, {3, 1}).cost, 2 + 2 * sqrt2);
  EXPECT_EQ(route_on(shapes, {1, 1}, {3, 1}).status, Status::start_blocked);
}

TEST(PolygonRules, AnObstacleFlushWithTheWallsCutsARoom) {
  const Shapes shapes{.walkable = {box({0, 0}, {6, 6})}, .obstacles = {box({2, 0}, {3, 6})}};
  EXPECT_EQ(route_on(shapes, {1, 3}, {5, 3}).status, Status::unreachable);
  EXPECT_EQ(route_on(shapes, {1, 3}, {7, 3}).status, Status::goal_blocked);
  EXPECT_EQ(PolygonMap{shapes}.count_parts(), 2);
}

TEST(PolygonRules, InnerVerticesLeaveNoTraceInAPath) {
  Shapes fan;
  for (const Segment& side : sides_of({box({0, 0}, {10, 10}).shell}))
    fan.walkable.push_back({{side.from, side.to, {5, 9}}});
  EXPECT_THAT(route_on(fan, {1, 8}, {9, 8}).path, ElementsAre(Point{1, 8}, Point{9, 8}));
  EXPECT_THAT(route_on(fan, {1, 9}, {9, 9}).path, ElementsAre(Point{1, 9}, Point{9, 9}));
}

TEST(PolygonRules, ARouteTakesTheNearEnd) {
  EXPECT_DOUBLE_EQ(route_on({.obstacles = {box({-1, -1}, {1, 9})}}, {-2, 0}, {2, 0}).cost,
                   2 + 2 * sqrt2);
  EXPECT_THAT(route_on({.obstacles = {box({1, -1}, {3, 2})}}, {0, 0}, {4, 0}).path,
              ElementsAre(Point{0, 0}, Point{1, -1}, Point{3, -1}, Point{4, 0}));
}

TEST(PolygonRules, GrazedCornersAreNotInThePath) {
  const Shapes shapes{.obstacles = {box({1, 0}, {2, 9}), box({3, 0}, {4, 9}), box({5, 0}, {6, 9})}};
  EXPECT_THAT(route_on(shapes, {0, 1}, {7, 1}).path,
              ElementsAre(Point{0, 1}, Point{1, 0}, Point{6, 0}, Point{7, 1}));
}

TEST(PolygonRules, AStartEqualToTheGoalIsOnePlace) {
  const auto route = route_on({}, {1, 1}, {1, 1});
  EXPECT_EQ(route.cost, 0);
  EXPECT_THAT(route.path, ElementsAre(Point{1, 1}));
}

TEST(PolygonRules, TheOpenPlaneHasNoEdge) {
  for (const auto use : {CornerGraphUse::always, CornerGraphUse::never}) {
    Router router{PolygonMap{{.obstacles = {box({-1, -1}, {1, 2})}}, {.corner_graph = use}}};
    for (const double far : {1e3, 1e15, 1e49}) {
      const auto route = router.route({-far, 0}, {2, 0});
      EXPECT_NEAR(route.cost, std::hypot(far - 1, 1) + 2 + sqrt2, far * 1e-13);
      EXPECT_GE(route.path.size(), 3);
    }
  }
}

TEST(PolygonRules, AnEndOnAnEdgeStaysFreeWhereItsCrossingsAreRounded) {
  for (int x = 1; x < 20; ++x) {
    const Shapes shapes{
        .obstacles = {{{{0, 0}, {63, 21}, {63, 0}}}, {{{61, 30}, {60, 1}, {62, 1}}}}};
    EXPECT_DOUBLE_EQ(route_on(shapes, {3.0 * x, 1.0 * x}, {0, 0}).cost, x * std::sqrt(10));
  }
}

TEST(PolygonRules, WhatTouchesASlantedEdgeInDecimalsIsOnIt) {
  const Shapes shapes{.walkable = {{{{3.2, 1.5}, {4.1, 1.8}, {4.1, 2.4}, {3.2, 2.4}}}},
                      .walls = {{{3.5, 1.6}, {3.5, 2.4}}}};
  EXPECT_EQ(route_on(shapes, {3.3, 2}, {3.8, 2}).status, Status::unreachable);
  for (const Point place :
       {Point{3.53, 1.61}, {3.65, 1.65}, {3.8, 1.7}, {3.89, 1.73}, {3.95, 1.75}}) {
    EXPECT_EQ(route_on(shapes, place, {3.8, 2}).status, Status::ok);
  }
  EXPECT_EQ(route_on(shapes, {3.8, 1.7 - 1e-13}, {3.8, 2}).status, Status::start_blocked);
}

TEST(PolygonRules, OverlappingHolesAreOneObstacle) {
  const Polygon room{box({0, 0}, {9, 9}).shell,
                     {box({1, 1}, {5, 5}).shell, box({3, 3}, {7, 7}).shell}};
  EXPECT_EQ(route_on({.walkable = {room}}, {4, 4}, {4, 4}).status, Status::start_blocked);
}

TEST(PolygonRules, LooseSegmentsNestAndLeftoversAreWalls) {
  Shapes shapes{.segments = sides_of({box({0, 0}, {10, 10}).shell, box({2, 2}, {6, 6}).shell,
                                      box({3, 3}, {5, 5}).shell})};
  shapes.segments.push_back({{0, 4}, {2, 4}});
  EXPECT_EQ(route_on(shapes, {2.5, 4}, {1, 1}).status, Status::start_blocked);
  EXPECT_EQ(route_on(shapes, {11, 4}, {1, 1}).status, Status::start_blocked);
  EXPECT_EQ(route_on(shapes, {4, 4}, {1, 1}).status, Status::unreachable);
  EXPECT_DOUBLE_EQ(route_on(shapes, {2, 3}, {2, 5}).cost, 14);
  EXPECT_DOUBLE_EQ(route_on({.segments = {{{0, -1}, {0, 1}}}}, {-1, 0}, {1, 0}).cost, 2 * sqrt2);
}

TEST(PolygonRules, RepairsAreCountedAndPlaced) {
  const PolygonMap map{{.obstacles = {{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}},
                                      {{{5, 0}, {6, 0}, {6, 0}, {7, 0}, {7, 2}}},
                                      {{{9, 0}, {10, 0}, {11, 0}}}},
                        .walls = {{{7, 1}, {8, 1}}}}};
  const auto places = [&](Repair::Kind kind) {
    const auto found = std::ranges::find(map.repairs(), kind, &Repair::kind);
    return found == map.repairs().end() ? std::vector<Point>{} : found->places;
  };
  EXPECT_THAT(places(Repair::self_crossing), ElementsAre(Point{1, 1}));
  EXPECT_THAT(places(Repair::repeated_point), ElementsAre(Point{6, 0}));
  EXPECT_THAT(places(Repair::straight_point), ElementsAre(Point{6, 0}, Point{10, 0}));
  EXPECT_THAT(places(Repair::flat_ring), ElementsAre(Point{9, 0}));
  EXPECT_THAT(places(Repair::touch), testing::Contains(Point{7, 1}));
  EXPECT_THAT(places(Repair::crossing), testing::IsEmpty());
  EXPECT_THAT(PolygonMap{{.obstacles = {box({0, 0}, {1, 1})}}}.repairs(), testing::IsEmpty());
}

TEST(PolygonRules, BadInputIsAnError) {
  const auto error = [](const Shapes& shapes, double radius = 0) {
    return error_of([&] { PolygonMap{shapes, {.radius = radius}}; });
  };
  EXPECT_THAT(error({.walls = {{{0, 0}, {NAN, 1}}}}), HasSubstr("out of range"));
  EXPECT_THAT(error({.outline = {{{0, 0}, {1, 1}}}}), HasSubstr("closed loops"));
  EXPECT_THAT(error({}, -1), HasSubstr("radius"));
  EXPECT_THAT(error({.doors = {{.name = "a"}, {.name = "a", .open = true}}}), HasSubstr("both"));
  EXPECT_THAT(error_of([] { route_on({}, {0, 0}, {1e51, 0}); }), HasSubstr("out of range"));
  EXPECT_THAT(error_of([] { route_on({}, {0, 0}, {1, 0}, {.open = {"gate"}}); }),
              HasSubstr("no door named \"gate\""));
  EXPECT_THAT(error_of([] { route_on({}, {0, 0}, {1, 0}, {.algorithm = Algorithm::bfs}); }),
              HasSubstr("breadth-first"));
}

TEST(PolygonSnap, ABlockedEndMovesOnlyOnRequest) {
  Router router{PolygonMap{{.walkable = {box({0, 0}, {10, 10})}}, {.radius = 0.5}}};
  EXPECT_EQ(router.route({0.3, 5}, {5, 5}).status, Status::start_blocked);
  EXPECT_EQ(router.route({0.3, 5}, {5, 5}, {.snap = 0.19}).status, Status::start_blocked);
  const auto route = router.route({0.3, 5}, {5, 5}, {.snap = 1});
  EXPECT_THAT(route.path, ElementsAre(Point{0.5, 5}, Point{5, 5}));
  EXPECT_EQ(route.cost, 4.5);
  EXPECT_DOUBLE_EQ(route.start_moved, 0.2);
  EXPECT_EQ(route.goal_moved, 0);
}

TEST(PolygonSnap, AConnectedPointBeatsANearerPocket) {
  const auto house = [](double x) {
    return Polygon{box({x, 0}, {x + 10, 10}).shell, {box({x + 3, 3}, {x + 7, 7}).shell}};
  };
  const Shapes shapes{.obstacles = {house(0), house(20)}};
  EXPECT_EQ(route_on(shapes, {2.5, 5}, {-4, 5}, {.snap = 3}).cost, 4);
  EXPECT_EQ(route_on(shapes, {2.5, 5}, {5, 5}, {.snap = 3}).cost, 2);
  EXPECT_EQ(route_on(shapes, {2.5, 5}, {-4, 5}, {.snap = 2}).status, Status::unreachable);
  EXPECT_THAT(route_on(shapes, {7.5, 5}, {22.5, 5}, {.snap = infinity}).path,
              ElementsAre(Point{10, 5}, Point{20, 5}));
}

TEST(PolygonSnap, APointMovedOntoASlantedEdgeIsFree) {
  Router router{PolygonMap{{.obstacles = {{{{0, 0}, {70, 30}, {70, -90}}}}}}};
  for (int x = 1; x < 60; ++x) {
    const auto route = router.route({x + 0.1, x * 3 / 7.0 - 0.1}, {0, 40}, {.snap = 1});
    ASSERT_TRUE(route);
    EXPECT_NEAR(route.start_moved, (0.3 + 0.7) / std::hypot(7, 3), 1e-12);
    EXPECT_EQ(router.cost(route.path[0], {0, 40}), route.cost);
  }
}

TEST(PolygonSight, ARayStopsAtTheFirstWallAndSlidesPastCorners) {
  Router router{PolygonMap{{.obstacles = {box({2, 0}, {3, 1}), box({5, -1}, {6, 1})}}}};
  const Sight hit = router.cast_ray({0, 0}, {0.5, 0});
  EXPECT_FALSE(hit);
  EXPECT_EQ(hit.end, (Point{5, 0}));
  EXPECT_EQ(hit.distance, 5);
  EXPECT_EQ(router.cast_ray({0, 0}, {7, 0}, {.budget = 4}).end, (Point{4, 0}));
  EXPECT_EQ(router.cast_ray({0, 1}, {1, 0}).distance, infinity);
  EXPECT_EQ(router.cast_ray({2, 0.5}, {1, 0}).distance, 0);
  EXPECT_EQ(router.line_of_sight({0, 0.5}, {2.5, 0.5}).end, (Point{2, 0.5}));
}

TEST(PolygonReach, AnOpenDiscAndAWholeRoom) {
  const std::vector<Point> start = {{1, 1}};
  Router open{PolygonMap{Shapes{}}};
  const PolygonReach disc = open.reach(start, {.budget = 2});
  ASSERT_EQ(disc.region.size(), 1);
  for (const Point point : disc.region[0].shell)
    EXPECT_NEAR(length_of({start[0], point}), 2, 1e-12);
  EXPECT_THAT(error_of([&] { std::ignore = open.reach(start); }), HasSubstr("needs a budget"));
  const PolygonReach room =
      Router{PolygonMap{{.walkable = {box({0, 0}, {9, 9})}, .obstacles = {box({4, 1}, {5, 5})}}}}
          .reach(start);
  ASSERT_EQ(room.region.size(), 1);
  EXPECT_EQ(room.region[0].holes.size(), 1);
  std::vector<double> costs;
  for (const auto& corner : room.corners) costs.push_back(corner.cost);
  EXPECT_THAT(costs, testing::UnorderedElementsAre(0, 3, 4, 5, 6));
}

TEST(PolygonMethod, ManySmallObstaclesInTheOpenAreSwept) {
  std::mt19937 random(1);
  Shapes field;
  for (int i = 0; i < 3000; ++i) {
    const Point at = {static_cast<double>(random() % 100'000),
                      static_cast<double>(random() % 100'000)};
    field.obstacles.push_back(box(at, {at.x + 200, at.y + 200}));
  }
  EXPECT_EQ(Router{PolygonMap{field}}.method(), "sweep");
  field.obstacles.resize(50);
  EXPECT_EQ(Router{PolygonMap{field}}.method(), "corner graph");
}

TEST(PolygonArchive, AReopenedMapAnswersAlike) {
  const PolygonMap map{
      {.obstacles = {box({0, 0}, {2, 2})}, .doors = {{"gate", {}, {{{1, 2}, {1, 9}}}}}},
      {.radius = 0.25}};
  PolygonMap::Impl saved = map.impl();
  Archive saving;
  saved.archive_source(saving);
  saved.archive_prepared(saving);
  for (const bool prepared : {true, false}) {
    Archive opening{saving.fields()};
    auto opened = std::make_shared<PolygonMap::Impl>();
    opened->archive_source(opening);
    prepared ? opened->archive_prepared(opening) : opened->prepare();
    for (const PolygonQuery& query : {PolygonQuery{}, {.open = {"gate"}}}) {
      EXPECT_EQ(Router{PolygonMap{opened}}.route({-1, 2}, {3, 2}, query).path,
                Router{map}.route({-1, 2}, {3, 2}, query).path);
    }
  }
}

TEST(GridOutline, AnyAngleRoutesMatchTheBruteForceOnBoxes) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    Grid grid{6, 5, {.origin = {-2, 1}}};
    Shapes boxes{.walkable = {box({-2.5, 0.5}, {3.5, 5.5})}};
    std::vector<Point> places;
    for (int i = 0; i < 14; ++i) {
      const Cell cell = {static_cast<int>(random() % 6) - 2, static_cast<int>(random() % 5) + 1};
      places.push_back({1.0 * cell.x, 1.0 * cell.y});
      if (i < 6) continue;
      grid.set_cost(cell, infinity);
      boxes.obstacles.push_back(box({cell.x - 0.5, cell.y - 0.5}, {cell.x + 0.5, cell.y + 0.5}));
    }
    const BruteForce solver(boxes, places);
    Router router{PolygonMap{grid_outline(grid)}};
    for (std::size_t i = 1; i < 8; ++i) {
      EXPECT_THAT(router.cost(places[0], places[i]),
                  testing::DoubleNear(solver.cost(places[0], places[i]), 1e-12))
          << seed;
    }
  }
}

TEST(GridOutline, KeepsWallsDoorsAndHexagonsAndRefusesCosts) {
  Grid grid{2, 2};
  grid.set_edge({0, 0}, {1, 0}, {.door = "hatch"});
  EXPECT_DOUBLE_EQ(route_on(grid_outline(grid), {0, 0}, {1, 0}).cost, sqrt2);
  EXPECT_EQ(route_on(grid_outline(grid), {0, 0}, {1, 0}, {.open = {"hatch"}}).cost, 1);
  grid.set_cost({1, 1}, 2);
  EXPECT_THAT(error_of([&] { std::ignore = grid_outline(grid); }), HasSubstr("cell 1,1 costs 2"));

  Grid hexagons{3, 3, {.hex = OffsetLayout::odd_r}};
  hexagons.set_cost({1, 0}, infinity);
  EXPECT_NEAR(route_on(grid_outline(hexagons), {0, 0}, {2, 0}).cost, 4 / std::sqrt(3), 1e-12);
}

}  // namespace
}  // namespace beeway::test
