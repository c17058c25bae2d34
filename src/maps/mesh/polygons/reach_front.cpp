#include "maps/mesh/polygons/reach_front.h"

#include <numbers>

#include "beeway/polygon_map.h"
#include "geometry/clipping.h"

namespace beeway {
namespace {

// As shares of the budget. A route loses at most one and a half spacings by keeping to the samples.
constexpr double sample_spacing = 0.35 * PolygonReach::tolerance;
constexpr double shortest_side = 0.04 * PolygonReach::tolerance;
// A chord of this angle sags by 0.4 of the tolerance on a circle as large as the budget.
constexpr double arc_step = std::numbers::pi / 56;

Point heading(Point offset) { return offset * (1 / norm(offset)); }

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
  row.costs.assign(static_cast<std::size_t>(steps) + 1, budget_);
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
  const double end = std::min(std::floor(high + 1e-6) + 1, static_cast<double>(row.costs.size()));
  for (double index = std::max(0.0, std::ceil(low - 1e-6)); index < end; ++index) {
    const Position at = row.at(static_cast<std::size_t>(index));
    double& least = row.costs[static_cast<std::size_t>(index)];
    const double cost = root.cost + Geometry::length(root.at, at);
    if (cost < least) {
      if (fills({at, cost}, face)) return;
      least = cost;
    } else {
      // Neither cost changes faster than the way along the edge.
      index += std::floor((cost - least) / (2 * sample_spacing * budget_));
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

// Goes as far as the budget allows. The loop stays convex, with no side too short to point true.
template <class Geometry>
void ReachFront<Geometry>::add_point(const Root& centre, Point direction, Loop& loop) const {
  const Position point =
      typename Geometry::Chart{centre.at}.travel(direction * std::max(0.0, budget_ - centre.cost));
  if (loop.empty() || std::min(Geometry::length(loop.back(), point),
                               Geometry::length(loop[0], point)) > shortest_side * budget_) {
    while (loop.size() > 1 && leftness(loop.rbegin()[1], loop.back(), point) <= 0) loop.pop_back();
    loop.push_back(point);
  }
}

template <class Geometry>
auto ReachFront<Geometry>::disc(const Root& centre) const -> Loop {
  const double widest = arc_step * std::sqrt(budget_ / (budget_ - centre.cost));
  const int sides = 4 * static_cast<int>(std::ceil(std::numbers::pi / 2 / widest));
  Loop loop;
  for (int i = 0; i < sides; ++i)
    add_point(centre, rotated({1, 0}, 2 * std::numbers::pi * i / sides), loop);
  return loop;
}

// The hull of the discs round a run of samples, which goes from the edge's head to its tail. One
// point lies behind the edge, so that the face alone bounds the piece there.
template <class Geometry>
auto ReachFront<Geometry>::fan(std::uint32_t edge, std::span<const Root> run) const -> Loop {
  const double spacing = sample_spacing * budget_;
  Loop loop;
  Position latest = run[0].at;
  const auto add = [&](const Root& sample, double angle) {
    const typename Geometry::Chart chart{latest = sample.at};
    // The hull spans the notches between the discs, which may not be within the budget.
    const double notch = spacing * std::min(0.5, spacing / (4 * (budget_ - sample.cost)));
    add_point({sample.at, sample.cost + notch},
              rotated(heading(chart.offset(head(edge)) - chart.offset(tail(edge))), angle), loop);
  };
  int step = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const double last_angle = i + 1 == run.size()
                                  ? std::numbers::pi + arc_step / 2
                                  : std::acos(std::clamp(slope(run[i + 1], run[i]), -1.0, 1.0));
    for (; step * arc_step <= last_angle; ++step) add(run[i], step * arc_step);
    // On the sphere a wide front may hardly turn against the edge.
    if (i + 1 < run.size() && Geometry::length(latest, run[i].at) > arc_step * budget_)
      add(run[i], last_angle);
  }
  add(std::ranges::min(run, {}, &Root::cost), -std::numbers::pi / 2);
  return loop;
}

// A run ends where the budget does, and where two fronts meet.
template <class Geometry>
void ReachFront<Geometry>::add_fans(std::uint32_t edge, const Row& row,
                                    std::vector<Loop>& shapes) const {
  std::vector<Root> run;
  double least_slope = infinity;
  const auto end_run = [&](std::size_t kept) {
    if (!run.empty()) shapes.push_back(fan(edge, run));
    run.erase(run.begin(), run.end() - static_cast<std::ptrdiff_t>(kept));
    least_slope = infinity;
  };
  for (std::size_t count = 0; count < row.costs.size(); ++count) {
    const std::size_t i = row.from == tail(edge) ? row.costs.size() - 1 - count : count;
    if (row.costs[i] == budget_) {
      end_run(0);
      continue;
    }
    const Root sample = {row.at(i), row.costs[i]};
    if (!run.empty()) {
      const double rise = slope(sample, run.back());
      if (rise > least_slope + 1e-6) end_run(1);
      least_slope = std::min(least_slope, rise);
    }
    run.push_back(sample);
  }
  end_run(0);
}

template <class Geometry>
auto ReachFront<Geometry>::pieces(double& overlap) const -> std::vector<Loop> {
  std::vector<Loop> found;
  for (const auto& [face, partial] : partial_faces_) {
    std::vector<Loop> shapes;
    for (const Root& root : partial.roots) {
      if (root.cost < budget_) shapes.push_back(disc(root));
    }
    for (const auto& [edge, row] : partial.rows) add_fans(edge, row, shapes);
    std::erase_if(shapes, [](const Loop& shape) { return shape.size() < 3; });
    add_pieces<Geometry>(overlapping_face(face, overlap), shapes, found);
  }
  return found;
}

template class ReachFront<Plane>;
template class ReachFront<Sphere>;

}  // namespace beeway
