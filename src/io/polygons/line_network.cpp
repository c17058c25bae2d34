#include "io/polygons/line_network.h"

#include <map>

#include "geometry/sphere.h"
#include "io/polygons/features.h"
#include "io/text.h"

namespace beeway {
namespace {

// 1 as drawn, -1 the other way, 0 both ways; nothing if the feature does not say.
std::optional<int> one_way_of(Json feature) {
  const auto value = property(feature, "oneway");
  const std::string text = value ? lower_case(spelling_of(*value)) : "";
  if (text == "-1" || text == "reverse") return -1;
  if (text == "reversible" || text == "alternating") return 0;
  const auto flag = flag_property(feature, "oneway");
  return flag ? std::optional{*flag ? 1 : 0} : std::nullopt;
}

Graph join_lines(const std::vector<Polyline>& lines, const std::vector<int>& directions,
                 bool lon_lat) {
  std::map<Point, std::uint32_t> numbers;
  std::vector<Point> positions;
  std::vector<NodeId> nodes;
  for (const Polyline& line : lines) {
    for (const Point point : line) {
      const Point key = lon_lat && point.x == -180 ? Point{180, point.y} : point;
      const auto [entry, is_new] = numbers.emplace(key, positions.size());
      if (is_new) positions.push_back(flushed(point));
      nodes.push_back({entry->second});
    }
  }
  GraphBuilder builder{positions.size()};
  const NodeId* node = nodes.data();
  for (std::size_t line = 0; line < lines.size(); node += lines[line++].size()) {
    for (std::size_t i = 1; i < lines[line].size(); ++i) {
      const Point from = lines[line][i - 1];
      const Point to = lines[line][i];
      const double length =
          lon_lat ? Sphere::length(from_degrees(from), from_degrees(to)) : distance(from, to);
      if (directions[line] >= 0) builder.add_arc(node[i - 1], node[i], length);
      if (directions[line] <= 0) builder.add_arc(node[i], node[i - 1], length);
    }
  }
  builder.set_positions(std::move(positions), lon_lat);
  return builder.build();
}

}  // namespace

LineNetwork read_line_network(Source& source, const PolygonReading& reading, bool directed) {
  PolygonFile file;
  std::vector<std::optional<int>> stated;
  for_each_feature(source.json().root(), reading.where, [&](Json feature, std::size_t number) {
    for_each_part(feature, [&](PartType type, Json coordinates) {
      if (type != PartType::line) return;
      file.shapes.walls.push_back(PolygonFile::line(positions_of(coordinates)));
      for (const Point point : file.shapes.walls.back())
        file.note_point(point, "feature", [=] { return number; });
      stated.push_back(directed ? one_way_of(feature) : 0);
    });
  });
  if (!reading.planar) file.set_crs(crs_of(source.json().root()));
  const int otherwise = std::ranges::none_of(stated, &std::optional<int>::has_value) ? 1 : 0;
  std::vector<int> directions(stated.size());
  std::ranges::transform(stated, directions.begin(),
                         [&](auto said) { return said.value_or(otherwise); });
  Graph graph = join_lines(file.shapes.walls, directions, file.notes.lon_lat);
  if (graph.arc_count() == 0) fail("there are no lines to read as a graph");
  return {std::move(graph), file.notes.crs};
}

}  // namespace beeway
