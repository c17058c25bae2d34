// The steps that lead on from one node of a region search.
#include "maps/mesh/regions/region_search.h"

namespace beeway {

void RegionSearch::expand(Node node) {
  steps_.clear();
  node_ = node;
  cost_ = labels_.cost(node);
  eye_ = {position(node)};
  shades_ = {};
  if (node < mesh_.corners.size()) {
    eye_.vertex = mesh_.sides[mesh_.corners[node]].vertex;
    leave_corner();
  } else if (node < fixed_places_.size()) {
    leave_start(starts_[node - mesh_.corners.size()]);
  } else {
    leave_sample();
  }
}

void RegionSearch::step_to(Node node, std::uint32_t edge) {
  if (labels_.has(node) && labels_.cost(node) <= cost_) return;
  steps_.push_back({node, edge, mesh_.sides[edge].rate * scale_.length(eye_.at, position(node))});
}

// To the vertex that `edge` leaves.
void RegionSearch::step_to_corner(std::uint32_t edge) {
  if (mesh_.sides[edge].corner != no_node) step_to(mesh_.sides[edge].corner, edge);
}

// From a point of the triangle left of `edge`.
void RegionSearch::step_to_goal(std::uint32_t edge) {
  for_each_goal(edge, [&](Node goal) { step_to(goal, edge); });
}

// To the next node in the direction of `edge`, a border, on its cheaper side.
void RegionSearch::step_along(std::uint32_t edge, Node node) {
  const bool on_left = mesh_.sides[edge].rate < mesh_.sides[edge ^ 1].rate;
  const std::uint32_t left = node < mesh_.corners.size() ? mesh_.sides[edge].next : edge;
  step_to(node, on_left ? left : edge ^ 1);
}

// The first node after the start of `edge`, a border.
Node RegionSearch::neighbour_along(std::uint32_t edge) {
  const auto [first, end] = samples_.run(mesh_.sides[edge].border);
  if (first == end) return mesh_.sides[edge ^ 1].corner;
  return edge % 2 == 0 ? first : end - 1;
}

// A neighbour on a border does better wherever it looks further along that border than the angle
// whose cosine is the rise in cost towards it. The ground is left of `edge`, and `side` is 1 if
// that points to the neighbour, and -1 otherwise.
RegionSearch::Shade RegionSearch::shade_of_neighbour(Node neighbour, std::uint32_t edge,
                                                     double side) const {
  const Point apex = position(neighbour);
  const Point along = apex - eye_.at;
  const Point inward = Point{-along.y, along.x} * side;
  double slope = std::min(mesh_.sides[edge].rate, mesh_.sides[edge ^ 1].rate);
  if (labels_.has(neighbour))
    slope = std::min(slope, (labels_.cost(neighbour) - cost_) / scale_.length(eye_.at, apex));
  const double rise = slope / mesh_.sides[edge].rate;
  const double cosine = std::max(rise, -1.0) + 1e-6;
  if (!(cosine < 1)) return {};
  return {apex - inward * 1e-6, {inward, along * std::sqrt(1 - cosine * cosine) - inward * cosine}};
}

// On the ground that it arrives over, a route turns at a corner only to go round it. The parent
// may have left what lies just before the corner's shadow to a neighbour that cannot see it, so
// the shade stops short by the angle that the parent's neighbours span.
RegionSearch::Shade RegionSearch::shade_of_parent(double side) const {
  const Node parent = labels_.link(node_).from;
  const Point back = position(parent) - eye_.at;
  double span = 0;
  if (parent >= fixed_places_.size()) {
    span = samples_[parent].spacing * mesh_.borders[samples_[parent].border].length;
  } else if (parent < mesh_.corners.size()) {
    span = corner_spans_[parent];
  }
  const double margin = span / norm(back) + 1e-6;
  if (!(margin < 1)) return {};
  const Point inward = Point{-back.y, back.x} * side;
  return {eye_.at, {inward, inward * std::sqrt(1 - margin * margin) + back * margin}};
}

void RegionSearch::leave_start(const RegionSite& site) {
  for (const std::uint32_t first : site.edges) {
    step_to_goal(first);
    for (const std::uint32_t edge : {first, mesh_.sides[first].next, mesh_.previous(first)}) {
      step_to_corner(edge);
      look_across(edge);
    }
  }
}

void RegionSearch::leave_sample() {
  const std::uint32_t border = samples_[node_].border;
  const std::uint32_t edge = mesh_.borders[border].edge;
  const auto [first, end] = samples_.run(border);
  const std::array<Node, 2> neighbours{node_ + 1 < end ? node_ + 1 : mesh_.sides[edge ^ 1].corner,
                                       node_ > first ? node_ - 1 : mesh_.sides[edge].corner};
  for (const std::uint32_t way : {0U, 1U}) {
    const std::uint32_t side = edge ^ way;
    step_along(side, neighbours[way]);
    step_to_goal(side);
    // Turning back over the same ground never pays.
    if (side == labels_.link(node_).edge) continue;

    shades_ = {shade_of_neighbour(neighbours[way], side, 1),
               shade_of_neighbour(neighbours[way ^ 1], side, -1)};
    step_to_corner(mesh_.previous(side));
    look_across(mesh_.sides[side].next);
    look_across(mesh_.previous(side));
  }
}

void RegionSearch::leave_corner() {
  const std::uint32_t start = mesh_.corners[node_];
  corner_spans_[node_] = 0;
  std::uint32_t first = start;
  do {
    std::uint32_t last = first;
    bool is_arrival = last == labels_.link(node_).edge;
    while (!mesh_.sides[mesh_.previous(last)].is_stop) {
      last = mesh_.previous(last) ^ 1;
      is_arrival = is_arrival || last == labels_.link(node_).edge;
    }
    leave_wedge(first, last, is_arrival ? labels_.link(node_).edge : no_id);
    first = mesh_.previous(last) ^ 1;
  } while (first != start && !mesh_.is_wall(first));
}

// The triangles left of the half-edges `first` to `last` are the ground between two stops.
void RegionSearch::leave_wedge(std::uint32_t first, std::uint32_t last, std::uint32_t arrival) {
  const std::array<std::uint32_t, 2> stops{first, mesh_.previous(last) ^ 1};
  shades_ = {};
  for (std::size_t i = 0; i < 2; ++i) {
    if (mesh_.is_wall(stops[i])) continue;
    const Node neighbour = neighbour_along(stops[i]);
    corner_spans_[node_] =
        std::max(corner_spans_[node_], 2 * distance(eye_.at, position(neighbour)));
    if (i == 0) step_along(first, neighbour);
    if (arrival == no_id) shades_[i] = shade_of_neighbour(neighbour, stops[i] ^ i, i == 0 ? 1 : -1);
  }
  if (arrival != no_id) shades_[0] = shade_of_parent(-1);
  for (std::uint32_t edge = first;; edge = mesh_.previous(edge) ^ 1) {
    step_to_goal(edge);
    step_to_corner(mesh_.sides[edge].next);
    if (edge == last) step_to_corner(mesh_.previous(edge));
    if (edge == arrival) {
      shades_[0] = shade_of_parent(1);
    } else {
      look_across(mesh_.sides[edge].next);
    }
    if (edge == last) return;
  }
}

void RegionSearch::light_border(const Cone& cone) {
  BorderSamples::Run seen = samples_.run(mesh_.sides[cone.edge].border);
  if (cone.right != mesh_.sides[cone.edge].vertex) {
    const Point ray = mesh_.plane().points[cone.right] - eye_.at;
    seen = samples_.without(seen, eye_.at, {ray.y, -ray.x});
  }
  if (cone.left != mesh_.sides[cone.edge ^ 1].vertex) {
    const Point ray = mesh_.plane().points[cone.left] - eye_.at;
    seen = samples_.without(seen, eye_.at, {-ray.y, ray.x});
  }
  if (node_ < fixed_places_.size()) {
    for (Node node = seen.first; node < seen.end; ++node) {
      if (!shades_[0].covers(samples_[node].at) && !shades_[1].covers(samples_[node].at))
        step_to(node, cone.edge);
    }
    return;
  }
  // One more on each side gives every sample in the beam neighbours that narrow its own.
  BorderSamples::Run lit = seen;
  for (const Shade& shade : shades_) {
    const auto [first, end] = samples_.without(seen, shade.apex, shade.normals[1]);
    if (first >= end) return;
    lit = {std::max(lit.first + 1, first) - 1, std::min(lit.end, end + 1)};
  }
  for (Node node = lit.first; node < lit.end; ++node) step_to(node, cone.edge);
}

// Steps to all that is in sight through an edge of the eye's own triangle.
[[gnu::flatten]] void RegionSearch::look_across(std::uint32_t edge) {
  const Plane& plane = mesh_.plane();
  const auto turn = [&](std::uint32_t vertex, const Plane::Site& site) {
    return plane.turn(eye_, plane.site(vertex), site);
  };
  const Cone whole{edge, mesh_.sides[edge].vertex, mesh_.sides[edge ^ 1].vertex};
  if (!mesh_.sides[edge].is_stop && turn(whole.right, plane.site(whole.left)) <= 0) return;
  cones_.assign(1, whole);
  while (!cones_.empty()) {
    const Cone cone = cones_.back();
    cones_.pop_back();
    const auto hides = [&](const Shade& shade) {
      return shade.covers(mesh_.tail(cone.edge)) && shade.covers(mesh_.head(cone.edge));
    };
    if (hides(shades_[0]) || hides(shades_[1])) continue;
    if (mesh_.sides[cone.edge].is_stop) {
      if (!mesh_.is_wall(cone.edge)) light_border(cone);
      continue;
    }
    const std::uint32_t right = mesh_.sides[cone.edge ^ 1].next;
    const std::uint32_t left = mesh_.sides[right].next;
    for_each_goal(right, [&](Node goal) {
      const Plane::Site site{fixed_places_[goal]};
      if (turn(cone.right, site) >= 0 && turn(cone.left, site) <= 0) step_to(goal, right);
    });
    const Plane::Site apex = plane.site(mesh_.sides[left].vertex);
    const int past_right = turn(cone.right, apex);
    const int short_of_left = -turn(cone.left, apex);
    if (past_right >= 0 && short_of_left >= 0) step_to_corner(left);
    if (past_right > 0)
      cones_.push_back({right, cone.right, short_of_left > 0 ? apex.vertex : cone.left});
    if (short_of_left > 0)
      cones_.push_back({left, past_right > 0 ? apex.vertex : cone.right, cone.left});
  }
}

}  // namespace beeway
