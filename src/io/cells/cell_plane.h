// Where a grid's cells lie in a picture.
#pragma once

#include <optional>
#include <vector>

#include "beeway/grid.h"
#include "io/picture/scene.h"

namespace beeway {

/// Neighbouring centres are 1 apart, and a square's centre is its own column and row.
class CellPlane {
 public:
  explicit CellPlane(const Grid& grid);

  [[nodiscard]] Point centre(Cell cell) const;
  [[nodiscard]] std::vector<Point> centres(std::span<const Cell> cells) const;
  /// Shrunk towards the centre by `size`.
  [[nodiscard]] std::vector<Point> outline(Cell cell, double size = 1) const;
  /// The side of `from` that faces `to`, or the opposite one if the step wraps round.
  [[nodiscard]] std::vector<Point> side(Cell from, Cell to) const;
  [[nodiscard]] std::optional<Cell> cell_at(Point point) const;
  [[nodiscard]] SceneBounds bounds() const;
  /// Whether two cells are neighbours in the picture.
  [[nodiscard]] bool touch(Cell a, Cell b) const;

 private:
  const Grid& grid_;
  std::optional<OffsetLayout> hex_;
  HexLayout layout_;
};

}  // namespace beeway
