// Where a scene lies on its picture, and the two ways to paint it.
#pragma once

#include <string>

#include "io/picture/scene.h"

namespace beeway {

class Page {
 public:
  explicit Page(const Scene& scene);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Point pixel(Point point) const;
  [[nodiscard]] SceneBounds pixels(const SceneBounds& bounds) const;
  /// The caption, whose centre is already in pixels.
  [[nodiscard]] const Label& caption() const { return caption_; }

 private:
  Point middle_;
  Point middle_pixel_;
  Point scale_;
  int width_;
  int height_;
  Label caption_;
};

[[nodiscard]] std::string paint_svg(const Scene& scene);
[[nodiscard]] std::string paint_png(const Scene& scene);
/// A raster alone as a PNG file, a pixel to a cell.
[[nodiscard]] std::string raster_png(const Raster& raster);
[[nodiscard]] std::string grey_png(std::span<const std::uint8_t> greys, int width, int height);

}  // namespace beeway
