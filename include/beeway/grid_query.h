/// The rules of one query on a grid, and the answers that only grids give.
///
///     const GridQuery knight{.budget = 6, .unit = {1, 3, infinity}, .blocked = enemies};
///     const MoveRange range = router.range(start, knight);
///     for (const auto& [cell, previous, cost] : range.cells) highlight(cell);
///     walk(range.route_to(clicked).path);
///
/// A query never changes the map. Listed cells that lie outside the map are ignored.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "beeway/places.h"
#include "beeway/route.h"

namespace beeway {

struct GridQuery {
  Algorithm algorithm = Algorithm::automatic;
  /// The most that a route may cost. A cost that passes it only by rounding is within it.
  double budget = infinity;
  bool cost_only = false;
  std::vector<Cell>* explored = nullptr;  ///< Receives the cells that the search visited.

  /// The cost of each terrain for this kind of unit. Empty means the map's own costs.
  std::vector<double> unit{};
  std::vector<Cell> blocked{};        ///< Walls, for this query.
  std::vector<Cell> no_stop{};        ///< May be crossed, but no move or turn ends there.
  std::vector<Cell> zones{};          ///< Zones of control: entering one ends the move or the turn.
  std::vector<std::string> open{};    ///< Doors to open for this query.
  std::vector<std::string> closed{};  ///< Doors to close for this query.

  /// Any cell at most this many steps from a goal will do, whatever lies between them.
  int within = 0;
  /// Without a route, go to the reachable cell nearest the goal and say `Status::partial`.
  bool partial = false;
  /// The search gives up with `Status::budget_exceeded` after visiting this many cells.
  std::size_t max_explored = std::numeric_limits<std::size_t>::max();
};

/// Where a unit can move.
struct MoveRange {
  Reach<Cell> cells;    ///< Where the move may end, nearer ones first.
  Reach<Cell> crossed;  ///< The `no_stop` cells that it may pass through.

  /// A cheapest route to one of `cells`; `Status::unreachable` for any other.
  [[nodiscard]] Route<Cell> route_to(Cell cell) const;
};

/// For every cell, the cost of reaching the nearest goal and the first step towards it. It holds
/// its own data, and describes the map as it was.
class FlowField {
 public:
  struct Impl;
  explicit FlowField(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}

  /// `infinity` where no goal can be reached within the budget.
  [[nodiscard]] double cost(Cell cell) const;
  /// Nothing at a goal, and where the cost is infinite.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  [[nodiscard]] Route<Cell> route_from(Cell cell) const;
  /// Every cell's cost, row by row.
  [[nodiscard]] std::vector<double> costs() const;
  /// The cells of finite cost, each with its next one as `previous`.
  [[nodiscard]] Reach<Cell> table() const;

 private:
  std::shared_ptr<const Impl> impl_;
};

/// A route cut into turns. Its cost is the sum of its steps, without the points left unused.
struct TurnPlan : Route<Cell> {
  struct Turn {
    std::size_t end = 0;  ///< The index in `path` of the cell where the turn ends.
    double spent = 0;
    friend bool operator==(const Turn&, const Turn&) = default;
  };
  std::vector<Turn> turns;
};

}  // namespace beeway
