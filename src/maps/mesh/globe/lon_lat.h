#pragma once

#include <vector>

#include "maps/mesh/shapes/boundaries.h"

/// Shapes and lines in the plane of longitude and latitude.
namespace beeway {

/// Throws Error, saying what the numbers may be, unless a point is a longitude and a latitude.
/// Longitudes may run once more round the globe either way.
void require_lon_lat(Point point);

/// The same for a place as someone typed it. It also looks swapped if it is far from a small map
/// within `bounds`, and would be on that map the other way round.
void require_place_on_globe(Point place, const Box& bounds);

/// How much shorter a degree of longitude is than one of latitude, in the middle of `bounds`.
double east_scale(const Box& bounds);

/// The same shapes, with whatever lies beyond the 180th meridian brought round, and everything
/// outside longitudes -180 to 180 blocked. A point a hair from that meridian or a pole is put on
/// it.
BoundariesOf<Point> wrapped(const BoundariesOf<Point>& shapes);

/// A path with points added along its great circles, so that straight lines in longitude and
/// latitude stay within a millionth of each leg's length, and a metre, of them; or within
/// `allowance` metres, if that is more. Longitudes run on past ±180 without a jump.
Polyline along_great_circles(std::span<const Point> path, double allowance = 0);

/// The same, cut at the 180th meridian into lines within ±180.
std::vector<Polyline> drawn_lines(std::span<const Point> path, double allowance = 0);

}  // namespace beeway
