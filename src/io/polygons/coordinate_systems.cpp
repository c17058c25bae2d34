#include "io/polygons/coordinate_systems.h"

#include <array>
#include <cmath>
#include <numbers>

#include "geometry/sphere.h"
#include "io/text.h"

namespace beeway {
namespace {

// The EPSG numbers of geographic systems are 4001 to 4999, shared with a few projections, and
// these.
constexpr std::array<std::int64_t, 44> more_geographic_codes = {
    3819, 3821, 3823, 3824, 3888, 3889, 3906, 5012, 5013, 5246, 5264, 5324, 5340, 5354, 5360,
    5365, 5371, 5373, 5381, 5393, 5489, 5593, 6135, 6207, 6318, 6319, 6322, 6325, 6365, 6668,
    6706, 6783, 7035, 7686, 7798, 7843, 7844, 7912, 7931, 9000, 9057, 9470, 9755, 9990};
constexpr std::array<std::int64_t, 5> web_mercator_codes = {3785, 3857, 102100, 102113, 900913};

// A compound system names its horizontal part first. Shorter numbers are versions.
std::optional<std::int64_t> first_code(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  while (name.find_first_of(digits) != std::string_view::npos) {
    name.remove_prefix(name.find_first_of(digits));
    const std::string_view number = name.substr(0, name.find_first_not_of(digits));
    if (number.size() >= 4) return parse_whole(number);
    name.remove_prefix(number.size());
  }
  return std::nullopt;
}

}  // namespace

Coordinates coordinates_of(std::string_view crs, double largest) {
  const std::string name = lower_case(trim(crs));
  if (name == "planar") return Coordinates::flat;
  if (name.find("crs8") != std::string::npos || name.ends_with("crs27") ||
      name.starts_with("crs:") || name.ends_with("wgs84") || name.ends_with("wgs 84")) {
    return Coordinates::lon_lat;
  }
  const auto code = first_code(name);
  if (!code)
    fail("the coordinate system {} is not known; give --planar if it is flat", in_quotes(crs));
  if (std::ranges::binary_search(web_mercator_codes, *code)) return Coordinates::web_mercator;
  if (*code == 3395 || *code == 54004) {
    fail("{} stretches lengths; give the map in degrees, or --planar to measure in it anyway",
         in_quotes(crs));
  }
  const auto among = [&](std::int64_t low, std::int64_t high) {
    return low <= *code && *code <= high;
  };
  if (*code == 4326) return Coordinates::lon_lat;
  // These ranges hold projections alone.
  if (largest > 360 || among(2000, 3818) || among(20047, 32766) || among(102001, 103999))
    return Coordinates::flat;
  if (among(4001, 4999) || among(104000, 104999) ||
      std::ranges::binary_search(more_geographic_codes, *code)) {
    return Coordinates::lon_lat;
  }
  fail("{} could be degrees or a projection; name EPSG:4326 for degrees, or give --planar",
       in_quotes(crs));
}

void require_same_projection(std::string_view crs, std::string_view map_crs) {
  if (!first_code(map_crs) || lower_case(trim(crs)) == "planar") return;
  if (first_code(crs) == first_code(map_crs)) return;
  fail("it is in {} and the map is in {}; project them alike, or give --planar",
       first_code(crs) ? printable(crs) : "longitude and latitude", printable(map_crs));
}

Point from_web_mercator(Point metres) {
  const Point radians = metres * (1 / Sphere::equatorial_radius);
  return Point{radians.x, std::atan(std::sinh(radians.y))} * (180 / std::numbers::pi);
}

}  // namespace beeway
