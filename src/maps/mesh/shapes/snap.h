#pragma once

#include <map>
#include <optional>

#include "beeway/route.h"
#include "maps/mesh/search/anchor.h"
#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {

/// Finds free points near blocked ones.
template <class Geometry>
class Snapper {
 public:
  using Position = typename Geometry::Position;

  /// `state` is the mesh of `laid`, or a copy of it with other doors closed.
  Snapper(const LaidMesh<Geometry>& laid, const Mesh& state) : laid_(laid), state_(state) {}

  /// A point of the face within rounding of `point`, which was computed to lie on `edge`.
  std::optional<Position> settle(Position point, std::uint32_t edge) const {
    const std::uint32_t face = state_.face_of_edge[edge];
    const typename Geometry::Chart chart{point};
    if (laid_.face_holds(face, chart.travel({}))) return chart.travel({});
    const Position from = start_of(edge);
    const Position to = start_of(state_.edges[edge].next);
    const Point along = chart.offset(to) - chart.offset(from);
    // The normal fails next to a vertex, where the way into the face may be a narrow one.
    const Point inward = chart.offset(from) + chart.offset(to) +
                         chart.offset(laid_.points[state_.head(state_.edges[edge].next)]);
    if (norm(along) == 0 || norm(inward) == 0) return std::nullopt;
    double step = std::max(Geometry::grain(from), Geometry::grain(to)) / 8;
    for (int doubling = 0; doubling < 24; ++doubling, step *= 2) {
      for (const Point heading : {left_normal(along), inward * (1 / norm(inward))}) {
        const Position moved = chart.travel(heading * step);
        if (laid_.face_holds(face, moved)) return moved;
      }
    }
    return std::nullopt;
  }

  /// Moves a blocked end to the nearest free point within `limit`, if there is one.
  void snap(Anchor<Geometry>& end, double limit) const {
    for (double radius = 0; radius < limit && !end.is_free();) {
      radius = wider(radius, limit);
      const Landings found = landings(end, radius);
      const auto nearest = std::ranges::min_element(
          found, {}, [](const auto& entry) { return entry.second.distance; });
      if (nearest != found.end()) move(end, nearest->second.point);
    }
  }

  /// Moves whichever ends are blocked as little in all as leaves the two connected. Where no such
  /// move is within `limit`, each goes to its nearest free point.
  void snap(Anchor<Geometry>& from, Anchor<Geometry>& to, double limit) const {
    for (double radius = 0; radius < limit;) {
      radius = wider(radius, limit);
      const Landings goals = landings(to, radius);
      double least = infinity;
      std::pair<Position, Position> best;
      for (const auto& [part, start] : landings(from, radius)) {
        const auto goal = goals.find(part);
        if (goal == goals.end() || start.distance + goal->second.distance >= least) continue;
        least = start.distance + goal->second.distance;
        best = {start.point, goal->second.point};
      }
      if (least < infinity && (least <= radius || radius == limit)) {
        move(from, best.first);
        return move(to, best.second);
      }
    }
    snap(from, limit);
    snap(to, limit);
  }

 private:
  struct Landing {
    Position point;
    double distance;
  };
  using Landings = std::map<std::uint32_t, Landing>;

  Position start_of(std::uint32_t edge) const { return laid_.points[state_.edges[edge].vertex]; }

  // The nearest point of each part that comes within `limit`.
  Landings landings(const Anchor<Geometry>& end, double limit) const {
    const Position origin = end.site.at;
    Landings nearest;
    for (const std::uint32_t face : end.faces) nearest[state_.part_of_face(face)] = {origin, 0};
    if (end.is_free()) return nearest;
    const auto consider = [&](std::uint32_t part, std::uint32_t edge) {
      if (state_.edges[edge].twin != no_id || Geometry::is_on_rim(start_of(edge))) return;
      const Position foot =
          Geometry::nearest_on_edge(origin, start_of(edge), start_of(state_.edges[edge].next));
      const double gap = Geometry::length(origin, foot);
      const auto known = nearest.find(part);
      if (gap > limit || (known != nearest.end() && known->second.distance <= gap)) return;
      if (const auto point = settle(foot, edge)) nearest[part] = {*point, gap};
    };
    laid_.face_boxes.search(Geometry::enclosure({origin, origin}, limit), [&](std::uint32_t face) {
      const std::uint32_t part = state_.part_of_face(face);
      for (auto edge = state_.first_edge_of_face[face];
           part != no_id && edge < state_.first_edge_of_face[face + 1]; ++edge) {
        consider(part, edge);
      }
      return true;
    });
    return nearest;
  }

  // Searching in widening circles keeps a generous limit from costing a pass over the whole map.
  double wider(double radius, double limit) const {
    const double face_size = laid_.bounds.size() / std::sqrt(state_.face_count() + 1.0);
    if (!(face_size > 0) || radius > laid_.bounds.size()) return limit;
    return std::min(limit, std::max(face_size / 4, 4 * radius));
  }

  void move(Anchor<Geometry>& end, Position point) const {
    end.site.at = point;
    laid_.locate(state_, point, end.faces);
  }

  const LaidMesh<Geometry>& laid_;
  const Mesh& state_;
};

}  // namespace beeway
