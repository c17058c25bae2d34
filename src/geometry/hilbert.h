#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "beeway/places.h"

namespace beeway {

/// The indices of `points` along a Hilbert curve, so that neighbours in the list are neighbours in
/// the plane. Equal points are adjacent.
std::vector<std::uint32_t> hilbert_order(std::span<const Point> points);

}  // namespace beeway
