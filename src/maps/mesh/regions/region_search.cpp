#include "maps/mesh/regions/region_search.h"

namespace beeway {

RegionSearch::RegionSearch(const RegionMesh& mesh, const PlaneScale& scale)
    : mesh_{mesh},
      scale_{scale},
      samples_{mesh},
      corner_spans_(mesh.corners.size()),
      first_resident_(mesh.sides.size(), no_id) {
  for (const std::uint32_t edge : mesh.corners) fixed_places_.push_back(mesh.tail(edge));
}

void RegionSearch::house_goals(std::span<const RegionSite> goals) {
  for (const Resident& resident : residents_) first_resident_[resident.edge] = no_id;
  residents_.clear();
  first_goal_ = static_cast<Node>(fixed_places_.size());
  Box bounds;
  for (const RegionSite& goal : goals) {
    for (const std::uint32_t first : goal.edges) {
      for (const std::uint32_t edge : {first, mesh_.sides[first].next, mesh_.previous(first)}) {
        residents_.push_back(
            {static_cast<Node>(fixed_places_.size()), edge, first_resident_[edge]});
        first_resident_[edge] = static_cast<std::uint32_t>(residents_.size() - 1);
      }
    }
    fixed_places_.push_back(goal.at);
    bounds.add(goal.at);
  }
  aim_centre_ = goals.empty() ? Point{} : (bounds.low + bounds.high) * 0.5;
  aim_radius_ = goals.empty() ? 0 : distance(bounds.low, bounds.high) / 2;
}

void RegionSearch::run(std::span<const RegionSite> starts, std::span<const RegionSite> goals,
                       const Plan& plan) {
  const auto corners = static_cast<Node>(mesh_.corners.size());
  starts_ = starts;
  fixed_places_.resize(corners);
  for (const RegionSite& start : starts) fixed_places_.push_back(start.at);
  house_goals(goals);
  aim_rate_ = plan.aim_rate;
  samples_.begin(std::span{fixed_places_}.subspan(corners), starts.size(), plan.tolerance,
                 plan.least_cost);
  if (const std::size_t nodes = fixed_places_.size() + BorderSamples::max_samples;
      labels_.size() < nodes) {
    labels_ = Labels<double, Arrival>{nodes + goals.size()};
  }
  // Beams are narrowed by the neighbours' costs, so the order must be nearly strict.
  queue_.set_width(std::sqrt(plan.tolerance) * mesh_.typical_cost);

  BestFirst loop{labels_, queue_, Bound{this}};
  loop.set_budget(plan.budget);
  loop.ignore_rounding(1e-14);
  for (Node start = corners; start < first_goal_; ++start) loop.start(start, 0, {start, no_id});
  std::vector<bool> is_reached(goals.size());
  std::size_t goals_left = plan.wants_one_goal ? 1 : goals.size();
  double dearest = 0;
  loop.run(
      [&](Node node, auto&& offer) {
        expand(node);
        for (const Step& step : steps_) offer(step.to, step.cost, Arrival{node, step.edge});
      },
      [&](Node node, double cost) {
        if (plan.explored != nullptr) plan.explored->push_back(position(node));
        if (node < first_goal_ || node >= fixed_places_.size()) return Next::expand;
        if (!is_reached[node - first_goal_] && goals_left > 0) --goals_left;
        is_reached[node - first_goal_] = true;
        dearest = plan.wants_one_goal ? cost : std::max(dearest, cost);
        return goals_left == 0 ? loop.found(dearest) : Next::skip;
      });
}

bool RegionSearch::trace(std::size_t goal, std::vector<RegionBend>& bends) const {
  auto node = static_cast<Node>(first_goal_ + goal);
  if (!labels_.has(node)) return false;
  bends.clear();
  for (; bends.empty() || bends.back().edge != no_id; node = labels_.link(node).from) {
    bends.push_back({position(node), labels_.link(node).edge,
                     node < fixed_places_.size() ? no_id : samples_[node].border,
                     node < mesh_.corners.size() ? node : no_node});
  }
  std::ranges::reverse(bends);
  return true;
}

Reach<Point> RegionSearch::reached() const {
  Reach<Point> rows;
  for (Node node = 0; node < samples_.end_node(); ++node) {
    if (labels_.has(node))
      rows.push_back({position(node), position(labels_.link(node).from), labels_.cost(node)});
  }
  std::ranges::sort(rows, {}, [](const auto& row) {
    return std::tuple{row.place, row.cost, row.previous != row.place, row.previous};
  });
  rows.erase(std::ranges::unique(rows, {}, &Reached<Point>::place).begin(), rows.end());
  return rows;
}

}  // namespace beeway
