// An image file as grey levels and opacity.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace beeway {

struct GreyImage {
  static constexpr std::uint32_t white = 65535;

  struct Pixel {
    std::uint16_t grey;
    std::uint16_t opacity;
  };
  int width = 0;
  int height = 0;
  std::uint32_t stored_white = 255;  ///< The number that stands for white in the file.
  std::vector<Pixel> pixels;         ///< Row by row from the top, on the scale of `white`.

  /// A level on the scale from 0 to `top`.
  static std::uint32_t rescaled(std::uint32_t level, std::uint32_t top) {
    return (level * top + white / 2) / white;
  }
};

/// Reads PNG, JPEG, BMP, GIF, PBM, PGM and PPM.
[[nodiscard]] GreyImage decode_image(std::string_view bytes);

}  // namespace beeway
