#pragma once

#include <cstdint>

#include "index/kinds/subgoals.h"
#include "maps/cells/lattice.h"

namespace beeway::indexing {

/// Between a grid's cells and those of `Subgoals`, which count from 0 and are axial for hexagons.
class SubgoalFrame {
 public:
  explicit SubgoalFrame(const cells::Lattice& layout)
      : layout_{&layout}, low_{layout.options().origin} {
    extent_ = {layout.width(), layout.height()};
    if (lattice() != Lattice::hex) return;
    const Cell near = axial(low_);
    const Cell far = axial({low_.x + (extent_.x - 1), low_.y + (extent_.y - 1)});
    const std::int32_t lines = far.y - near.y;
    const std::int32_t places = extent_.x + extent_.y - 1 - lines;
    low_ = {near.x - lines / 2 - 1, near.y};
    extent_ = {places + lines / 2 + 1, lines + 1};
  }

  [[nodiscard]] Lattice lattice() const {
    const int directions = layout_->directions();
    if (directions == 6) return Lattice::hex;
    return directions == 4 ? Lattice::four : Lattice::eight;
  }
  [[nodiscard]] Cell extent() const { return extent_; }
  [[nodiscard]] Cell origin() const { return low_; }

  [[nodiscard]] Cell inward(Cell cell) const {
    if (lattice() == Lattice::hex) cell = axial(cell);
    return {cell.x - low_.x, cell.y - low_.y};
  }
  /// Takes a cell to which `origin` has been added.
  [[nodiscard]] cells::Spot spot(Cell moved) const {
    if (lattice() != Lattice::hex) return layout_->spot(moved);
    return {moved.y, 2 * std::int64_t{moved.x} + moved.y};
  }

 private:
  [[nodiscard]] Cell axial(Cell cell) const {
    const auto [line, along] = layout_->spot(cell);
    return {static_cast<std::int32_t>((along - line) / 2), static_cast<std::int32_t>(line)};
  }

  const cells::Lattice* layout_;
  Cell low_;
  Cell extent_;
};

}  // namespace beeway::indexing
