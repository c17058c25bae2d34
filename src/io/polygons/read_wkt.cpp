#include "geometry/vectors.h"
#include "io/polygons/polygon_formats.h"
#include "io/text.h"

namespace beeway {
namespace {

class WktReader {
 public:
  void add(std::string_view text, std::size_t first_line) {
    text_ = rest_ = text;
    first_line_ = first_line;
    while (skip_separators()) read_geometry(0);
  }

  void add_lines(std::string_view text) {
    try {
      add(text, 1);
    } catch (const Error& error) {
      fail("line {}: {}", line(), error.what());
    }
    if (!has_geometry_) fail("the file is empty");
  }

  PolygonFile finish(Source& source, const PolygonReading& reading) {
    if (file_.shapes.walkable.empty() && file_.shapes.walls.empty())
      fail("it holds no polygon or line");
    if (z_varies_) file_.surface = surface();
    if (reading.invert) std::swap(file_.shapes.walkable, file_.shapes.obstacles);
    if (srid_ > 0 && !reading.planar) file_.set_crs(fmt::format("EPSG:{}", srid_));
    if (srid_ == 0 && !reading.planar && !file_.not_degrees &&
        bounds_.size() < 0.05 * file_.largest_coordinate) {
      source.note(
          "WKT is measured as a plane; if these are degrees, put SRID=4326; before a geometry");
    }
    if (z_varies_ && file_.notes.lon_lat) {
      fail(
          "its z varies, but x and y in EPSG:{} are not lengths; project it, leave z out, or give "
          "--planar",
          srid_);
    }
    return std::move(file_);
  }

 private:
  static constexpr int max_depth = 32;

  std::size_t line() const { return first_line_ - 1 + line_at(text_, text_.size() - rest_.size()); }

