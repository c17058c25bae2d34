// What the name of a coordinate system says about measuring in it.
#pragma once

#include <cstdint>
#include <string_view>

#include "beeway/places.h"

namespace beeway {

enum class Coordinates : std::uint8_t { flat, lon_lat, web_mercator };

/// Some EPSG numbers could name either a projection or degrees, and the file's `largest` coordinate
/// then decides. Throws Error for a name that gives no way to measure.
[[nodiscard]] Coordinates coordinates_of(std::string_view crs, double largest);

/// Throws Error if a file that names the system `crs` cannot be laid on a map in the projection
/// `map_crs`. Either may be "planar", which goes with any.
void require_same_projection(std::string_view crs, std::string_view map_crs);

[[nodiscard]] Point from_web_mercator(Point metres);

}  // namespace beeway
