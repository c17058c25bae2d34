#include "beeway/polygon_files.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"

namespace beeway {

PolygonFile read_polygons(Source& source, const PolygonReading& reading) {
  const std::string extension = source.extension();
  if (extension == ".mesh") return {read_mesh(source.text())};
  if (extension == ".json" && is_adjacency_list(source)) return read_adjacency_shapes(source);
  if (extension == ".json" || extension == ".geojson") return read_geojson(source, reading);
  if (extension == ".wkt" || extension == ".ewkt" || extension == ".txt")
    return read_wkt(source.text(), reading);
  fail("polygons are read from .geojson, .json, .wkt or .mesh, not {}", in_quotes(extension));
}

PolygonMap load_polygons(const std::filesystem::path& file, const PolygonFileOptions& options) {
  return within(file.string(), [&] {
    Source source{file};
    const PolygonFile read =
        read_polygons(source, {.planar = options.planar, .invert = options.invert});
    if (read.surface) fail("its z varies, so it is a surface in 3D and not a flat map");
    return PolygonMap{read.shapes, {.radius = options.radius, .lon_lat = read.notes.lon_lat}};
  });
}

}  // namespace beeway
