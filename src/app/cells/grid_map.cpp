#include "app/cells/grid_map.h"

#include <array>

#include "app/cells/grid_router.h"
#include "app/polygons/polygon_maps.h"
#include "io/cells/cell_plane.h"
#include "io/cells/grid_formats.h"
#include "io/cells/grid_picture.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

std::span<const Cell> cells_of(const AnyPath& path) {
  const auto* cells = std::get_if<std::vector<Cell>>(&path);
  return cells == nullptr ? std::span<const Cell>{} : *cells;
}

std::span<const Cell> cells_in_fact(const Facts& facts, std::string_view name) {
  const auto fact = std::ranges::find(facts, name, &Fact::name);
  return fact == facts.end() ? std::span<const Cell>{}
                             : cells_of(std::get<AnyPath>(fact->value.held));
}

GridPicture picture_of(const Overlay& overlay) {
  GridPicture picture{.starts = places_as<Cell>(overlay.starts),
                      .goals = places_as<Cell>(overlay.goals)};
  if (overlay.route != nullptr) {
    picture.path = cells_of(overlay.route->path);
    picture.explored = cells_of(overlay.route->explored);
    picture.turn_ends = cells_in_fact(overlay.route->facts, "turn_ends");
  }
  if (overlay.reach != nullptr) picture.reached = std::get<Reach<Cell>>(overlay.reach->reached);
  if (overlay.sight != nullptr) picture.seen = cells_in_fact(*overlay.sight, "cells");
  return picture;
}

void add_passage_facts(const cells::Passages& passages, Facts& facts) {
  if (passages.has_edges()) facts.push_back({"edges", passages.edges().size()});
  if (passages.has_links()) facts.push_back({"links", passages.links().size()});
  const std::vector<std::string>& doors = passages.door_names();
  if (!doors.empty()) facts.push_back({"doors", std::vector<Value>(doors.begin(), doors.end())});
}

}  // namespace

Facts GridMap::info() const {
  constexpr std::array layouts{"odd-q", "even-q", "odd-r", "even-r"};
  constexpr std::array wraps{"none", "x", "y", "both"};
  const Grid& grid = map();
  const GridOptions& options = grid.options();
  Facts facts{{"kind", options.hex ? "hex grid" : "square grid"},
              {"width", grid.width()},
              {"height", grid.height()}};
  facts.push_back(options.hex ? Fact{"hex", layouts[static_cast<std::size_t>(*options.hex)]}
                              : Fact{"moves", grid.impl().lattice().directions()});
  if (options.origin != Cell{}) facts.push_back({"origin", AnyPlace{options.origin}});
  if (options.wrap != Wrap::none)
    facts.push_back({"wrap", wraps[static_cast<std::size_t>(options.wrap)]});
  facts.push_back({"walkable", grid.walkable_count()});
  if (!grid.impl().is_uniform() || grid.impl().least_cost() != 1) {
    facts.push_back({"least_cost", grid.impl().least_cost()});
    facts.push_back({"greatest_cost", grid.impl().greatest_cost()});
  }
  add_passage_facts(grid.impl().passages(), facts);
  facts.push_back({"units", "cells"});
  facts.push_back({"parts", grid.count_parts()});
  return facts;
}

std::unique_ptr<AnyRouter> GridMap::router(const Options& options) const {
  return make_router<GridRouter>(map(), options);
}

Scene GridMap::draw(const Overlay& overlay, const Options& options) const {
  GridPicture picture = picture_of(overlay);
  picture.rules = grid_query(map(), options);
  picture.is_flow = options.flag("flow");
  if (picture.is_flow) std::swap(picture.starts, picture.goals);
  Scene scene = grid_scene(map(), picture);
  if (overlay.sight != nullptr && !picture.goals.empty()) {
    const bool visible = std::get<bool>(overlay.sight->front().value.held);
    scene.add(Lines{{CellPlane{map()}.centres(std::array{picture.starts[0], picture.goals[0]})},
                    visible ? palette::start : palette::goal,
                    2});
  }
  return scene;
}

Chart GridMap::chart(const Options& /*options*/) const {
  const CellPlane plane{map()};
  return {
      .point = [plane](const AnyPlace& place) { return plane.centre(std::get<Cell>(place)); },
      .place = [plane](Point point) -> std::optional<AnyPlace> { return plane.cell_at(point); }};
}

std::string GridMap::sketch(const Overlay& overlay) const {
  return grid_sketch(map(), picture_of(overlay));
}

std::string GridMap::convert(std::string_view extension, const Options& options) const {
  if (is_grid_extension(extension)) return write_grid(map(), extension);
  return convert_to_polygons(map(), extension, options);
}

}  // namespace beeway
