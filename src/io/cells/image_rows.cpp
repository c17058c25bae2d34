// Grids as images, a pixel to a cell.
#include "io/cells/grey_image.h"
#include "io/cells/grid_formats.h"

namespace beeway {

void read_image_rows(std::string_view bytes, GridBuilder& builder) {
  const GreyImage image = decode_image(bytes);
  constexpr std::uint32_t white = GreyImage::white;
  auto pixel = image.pixels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, ++pixel) {
      // What is transparent shows white paper.
      const std::uint32_t grey = white - (white - pixel->grey) * pixel->opacity / white;
      const std::uint32_t level = GreyImage::rescaled(grey, image.stored_white);
      if (builder.meaning() == CellMeaning::maze) {
        builder.add_number(grey > white / 2 ? 0 : 1);
      } else if (builder.meaning() == CellMeaning::costs && level == 0) {
        builder.add_wall();
      } else {
        builder.add_number(level);
      }
    }
    builder.end_row();
  }
}

}  // namespace beeway
