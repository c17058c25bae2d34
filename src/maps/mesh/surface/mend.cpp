// What exported meshes need before their faces share edges.
#include <numeric>
#include <unordered_map>

#include "base/disjoint_sets.h"
#include "base/fail.h"
#include "geometry/box_tree.h"
#include "geometry/hilbert.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

// Some of a soup's points, to be found by position.
class PointFinder {
 public:
  PointFinder(const TriangleSoup& soup, int axis, const std::vector<bool>& chosen) : axis_{axis} {
    std::vector<std::uint32_t> indices;
    std::vector<Point> seen;
    for (std::uint32_t index = 0; index < chosen.size(); ++index) {
      if (!chosen[index]) continue;
      indices.push_back(index);
      seen.push_back(seen_along(axis, soup.points[index]));
    }
    std::vector<Box> boxes;
    for (const std::uint32_t i : hilbert_order(seen)) {
      indices_.push_back(indices[i]);
      boxes.push_back({seen[i], seen[i]});
    }
    tree_ = BoxTree{std::move(boxes)};
  }

  /// Visits at least the points within `margin` of the segment.
  template <class Visit>
  void near(const Point3& from, const Point3& to, double margin, Visit visit) const {
    Box window;
    window.add(seen_along(axis_, from));
    window.add(seen_along(axis_, to));
    tree_.search(window.grown(margin), [&](std::uint32_t i) {
      visit(indices_[i]);
      return true;
    });
  }

 private:
  int axis_;
  std::vector<std::uint32_t> indices_;
  BoxTree tree_;
};

class Mender {
 public:
  Mender(TriangleSoup& soup, double tolerance, SurfaceReport& report)
      : soup_{soup}, tolerance_{tolerance}, report_{report}, axis_{soup.plan_axis()} {}

  void run() {
    weld_equal_points();
    drop_faces();
    if (weld_rims()) drop_faces();
    if (join_t_junctions()) drop_faces();
  }

 private:
  static std::uint64_t key_of(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  }

  bool merge(DisjointSets& sets) {
    const std::size_t before = report_.welded_vertices;
    for (std::uint32_t i = 0; i < soup_.points.size(); ++i) {
      report_.welded_vertices += sets.find(i) != i ? 1 : 0;
    }
    for (Triangle& triangle : soup_.triangles) {
      for (std::uint32_t& index : triangle) index = sets.find(index);
    }
    return report_.welded_vertices > before;
  }

