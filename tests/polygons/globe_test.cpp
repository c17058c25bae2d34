// Longitude and latitude: against GeographicLib, and against the plane where the globe is flat.
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/Rhumb.hpp>
#include <numbers>

#include "geometry/sphere.h"
#include "maps/mesh/globe/lon_lat.h"
#include "maps/mesh/shapes/outline.h"
#include "support/solvers/brute_force.h"
#include "support/support.h"

namespace beeway::test {
namespace {

double geodesic(const std::vector<Point>& path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    double metres = 0;
    GeographicLib::Geodesic::WGS84().Inverse(path[i - 1].y, path[i - 1].x, path[i].y, path[i].x,
                                             metres);
    sum += metres;
  }
  return sum;
}

Point travelled(Point from, double azimuth, double metres) {
  GeographicLib::Geodesic::WGS84().Direct(from.y, from.x, azimuth, metres, from.y, from.x);
  return from;
}

Router<PolygonMap> on_globe(const Shapes& shapes, double radius = 0) {
  return Router{PolygonMap{shapes, {.radius = radius, .lon_lat = true}}};
}

TEST(Globe, LengthsAreThoseOfGeodesics) {
  std::mt19937 random(1);
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution{low, high}(random);
  };
  auto router = on_globe({});
  for (int i = 0; i < 4000; ++i) {
    const Point from = {uniform(-180, 180), uniform(-90, 90)};
    const double metres = i % 2 == 0 ? uniform(0, 19.9e6) : std::pow(10, uniform(-2, 7));
    const Point to = travelled(from, uniform(0, 360), metres);
    ASSERT_NEAR(router.cost(from, to), metres, 1e-8 + metres * (metres < 1e6 ? 1e-8 : 5e-7)) << i;
  }
  EXPECT_NEAR(router.cost({0, 0}, {180, 0}), 20003931.4586, 0.1);
  EXPECT_EQ(router.route({180, 5}, {-180, 5}).path.size(), 1);
}

TEST(Globe, ALineOverTheDateLineIsCutThere) {
  const PolygonRoute route = on_globe({}).route({-170, 0}, {170, 0});
  EXPECT_NEAR(route.cost, 2226389.816, 1e-3);
  const std::vector<Polyline> lines = drawn_lines(route.path);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0].back(), (Point{-180, 0}));
  EXPECT_EQ(lines[1].front(), (Point{180, 0}));
  for (const std::vector<Point>& path :
       {std::vector<Point>{{-120, 50}, {140, 35}}, {{10, 80}, {-170, 80}}, {{0, 0}, {180, 0}}}) {
    double drawn = 0;
    for (const Polyline& line : drawn_lines(path)) {
      drawn += geodesic(line);
      for (const Point point : line) ASSERT_LE(std::abs(point.x), 180);
    }
    EXPECT_NEAR(drawn, geodesic(path), 2e-6 * drawn);
  }
}

TEST(Globe, ObstaclesJoinAcrossTheDateLine) {
  const double expected = geodesic({{179.5, -5}, {179, -1}, {179, 1}, {179.5, 5}});
  for (const Shapes& shapes :
       {Shapes{.obstacles = {box({179, -1}, {185, 1})}},
        Shapes{.obstacles = {box({179, -1}, {179.99999, 1}), box({-180, -1.0001}, {-175, 1})}},
        Shapes{.obstacles = {box({-181, -1}, {-175, 1})}}}) {
    EXPECT_NEAR(on_globe(shapes).cost({179.5, -5}, {179.5, 5}), expected, 1e-3);
    EXPECT_EQ(on_globe(shapes).route({180, 0}, {0, 0}).status, Status::start_blocked);
  }
  const Shapes lake{.walkable = {box({170, -5}, {180, 5}), box({-180, -5}, {-170, 5})}};
  EXPECT_NEAR(on_globe(lake).cost({175, 0}, {-175, 0}), geodesic({{175, 0}, {-175, 0}}), 1e-3);
  EXPECT_NEAR(on_globe({.walls = {{{180, -1}, {180, 2}}}}).cost({179, 0}, {-179, 0}),
              geodesic({{179, 0}, {180, -1}, {-179, 0}}), 1e-3);
}

TEST(Globe, ALongEdgeFollowsItsParallel) {
  // A ring to the pole is a cap, and the way round it runs along the parallel.
  auto router = on_globe({.obstacles = {box({-180, 60}, {180, 90})}});
  double along = 0;
  double azimuth = 0;
  GeographicLib::Rhumb::WGS84().Inverse(60, 150, 60, -100, along, azimuth);
  const PolygonRoute route = router.route({150, 60}, {-100, 60});
  EXPECT_NEAR(route.cost, along, 2e-6 * along);
  for (const Point point : along_great_circles(route.path)) ASSERT_LE(point.y, 60 + 1e-5);
  EXPECT_EQ(router.route({33, 60.000001}, {0, 0}).status, Status::start_blocked);
  EXPECT_NEAR(router.cost({33, 59.999999}, {33, 59}), geodesic({{33, 59.999999}, {33, 59}}), 1e-3);
  EXPECT_NEAR(on_globe({.obstacles = {box({-180, -90}, {180, 80})}}).cost({0, 85}, {180, 85}),
              geodesic({{0, 85}, {180, 85}}), 1e-3);
}

TEST(Globe, ARouteMayGoMostOfTheWayRound) {
  for (const auto use : {CornerGraphUse::always, CornerGraphUse::never}) {
    Router router{PolygonMap{{.walkable = {box({-170, -1}, {170, 1})}},
                             {.lon_lat = true, .corner_graph = use}}};
    EXPECT_NEAR(router.cost({-160, 0}, {160, 0}), geodesic({{-160, 0}, {0, 0}, {160, 0}}), 5000);
  }
}

