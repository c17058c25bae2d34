// The geometry of a grid: how cells, square or hexagonal, are laid out in one padded array.
//
// Cells lie in lines: rows, or columns where hexagons are flat-topped. A hexagon's position along
// its line is doubled, and the pitch between lines is then odd. So in every tiling a neighbour is
// a constant offset away, with no test of parity, and the padding saves all bounds checks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "beeway/grid.h"
#include "search/labels.h"

namespace beeway::cells {

/// A position, or a difference of two, in the lattice's own coordinates.
struct Spot {
  std::int64_t line = 0;
  std::int64_t along = 0;

  friend constexpr bool operator==(Spot, Spot) = default;
  friend constexpr Spot operator+(Spot a, Spot b) { return {a.line + b.line, a.along + b.along}; }
  friend constexpr Spot operator-(Spot a, Spot b) { return {a.line - b.line, a.along - b.along}; }
  friend constexpr Spot operator*(Spot a, std::int64_t n) { return {a.line * n, a.along * n}; }
};

/// The smallest rectangle, in those coordinates, round some spots of a map.
class Box {
 public:
  Box() = default;

  void add(Spot spot) { add(Box{spot}); }
  void add(const Box& box) {
    first_line_ = std::min(first_line_, box.first_line_);
    last_line_ = std::max(last_line_, box.last_line_);
    first_along_ = std::min(first_along_, box.first_along_);
    last_along_ = std::max(last_along_, box.last_along_);
  }
  /// How far `spot` lies outside it, in each coordinate.
  [[nodiscard]] Spot gap(Spot spot) const {
    return {std::max({first_line_ - spot.line, spot.line - last_line_, std::int64_t{0}}),
            std::max({first_along_ - spot.along, spot.along - last_along_, std::int64_t{0}})};
  }
  [[nodiscard]] bool holds(Spot spot) const {
    return ((spot.line - first_line_) | (last_line_ - spot.line) | (spot.along - first_along_) |
            (last_along_ - spot.along)) >= 0;
  }
  [[nodiscard]] Spot first() const { return {first_line_, first_along_}; }
  [[nodiscard]] Spot last() const { return {last_line_, last_along_}; }

 private:
  explicit Box(Spot spot)
      : first_line_{static_cast<std::int32_t>(spot.line)},
        last_line_{first_line_},
        first_along_{static_cast<std::int32_t>(spot.along)},
        last_along_{first_along_} {}

