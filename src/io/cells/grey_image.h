// An image file as grey levels and opacity.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace beeway {

struct GreyImage {
  static constexpr std::uint32_t white = 65535;

  /// On the scale of `white`.
  struct Pixel {
    std::uint32_t grey;
    std::uint32_t opacity;
  };

  int width = 0;
  int height = 0;
  std::uint32_t stored_white = 255;  ///< The number that stands for white in the file.
  bool has_opacity = false;          ///< Each pixel's grey is then followed by its opacity.
  /// Bytes if `stored_white` is 255, and otherwise 16 bits on the scale of `white`.
  std::shared_ptr<const void> samples;

  /// Row by row from the top.
  [[nodiscard]] Pixel pixel(std::size_t index) const {
    const auto sample = [&](std::size_t at) -> std::uint32_t {
      return stored_white == 255 ? static_cast<const std::uint8_t*>(samples.get())[at] * 257
                                 : static_cast<const std::uint16_t*>(samples.get())[at];
    };
    return has_opacity ? Pixel{sample(2 * index), sample(2 * index + 1)}
                       : Pixel{sample(index), white};
  }

  /// A level on the scale from 0 to `top`.
  static std::uint32_t rescaled(std::uint32_t level, std::uint32_t top) {
    return (level * top + white / 2) / white;
  }
};

/// Reads PNG, JPEG, BMP, GIF, PBM, PGM and PPM.
[[nodiscard]] GreyImage decode_image(std::string bytes);
/// The last three, whose bytes start with P1 to P6.
[[nodiscard]] GreyImage decode_netpbm(std::string bytes);

}  // namespace beeway
