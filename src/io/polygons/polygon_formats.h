// The file formats of polygon maps. Errors leave out the file's name.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/graph.h"
#include "beeway/regions.h"
#include "beeway/surface.h"
#include "io/source.h"

namespace beeway {

class Archive;

/// What a file says of a map besides its shapes.
struct PolygonNotes {
  std::string crs = "planar";  ///< Empty for longitude and latitude.
  bool lon_lat = false;
  bool web_mercator = false;  ///< What the file was, before it was turned into degrees.
  std::string units = "as drawn";
  bool y_down = false;
  std::vector<Point> unclosed_rings = {};  ///< The first point of each.
  std::uint64_t points_ignored = 0;

  void archive(Archive& archive);
};

struct PolygonFile {
  Shapes shapes;
  PolygonNotes notes;
  /// GeoJSON features that have the cost property, in order.
  std::vector<CostRegion> regions;
  /// Where z varies, the file is this surface and not its flat shapes.
  std::optional<SurfaceShapes> surface;

  double largest_coordinate = 0;
  /// Why the coordinates cannot be degrees, if they cannot.
  std::optional<std::string> not_degrees;

  /// Readers call this for each point, with a way to tell which feature or line holds it.
  void note_point(Point point, std::string_view part, const std::function<std::size_t()>& number);
  /// Follows the reading. Web Mercator is turned back into degrees.
  void set_crs(std::string_view crs);
  /// Checks a ring as it was written, and drops the point that closes it.
  Ring ring(std::vector<Point> points);
  /// Checks a line as it was written.
  static Polyline line(std::vector<Point> points);
  /// Throws Error if there are only lines, which could be roads as well as walls.
  void require_polygons() const;
};

struct PolygonReading {
  bool planar = false;  ///< Coordinates are plain x and y, whatever the file says.
  std::optional<std::string> cost_property = {};
  /// Unmarked GeoJSON polygons are walkable, and WKT polygons are obstacles.
  bool invert = false;
  /// GeoJSON features must meet each of these: "KEY", "KEY=VALUE,..." or "KEY!=VALUE,...".
  std::vector<std::string> where = {};
};

/// Chooses among the readers below by the extension.
[[nodiscard]] PolygonFile read_polygons(Source& source, const PolygonReading& reading);
/// The extensions that only polygons have. They share .json, .txt, .csv and .tsv with other maps.
[[nodiscard]] std::vector<std::string_view> polygon_extensions();

[[nodiscard]] PolygonFile read_geojson(Source& source, const PolygonReading& reading);
[[nodiscard]] PolygonFile read_wkt(Source& source, const PolygonReading& reading);
/// A table with a column of WKT, as GDAL, QGIS and PostGIS export.
[[nodiscard]] PolygonFile read_wkt_table(Source& source, const PolygonReading& reading);
[[nodiscard]] Columns wkt_table_columns(Source& source);
/// Throws Error for a column that a user would expect to count, as that property does in GeoJSON.
void refuse_property_columns(const Columns& columns, std::initializer_list<std::string_view> names);
/// A Polyanya mesh, version 2 or 3, as its outline.
[[nodiscard]] Shapes read_mesh(std::string_view text);

[[nodiscard]] bool is_wkt_table(Source& source);
[[nodiscard]] bool is_geojson(Source& source);
[[nodiscard]] bool is_adjacency_list(Source& source);
[[nodiscard]] PolygonFile read_adjacency_shapes(Source& source);
/// Each edge weighs its length.
[[nodiscard]] GraphBuilder read_adjacency_graph(Source& source, bool directed);

/// Keeps the shapes as they were given, doors included.
[[nodiscard]] std::string write_geojson(const Shapes& shapes, const std::string& crs,
                                        const std::vector<CostRegion>& regions = {});

template <class Geometry>
struct LaidMesh;
struct Plane;
using FlatMesh = LaidMesh<Plane>;
/// These write free space as it is after clean-up. It must not be an open plane.
[[nodiscard]] std::string write_wkt(const FlatMesh& flat, const std::string& crs);
[[nodiscard]] std::string write_adjacency_list(const FlatMesh& flat);
[[nodiscard]] std::string write_mesh(const FlatMesh& flat);

}  // namespace beeway
