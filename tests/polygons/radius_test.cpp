// A traveller with a radius: clearance by direct measurement, and lengths against true arcs.
#include <cmath>
#include <numbers>

#include "support/solvers/brute_force.h"
#include "support/solvers/clearance.h"
#include "support/support.h"

namespace beeway::test {
namespace {

Point on_circle(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

TEST(PolygonRadius, LengthsRoundATipAreWithinATenthOfAPercentOfTrueArcs) {
  const std::vector<Polyline> wall = {{{0, 0}, {0, -100}}};
  Router router{PolygonMap{{.walls = wall}, {.radius = 1}}};
  std::mt19937 random(1);
  const auto uniform = [&] { return std::uniform_real_distribution<double>{}(random); };
  for (int i = 0; i < 3000; ++i) {
    // Many ends lie on the circle, or between it and the polygon that stands in for it.
    const auto reach = [&] { return random() % 4 == 0 ? 1 : 1 + std::pow(10, 6 * uniform() - 5); };
    const double a = reach();
    const double b = reach();
    const double from = std::numbers::pi * uniform();
    const double angle = (std::numbers::pi - from) * std::pow(uniform(), i % 3 + 1);
    const PolygonRoute route = router.route(on_circle(a, from), on_circle(b, from + angle));
    const double arc = angle - std::acos(1 / a) - std::acos(1 / b);
    const double ideal = arc > 0 ? std::sqrt(a * a - 1) + arc + std::sqrt(b * b - 1)
                                 : length_of({on_circle(a, from), on_circle(b, from + angle)});
    ASSERT_TRUE(route) << i;
    ASSERT_GE(route.cost, ideal - 1e-12) << i;
    ASSERT_LE(route.cost, ideal * 1.001 + 1e-12) << i;
    ASSERT_GE(clearance_of(route.path, wall), 1 - 1e-13) << i;
    ASSERT_EQ(route.path.front(), on_circle(a, from));
  }
}

TEST(PolygonRadius, AGapJustWiderThanTheTravellerIsOpenAtAnyAngle) {
  for (int degrees = 0; degrees < 90; degrees += 1) {
    const double angle = degrees * std::numbers::pi / 180 + 0.003;
    for (const double width : {0.9999, 1.002, 1.01}) {
      const Point tip = on_circle(width, angle);
      const Point other = {-tip.x, -tip.y};
      const Shapes shapes{.walkable = {box({-9, -9}, {9, 9})},
                          .obstacles = {box(tip, {20, 20}), box(other, {-20, -20})}};
      EXPECT_EQ(Router{PolygonMap(shapes, {.radius = 1})}.route({-7, 7}, {7, -7}).status,
                width > 1 ? Status::ok : Status::unreachable)
          << degrees << " " << width;
    }
  }
}

TEST(PolygonRadius, ADoorKeepsTheTravellerAwayOnlyWhileClosed) {
  const Shapes shapes{.walkable = {box({0, 0}, {10, 4})},
                      .walls = {{{5, 0}, {5, 1}}, {{5, 3}, {5, 4}}},
                      .doors = {{"gate", {}, {{{5, 1}, {5, 3}}}}}};
  Router router{PolygonMap{shapes, {.radius = 0.5}}};
  EXPECT_EQ(router.route({1, 2}, {9, 2}).status, Status::unreachable);
  EXPECT_EQ(router.route({1, 2}, {4.6, 2}).status, Status::goal_blocked);
  EXPECT_EQ(router.cost({1, 2}, {9, 2}, {.open = {"gate"}}), 8);
  EXPECT_EQ(router.cost({1, 2}, {4.5, 2}), 3.5);
}

// A route with a radius keeps it, and no route that keeps a little more is shorter.
TEST(PolygonRadius, RandomScenesKeepTheirClearance) {
  int routes = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    std::mt19937 random(seed);
    Shapes shapes{.walkable = {box({-1, -1}, {9, 9})}};
    std::vector<Polyline> edges = lattice_scene(random, 8).walls;
    std::erase_if(edges, [](const Polyline& wall) { return length_of(wall) == 0; });
    shapes.walls = edges;
    for (const Point at : lattice_places(random, 8, 4)) {
      shapes.obstacles.push_back(
          {{at, {at.x + 2, at.y + static_cast<double>(random() % 3)}, {at.x - 1, at.y + 3}}});
    }
    for (const auto* polygons : {&shapes.walkable, &shapes.obstacles}) {
      for (const Polygon& polygon : *polygons)
        edges.emplace_back(polygon.shell).push_back(polygon.shell[0]);
    }
    const double radius = std::array{0.1, 0.25, 0.5, 0.7}[seed % 4];
    Router point{PolygonMap{shapes}};
    Router traveller{PolygonMap{shapes, {.radius = radius}}};
    Router wider{
        PolygonMap{shapes, {.radius = radius * 1.002, .corner_graph = CornerGraphUse::never}}};
    const std::vector<Point> places = lattice_places(random, 8, 16);
    for (std::size_t i = 1; i < places.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " place " << i);
      const Point from = places[i - 1];
      const PolygonRoute route = traveller.route(from, places[i]);
      const double room = point.cost(from, from) == 0 ? clearance_of({from}, edges) : 0;
      if (std::abs(room - radius) > 1e-9) {
        ASSERT_EQ(route.status == Status::start_blocked, room < radius);
      }
      ASSERT_LE(route.cost, wider.cost(from, places[i]) + 1e-12);
      if (!route) continue;
      ++routes;
      ASSERT_GE(route.cost, point.cost(from, places[i]) - 1e-12);
      ASSERT_GE(clearance_of(route.path, edges), radius - 1e-13);
    }
  }
  EXPECT_GT(routes, 200);
}

// Offsetting each of these sides would cut the others into millions of pieces.
TEST(PolygonRadius, APocketTooTightForTheTravellerIsBlocked) {
  Ring pocket;
  for (int i = 0; i < 6000; ++i) pocket.push_back(on_circle(1, i * std::numbers::pi / 3000));
  const Shapes shapes{.obstacles = {{box({-3, -3}, {3, 3}).shell, {pocket}}}};
  Router router{PolygonMap{shapes, {.radius = 2}}};
  EXPECT_EQ(router.route({0, 0}, {9, 0}).status, Status::start_blocked);
  EXPECT_EQ(router.cost({9, 0}, {9, 4}), 4);
}

}  // namespace
}  // namespace beeway::test
