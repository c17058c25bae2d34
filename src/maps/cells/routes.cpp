// A route to one goal or to the nearest of many, and as near as possible when there is none.
#include <algorithm>
#include <tuple>

#include "maps/cells/cell_search.h"

namespace beeway::cells {
namespace {

double distance_to_goals(const Lattice& lattice, Cell cell, std::span<const Cell> goals) {
  double nearest = infinity;
  for (const Cell goal : goals) {
    nearest = std::min(nearest, lattice.wrapped_length(lattice.spot(cell), lattice.spot(goal)));
  }
  return nearest;
}

}  // namespace

Route<Cell> CellSearch::route(Cell from, std::span<const Cell> goals, const GridQuery& query,
                              const Guide& guide) {
  begin(query);
  take_starts({&from, 1});
  if (starts_.empty()) return {.status = Status::start_blocked};
  Route<Cell> route{.status = take_goals(goals, query.within)};
  if (route) route = seek(query, guide);
  if (!route && query.partial && !goals.empty()) route = approach(goals, query);
  report_explored(query);
  return route;
}

// Keeps the cells in which the route may end, and says `ok` if any may be within reach.
Status CellSearch::take_goals(std::span<const Cell> goals, int within) {
  goals_.clear();
  const auto take = [&](Node node) {
    if (traveller_.can_stop(node)) goals_.push_back(node);
  };
  for (const Cell goal : goals) {
    if (within == 0) {
      take(lattice().find(goal));
    } else {
      for (const Node node : lattice().nodes_within(lattice().spot(goal), within)) take(node);
    }
  }
  if (goals_.empty() && !goals.empty()) return Status::goal_blocked;
  return may_reach_a_goal() ? Status::ok : Status::unreachable;
}

// Part labels never thin out the goals, or a route would depend on how fresh they are.
bool CellSearch::may_reach_a_goal() const {
  return std::ranges::any_of(goals_,
                             [&](Node goal) { return traveller_.may_connect(starts_[0], goal); });
}

Route<Cell> CellSearch::seek(const GridQuery& query, const Guide& guide) {
  constexpr std::size_t few_goals = 32;
  const bool can_jump =
      query.algorithm == Algorithm::automatic && traveller_.is_plain() && store().allows_jumps();
  if (can_jump && goals_.size() > 1 && goals_.size() <= few_goals &&
      query.max_explored == SIZE_MAX) {
    return seek_each(query);
  }
  const GoalBound bound{traveller_, goals_};
  Aim aim = aim_of(query);
  aim.goal = goals_[0];
  if (goals_.size() > 1) {
    for (const Node goal : goals_) traveller_.mark(goal, Mark::goal);
  } else if (query.algorithm == Algorithm::automatic) {
    // A straight walk that costs no more than the bound needs no search.
    const double least = bound(starts_[0]);
    if (least > query.budget * (1 + budget_slack)) return {.status = Status::budget_exceeded};
    if (drawer_.draw_line(traveller_, lattice().spot(starts_[0]), lattice().spot(aim.goal),
                          least)) {
      if (query.explored != nullptr) {
        for (const Cell cell : drawer_.path()) visited_.push_back({cell});
      }
      return {Status::ok, least, query.cost_only ? std::vector<Cell>{} : drawer_.path()};
    }
    if (can_jump) return jump_route(aim, query.cost_only);
  }
  const Outcome outcome = search_route(aim, bound, query.algorithm, guide);
  if (outcome.goal != no_node) return traced_route(outcome.goal, query.cost_only);
  const bool cut_short = outcome.exhausted || (outcome.limited && query.budget < infinity);
  return {.status = cut_short ? Status::budget_exceeded : Status::unreachable};
}

// Jump points serve one goal, but so quickly that they can try a few in turn, from the one that
// looks nearest, until none can beat the best route.
Route<Cell> CellSearch::seek_each(const GridQuery& query) {
  std::vector<std::pair<double, Node>> goals;
  goals.reserve(goals_.size());
  for (const Node goal : goals_) {
    const Spot span = lattice().spot(goal) - lattice().spot(starts_[0]);
    goals.emplace_back(lattice().length(span) * traveller_.least_cost(), goal);
  }
  std::ranges::sort(goals);
  Route<Cell> best{.status =
                       query.budget < infinity ? Status::budget_exceeded : Status::unreachable};
  GridQuery within_best{
      .budget = query.budget, .cost_only = query.cost_only, .explored = query.explored};
  Reach<Cell> visited;
  for (const auto& [least, goal] : goals) {
    if (least >= best.cost) break;
    if (!traveller_.may_connect(starts_[0], goal)) continue;
    goals_.assign(1, goal);
    Route<Cell> route = seek(within_best, {});
    visited.insert(visited.end(), visited_.begin(), visited_.end());
    visited_.clear();
    if (route.cost >= best.cost) continue;
    within_best.budget = route.cost;
    best = std::move(route);
  }
  visited_ = std::move(visited);
  return best;
}

Outcome CellSearch::search_route(Aim aim, const GoalBound& bound, Algorithm algorithm,
                                 const Guide& guide) {
  const auto search = [&] {
    if (algorithm == Algorithm::bfs || algorithm == Algorithm::dijkstra) {
      return run_unguided(aim, Travel::forward);
    }
    if (guide) return guide(aim, bound);
    return run_astar(aim,
                     [bound](Node node, int directions) { return bound.at(node, directions); });
  };
  // A route that looks short is first sought with the labels centred on its start.
  const double budget = aim.budget;
  const double nearby = centred_steps() * traveller_.least_cost();
  if (budget < nearby || 8 * bound(starts_[0]) < nearby) {
    aim.budget = std::min(budget, nearby);
    labels_.centre_on(starts_[0]);
    const Outcome outcome = search();
    if (outcome.goal != no_node || outcome.exhausted || !outcome.limited || budget < nearby) {
      return outcome;
    }
    aim.budget = budget;
    labels_.cover_map();
    visited_.clear();
  }
  return search();
}

Route<Cell> CellSearch::traced_route(Node goal, bool cost_only) {
  if (cost_only) return {Status::ok, labels_.cost(goal)};
  waypoints_.clear();
  for (Node node = goal;; node = labels_.link(node)) {
    const Spot spot = lattice().spot(node);
    if (!waypoints_.empty()) {
      waypoints_.back().leap = lattice().count_steps(waypoints_.back().spot - spot) != 1;
    }
    waypoints_.push_back({spot, labels_.cost(node)});
    if (labels_.link(node) == node) break;
  }
  std::reverse(waypoints_.begin(), waypoints_.end());
  drawer_.draw(traveller_, waypoints_);
  return {Status::ok, labels_.cost(goal), drawer_.path()};
}

// The cheapest route to any of the reachable cells that lie nearest to a goal.
Route<Cell> CellSearch::approach(std::span<const Cell> goals, const GridQuery& query) {
  traveller_.unmark_all(Mark::goal);
  labels_.cover_map();
  take_nearest_cells(goals);
  Route<Cell> route;
  if (may_reach_a_goal()) route = seek(query, {});
  if (!route) {
    traveller_.unmark_all(Mark::goal);
    labels_.cover_map();
    visited_.clear();
    Aim aim = aim_of(query);
    aim.visited = &visited_;
    run_unguided(aim, Travel::forward);
    route = traced_route(nearest_visited(goals), query.cost_only);
  }
  route.status = Status::partial;
  return route;
}

Node CellSearch::nearest_visited(std::span<const Cell> goals) const {
  std::tuple best{infinity, infinity, starts_[0]};
  for (const auto& [cell, previous, cost] : visited_) {
    const Node node = lattice().find(cell);
    if (!traveller_.can_stop(node)) continue;
    best = std::min(best, {distance_to_goals(lattice(), cell, goals), cost, node});
  }
  return std::get<Node>(best);
}

// Usually a cell next to the goal can be reached, and finding it spares a search of everything.
void CellSearch::take_nearest_cells(std::span<const Cell> goals) {
  goals_.clear();
  for (int radius = 2; radius <= 64 && goals_.empty() && goals.size() == 1; radius *= 2) {
    double nearest = radius;  // No cell beyond `radius` steps is as near as this.
    for (const Node node : lattice().nodes_within(lattice().spot(goals[0]), radius)) {
      if (!traveller_.can_stop(node)) continue;
      const double distance = distance_to_goals(lattice(), lattice().cell(node), goals);
      if (distance < nearest) goals_.clear();
      if (distance <= nearest) goals_.push_back(node);
      nearest = std::min(nearest, distance);
    }
  }
}

}  // namespace beeway::cells
