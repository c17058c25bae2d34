#include "maps/mesh/surface/triangle_soup.h"

#include <map>
#include <numbers>
#include <numeric>

#include "base/fail.h"
#include "maps/mesh/shapes/ground.h"

namespace beeway {
namespace {

using IndexRing = std::vector<std::uint32_t>;

Point3 ring_normal(const TriangleSoup& soup, const IndexRing& ring) {
  // The largest piece stands in where the pieces cancel, as a bow-tie's do.
  Point3 sum;
  Point3 largest;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Point3 piece = soup.corners({ring[0], ring[i - 1], ring[i]}).normal();
    sum = sum + piece;
    if (magnitude(piece) > magnitude(largest)) largest = piece;
  }
  return magnitude(sum) > 1e-6 * magnitude(largest) ? sum : largest;
}

// Whether the fan from the first corner covers the ring once.
bool is_fan(const TriangleSoup& soup, const IndexRing& ring, const Point3& normal) {
  const Point3 hub = soup.points[ring[0]];
  const Point3 first = soup.points[ring[1]] - hub;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Point3 spoke = soup.points[ring[i]] - hub;
    if (dot(cross(soup.points[ring[i - 1]] - hub, spoke), normal) <= 0) return false;
    if (dot(cross(first, spoke), normal) <= 0) return false;
  }
  return true;
}

// Shapes in space, filled by the clean-up of flat maps as they are seen along an axis.
class FlatFiller {
 public:
  FlatFiller(TriangleSoup& soup, const Point3& normal)
      : soup_{soup}, normal_{normal}, axis_{largest_axis(normal)} {
    boundaries_.open_plane = false;
  }

  void add(Boundaries::Role role, std::span<const std::uint32_t> chain) {
    std::vector<Point> seen;
    for (const std::uint32_t index : chain) {
      seen.push_back(flushed(seen_along(axis_, soup_.points[index])));
      const std::uint32_t known = indices_.emplace(seen.back(), index).first->second;
      is_simple_ = is_simple_ && soup_.points[known] == soup_.points[index];
    }
    boundaries_.add(role, no_id, seen);
  }

  bool fill() {
    const Arrangement arrangement{boundaries_};
    const Triangulation& mesh = arrangement.triangulation();
    const Ground ground = classify_ground(boundaries_, arrangement);
    for (std::uint32_t edge = 0; edge < mesh.edges().size(); ++edge) {
      if (ground.kind[edge] == Ground::blocked) continue;
      const std::uint32_t next = mesh.next(edge);
      if (edge > next || edge > mesh.next(next)) continue;
      const auto index = [&](std::uint32_t vertex) {
        return index_of(mesh.geometry().points[vertex]);
      };
      Triangle triangle{index(mesh.origin(edge)), index(mesh.head(edge)), index(mesh.head(next))};
      if (coordinate(normal_, axis_) < 0) std::swap(triangle[1], triangle[2]);
      soup_.triangles.push_back(triangle);
    }
    return is_simple_ && arrangement.repairs().empty();
  }

 private:
  // A point where edges cross is new, and is put on the plane.
  std::uint32_t index_of(Point seen) {
    const Point3 known = soup_.points[indices_.begin()->second];
    const auto [entry, is_new] = indices_.emplace(seen, soup_.points.size());
    if (is_new) {
      const double rise = dot(known - raised_along(axis_, seen, 0), normal_);
      soup_.points.push_back(raised_along(axis_, seen, rise / coordinate(normal_, axis_)));
    }
    return entry->second;
  }

  TriangleSoup& soup_;
  Point3 normal_;
  int axis_;
  Boundaries boundaries_;
  std::map<Point, std::uint32_t> indices_;
  bool is_simple_ = true;
};

void add_face(TriangleSoup& soup, const IndexRing& shell, std::span<const IndexRing> holes) {
  if (shell.size() < 3) fail("a face needs at least 3 corners, found {}", shell.size());
  for (const std::uint32_t index : shell) {
    if (index >= soup.points.size())
      fail("there is no vertex {}, of {}", index, soup.points.size());
  }
  const Point3 normal = ring_normal(soup, shell);
  if (magnitude(normal) == 0 ||
      (holes.empty() && (shell.size() == 3 || is_fan(soup, shell, normal)))) {
    for (std::size_t i = 2; i < shell.size(); ++i) {
      soup.triangles.push_back({shell[0], shell[i - 1], shell[i]});
    }
    return;
  }
  FlatFiller filler{soup, normal};
  filler.add(Boundaries::walkable_shell, shell);
  for (const IndexRing& hole : holes) filler.add(Boundaries::hole, hole);
  filler.fill();
}

