// Polygon clean-up followed by a route. An input is lines of characters, whose low four bits are
// coordinates. The first line has the mode and the two ends, and each other one a role and points.
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <set>

#include "beeway/error.h"
#include "io/polygons/polygon_formats.h"
#include "support/solvers/brute_force.h"
#include "targets.h"

namespace beeway::fuzz {
namespace {

/// Only `lattice` suits the brute force. The others bring rounding, offsetting and the sphere.
enum class Mode : std::uint8_t { lattice, decimals, nudged, radius, globe };

struct Scene {
  Mode mode;
  Point from, to;
  Shapes shapes;
  std::set<Point> given;

  [[nodiscard]] double coordinate(unsigned char code) const {
    const double whole = code % 16;
    if (mode == Mode::decimals) return whole * 0.1 + 3.3;
    if (mode == Mode::nudged) return whole + 1 + ((code >> 4) - 3) * 0x1p-49;
    return mode == Mode::globe ? whole * 0.01 + 54 : whole;
  }

  [[nodiscard]] std::vector<Point> points(std::string_view codes) {
    std::vector<Point> all;
    for (std::size_t i = 1; i < codes.size(); i += 2) {
      all.push_back({coordinate(codes[i - 1]), coordinate(codes[i])});
    }
    given.insert(all.begin(), all.end());
    return all;
  }

  // The roles are "l" for a wall, "m" for walkable ground, "n" for a hole and "o" for an obstacle.
  void add(unsigned char role, std::vector<Point> chain) {
    if (role % 4 == 0 && chain.size() >= 2) return shapes.walls.push_back(std::move(chain));
    if (chain.size() < 3) return;
    if (role % 4 == 1) return shapes.walkable.push_back({std::move(chain)});
    if (role % 4 == 3) return shapes.obstacles.push_back({std::move(chain)});
    auto& owners = shapes.obstacles.empty() ? shapes.walkable : shapes.obstacles;
    if (!owners.empty()) owners.back().holes.push_back(std::move(chain));
  }

  [[nodiscard]] PolygonOptions options(CornerGraphUse use) const {
    return {mode == Mode::radius ? 0.3 : 0, mode == Mode::globe, use, 1};
  }

  void require(bool holds, std::string_view claim) const {
    if (holds) return;
    fmt::print(stderr, "false: {}\nmode {}, from {},{} to {},{} on\n{}", claim,
               static_cast<int>(mode), from.x, from.y, to.x, to.y, write_geojson(shapes, "planar"));
    std::abort();
  }

  void require_equal(double found, double wanted, std::string_view what) const {
    const double tolerance = mode == Mode::globe ? 1e-5 : 1e-9;
    require(found == wanted || std::abs(found - wanted) <= tolerance * std::min(found, wanted),
            fmt::format("{}, {}, equals {}", what, found, wanted));
  }
};

void check_by_brute_force(const Scene& scene, const PolygonRoute& route) {
  const test::BruteForce solver{scene.shapes, {scene.from, scene.to}};
  scene.require((route.status != Status::start_blocked) == solver.is_free(scene.from),
                "the start is blocked only in an obstacle");
  scene.require_equal(route.cost, solver.cost(scene.from, scene.to), "the cost");
  if (route)
    scene.require_equal(solver.cost_along(route.path), route.cost, "the path's legal cost");
}

// A corner where two edges cross is rounded, perhaps into an obstacle, unless a radius leaves room.
void check_legs(const Scene& scene, const std::vector<Point>& path) {
  Router bare{PolygonMap{scene.shapes, {.corner_graph = CornerGraphUse::never, .threads = 1}}};
  const auto is_exact = [&](Point point) {
    return scene.mode == Mode::radius || scene.given.contains(point);
  };
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!is_exact(path[i - 1]) || !is_exact(path[i])) continue;
    scene.require(bare.line_of_sight(path[i - 1], path[i]).clear, "each leg is clear");
  }
}

void check_route(const Scene& scene) {
  Router router{PolygonMap{scene.shapes, scene.options(CornerGraphUse::always)}};
  Router sweeper{PolygonMap{scene.shapes, scene.options(CornerGraphUse::never)}};
  const PolygonRoute route = router.route(scene.from, scene.to);
  scene.require_equal(sweeper.cost(scene.to, scene.from), route.cost, "the way back by sweeping");
  if (scene.mode == Mode::lattice) check_by_brute_force(scene, route);
  if (!route || scene.mode == Mode::globe) return;
  scene.require(route.path.front() == scene.from && route.path.back() == scene.to,
                "the path joins the ends");
  scene.require_equal(test::length_of(route.path), route.cost, "the path's length");
  check_legs(scene, route.path);
}

}  // namespace

void route_among_polygons(std::string_view input) {
  constexpr std::size_t first_line = 6;
  constexpr std::size_t longest = 80;  // The brute force takes the sixth power of this.
  if (input.size() < first_line) return;
  Scene scene{static_cast<Mode>(static_cast<unsigned char>(input[0]) % 16 % 5)};
  const std::vector<Point> ends = scene.points(input.substr(1, 4));
  scene.from = ends[0];
  scene.to = ends[1];
  for (auto rest = input.substr(first_line, longest); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (!line.empty()) scene.add(line[0], scene.points(line.substr(1)));
  }
  check_route(scene);
}

}  // namespace beeway::fuzz
