// Jump-point search on uniform square grids.
#include <algorithm>

#include "maps/cells/cell_search.h"
#include "maps/cells/jump_rules.h"

namespace beeway::cells {
namespace {

constexpr std::size_t jump_batch = 16;

template <int directions>
struct JumpBound {
  const Lattice& lattice;
  Spot goal;

  [[gnu::always_inline]] double operator()(Node node) const {
    constexpr auto straight = static_cast<std::int64_t>(straight_units);
    constexpr auto saved = directions == 8 ? 2 * straight - std::int64_t(diagonal_units) : 0;
    const Spot gap = lattice.spot(node, directions) - goal;
    const std::int64_t lines = std::abs(gap.line);
    const std::int64_t along = std::abs(gap.along);
    return static_cast<double>((lines + along) * straight - std::min(lines, along) * saved);
  }
};

template <int directions>
class Jumps {
 public:
  static constexpr std::size_t most_offers = jump_batch * most_jumps;

  Jumps(const CellStore& store, const JumpTable& table, const CellLabels& labels, Node goal,
        std::int64_t horizon)
      : rules_{store, horizon},
        lattice_{store.lattice()},
        table_{table},
        labels_{labels},
        goal_{goal},
        goal_spot_{lattice_.spot(goal)},
        farthest_{static_cast<double>(horizon) * straight_units} {
    for (int way = 0; way < directions; way += 2)
      goal_bits_[way] = rules_.bitmap(way).bit(goal_spot_);
  }

  // The table's reads for a whole batch are begun together, as each waits for memory.
  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& /*step*/) {
    const Node link = labels_.link(node);
    if (link == node) return scan(node, rules_.ways_from_start(node));
    const unsigned heading = link >> node_bits;
    const JumpTable::Entry* entry = table_.find(node, heading);
    if (entry != nullptr) __builtin_prefetch(table_.jumps(*entry).data());
    expanded_[expanded_count_++] = {node, heading, entry};
  }

  template <class Take>
  [[gnu::always_inline]] void take_offers(Take take) {
    for (const auto [node, heading, entry] : std::span{expanded_.data(), expanded_count_}) {
      entry != nullptr ? look_up(node, heading, *entry) : scan(node, rules_.ways_on(node, heading));
    }
    expanded_count_ = 0;
    // The table's jumps know no horizon, and beyond it the labels may not reach.
    const double farthest = farthest_;
    for (const Offer offer : std::span{offers_.data(), std::exchange(count_, 0)}) {
      if (offer.cost <= farthest) take(offer);
    }
  }

 private:
  struct Expanded {
    Node node;
    unsigned heading;
    const JumpTable::Entry* entry;
  };

  [[gnu::always_inline]] void look_up(Node node, unsigned heading, const JumpTable::Entry& entry) {
    const double cost = labels_.cost(node);
    Offer* offer = &offers_[count_];
    const auto offer_jumps = [&](auto matters) __attribute__((always_inline)) {
      for (const JumpTable::Jump jump : table_.jumps(entry)) {
        *offer = {cost + jump.cost, jump.to, node | Node{jump.heading} << node_bits};
        offer += unsigned{!jump.is_dead_end} | unsigned{matters(jump)};
      }
    };
    if (entry.scanned.holds(goal_spot_)) {
      offer_jumps([this](auto jump) { return table_.target(jump).scanned.holds(goal_spot_); });
      const double to_goal = rules_.cost_to(node, rules_.ways_on(node, heading), goal_spot_);
      if (to_goal < infinity) *offer++ = {cost + to_goal, goal_, node};
    } else {
      offer_jumps([](auto) { return false; });
    }
    count_ = offer - offers_.data();
  }

