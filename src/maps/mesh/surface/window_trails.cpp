// From the edges that a line crossed back to points in space.
#include <ranges>

#include "maps/mesh/surface/window_search.h"

namespace beeway {

std::span<const Point3> WindowSearch::crossings_before(Node node) {
  strip_.clear();
  crossings_.clear();
  for (auto trail = arrivals_[node].trail; trail != no_id; trail = trails_[trail].before) {
    strip_.emplace_back(trails_[trail].edge, Rays{});
  }
  if (strip_.empty()) return {};

  // The root is unfolded onto each edge in turn, and the line then followed back from the node.
  const Point source = surface_.beside(strip_.back().first, position(root(node)));
  strip_.back().second = {source.x, source.y, 0, 0};
  for (std::size_t i = strip_.size() - 1; i > 0; --i) {
    const auto& [edge, rays] = strip_[i];
    auto& [onto, passed] = strip_[i - 1];
    const SurfaceMesh::Unfolding& base = surface_.unfoldings[edge];
    const SurfaceMesh::Unfolding& side = surface_.unfoldings[onto];
    const Node tail = surface_.tail(edge);
    const bool goes_left = surface_.tail(onto) == tail || surface_.head(onto) == tail;
    const Point apex{goes_left ? base.apex.x : base.length - base.apex.x, base.apex.y};
    passed = (goes_left ? rays : rays.mirrored(base.length))
                 .onto_side(apex, side.length, side.per_length);
    if (surface_.tail(onto) == surface_.tail(SurfaceMesh::previous(edge)))
      passed = passed.mirrored(side.length);
  }
  Point3 point = position(node);
  for (const auto& [edge, rays] : strip_) {
    crossings_.push_back(point = entry_point(surface_, edge, rays, point));
  }
  return crossings_;
}

void WindowSearch::trace(Node node, PathBuilder& path) {
  turns_.clear();
  for (; root(node) != node; node = root(node)) turns_.push_back(node);
  path.walk_to(position(node));
  for (const Node turn : std::views::reverse(turns_)) {
    const std::span<const Point3> crossings = crossings_before(turn);
    for (const Point3& point : std::views::reverse(crossings)) path.walk_to(point);
    came_by_link(turn) ? path.link_to(position(turn)) : path.walk_to(position(turn));
  }
}

}  // namespace beeway
