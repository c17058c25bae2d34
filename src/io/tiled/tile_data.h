// The tiles of a layer, in any of Tiled's encodings.
#pragma once

#include <cstdint>
#include <functional>

#include "beeway/places.h"
#include "io/tiled/tiled_file.h"

namespace beeway::tiled {

/// A global tile id, under four bits that flip and turn the tile.
struct PlacedTile {
  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t id() const { return bits & 0x0FFFFFFF; }
  [[nodiscard]] bool flipped_across() const { return (bits >> 31 & 1) != 0; }
  [[nodiscard]] bool flipped_down() const { return (bits >> 30 & 1) != 0; }
  /// On a hex map this is a turn of 60°.
  [[nodiscard]] bool flipped_diagonally() const { return (bits >> 29 & 1) != 0; }
  [[nodiscard]] bool turned_a_third() const { return (bits >> 28 & 1) != 0; }
};

/// How many cells a <layer> says that it has, without unpacking them.
[[nodiscard]] double declared_tiles(Element layer);

/// Calls `visit` for each cell of a <layer> that is not empty. Errors name the layer.
void for_each_tile(Element layer, const std::function<void(Cell, PlacedTile)>& visit);

}  // namespace beeway::tiled
