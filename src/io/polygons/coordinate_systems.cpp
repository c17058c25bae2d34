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

}  // namespace

Coordinates coordinates_of(std::string_view crs, double largest) {
  const std::string name = lower_case(trim(crs));
  if (name == "planar") return Coordinates::flat;
  if (name.find("crs8") != std::string::npos || name.ends_with("crs27") ||
      name.starts_with("crs:") || name.ends_with("wgs84") || name.ends_with("wgs 84")) {
    return Coordinates::lon_lat;
  }
  const auto code = parse_whole(name.substr(name.find_last_not_of("0123456789") + 1));
  if (!code)
    fail("the coordinate system {} is not known; give --planar if it is flat", in_quotes(crs));
  if (std::ranges::binary_search(web_mercator_codes, *code)) return Coordinates::web_mercator;
  if (*code == 3395 || *code == 54004) {
    fail("{} stretches lengths; give the map in degrees, or --planar to measure in it anyway",
         in_quotes(crs));
  }
  const bool may_be_degrees = (*code > 4000 && *code < 5000) || *code / 1000 == 104 ||
                              std::ranges::binary_search(more_geographic_codes, *code);
  return *code == 4326 || (may_be_degrees && largest <= 360) ? Coordinates::lon_lat
                                                             : Coordinates::flat;
}

Point from_web_mercator(Point metres) {
  const Point radians = metres * (1 / Sphere::equatorial_radius);
  return Point{radians.x, std::atan(std::sinh(radians.y))} * (180 / std::numbers::pi);
}

}  // namespace beeway
