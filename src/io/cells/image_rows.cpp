// Grids as images, a pixel to a cell.
#include <stb_image.h>

#include <limits>
#include <memory>

#include "io/cells/grid_formats.h"
#include "maps/cells/lattice.h"

namespace beeway {

void read_image_rows(std::string_view bytes, GridBuilder& builder) {
  if (bytes.size() > std::numeric_limits<int>::max()) fail("an image may be at most 2 GB");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
    fail("it is not a PNG, JPEG, BMP, GIF, or binary PGM or PPM image");
  }
  cells::check_grid_size(width, height);
  // This decoder does not notice when a PGM or a PPM ends early.
  const int depth = stbi_is_16_bit_from_memory(data, size) != 0 ? 2 : 1;
  if (bytes.starts_with('P') && size < std::int64_t{width} * height * channels * depth) {
    fail("the image is cut short");
  }
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels{
      stbi_load_16_from_memory(data, size, &width, &height, &channels, 2), stbi_image_free};
  if (!pixels) fail("the image is damaged: {}", stbi_failure_reason());

  // Eight bits were widened to sixteen. What is transparent shows white paper.
  constexpr std::uint32_t white = 65535;
  const int narrowing = stbi_is_16_bit_from_memory(data, size) != 0 ? 0 : 8;
  const stbi_us* pixel = pixels.get();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, pixel += 2) {
      const std::uint32_t grey = white - (white - pixel[0]) * pixel[1] / white;
      if (builder.meaning() == CellMeaning::maze) {
        builder.add_number(grey > white / 2 ? 0 : 1);
      } else if (builder.meaning() == CellMeaning::costs && grey >> narrowing == 0) {
        builder.add_wall();
      } else {
        builder.add_number(grey >> narrowing);
      }
    }
    builder.end_row();
  }
}

}  // namespace beeway
