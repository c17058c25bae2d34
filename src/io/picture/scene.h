// A picture as shapes in a map's own coordinates, which any renderer can paint.
//
//     Scene scene{.bounds = {{0, 0}, {10, 10}}};
//     scene.add(Areas{rings, palette::wall});
//     scene.add_route(points);
//     write_file("room.png", render(scene, ".png"));
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "beeway/places.h"
#include "beeway/route.h"

namespace beeway {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
};

namespace palette {
inline constexpr Colour paper{255, 255, 255};
inline constexpr Colour ground{250, 247, 240};
inline constexpr Colour wall{58, 64, 78};
inline constexpr Colour faint_line{200, 196, 186};
inline constexpr Colour ink{34, 38, 46};
inline constexpr Colour explored{150, 198, 240};
inline constexpr Colour route{232, 122, 12};
inline constexpr Colour start{22, 148, 92};
inline constexpr Colour goal{206, 44, 64};

/// From light at 0 to dark at 1: for costs from a start.
[[nodiscard]] Colour distance(double fraction);
}  // namespace palette

struct SceneBounds {
  Point low{infinity, infinity};
  Point high{-infinity, -infinity};

  void include(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
};

/// Rings that are filled even-odd. Put many in one, since each `Areas` is one SVG element.
struct Areas {
  std::vector<std::vector<Point>> rings;
  Colour colour;
};

struct Lines {
  std::vector<std::vector<Point>> lines;
  Colour colour;
  double width = 1;  ///< In pixels.
};

struct Dots {
  std::vector<Point> centres;
  Colour colour;
  double radius = 3;  ///< In pixels.
};

/// One line of text, centred on its point.
struct Label {
  Point centre;
  std::string text;
  Colour colour = palette::ink;
  double size = 13;  ///< In pixels.

  /// The text as it is painted: printable, and no longer than a picture is wide.
  [[nodiscard]] std::string shown() const;
};

/// Coloured cells, stretched over `bounds` with sharp edges. The first row is drawn at the top.
struct Raster {
  SceneBounds bounds;
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

struct Scene {
  using Shape = std::variant<Areas, Lines, Dots, Label, Raster>;

  SceneBounds bounds;
  bool y_up = false;
  double x_stretch = 1;  ///< The cosine of the latitude, for a map in degrees.
  double side = 1000;    ///< The pixels along the longer side of `bounds`.
  std::string caption;
  std::vector<Shape> shapes;  ///< Painted in order.

  void add(Shape&& shape);
  /// These two look the same on every kind of map.
  void add_route(std::vector<Point> points);
  void add_ends(std::vector<Point> starts, std::vector<Point> goals);

  /// Pixels to one unit along y, for deciding what is large enough to draw.
  [[nodiscard]] double scale() const;
};

/// The bytes of a picture file. Throws Error unless `extension` is ".svg" or ".png".
[[nodiscard]] std::string render(const Scene& scene, std::string_view extension);

}  // namespace beeway
