// Real buildings and coasts: known answers, and GEOS as a judge of where routes go.
#include <geos_c.h>

#include <GeographicLib/Geodesic.hpp>
#include <random>

#include "beeway/polygon_files.h"
#include "geometry/vectors.h"
#include "maps/mesh/globe/lon_lat.h"
#include "support/support.h"

namespace beeway::test {
namespace {

void expect_known_costs(const std::string& name, double metres, double fraction) {
  const PolygonMap map = load_polygons(data_file(name + ".geojson"));
  const auto rows = csv_rows(contents(data_file(name + ".queries.csv")));
  const PolygonMap swept{map.shapes(), {.lon_lat = true, .corner_graph = CornerGraphUse::never}};
  for (const PolygonMap& one : {map, swept}) {
    Router router{one};
    for (const auto& row : rows) {
      const auto field = [&](std::size_t column) { return std::stod(row[column]); };
      const double tolerance = field(4) < infinity ? metres + fraction * field(4) : 0;
      EXPECT_THAT(router.cost({field(0), field(1)}, {field(2), field(3)}),
                  testing::DoubleNear(field(4), tolerance));
    }
  }
}

// The union of some obstacles, shrunk by a hair so that touching them does not count.
class GeosJudge {
 public:
  GeosJudge(const std::vector<Polygon>& obstacles, double hair, bool may_touch) {
    std::vector<GEOSGeometry*> parts;
    for (const Polygon& polygon : obstacles) {
      std::vector<GEOSGeometry*> holes;
      holes.reserve(polygon.holes.size());
      for (const Ring& hole : polygon.holes) holes.push_back(ring(hole));
      const auto raw = own(GEOSGeom_createPolygon_r(context_.get(), ring(polygon.shell),
                                                    holes.data(), holes.size()));
      parts.push_back(may_touch ? GEOSMakeValid_r(context_.get(), raw.get())
                                : GEOSBuffer_r(context_.get(), raw.get(), -hair, 1));
    }
    shrunk_ = own(GEOSGeom_createCollection_r(context_.get(), GEOS_GEOMETRYCOLLECTION, parts.data(),
                                              parts.size()));
    const auto united = own(GEOSUnaryUnion_r(context_.get(), shrunk_.get()));
    shrunk_ = may_touch ? own(GEOSBuffer_r(context_.get(), united.get(), -hair, 1)) : united;
    prepared_ = {GEOSPrepare_r(context_.get(), shrunk_.get()),
                 [this](const GEOSPreparedGeometry* done) {
                   GEOSPreparedGeom_destroy_r(context_.get(), done);
                 }};
  }

  [[nodiscard]] bool is_entered_by(const std::vector<Point>& path) const {
    return std::ranges::any_of(drawn_lines(path), [&](const Polyline& line) {
      const auto drawn = own(GEOSGeom_createLineString_r(context_.get(), sequence(line)));
      return GEOSPreparedIntersects_r(context_.get(), prepared_.get(), drawn.get()) != 0;
    });
  }

 private:
  [[nodiscard]] std::shared_ptr<GEOSGeometry> own(GEOSGeometry* geometry) const {
    return {geometry, [this](GEOSGeometry* done) { GEOSGeom_destroy_r(context_.get(), done); }};
  }
  [[nodiscard]] GEOSCoordSequence* sequence(const Polyline& points) const {
    return GEOSCoordSeq_copyFromBuffer_r(context_.get(), &points[0].x, points.size(), 0, 0);
  }
  [[nodiscard]] GEOSGeometry* ring(Ring points) const {
    points.push_back(points[0]);
    return GEOSGeom_createLinearRing_r(context_.get(), sequence(points));
  }

  std::shared_ptr<GEOSContextHandle_HS> context_{GEOS_init_r(), GEOS_finish_r};
  std::shared_ptr<GEOSGeometry> shrunk_;
  std::shared_ptr<const GEOSPreparedGeometry> prepared_;
};

// The lines that run beside a path, `aside` metres to its left and right.
std::array<Polyline, 2> flanks_of(const Polyline& path, double aside) {
  const GeographicLib::Geodesic& earth = GeographicLib::Geodesic::WGS84();
  const Polyline line = along_great_circles(path);
  std::array<Polyline, 2> flanks;
  for (std::size_t i = 1; i < line.size(); ++i) {
    std::array<double, 2> azimuths{};
    earth.Inverse(line[i - 1].y, line[i - 1].x, line[i].y, line[i].x, azimuths[0], azimuths[1]);
    for (const std::size_t side : {0, 1}) {
      for (const std::size_t end : {0, 1}) {
        Point& point = flanks.at(side).emplace_back(line[i - 1 + end]);
        earth.Direct(point.y, point.x, azimuths.at(end) + (side == 0 ? -90 : 90), aside, point.y,
                     point.x);
      }
    }
  }
  return flanks;
}

void expect_legal_routes(std::string_view file, double hair, double radius, int count) {
  const PolygonMap map = load_polygons(data_file(file));
  const Shapes shapes = map.shapes();
  const GeosJudge judge(shapes.obstacles, hair, file.starts_with("buildings"));
  Box bounds;
  for (const Polygon& polygon : shapes.obstacles) bounds.add(polygon.shell[0]);
  std::mt19937 random(1);
  const auto place = [&] {
    return Point{std::uniform_real_distribution{bounds.low.x, bounds.high.x}(random),
                 std::uniform_real_distribution{bounds.low.y, bounds.high.y}(random)};
  };
  Router point{map};
  Router traveller{PolygonMap{
      shapes, {.radius = radius, .lon_lat = true, .corner_graph = CornerGraphUse::never}}};
  int straight_lines_caught = 0;
  for (int found = 0; found < count;) {
    const std::vector<Point> ends = {place(), place()};
    const PolygonRoute route = point.route(ends[0], ends[1]);
    if (!route) continue;
    SCOPED_TRACE(testing::Message() << "route " << found);
    EXPECT_FALSE(judge.is_entered_by(route.path));
    straight_lines_caught += judge.is_entered_by(ends) ? 1 : 0;
    const PolygonRoute wide = ++found % 4 == 0 ? traveller.route(ends[0], ends[1]) : PolygonRoute{};
    if (!wide) continue;
    EXPECT_GE(wide.cost, route.cost * (1 - 1e-6));
    for (const double share : {0.5, 0.999}) {
      for (const Polyline& flank : flanks_of(wide.path, share * radius))
        EXPECT_FALSE(judge.is_entered_by(flank));
    }
  }
  EXPECT_GT(straight_lines_caught, count / 4);
}

TEST(GlobeData, HelsinkiToAMillimetreAndTheSeaToAHundredThousandth) {
  BEEWAY_NEEDS_DATA();
  expect_known_costs("buildings/helsinki", 1e-3, 0);
  expect_known_costs("sea/ne_110m_land", 0, 1e-5);
}

TEST(GlobeData, NoRouteEntersKremsOrComesTooNear) {
  BEEWAY_NEEDS_DATA();
  expect_legal_routes("buildings/krems.geojson", 3e-8, 1.5, 200);
}

// The hair is some metres, since a drawn line may stray a metre from its great circle.
TEST(GlobeData, NoRouteEntersTheCoastOrComesTooNear) {
  BEEWAY_NEEDS_DATA();
  expect_legal_routes("sea/ne_50m_land.geojson", 6e-5, 3000, 24);
}

}  // namespace
}  // namespace beeway::test
