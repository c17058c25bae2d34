// One thread's searches on one grid: the scratch space, and the use of the best-first loop that
// routes, ranges, fields and matrices share.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "maps/cells/cell_labels.h"
#include "maps/cells/goal_bound.h"
#include "maps/cells/path_drawer.h"
#include "maps/cells/steady_queue.h"
#include "maps/cells/steps.h"
#include "search/best_first.h"

namespace beeway::cells {

/// Costs within this fraction of a budget, or of a turn's points, are taken to differ from it
/// only by rounding, so that three steps of 0.1 fit in 0.3.
inline constexpr double budget_slack = 1e-12;

/// What one run of the loop is to do.
struct Aim {
  std::span<const Node> starts;
  Node goal = no_node;  ///< Cells with `Mark::goal` are goals too.
  std::int64_t goals_needed = 1;
  double budget = infinity;
  std::size_t max_explored = SIZE_MAX;
  Reach<Cell>* visited = nullptr;
};

struct Outcome {
  Node goal = no_node;     ///< The cheapest that was reached.
  bool limited = false;    ///< The budget kept the search from some cell.
  bool exhausted = false;  ///< It was stopped by `max_explored`.
};

/// How a run orders its work. It changes the speed, and never a cost.
struct Pace {
  double bucket_width = 1;
  std::size_t batch = 1;
  bool strict_order = false;
};

class CellSearch {
 public:
  /// Runs the search of a route that has passed all checks. The labels then hold the route.
  using Guide = std::function<Outcome(const Aim&, const GoalBound&)>;

  explicit CellSearch(const Grid& map) : map_{&map} {}
  void turn_to(const Grid& map) { map_ = &map; }
  [[nodiscard]] std::size_t scratch_nodes() const { return labels_.size(); }

  /// A `guide` replaces the built-in A*; see `run_astar`.
  Route<Cell> route(Cell from, std::span<const Cell> goals, const GridQuery& query,
                    const Guide& guide = {});
  Reach<Cell> reach(std::span<const Cell> starts, const GridQuery& query);
  MoveRange range(std::span<const Cell> starts, const GridQuery& query);
  FlowField flow_field(std::span<const Cell> goals, const GridQuery& query);
  std::vector<double> matrix(std::span<const Cell> origins, std::span<const Cell> destinations,
                             const GridQuery& query);
  TurnPlan plan_turns(Cell from, std::span<const Cell> goals, const std::vector<double>& points,
                      const GridQuery& query);
  [[nodiscard]] std::string_view method(const GridQuery& query) const;

  /// A* for a guide. `bound(node, directions)` is a lower bound on the cost to the goal, and
  /// `directions` is the lattice's, as a constant.
  template <class Bound>
  Outcome run_astar(const Aim& aim, Bound bound) {
    return with_steps<Travel::forward>(traveller_, labels_, arcs_, [&]<class S>(S& steps) {
      return run(
          aim, steps,
          [bound](Node node) __attribute__((always_inline)) { return bound(node, S::directions); },
          guided_pace());
    });
  }

 private:
  [[nodiscard]] const CellStore& store() const { return map_->impl(); }
  [[nodiscard]] const Lattice& lattice() const { return store().lattice(); }

  // cell_search.cpp
  void begin(const GridQuery& query);
  void check_breadth_first() const;
  void take_starts(std::span<const Cell> starts);
  /// How far, in steps, a search centred on its start may go. It is 0 where none can be centred.
  [[nodiscard]] double centred_steps() const;
  Aim aim_of(const GridQuery& query);
  void report_explored(const GridQuery& query);
  [[nodiscard]] Pace guided_pace() const;
  Outcome run_unguided(const Aim& aim, Travel travel);

  // routes.cpp
  Status take_goals(std::span<const Cell> goals, int within);
  [[nodiscard]] bool may_reach_a_goal() const;
  Route<Cell> seek(const GridQuery& query, const Guide& guide);
  Route<Cell> seek_each(const GridQuery& query);
  Outcome search_route(Aim aim, const GoalBound& bound, Algorithm algorithm, const Guide& guide);
  Route<Cell> traced_route(Node goal, bool cost_only);
  Route<Cell> approach(std::span<const Cell> goals, const GridQuery& query);
  [[nodiscard]] Node nearest_visited(std::span<const Cell> goals) const;
  void take_nearest_cells(std::span<const Cell> goals);

