// A small grid and its route in characters.
#include <cmath>

#include "io/cells/grid_picture.h"

namespace beeway {
namespace {

char ground_character(double cost) {
  if (cost == infinity) return '#';
  if (cost == 1) return '.';
  return cost < 10 && cost == std::trunc(cost) ? static_cast<char>('0' + cost) : '~';
}

}  // namespace

std::string grid_sketch(const Grid& grid, const GridPicture& picture) {
  constexpr int largest = 40;
  if (grid.width() > largest || grid.height() > largest) return {};
  const std::optional<OffsetLayout> hex = grid.options().hex;
  const bool flat = hex && orientation_of(*hex) == HexOrientation::flat;
  const bool odd = hex == OffsetLayout::odd_q || hex == OffsetLayout::odd_r;
  const Cell origin = grid.options().origin;

  // A cell takes two columns, or two rows, so that a hexagon can be shifted by one.
  std::vector<std::string> rows(2 * grid.height() + 1, std::string(2 * grid.width() + 1, ' '));
  const auto put = [&](Cell cell, char character) {
    if (!grid.contains(cell)) return;
    const int shift = hex && (((flat ? cell.x : cell.y) & 1) != 0) == odd ? 1 : 0;
    rows[2 * (cell.y - origin.y) + (flat ? shift : 0)]
        [2 * (cell.x - origin.x) + (flat ? 0 : shift)] = character;
  };
  for (int i = 0; i < grid.width() * grid.height(); ++i) {
    const Cell cell{origin.x + i % grid.width(), origin.y + i / grid.width()};
    put(cell, ground_character(grid.cost(cell)));
  }
  for (const Cell cell : picture.path) put(cell, '*');
  for (const Cell cell : picture.goals) put(cell, 'G');
  for (const Cell cell : picture.starts) put(cell, 'S');

  std::string sketch;
  for (const std::string& row : rows) {
    const std::size_t last = row.find_last_not_of(' ');
    if (last != std::string::npos) sketch.append(row, 0, last + 1) += '\n';
  }
  return sketch;
}

}  // namespace beeway
