// The file formats of grids, and their options.
#include "app/cells/grid_map.h"
#include "app/cells/grid_options.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "app/polygons/polygon_maps.h"
#include "convert/grid_clearance.h"
#include "io/cells/grid_formats.h"
#include "io/json.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"
#include "io/tiled/tiled_document.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

template <class Read>
auto read_option_file(const Source& map, const std::string& file, Read read) {
  Source source = map.companion(file);
  return within(printable(file), [&] { return read(source); });
}

// A table whose first unit is the chosen one.
std::optional<TerrainTable> chosen_terrain(const Source& map, const Options& options) {
  const auto file = options.text("terrain");
  if (!file && options.peek("unit")) fail("--unit names a column of --terrain, which is missing");
  if (!file) return std::nullopt;
  TerrainTable table = read_option_file(map, *file, read_terrain_table);
  if (const auto unit = options.text("unit")) table.units = {{*unit, table.unit(*unit)}};
  return table;
}

std::unique_ptr<AnyMap> finish_grid(Grid grid, const Source& source, const Options& options) {
  for_each_cost(options, "cell",
                [&](std::string_view cell, double cost) { grid.set_cost(typed_cell(cell), cost); });
  if (options.peek("cell")) grid.refresh();
  for (const std::string& file : options.texts("edges")) {
    read_option_file(source, file, [&](Source& edges) { read_edges(edges, grid); });
  }
  if (wants_any_angle(options)) return any_angle_map(grid, options);
  if (const double radius = options.amount("radius").value_or(0); radius > 0)
    keep_clearance(grid, radius);
  for (const Cell cell : option_cells(options, "opaque")) {
    within("--opaque", [&] { grid.set_opaque(cell, true); });
  }
  return std::make_unique<GridMap>(std::move(grid));
}

std::unique_ptr<AnyMap> load_grid_map(Source& source, const Options& options) {
  const ReadAs as = read_as(options).value_or(ReadAs::maze);
  if (as == ReadAs::graph) fail("this file can be read --as maze, costs or polygons");
  const std::optional<TerrainTable> table = chosen_terrain(source, options);
  GridReading reading{as == ReadAs::costs ? CellMeaning::costs : CellMeaning::maze,
                      grid_options(options)};
  if (table) reading = {CellMeaning::terrain, reading.options, &*table};
  if (as == ReadAs::polygons) return any_angle_map(read_grid(source, reading), options);
  return finish_grid(read_grid(source, reading), source, options);
}

GridOptions quick_options(const Options& options) {
  GridOptions quick = grid_options(options);
  quick.quick_start = true;
  return quick;
}

TileCosts chosen_tile_costs(const Source& source, const Options& options) {
  TileCosts costs{.property = options.text("cost-property").value_or("")};
  const auto take = [&](std::string_view tile, double cost) {
    const std::optional<std::int64_t> id = parse_whole(tile);
    if (tile.empty() || (id && (*id < 1 || *id > UINT32_MAX))) {
      fail("a tile is named by its global id, from 1, or by its class");
    }
    (id ? costs.by_id[tiled::PlacedTile{static_cast<std::uint32_t>(*id)}.id()]
        : costs.by_class[std::string{tile}]) = cost;
  };
  if (const auto table = chosen_terrain(source, options)) {
    for (std::size_t i = 0; i < table->symbols.size(); ++i)
      take(table->symbols[i], table->units[0].costs[i]);
  }
  for_each_cost(options, "tile-cost", take);
  return costs;
}

std::unique_ptr<AnyMap> load_tiled_map(Source& source, const Options& options) {
  const std::span<const std::string> layers = options.texts("layer");
  const tiled::Document document{source, {layers.begin(), layers.end()}};
  const std::optional<ReadAs> as = read_as(options);
  if (as == ReadAs::graph) fail("a Tiled map is read as a grid, or --as polygons");
  if (options.peek("origin"))
    fail("a Tiled map has its own coordinates, so --origin does not apply");
  if (as == ReadAs::polygons) return shapes_map(tiled::read_collision_shapes(document), options);
  return finish_grid(tiled::read_grid(document, chosen_tile_costs(source, options),
                                      grid_options(options, document.hex()),
                                      options.text("opaque-property").value_or("")),
                     source, options);
}

bool is_list_of_rows(Source& source, const Options& options) {
  const std::string_view text = trim(source.text());
  return read_as(options) != ReadAs::graph && text.starts_with('[') &&
         !trim(text.substr(1)).starts_with('{');
}

