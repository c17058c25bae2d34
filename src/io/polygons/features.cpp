#include "io/polygons/features.h"

#include "io/text.h"

namespace beeway {
namespace {

std::string geojson_type(Json json) {
  std::ignore = as_object(json, "GeoJSON");
  return lower_case(trim(as_text(required_member(json, "type"), "\"type\"")));
}

bool meets_condition(Json feature, std::string_view condition) {
  const std::size_t equals = condition.find('=');
  if (equals == std::string_view::npos) return property(feature, trim(condition)).has_value();
  const bool negated = equals > 0 && condition[equals - 1] == '!';
  const auto value = property(feature, trim(condition.substr(0, equals - (negated ? 1 : 0))));
  if (!value) return negated;
  const std::string text = spelling_of(*value);
  const std::string_view wanted = trim(condition.substr(equals + 1));
  const auto matches = [&](std::string_view one) {
    return one == text || (value->is_number() && parse_number(one) == parse_number(text));
  };
  return (matches(wanted) || std::ranges::any_of(split(wanted, ','), matches)) != negated;
}

void read_parts(Json geometry, const std::function<void(PartType, Json)>& read) {
  const std::string type = geojson_type(geometry);
  if (type == "geometrycollection") {
    for (const Json part : as_array(required_member(geometry, "geometries"), "\"geometries\""))
      read_parts(part, read);
    return;
  }
  const bool is_multi = type.starts_with("multi");
  constexpr std::array<std::string_view, 3> names = {"point", "linestring", "polygon"};
  const auto* name = std::ranges::find(names, std::string_view{type}.substr(is_multi ? 5 : 0));
  if (name == names.end())
    fail("{} is not a type of geometry", in_quotes(spelling_of(required_member(geometry, "type"))));
  const auto read_one = [&](Json coordinates) {
    if (as_array(coordinates, "\"coordinates\"").size() > 0)
      read(static_cast<PartType>(name - names.begin()), coordinates);
  };
  const Json coordinates = required_member(geometry, "coordinates");
  if (!is_multi) return read_one(coordinates);
  for (const Json part : as_array(coordinates, "\"coordinates\"")) read_one(part);
}

}  // namespace

void for_each_feature(Json root, std::span<const std::string> where,
                      const std::function<void(Json, std::size_t)>& read) {
  std::size_t number = 0;
  bool any_chosen = false;
  const auto consider = [&](Json feature) {
    ++number;
    if (!std::ranges::all_of(where,
                             [&](const std::string& one) { return meets_condition(feature, one); }))
      return;
    any_chosen = true;
    read(feature, number);
  };
  if (geojson_type(root) == "featurecollection") {
    const auto features = as_array(required_member(root, "features"), "\"features\"");
    within("feature", number, [&] {
      for (const Json feature : features) consider(feature);
    });
  } else {
    consider(root);
  }
  if (!where.empty() && !any_chosen) fail("no feature meets --where");
}

void for_each_part(Json feature, const std::function<void(PartType, Json)>& read) {
  const auto geometry = geojson_type(feature) == "feature" ? member(feature, "geometry") : feature;
  if (geometry) read_parts(*geometry, read);
}

Point position_of(Json position) {
  const auto numbers = as_array(position, "a position");
  if (numbers.size() < 2)
    fail("a position needs x and y, found {}", in_quotes(simdjson::minify(position)));
  auto number = numbers.begin();
  const double x = as_number(*number, "a coordinate");
  return {x, as_number(*++number, "a coordinate")};
}

std::vector<Point> positions_of(Json positions) {
  const auto list = as_array(positions, "a ring or line");
  std::vector<Point> points;
  points.reserve(list.size());
  for (const Json position : list) points.push_back(position_of(position));
  return points;
}

std::optional<Json> property(Json feature, std::string_view name) {
  const auto properties = member(feature, "properties");
  if (!properties || !properties->is_object()) return std::nullopt;
  if (const auto exact = member(*properties, name)) return exact;
  for (const auto [key, value] : as_object(*properties, "")) {
    if (key.size() == name.size() && !value.is_null() && lower_case(key) == lower_case(name))
      return value;
  }
  return std::nullopt;
}

std::string spelling_of(Json value) {
  return value.is_string() ? std::string{trim(as_text(value, ""))} : simdjson::minify(value);
}

std::optional<bool> flag_property(Json feature, std::string_view name) {
  const auto value = property(feature, name);
  if (!value) return std::nullopt;
  if (value->is_bool()) return value->get_bool().value_unsafe();
  const std::string text = spelling_of(*value);
  if (text == "NaN") return std::nullopt;  // A data frame's missing value.
  return yes_or_no(text, fmt::format("the property \"{}\"", name));
}

std::string crs_of(Json root) {
  auto crs = member(root, "crs");
  // PostGIS names it in each geometry.
  for (const char* inner : {"/geometry/crs", "/features/0/geometry/crs"}) {
    if (Json found;
        !crs && root.at_pointer(inner).get(found) == simdjson::SUCCESS && !found.is_null()) {
      crs = found;
    }
  }
  if (!crs) return "CRS84";
  if (crs->is_string()) return spelling_of(*crs);
  if (const auto name = property(*crs, "name")) return spelling_of(*name);
  const auto code = property(*crs, "code");
  return code ? "EPSG:" + spelling_of(*code) : "";
}

}  // namespace beeway
