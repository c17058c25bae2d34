// The tile layers of a map as a grid.
#include <algorithm>
#include <array>
#include <unordered_map>

#include "io/text.h"
#include "io/tiled/tiled_document.h"
#include "maps/cells/cell_store.h"

namespace beeway::tiled {
namespace {

// A terrain is a stack of tiles: a tile on top of an earlier terrain. Terrain 0 has no tile.
struct TileStack {
  Terrain below = 0;
  std::uint32_t top = 0;
};

struct StackedCells {
  Cell origin;
  int width = 0;
  int height = 0;
  std::vector<Terrain> terrain;
  std::vector<TileStack> stacks{{}};
};

// An infinite map is cut to its tiles.
StackedCells empty_cells(const Document& document, const std::vector<Layer>& layers) {
  Cell low{0, 0};
  Cell high{0, 0};
  if (document.is_infinite()) {
    low = {INT32_MAX, INT32_MAX};
    high = {INT32_MIN, INT32_MIN};
    for (const Layer& layer : layers) {
      for_each_tile(layer.element, [&](Cell cell, PlacedTile /*tile*/) {
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
      });
    }
    if (low.x > high.x) fail("its layers hold no tiles");
  } else {
    high = {static_cast<int>(whole_of(document.map(), "width", 1, INT32_MAX) - 1),
            static_cast<int>(whole_of(document.map(), "height", 1, INT32_MAX) - 1)};
  }
  const std::int64_t width = std::int64_t{high.x} - low.x + 1;
  const std::int64_t height = std::int64_t{high.y} - low.y + 1;
  cells::check_grid_size(width, height);
  return {low, static_cast<int>(width), static_cast<int>(height),
          std::vector<Terrain>(width * height)};
}

StackedCells stack_tiles(const Document& document) {
  const std::vector<Layer> layers = document.chosen("layer");
  if (layers.empty()) fail("no tile layer is chosen; --as polygons reads object layers");
  StackedCells cells = empty_cells(document, layers);
  std::unordered_map<std::uint64_t, Terrain> known;
  std::array<std::pair<std::uint64_t, Terrain>, 256> recent{};  // Spares most of the lookups.
  for (const Layer& layer : layers) {
    for_each_tile(layer.element, [&](Cell cell, PlacedTile tile) {
      const std::int64_t x = std::int64_t{cell.x} - cells.origin.x;
      const std::int64_t y = std::int64_t{cell.y} - cells.origin.y;
      if (x < 0 || y < 0 || x >= cells.width || y >= cells.height) {
        fail("its tile at {},{} is outside the map", cell.x, cell.y);
      }
      Terrain& terrain = cells.terrain[y * cells.width + x];
      const std::uint64_t stack = std::uint64_t{terrain} << 32 | tile.id();
      auto& slot = recent[(tile.id() + 31 * terrain) % recent.size()];
      if (slot.first != stack) {
        const auto [entry, is_new] = known.try_emplace(stack, cells.stacks.size());
        if (is_new) cells.stacks.push_back({terrain, tile.id()});
        if (cells.stacks.size() > cells::no_terrain) {
          fail("the layers stack tiles in more than the limit of {} ways", cells::no_terrain);
        }
        slot = *entry;
      }
      terrain = slot.second;
    });
  }
  return cells;
}

// For each terrain, what the topmost tile says that has anything to say.
template <class Value, class Read>
std::vector<std::optional<Value>> topmost(const std::vector<TileStack>& stacks, Read read) {
  std::vector<std::optional<Value>> values(stacks.size());
  for (std::size_t i = 1; i < stacks.size(); ++i) {
    values[i] = within("tile", stacks[i].top, [&] { return read(stacks[i].top); });
    if (!values[i]) values[i] = values[stacks[i].below];
  }
  return values;
}

std::vector<double> stack_costs(const std::vector<TileStack>& stacks, const TileCosts& costs,
                                Companions& companions) {
  for (const auto& [name, cost] : costs.by_class) {
    if (!companions.has_class(name)) fail("no tile has the class {}", in_quotes(name));
  }
  bool property_seen = costs.property.empty();
  const auto stated = topmost<double>(stacks, [&](std::uint32_t id) -> std::optional<double> {
    const bool by_entry = !costs.property.empty() || !costs.by_class.empty();
    const Element entry = by_entry ? companions.tile(id).entry : Element{};
    const auto text = costs.property.empty() ? std::nullopt : property_of(entry, costs.property);
    property_seen = property_seen || text;
    const auto by_class = costs.by_class.find(std::string{class_of(entry)});
    if (!text && !costs.by_id.contains(id) && by_class == costs.by_class.end()) return {};
    const double cost = [&] {
      if (costs.by_id.contains(id)) return costs.by_id.at(id);
      if (by_class != costs.by_class.end()) return by_class->second;
      return number(*text, printable(costs.property));
    }();
    cells::check_cell_cost(cost);
    return cost;
  });
  if (!property_seen) fail("no tile in use has a property {}", in_quotes(costs.property));
  std::vector<double> table{infinity};
  for (std::size_t i = 1; i < stated.size(); ++i) table.push_back(stated[i].value_or(1));
  return table;
}

void set_sight(const StackedCells& cells, std::string_view property, Companions& companions,
               Grid& grid) {
  const auto opaque = topmost<bool>(cells.stacks, [&](std::uint32_t id) -> std::optional<bool> {
    const auto text = property_of(companions.tile(id).entry, property);
    if (text && text != "true" && text != "false") {
      fail("{} must be true or false, found {}", printable(property), in_quotes(*text));
    }
    return text ? std::optional{text == "true"} : std::nullopt;
  });
  if (std::ranges::all_of(opaque, [](std::optional<bool> value) { return !value.has_value(); })) {
    fail("no tile in use has a property {}", in_quotes(property));
  }
  for (int i = 0; i < cells.width * cells.height; ++i) {
    if (const std::optional<bool> value = opaque[cells.terrain[i]]) {
      grid.set_opaque({cells.origin.x + i % cells.width, cells.origin.y + i / cells.width}, *value);
    }
  }
}

}  // namespace

Grid read_grid(const Document& document, const TileCosts& costs, GridOptions options,
               std::string_view opaque_property) {
  const StackedCells cells = stack_tiles(document);
  Companions companions = document.companions();
  if (document.hex()) options.hex = document.hex();
  options.origin = cells.origin;
  Grid grid = Grid::from_terrain(cells.width, cells.height, cells.terrain,
                                 stack_costs(cells.stacks, costs, companions), options);
  if (!opaque_property.empty()) set_sight(cells, opaque_property, companions, grid);
  return grid;
}

std::vector<double> read_unit(const Document& document, const TileCosts& costs) {
  Companions companions = document.companions();
  return stack_costs(stack_tiles(document).stacks, costs, companions);
}

}  // namespace beeway::tiled
