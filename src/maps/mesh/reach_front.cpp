#include "maps/mesh/reach_front.h"

#include <numbers>

#include "beeway/polygon_map.h"
#include "geometry/clipping.h"

namespace beeway {
namespace {

// As shares of the budget. A route loses at most one spacing by passing the nearest sample.
constexpr double sample_spacing = 0.5 * PolygonReach::tolerance;
constexpr double arc_sag = 0.4 * PolygonReach::tolerance;

Point heading(Point offset) { return offset * (1 / norm(offset)); }

// Counter-clockwise, for directions at most a half turn apart.
double angle_between(Point from, Point to) {
  return std::atan2(std::abs(cross(from, to)), dot(from, to));
}

// Uniting pieces costs the square of their number, so one that another holds is left out.
template <class Geometry, class Loop>
void add_pieces(const Loop& face, const std::vector<Loop>& shapes, std::vector<Loop>& pieces) {
  std::vector<bool> is_dropped(shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    Loop piece = clipped<Geometry>(face, shapes[i]);
    for (std::size_t other = 0; other < shapes.size() && !is_dropped[i]; ++other)
      is_dropped[i] = other != i && !is_dropped[other] && holds(shapes[other], piece);
    if (!is_dropped[i]) pieces.push_back(std::move(piece));
  }
}

}  // namespace

template <class Geometry>
ReachFront<Geometry>::ReachFront(const Mesh& mesh, const Geometry& geometry, Position start,
                                 double budget)
    : mesh_(mesh),
      geometry_(geometry),
      start_(start),
      budget_(budget),
      is_whole_(mesh.face_count()) {}

// Faces are convex, so one is whole if its vertices are in range of any of its points.
template <class Geometry>
bool ReachFront<Geometry>::fills(const Root& root, std::uint32_t face) {
  if (is_whole_[face]) return true;
  for (const Mesh::Edge& edge : mesh_.edges_of(face)) {
    if (root.cost + Geometry::length(root.at, geometry_.points[edge.vertex]) > budget_)
      return false;
  }
  is_whole_[face] = true;
  whole_faces_.push_back(face);
  partial_faces_.erase(face);
  return true;
}

template <class Geometry>
void ReachFront<Geometry>::add_root(const Root& root, std::uint32_t face) {
  if (!fills(root, face)) partial_faces_[face].roots.push_back(root);
}

// Only the stretch within the budget of the start gets samples: the edge may be all but endless.
template <class Geometry>
auto ReachFront<Geometry>::row_along(std::uint32_t edge) const -> Row {
  Row row{tail(edge), head(edge)};
  if (Geometry::is_on_rim(row.from)) std::swap(row.from, row.to);
  const typename Geometry::Chart chart{start_};
  const Point from = chart.offset(row.from);
  const Point along = chart.offset(row.to) - from;
  const double length = Geometry::length(row.from, row.to);
  if (!(norm(along) > 0 && length > 0)) return row;
  const double foot = -dot(from, along) / dot(along, along);
  const double range = 1.01 * budget_ / norm(along);
  row.first = std::clamp(foot - range, 0.0, 1.0);
  const double span = std::clamp(foot + range, 0.0, 1.0) - row.first;
  // On the sphere equal shares are up to 1.3 times as long at an edge's middle.
  const double steps = std::ceil(1.3 * span * length / (sample_spacing * budget_));
  if (!(steps > 0)) return row;
  row.step = span / steps;
  row.samples.assign(static_cast<std::size_t>(steps) + 1,
                     {{}, budget_ * (1 - sample_spacing / 10)});
  return row;
}

template <class Geometry>
void ReachFront<Geometry>::add_cone(const Root& root, const Cone& cone) {
  const std::uint32_t face = mesh_.face_of_edge[cone.edge];
  auto& rows = partial_faces_[face].rows;
  if (!rows.contains(cone.edge)) rows[cone.edge] = row_along(cone.edge);
  Row& row = rows[cone.edge];
  const auto index_of = [&](Position through) {
    const double from = leftness(root.at, through, row.from);
    const bool is_an_end = through == row.from || through == row.to;
    const double share = is_an_end ? static_cast<double>(through == row.to)
                                   : from / (from - leftness(root.at, through, row.to));
    return (share - row.first) / row.step;
  };
  const auto [low, high] = std::minmax({index_of(cone.right.at), index_of(cone.left.at)});
  const double end = std::min(std::floor(high + 1e-6) + 1, static_cast<double>(row.samples.size()));
  ++cones_;
  for (double index = std::max(0.0, std::ceil(low - 1e-6)); index < end; ++index) {
    const Position at = row.at(static_cast<std::size_t>(index));
    Sample& sample = row.samples[static_cast<std::size_t>(index)];
    const double cost = root.cost + Geometry::length(root.at, at);
    if (cost < sample.cost * (1 - 1e-9)) {
      if (fills({at, cost}, face)) return;
      sample = {root, cost, cones_};
    } else {
      // Neither cost changes faster than the way along the edge.
      index += std::floor(std::max(0.0, cost - sample.cost) / (2 * sample_spacing * budget_));
    }
  }
}

template <class Geometry>
auto ReachFront<Geometry>::whole_outline() const -> std::vector<Position> {
  std::vector<Position> ends;
  for (const std::uint32_t face : whole_faces_) {
    for (auto edge = mesh_.first_edge_of_face[face]; edge < mesh_.first_edge_of_face[face + 1];
         ++edge) {
      const std::uint32_t twin = mesh_.edges[edge].twin;
      if (twin == no_id || !is_whole_[mesh_.face_of_edge[twin]])
        ends.insert(ends.end(), {tail(edge), head(edge)});
    }
  }
  return ends;
}

// The face with its open edges bowed outward, and any vertex on the rim drawn in to just far
// enough.
template <class Geometry>
auto ReachFront<Geometry>::overlapping_face(std::uint32_t face, double& overlap) const -> Loop {
  double far = 0;
  for (const Mesh::Edge& edge : mesh_.edges_of(face)) {
    const Position vertex = geometry_.points[edge.vertex];
    if (!Geometry::is_on_rim(vertex)) far = std::max(far, Geometry::length(start_, vertex));
  }
  far = 8 * (far + budget_);
  double hair = 64 * Geometry::grain(start_);
  if constexpr (Geometry::is_flat) hair += 0x1p-48 * far;
  overlap = std::max(overlap, hair);
  const auto drawn_in = [&](Position vertex, Position neighbour) {
    if (!Geometry::is_on_rim(vertex)) return vertex;
    return (Geometry::is_on_rim(neighbour) ? start_ : neighbour) +
           vertex * (far / magnitude(vertex));
  };
  const auto beside = [&](Position end, Position other, double side) {
    const typename Geometry::Chart chart{end};
    const Point along = heading(chart.offset(other));
    return chart.travel((along * 4 + left_normal(along) * side) * hair);
  };
  Loop loop;
  for (auto edge = mesh_.first_edge_of_face[face]; edge < mesh_.first_edge_of_face[face + 1];
       ++edge) {
    const Position from = drawn_in(tail(edge), head(edge));
    const Position to = drawn_in(head(edge), tail(edge));
    loop.push_back(from);
    if (mesh_.edges[edge].twin != no_id && Geometry::length(from, to) > 16 * hair)
      loop.insert(loop.end(), {beside(from, to, -1), beside(to, from, 1)});
    if (Geometry::is_on_rim(head(edge))) loop.push_back(to);
  }
  return loop;
}

// Counter-clockwise and inside the true circle. A side too short to have a direction is left out.
template <class Geometry>
void ReachFront<Geometry>::add_arc(const Root& centre, Point from, double angle, Loop& loop) const {
  const typename Geometry::Chart chart{centre.at};
  const double radius = budget_ - centre.cost;
  const double widest = std::min(1.0, std::sqrt(8 * arc_sag * budget_ / radius));
  const int steps = static_cast<int>(angle / widest) + 1;
  for (int i = 0; i <= steps; ++i) {
    const Position point = chart.travel(rotated(from, angle * i / steps) * radius);
    if (loop.empty() || Geometry::length(loop.back(), point) > arc_sag * budget_ / 100)
      loop.push_back(point);
  }
}

// The cone between two samples, and the ground that is reached by turning at either of them.
template <class Geometry>
auto ReachFront<Geometry>::fan(std::uint32_t edge, const Row& row, std::size_t first,
                               std::size_t last) const -> Loop {
  if (row.from != tail(edge)) std::swap(first, last);
  const Root& root = row.samples[first].root;
  const Root left = {row.at(first), row.samples[first].cost};
  const Root right = {row.at(last), row.samples[last].cost};
  // The edge's direction at a sample, the ray's there, and the ray's at the root.
  const auto directions = [&](const Root& sample) {
    const typename Geometry::Chart chart{sample.at};
    const Point along = heading(chart.offset(head(edge)) - chart.offset(tail(edge)));
    const Point back = chart.offset(root.at);
    if (norm(back) < sample_spacing * budget_ / 1000)
      return std::array{along, left_normal(along), left_normal(along)};
    return std::array{along, heading(back * -1),
                      heading(typename Geometry::Chart{root.at}.offset(sample.at))};
  };
  // The arcs run on past the edge, so that the face alone bounds the piece there.
  constexpr double beyond = 0.5;
  const auto [right_along, right_ray, from] = directions(right);
  const auto [left_along, left_ray, to] = directions(left);
  Loop loop;
  add_arc(right, rotated(right_along, -beyond), beyond + angle_between(right_along, right_ray),
          loop);
  add_arc(root, from, angle_between(from, to), loop);
  add_arc(left, left_ray, beyond + angle_between(left_ray, left_along * -1), loop);
  return loop;
}

template <class Geometry>
auto ReachFront<Geometry>::pieces(double& overlap) const -> std::vector<Loop> {
  std::vector<Loop> found;
  for (const auto& [face, partial] : partial_faces_) {
    std::vector<Loop> shapes;
    for (const Root& root : partial.roots) {
      if (root.cost >= budget_ * (1 - sample_spacing / 10)) continue;
      add_arc(root, {1, 0}, 2 * std::numbers::pi, shapes.emplace_back());
      shapes.back().pop_back();
    }
    for (const auto& [edge, row] : partial.rows) {
      for (std::size_t first = 0, end = 0; first < row.samples.size(); first = end) {
        while (end < row.samples.size() && row.samples[end].cone == row.samples[first].cone) ++end;
        if (row.samples[first].cone != 0) shapes.push_back(fan(edge, row, first, end - 1));
      }
    }
    add_pieces<Geometry>(overlapping_face(face, overlap), shapes, found);
  }
  return found;
}

template class ReachFront<Plane>;
template class ReachFront<Sphere>;

}  // namespace beeway
