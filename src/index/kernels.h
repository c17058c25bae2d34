// The inner loops that use vectors, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "beeway/places.h"
#include "index/hierarchy/sweep_order.h"
#include "index/kinds/subgoals.h"
#include "index/labels/hub_labels.h"

namespace beeway::indexing {

struct LeastSum {
  double sum;
  std::size_t entry;
};

struct OffsetRow {
  const double* costs;
  double offset;
};

/// A row of a matrix is padded to a multiple of this many columns.
inline constexpr std::size_t column_block = 32;
/// `walk_between` may write this many cells beyond the walk's end.
inline constexpr std::size_t walk_overrun = 8;

struct Kernels {
  /// Writes the entrances' entries end to end, masking each hub and adding the entrance's cost. It
  /// may write `HubLabels::overrun` items more.
  void (*copy_entries)(const HubLabels& labels, std::span<const Entrance> entrances, Rank mask,
                       Rank* hubs, double* costs);

  /// The first least of `table[hubs[i]] + costs[i]`. It may overwrite `HubLabels::overrun` more
  /// costs.
  LeastSum (*least_sum)(const double* table, const Rank* hubs, double* costs, std::size_t size);

  /// The first cheapest entry of a hub, or `size`.
  std::size_t (*cheapest_entry)(Rank hub, const Rank* hubs, const double* costs, std::size_t size);

  /// Sets each of `least` to the least `offset + costs[column]` of all the rows.
  void (*least_of_rows)(std::span<const OffsetRow> rows, std::span<double> least);

  /// Lowers each rank's cost by the arcs that lead down to it, from the top down, and then records
  /// the node before it. Both arrays have `SweepOrder::lanes` spare items.
  void (*sweep_down)(const SweepOrder& order, double* costs, Node* previous);

  /// Writes the straightest shortest walk between each joint and the next, moved by `origin`.
  /// Returns false unless that makes exactly `steps` steps.
  bool (*walk_between)(Lattice lattice, std::span<const Cell> joints, Cell origin,
                       std::size_t steps, Cell* cells);
};

/// Those that this processor can run, with the fastest last.
std::vector<const Kernels*> usable_kernels();

/// The ones in use. Only tests choose others.
inline const Kernels*& kernels() {
  static const Kernels* chosen = usable_kernels().back();
  return chosen;
}

}  // namespace beeway::indexing
