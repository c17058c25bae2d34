// An adjacency list gives only edges, so its faces have to be found.
#include <set>

#include "base/disjoint_sets.h"
#include "base/fail.h"
#include "io/surfaces/surface_formats.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

class LoopFiller {
 public:
  explicit LoopFiller(const SurfaceShapes& edges)
      : soup_{edges.vertices, {}}, edges_at_(edges.vertices.size()) {
    Box3 bounds;
    for (const auto& edge : edges.faces) {
      if (soup_.points[edge[0]] == soup_.points[edge[1]]) continue;
      for (const std::uint32_t end : edge) {
        require_in_space(soup_.points[end]);
        bounds.add(soup_.points[end]);
        edges_at_[end].push_back(static_cast<std::uint32_t>(ends_.size()));
        ends_.push_back(end);
      }
    }
    tolerance_ = 1e-6 * bounds.diagonal();
  }

  SurfaceShapes run() {
    if (ends_.empty()) fail("there are no edges");
    // Separate loops that are nested in plan may be floors above one another, or a hole.
    if (!is_connected() || !fill_in_plan()) fill_planes();
    if (first_loose_edge() != ends_.size() && is_ground_with_holes()) fill_in_plan();
    if (const std::size_t loose = first_loose_edge(); loose != ends_.size()) {
      const Point3 a = soup_.points[ends_[loose]];
      const Point3 b = soup_.points[ends_[loose + 1]];
      fail("the edge from {},{},{} to {},{},{} is in no flat loop, so it borders no face", a.x, a.y,
           a.z, b.x, b.y, b.z);
    }
    SurfaceShapes shapes{soup_.points};
    for (const auto& [a, b, c] : soup_.triangles) shapes.faces.push_back({a, b, c});
    return shapes;
  }

 private:
  static constexpr std::size_t max_edges_by_planes = 20'000;

  [[nodiscard]] bool is_connected() const {
    DisjointSets sets{soup_.points.size()};
    for (std::size_t i = 0; i < ends_.size(); i += 2) sets.unite(ends_[i], ends_[i + 1]);
    return std::ranges::all_of(
        ends_, [&](std::uint32_t end) { return sets.find(end) == sets.find(ends_[0]); });
  }

  [[nodiscard]] bool is_ground_with_holes() const {
    return std::ranges::all_of(edges_at_, [](const auto& edges) { return edges.size() <= 2; });
  }

  // Where no edges meet as they are seen from above, that view has the faces.
  bool fill_in_plan() {
    TriangleSoup filled{soup_.points, {}};
    if (!fill_loops(filled, ends_, {0, 0, 1}) || filled.triangles.empty()) return false;
    soup_ = std::move(filled);
    return true;
  }

  void fill_planes() {
    if (ends_.size() > 2 * max_edges_by_planes) {
      fail(
          "faces can be found among at most {} edges that overlap from above; give them as OBJ or "
          "WKT",
          max_edges_by_planes);
    }
    planes_of_edge_.resize(ends_.size() / 2);
    for (const auto& edges : edges_at_) {
      for (const std::uint32_t one : edges) {
        for (const std::uint32_t other : edges) {
          if (one < other) fill_plane_of(one, other);
        }
      }
    }
  }

  // `one` and `other` are indices into `ends_` of the same vertex.
  void fill_plane_of(std::uint32_t one, std::uint32_t other) {
    const auto& known = planes_of_edge_[one / 2];
    if (std::ranges::find_first_of(known, planes_of_edge_[other / 2]) != known.end()) return;
    const Triangle3 corner = soup_.corners({ends_[one], ends_[one ^ 1], ends_[other ^ 1]});
    const Point3 normal = corner.normal();
    if (norm(normal) <= tolerance_ * distance(corner.b, corner.c)) return;
    const auto is_in_plane = [&, reach = tolerance_ * norm(normal)](std::uint32_t end) {
      return std::abs(dot(soup_.points[end] - corner.a, normal)) <= reach;
    };
    std::vector<std::uint32_t> in_plane;
    for (std::size_t i = 0; i < ends_.size(); i += 2) {
      if (!is_in_plane(ends_[i]) || !is_in_plane(ends_[i + 1])) continue;
      in_plane.insert(in_plane.end(), {ends_[i], ends_[i + 1]});
      planes_of_edge_[i / 2].push_back(planes_);
    }
    ++planes_;
    if (in_plane.size() >= 6) fill_loops(soup_, in_plane, normal);
  }

  // The first edge that has an end in no face, or that runs between faces without bordering one.
  [[nodiscard]] std::size_t first_loose_edge() const {
    std::set<std::pair<Point3, Point3>> sides;
    for (std::uint32_t edge = 0; edge < 3 * soup_.triangles.size(); ++edge) {
      sides.insert(std::minmax(soup_.points[soup_.tail(edge)], soup_.points[soup_.head(edge)]));
    }
    for (std::size_t i = 0; i < ends_.size(); i += 2) {
      const auto [low, high] = std::minmax(soup_.points[ends_[i]], soup_.points[ends_[i + 1]]);
      // Another vertex may have cut it, so any side that starts along it will do.
      bool borders = false;
      for (auto side = sides.lower_bound({low, low}); side != sides.end() && side->first == low;
           ++side) {
        borders |= distance(between(low, high, nearest_share(side->second, low, high)),
                            side->second) <= tolerance_;
      }
      if (!borders || edges_at_[ends_[i]].size() < 2 || edges_at_[ends_[i + 1]].size() < 2)
        return i;
    }
    return ends_.size();
  }

  TriangleSoup soup_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::vector<std::uint32_t>> edges_at_;
  std::vector<std::vector<std::uint32_t>> planes_of_edge_;
  std::uint32_t planes_ = 0;
  double tolerance_ = 0;
};

}  // namespace

SurfaceShapes faces_within(const SurfaceShapes& edges) { return LoopFiller{edges}.run(); }

}  // namespace beeway
