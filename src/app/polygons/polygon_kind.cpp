#include "app/graph/graph_map.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "app/polygons/polygon_any_map.h"
#include "app/surfaces/surface_any_map.h"
#include "io/text.h"
#include "maps/mesh/polygon_map_impl.h"

namespace beeway {
namespace {

// Whether `--as polygons` was given. Any other reading is refused.
bool is_said_to_be_polygons(const Options& options) {
  const auto as = read_as(options);
  if (as && as != ReadAs::polygons) fail("this file can only be read --as polygons");
  return as.has_value();
}

std::unique_ptr<AnyMap> load_polygon_map(Source& source, const Options& options) {
  const bool lines_are_walls = is_said_to_be_polygons(options);
  PolygonReading reading{.planar = options.flag("planar")};
  if (source.extension().ends_with("json") && !is_adjacency_list(source))
    reading.cost_property = options.text("cost-property");
  PolygonFile file = read_polygons(source, reading);
  if (!lines_are_walls) file.require_polygons();
  if (file.surface) return surface_map(std::move(*file.surface), options, source);
  if (!file.regions.empty()) fail("regions with costs cannot be routed yet");
  return std::make_unique<PolygonAnyMap>(std::move(file), options);
}

std::unique_ptr<AnyMap> load_adjacency_list(Source& source, const Options& options) {
  if (read_as(options) != ReadAs::graph) return load_polygon_map(source, options);
  std::ignore = options.flag("planar");
  return std::make_unique<GraphMap>(read_adjacency_graph(source, options.flag("directed")).build());
}

}  // namespace

Kind polygon_kind() {
  return {.title = "Polygons",
          .formats = {{"GeoJSON", {".geojson"}, load_polygon_map},
                      {"GeoJSON",
                       {".json"},
                       load_polygon_map,
                       [](Source& source, const Options&) { return is_geojson(source); }},
                      {"adjacency list",
                       {".json"},
                       load_adjacency_list,
                       [](Source& source, const Options&) { return is_adjacency_list(source); }},
                      {"WKT", {".wkt", ".ewkt"}, load_polygon_map},
                      {"WKT",
                       {".txt"},
                       load_polygon_map,
                       [](Source&, const Options& options) {
                         return read_as(options) == ReadAs::polygons;
                       }},
                      {"Polyanya mesh", {".mesh"}, load_polygon_map}},
          .options =
              {
                  {"direction", "DX,DY", "Cast a ray this way, in place of --to", for_sight},
                  {"ray-length", "LENGTH", "How far to follow the ray", for_sight},
                  {"mesh", "", "Draw the mesh too", for_pictures},
                  {"margin", "DISTANCE", "How far beyond its shapes to frame an open plane",
                   for_converting},
              },
          .stored = {stored_kind<PolygonAnyMap>("polygons")}};
}

}  // namespace beeway
