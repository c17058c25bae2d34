// Routes over several turns.
#include <algorithm>
#include <unordered_map>

#include "base/fail.h"
#include "maps/cells/cell_search.h"
#include "maps/cells/turn_clock.h"

namespace beeway::cells {
namespace {

// For a search that labels only a few cells.
class SparseLabels {
 public:
  using Cost = double;
  using Link = Node;

  void clear() { labels_.clear(); }
  [[nodiscard]] bool has(Node node) const { return labels_.contains(node); }
  [[nodiscard]] bool is_open(Node node) const { return labels_.at(node).is_open; }
  [[nodiscard]] double cost(Node node) const { return labels_.at(node).cost; }
  [[nodiscard]] Node link(Node node) const { return labels_.at(node).link; }
  void open(Node node, double cost, Node link) { labels_[node] = {cost, link, true}; }
  void close(Node node) { labels_[node].is_open = false; }

 private:
  struct Label {
    double cost;
    Node link;
    bool is_open;
  };
  std::unordered_map<Node, Label> labels_;
};

// No turn may end on a `no_stop` cell, so the way across such cells is one move that cannot be
// split. These are the moves from a cell to the next cells on which a turn may end.
class WholeMoves {
 public:
  WholeMoves(const Traveller& traveller, double longest)
      : traveller_{traveller}, longest_{longest} {}

  std::span<const CellArc> from(Node node) {
    traveller_.list_arcs(node, Travel::forward, moves_);
    crosses_ = std::ranges::any_of(
        moves_, [&](CellArc arc) { return traveller_.has(arc.to, Mark::no_stop); });
    if (crosses_) cross_from(node);
    return moves_;
  }

  // Adds the cells of a move to `path`, and returns its cost: infinity if it is no whole move.
  double retrace(Node node, Node next, std::vector<Cell>& path) {
    double cost = infinity;
    for (const CellArc arc : from(node)) cost = arc.to == next ? std::min(cost, arc.cost) : cost;
    if (cost == infinity) return cost;
    const Lattice& lattice = traveller_.store().lattice();
    const auto end = static_cast<std::ptrdiff_t>(path.size());
    for (Node at = next; at != node; at = crosses_ ? labels_.link(at) : node) {
      path.insert(path.begin() + end, lattice.cell(at));
    }
    return cost;
  }

 private:
  void cross_from(Node origin) {
    moves_.clear();
    BestFirst search{labels_, queue_};
    search.set_budget(longest_ * (1 + budget_slack));
    search.start(origin);
    search.run(
        [&](Node node, auto&& step) {
          traveller_.list_arcs(node, Travel::forward, arcs_);
          for (const CellArc arc : arcs_) step(arc.to, arc.cost, node);
        },
        [&](Node node, double cost) {
          if (node == origin) return Next::expand;
          if (!traveller_.has(node, Mark::no_stop)) {
            moves_.push_back({node, cost});
            return Next::skip;
          }
          return traveller_.has(node, Mark::zone) ? Next::skip : Next::expand;
        });
  }

  const Traveller& traveller_;
  double longest_;
  bool crosses_ = false;
  std::vector<CellArc> moves_;
  std::vector<CellArc> arcs_;
  SparseLabels labels_;
  HeapQueue<double> queue_;
};

// Whole moves whose cost is the time that they take, waiting included. They are offered at once.
class TimedMoves {
 public:
  static constexpr std::size_t most_offers = 0;

  TimedMoves(const Traveller& traveller, const CellLabels& labels, const TurnClock& clock)
      : traveller_{traveller},
        labels_{labels},
        clock_{clock},
        moves_{traveller, clock.most_points()} {}

  template <class Step>
  void operator()(Node node, Step&& step) {
    const double time = labels_.cost(node);
    const bool halted = traveller_.has(node, Mark::zone);
    for (const CellArc move : moves_.from(node)) {
      const double later = clock_.after_move(time, move.cost, halted);
      if (later < infinity) step(move.to, later - time, node);
    }
  }
  template <class Take>
  void take_offers(Take /*take*/) {}

 private:
  const Traveller& traveller_;
  const CellLabels& labels_;
  const TurnClock& clock_;
  WholeMoves moves_;
};

struct TimedPlan {
  TurnPlan plan;
  double time = 0;
};

// Cuts a route into turns, given the cells on it where a turn may end.
TimedPlan schedule(std::span<const Node> stops, const Traveller& traveller,
                   const TurnClock& clock) {
  WholeMoves moves{traveller, clock.most_points()};
  TurnPlan plan{{Status::ok, 0, {traveller.store().lattice().cell(stops[0])}}};
  double time = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const std::size_t waiting_at = plan.path.size() - 1;
    const double cost = moves.retrace(stops[i - 1], stops[i], plan.path);
    time = clock.after_move(time, cost, traveller.has(stops[i - 1], Mark::zone));
    if (time == infinity) return {{}, infinity};
    plan.turns.resize(static_cast<std::size_t>(clock.turn_at(time)) + 1, {waiting_at, 0});
    plan.turns.back() = {plan.path.size() - 1, plan.turns.back().spent + cost};
    plan.cost += cost;
  }
  return {std::move(plan), time};
}

}  // namespace

TurnPlan CellSearch::plan_turns(Cell from, std::span<const Cell> goals,
                                const std::vector<double>& points, const GridQuery& query) {
  const TurnClock clock{points};
  if (query.algorithm == Algorithm::bfs) {
    fail("breadth-first search cannot plan turns, since waiting makes steps unequal");
  }
  begin(query);
  take_starts({&from, 1});
  if (starts_.empty()) return {{.status = Status::start_blocked}};
  const Status status = take_goals(goals, query.within);
  if (status != Status::ok && (!query.partial || goals.empty())) return {{.status = status}};

  for (const Node goal : goals_) traveller_.mark(goal, Mark::goal);
  TimedMoves moves{traveller_, labels_, clock};
  // A partial plan chooses among all the cells within the budget, so none may be passed over.
  const GoalBound bound{traveller_, goals_};
  const bool guided = query.algorithm != Algorithm::dijkstra && !query.partial;
  Aim aim = aim_of(query);
  if (query.partial) aim.visited = &visited_;
  const Outcome outcome = run(aim, moves, [&](Node node) { return guided ? bound(node) : 0.0; },
                              {traveller_.least_cost() / 4});
  report_explored(query);
  if (outcome.goal == no_node && !query.partial) {
    return {{.status = outcome.exhausted || outcome.limited ? Status::budget_exceeded
                                                            : Status::unreachable}};
  }

  const Node end = outcome.goal != no_node ? outcome.goal : nearest_visited(goals);
  std::vector<Node> stops = trace_path(labels_, end, [](Node node) { return node; });
  TimedPlan found = schedule(stops, traveller_, clock);
  // The straight-looking route is taken where it arrives as early.
  stops.clear();
  for (const Cell cell : traced_route(end, false).path) {
    const Node node = lattice().find(cell);
    if (!traveller_.has(node, Mark::no_stop)) stops.push_back(node);
  }
  TimedPlan straight = schedule(stops, traveller_, clock);
  TurnPlan plan =
      std::move(straight.time <= found.time * (1 + budget_slack) ? straight : found).plan;
  if (outcome.goal == no_node) plan.status = Status::partial;
  return plan;
}

}  // namespace beeway::cells
