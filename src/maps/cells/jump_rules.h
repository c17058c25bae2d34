// The successors of jump-point search (Harabor and Grastien 2011, 2014), with 4 or 8 moves.
//
// Of all equal routes only the one that *sweeps* first is followed: a sweep is a diagonal of 8
// moves or a vertical of 4, so in both it is an odd direction. From every cell of a sweep two
// straight *runs* branch off, and only where a run stops past a wall's corner is a node queued.
#pragma once

#include <array>
#include <bit>

#include "maps/cells/cell_store.h"

namespace beeway::cells {

/// Their ratio is a convergent of √2, so whole numbers put routes in the order of their true
/// lengths, and equal routes tie exactly.
inline constexpr double straight_units = 38613965;
inline constexpr double diagonal_units = 54608393;

/// A longer sweep is queued to be resumed, as most lead away from the goal and never are.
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
    if (heading % 2 == 1) return legal & (ahead | beside(ahead, 1));
    const unsigned turns = legal & ~moves_[node - offsets_[heading]] & beside(ahead, quarter_turn);
    return legal & (ahead | turns | (beside(turns, 1) & beside(ahead, 1)));
  }

  /// Calls `take_run(run)` for each run, and `take_pause(node, direction, cost)` where a sweep is
  /// cut short by its length or at `goal`.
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
      std::int64_t left = std::min(longest_sweep, horizon_);
      do {
        at += offsets_[direction];
        cost += directions == 8 ? diagonal_units : straight_units;
        if (at == goal || --left == 0) {
          take_pause(at, direction, cost);
          break;
        }
        run(at, branches[0], cost, bits[0] += strides[0]);
        run(at, branches[1], cost, bits[1] += strides[1]);
      } while ((moves_[at] >> direction & 1) != 0);
    }
  }

 private:
  static constexpr int quarter_turn = directions / 4;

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
