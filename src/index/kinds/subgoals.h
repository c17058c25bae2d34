// The corner graph of a uniform grid: its subgoals (Uras, Koenig and Hernández 2013), the free
// cells beside a wall's convex corner.
//
// Two cells are *direct* when every shortest route that would join them on an empty grid is free
// and passes no subgoal. Some shortest route between any two cells is a chain of direct steps
// with a subgoal at every joint. This holds for four moves, eight moves and hexagons alike.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <vector>

#include "base/archive.h"
#include "base/array.h"
#include "beeway/places.h"
#include "index/attachment.h"

namespace beeway::indexing {

/// Hexagons are in axial coordinates, where they are squares that also join along one diagonal.
enum class Lattice : std::uint8_t { four, eight, hex };

/// Whether the shortest walks over `span` on an empty grid use a diagonal.
constexpr bool uses_diagonal(Lattice lattice, Cell span) {
  return lattice == Lattice::eight || (lattice == Lattice::hex && (span.x ^ span.y) < 0);
}

/// Cells count from 0 here. Costs are whole numbers, in which a diagonal step and a straight one
/// stand in a ratio so near √2 that any two routes compare as their true lengths do.
class Subgoals {
 public:
  Subgoals() = default;
  Subgoals(Lattice lattice, Cell size, const std::function<bool(Cell)>& is_free);

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] Lattice lattice() const { return lattice_; }
  [[nodiscard]] Cell extent() const { return size_; }
  [[nodiscard]] Cell cell(Node node) const { return cells_[node]; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
  }

  /// Joins the subgoals that are direct, and settles the unit of cost.
  Adjacency connect();

  /// Appends the subgoals that are direct from a free cell, or the cell itself if it is one.
  void attach(Cell cell, std::vector<Attachment>& attachments) const;

  /// The cost of a shortest walk on the empty grid where the cells are direct. Otherwise it is
  /// infinity, or that same cost if such a walk is free.
  [[nodiscard]] double direct_cost(Cell from, Cell to) const;

  /// No cell is direct from this one that is farther along either axis.
  [[nodiscard]] std::int32_t sight(Cell cell) const;

  void prefetch(Cell cell) const {
    __builtin_prefetch(&nodes_[index(cell)]);
    __builtin_prefetch(&rays_[index(cell)]);
  }

  /// A route comes to a subgoal along one of eight directions, or between one and the next, or
  /// else it starts there.
  static constexpr std::uint32_t headings = 17;
  /// A bit for each heading after which going on to the subgoal `next` leaves no corner to cut.
  [[nodiscard]] std::uint32_t taut_headings(Node node, Node next) const;

  [[nodiscard]] double straight_cost() const;

  struct Steps {
    std::uint64_t straight;
    std::uint64_t diagonal;  // Those of length √2.
  };
  /// The steps of any route of this cost.
  [[nodiscard]] Steps steps(double cost) const;

  [[nodiscard]] std::size_t bytes() const;
  void archive(Archive& archive);

 private:
  /// How many plain cells lie in one direction, and whether a subgoal or a wall ends them.
  struct Ray {
    std::int32_t length;
    bool meets_subgoal;
  };

  struct Leg {
    int direction;
    std::int32_t length;
  };

  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(size_.x) + cell.x;
  }
  [[nodiscard]] bool allows(int direction) const;
  [[nodiscard]] int next_direction(int direction) const;
  [[nodiscard]] std::array<Leg, 2> legs(Cell from, Cell to) const;
  [[nodiscard]] bool is_taut(Cell cell, int in, int out) const;
  [[nodiscard]] double step_cost(int direction) const;
  [[nodiscard]] Ray cast(std::size_t from, int direction) const;
  void scan(Cell cell, std::vector<Attachment>& found) const;
  void find_subgoals(const std::function<bool(Cell)>& is_free);
  void measure_rays(const std::function<bool(Cell)>& is_free);
  [[nodiscard]] Adjacency join() const;

  Lattice lattice_ = Lattice::four;
  Cell size_;
  bool is_vast_ = false;  // Whether routes are long enough to need the finer ratio.
  Array<Cell> cells_;
  Array<Node> nodes_;  // By cell.
  // By cell and direction: twice the ray's length, plus 1 if it meets a subgoal. A longer ray than
  // fits goes on from the cell at the greatest length.
  Array<std::array<std::uint8_t, 8>> rays_;
};

}  // namespace beeway::indexing
