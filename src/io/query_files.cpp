#include "io/query_files.h"

#include <array>

#include "geometry/vectors.h"
#include "io/polygons/coordinate_systems.h"
#include "io/polygons/features.h"
#include "io/text.h"

namespace beeway {
namespace {

/// The columns of one place: its name or "x,y" in one, or one for each coordinate.
class PlaceColumns {
 public:
  /// `role` is "from", "to", or empty where a row is one place.
  PlaceColumns(const Columns& columns, const Gazetteer& map, std::string_view role)
      : map_{&map}, crs_{map.crs()} {
    const std::string prefix = role.empty() ? "" : std::string{role} + '_';
    const auto find = [&](std::string_view name) { return columns.find({prefix + name.data()}); };
    const std::array<std::vector<std::string_view>, 3> axes{
        {{"x", "lon", "lng", "longitude"}, {"y", "lat", "latitude"}, {"z"}}};
    for (std::size_t axis = 0; axis < map.dimensions(); ++axis) {
      const auto name =
          std::ranges::find_if(axes.at(axis), [&](auto one) { return find(one).has_value(); });
      is_in_degrees_ |= name != axes.at(axis).end() && name != axes.at(axis).begin();
      if (name != axes.at(axis).end()) columns_.push_back(find(*name).value_or(0));
    }
    if (map.dimensions() > 0 && columns_.size() == map.dimensions()) return;
    columns_.clear();
    auto whole = role.empty() ? columns.find({"node", "place"}) : columns.find({role});
    if (!whole && map.dimensions() == 0) {
      whole = role.empty() ? columns.find({"name", "id"})
                           : columns.find({role == "from" ? "source" : "target"});
    }
    if (whole) columns_.push_back(*whole);
  }

  [[nodiscard]] bool found() const { return !columns_.empty(); }

  [[nodiscard]] AnyPlace read(const CsvTable::Row& row) const {
    if (columns_.size() == 1) {
      if (row.text(columns_[0]).empty()) fail("a place is missing");
      return map_->place(row.text(columns_[0]));
    }
    std::array<double, 3> coordinates{};
    for (std::size_t axis = 0; axis < columns_.size(); ++axis) {
      coordinates.at(axis) = row.number(columns_[axis]);
    }
    if (is_in_degrees_ && std::abs(coordinates[0]) <= 180 && std::abs(coordinates[1]) <= 90) {
      require_same_projection("CRS84", crs_);
    }
    return map_->place_at({coordinates.data(), columns_.size()});
  }