  void weld_equal_points() {
    std::vector<std::pair<Point3, std::uint32_t>> sorted;
    sorted.reserve(soup_.points.size());
    for (std::uint32_t i = 0; i < soup_.points.size(); ++i) sorted.emplace_back(soup_.points[i], i);
    std::ranges::sort(sorted);
    DisjointSets sets{sorted.size()};
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i - 1].first == sorted[i].first)
        sets.unite(sorted[i - 1].second, sorted[i].second);
    }
    merge(sets);
  }

  // A sliver leaves a crack no wider than the tolerance, which the later steps close.
  bool is_empty(const Triangle& triangle) const {
    const auto [a, b, c] = soup_.corners(triangle);
    const double longest = std::max({distance(a, b), distance(b, c), distance(c, a)});
    const double height = std::clamp(tolerance_, 1e-14 * longest, 1e-7 * longest);
    return longest < 1e-60 || norm(cross(b - a, c - a)) <= longest * height;
  }

  void drop_faces() {
    report_.empty_faces += std::erase_if(soup_.triangles, [&](auto& one) { return is_empty(one); });
    std::vector<std::pair<Triangle, std::uint32_t>> sorted;
    for (const Triangle& triangle : soup_.triangles) {
      std::ranges::sort(sorted.emplace_back(triangle, sorted.size()).first);
    }
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i - 1].first == sorted[i].first) soup_.triangles[sorted[i].second] = {};
    }
    report_.repeated_faces += std::erase(soup_.triangles, Triangle{});
    find_rims();
  }

  void find_rims() {
    cycles_ = soup_.edge_cycles();
    is_used_.assign(soup_.points.size(), false);
    on_rim_ = is_used_;
    for (std::uint32_t edge = 0; edge < cycles_.size(); ++edge) {
      is_used_[soup_.tail(edge)] = true;
      if (cycles_[edge] == edge) on_rim_[soup_.tail(edge)] = on_rim_[soup_.head(edge)] = true;
    }
    all_points_.emplace(soup_, axis_, is_used_);
  }

  bool weld_rims() {
    DisjointSets sets{soup_.points.size()};
    for (std::uint32_t index = 0; index < on_rim_.size(); ++index) {
      if (!on_rim_[index]) continue;
      const Point3 point = soup_.points[index];
      all_points_->near(point, point, tolerance_, [&](std::uint32_t other) {
        if (distance(point, soup_.points[other]) <= tolerance_) sets.unite(index, other);
      });
    }
    return merge(sets);
  }

  // Of a vertex and the edge that it lies on, at least one is on a rim.
  void find_t_junctions() {
    const PointFinder rim_points{soup_, axis_, on_rim_};
    std::vector<std::pair<double, std::uint32_t>> found;
    for (std::uint32_t edge = 0; edge < cycles_.size(); ++edge) {
      if (cycles_[edge] > edge) continue;
      const std::uint32_t low = std::min(soup_.tail(edge), soup_.head(edge));
      const std::uint32_t high = std::max(soup_.tail(edge), soup_.head(edge));
      const Point3 from = soup_.points[low];
      const Point3 to = soup_.points[high];
      found.clear();
      const PointFinder& finder = cycles_[edge] == edge ? *all_points_ : rim_points;
      finder.near(from, to, tolerance_, [&](std::uint32_t index) {
        const double share = nearest_share(soup_.points[index], from, to);
        if (share > 0 && share < 1 && index != high &&
            distance(between(from, to, share), soup_.points[index]) <= tolerance_) {
          found.emplace_back(share, index);
        }
      });
      std::ranges::sort(found);
      for (const auto& [share, index] : found) junctions_[key_of(low, high)].push_back(index);
      report_.t_junctions += found.size();
      if (report_.t_junctions > Surface::max_faces)
        fail("too many vertices lie on other faces' edges");
    }
  }

  // Cuts the triangle into a fan on the first of the sides `uncut` that has junctions. The first
  // and the last piece each keep one of the other sides.
  void cut(const Triangle& triangle, std::array<bool, 3> uncut,
           std::vector<Triangle>& pieces) const {
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t from = triangle[side];
      const std::uint32_t to = triangle[(side + 1) % 3];
      const auto found = uncut[side] ? junctions_.find(key_of(from, to)) : junctions_.end();
      if (found == junctions_.end()) continue;
      std::vector<std::uint32_t> stops = found->second;
      if (from > to) std::ranges::reverse(stops);
      stops.insert(stops.begin(), from);
      stops.push_back(to);
      for (std::size_t i = 1; i < stops.size(); ++i) {
        cut({stops[i - 1], stops[i], triangle[(side + 2) % 3]},
            {false, i + 1 == stops.size() && uncut[(side + 1) % 3],
             i == 1 && uncut[(side + 2) % 3]},
            pieces);
      }
      return;
    }
    pieces.push_back(triangle);
  }

  bool join_t_junctions() {
    find_t_junctions();
    if (junctions_.empty()) return false;
    std::vector<Triangle> pieces;
    for (const Triangle& triangle : soup_.triangles) cut(triangle, {true, true, true}, pieces);
    soup_.triangles = std::move(pieces);
    return true;
  }

  TriangleSoup& soup_;
  double tolerance_;
  SurfaceReport& report_;
  int axis_;
  std::vector<std::uint32_t> cycles_;
  std::vector<bool> is_used_;
  std::vector<bool> on_rim_;
  std::optional<PointFinder> all_points_;
  // The vertices on each edge, from its lower-numbered end.
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> junctions_;
};

}  // namespace

void mend(TriangleSoup& soup, double tolerance, SurfaceReport& report) {
  Mender{soup, tolerance, report}.run();
}

}  // namespace beeway
