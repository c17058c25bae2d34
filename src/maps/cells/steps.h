// A cell's successors, for the best-first loop.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "maps/cells/batch_queue.h"
#include "maps/cells/traveller.h"

namespace beeway::cells {

/// Each kind of ground gives the cost of a step of length 1 from a cell being expanded to one of
/// its neighbours.
struct UniformGround {
  double cost;

  double operator()(std::int64_t /*from*/, std::int64_t /*to*/) const { return cost; }
  void prefetch(std::int64_t /*node*/) const {}
};

template <Travel travel>
struct StoredGround {
  const double* costs;

  double operator()(std::int64_t from, std::int64_t to) const {
    return costs[travel == Travel::forward ? to : from];
  }
  void prefetch(std::int64_t node) const { prefetch_item(costs, node); }
};

/// The only one that may disagree with the map about walls.
struct TravellerGround {
  const Traveller* traveller;
  double own_share;  ///< The part of the cost that comes from the cell being expanded.

  double operator()(std::int64_t from, std::int64_t to) const {
    const double there = traveller->cost(static_cast<Node>(to));
    return own_share * traveller->cost(static_cast<Node>(from)) + (1 - own_share) * there;
  }
  void prefetch(std::int64_t /*node*/) const {}
};

/// For each set of directions, its members in order.
struct DirectionLists {
  std::array<std::array<std::uint16_t, 8>, 256> members{};
  std::array<std::uint8_t, 256> sizes{};
};
inline constexpr DirectionLists direction_lists = [] {
  DirectionLists lists;
  for (unsigned set = 0; set < 256; ++set) {
    for (std::uint16_t direction = 0; direction < 8; ++direction) {
      if ((set >> direction & 1) != 0) lists.members[set][lists.sizes[set]++] = direction;
    }
  }
  return lists;
}();

/// Notes the steps that improve on a label, for a `BatchQueue`.
template <int direction_count, class Ground>
class Steps {
 public:
  static constexpr int directions = direction_count;
  static constexpr std::size_t most_offers = largest_batch * directions;

  Steps(const Traveller& traveller, Ground ground, Travel travel, const CellLabels& labels,
        std::vector<CellArc>& arcs)
      : traveller_{traveller},
        labels_{labels},
        arcs_{arcs},
        moves_{traveller.store().all_moves()},
        offsets_{traveller.store().lattice().offsets()},
        down_{traveller.store().lattice().longest_offset() - 1},
        ground_{ground},
        travel_{travel} {}

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& step) {
    const unsigned moves = moves_[node];
    if (moves == 0) [[unlikely]] {
      traveller_.list_arcs(node, travel_, arcs_);
      for (const CellArc& arc : arcs_) step(arc.to, arc.cost, node);
      return;
    }
    const unsigned better = improving_moves(node, moves);
    std::array<std::uint64_t, 2> notes;
    std::memcpy(notes.data(), &direction_lists.members[better], sizeof notes);
    for (std::uint64_t& four : notes) four += expanded_count_ * 0x0008000800080008;
    std::memcpy(&noted_[count_], notes.data(), sizeof notes);
    expanded_[expanded_count_++] = {labels_.cost(node), node};
    count_ += direction_lists.sizes[better];
  }

  template <class Take>
  [[gnu::always_inline]] void take_offers(Take take) {
    static constexpr std::array lengths{1.0, step_length(directions, 1)};
    const Ground ground = ground_;
    expanded_count_ = 0;
    for (const std::size_t note : std::span{noted_.data(), std::exchange(count_, 0)}) {
      const auto [so_far, node] = expanded_[note / 8];
      const Node next = node + offsets_[note % 8];
      const double cost = ground(node, next) * (directions == 8 ? lengths[note % 2] : 1);
      take(Offer{so_far + cost, next, node});
    }
  }

 private:
  [[nodiscard, gnu::always_inline]] unsigned improving_moves(Node node, unsigned moves) const {
    const CellLabels::Rank* ranks = labels_.rank(node);
    // The hardware foresees a front's moves along lines, but not across them.
    for (const std::int64_t offset : {-3 * down_, 3 * down_}) {
      prefetch_item(ranks, offset);
      ground_.prefetch(node + offset);
      prefetch_item(moves_, node + offset);
    }
    const double so_far = CellLabels::cost_of(*ranks);
    unsigned better = 0;
    unsigned open = 0;
#pragma GCC unroll 8
    for (int direction = directions - 1; direction >= 0; --direction) {
      const auto [line, along] = steps_of(directions)[direction];
      const std::int64_t offset = line * down_ + (directions == 6 ? (line + along) / 2 : along);
      const double cost = ground_(node, node + offset) * step_length(directions, direction);
      better += better + (ranks[offset] < CellLabels::rank_of(so_far + cost));
      open += open + (cost < infinity);
    }
    return better &
           (std::is_same_v<Ground, TravellerGround> ? legal_moves(directions, open) : moves);
  }

  const Traveller& traveller_;
  const CellLabels& labels_;
  std::vector<CellArc>& arcs_;
  const std::uint8_t* moves_;
  std::array<Node, 8> offsets_;
  std::int64_t down_;
  Ground ground_;
  Travel travel_;
  std::size_t count_ = 0;
  std::size_t expanded_count_ = 0;
  std::array<QueueEntry<double>, largest_batch> expanded_;  // With their costs.
  std::array<std::uint16_t, most_offers + 8>
      noted_;  // 8 times an index into them, and a direction.
};

/// Zones of control: no move goes on from a cell in one.
template <class Inner>
class HaltingSteps : public Inner {
 public:
  template <class... Arguments>
  explicit HaltingSteps(const Traveller& traveller, Arguments&&... arguments)
      : Inner{traveller, std::forward<Arguments>(arguments)...}, zones_{traveller} {}

  template <class Step>
  [[gnu::always_inline]] void operator()(Node node, Step&& step) {
    if (!zones_.has(node, Mark::zone)) Inner::operator()(node, step);
  }

 private:
  const Traveller& zones_;
};

/// Calls `use(steps)` with the quickest successors that are right for the traveller.
template <Travel travel, class Use>
auto with_steps(const Traveller& traveller, const CellLabels& labels, std::vector<CellArc>& arcs,
                Use use) {
  const CellStore& store = traveller.store();
  const bool mean = store.lattice().options().mean_cost;
  constexpr double own_share = travel == Travel::backward ? 1 : 0;
  const auto choose_ground = [&]<int directions>() {
    const auto use_ground = [&]<class Ground>(Ground ground) {
      using Plain = Steps<directions, Ground>;
      std::conditional_t<std::is_same_v<Ground, TravellerGround>, HaltingSteps<Plain>, Plain> steps{
          traveller, ground, travel, labels, arcs};
      return use(steps);
    };
    if (traveller.changes_cells() || (mean && !store.is_uniform())) {
      return use_ground(TravellerGround{&traveller, mean ? 0.5 : own_share});
    }
    if (store.is_uniform()) return use_ground(UniformGround{store.least_cost()});
    return use_ground(StoredGround<travel>{store.all_costs()});
  };
  if (store.lattice().directions() == 4) return choose_ground.template operator()<4>();
  if (store.lattice().directions() == 6) return choose_ground.template operator()<6>();
  return choose_ground.template operator()<8>();
}

}  // namespace beeway::cells