  // Quotes stay round a geometry that was copied from a table.
  bool skip_separators() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n,;\"'"), rest_.size()));
    return !rest_.empty();
  }

  // A word, a number or one punctuation mark; empty at the end.
  std::string_view peek() {
    const auto is_mark = [](char c) {
      return c == '(' || c == ')' || c == ',' || c == ';' || c == '=';
    };
    while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
    std::size_t size = 0;
    while (size < rest_.size() && !is_space(rest_[size]) && !is_mark(rest_[size])) ++size;
    return rest_.substr(0, std::max<std::size_t>(size, 1));
  }

  std::string_view take() {
    const std::string_view token = peek();
    rest_.remove_prefix(token.size());
    return token;
  }

  bool accept(std::string_view token) {
    const auto is_like = [](char found, char wanted) {
      return found == wanted || (wanted >= 'a' && found == wanted - 'a' + 'A');
    };
    if (!std::ranges::equal(peek(), token, is_like)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (accept(token)) return;
    fail("expected \"{}\", found {}", token,
         rest_.empty() ? "the end of the file" : in_quotes(peek()));
  }

  template <class Read>
  void read_list(Read read_item) {
    if (accept("empty")) return;
    expect("(");
    do read_item();
    while (accept(","));
    expect(")");
  }

  void read_srid() {
    expect("=");
    const std::int64_t srid = whole_number(take(), "the SRID");
    if (srid_ > 0 && srid != srid_) fail("the SRID {} differs from the earlier {}", srid, srid_);
    srid_ = srid;
    expect(";");
  }

  // In lower case, without the Z or M that may follow it with or without a space.
  std::string read_type() {
    std::string type = lower_case(take());
    for (const char* tag : {"z", "m", "zm"}) type += accept(tag) ? tag : "";
    third_is_measure_ = type.ends_with('m') && !type.ends_with("zm");
    return type.substr(0, type.find_last_not_of("zm") + 1);
  }

  void read_geometry(int depth) {
    if (depth > max_depth) fail("collections are nested deeper than the limit of {}", max_depth);
    if (accept("srid")) read_srid();
    const std::string_view written = peek();
    const std::string type = read_type();
    has_geometry_ = true;
    if (type == "polygon" || type == "triangle") return read_polygon();
    if (type == "linestring" || type == "linearring") return read_line();
    if (type == "point") return read_marker();
    if (type == "multipolygon" || type == "tin" || type == "polyhedralsurface") {
      return read_list([&] { read_polygon(); });
    }
    if (type == "multilinestring") return read_list([&] { read_line(); });
    if (type == "multipoint") return read_list([&] { read_marker(); });
    if (type == "geometrycollection") return read_list([&] { read_geometry(depth + 1); });
    if (written.starts_with("01") || written.starts_with("\\x01")) {
      fail("this is WKB in hexadecimal; export it as text, with ST_AsEWKT in PostGIS");
    }
    fail("expected a geometry with straight sides, such as POLYGON, found {}", in_quotes(written));
  }

  void read_polygon() {
    Polygon polygon;
    read_list([&] {
      (polygon.shell.empty() ? polygon.shell : polygon.holes.emplace_back()) =
          file_.ring(read_points());
    });
    if (!polygon.shell.empty()) file_.shapes.walkable.push_back(std::move(polygon));
  }

  void read_line() {
    std::vector<Point> points = read_points();
    if (!points.empty()) file_.shapes.walls.push_back(PolygonFile::line(std::move(points)));
  }

  void read_marker() {
    if (accept("empty")) return;
    const bool bracketed = accept("(");
    while (parse_number(peek())) take();
    if (bracketed) expect(")");
    ++file_.notes.points_ignored;
  }

  std::vector<Point> read_points() {
    std::vector<Point> points;
    heights_.emplace_back();
    const std::function<std::size_t()> own_line = [this] { return line(); };
    read_list([&] {
      const double x = finite_number(take(), "a coordinate");
      points.push_back({x, finite_number(take(), "a coordinate")});
      bounds_.add(points.back());
      file_.note_point(points.back(), "line", own_line);
      std::optional<double> z;
      for (int extra = 0; extra < 2 && peek() != "," && parse_number(peek()); ++extra) {
        const std::string_view value = take();
        if (extra == 0 && !third_is_measure_) z = finite_number(value, "z");
      }
      heights_.back().push_back(z.value_or(0));
      if (z && height_ && *z != *height_) z_varies_ = true;
      if (z) height_ = z;
    });
    if (points.empty()) heights_.pop_back();
    return points;
  }

  // The polygons with their heights, which were kept in the order of the points.
  SurfaceShapes surface() const {
    if (!file_.shapes.walls.empty()) fail("its z varies, and a surface in 3D cannot have lines");
    SurfaceShapes lifted;
    auto heights = heights_.begin();
    for (const Polygon& polygon : file_.shapes.walkable) {
      auto& rings = lifted.polygons.emplace_back();
      for (std::size_t i = 0; i <= polygon.holes.size(); ++i, ++heights) {
        const Ring& ring = i == 0 ? polygon.shell : polygon.holes[i - 1];
        std::vector<Point3>& points = rings.emplace_back();
        // A ring whose ends differ only in z has lost its last point.
        const std::size_t size =
            ring.size() +
            (heights->size() > ring.size() && heights->back() != heights->front() ? 1 : 0);
        for (std::size_t j = 0; j < size; ++j)
          points.push_back({ring[j % ring.size()].x, ring[j % ring.size()].y, (*heights)[j]});
      }
    }
    return lifted;
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t first_line_ = 1;
  PolygonFile file_;
  Box bounds_;
  std::int64_t srid_ = 0;
  std::vector<std::vector<double>> heights_;  // Of each ring or line.
  std::optional<double> height_;
  bool z_varies_ = false;
  bool third_is_measure_ = false;
  bool has_geometry_ = false;
};

std::optional<std::size_t> wkt_column(const Columns& columns) {
  return columns.find(
      {"wkt", "wkt_geom", "geometry", "geom", "the_geom", "st_astext", "st_asewkt"});
}

bool has_wkt_column(const Columns& columns) { return wkt_column(columns).has_value(); }

}  // namespace

void refuse_property_columns(const Columns& columns,
                             std::initializer_list<std::string_view> names) {
  const auto column = columns.find(names);
  if (!column) return;
  fail(
      "the column {} has its meaning only as a property in GeoJSON; export that, or drop the "
      "column",
      in_quotes(columns.name(*column)));
}

Columns wkt_table_columns(Source& source) {
  return CsvTable::columns_of(source.text(), has_wkt_column);
}

bool is_wkt_table(Source& source) { return has_wkt_column(wkt_table_columns(source)); }

PolygonFile read_wkt(Source& source, const PolygonReading& reading) {
  WktReader reader;
  reader.add_lines(source.text());
  return reader.finish(source, reading);
}

PolygonFile read_wkt_table(Source& source, const PolygonReading& reading) {
  WktReader reader;
  CsvTable::for_each_piece(source, has_wkt_column, [&](const CsvTable& table) {
    const auto column = wkt_column(table.columns());
    if (!column) fail("it needs a column called WKT or geometry, found {}", table.columns().list());
    refuse_property_columns(table.columns(), {"walkable", "door", "passage"});
    table.for_each_row(
        [&](const CsvTable::Row& row) { reader.add(row.text(*column), row.line()); });
  });
  PolygonFile file = reader.finish(source, reading);
  if (!file.shapes.walkable.empty()) {
    source.note("the polygons of WKT are walkable; --invert makes them obstacles");
  }
  return file;
}

}  // namespace beeway
