// The baseline on grids: Boost.Graph's A* and Dijkstra over a compressed sparse row graph.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "beeway/grid.h"

namespace beeway::bench {

struct GridTrip {
  Cell from;
  Cell to;
  double cost = 0;
};

/// At most `count` trips of a Moving AI scenario, evenly spread from the shortest to the longest.
[[nodiscard]] std::vector<GridTrip> read_grid_trips(const std::filesystem::path& file,
                                                    std::size_t count);

/// The Moving AI maps among the real maps, by name. Each has its scenario beside it.
[[nodiscard]] std::vector<std::filesystem::path> moving_ai_maps();

/// Takes the cells and their costs from a square or hex map whose top left cell is (0, 0), and
/// where no cell costs less than 1. Only open cells become vertices, and arrays are allocated once.
class BoostGridPeer {
 public:
  explicit BoostGridPeer(const Grid& map);
  ~BoostGridPeer();

  /// These two build the path, and return its cost or infinity.
  double astar(Cell from, Cell to);
  double dijkstra(Cell from, Cell to);
  /// Labels every cell with its cost and predecessor, and returns the sum of the finite costs.
  double field(Cell from);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway::bench
