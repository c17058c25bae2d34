#include "maps/cells/snap_ends.h"

#include <algorithm>
#include <map>

#include "maps/cells/cell_store.h"

namespace beeway::cells {
namespace {

// The nearest free cell in each part.
using Landings = std::map<std::uint32_t, SnappedEnd>;

Landings landings_of(const Grid& grid, const AskedEnd& end, double farthest,
                     std::span<const Cell> blocked) {
  const auto is_free = [&](Cell cell) {
    return grid.walkable(cell) && std::ranges::count(blocked, cell) == 0;
  };
  const auto part = [&](Cell cell) {
    return grid.impl().parts().part_of(grid.impl().lattice().find(cell));
  };
  if (is_free(end.cell)) return {{part(end.cell), {end.cell}}};
  Landings landings;
  // A distance is at most √2 steps to the cell, with 4 moves.
  const auto steps = static_cast<int>(std::min<double>(1.5 * farthest + 2, INT32_MAX));
  for (const Cell cell : grid.cells_within(end.cell, steps)) {
    const double distance = end.distance_to(cell);
    if (distance > farthest * (1 + 1e-9) || !is_free(cell)) continue;
    SnappedEnd& known = landings.try_emplace(part(cell), SnappedEnd{cell, distance}).first->second;
    if (distance < known.moved) known = {cell, distance};
  }
  return landings;
}

SnappedEnd nearest_landing(const Landings& landings, const AskedEnd& end) {
  if (landings.empty()) return {end.cell};
  return std::ranges::min_element(landings, {},
                                  [](const auto& entry) { return entry.second.moved; })
      ->second;
}

}  // namespace

std::vector<Cell> SnappedEnds::goal_cells() const {
  std::vector<Cell> cells;
  cells.reserve(goals.size());
  for (const SnappedEnd& goal : goals) cells.push_back(goal.cell);
  return cells;
}

double SnappedEnds::goal_moved(Cell cell) const {
  double least = infinity;
  for (const SnappedEnd& goal : goals) {
    if (goal.cell == cell || goals.size() == 1) least = std::min(least, goal.moved);
  }
  return least < infinity ? least : 0;
}

SnappedEnds snap_ends(const Grid& grid, const AskedEnd& start, std::span<const AskedEnd> goals,
                      double farthest, std::span<const Cell> blocked) {
  if (farthest == 0) {
    SnappedEnds ends{{start.cell}};
    for (const AskedEnd& goal : goals) ends.goals.push_back({goal.cell});
    return ends;
  }
  const Landings from = landings_of(grid, start, farthest, blocked);
  std::vector<Landings> to;
  std::pair<double, std::uint32_t> best{infinity, 0};
  for (const AskedEnd& goal : goals) {
    for (const auto& [part, end] : to.emplace_back(landings_of(grid, goal, farthest, blocked))) {
      if (from.contains(part)) best = std::min(best, {from.at(part).moved + end.moved, part});
    }
  }
  const auto choose = [&](const Landings& landings, const AskedEnd& end) {
    const bool joins = best.first < infinity && landings.contains(best.second);
    return joins ? landings.at(best.second) : nearest_landing(landings, end);
  };
  SnappedEnds ends{choose(from, start)};
  for (std::size_t i = 0; i < goals.size(); ++i) ends.goals.push_back(choose(to[i], goals[i]));
  return ends;
}

}  // namespace beeway::cells