 private:
  const Gazetteer* map_;
  std::string crs_;
  bool is_in_degrees_ = false;  // By the names of the columns.
  std::vector<std::size_t> columns_;
};

using TakeQueries = std::function<void(QueryList&)>;

// bucket, map, width, height, start x, start y, goal x, goal y, length
void read_scenario(Source& source, const Gazetteer& map, const TakeQueries& take) {
  if (map.dimensions() != 2) fail("a scenario holds cells, and this map's places are not x,y");
  QueryList queries;
  std::vector<std::string_view> words;
  bool has_rows = false;
  bool has_version = false;
  const auto read_line = [&](std::string_view line) {
    words.clear();
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) words.push_back(word);
    if (!parse_whole(words[0])) {
      const bool is_version = lower_case(words[0]) == "version";
      has_version |= is_version;
      if (is_version || words[0][0] == '#' || !has_rows) return;
    }
    has_rows = true;
    if (words.size() < 9) fail("a scenario's row has 9 fields, found {}", words.size());
    std::array<double, 4> ends{};  // Counted from the end, as a map's name may hold spaces.
    for (std::size_t i = 0; i < ends.size(); ++i) {
      ends.at(i) = finite_number(words[words.size() - 5 + i], "a coordinate");
    }
    queries.ends.emplace_back(map.place_at({ends.data(), 2}), map.place_at({ends.data() + 2, 2}));
  };
  std::size_t lines = 0;
  source.for_each_piece([&](std::string_view text, bool is_last) {
    queries.ends.clear();
    lines = for_each_line(text, read_line, lines);
    if (is_last && !has_rows && !has_version) fail("there is no row of a Moving AI scenario");
    take(queries);
  });
}

void read_query_table(Source& source, const Gazetteer& map, const TakeQueries& take) {
  const auto has_ends = [&](const Columns& columns) {
    return PlaceColumns{columns, map, "from"}.found() && PlaceColumns{columns, map, "to"}.found();
  };
  QueryList queries;
  CsvTable::for_each_piece(source, has_ends, [&](const CsvTable& table) {
    if (!has_ends(table.columns())) {
      constexpr std::array<std::string_view, 4> wanted{
          "from and to", "", "from_x, from_y, to_x and to_y",
          "from_x, from_y, from_z, to_x, to_y and to_z"};
      fail("the columns must include {}; found {}", wanted.at(map.dimensions()),
           table.columns().list());
    }
    const PlaceColumns from{table.columns(), map, "from"};
    const PlaceColumns to{table.columns(), map, "to"};
    const auto id = table.columns().find({"id"});
    queries.ends.clear();
    if (id) queries.ids.emplace();
    table.for_each_row([&](const CsvTable::Row& row) {
      const AnyPlace start = from.read(row);
      queries.ends.emplace_back(start, to.read(row));
      if (id) queries.ids->emplace_back(row.text(*id));
    });
    take(queries);
  });
}

bool holds_features(const Source& source) {
  return source.extension() == ".geojson" || source.extension() == ".json";
}

std::vector<AnyPlace> places_at(const std::vector<Point>& points, const std::string& crs,
                                const Gazetteer& map) {
  const bool to_degrees =
      map.crs().empty() && coordinates_of(crs, infinity) == Coordinates::web_mercator;
  std::vector<AnyPlace> places;
  for (Point point : points) {
    // A file that names no system is not in degrees if its numbers cannot be.
    if (crs != "CRS84" || magnitude(point) <= 180) require_same_projection(crs, map.crs());
    if (to_degrees) point = from_web_mercator(point);
    places.push_back(map.place_at(std::array{point.x, point.y}));
  }
  return places;
}

// Calls `take(places)` for each part of the wanted type, and returns their ids if any has one.
template <class Take>
std::optional<std::vector<std::string>> read_features(Source& source, const Gazetteer& map,
                                                      PartType wanted, Take take) {
  if (map.dimensions() != 2) fail("GeoJSON holds x,y places, and this map's places are not those");
  const Json root = source.json().root();
  const std::string crs = crs_of(root);
  std::vector<std::string> ids;
  bool has_ids = false;
  for_each_feature(root, {}, [&](Json feature, std::size_t /*number*/) {
    auto id = property(feature, "id");
    if (!id) id = member(feature, "id");
    has_ids |= id.has_value();
    const std::size_t before = ids.size();
    for_each_part(feature, [&](PartType type, Json coordinates) {
      if (type != wanted)
        fail("it must be a {}",
             wanted == PartType::point ? "point" : "line from a start to a goal");
      take(places_at(type == PartType::point ? std::vector{position_of(coordinates)}
                                             : positions_of(coordinates),
                     crs, map));
      ids.push_back(id ? spelling_of(*id) : "");
    });
    if (ids.size() == before) fail("it has no geometry");
  });
  return has_ids ? std::optional{std::move(ids)} : std::nullopt;
}

QueryList read_query_lines(Source& source, const Gazetteer& map) {
  QueryList queries;
  queries.ids =
      read_features(source, map, PartType::line, [&](const std::vector<AnyPlace>& places) {
        if (places.size() != 2) fail("a query is a line of 2 points, found {}", places.size());
        queries.ends.emplace_back(places[0], places[1]);
      });
  return queries;
}

PlaceList read_place_points(Source& source, const Gazetteer& map) {
  PlaceList list;
  list.ids = read_features(source, map, PartType::point,
                           [&](const auto& places) { list.places.push_back(places[0]); });
  return list;
}

}  // namespace

void read_query_pieces(Source& source, const Gazetteer& map, const TakeQueries& take) {
  if (source.extension() == ".scen") return read_scenario(source, map, take);
  if (!holds_features(source)) return read_query_table(source, map, take);
  QueryList queries = read_query_lines(source, map);
  take(queries);
}

QueryList read_queries(Source& source, const Gazetteer& map) {
  QueryList all;
  read_query_pieces(source, map, [&](QueryList& piece) {
    all.ends.insert(all.ends.end(), piece.ends.begin(), piece.ends.end());
    if (!piece.ids) return;
    std::ranges::move(*piece.ids, std::back_inserter(all.ids ? *all.ids : all.ids.emplace()));
  });
  return all;
}

PlaceList read_places(Source& source, const Gazetteer& map) {
  if (holds_features(source)) return read_place_points(source, map);
  const CsvTable table{source.text(), source.decimal(), [&](const Columns& columns) {
                         return PlaceColumns{columns, map, ""}.found();
                       }};
  const PlaceColumns place{table.columns(), map, ""};
  if (!place.found()) {
    constexpr std::array<std::string_view, 4> wanted{"node", "", "x and y", "x, y and z"};
    fail("the columns must include {}; found {}", wanted.at(map.dimensions()),
         table.columns().list());
  }
  const auto id = table.columns().find({"id"});
  PlaceList list;
  if (id) list.ids.emplace();
  table.for_each_row([&](const CsvTable::Row& row) {
    list.places.push_back(place.read(row));
    if (id) list.ids->emplace_back(row.text(*id));
  });
  return list;
}

}  // namespace beeway
