// Routes half way round the globe, against a search of true geodesics between the tips of walls.
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/GeodesicLine.hpp>
#include <random>

#include "beeway/polygon_map.h"
#include "maps/mesh/globe/lon_lat.h"
#include "support/support.h"

namespace beeway::test {
namespace {

// Along a meridian, which is straight in degrees and a geodesic too.
struct MeridianWall {
  double longitude, south, north;
};

GeographicLib::GeodesicLine line_between(Point from, Point to) {
  return GeographicLib::Geodesic::WGS84().InverseLine(from.y, from.x, to.y, to.x);
}

// Longitude changes one way along a geodesic, so halving finds where it meets a meridian.
bool is_stopped(Point from, Point to, const MeridianWall& wall) {
  const GeographicLib::GeodesicLine line = line_between(from, to);
  const double whole = std::remainder(to.x - from.x, 360);
  const double part = std::remainder(wall.longitude - from.x, 360);
  if (!(part / whole > 1e-12 && part / whole < 1 - 1e-12)) return false;
  Point place;
  for (double run = line.Distance() / 2, step = run / 2; step > 1e-3; step /= 2) {
    line.Position(run, place.y, place.x);
    run += std::abs(std::remainder(place.x - from.x, 360)) < std::abs(part) ? step : -step;
  }
  return place.y > wall.south && place.y < wall.north;
}

double shortest_by_geodesics(Point from, Point to, const std::vector<MeridianWall>& walls) {
  std::vector<Point> places = {from, to};
  for (const MeridianWall& wall : walls)
    places.insert(places.end(), {{wall.longitude, wall.south}, {wall.longitude, wall.north}});
  std::vector<double> costs(places.size(), infinity);
  std::vector<bool> done(places.size());
  costs[0] = 0;
  for (std::size_t near = 0; near != 1;) {
    done[near] = true;
    std::size_t next = 1;
    for (std::size_t far = 1; far < places.size(); ++far) {
      if (done[far]) continue;
      const double cost = costs[near] + line_between(places[near], places[far]).Distance();
      const auto stops = [&](auto wall) { return is_stopped(places[near], places[far], wall); };
      if (cost < costs[far] && std::ranges::none_of(walls, stops)) costs[far] = cost;
      if (costs[far] < costs[next]) next = far;
    }
    near = next;
  }
  return costs[1];
}

// Checks the line as it is drawn: that it passes no wall, and is as long as the cost says.
void check_drawn_line(const PolygonRoute& route, const std::vector<MeridianWall>& walls) {
  const Polyline line = along_great_circles(route.path);
  double length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point from = line[i - 1];
    const Point to = line[i];
    length += line_between(from, to).Distance();
    for (const MeridianWall& wall : walls) {
      const double share = std::remainder(wall.longitude - from.x, 360) / (to.x - from.x);
      const double latitude = from.y + share * (to.y - from.y);
      ASSERT_FALSE(share > 0 && share < 1 && latitude > wall.south + 2e-5 &&
                   latitude < wall.north - 2e-5);
    }
  }
  ASSERT_NEAR(length, route.cost, 5e-6 * route.cost);
}

TEST(Geodesics, RoutesBetweenNearlyOppositePlacesAreShortestOnTheEllipsoid) {
  const char* factor = std::getenv("BEEWAY_SCENES");
  for (int seed = 0; seed < 30 * (factor ? std::stoi(factor) : 1); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto uniform = [&](double low, double high) {
      return std::uniform_real_distribution{low, high}(random);
    };
    const Point from = {uniform(-180, 180), uniform(-60, 60)};
    const double short_by = std::pow(10, uniform(4, 6.8));
    Point to;
    GeographicLib::Geodesic::WGS84().Direct(from.y, from.x, uniform(0, 360), 20e6 - short_by, to.y,
                                            to.x);
    // The walls stand where the geodesic and the great circle part.
    const double spread = std::min(60.0, 2e6 / short_by);
    const GeographicLib::GeodesicLine line = line_between(from, to);
    std::vector<MeridianWall> walls;
    Shapes shapes;
    for (int count = seed % 9; count > 0; --count) {
      Point place;
      line.Position(line.Distance() * uniform(0.02, 0.98), place.y, place.x);
      const double south = std::clamp(place.y + uniform(-1.5, 1) * spread, -88.0, 87.0);
      walls.push_back({place.x, south, std::min(88.0, south + uniform(0.05, 1) * spread)});
      shapes.walls.push_back({{place.x, south}, {place.x, walls.back().north}});
    }
    Router router{PolygonMap{
        shapes, {.lon_lat = true, .corner_graph = static_cast<CornerGraphUse>(1 + seed % 2)}}};
    const PolygonRoute route = router.route(from, to);
    const double shortest = shortest_by_geodesics(from, to, walls);
    EXPECT_NEAR(route.cost, shortest, 1e-5 * shortest) << short_by;
    check_drawn_line(route, walls);
    EXPECT_EQ(router.route(from, to, {.budget = route.cost}).status, Status::ok);
    EXPECT_EQ(router.route(from, to, {.budget = route.cost - 1}).status, Status::budget_exceeded);
    const std::vector<Point> goals(6, to);
    EXPECT_NEAR(router.matrix({&from, 1}, goals)[5], route.cost, 1e-9 * route.cost);
  }
}

TEST(Geodesics, OppositePlacesGoByWhicheverPoleIsOpen) {
  for (const double pole : {-90, 90}) {
    Router router{
        PolygonMap{{.obstacles = {box({-180, pole * 0.9}, {180, pole})}}, {.lon_lat = true}}};
    const PolygonRoute route = router.route({0, 0}, {180, 0});
    EXPECT_NEAR(route.cost, 20003931.4586, 1e-5 * route.cost);
    for (const Point point : along_great_circles(route.path)) ASSERT_LE(point.y * pole, 1e-6);
  }
}

}  // namespace
}  // namespace beeway::test