// An edge list has a header, so a table of nothing but 0 and 1 is a maze.
bool is_table_of_cells(Source& source, const Options& options) {
  if (const auto as = read_as(options)) {
    return as != ReadAs::graph && !(as == ReadAs::polygons && is_wkt_table(source));
  }
  return options.peek("hex") || options.peek("moves") || options.peek("terrain") ||
         is_maze_table(source.text());
}

bool is_tiled_json(Source& source, const Options& /*options*/) {
  return source.text().find("\"orientation\"") != std::string::npos &&
         member(source.json().root(), "layers") && member(source.json().root(), "tilewidth");
}

std::vector<Option> grid_option_rows() {
  constexpr unsigned for_doors = for_searches | for_sight | for_pictures | for_converting;
  return {
      {"moves", "4|8|any", "The steps on a square grid; 8 by default, any for every angle"},
      {"hex", "odd-q|even-q|odd-r|even-r", "Reads the cells as hexagons"},
      {"origin", "CELL", "The column and row of the file's first cell"},
      {"wrap", "x|y|both", "Joins opposite borders"},
      {"mean-cost", "", "A step costs the mean of its two cells, not the one entered"},
      {"terrain", "FILE", "A table of each terrain's cost for each kind of unit"},
      {"unit", "NAME", "The column of that table to use; the first by default"},
      {"edges", "FILE", "A table of walls, rivers, doors, one-way steps and links", for_loading,
       true},
      {"cell", "CELL=COST", "Changes a cell's cost; inf makes it a wall", for_loading, true},
      {"opaque", "CELL", "A cell that stops sight, as walls do", for_loading, true},
      {"layer", "NAME", "A layer of a Tiled map to use", for_loading, true},
      {"tile-cost", "ID=COST", "A tile's cost, by its global id or its class", for_loading, true},
      {"opaque-property", "NAME", "The property that says whether a tile stops sight"},
      {"no-stop", "CELL", "A cell that can be crossed but not stopped on", for_searches, true},
      {"zone", "CELL", "A cell in a zone of control, which ends the move", for_searches, true},
      {"enemy", "CELL", "A blocked cell with a zone of control round it", for_searches, true},
      {"open", "DOOR", "Opens a door", for_doors, true},
      {"close", "DOOR", "Shuts a door", for_doors, true},
      {"within", "STEPS", "Any cell so near to the goal will do", for_searches},
      {"partial", "", "Without a route, go to the reachable cell nearest the goal", for_routes},
      {"max-explored", "CELLS", "Give up after visiting so many cells", for_searches},
      {"turns", "POINTS", "Plans over turns with these points: 6, or 2,6 for 2 now and 6 later",
       for_routes},
      {"flow", "", "A flow field: the cost and the next step towards the --from cells", for_reach},
      {"range", "STEPS", "How far sight reaches on a grid", for_sight},
  };
}

}  // namespace

std::unique_ptr<AnyMap> grid_map_of(int width, int height, std::span<const std::uint8_t> walkable,
                                    const Options& options) {
  return finish_grid(Grid::from_walkable(width, height, walkable, quick_options(options)),
                     open_source({}, options), options);
}

std::unique_ptr<AnyMap> grid_map_of(int width, int height, std::span<const double> costs,
                                    const Options& options) {
  return finish_grid(Grid::from_costs(width, height, costs, quick_options(options)),
                     open_source({}, options), options);
}

std::unique_ptr<AnyMap> grid_map_of(int width, int height, std::span<const Terrain> terrain,
                                    std::span<const double> terrain_costs, const Options& options) {
  return finish_grid(
      Grid::from_terrain(width, height, terrain, terrain_costs, quick_options(options)),
      open_source({}, options), options);
}

Kind grid_kind() {
  return {.title = "Square and hex grids",
          .formats = {{"grid", grid_extensions(), load_grid_map},
                      {"JSON grid", {".json"}, load_grid_map, is_list_of_rows},
                      {"table of cells", {".csv", ".tsv"}, load_grid_map, is_table_of_cells},
                      {"Tiled map", {".tmx", ".tmj"}, load_tiled_map},
                      {"Tiled map", {".json"}, load_tiled_map, is_tiled_json}},
          .options = grid_option_rows(),
          .stored = {stored_kind<GridMap>("grid")}};
}

}  // namespace beeway
