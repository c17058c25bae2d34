// Files of queries and of places.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/answer.h"
#include "io/source.h"

namespace beeway {

struct QueryList {
  std::vector<std::pair<AnyPlace, AnyPlace>> ends;
  std::optional<std::vector<std::string>> ids;
};

struct PlaceList {
  std::vector<AnyPlace> places;
  std::optional<std::vector<std::string>> ids;
};

/// A Moving AI scenario, GeoJSON lines of two points, or a table with from and to, or with
/// from_x, from_y, to_x and to_y.
[[nodiscard]] QueryList read_queries(Source& source, const Gazetteer& map);
/// The same in bounded memory. Calls `take` at least once, and every piece has ids or none has.
void read_query_pieces(Source& source, const Gazetteer& map,
                       const std::function<void(QueryList& piece)>& take);
/// GeoJSON points, or a table with node, or x and y.
[[nodiscard]] PlaceList read_places(Source& source, const Gazetteer& map);

}  // namespace beeway