  std::int32_t first_line_ = INT32_MAX;
  std::int32_t last_line_ = 0;
  std::int32_t first_along_ = INT32_MAX;
  std::int32_t last_along_ = 0;
};

/// Positive if `b` points to a later direction than `a`, by less than half a turn.
constexpr std::int64_t cross(Spot a, Spot b) { return a.along * b.line - a.line * b.along; }

/// The steps of a tiling with 4, 6 or 8 directions, in turning order. Of 8, odd ones are diagonal.
constexpr std::array<Spot, 8> steps_of(int directions) {
  if (directions == 4) return {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  if (directions == 6) return {{{0, 2}, {1, 1}, {1, -1}, {0, -2}, {-1, -1}, {-1, 1}}};
  return {{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
}

constexpr bool is_diagonal(int directions, int direction) {
  return directions == 8 && direction % 2 == 1;
}

constexpr double step_length(int directions, int direction) {
  return is_diagonal(directions, direction) ? std::numbers::sqrt2 : 1.0;
}

/// The legal steps, a bit each, from the open neighbours: a diagonal needs both cells beside it.
constexpr unsigned legal_moves(int directions, unsigned open) {
  return directions == 8 ? open & (0b01010101 | (open << 1 & (open >> 1 | open << 7))) : open;
}

/// The length of a shortest walk over so many lines and so far along them, both not negative.
constexpr double walk_length(int directions, std::int64_t lines, std::int64_t along) {
  if (directions == 4) return static_cast<double>(lines + along);
  if (directions == 6) return static_cast<double>(std::max(lines, (lines + along) >> 1));
  const std::int64_t diagonals = std::min(lines, along);
  return static_cast<double>(lines + along - 2 * diagonals) +
         static_cast<double>(diagonals) * std::numbers::sqrt2;
}

/// A node leaves four bits of its word free, and there are at most this many, padding included.
inline constexpr int node_bits = 28;

/// Throws Error unless a grid may have this size. Readers call it before they allocate.
void check_grid_size(std::int64_t width, std::int64_t height);

class Lattice {
 public:
  Lattice() = default;
  /// A `hexagon_radius` that is not negative keeps only the cells so near to (0, 0).
  Lattice(int width, int height, const GridOptions& options, int hexagon_radius = -1);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int hexagon_radius() const { return hexagon_radius_; }
  [[nodiscard]] const GridOptions& options() const { return options_; }
  [[nodiscard]] bool wraps() const { return options_.wrap != Wrap::none; }
  /// The number of nodes, padding included.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// No step changes a node by more than this.
  [[nodiscard]] std::uint32_t longest_offset() const { return (pitch_ >> doubling_) + 1; }
  [[nodiscard]] std::uint32_t pitch() const { return pitch_; }

  [[nodiscard]] int directions() const { return directions_; }
  /// Every so many directions, from the first, lead across a side and not a corner.
  [[nodiscard]] int side_spacing() const { return directions_ == 8 ? 2 : 1; }
  [[nodiscard]] Spot step(int direction) const { return steps_[direction]; }
  /// What a step adds to a node, modulo 2^32, where it does not wrap round.
  [[nodiscard]] const std::array<Node, 8>& offsets() const { return offsets_; }
  /// The shifts that take a spot to its copies in a wrapping map. The first is none.
  [[nodiscard]] std::span<const Spot> images() const { return images_; }

  [[nodiscard]] Spot spot(Cell cell) const {
    const std::int64_t line = std::int64_t{transposed_ ? cell.x : cell.y} - line_origin_;
    const std::int64_t place = std::int64_t{transposed_ ? cell.y : cell.x} - place_origin_;
    return {line, (place << doubling_) + (line & doubling_)};
  }
  [[nodiscard]] Spot spot(Node node) const { return spot(node, directions_); }
  /// The same, and quicker where the caller has `directions()` as a constant.
  [[nodiscard]] Spot spot(Node node, int directions) const {
    const std::int64_t line = line_of(node);
    return {line, std::int64_t{node} * (directions == 6 ? 2 : 1) - line * pitch_};
  }
  [[nodiscard]] Cell cell(Spot spot) const {
    const auto line = static_cast<std::int32_t>(spot.line + line_origin_);
    const auto place = static_cast<std::int32_t>((spot.along >> doubling_) + place_origin_);
    return transposed_ ? Cell{line, place} : Cell{place, line};
  }
  [[nodiscard]] Cell cell(Node node) const {
    const std::int64_t line = line_of(node);
    const std::int64_t place = node - ((line * doubled_pitch_ + 1) >> 1);
    const Cell cell{static_cast<std::int32_t>(place + place_origin_),
                    static_cast<std::int32_t>(line + line_origin_)};
    return transposed_ ? Cell{cell.y, cell.x} : cell;
  }
  [[nodiscard]] Node node(Spot spot) const {
    return static_cast<Node>((spot.line * pitch_ + spot.along) >> doubling_);
  }

  [[nodiscard]] bool contains(Spot spot) const {
    return static_cast<std::uint64_t>(spot.line - first_line_) < lines_ &&
           static_cast<std::uint64_t>((spot.along >> doubling_) - 1) < places_ &&
           (hexagon_radius_ < 0 || count_steps(spot - hexagon_centre_) <= hexagon_radius_);
  }
  /// The node of a cell, or `no_node` outside the map.
  [[nodiscard]] Node find(Cell cell) const {
    const Spot at = spot(cell);
    return contains(at) ? node(at) : no_node;
  }
  /// The same for a spot that may lie in a neighbouring copy of a wrapping map.
  [[nodiscard]] Node find_wrapped(Spot spot) const;

  /// The fewest steps that cover `span`, and their length. Neither wraps round.
  [[nodiscard]] std::int64_t count_steps(Spot span) const {
    const std::int64_t lines = std::abs(span.line);
    const std::int64_t along = std::abs(span.along);
    if (directions_ == 4) return lines + along;
    return std::max(lines, directions_ == 6 ? (lines + along) >> 1 : along);
  }
  [[nodiscard]] double length(Spot span) const {
    return walk_length(directions_, std::abs(span.line), std::abs(span.along));
  }
  [[nodiscard]] std::int64_t wrapped_steps(Spot from, Spot to) const;
  [[nodiscard]] double wrapped_length(Spot from, Spot to) const;

  /// The nodes at most `steps` from `centre`, each once, in ascending order.
  [[nodiscard]] std::vector<Node> nodes_within(Spot centre, std::int64_t steps) const;

  /// Calls `visit(node, cell, step, count)` with the first cell of each line, and how it goes on.
  template <class Visit>
  void for_each_line(Visit visit) const {
    for (std::int64_t line = first_line_; std::cmp_less(line - first_line_, lines_); ++line) {
      const Spot first{line, (1 << doubling_) + (line & doubling_)};
      visit(node(first), cell(first), transposed_ ? Cell{0, 1} : Cell{1, 0}, places_);
    }
  }

  /// Calls `visit(index, node)` for each cell of the bounding rectangle, with its row-major index.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    const std::size_t width = width_;
    std::size_t i = 0;
    for_each_line([&](std::size_t first, Cell, Cell, std::size_t places) {
      const std::size_t line = i++;
      if (transposed_) {
        for (std::size_t j = 0; j < places; ++j) visit(j * width + line, first + j);
      } else {
        for (std::size_t j = 0; j < places; ++j) visit(line * width + j, first + j);
      }
    });
  }

 private:
  void find_images();
  [[nodiscard]] std::int64_t line_of(Node node) const {
    return static_cast<std::int64_t>(__uint128_t{node} * lines_per_node_ >> 64);
  }

  int width_ = 0;
  int height_ = 0;
  int hexagon_radius_ = -1;
  GridOptions options_;

  int directions_ = 8;
  int doubling_ = 0;  // 1 for hexagons.
  bool transposed_ = false;
  std::uint64_t lines_ = 0;
  std::uint64_t places_ = 0;     // The cells in a line.
  std::int64_t first_line_ = 1;  // Chosen so that the odd lines are the shifted ones.
  std::int64_t line_origin_ = 0;
  std::int64_t place_origin_ = 0;
  std::uint32_t pitch_ = 1;
  std::int64_t doubled_pitch_ = 2;    // The half nodes in a line.
  std::uint64_t lines_per_node_ = 0;  // In units of 2^-64, rounded up.
  std::size_t size_ = 0;
  Spot hexagon_centre_;
  std::array<Spot, 8> steps_{};
  std::array<Node, 8> offsets_{};
  std::vector<Spot> images_;
};

}  // namespace beeway::cells
