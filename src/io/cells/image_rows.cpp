// Grids as images, a pixel to a cell.
#include "io/cells/grey_image.h"
#include "io/cells/grid_formats.h"

namespace beeway {

void read_image_rows(Source& source, GridBuilder& builder) {
  const GreyImage image = decode_image(source.bytes());
  constexpr std::uint32_t white = GreyImage::white;
  const auto width = static_cast<std::size_t>(image.width);
  // What is transparent shows white paper.
  const auto grey_at = [&](std::size_t index) {
    const auto [grey, opacity] = image.pixel(index);
    return opacity == white ? grey : white - (white - grey) * opacity / white;
  };
  std::string maze_row(width, '.');
  for (std::size_t first = 0; first < width * image.height; first += width) {
    if (builder.meaning() == CellMeaning::maze) {
      for (std::size_t x = 0; x < width; ++x)
        maze_row[x] = grey_at(first + x) > white / 2 ? '.' : '#';
      builder.add_characters(maze_row);
    } else {
      for (std::size_t x = 0; x < width; ++x) {
        const std::uint32_t level = GreyImage::rescaled(grey_at(first + x), image.stored_white);
        const bool is_wall = builder.meaning() == CellMeaning::costs && level == 0;
        is_wall ? builder.add_wall() : builder.add_number(level);
      }
    }
    builder.end_row();
  }
}

}  // namespace beeway
