/// Walkable surfaces in three dimensions: ramps, bridges, stacked floors and hills.
///
///     const Surface ramp{{.vertices = {{0, 0, 0}, {4, 0, 3}, {4, 2, 3}, {0, 2, 0}},
///                         .faces = {{0, 1, 2, 3}}}};
///     Router router{ramp};
///     const auto route = router.route({0, 1, 0}, {4, 1, 3});   // route.cost is 5
///
/// A route is the shortest along the surface, exact up to rounding. Its path has a point wherever
/// it turns or crosses a fold, so that it lies on the surface. Faces connect through edges only.
/// A place within a millionth of the map's size of the surface is on it. A map never changes, its
/// copies share their memory, and any number of threads may read it, each with its own router.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "beeway/places.h"
#include "beeway/route.h"

namespace beeway {

enum class Axis : std::uint8_t { x, y, z };

/// Three indices into a list of vertices.
using Triangle = std::array<std::uint32_t, 3>;

/// A way between two places that leaves the surface: a ladder, a jump, a lift.
struct Link {
  Point3 from;
  Point3 to;
  std::optional<double> cost = {};  ///< The straight distance, unless given.
  bool one_way = false;
};

/// What a surface is made from. Faces may repeat vertices, be wound either way and be concave.
struct SurfaceShapes {
  std::vector<Point3> vertices = {};
  /// Each lists indices into `vertices`.
  std::vector<std::vector<std::uint32_t>> faces = {};
  /// Faces given by their points: each is a shell and then its holes.
  std::vector<std::vector<std::vector<Point3>>> polygons = {};
  std::vector<Link> links = {};
};

/// Whether a map works out the routes between all its vertices when it is made, which makes
/// queries several times faster. The costs are the same.
enum class RouteTableUse : std::uint8_t {
  automatic,  ///< On navigation meshes, where it takes about two seconds at most.
  always,     ///< Throws Error beyond 8,192 vertices.
  never,
};

struct SurfaceOptions {
  Axis up = Axis::z;
  /// Faces steeper than this many degrees are left out.
  std::optional<double> max_slope = {};
  /// Open edges this close together are joined. By default, a millionth of the map's size.
  std::optional<double> weld = {};
  /// How far from the surface a link's end may be given.
  double link_snap = 0;
  RouteTableUse route_table = RouteTableUse::automatic;
};

struct SurfaceQuery {
  Algorithm algorithm = Algorithm::automatic;
  double budget = infinity;
  /// How far an end may be moved onto the surface. A point connected to the other end is preferred.
  double snap = 0;
  bool cost_only = false;
  std::vector<Point3>* explored = nullptr;  ///< Receives the vertices that the search reaches.
};

/// The path and the cost run between the ends as they were moved, if snapping moved them.
struct SurfaceRoute : Route<Point3> {
  double start_moved = 0;
  double goal_moved = 0;
  /// Each i for which the step from `path[i]` to `path[i + 1]` is a link.
  std::vector<std::size_t> link_steps = {};
};

/// What was mended in a surface's faces, and what could not be.
struct SurfaceReport {
  static constexpr std::size_t max_places = 100;

  std::size_t welded_vertices = 0;
  std::size_t t_junctions = 0;
  std::size_t empty_faces = 0;     ///< Dropped for having no area.
  std::size_t repeated_faces = 0;  ///< Dropped as copies of another.
  std::size_t sloping_faces = 0;   ///< Dropped for `max_slope`.
  /// Rim vertices that touch or nearly touch a face to which no edge joins them.
  std::size_t unjoined = 0;
  std::vector<Point3> unjoined_places = {};  ///< The first `max_places` of them.
};

class Surface {
 public:
  using Place = Point3;
  using Query = SurfaceQuery;
  struct Impl;

  /// A face is steep above this many degrees, unless the map has a `max_slope`.
  static constexpr double steep_slope = 45;
  static constexpr std::size_t max_faces = 50'000'000;

  /// Throws Error for a coordinate or an index out of range, or a link that is off the surface.
  explicit Surface(const SurfaceShapes& shapes, const SurfaceOptions& options = {});
  explicit Surface(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}

  /// The mended mesh, and the links with their ends on it and their costs.
  [[nodiscard]] std::span<const Point3> vertices() const;
  [[nodiscard]] std::vector<Triangle> triangles() const;
  [[nodiscard]] std::vector<Link> links() const;

  [[nodiscard]] Axis up() const;
  [[nodiscard]] const SurfaceReport& report() const;
  /// The number of separate pieces. A link joins two, whichever way it runs.
  [[nodiscard]] std::size_t count_parts() const;
  [[nodiscard]] std::size_t count_steep_faces() const;
  /// Whether a path along the surface crosses a steep face.
  [[nodiscard]] bool crosses_steep_face(std::span<const Point3> path) const;
  /// The point of the surface that is nearest to `place`.
  [[nodiscard]] Point3 nearest_point(Point3 place) const;

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// Each verb throws Error for a place that is not finite.
template <>
class Router<Surface> {
 public:
  explicit Router(const Surface& map);
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] SurfaceRoute route(Point3 from, Point3 to, const SurfaceQuery& query = {});
  /// The route's cost, or `infinity`.
  [[nodiscard]] double cost(Point3 from, Point3 to, const SurfaceQuery& query = {});
  /// The route to whichever goal is cheapest to reach.
  [[nodiscard]] SurfaceRoute nearest(Point3 from, std::span<const Point3> goals,
                                     const SurfaceQuery& query = {});
  /// The starts, and the vertices and link ends within the budget, each with the last turn before
  /// it. Blocked starts are left out.
  [[nodiscard]] Reach<Point3> reach(std::span<const Point3> starts, const SurfaceQuery& query = {});
  /// Costs origin by origin, `infinity` where there is no route.
  [[nodiscard]] std::vector<double> matrix(std::span<const Point3> origins,
                                           std::span<const Point3> destinations,
                                           const SurfaceQuery& query = {});

  /// The method that `route` uses for such a query: "route table", "astar" or "dijkstra".
  [[nodiscard]] std::string_view method(const SurfaceQuery& query = {}) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
