#include "beeway/polygon_files.h"
#include "io/polygons/polygon_formats.h"
#include "io/readers.h"
#include "io/text.h"

namespace beeway {
namespace {

PolygonFile read_json_shapes(Source& source, const PolygonReading& reading) {
  return is_adjacency_list(source) ? read_adjacency_shapes(source) : read_geojson(source, reading);
}

constexpr auto polygon_formats =
    std::to_array<Reader<PolygonFile(Source&, const PolygonReading&)>>({
        {".geojson", read_geojson},
        {".json", read_json_shapes, true},
        {".wkt", read_wkt},
        {".ewkt", read_wkt},
        {".txt", read_wkt, true},
        {".csv", read_wkt_table, true},
        {".tsv", read_wkt_table, true},
        {".mesh",
         [](Source& source, const auto&) { return PolygonFile{read_mesh(source.text())}; }},
    });

}  // namespace

std::vector<std::string_view> polygon_extensions() { return own_extensions(polygon_formats); }

PolygonFile read_polygons(Source& source, const PolygonReading& reading) {
  if (auto* read = reader_for(polygon_formats, source)) return read(source, reading);
  fail("polygons are read from .geojson, .json, .wkt, .csv or .mesh, not {}",
       in_quotes(source.extension()));
}

namespace {

PolygonFile read_flat(const std::filesystem::path& file, const PolygonFileOptions& options,
                      const std::optional<std::string>& cost_property) {
  Source source{file};
  PolygonReading reading{.planar = options.planar, .invert = options.invert};
  reading.cost_property = cost_property;
  reading.where = options.where;
  if ((cost_property || !options.where.empty()) && !source.extension().ends_with("json"))
    fail("only GeoJSON has properties to choose by");
  PolygonFile read = read_polygons(source, reading);
  if (read.surface) fail("its z varies, so it is a surface in 3D and not a flat map");
  return read;
}

}  // namespace

PolygonMap load_polygons(const std::filesystem::path& file, const PolygonFileOptions& options) {
  return within(file.string(), [&] {
    const PolygonFile read = read_flat(file, options, std::nullopt);
    return PolygonMap{read.shapes, {.radius = options.radius, .lon_lat = read.notes.lon_lat}};
  });
}

RegionMap load_regions(const std::filesystem::path& file, const std::string& cost_property,
                       const PolygonFileOptions& options) {
  return within(file.string(), [&] {
    const PolygonFile read = read_flat(file, options, cost_property);
    return RegionMap{
        read.shapes, read.regions, {.radius = options.radius, .lon_lat = read.notes.lon_lat}};
  });
}

}  // namespace beeway
