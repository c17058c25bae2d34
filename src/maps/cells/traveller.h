// The map as one query sees it: its unit's costs, its blocked cells and its doors.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/zeroed_array.h"
#include "maps/cells/cell_store.h"

namespace beeway::cells {

struct Mark {
  static constexpr std::uint8_t blocked = 1;
  static constexpr std::uint8_t no_stop = 2;
  static constexpr std::uint8_t zone = 4;
  static constexpr std::uint8_t goal = 8;
};

/// A backward search follows steps against their direction, from the goals outwards.
enum class Travel : std::uint8_t { forward, backward };

struct CellArc {
  Node to;
  double cost;
};

/// Whether a query asks for anything but a shortest route on the map as it is.
[[nodiscard]] bool has_rules(const GridQuery& query);

/// The one definition of what a step costs. `Steps` is a quicker way to the same numbers.
class Traveller {
 public:
  /// Forgets the last query. Throws Error for a bad cost table or an unknown door.
  void begin(const CellStore& store, const GridQuery& query);

  [[nodiscard]] const CellStore& store() const { return *store_; }
  /// Whether the query changes which cells can be entered or left, or what they cost.
  [[nodiscard]] bool changes_cells() const { return changes_cells_; }
  /// Whether every legal step is in `CellStore::moves` and costs `least_cost()` times its length.
  [[nodiscard]] bool is_plain() const { return !changes_cells_ && store_->is_plain(); }
  [[nodiscard]] double least_cost() const { return least_cost_; }
  [[nodiscard]] double greatest_cost() const { return greatest_cost_; }
  /// The least and the greatest that any step may cost, links and edges included.
  [[nodiscard]] double least_step() const;
  [[nodiscard]] double greatest_step() const {
    return 2 * (greatest_cost_ + store_->greatest_toll());
  }
  /// False only if there is no route.
  [[nodiscard]] bool may_connect(Node a, Node b) const {
    return crosses_walls_ || store_->parts().may_connect(a, b);
  }

  [[nodiscard]] bool has_any(std::uint8_t mark) const { return (marks_in_use_ & mark) != 0; }
  [[nodiscard]] bool has(Node node, std::uint8_t mark) const {
    return has_any(mark) && (marks_[node] & mark) != 0;
  }
  void mark(Node node, std::uint8_t mark);
  void unmark(Node node, std::uint8_t mark);
  void unmark_all(std::uint8_t mark);

  [[nodiscard]] double cost(Node node) const {
    const Terrain terrain = unit_.empty() ? no_terrain : store_->terrain(node);
    const double cost = terrain == no_terrain ? store_->cost(node) : unit_[terrain];
    return has(node, Mark::blocked) ? infinity : cost;
  }
  [[nodiscard]] bool can_enter(Node node) const { return node != no_node && cost(node) < infinity; }
  [[nodiscard]] bool can_stop(Node node) const {
    return can_enter(node) && !has(node, Mark::no_stop);
  }

  /// The cost of a step from a cell that can be entered, or `infinity`.
  [[nodiscard]] double step_cost(Node node, int direction) const;
  /// Replaces `arcs` with every step and link from a cell, or to it.
  void list_arcs(Node node, Travel travel, std::vector<CellArc>& arcs) const;

 private:
  void take_unit(std::span<const double> unit);
  void take_doors(const GridQuery& query);
  [[nodiscard]] double toll(Node from, Node to) const;

  const CellStore* store_ = nullptr;
  std::span<const double> unit_;
  DoorStates own_doors_;  // Empty unless the query names a door.
  ZeroedArray<std::uint8_t> marks_;
  std::vector<Node> marked_;
  std::uint8_t marks_in_use_ = 0;
  double least_cost_ = 1;
  double greatest_cost_ = 1;
  bool changes_cells_ = false;
  bool crosses_walls_ = false;
};

}  // namespace beeway::cells
