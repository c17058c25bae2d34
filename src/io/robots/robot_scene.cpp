#include "io/robots/robot_scene.h"

#include <array>
#include <cmath>

#include "io/cells/grid_picture.h"

namespace beeway {
namespace {

constexpr std::array<Colour, 4> kind_colours{
    palette::ground, {168, 174, 184}, palette::wall, {196, 92, 104}};
constexpr Colour too_near{222, 214, 198};
constexpr Colour dear_floor{250, 200, 130};

Raster floor_raster(const FloorPlan& floor, const Grid& grid) {
  Raster raster{
      {{-0.5, -0.5}, {floor.width() - 0.5, floor.height() - 0.5}}, floor.width(), floor.height()};
  raster.pixels.reserve(floor.kinds().size());
  for (int y = floor.height() - 1; y >= 0; --y) {
    for (int x = 0; x < floor.width(); ++x) {
      const FloorKind kind = floor.kinds()[y * floor.width() + x];
      Colour colour = kind_colours[static_cast<std::size_t>(kind)];
      const double cost =
          kind == FloorKind::free ? grid.cost({x, y}) / floor.frame().resolution() : 1;
      if (cost > 1)
        colour = cost == infinity ? too_near : blend(palette::ground, dear_floor, 1 - 1 / cost);
      raster.pixels.push_back(colour);
    }
  }
  return raster;
}

void paint_answer(const FloorPlan& floor, const Overlay& overlay, Raster& raster) {
  const auto paint = [&](Point place, Colour colour) {
    const auto [x, y] = floor.frame().cell_at(place);
    if (x < 0 || y < 0 || x >= floor.width() || y >= floor.height()) return;
    raster.pixels[(floor.height() - 1 - y) * floor.width() + x] = colour;
  };
  if (overlay.reach != nullptr) {
    const auto& rows = std::get<Reach<Point>>(overlay.reach->reached);
    double farthest = 0;
    for (const Reached<Point>& row : rows) farthest = std::max(farthest, row.cost);
    for (const Reached<Point>& row : rows) paint(row.place, palette::distance(row.cost / farthest));
  }
  if (overlay.route == nullptr) return;
  if (const auto* explored = std::get_if<std::vector<Point>>(&overlay.route->explored)) {
    for (const Point place : *explored) paint(place, palette::explored);
  }
}

}  // namespace

Scene robot_scene(const FloorPlan& floor, const Grid& grid, const Overlay& overlay) {
  const auto in_units = [&](const auto& places) {
    std::vector<Point> points;
    points.reserve(places.size());
    for (const AnyPlace place : places)
      points.push_back(floor.frame().to_units(std::get<Point>(place)));
    return points;
  };
  Raster raster = floor_raster(floor, grid);
  paint_answer(floor, overlay, raster);
  Scene scene{.bounds = raster.bounds, .y_up = true};
  scene.add(std::move(raster));
  if (overlay.route != nullptr && size_of(overlay.route->path) > 0) {
    scene.add_route(in_units(std::get<std::vector<Point>>(overlay.route->path)));
  }
  scene.add_ends(in_units(overlay.starts), in_units(overlay.goals));
  return scene;
}

}  // namespace beeway
