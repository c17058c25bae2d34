// The successors of jump-point search (Harabor and Grastien 2011, 2014), with 4 or 8 moves.
//
// Of all equal routes only the one that *sweeps* first is followed: a sweep is a diagonal of 8
// moves or a vertical of 4, so in both it is an odd direction. From every cell of a sweep two
// straight *runs* branch off, and only where a run stops past a wall's corner is a node queued.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "maps/cells/cell_store.h"

namespace beeway::cells {

/// Their ratio is a convergent of √2, so whole numbers put routes in the order of their true
/// lengths, and equal routes tie exactly.
inline constexpr double straight_units = 38613965;
inline constexpr double diagonal_units = 54608393;

/// A sweep *pauses* on every so many lines, and is queued to be resumed: most lead away from the
/// goal and never are, and those along one diagonal go on as one.
inline constexpr std::int64_t longest_sweep = 64;
inline constexpr std::size_t most_jumps = 8 * longest_sweep + 4;

/// A straight run that starts `cost` from the node being expanded.
struct Run {
  Node from;
  int direction;
  double cost;
  std::int64_t bit;  ///< Of `from`, in the direction's bitmap.
  StopBitmap::Stop stop;
};

template <int directions>
class JumpRules {
 public:
  /// Nothing much more than `horizon` steps from a node is looked at.
  JumpRules(const CellStore& store, std::int64_t horizon)
      : lattice_{store.lattice()},
        stops_{store.stops().data()},
        moves_{store.all_moves()},
        offsets_{store.lattice().offsets()},
        horizon_{horizon} {}

  [[nodiscard]] const StopBitmap& bitmap(unsigned direction) const { return stops_[direction / 2]; }
  [[nodiscard]] Node offset(int direction) const { return offsets_[direction]; }
  [[nodiscard]] unsigned ways_from_start(Node node) const { return moves_[node]; }

  /// The directions in which a shortest route may go on, having arrived with `heading`.
  [[nodiscard, gnu::always_inline]] unsigned ways_on(Node node, unsigned heading) const {
    const unsigned legal = moves_[node];
    const unsigned ahead = 1U << heading;
    const unsigned sweeping = -(heading % 2);
    const unsigned turns = legal & ~moves_[node - offsets_[heading]] & beside(ahead, quarter_turn);
    return legal &
           (ahead | (turns & ~sweeping) | ((beside(turns, 1) | sweeping) & beside(ahead, 1)));
  }

  /// Calls `take_run(run)` for each run, and `take_pause(node, direction, cost)` where a sweep is
  /// cut short by a pause, the horizon or `goal`.
  template <class TakeRun, class TakePause>
  [[gnu::always_inline]] void expand(Node node, unsigned ways, Node goal, TakeRun take_run,
                                     TakePause take_pause) const {
    const Spot spot = lattice_.spot(node, directions);
    const auto run = [&](Node from, int direction, double cost,
                         std::int64_t bit) __attribute__((always_inline)) {
      take_run(Run{from, direction, cost, bit, bitmap(direction).scan(bit, horizon_)});
    };
    for (unsigned runs = ways & 0b01010101; runs != 0; runs &= runs - 1) {
      const int direction = std::countr_zero(runs);
      run(node, direction, 0, bitmap(direction).bit(spot));
    }
    for (unsigned sweeps = ways & 0b10101010; sweeps != 0; sweeps &= sweeps - 1) {
      const int direction = std::countr_zero(sweeps);
      const std::array branches{direction - 1, (direction + 1) % directions};
      std::array bits{bitmap(branches[0]).bit(spot), bitmap(branches[1]).bit(spot)};
      const std::array strides{bitmap(branches[0]).stride(lattice_.step(direction)),
                               bitmap(branches[1]).stride(lattice_.step(direction))};
      Node at = node;
      double cost = 0;
      std::int64_t left = std::min(steps_to_pause(spot, direction), horizon_);
      do {
        at += offsets_[direction];
        cost += sweep_units;
        if (at == goal || --left == 0) {
          take_pause(at, direction, cost);
          break;
        }
        run(at, branches[0], cost, bits[0] += strides[0]);
        run(at, branches[1], cost, bits[1] += strides[1]);
      } while (allows(at, direction));
    }
  }