void add_polygon(TriangleSoup& soup, const std::vector<std::vector<Point3>>& polygon) {
  std::vector<IndexRing> rings(std::max<std::size_t>(polygon.size(), 1));
  for (std::size_t ring = 0; ring < polygon.size(); ++ring) {
    std::span<const Point3> points = polygon[ring];
    if (points.size() > 3 && points.front() == points.back())
      points = points.first(points.size() - 1);
    for (const Point3& point : points) {
      require_in_space(point);
      rings[ring].push_back(static_cast<std::uint32_t>(soup.points.size()));
      soup.points.push_back(point);
    }
  }
  add_face(soup, rings[0], std::span{rings}.subspan(1));
}

}  // namespace

void require_in_space(const Point3& point) {
  constexpr double most = 1e30;
  if (std::abs(point.x) <= most && std::abs(point.y) <= most && std::abs(point.z) <= most) return;
  fail("the point {},{},{} is out of range: coordinates are finite and within {}", point.x, point.y,
       point.z, most);
}

bool is_steeper(const Triangle3& triangle, Axis up, double degrees) {
  const Point3 normal = triangle.normal();
  const int axis = static_cast<int>(up);
  // A ramp drawn at the limit, with its coordinates rounded, is within it.
  return std::atan2(norm(seen_along(axis, normal)), std::abs(coordinate(normal, axis))) >
         (degrees + 1e-3) * std::numbers::pi / 180;
}

Box3 TriangleSoup::bounds() const {
  Box3 box;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t index : triangle) box.add(points[index]);
  }
  return box;
}

int TriangleSoup::plan_axis() const {
  Point3 shadows;
  for (const Triangle& triangle : triangles) {
    const Point3 normal = corners(triangle).normal();
    shadows = shadows + Point3{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
  }
  return largest_axis(shadows);
}

std::vector<std::uint32_t> TriangleSoup::edge_cycles() const {
  const auto count = static_cast<std::uint32_t>(3 * triangles.size());
  const auto lower = [&](std::uint32_t edge) { return std::min(tail(edge), head(edge)); };
  std::vector<std::uint32_t> first(points.size() + 2);
  for (std::uint32_t edge = 0; edge < count; ++edge) ++first[lower(edge) + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> by_lower(count);
  for (std::uint32_t edge = 0; edge < count; ++edge) {
    by_lower[first[lower(edge) + 1]++] = {std::max(tail(edge), head(edge)), edge};
  }
  std::vector<std::uint32_t> cycles(count);
  for (std::size_t point = 0; point < points.size(); ++point) {
    const std::uint32_t end = first[point + 1];
    std::sort(by_lower.begin() + first[point], by_lower.begin() + end);
    for (std::uint32_t i = first[point], group = i; i < end; ++i) {
      const bool closes = i + 1 == end || by_lower[i + 1].first != by_lower[i].first;
      cycles[by_lower[i].second] = by_lower[closes ? group : i + 1].second;
      if (closes) group = i + 1;
    }
  }
  return cycles;
}

TriangleSoup triangulate(const SurfaceShapes& shapes) {
  std::size_t corners = 0;
  for (const auto& face : shapes.faces) corners += face.size();
  for (const auto& polygon : shapes.polygons) {
    for (const auto& ring : polygon) corners += ring.size();
  }
  if (std::max(corners, shapes.vertices.size()) > 3 * Surface::max_faces) {
    fail("a surface can have at most {} triangles", Surface::max_faces);
  }
  TriangleSoup soup{shapes.vertices, {}};
  std::ranges::for_each(soup.points, require_in_space);
  std::size_t face = 0;
  within("face", face, [&] {
    for (; face < shapes.faces.size(); ++face) add_face(soup, shapes.faces[face], {});
  });
  std::size_t polygon = 0;
  within("polygon", polygon, [&] {
    while (polygon < shapes.polygons.size()) add_polygon(soup, shapes.polygons[polygon++]);
  });
  return soup;
}

bool fill_loops(TriangleSoup& soup, std::span<const std::uint32_t> ends, const Point3& normal) {
  FlatFiller filler{soup, normal};
  filler.add(Boundaries::loose_segments, ends);
  return filler.fill();
}

}  // namespace beeway
