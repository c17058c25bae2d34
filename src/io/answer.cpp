#include "io/answer.h"

#include <cmath>

#include "io/text.h"

namespace beeway {

AnyPlace Gazetteer::place_at(std::span<const double> coordinates) const {
  for (const double coordinate : coordinates) {
    if (!std::isfinite(coordinate)) fail("a place's coordinates must be finite");
  }
  if (coordinates.size() == 3) return Point3{coordinates[0], coordinates[1], coordinates[2]};
  return Point{coordinates[0], coordinates[1]};
}

AnyPlace Gazetteer::place_named(std::string_view name) const {
  fail("places on this map are coordinates, not names such as {}", in_quotes(name));
}

AnyPlace Gazetteer::place(std::string_view text) const {
  if (dimensions() == 0) return place_named(text);
  std::string_view inner = trim(text);
  if ((inner.starts_with('(') && inner.ends_with(')')) ||
      (inner.starts_with('[') && inner.ends_with(']'))) {
    inner = inner.substr(1, inner.size() - 2);
  }
  const auto pieces = split(inner, ',');
  if (pieces.size() != dimensions()) {
    const bool is_name = pieces.size() == 1 && !inner.empty() && !parse_number(inner);
    fail("a place on this map is {}, found {}{}", dimensions() == 2 ? "x,y" : "x,y,z",
         in_quotes(text),
         is_name ? "; the vertices of an adjacency list are places with --as graph" : "");
  }
  std::vector<double> coordinates;
  coordinates.reserve(pieces.size());
  for (const auto piece : pieces) coordinates.push_back(finite_number(piece, "a coordinate"));
  return place_at(coordinates);
}

Point Gazetteer::position(const AnyPlace& place) const {
  if (const auto* point = std::get_if<Point>(&place)) return *point;
  if (const auto* point = std::get_if<Point3>(&place)) return {point->x, point->y};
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