// A hundred metres of the globe is as flat as a plane, so the two geometries must agree there.
TEST(Globe, SmallScenesAgreeWithThePlane) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    constexpr double step = 0x1p-14;
    const Point centre = {std::array{25.0, 180 - 3 * step, -70.0}[seed % 3],
                          seed % 2 == 0 ? 0 : -60.0};
    const Point unit = {geodesic({centre, centre + Point{step, 0}}),
                        geodesic({centre, centre + Point{0, step}})};
    const Shapes shapes = lattice_scene(random, 6);
    Router globe{PolygonMap{
        scaled(shapes, step, centre),
        {.lon_lat = true, .corner_graph = static_cast<CornerGraphUse>(1 + seed / 6 % 2)}}};
    const std::vector<Point> places = lattice_places(random, 6, 8);
    // Whole multiples keep the lattice exact, and are near enough to the true proportions.
    const Point stretch = {std::round(unit.x * 0x1p20) * 0x1p-20,
                           std::round(unit.y * 0x1p20) * 0x1p-20};
    Router plane{PolygonMap{stretched(shapes, stretch)}};
    for (std::size_t i = 1; i < places.size(); ++i) {
      // Off the lattice's lines, since a bowed wall has no point that lies on both its sides.
      const Point from = places[i - 1] + Point{0.013, 0.0291};
      const Point to = places[i] + Point{0.0173, -0.011};
      const auto flat = plane.route({from.x * stretch.x, from.y * stretch.y},
                                    {to.x * stretch.x, to.y * stretch.y});
      const auto round = globe.route(centre + from * step, centre + to * step);
      ASSERT_EQ(round.status, flat.status) << i;
      if (!flat) continue;
      ASSERT_NEAR(round.cost, flat.cost, 3e-5 * flat.cost) << i;
      ASSERT_NEAR(round.cost, geodesic(round.path), 1e-6);
    }
  }
}

TEST(Globe, RadiusSnapAndDoorsAreInMetres) {
  const Point tip = {25, 60};
  auto router = on_globe({.walls = {{tip, {25, 59}}}}, 1000);
  const double ideal = 2 * std::sqrt(3e6) + 1000 * (std::numbers::pi / 3);
  const double cost = router.cost(travelled(tip, 90, 2000), travelled(tip, -90, 2000));
  EXPECT_THAT(cost, testing::AllOf(testing::Ge(ideal * 0.99999), testing::Le(ideal * 1.001)));
  EXPECT_EQ(router.route(travelled(tip, 17, 999.99), {0, 0}).status, Status::start_blocked);
  EXPECT_EQ(router.route(travelled(tip, 17, 1000.01), {0, 0}).status, Status::ok);
  EXPECT_NEAR(router.route(travelled(tip, 17, 400), {0, 0}, {.snap = 700}).start_moved, 600.5, 0.6);

  for (const double radius : {0, 5}) {
    auto lock = on_globe({.walkable = {box({0, 50}, {0.1, 50.001})},
                          .doors = {{"lock", {}, {{{0.05, 49}, {0.05, 51}}}}}},
                         radius);
    EXPECT_EQ(lock.route({0.04, 50.0005}, {0.06, 50.0005}).status, Status::unreachable);
    EXPECT_NEAR(lock.cost({0.04, 50.0005}, {0.06, 50.0005}, {.open = {"lock"}}),
                geodesic({{0.04, 50.0005}, {0.06, 50.0005}}), 1e-5);
  }
}

TEST(Globe, SightFollowsGreatCircles) {
  auto router = on_globe({.obstacles = {box({10, -5}, {20, 5})}});
  const Sight hit = router.cast_ray({0, 0}, {1, 0});
  EXPECT_FALSE(hit);
  EXPECT_NEAR(hit.distance, geodesic({{0, 0}, {10, 0}}), 1e-3);
  EXPECT_NEAR(router.cast_ray({0, 0}, {0, 1}, {.budget = 5e6}).end.y, travelled({0, 0}, 0, 5e6).y,
              1e-7);
}

TEST(Globe, ReachIsCutAtTheDateLineAndClosedOverAPole) {
  auto router = on_globe({.obstacles = {box({175, 9}, {176, 11})}});
  const PolygonReach halves = router.reach(std::vector<Point>{{179, 10}}, {.budget = 1e6});
  ASSERT_EQ(halves.region.size(), 2);
  EXPECT_EQ(halves.region[0].holes.size() + halves.region[1].holes.size(), 1);
  const PolygonReach cap = router.reach(std::vector<Point>{{0, 88}}, {.budget = 1e6});
  ASSERT_EQ(cap.region.size(), 1);
  for (const Point point : cap.region[0].shell) {
    if (point.y < 90) {
      EXPECT_NEAR(geodesic({{0, 88}, point}), 0.9995e6, 501);
    }
  }
  EXPECT_GT(signed_area(cap.region[0].shell), 360 * 8);
}

TEST(Globe, NumbersThatAreNotDegreesAreRefused) {
  EXPECT_THAT(error_of([] { on_globe({.obstacles = {box({35, 139}, {36, 140})}}); }),
              testing::HasSubstr("swapped"));
  EXPECT_THAT(error_of([] { std::ignore = on_globe({}).cost({0, 0}, {100, 95}); }),
              testing::HasSubstr("--planar"));
}

}  // namespace
}  // namespace beeway::test
