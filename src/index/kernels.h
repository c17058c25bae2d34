// The inner loops that use vectors, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "beeway/places.h"
#include "index/subgoals.h"
#include "index/sweep_order.h"

namespace beeway::indexing {

/// A row of a matrix is padded to a multiple of this many columns.
inline constexpr std::size_t column_block = 32;

struct OffsetRow {
  const double* costs;
  double offset;
};

/// Sets each of `least` to the least `offset + costs[column]` of all the rows.
void least_of_rows(std::span<const OffsetRow> rows, std::span<double> least);

/// Lowers each rank's cost by the arcs that lead down to it, from the top down, and then records
/// the node before it. Both arrays have `SweepOrder::lanes` spare items.
void sweep_down(const SweepOrder& order, double* costs, Node* previous);

/// `walk_between` may write this many cells beyond the walk's end.
inline constexpr std::size_t walk_overrun = 8;

/// Writes the straightest shortest walk between each joint and the next, moved by `origin`.
/// Returns false unless that makes exactly `steps` steps.
[[nodiscard]] bool walk_between(Lattice lattice, std::span<const Cell> joints, Cell origin,
                                std::size_t steps, Cell* cells);

}  // namespace beeway::indexing
