#include "maps/mesh/globe/long_stretches.h"

#include <numbers>
#include <optional>
#include <set>

#include "maps/mesh/shapes/snap.h"

namespace beeway {
namespace {

using Trail = std::vector<Sphere::Site>;

// A route this close to a lower bound is good enough.
constexpr double stretch_tolerance = 2e-6;
// From here on the geodesic may set out in any direction, whatever the great circle does.
constexpr double nearly_opposite = 19'500'000;
// Half the equator is 34 km longer than half a meridian.
constexpr double most_excess = 80'000;
// Missing the best waypoint by half of this costs less than the tolerance.
constexpr double waypoint_spacing = 20'000;
constexpr double least_half = least_long_stretch / 4;

double length_through(UnitVector from, UnitVector via, UnitVector to) {
  return Sphere::length(from, via) + Sphere::length(via, to);
}

struct Stretch {
  UnitVector from, to;
  double rest = 0;  // The length of the trail before and after it.
};

// A stretch is in doubt if it bends by little more than its great circle leaves its geodesic.
std::optional<Stretch> most_doubtful_stretch(std::span<const Sphere::Site> trail) {
  std::vector<double> along(trail.size());
  for (std::size_t i = 1; i < trail.size(); ++i)
    along[i] = along[i - 1] + Sphere::length(trail[i - 1].at, trail[i].at);
  std::optional<Stretch> found;
  double most_doubt = 0;
  for (std::size_t first = 0; first < trail.size(); ++first) {
    auto last = std::ranges::lower_bound(along, along[first] + least_long_stretch) - along.begin();
    for (; last < std::ssize(trail); ++last) {
      const UnitVector from = trail[first].at;
      const UnitVector to = trail[last].at;
      const double geodesic = Sphere::length(from, to);
      const double excess = along[last] - along[first] - geodesic;
      if (excess > most_excess) break;
      const double gap = geodesic > nearly_opposite
                             ? most_excess / 4
                             : length_through(from, Sphere::between(from, to, 0.5), to) - geodesic;
      if (gap < stretch_tolerance * geodesic || 4 * gap - excess <= most_doubt) continue;
      most_doubt = 4 * gap - excess;
      found = {from, to, along.back() - along[last] + along[first]};
    }
  }
  return found;
}

// Finds the best place for a route to cross the circle that halves one stretch.
class WaypointSearch {
 public:
  WaypointSearch(const LaidMesh<Sphere>& laid, MeshRouter<Sphere>& router,
                 const Anchor<Sphere>& from, const Anchor<Sphere>& to, const Stretch& stretch)
      : laid_(laid), router_(router), from_(from), to_(to), stretch_(stretch) {}

  void improve(Trail& trail) {
    best_cost_ = trail_length<Sphere>(trail) * (1 + most_waypoint_change);
    const UnitVector middle = Sphere::geodesic_middle(stretch_.from, stretch_.to);
    descend_from(middle);
    if (could_gain(middle)) {
      descend_from(crossing_of(trail));
      for (const UnitVector place : halving_circle(middle)) {
        if (could_gain(place)) descend_from(place);
      }
    }
    if (!best_.empty()) trail = std::move(best_);
  }

 private:
  double least_cost(UnitVector via) const {
    return stretch_.rest + length_through(stretch_.from, via, stretch_.to);
  }
  bool could_gain(UnitVector via) const {
    return least_cost(via) < best_cost_ * (1 - stretch_tolerance);
  }
  bool is_near_middle(UnitVector place) const {
    return std::max(Sphere::length(stretch_.from, place), Sphere::length(place, stretch_.to)) <
           0.62 * Sphere::length(stretch_.from, stretch_.to);
  }

  // Where the trail itself crosses, which is sure to be connected however narrow its way is.
  UnitVector crossing_of(const Trail& trail) const {
    const auto height = [&](const Sphere::Site& site) {
      return dot(site.at, stretch_.to - stretch_.from);
    };
    auto after = std::ranges::find(trail, stretch_.from, &Sphere::Site::at);
    while (height(*after) <= 0) ++after;
    const Sphere::Site& before = *std::prev(after);
    const UnitVector point = after->at * -height(before) + before.at * height(*after);
    return magnitude(point) < 1e-9 ? before.at : normalised(point);
  }

