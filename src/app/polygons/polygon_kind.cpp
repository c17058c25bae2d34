#include "app/graph/graph_map.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "app/network/network_map.h"
#include "app/polygons/polygon_any_map.h"
#include "app/surfaces/region_any_map.h"
#include "app/surfaces/surface_any_map.h"
#include "io/graph/graph_files.h"
#include "io/polygons/combine_shapes.h"
#include "io/polygons/line_network.h"
#include "io/text.h"
#include "maps/graph/graph_impl.h"
#include "maps/mesh/polygons/polygon_map_impl.h"

namespace beeway {
namespace {

// Whether `--as polygons` was given. Any other reading is refused.
bool is_said_to_be_polygons(const Options& options) {
  const auto as = read_as(options);
  if (as && as != ReadAs::polygons) fail("this file can only be read --as polygons");
  return as.has_value();
}

PolygonReading polygon_reading(Source& source, const Options& options) {
  PolygonReading reading{.planar = options.flag("planar")};
  const bool is_json = source.extension().ends_with("json");
  if (source.extension() == ".mesh" || (is_json && is_adjacency_list(source))) return reading;
  reading.invert = options.flag("invert");
  if (!is_json) return reading;
  reading.cost_property = options.text("cost-property");
  reading.where.assign(options.texts("where").begin(), options.texts("where").end());
  return reading;
}

void add_other_files(PolygonFile& map, Source& source, const Options& options) {
  for (const auto& [option, role] : {std::pair{"walkable", ShapeRole::walkable},
                                     {"obstacles", ShapeRole::obstacle},
                                     {"passages", ShapeRole::passage}}) {
    for (const std::string& name : options.texts(option)) {
      Source other = source.companion(name);
      const auto width =
          role == ShapeRole::passage ? options.amount("passage-width") : std::nullopt;
      within(printable(name), [&, as = role] {
        combine(map, read_polygons(other, {.planar = options.flag("planar")}), as, width);
      });
    }
  }
}

std::unique_ptr<AnyMap> load_polygon_map(Source& source, const Options& options) {
  const bool lines_are_walls = is_said_to_be_polygons(options);
  PolygonFile file = read_polygons(source, polygon_reading(source, options));
  add_other_files(file, source, options);
  if (!lines_are_walls) file.require_polygons();
  if (file.surface) return surface_map(std::move(*file.surface), options, source);
  if (!file.regions.empty()) return std::make_unique<RegionAnyMap>(file, options);
  return std::make_unique<PolygonAnyMap>(std::move(file), options);
}

std::unique_ptr<AnyMap> load_shapes(Source& source, const Options& options) {
  if (read_as(options) != ReadAs::graph || source.extension() == ".mesh") {
    return load_polygon_map(source, options);
  }
  LineReading reading{
      {.planar = options.flag("planar")}, options.flag("directed"), options.amount("join")};
  if (reading.join == infinity) fail("--join must be finite");
  if (source.extension().ends_with("json")) {
    reading.shapes.where.assign(options.texts("where").begin(), options.texts("where").end());
  }
  auto [graph, crs] = read_line_network(source, reading);
  return std::make_unique<NetworkMap>(std::move(graph), std::move(crs));
}

// A table of edges may have their geometry too.
bool is_table_of_shapes(Source& source, const Options& options) {
  if (read_as(options) == ReadAs::polygons) return is_wkt_table(source);
  return !options.peek("from-column") && !options.peek("to-column") &&
         !names_ends_of_edges(source.text()) && is_wkt_table(source);
}

std::unique_ptr<AnyMap> load_adjacency_list(Source& source, const Options& options) {
  if (read_as(options) != ReadAs::graph) return load_polygon_map(source, options);
  std::ignore = options.flag("planar");
  return std::make_unique<GraphMap>(read_adjacency_graph(source, options.flag("directed")).build());
}

}  // namespace

Kind polygon_kind() {
  return {
      .title = "Polygons",
      .formats = {{"shapes", polygon_extensions(), load_shapes},
                  {"GeoJSON",
                   {".json"},
                   load_shapes,
                   [](Source& source, const Options&) { return is_geojson(source); }},
                  {"adjacency list",
                   {".json"},
                   load_adjacency_list,
                   [](Source& source, const Options&) { return is_adjacency_list(source); }},
                  {"table of WKT", {".csv", ".tsv"}, load_shapes, is_table_of_shapes},
                  {"WKT",
                   {".txt"},
                   load_polygon_map,
                   [](Source&, const Options& options) {
                     return read_as(options) == ReadAs::polygons;
                   }}},
      .options =
          {
              {"invert", "", "GeoJSON polygons are the walkable part; WKT polygons are obstacles"},
              {"where", "KEY=VALUE", "Use only the GeoJSON features with this property",
               for_loading, true},
              {"walkable", "FILE", "More polygons, all walkable", for_loading, true},
              {"obstacles", "FILE", "More polygons, all obstacles", for_loading, true},
              {"passages", "FILE", "Polygons or lines that cut through obstacles", for_loading,
               true},
              {"passage-width", "WIDTH", "The width of the lines among the passages"},
              {"join", "DISTANCE", "In a network, joins a loose end to a line that is this near"},
              {"direction", "DX,DY", "Cast a ray this way, in place of --to", for_sight},
              {"ray-length", "LENGTH", "How far to follow the ray", for_sight},
              {"mesh", "", "Draw the mesh too", for_pictures},
              {"margin", "DISTANCE", "How far beyond its shapes to frame an open plane",
               for_converting},
          },
      .stored = {stored_kind<PolygonAnyMap>("polygons"), stored_kind<NetworkMap>("network")}};
}

}  // namespace beeway
