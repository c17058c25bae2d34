#include "io/answer.h"

#include "base/fail.h"

namespace beeway {

Point Gazetteer::position(const AnyPlace& place) const {
  if (const auto* point = std::get_if<Point>(&place)) return *point;
  const auto* cell = std::get_if<Cell>(&place);
  if (cell == nullptr) fail("GeoJSON needs coordinates, and this map has none");
  return {static_cast<double>(cell->x), static_cast<double>(cell->y)};
}

std::vector<std::vector<Point>> Gazetteer::lines(const AnyPath& path) const {
  std::vector<std::vector<Point>> drawn(1);
  std::visit(
      [&](const auto& places) {
        for (const auto& place : places) drawn[0].push_back(position(place));
      },
      path);
  return drawn;
}

}  // namespace beeway
