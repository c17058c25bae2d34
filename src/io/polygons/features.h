// What every reader of GeoJSON needs: its features, their properties and their geometries' parts.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "beeway/places.h"
#include "io/json.h"

namespace beeway {

/// Calls `read(feature, number)` for each feature that meets every condition in `where` ("KEY",
/// "KEY=VALUE,..." or "KEY!=VALUE,..."), and names the feature in its errors. A bare geometry is
/// its own feature. Throws Error if conditions leave none.
void for_each_feature(Json root, std::span<const std::string> where,
                      const std::function<void(Json feature, std::size_t number)>& read);

enum class PartType : std::uint8_t { point, line, polygon };

/// Calls `read(type, coordinates)` for each single point, line or polygon that is not empty.
void for_each_part(Json feature, const std::function<void(PartType, Json coordinates)>& read);

[[nodiscard]] Point position_of(Json position);
[[nodiscard]] std::vector<Point> positions_of(Json positions);

/// Found in any letter case, since shapefiles and databases give names back in capitals.
[[nodiscard]] std::optional<Json> property(Json feature, std::string_view name);
/// A value as it would be typed.
[[nodiscard]] std::string spelling_of(Json value);
/// True, yes or 1; false, no or 0; nothing if it is absent or empty. Anything else is an Error.
[[nodiscard]] std::optional<bool> flag_property(Json feature, std::string_view name);

/// What the `crs` member names. Without one, GeoJSON is in longitude and latitude.
[[nodiscard]] std::string crs_of(Json root);

}  // namespace beeway
