/// Maps of square or hexagonal cells, with the movement rules of a tactics game.
///
///     Grid map{20, 12, {.hex = OffsetLayout::odd_r}};
///     map.set_cost({4, 3}, 2.5);
///     map.set_edge({5, 3}, {6, 3}, {.wall = true});
///     Router router{map};
///     const auto route = router.route({0, 0}, {9, 7}, {.blocked = {{2, 2}}});
///     const auto range = router.range({0, 0}, {.budget = 6});
///
/// Costs are the true minimum, up to the rounding of their sum; among equal routes a straight-
/// looking one is chosen, the same on every run. Any number of threads may read one map, each
/// with its own router. An edit takes constant time and must not overlap a query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/grid_query.h"
#include "beeway/hex.h"

namespace beeway {

/// The steps between square cells. A diagonal has length √2 and never passes a wall's corner.
enum class Moves : std::uint8_t { four, eight };

/// Which opposite borders of a map are joined.
enum class Wrap : std::uint8_t { none, x, y, both };

struct GridOptions {
  Moves moves = Moves::eight;
  std::optional<OffsetLayout> hex{};  ///< Makes the cells hexagons, named by column and row.
  Cell origin{};                      ///< The top left cell.
  Wrap wrap = Wrap::none;
  bool mean_cost = false;  ///< A step costs the mean of its two cells, not the one entered.
  /// For a map that answers few queries: what only repays many is left for `Grid::refresh`. The
  /// routes are the same.
  bool quick_start = false;
};

/// What lies on the side that two cells share.
struct GridEdge {
  double cost = 0;       ///< Added to a step across it, as for a river. `infinity` is a fence.
  bool wall = false;     ///< Stops steps and sight.
  bool one_way = false;  ///< May be crossed only from the first cell to the second.
  std::string door{};    ///< A name makes it a door, which is a wall while it is shut.

  friend bool operator==(const GridEdge&, const GridEdge&) = default;
};

/// A kind of ground: an index into a table of costs.
using Terrain = std::uint16_t;

class Grid {
 public:
  using Place = Cell;
  using Query = GridQuery;
  struct Impl;

  /// An open rectangle in which every cell costs 1.
  Grid(int width, int height, const GridOptions& options = {});

  /// These three take one value a cell, row by row. A cost is positive, or `infinity` for a wall.
  static Grid from_walkable(int width, int height, std::span<const std::uint8_t> walkable,
                            const GridOptions& options = {});
  static Grid from_costs(int width, int height, std::span<const double> costs,
                         const GridOptions& options = {});
  static Grid from_terrain(int width, int height, std::span<const Terrain> terrain,
                           std::span<const double> terrain_costs, const GridOptions& options = {});
  /// The smallest rectangle round `cells`, in which all others are walls.
  static Grid from_cells(std::span<const Cell> cells, GridOptions options = {});
  /// The hexagons within `radius` steps of (0, 0). `Wrap::both` joins its opposite sides.
  static Grid hexagon(int radius, GridOptions options = {.hex = OffsetLayout::odd_r});

  explicit Grid(std::unique_ptr<Impl> impl);
  Grid(const Grid& other);
  Grid(Grid&& other) noexcept;
  Grid& operator=(Grid other) noexcept;
  ~Grid();

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] const GridOptions& options() const;
  [[nodiscard]] bool contains(Cell cell) const;
  [[nodiscard]] bool walkable(Cell cell) const;
  [[nodiscard]] std::size_t walkable_count() const;
  /// The cost of entering a cell: `infinity` for a wall and outside the map.
  [[nodiscard]] double cost(Cell cell) const;
  [[nodiscard]] std::optional<Terrain> terrain(Cell cell) const;
  [[nodiscard]] bool opaque(Cell cell) const;
  [[nodiscard]] GridEdge edge(Cell from, Cell to) const;
  /// Differs after every edit, and between maps that are not copies of each other.
  [[nodiscard]] std::uint64_t revision() const;