  [[gnu::noinline]] void scan(Node node, unsigned ways) {
    const double cost = labels_.cost(node);
    Offer* offer = &offers_[count_];
    const auto take_run = [&](const Run& run) __attribute__((always_inline)) {
      auto [steps, is_jump_point] = run.stop;
      const std::int64_t to_goal = goal_bits_[run.direction] - run.bit;
      if (static_cast<std::uint64_t>(to_goal - 1) < static_cast<std::uint64_t>(steps))
          [[unlikely]] {
        steps = to_goal;
        is_jump_point = true;
      }
      *offer = {cost + run.cost + static_cast<double>(steps) * straight_units,
                run.from + static_cast<Node>(steps) * rules_.offset(run.direction),
                node | Node(run.direction) << node_bits};
      offer += is_jump_point;
    };
    rules_.expand(node, ways, goal_, take_run, [&](Node at, int direction, double more) {
      *offer++ = {cost + more, at, node | Node(direction) << node_bits};
    });
    count_ = offer - offers_.data();
  }

  JumpRules<directions> rules_;
  const Lattice& lattice_;
  const JumpTable& table_;
  const CellLabels& labels_;
  Node goal_;
  Spot goal_spot_;
  double farthest_;
  std::array<std::int64_t, 8> goal_bits_{};
  std::size_t expanded_count_ = 0;
  std::array<Expanded, jump_batch> expanded_;
  std::size_t count_ = 0;
  std::array<Offer, most_offers + 1> offers_;
};

}  // namespace

// Scans run to the nearest wall however near the goal is. So a route that looks short is first
// sought within a small budget, which also keeps the scans short, and then within larger ones.
Route<Cell> CellSearch::jump_route(const Aim& aim, bool cost_only) {
  const double budget = aim.budget / traveller_.least_cost();
  const double least = lattice().length(lattice().spot(aim.goal) - lattice().spot(aim.starts[0]));
  for (double steps = 1.5 * least + 8;; steps *= 4) {
    Aim attempt = aim;
    attempt.budget = steps < 128 ? std::min(steps, budget) : budget;
    labels_.cover_map();
    if (attempt.budget < centred_steps()) labels_.centre_on(aim.starts[0]);
    visited_.clear();
    const Outcome outcome =
        lattice().directions() == 8 ? run_jumps<8>(attempt) : run_jumps<4>(attempt);
    if (outcome.goal != no_node) return traced_jumps(outcome.goal, cost_only);
    if (outcome.exhausted) return {.status = Status::budget_exceeded};
    if (attempt.budget == infinity) return {.status = Status::unreachable};
    if (attempt.budget == budget) return {.status = Status::budget_exceeded};
  }
}

// The aim's budget counts straight steps.
template <int directions>
Outcome CellSearch::run_jumps(const Aim& aim) {
  const auto horizon = static_cast<std::int64_t>(std::min(aim.budget, 1e9)) + 1;
  Aim scaled = aim;
  scaled.budget *= straight_units;
  // The table saves visits, so a limit on them would make the answer depend on it.
  static const JumpTable no_table;
  const JumpTable& table = aim.max_explored == SIZE_MAX ? store().jump_table() : no_table;
  Jumps<directions> jumps{store(), table, labels_, aim.goal, horizon};
  const JumpBound<directions> bound{lattice(), lattice().spot(aim.goal)};
  // A cluttered map never has a table, so there the order is free, and the quickest is taken.
  if (store().is_cluttered()) return run(scaled, jumps, bound, {straight_units, jump_batch});
  steady_.begin(labels_, 0x1p27);  // About three and a half steps.
  return run(scaled, jumps, bound, {.batch = jump_batch}, steady_);
}

Route<Cell> CellSearch::traced_jumps(Node goal, bool cost_only) {
  waypoints_.assign(1, {lattice().spot(goal)});
  std::int64_t steps = 0;
  std::int64_t diagonals = 0;
  for (Node node = goal; labels_.link(node) != node;) {
    node = labels_.link(node) & link_mask;
    const Spot spot = lattice().spot(node);
    const Spot leg = waypoints_.back().spot - spot;
    steps += std::abs(leg.line) + std::abs(leg.along);
    diagonals += std::min(std::abs(leg.line), std::abs(leg.along));
    waypoints_.push_back({spot});
  }
  const double cost =
      traveller_.least_cost() * walk_length(lattice().directions(), diagonals, steps - diagonals);
  if (cost_only) return {Status::ok, cost};
  std::reverse(waypoints_.begin(), waypoints_.end());
  drawer_.draw(traveller_, waypoints_);
  return {Status::ok, cost, drawer_.path()};
}

}  // namespace beeway::cells
