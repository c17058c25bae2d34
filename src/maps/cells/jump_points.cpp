// Jump-point search (Harabor and Grastien 2011, 2014) on uniform square grids, with 4 or 8 moves.
//
// Of all equal routes only the one that *sweeps* first is followed: a sweep is a diagonal of 8
// moves or a vertical of 4, so in both it is an odd direction. From every cell of a sweep two
// straight *runs* branch off, and only where a run stops past a wall's corner is a node queued.
#include <algorithm>
#include <bit>

#include "maps/cells/cell_search.h"

namespace beeway::cells {
namespace {

// Their ratio is a convergent of √2, so whole numbers order routes of up to 38 million steps as
// their true lengths do, and equal routes tie exactly.
constexpr double straight_units = 38613965;
constexpr double diagonal_units = 54608393;

constexpr std::int64_t longest_sweep = 64;

template <int directions>
constexpr double sweep_units = directions == 8 ? diagonal_units : straight_units;

template <int directions>
struct JumpBound {
  const Lattice& lattice;
  Spot goal;

  [[gnu::always_inline]] double operator()(Node node) const {
    constexpr auto straight = static_cast<std::int64_t>(straight_units);
    constexpr auto saved = directions == 8 ? 2 * straight - std::int64_t(diagonal_units) : 0;
    const Spot gap = lattice.spot(node) - goal;
    const std::int64_t lines = std::abs(gap.line);
    const std::int64_t along = std::abs(gap.along);
    return static_cast<double>((lines + along) * straight - std::min(lines, along) * saved);
  }
};

template <int directions>
class Jumps {
 public:
  /// Nothing more than `horizon` steps from a node is looked at.
  Jumps(const CellStore& store, const CellLabels& labels, Node goal, std::int64_t horizon)
      : lattice_{store.lattice()},
        labels_{labels},
        stops_{store.stops()},
        moves_{store.all_moves()},
        offsets_{store.lattice().offsets()},
        goal_{goal},
        horizon_{horizon} {
    for (int side = 0; side < 4; ++side) goal_bits_[side] = stops_[side].bit(lattice_.spot(goal));
  }

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& step) const {
    const Spot spot = lattice_.spot(node);
    const unsigned ways = ways_on(node);
    for (unsigned runs = ways & 0b01010101; runs != 0; runs &= runs - 1) {
      const int direction = std::countr_zero(runs);
      run(node, node, bitmap(direction).bit(spot), direction, 0, step);
    }
    for (unsigned sweeps = ways & 0b10101010; sweeps != 0; sweeps &= sweeps - 1) {
      sweep(node, spot, std::countr_zero(sweeps), step);
    }
  }

 private:
  static constexpr int quarter_turn = directions / 4;

  // A set of directions, with its neighbours `turn` to either side.
  static constexpr unsigned beside(unsigned set, int turn) {
    const unsigned twice = set | set << directions;
    return (twice >> turn | twice >> (directions - turn)) & ((1U << directions) - 1);
  }

  [[nodiscard]] const StopBitmap& bitmap(int direction) const {
    return stops_[direction / quarter_turn];
  }

  [[nodiscard, gnu::always_inline]] unsigned ways_on(Node node) const {
    const Node link = labels_.link(node);
    const unsigned legal = moves_[node];
    if (link == node) return legal;
    const unsigned heading = link >> node_bits;
    const unsigned ahead = 1U << heading;
    if (heading % 2 == 1) return legal & (ahead | beside(ahead, 1));
    const unsigned turns = legal & ~moves_[node - offsets_[heading]] & beside(ahead, quarter_turn);
    return legal & (ahead | turns | (beside(turns, 1) & beside(ahead, 1)));
  }

  static Node link(Node origin, int heading) { return origin | Node(heading) << node_bits; }

  template <class Step>
  [[gnu::always_inline]] void run(Node origin, Node from, std::int64_t bit, int direction,
                                  double so_far, Step& step) const {
    auto [steps, is_jump_point] = bitmap(direction).scan(bit, horizon_);
    const std::int64_t to_goal = goal_bits_[direction / quarter_turn] - bit;
    if (static_cast<std::uint64_t>(to_goal - 1) < static_cast<std::uint64_t>(steps)) [[unlikely]] {
      steps = to_goal;
      is_jump_point = true;
    }
    if (!is_jump_point || steps > horizon_) return;
    step(from + static_cast<Node>(steps) * offsets_[direction],
         so_far + static_cast<double>(steps) * straight_units, link(origin, direction));
  }

  // A long sweep is queued to be resumed, as most lead away from the goal and never are.
  template <class Step>
  [[gnu::always_inline]] void sweep(Node origin, Spot spot, int direction, Step& step) const {
    const std::array<int, 2> branches{direction - 1, (direction + 1) % directions};
    std::array<std::int64_t, 2> bits{};
    std::array<std::int64_t, 2> strides{};
    for (int i = 0; i < 2; ++i) {
      bits[i] = bitmap(branches[i]).bit(spot);
      strides[i] = bitmap(branches[i]).stride(lattice_.step(direction));
    }
    Node node = origin;
    double so_far = 0;
    std::int64_t left = std::min(longest_sweep, horizon_);
    do {
      node += offsets_[direction];
      so_far += sweep_units<directions>;
      if (node == goal_ || --left == 0) return step(node, so_far, link(origin, direction));
      run(origin, node, bits[0] += strides[0], branches[0], so_far, step);
      run(origin, node, bits[1] += strides[1], branches[1], so_far, step);
    } while ((moves_[node] >> direction & 1) != 0);
  }

  const Lattice& lattice_;
  const CellLabels& labels_;
  const StopBitmaps& stops_;
  const std::uint8_t* moves_;
  std::array<Node, 8> offsets_;
  std::array<std::int64_t, 4> goal_bits_{};
  Node goal_;
  std::int64_t horizon_;
};

}  // namespace

// Scans run to the nearest wall however near the goal is. So a route that looks short is first
// sought within a small budget, which also keeps the scans short, and then within larger ones.
Route<Cell> CellSearch::jump_route(const Aim& aim, bool cost_only) {
  const double budget = aim.budget / traveller_.least_cost();
  const double least = lattice().length(lattice().spot(aim.goal) - lattice().spot(aim.starts[0]));
  for (double steps = 1.5 * least + 8;; steps *= 4) {
    Aim attempt = aim;
    attempt.budget = steps < 256 ? std::min(steps, budget) : budget;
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
  guided_queue_.set_width(straight_units);
  return run(scaled, Jumps<directions>{store(), labels_, aim.goal, horizon}, guided_queue_,
             JumpBound<directions>{lattice(), lattice().spot(aim.goal)});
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
