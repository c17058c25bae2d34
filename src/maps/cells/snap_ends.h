// Moving the blocked ends of a route to walkable cells.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "beeway/grid.h"

namespace beeway::cells {

/// An end as it was asked for.
struct AskedEnd {
  Cell cell;
  std::function<double(Cell)> distance_to;  ///< In cells.
};

struct SnappedEnd {
  Cell cell;
  double moved = 0;
};

struct SnappedEnds {
  SnappedEnd start;
  std::vector<SnappedEnd> goals;

  [[nodiscard]] std::vector<Cell> goal_cells() const;
  /// How far the goal was moved that now lies at `cell`.
  [[nodiscard]] double goal_moved(Cell cell) const;
};

/// Moves each end that is a wall or is `blocked` by at most `farthest`, and as little as possible
/// while start and goal stay in one part. An end with nowhere to go is left where it is.
[[nodiscard]] SnappedEnds snap_ends(const Grid& grid, const AskedEnd& start,
                                    std::span<const AskedEnd> goals, double farthest,
                                    std::span<const Cell> blocked = {});

}  // namespace beeway::cells
