#include "maps/mesh/snap.h"

#include <map>

#include "beeway/route.h"

namespace beeway {

std::optional<Point> Snapper::settle(Point point, std::uint32_t edge) const {
  const std::uint32_t face = state_.face_of_edge[edge];
  if (flat_.face_holds(face, flushed(point))) return flushed(point);
  const Point from = flat_.points[state_.edges[edge].vertex];
  const Point to = flat_.points[state_.head(edge)];
  // The normal fails next to a vertex, where the way into the face may be a narrow one.
  const Point inner = flat_.points[state_.head(state_.edges[edge].next)];
  const Point inward = (from + to + inner) * (1.0 / 3) - point;
  if (from == to || norm(inward) == 0) return std::nullopt;
  double step = Crossing::rounding_error(magnitude(from) > magnitude(to) ? from : to) / 8;
  for (int doubling = 0; doubling < 24; ++doubling, step *= 2) {
    for (const Point heading : {left_normal(to - from), inward * (1 / norm(inward))}) {
      const Point moved = flushed(point + heading * step);
      if (flat_.face_holds(face, moved)) return moved;
    }
  }
  return std::nullopt;
}

// The nearest point of each part that comes within `limit`, by part.
std::vector<Snapper::Landing> Snapper::landings(const Anchor<Plane>& end, double limit) const {
  const Point origin = end.site.at;
  std::map<std::uint32_t, Landing> nearest;
  const auto consider = [&](std::uint32_t part, std::uint32_t edge) {
    const Point from = flat_.points[state_.edges[edge].vertex];
    if (state_.edges[edge].twin != no_id || FlatMesh::is_frame(from)) return;
    const Point foot = nearest_on_segment(origin, from, flat_.points[state_.head(edge)]);
    const double gap = distance(origin, foot);
    const auto known = nearest.find(part);
    if (gap > limit || (known != nearest.end() && known->second.distance <= gap)) return;
    if (const auto point = settle(foot, edge)) nearest[part] = {part, *point, gap};
  };
  for (const std::uint32_t face : end.faces) {
    nearest[state_.part_of_face(face)] = {state_.part_of_face(face), origin, 0};
  }
  if (!end.is_free()) {
    flat_.face_boxes.search(Box{origin, origin}.grown(limit), [&](std::uint32_t face) {
      const std::uint32_t part = state_.part_of_face(face);
      for (auto edge = state_.first_edge_of_face[face];
           part != no_id && edge < state_.first_edge_of_face[face + 1]; ++edge) {
        consider(part, edge);
      }
      return true;
    });
  }
  std::vector<Landing> found;
  found.reserve(nearest.size());
  for (const auto& entry : nearest) found.push_back(entry.second);
  return found;
}

// Searching in widening circles keeps a generous limit from costing a pass over the whole map.
double Snapper::wider(double radius, double limit) const {
  const double face_size = flat_.bounds.size() / std::sqrt(state_.face_count() + 1.0);
  if (face_size == 0 || radius > flat_.bounds.size()) return limit;
  return std::min(limit, std::max(face_size / 4, 4 * radius));
}

void Snapper::move(Anchor<Plane>& end, Point point) const {
  end.site.at = point;
  flat_.locate(state_, point, end.faces);
}

void Snapper::snap(Anchor<Plane>& end, double limit) const {
  for (double radius = 0; radius < limit && !end.is_free();) {
    radius = wider(radius, limit);
    const std::vector<Landing> found = landings(end, radius);
    if (!found.empty()) move(end, std::ranges::min(found, {}, &Landing::distance).point);
  }
}

void Snapper::snap(Anchor<Plane>& from, Anchor<Plane>& to, double limit) const {
  for (double radius = 0; radius < limit;) {
    radius = wider(radius, limit);
    const std::vector<Landing> goals = landings(to, radius);
    double least = infinity;
    Segment best;
    for (const Landing& start : landings(from, radius)) {
      const auto goal = std::ranges::lower_bound(goals, start.part, {}, &Landing::part);
      if (goal == goals.end() || goal->part != start.part) continue;
      if (start.distance + goal->distance >= least) continue;
      least = start.distance + goal->distance;
      best = {start.point, goal->point};
    }
    if (least < infinity && (least <= radius || radius == limit)) {
      move(from, best.from);
      return move(to, best.to);
    }
  }
  snap(from, limit);
  snap(to, limit);
}

}  // namespace beeway
