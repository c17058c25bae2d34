#include "beeway/polygon_files.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"

namespace beeway {

PolygonFile read_polygons(Source& source, bool planar) {
  const std::string extension = source.extension();
  if (extension == ".mesh") return {read_mesh(source.text())};
  if (extension == ".json" && is_adjacency_list(source)) return {read_adjacency_shapes(source)};
  if (extension == ".json" || extension == ".geojson") return read_geojson(source, planar);
  if (extension == ".wkt" || extension == ".ewkt" || extension == ".txt")
    return read_wkt(source.text(), planar);
  fail("polygons are read from .geojson, .json, .wkt or .mesh, not {}", in_quotes(extension));
}

PolygonMap load_polygons(const std::filesystem::path& file, const PolygonFileOptions& options) {
  return within(file.string(), [&] {
    Source source{file};
    return PolygonMap{read_polygons(source, options.planar).shapes, {.radius = options.radius}};
  });
}

}  // namespace beeway
