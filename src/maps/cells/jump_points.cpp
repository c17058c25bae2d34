// Jump-point search on uniform square grids.
#include <algorithm>

#include "maps/cells/cell_search.h"
#include "maps/cells/jump_rules.h"

namespace beeway::cells {
namespace {

constexpr std::size_t jump_batch = 16;

// Over a link's node stands the heading of the jump, unless the link is one of the table's jumps.
constexpr Node tabled = Node{8} << node_bits;

Node previous_jump_point(const JumpTable& table, Node link) {
  return link >= tabled ? table.origin(link - tabled) : link & link_mask;
}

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

  Jumps(const CellStore& store, const CellLabels& labels, Node goal, std::int64_t horizon)
      : rules_{store, horizon},
        lattice_{store.lattice()},
        table_{store.jump_table()},
        labels_{labels},
        goal_{goal},
        goal_spot_{lattice_.spot(goal)},
        horizon_{horizon} {
    for (int way = 0; way < directions; way += 2)
      goal_bits_[way] = rules_.bitmap(way).bit(goal_spot_);
  }

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& /*step*/) {
    const Node link = labels_.link(node);
    if (link == node) return scan(node, rules_.ways_from_start(node));
    const std::uint32_t entry = entry_of(node, link);
    if (entry < JumpTable::heading_count || !is_complete(table_.entry(entry))) {
      return scan(node, rules_.ways_on(node, table_.heading(entry)));
    }
    const double cost = labels_.cost(node);
    Offer* offer = &offers_[count_];
    const std::uint32_t end = table_.entry(entry + 1).first_jump;
    for (std::uint32_t i = table_.entry(entry).first_jump; i < end; ++i) {
      *offer++ = {cost + table_.jump(i).cost, table_.jump(i).to, tabled + i};
    }
    count_ = offer - offers_.data();
  }

  template <class Take>
  [[gnu::always_inline]] void take_offers(Take take) {
    for (const Offer offer : std::span{offers_.data(), std::exchange(count_, 0)}) take(offer);
  }

 private:
  [[nodiscard]] std::uint32_t entry_of(Node node, Node link) const {
    if (link >= tabled) return table_.jump(link - tabled).entry;
    const unsigned heading = link >> node_bits;
    return table_.is_usable() ? table_.find(lattice_.spot(node, directions).line, node, heading)
                              : heading;
  }

  [[nodiscard]] bool is_complete(const JumpTable::Entry& entry) const {
    return !entry.scanned.holds(goal_spot_) && entry.scanned.longer_side() <= horizon_;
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
  std::array<std::int64_t, 8> goal_bits_{};
  std::int64_t horizon_;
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
  // Where jumps are short, wider buckets would expand too many nodes twice.
  const double width = straight_units * (store().jump_table().is_usable() ? 2 : 1);
  Jumps<directions> jumps{store(), labels_, aim.goal, horizon};
  return run(scaled, jumps, JumpBound<directions>{lattice(), lattice().spot(aim.goal)},
             {width, jump_batch});
}

Route<Cell> CellSearch::traced_jumps(Node goal, bool cost_only) {
  waypoints_.assign(1, {lattice().spot(goal)});
  std::int64_t steps = 0;
  std::int64_t diagonals = 0;
  for (Node node = goal; labels_.link(node) != node;) {
    node = previous_jump_point(store().jump_table(), labels_.link(node));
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