  /// The cost at which `expand` comes upon `goal`, without its other work, or else infinity.
  [[nodiscard]] double cost_to(Node node, unsigned ways, Spot goal) const {
    const Spot spot = lattice_.spot(node, directions);
    const Spot gap = goal - spot;
    const std::int64_t lines = std::abs(gap.line);
    const std::int64_t swept = directions == 8 ? std::min(lines, std::abs(gap.along)) : lines;
    const Spot sweep{sign(gap.line), directions == 8 ? sign(gap.along) : 0};
    const Spot rest = gap - sweep * swept;
    const std::int64_t steps = std::abs(rest.line + rest.along);
    const int run = direction_of({sign(rest.line), sign(rest.along)});
    const int first = swept > 0 ? direction_of(sweep) : run;
    if ((ways >> first & 1) == 0) return infinity;
    if (swept > 0 && swept + sign(steps) > steps_to_pause(spot, first)) return infinity;
    if (steps > 0 && bitmap(run).scan(bitmap(run).bit(goal - rest), steps).steps < steps) {
      return infinity;
    }
    for (std::int64_t i = 0; i < swept; ++i, node += offsets_[first]) {
      if (!allows(node, first)) return infinity;
    }
    return static_cast<double>(swept) * sweep_units + static_cast<double>(steps) * straight_units;
  }

  /// Sets a node's bit for each heading with which a run may stop there.
  void mark_jump_points(std::uint8_t* headings) const {
    const std::size_t end = lattice_.size() - lattice_.longest_offset();
    for (int heading = 0; heading < directions; heading += 2) {
      const std::uint8_t* const moves = moves_;
      const std::ptrdiff_t back = static_cast<std::int32_t>(offsets_[heading]);
      const auto ahead = static_cast<std::uint8_t>(1 << heading);
      const auto turns = static_cast<std::uint8_t>(beside(ahead, quarter_turn));
      for (std::size_t node = lattice_.longest_offset(); node < end; ++node) {
        const std::uint8_t before = moves[node - back];
        const std::uint8_t opened = moves[node] & ~before & turns;
        headings[node] |= opened != 0 ? before & ahead : 0;
      }
    }
  }

  /// Calls `visit(node, direction)` at the pauses of each sweep, until it returns false.
  template <class Visit>
  void for_each_pause(Node node, unsigned heading, Visit visit) const {
    for (unsigned ways = ways_on(node, heading) & 0b10101010; ways != 0; ways &= ways - 1) {
      const int direction = std::countr_zero(ways);
      std::int64_t left = steps_to_pause(lattice_.spot(node, directions), direction);
      for (Node at = node; allows(at, direction);) {
        at += offsets_[direction];
        if (--left > 0) continue;
        if (!visit(at, direction)) break;
        left = longest_sweep;
      }
    }
  }

  /// Of two equal routes to a node, only the first goes on. This says whether that choice can
  /// matter: whether a route with `heading` leaves out a turn, as only equal to another way, that
  /// one with another of `headings` or a pause would take.
  [[nodiscard]] bool may_bar_a_turn(Node node, unsigned heading, unsigned headings) const {
    const unsigned left_out = beside(1U << heading, 1) & moves_[node] & ~ways_on(node, heading);
    if (directions == 4 && lattice_.spot(node, directions).line % longest_sweep == 0) {
      return left_out != 0;
    }
    for (; headings != 0; headings &= headings - 1) {
      if ((ways_on(node, std::countr_zero(headings)) & left_out) != 0) return true;
    }
    return false;
  }

 private:
  static constexpr int quarter_turn = directions / 4;
  static constexpr double sweep_units = directions == 8 ? diagonal_units : straight_units;

  static constexpr std::int64_t sign(std::int64_t value) {
    return std::clamp<std::int64_t>(value, -1, 1);
  }
  static int direction_of(Spot step) {
    static constexpr auto by_step = [] {
      std::array<int, 9> table{};
      for (int way = 0; way < directions; ++way) {
        table[4 + 3 * steps_of(directions)[way].line + steps_of(directions)[way].along] = way;
      }
      return table;
    }();
    return by_step[4 + 3 * step.line + step.along];
  }
  static std::int64_t steps_to_pause(Spot from, int direction) {
    const std::int64_t forward = direction < directions / 2 ? from.line : -from.line;
    return longest_sweep - (forward & (longest_sweep - 1));
  }
  [[nodiscard]] bool allows(Node node, int direction) const {
    return (moves_[node] >> direction & 1) != 0;
  }

  // A set of directions, each replaced by the two that are `turn` to either side of it.
  static constexpr unsigned beside(unsigned set, int turn) {
    const unsigned twice = set | set << directions;
    return (twice >> turn | twice >> (directions - turn)) & ((1U << directions) - 1);
  }

  const Lattice& lattice_;
  const StopBitmap* stops_;
  const std::uint8_t* moves_;
  std::array<Node, 8> offsets_;
  std::int64_t horizon_;
};

}  // namespace beeway::cells
