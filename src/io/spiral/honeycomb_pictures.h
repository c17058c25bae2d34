// Pictures of the spiral honeycomb.
#pragma once

#include <span>
#include <string>

#include "beeway/spiral.h"
#include "io/picture/scene.h"

namespace beeway {

/// A cell among its six neighbours, in characters.
[[nodiscard]] std::string neighbour_sketch(spiral::Number cell);

/// The numbered cells round `marked`, which are shaded and, if `is_route`, joined by a line.
[[nodiscard]] Scene honeycomb_scene(std::span<const spiral::Number> marked, bool is_route,
                                    std::span<const spiral::Number> blocked);

}  // namespace beeway
