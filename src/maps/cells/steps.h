// A cell's successors, for the best-first loop.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "maps/cells/cell_labels.h"
#include "maps/cells/traveller.h"

namespace beeway::cells {

/// The three sources of a cell's cost. Only the last can disagree with the map about walls.
struct UniformGround {
  static constexpr bool keeps_walls = true;
  double cost;
  double operator()(Node /*node*/) const { return cost; }
  void prefetch(std::int64_t /*node*/) const {}
};

struct StoredGround {
  static constexpr bool keeps_walls = true;
  const double* costs;
  double operator()(Node node) const { return costs[node]; }
  void prefetch(std::int64_t node) const { CellLabels::prefetch_item(costs, node); }
};

struct TravellerGround {
  static constexpr bool keeps_walls = false;
  const Traveller* traveller;
  double operator()(Node node) const { return traveller->cost(node); }
  void prefetch(std::int64_t /*node*/) const {}
};

/// Offers the steps that improve on a label. All neighbours are tested at once and without
/// branching, since which of them improve is as good as random.
template <int direction_count, class Ground>
class Steps {
 public:
  static constexpr int directions = direction_count;

  Steps(const Traveller& traveller, Ground ground, Travel travel, const CellLabels& labels,
        std::vector<CellArc>& arcs)
      : traveller_{traveller},
        labels_{labels},
        arcs_{arcs},
        moves_{traveller.store().all_moves()},
        offsets_{traveller.store().lattice().offsets()},
        lookahead_{3 * std::int64_t{traveller.store().lattice().longest_offset()}},
        ground_{ground},
        travel_{travel} {
    if (travel == Travel::backward) own_share_ = 1;
    if (traveller.store().lattice().options().mean_cost) own_share_ = 0.5;
  }

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& step) const {
    const unsigned moves = moves_[node];
    if (moves == 0) [[unlikely]] {
      traveller_.list_arcs(node, travel_, arcs_);
      for (const CellArc& arc : arcs_) step(arc.to, arc.cost, node);
      return;
    }
    for (const std::int64_t offset : {-lookahead_, lookahead_}) {
      labels_.prefetch(node, offset);
      ground_.prefetch(node + offset);
    }
    const double so_far = labels_.cost(node);
    const double own = own_share_ * ground_(node);
    std::array<double, directions> costs;
    unsigned better = 0;
    unsigned open = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < directions; ++direction) {
      const Node next = node + offsets_[direction];
      const double ground = ground_(next);
      costs[direction] = (own + (1 - own_share_) * ground) * step_length(directions, direction);
      better |= unsigned{labels_.is_improved_by(next, so_far + costs[direction])} << direction;
      open |= unsigned{ground < infinity} << direction;
    }
    better &= Ground::keeps_walls ? moves : legal_moves(directions, open);
    for (; better != 0; better &= better - 1) {
      const int direction = std::countr_zero(better);
      step(node + offsets_[direction], costs[direction], node);
    }
  }

 private:
  const Traveller& traveller_;
  const CellLabels& labels_;
  std::vector<CellArc>& arcs_;
  const std::uint8_t* moves_;
  std::array<Node, 8> offsets_;
  std::int64_t lookahead_;  // The hardware foresees a front's moves along lines, but not across.
  Ground ground_;
  double own_share_ = 0;  // The part of a step's cost that comes from the cell being expanded.
  Travel travel_;
};

/// Zones of control: no move goes on from a cell in one.
template <class Inner>
struct HaltingSteps {
  static constexpr int directions = Inner::directions;
  const Traveller& traveller;
  Inner inner;

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& step) const {
    if (!traveller.has(node, Mark::zone)) inner(node, step);
  }
};

/// Calls `use(steps)` with the quickest successors that are right for the traveller.
template <class Use>
auto with_steps(const Traveller& traveller, Travel travel, const CellLabels& labels,
                std::vector<CellArc>& arcs, Use use) {
  const CellStore& store = traveller.store();
  const auto choose_ground = [&]<int directions>() {
    const auto steps_on = [&]<class Ground>(Ground ground) {
      return Steps<directions, Ground>{traveller, ground, travel, labels, arcs};
    };
    if (traveller.changes_cells()) {
      return use(HaltingSteps<Steps<directions, TravellerGround>>{
          traveller, steps_on(TravellerGround{&traveller})});
    }
    if (store.is_uniform()) return use(steps_on(UniformGround{store.least_cost()}));
    return use(steps_on(StoredGround{store.all_costs()}));
  };
  if (store.lattice().directions() == 4) return choose_ground.template operator()<4>();
  if (store.lattice().directions() == 6) return choose_ground.template operator()<6>();
  return choose_ground.template operator()<8>();
}

}  // namespace beeway::cells