  // The most promising places come first.
  std::vector<UnitVector> halving_circle(UnitVector middle) const {
    constexpr auto count =
        static_cast<int>(2 * std::numbers::pi * Sphere::equatorial_radius / waypoint_spacing);
    const UnitVector sideways = normalised(cross(stretch_.to - stretch_.from, middle));
    std::vector<std::pair<double, UnitVector>> ranked;
    for (int i = 1; i < count; ++i) {
      const Point turned = rotated({1, 0}, 2 * std::numbers::pi * i / count);
      const UnitVector place = normalised(middle * turned.x + sideways * turned.y);
      if (could_gain(place)) ranked.emplace_back(least_cost(place), place);
    }
    std::ranges::sort(ranked);
    std::vector<UnitVector> places(ranked.size());
    std::ranges::transform(ranked, places.begin(), &std::pair<double, UnitVector>::second);
    return places;
  }

  // Moves the waypoint to the corner beside it, or else onto the geodesic between its neighbours,
  // for as long as that leads anywhere new.
  void descend_from(UnitVector via) {
    while (is_near_middle(via) && tried_.insert(via).second) {
      // A bend at a waypoint that lies beside a corner costs up to the spacing.
      const double budget = best_cost_ + waypoint_spacing;
      const std::optional<Anchor<Sphere>> waypoint = anchor_near(via);
      if (!waypoint) return;
      Trail first;
      Trail second;
      const double rest = std::max(least_half, Sphere::length(waypoint->site.at, to_.site.at));
      const double out = route(from_, *waypoint, budget - rest, first);
      const double cost = out + route(*waypoint, to_, budget - std::max(least_half, out), second);
      if (cost > budget || first.size() < 2 || second.size() < 2) return;
      const UnitVector before = first.rbegin()[1].at;
      const UnitVector after = second[1].at;
      if (cost < best_cost_) keep(cost, first, second);
      const bool at_corner = waypoint->site.vertex != no_id;
      if (!at_corner && is_near_middle(before)) {
        via = before;
      } else if (!at_corner && is_near_middle(after)) {
        via = after;
      } else {
        via = Sphere::geodesic_middle(before, after);
      }
    }
  }

  void keep(double cost, const Trail& first, const Trail& second) {
    best_cost_ = cost;
    best_ = first;
    best_.insert(best_.end(), second.begin() + 1, second.end());
  }

  std::optional<Anchor<Sphere>> anchor_near(UnitVector place) const {
    const Mesh& mesh = router_.mesh();
    Anchor<Sphere> anchor{{place}, {}};
    laid_.locate(mesh, place, anchor.faces);
    Snapper{laid_, mesh}.snap(anchor, waypoint_spacing);
    if (!anchor.is_connected(mesh, from_) || !anchor.has_one_side(mesh)) return std::nullopt;
    for (const Mesh::Edge& edge : mesh.edges_of(anchor.faces[0])) {
      if (laid_.points[edge.vertex] == anchor.site.at) anchor.site.vertex = edge.vertex;
    }
    return anchor;
  }

  // The budget shrinks by `least_half` at each depth, so the recursion ends.
  double route(const Anchor<Sphere>& from, const Anchor<Sphere>& to, double budget, Trail& trail) {
    if (!(budget > 0) || !from.is_connected(router_.mesh(), to)) return infinity;
    const LastTurn last = router_.shortest(from, to, {widened<Sphere>(budget)});
    if (last.cost > widened<Sphere>(budget)) return infinity;
    router_.space().trace(from.site, last.turn, to.site, trail);
    return follow_geodesics(laid_, router_, from, to, trail);
  }

  const LaidMesh<Sphere>& laid_;
  MeshRouter<Sphere>& router_;
  const Anchor<Sphere>& from_;
  const Anchor<Sphere>& to_;
  Stretch stretch_;
  std::set<UnitVector> tried_;
  double best_cost_ = infinity;
  Trail best_;
};

}  // namespace

bool has_long_stretch(std::span<const Sphere::Site> trail) {
  return most_doubtful_stretch(trail).has_value();
}

double follow_geodesics(const LaidMesh<Sphere>& laid, MeshRouter<Sphere>& router,
                        const Anchor<Sphere>& from, const Anchor<Sphere>& to, Trail& trail) {
  if (const std::optional<Stretch> stretch = most_doubtful_stretch(trail))
    WaypointSearch{laid, router, from, to, *stretch}.improve(trail);
  return trail_length<Sphere>(trail);
}

}  // namespace beeway