  /// The fewest steps between two cells if nothing were in the way.
  [[nodiscard]] std::int64_t steps_between(Cell from, Cell to) const;
  /// The map's cells at most `steps` from `centre`, walls and the centre included.
  [[nodiscard]] std::vector<Cell> cells_within(Cell centre, int steps) const;

  /// Whether the segment between two centres is clear; the same from either end. The two cells
  /// themselves may be opaque. A segment that grazes corners needs one of its sides to be clear.
  [[nodiscard]] bool line_of_sight(Cell from, Cell to) const;
  /// The cells at most `steps` away to which there is a line of sight.
  [[nodiscard]] std::vector<Cell> field_of_view(Cell from, int steps) const;

  /// Gives a cell its own cost, for every kind of unit. `infinity` makes it a wall.
  void set_cost(Cell cell, double cost);
  /// The map must have been made by `from_terrain`.
  void set_terrain(Cell cell, Terrain terrain);
  /// Until this is called for a cell, it is opaque exactly when it is a wall.
  void set_opaque(Cell cell, bool opaque);
  /// The cells must share a side. An empty `edge` clears it.
  void set_edge(Cell from, Cell to, const GridEdge& edge);
  /// Opens or shuts every edge of that door. A new door is shut.
  void set_door(std::string_view name, bool open);
  /// A one-way jump between any two cells, for `cost` in all. `infinity` removes it.
  void set_link(Cell from, Cell to, double cost);

  /// The number of separate areas, taking doors as open and one-way steps as two-way.
  [[nodiscard]] std::size_t count_parts() const;
  /// Optional, after many edits: takes as long as making the map did, and makes routes as quick as
  /// on a new one. An area that edits have cut off is then "unreachable" without a search. No route
  /// changes.
  void refresh();

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::unique_ptr<Impl> impl_;
};

template <>
class Router<Grid> {
 public:
  struct Impl;

  explicit Router(const Grid& map);
  explicit Router(const Grid&& map) = delete;
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] Route<Cell> route(Cell from, Cell to, const GridQuery& query = {});
  /// The route's cost, or `infinity`.
  [[nodiscard]] double cost(Cell from, Cell to, const GridQuery& query = {});
  /// The route to whichever goal is cheapest to reach.
  [[nodiscard]] Route<Cell> nearest(Cell from, std::span<const Cell> goals,
                                    const GridQuery& query = {});
  /// The cells in which a move can end. Blocked starts are left out.
  [[nodiscard]] Reach<Cell> reach(std::span<const Cell> starts, const GridQuery& query = {});
  /// Costs origin by origin, `infinity` where there is no route.
  [[nodiscard]] std::vector<double> matrix(std::span<const Cell> origins,
                                           std::span<const Cell> destinations,
                                           const GridQuery& query = {});

  /// Where a unit can move for `query.budget`, with the route to each cell.
  [[nodiscard]] MoveRange range(std::span<const Cell> starts, const GridQuery& query = {});
  [[nodiscard]] MoveRange range(Cell from, const GridQuery& query = {});
  /// The way from every cell to the nearest of `goals`.
  [[nodiscard]] FlowField flow_field(std::span<const Cell> goals, const GridQuery& query = {});
  /// The route of fewest turns, and then of fewest points in its last turn. `points` gives each
  /// turn's allowance, the last one repeating. A step that cannot be afforded waits.
  [[nodiscard]] TurnPlan plan_turns(Cell from, Cell to, const std::vector<double>& points,
                                    const GridQuery& query = {});
  [[nodiscard]] TurnPlan plan_turns_to_nearest(Cell from, std::span<const Cell> goals,
                                               const std::vector<double>& points,
                                               const GridQuery& query = {});

  /// The method that `route` uses for such a query: "jump points", "astar", "dijkstra" or "bfs".
  [[nodiscard]] std::string_view method(const GridQuery& query = {}) const;

  [[nodiscard]] Impl& impl() { return *impl_; }

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
