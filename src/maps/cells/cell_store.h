// The cells of a square or hex grid, and all that is derived from them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/large_vector.h"
#include "maps/cells/jump_table.h"
#include "maps/cells/lattice.h"
#include "maps/cells/parts.h"
#include "maps/cells/passages.h"
#include "maps/cells/stop_bitmaps.h"

namespace beeway {
class Archive;
}

namespace beeway::cells {

/// The first three are saved in files, so their values are fixed.
struct CellFlag {
  static constexpr std::uint8_t open = 1;
  static constexpr std::uint8_t opaque = 2;
  static constexpr std::uint8_t transparent = 4;
  static constexpr std::uint8_t edged = 8;    // One of its sides has an edge.
  static constexpr std::uint8_t linked = 16;  // A link starts or ends here.
  static constexpr std::uint8_t seam = 32;    // A step from here wraps round.
};

/// The terrain of a cell that has its own cost, the same for every unit.
inline constexpr Terrain no_terrain = UINT16_MAX;

/// Positive, and either a wall or far too small for sums to overflow.
constexpr bool is_cell_cost(double cost) { return cost > 0 && (cost <= 1e290 || cost == infinity); }
/// Throws Error unless it is.
void check_cell_cost(double cost);

class CellStore {
 public:
  CellStore() = default;
  /// All walls. One of the `fill` functions and then `prepare` complete it.
  explicit CellStore(Lattice lattice);
  void fill_walkable(std::span<const std::uint8_t> walkable);
  void fill_costs(std::span<const double> costs);
  void fill_terrain(std::span<const Terrain> terrain, std::span<const double> terrain_costs);
  void prepare();

  void archive_source(Archive& archive);
  /// Saves nothing: preparing again is as quick as checking a saved copy would be.
  void archive_prepared(Archive& archive);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Passages& passages() const { return passages_; }
  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] const StopBitmaps& stops() const { return stops_; }
  [[nodiscard]] const JumpTable& jump_table() const { return jump_table_; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::size_t open_count() const { return open_count_; }

  [[nodiscard]] bool has(Node node, std::uint8_t flag) const { return (flags_[node] & flag) != 0; }
  /// A bit for each direction in which a step is legal. It is 0 for an *irregular* cell, whose
  /// steps may meet an edge, a link or the seam, so that all others need no further test.
  [[nodiscard]] unsigned moves(Node node) const { return moves_[node]; }
  [[nodiscard]] const std::uint8_t* all_flags() const { return flags_.data(); }
  [[nodiscard]] const std::uint8_t* all_moves() const { return moves_.data(); }
  /// The node one step from a cell of the map: a wall if that is outside it.
  [[nodiscard]] Node neighbour(Node node, int direction) const {
    return has(node, CellFlag::seam) ? neighbour_over_seam(node, direction)
                                     : node + lattice_.offsets()[direction];
  }
  [[nodiscard]] const StoredEdge* edge(Node a, Node b) const {
    return has(a, CellFlag::edged) && has(b, CellFlag::edged) ? passages_.edge(a, b) : nullptr;
  }
  [[nodiscard]] bool is_opaque(Node node) const {
    return has(node, CellFlag::opaque) || !has(node, CellFlag::open | CellFlag::transparent);
  }

  [[nodiscard]] double cost(Node node) const {
    if (!costs_.empty()) return costs_[node];
    return has(node, CellFlag::open) ? usual_cost_ : infinity;
  }
  /// Null if the cells have never differed in cost.
  [[nodiscard]] const double* all_costs() const { return costs_.data(); }
  /// Whether every open cell costs `least_cost()`.
  [[nodiscard]] bool is_uniform() const { return unusual_count_ == 0; }
  /// Whether it is also free of edges, links and wrapping.
  [[nodiscard]] bool is_plain() const {
    return is_uniform() && !passages_.has_edges() && !passages_.has_links() && !lattice_.wraps();
  }
  [[nodiscard]] bool allows_jumps() const { return is_plain() && !stops_.empty(); }
  /// Whether jump points lie so thick that a table of them would be large, and scans are short.
  [[nodiscard]] bool is_cluttered() const;
  /// Bounds on the open cells' costs, and on what an edge or a link costs. Edits only widen them.
  [[nodiscard]] double least_cost() const { return is_uniform() ? usual_cost_ : least_cost_; }
  [[nodiscard]] double greatest_cost() const { return greatest_cost_; }
  [[nodiscard]] double greatest_toll() const { return greatest_toll_; }

  [[nodiscard]] Terrain terrain(Node node) const {
    return terrain_.empty() ? no_terrain : terrain_[node];
  }
  [[nodiscard]] std::span<const double> terrain_costs() const { return terrain_costs_; }

  void set_cost(Node node, double cost);
  void set_terrain(Node node, Terrain terrain);
  void set_opaque(Node node, bool opaque);
  void set_edge(Node from, Node to, const GridEdge& edge);
  void set_door(std::string_view name, bool open);
  void set_link(Node from, Node to, double cost);
  /// Finds again what edits leave valid but not as sharp: the parts and the jump table.
  void refresh();

 private:
  template <class CostAt>
  void fill(std::size_t count, CostAt cost_at);
  void check_terrain(Terrain terrain) const;
  void change_cost(Node node, double cost);
  void count_in(double cost);
  void store_costs();
  void set_flag(Node node, std::uint8_t flag, bool value);
  void flag_edges(Node node);
  void flag_border();
  void prepare_stops();
  void find_all_moves();
  void find_moves(Node node);
  void find_moves_around(Node node);
  [[nodiscard]] Node neighbour_over_seam(Node node, int direction) const;
  void revise();

  Lattice lattice_;
  std::vector<std::uint8_t> flags_;
  std::vector<double> costs_;
  std::vector<Terrain> terrain_;
  std::vector<double> terrain_costs_;
  Passages passages_;

  double usual_cost_ = 1;
  double least_cost_ = infinity;
  double greatest_cost_ = 0;
  double greatest_toll_ = 0;
  std::size_t open_count_ = 0;
  std::size_t unusual_count_ = 0;

  std::vector<std::uint8_t> moves_;
  Parts parts_;
  StopBitmaps stops_;  // Made once the map is plain and square, and kept right from then on.
  JumpTable jump_table_;
  std::uint64_t revision_ = 0;
};

}  // namespace beeway::cells

struct beeway::Grid::Impl : cells::CellStore {
  using CellStore::CellStore;
};
