// How windows cross faces. "window_sources.cpp" makes them, and "window_trails.cpp" retraces them.
#include "maps/mesh/surface/window_search.h"

namespace beeway {
namespace {

// A rival must win by more than rounding over thousands of faces could explain.
constexpr double clear_margin = 1 + 1e-11;
// Costs closer than this count as equal.
constexpr double cheaper = 1 - 1e-14;

}  // namespace

WindowSearch::WindowSearch(const SurfaceNetwork& network)
    : surface_{network},
      link_ends_(2 * network.links.size()),
      first_resident_(network.face_count(), no_id),
      costs_(network.vertex_count(), infinity),
      arrivals_(network.vertex_count()),
      champions_(network.mesh.edges.size()) {
  for (Node end = 0; end < link_ends_.size(); ++end) {
    network.land(network.position(network.vertex_count() + end), 0, link_ends_[end]);
    house(add_site(link_ends_[end]));
  }
  lasting_residents_ = residents_.size();
  for (const SurfaceMesh::Unfolding& edge : network.unfoldings) stride_ += edge.length;
  stride_ /= static_cast<double>(network.unfoldings.size());
  stride_ *= 0.1;
}

void WindowSearch::begin(const Plan& plan) {
  for (const Node node : reached_) costs_[node] = infinity;
  for (const std::uint32_t edge : contested_) champions_[edge] = {};
  for (; residents_.size() > lasting_residents_; residents_.pop_back()) {
    first_resident_[residents_.back().face] = residents_.back().next;
  }
  sites_.resize(link_ends_.size());
  reached_.clear();
  contested_.clear();
  queue_.clear();
  waiting_.clear();
  vacant_.clear();
  ready_.clear();
  trails_.clear();
  plan_ = plan;
  bound_cap_ = 0;
  horizon_ = plan.turns ? -infinity : infinity;
  was_limited_ = false;
  goals_left_ = 0;
}

void WindowSearch::aim(const Point3& centre, double radius) {
  aim_centre_ = centre;
  aim_radius_ = radius;
  bound_cap_ = infinity;
  // A route that beats the straight line takes a shortcut, and is straight at best after its last.
  for (const LandedLink& link : surface_.links) {
    if (link.cost >= distance(link.from, link.to)) continue;
    const double rest = std::min(distance(link.from, centre), distance(link.to, centre)) - radius;
    bound_cap_ = std::min(bound_cap_, link.cost + std::max(rest, 0.0));
  }
}

Node WindowSearch::add_site(const SurfaceSite& site) {
  const auto node = static_cast<Node>(surface_.vertex_count() + sites_.size());
  sites_.push_back(&site);
  if (node == costs_.size()) {
    costs_.push_back(infinity);
    arrivals_.emplace_back();
  }
  return node;
}

void WindowSearch::house(Node node) {
  for (const std::uint32_t face : site_of(node).faces) {
    residents_.push_back({node, face, first_resident_[face]});
    first_resident_[face] = static_cast<std::uint32_t>(residents_.size() - 1);
  }
}

Node WindowSearch::add_goal(const SurfaceSite& site) {
  const Node node = add_site(site);
  house(node);
  ++goals_left_;
  return node;
}

Node WindowSearch::add_start(const SurfaceSite& site) {
  const Node node = add_site(site);
  add_start(node);
  return node;
}

void WindowSearch::add_start(Node node) {
  costs_[node] = 0;
  arrivals_[node] = {{}, no_id, node, no_id, false};
  reached_.push_back(node);
  node < surface_.vertex_count() ? leave_vertex(node) : leave_site(node);
}

double WindowSearch::bound(const Point3& point) const {
  return bound_cap_ == 0 ? 0 : std::min(distance(point, aim_centre_) - aim_radius_, bound_cap_);
}

// Turning the aim about the edge into the face keeps its distance from every point of the edge.
[[gnu::always_inline]] inline double WindowSearch::key_of(const Window& window) const {
  const Rays& rays = window.rays;
  if (bound_cap_ == 0) return window.root_cost + rays.length_to_edge();
  const Point aim = surface_.beside(window.edge, aim_centre_);
  double rest = rays.length_through(aim, rays.crossing(aim)) - aim_radius_;
  if (bound_cap_ != infinity) rest = std::min(rest, rays.length_to_edge() + bound_cap_);
  return window.root_cost + rest;
}

void WindowSearch::label(Node node, double cost, const Arrival& arrival) {
  if (!(cost < costs_[node] * cheaper)) return;
  const bool is_goal = node >= surface_.node_count();
  if (costs_[node] == infinity) {
    reached_.push_back(node);
  } else if (is_goal && !arrivals_[node].is_open) {
    ++goals_left_;
  }
  costs_[node] = cost;
  arrivals_[node] = arrival;
  if (is_goal && plan_.wants_one_goal) {
    plan_.limit = std::min(plan_.limit, cost * cheaper);
  } else if (plan_.turns && surface_.is_pivot(node)) {
    // Among several goals the bound is negative, which settles one early unless links can cut in.
    const double key = cost + (is_goal && bound_cap_ != infinity ? 0 : bound(position(node)));
    key < plan_.limit ? queue_.push(key, node | node_flag) : void(was_limited_ = true);
  }
}

// A ray that would reach the vertex's distance from the goal too late is trimmed like one that a
// route through the vertex beats.
void WindowSearch::cap(Node vertex) {
  double rest = 0;
  for (const Landmark& landmark : plan_.landmarks)
    rest = std::max(rest, landmark.costs[vertex] - landmark.gap);
  costs_[vertex] = plan_.limit * clear_margin - rest;
  reached_.push_back(vertex);
}

[[gnu::always_inline]] inline bool WindowSearch::trim(Window& window) const {
  const auto lead = [&](Node vertex) {
    return costs_[vertex] * clear_margin + surface_.rounding - window.root_cost;
  };
  const double length = surface_.unfoldings[window.edge].length;
  Rays& rays = window.rays;
  rays.trim(lead(surface_.tail(window.edge)));
  Rays other_way = rays.mirrored(length);
  const double before = other_way.low;
  other_way.trim(lead(surface_.mesh.head(window.edge)));
  if (other_way.low != before) rays.high = length - other_way.low;
  return rays.low < rays.high;
}

[[gnu::always_inline]] inline void WindowSearch::offer(Window window) {
  if (!trim(window)) return;
  const double key = key_of(window);
  if (!(key < plan_.limit)) {
    was_limited_ = true;
  } else if (key <= horizon_) {
    ready_.push_back(window);
  } else if (vacant_.empty()) {
    queue_.push(key, static_cast<Node>(waiting_.size()));
    waiting_.push_back(window);
  } else {
    queue_.push(key, vacant_.back());
    waiting_[vacant_.back()] = window;
    vacant_.pop_back();
  }
}

// Sends rays out of a face by `edge`. They are measured from its end `origin`.
void WindowSearch::cross(std::uint32_t edge, Node origin, const Rays& rays, const Window& parent) {
  if (!(rays.depth > 0)) return;
  surface_.for_each_across(edge, [&](std::uint32_t across) __attribute__((always_inline)) {
    const bool as_measured = surface_.tail(across) == origin;
    offer({as_measured ? rays : rays.mirrored(surface_.unfoldings[across].length), parent.root_cost,
           across, parent.root, parent.trail});
  });
}

void WindowSearch::reach_residents(const Window& window) {
  for_each_resident(window.edge / 3, [&](Node node) {
    const Point point = surface_.beside(window.edge, site_of(node).at);
    if (!window.rays.nearly_reaches(point)) return;
    label(node, window.root_cost + window.rays.length_through(point, window.rays.crossing(point)),
          {{}, no_id, window.root, window.trail, true});
  });
}

[[gnu::always_inline]] inline void WindowSearch::open(Window window) {
  ++windows_opened_;
  const std::uint32_t edge = window.edge;
  if (record_ != nullptr) [[unlikely]] {
    record_->push_back(window);
    window.trail = static_cast<std::uint32_t>(record_->size() - 1);
  } else if (plan_.keeps_trails) {
    trails_.push_back({window.trail, edge});
    window.trail = static_cast<std::uint32_t>(trails_.size() - 1);
  }
  if (first_resident_[edge / 3] != no_id) reach_residents(window);

  const Rays& rays = window.rays;
  const auto [length, per_length, apex] = surface_.unfoldings[edge];
  const std::uint32_t right = surface_.mesh.edges[edge].next;
  const std::uint32_t left = surface_.mesh.edges[right].next;
  if (!plan_.landmarks.empty() && costs_[surface_.tail(left)] == infinity) cap(surface_.tail(left));
  const double split = rays.crossing(apex);
  Champion& champion = champions_[edge];
  double cost = window.root_cost + rays.length_to(apex);
  double left_end = std::min(split, rays.high);
  double right_start = std::max(split, rays.low);
  if (cost > champion.cost * clear_margin + surface_.rounding) {
    // Rays that would cross the champion's line are beaten there (Chen and Han 1990).
    left_end = std::min(left_end, champion.crossing);
    right_start = std::max(right_start, champion.crossing);
  } else if (rays.nearly_reaches(apex)) {
    if (left_end != right_start) {
      cost = window.root_cost + rays.length_through(apex, split);
    } else if (cost < champion.cost) {
      if (champion.cost == infinity) contested_.push_back(edge);
      champion = {cost, split};
    }
    if (cost < costs_[surface_.tail(left)]) {
      label(surface_.tail(left), cost,
            {{rays.x, -rays.depth}, edge, window.root, window.trail, true});
    }
  }

  // Rays that span no angle would double at every vertex on their line.
  const auto spans_angle = [&](double width, double at) {
    return width * rays.depth > 1e-12 * ((at - rays.x) * (at - rays.x) + rays.depth * rays.depth);
  };
  const auto pass = [&](std::uint32_t side, Node origin, const Rays& part, Point tip,
                        bool to_apex) {
    const SurfaceMesh::Unfolding& onto = surface_.unfoldings[side];
    Rays passed = part.onto_side(tip, onto.length, onto.per_length);
    if (to_apex) passed.high = onto.length;
    cross(side, origin, passed, window);
  };
  if (spans_angle(left_end - rays.low, left_end)) {
    pass(left, surface_.tail(edge), {rays.x, rays.depth, rays.low, left_end}, apex,
         left_end == split);
  }
  if (spans_angle(rays.high - right_start, right_start)) {
    pass(right, surface_.tail(right),
         Rays{rays.x, rays.depth, right_start, rays.high}.mirrored(length),
         {length - apex.x, apex.y}, right_start == split);
  }
}

void WindowSearch::run() {
  while (true) {
    // NOLINTNEXTLINE(modernize-loop-convert): opening a window adds more.
    for (std::size_t i = 0; i < ready_.size(); ++i) open(ready_[i]);
    ready_.clear();
    if (queue_.empty() || queue_.top().key >= plan_.limit) return;
    // Windows may run a little ahead. Nodes wait their turn, so that each is left once.
    const auto [key, index] = queue_.pop();
    horizon_ = key + stride_;
    if (index < node_flag) {
      if (trim(waiting_[index])) ready_.push_back(waiting_[index]);
      vacant_.push_back(index);
      continue;
    }
    const Node node = index ^ node_flag;
    if (!std::exchange(arrivals_[node].is_open, false)) continue;
    if (node < surface_.vertex_count()) {
      leave_vertex(node);
    } else if (node < surface_.node_count()) {
      leave_site(node);
    } else if (--goals_left_ == 0) {
      return;
    }
  }
}

}  // namespace beeway
