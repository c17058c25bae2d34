// The colours of the cells: their cost, under whatever an answer says about them.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "io/cells/cell_plane.h"
#include "io/cells/grid_picture.h"

namespace beeway {
namespace {

constexpr int blend_steps = 32;
constexpr Colour dearest_ground{168, 128, 84};
constexpr Colour clear_wall{138, 148, 164};  // Such as water: it stops steps, but not sight.
constexpr Colour shadow{24, 26, 40};

class CellColours {
 public:
  explicit CellColours(const Grid& grid) : grid_{grid}, origin_{grid.options().origin} {
    for_each_cell([&](Cell cell) {
      const double cost = grid.cost(cell);
      least_ = std::min(least_, cost);
      if (cost < infinity) greatest_ = std::max(greatest_, cost);
    });
    // A cost takes the shade whose step on a logarithmic scale is nearest.
    const double span = std::log(greatest_) - std::log(least_);
    for (int step = 0; step <= blend_steps; ++step) {
      shades_.at(step) = blend(palette::ground, dearest_ground, 1.0 * step / blend_steps);
      const double end = std::exp(std::log(least_) + span * (step + 0.5) / blend_steps);
      shade_ends_.at(step) = step == blend_steps || !(span > 1e-12) ? infinity : end;
    }
    colours_.reserve(static_cast<std::size_t>(grid.width()) * grid.height());
    for_each_cell([&](Cell cell) { colours_.push_back(ground(cell)); });
  }

  [[nodiscard]] Cell cell(std::size_t index) const {
    return {origin_.x + static_cast<int>(index % grid_.width()),
            origin_.y + static_cast<int>(index / grid_.width())};
  }
  [[nodiscard]] const std::vector<Colour>& all() const { return colours_; }
  [[nodiscard]] std::vector<Colour> take() { return std::move(colours_); }

  void tint(Cell cell, Colour colour, double strength) {
    if (!grid_.contains(cell)) return;
    Colour& own = colours_[static_cast<std::size_t>(cell.y - origin_.y) * grid_.width() +
                           (cell.x - origin_.x)];
    own = blend(own, colour, strength);
  }

 private:
  template <class Visit>
  void for_each_cell(Visit visit) const {
    const int width = grid_.width();
    const int height = grid_.height();
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) visit(Cell{origin_.x + x, origin_.y + y});
    }
  }

  [[nodiscard]] Colour ground(Cell cell) const {
    const double cost = grid_.cost(cell);
    if (cost == least_ && cost < infinity) return palette::ground;
    if (cost < infinity) {
      return shades_.at(std::ranges::count_if(shade_ends_, [=](double end) { return end < cost; }));
    }
    if (!grid_.contains(cell)) return palette::paper;
    return grid_.opaque(cell) ? palette::wall : clear_wall;
  }

  const Grid& grid_;
  Cell origin_;
  double least_ = infinity;
  double greatest_ = 0;
  std::array<Colour, blend_steps + 1> shades_;
  std::array<double, blend_steps + 1> shade_ends_{};
  std::vector<Colour> colours_;
};

void tint_answer(const GridPicture& picture, CellColours& colours) {
  double farthest = 0;
  for (const Reached<Cell>& row : picture.reached) farthest = std::max(farthest, row.cost);
  for (const Reached<Cell>& row : picture.reached) {
    colours.tint(row.place, palette::distance(std::round(row.cost / farthest * 64) / 64), 0.85);
  }
  for (const Cell cell : picture.explored) colours.tint(cell, palette::explored, 0.8);
  if (picture.seen.empty()) return;
  std::vector<Cell> seen{picture.seen.begin(), picture.seen.end()};
  std::sort(seen.begin(), seen.end());
  for (std::size_t i = 0; i < colours.all().size(); ++i) {
    if (!std::ranges::binary_search(seen, colours.cell(i)))
      colours.tint(colours.cell(i), shadow, 0.55);
  }
}

// Hexagons too small to show their shape are bricks, two pixels long and shifted by one.
Raster hexagon_bricks(const Grid& grid, const CellColours& colours, const SceneBounds& bounds) {
  const bool flat = orientation_of(*grid.options().hex) == HexOrientation::flat;
  Raster raster{bounds, flat ? grid.width() : 2 * grid.width() + 1,
                flat ? 2 * grid.height() + 1 : grid.height()};
  const std::size_t width = raster.width;
  raster.pixels.assign(width * raster.height, palette::paper);
  const bool odd =
      grid.options().hex == OffsetLayout::odd_q || grid.options().hex == OffsetLayout::odd_r;
  for (std::size_t i = 0; i < colours.all().size(); ++i) {
    const Cell cell = colours.cell(i);
    const std::size_t shift = (((flat ? cell.x : cell.y) & 1) != 0) == odd ? 1 : 0;
    const std::size_t x = i % grid.width();
    const std::size_t y = i / grid.width();
    const std::size_t first = flat ? (2 * y + shift) * width + x : y * width + 2 * x + shift;
    raster.pixels[first] = raster.pixels[first + (flat ? width : 1)] = colours.all()[i];
  }
  return raster;
}

void add_cell_shapes(const Grid& grid, const CellColours& colours, Scene& scene) {
  const CellPlane plane{grid};
  std::map<std::uint32_t, Areas> by_colour;
  Lines borders{{}, {90, 84, 70, 60}, 1};
  for (std::size_t i = 0; i < colours.all().size(); ++i) {
    if (!grid.contains(colours.cell(i))) continue;
    std::vector<Point> outline = plane.outline(colours.cell(i));
    Areas& areas = by_colour[std::bit_cast<std::uint32_t>(colours.all()[i])];
    areas.colour = colours.all()[i];
    areas.rings.push_back(outline);
    outline.push_back(outline.front());
    borders.lines.push_back(std::move(outline));
  }
  for (auto& [key, areas] : by_colour) scene.add(std::move(areas));
  scene.add(std::move(borders));
}

}  // namespace

Colour blend(Colour from, Colour to, double fraction) {
  const auto mix = [share = std::round(fraction * blend_steps) / blend_steps](std::uint8_t a,
                                                                              std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

void paint_cells(const Grid& grid, const GridPicture& picture, Scene& scene) {
  CellColours colours{grid};
  tint_answer(picture, colours);
  if (scene.scale() >= (grid.options().hex ? 7 : 14)) {
    add_cell_shapes(grid, colours, scene);
  } else if (grid.options().hex) {
    scene.add(hexagon_bricks(grid, colours, scene.bounds));
  } else {
    scene.add(Raster{scene.bounds, grid.width(), grid.height(), colours.take()});
  }
}

}  // namespace beeway
