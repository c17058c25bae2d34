#include "io/polygons/polygon_formats.h"

#include <algorithm>
#include <array>

#include "base/archive.h"
#include "io/text.h"
#include "maps/mesh/boundaries.h"

namespace beeway {
namespace {

// The EPSG numbers of geographic systems are 4001 to 4999, shared with a few projections, and
// these.
constexpr std::array<std::int64_t, 44> more_geographic_codes = {
    3819, 3821, 3823, 3824, 3888, 3889, 3906, 5012, 5013, 5246, 5264, 5324, 5340, 5354, 5360,
    5365, 5371, 5373, 5381, 5393, 5489, 5593, 6135, 6207, 6318, 6319, 6322, 6325, 6365, 6668,
    6706, 6783, 7035, 7686, 7798, 7843, 7844, 7912, 7931, 9000, 9057, 9470, 9755, 9990};
constexpr std::array<std::int64_t, 7> mercator_codes = {3395,   3785,   3857,  54004,
                                                        102100, 102113, 900913};

}  // namespace

void PolygonNotes::archive(Archive& archive) {
  archive("crs", crs);
  archive("units", units);
  archive("y_down", y_down);
  archive("unclosed_rings", unclosed_rings);
  archive("points_ignored", points_ignored);
}

Ring PolygonFile::ring(std::vector<Point> points) {
  if (points.size() < 3) fail("a ring needs at least 3 points, found {}", points.size());
  std::ranges::for_each(points, require_in_range);
  points.front() == points.back() ? points.pop_back() : notes.unclosed_rings.push_back(points[0]);
  return points;
}

Polyline PolygonFile::line(std::vector<Point> points) {
  if (points.size() < 2) fail("a line needs at least 2 points, found {}", points.size());
  std::ranges::for_each(points, require_in_range);
  return points;
}

void PolygonFile::require_polygons() const {
  if (shapes.walls.empty() || !shapes.walkable.empty() || !shapes.obstacles.empty() ||
      !shapes.doors.empty() || !regions.empty()) {
    return;
  }
  fail("it holds only lines, which could be walls or roads; give --as polygons if they are walls");
}

void require_flat_crs(std::string_view name, double largest) {
  const std::string lower = lower_case(trim(name));
  if (lower == "planar") return;
  const auto code = parse_whole(lower.substr(lower.find_last_not_of("0123456789") + 1));
  const bool is_ogc = lower.find("crs8") != std::string::npos || lower.ends_with("crs27") ||
                      lower.starts_with("crs:") || lower.ends_with("wgs84") ||
                      lower.ends_with("wgs 84");
  if (!is_ogc && !code) {
    fail("the coordinate system {} is not known; give --planar if it is flat", in_quotes(name));
  }
  const auto within = [&](std::int64_t low, std::int64_t high) {
    return low <= *code && *code <= high;
  };
  if (is_ogc || *code == 4326 ||
      (largest <= 360 && (within(4001, 4999) || within(104000, 104999) ||
                          std::ranges::binary_search(more_geographic_codes, *code)))) {
    fail(
        "{} is longitude and latitude, which cannot be routed yet; project the map, or give "
        "--planar if its coordinates are plain x and y",
        in_quotes(name));
  }
  if (std::ranges::binary_search(mercator_codes, *code)) {
    fail(
        "{} is a Mercator projection, which stretches lengths; project the map to a local "
        "system, or give --planar to measure in it anyway",
        in_quotes(name));
  }
}

}  // namespace beeway