  // jump_points.cpp
  Route<Cell> jump_route(const Aim& aim, bool cost_only);
  template <int directions>
  Outcome run_jumps(const Aim& aim);
  Route<Cell> traced_jumps(Node goal, bool cost_only);

  // fields.cpp
  void fill_matrix_row(Cell origin, std::span<const Cell> destinations, const GridQuery& query,
                       std::span<double> row);

  template <class Successors, class Bound>
  Outcome run(const Aim& aim, Successors& successors, Bound bound, Pace pace) {
    buckets_.set_width(pace.bucket_width);
    return run(aim, successors, bound, pace, buckets_);
  }
  template <class Successors, class Bound, class Queue>
  [[gnu::noinline]] Outcome run(const Aim& aim, Successors& successors, Bound bound, Pace pace,
                                Queue& entries);

  const Grid* map_;
  Traveller traveller_;
  CellLabels labels_;
  Buckets buckets_;
  SteadyQueue steady_;
  PathDrawer drawer_;
  std::vector<Node> starts_;
  std::vector<Node> goals_;
  std::vector<CellArc> arcs_;
  std::vector<Waypoint> waypoints_;
  Reach<Cell> visited_;
};

/// A label's link is the previous node, under four bits that jump points use.
inline constexpr Node link_mask = (Node{1} << node_bits) - 1;

/// Collects visits as nodes, and turns them into rows of a table in bulk.
class VisitLog {
 public:
  VisitLog(const Lattice& lattice, Reach<Cell>* rows) : lattice_{lattice}, rows_{rows} {}

  [[gnu::always_inline]] void add(Node node, double cost, const CellLabels& labels) {
    if (rows_ == nullptr) return;
    visits_[count_++] = {cost, node, labels.link(node)};
    if (count_ == visits_.size()) flush();
  }
  void flush();

 private:
  const Lattice& lattice_;
  Reach<Cell>* rows_;
  std::size_t count_ = 0;
  std::array<Offer, 256> visits_;
};

template <class Successors, class Bound, class Queue>
Outcome CellSearch::run(const Aim& aim, Successors& successors, Bound bound, Pace pace,
                        Queue& entries) {
  const double budget = aim.budget * (1 + budget_slack);
  BatchQueue queue{labels_, entries, successors, bound, budget, pace.batch};
  BestFirst search{labels_, queue, bound};
  if (pace.strict_order) queue.keep_strict_order();
  search.set_budget(budget);
  search.ignore_rounding(rounding_slack);
  for (const Node start : aim.starts) search.start(start);

  const Node goal = aim.goal;
  VisitLog log{lattice(), aim.visited};
  std::size_t allowance = aim.max_explored;
  std::int64_t goals_needed = aim.goals_needed;
  const bool is_watched =
      aim.visited != nullptr || allowance != SIZE_MAX || traveller_.has_any(Mark::goal);
  Outcome outcome;
  search.run(successors, [&](Node node, double cost) __attribute__((always_inline)) {
    if (node != goal && !is_watched) [[likely]] {
      return Next::expand;
    }
    if (allowance-- == 0) {
      outcome = {.exhausted = true};
      return Next::stop;
    }
    log.add(node, cost, labels_);
    if ((node != goal && !traveller_.has(node, Mark::goal)) || --goals_needed > 0) {
      return Next::expand;
    }
    // With several goals to settle, the search has no bound and its labels are final.
    if (aim.goals_needed > 1) return Next::stop;
    outcome.goal = node;
    return search.found(cost);
  });
  log.flush();
  outcome.limited = search.was_limited() || queue.was_limited();
  return outcome;
}

}  // namespace beeway::cells

struct beeway::Router<beeway::Grid>::Impl : cells::CellSearch {
  using CellSearch::CellSearch;
};
