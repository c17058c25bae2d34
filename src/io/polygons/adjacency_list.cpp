// {"vertices": {"a": [0, 0], ...}, "adjacency": {"a": ["b", "d"], ...}, "walls": [["a", "c"]]}
#include <map>
#include <set>
#include <unordered_map>

#include "io/json.h"
#include "io/polygons/polygon_formats.h"
#include "io/spelling.h"
#include "io/text.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

// Calls `read(name, value)` for each member of an object, or each item of a list by its index.
template <class Read>
void for_each_named(Json root, std::string_view key, Read read) {
  const auto read_one = [&](std::string_view name, Json value) {
    try {
      read(name, value);
    } catch (const Error& error) {
      fail("{} of {}: {}", key, in_quotes(name), error.what());
    }
  };
  const Json items = required_member(root, key);
  if (items.is_array()) {
    std::size_t index = 0;
    for (const Json value : as_array(items, key)) read_one(std::to_string(index++), value);
  } else {
    for (const auto [name, value] : as_object(items, key)) read_one(name, value);
  }
}

struct AdjacencyList {
  using Link = std::pair<std::uint32_t, std::uint32_t>;

  explicit AdjacencyList(Json root) {
    for_each_named(root, "vertices", [&](std::string_view name, Json at) { add_vertex(name, at); });
    for_each_named(root, "adjacency", [&](std::string_view name, Json neighbours) {
      const std::uint32_t from = index_of(std::string{name});
      if (neighbours.is_null()) return;
      for (const Json to : as_array(neighbours, "the neighbours"))
        links.emplace_back(from, index_of(to));
    });
    if (names.empty()) fail("there are no vertices");
  }

  void add_vertex(std::string_view name, Json at) {
    std::vector<double> numbers;
    if (at.is_object()) {
      numbers = {as_number(required_member(at, "x"), "x"),
                 as_number(required_member(at, "y"), "y")};
      if (const auto z = member(at, "z")) numbers.push_back(as_number(*z, "z"));
    } else {
      for (const Json value : as_array(at, "a position"))
        numbers.push_back(as_number(value, "a coordinate"));
    }
    if (numbers.size() < 2 || numbers.size() > 3)
      fail("a position needs 2 or 3 numbers, found {}", numbers.size());
    if (!indices.emplace(name, names.size()).second) fail("this name is given twice");
    names.emplace_back(name);
    points.push_back({numbers[0], numbers[1]});
    heights.push_back(numbers.size() == 3 ? numbers[2] : 0);
    require_in_range(points.back());
    require_in_range({heights.back(), 0});
  }

  [[nodiscard]] std::uint32_t index_of(const std::string& name) const {
    const auto found = indices.find(name);
    if (found == indices.end()) fail("no vertex is called {}", in_quotes(name));
    return found->second;
  }
  [[nodiscard]] std::uint32_t index_of(Json name) const {
    return index_of(name.is_number() ? std::to_string(as_whole(name, "a vertex's number"))
                                     : std::string{as_text(name, "a vertex's name")});
  }

  /// Each edge is a face of two vertices.
  [[nodiscard]] SurfaceShapes surface() const {
    SurfaceShapes shapes;
    for (std::size_t i = 0; i < points.size(); ++i)
      shapes.vertices.push_back({points[i].x, points[i].y, heights[i]});
    for (const auto& [from, to] : links) shapes.faces.push_back({from, to});
    return shapes;
  }

  std::vector<std::string> names;
  std::vector<Point> points;
  std::vector<double> heights;
  std::unordered_map<std::string, std::uint32_t> indices;
  std::vector<Link> links;
};

}  // namespace

bool is_adjacency_list(Source& source) {
  if (!trim(source.text()).starts_with('{')) return false;
  return member(source.json().root(), "vertices") && member(source.json().root(), "adjacency");
}

PolygonFile read_adjacency_shapes(Source& source) {
  const Json root = source.json().root();
  AdjacencyList list{root};
  for (auto& [from, to] : list.links) {
    if (from > to) std::swap(from, to);
  }
  std::ranges::sort(list.links);
  list.links.erase(std::unique(list.links.begin(), list.links.end()), list.links.end());
  if (std::ranges::count(list.heights, list.heights[0]) != std::ssize(list.heights)) {
    if (member(root, "walls")) fail("its z varies, and a surface in 3D cannot have walls");
    return {.surface = list.surface()};
  }
  Shapes shapes;
  for (const auto& [from, to] : list.links)
    shapes.segments.push_back({list.points[from], list.points[to]});
  if (!member(root, "walls")) return {std::move(shapes)};
  for_each_named(root, "walls", [&](std::string_view /*name*/, Json wall) {
    Polyline line;
    for (const Json name : as_array(wall, "a wall"))
      line.push_back(list.points[list.index_of(name)]);
    shapes.walls.push_back(PolygonFile::line(std::move(line)));
  });
  return {std::move(shapes)};
}

GraphBuilder read_adjacency_graph(Source& source, bool directed) {
  AdjacencyList list{source.json().root()};
  GraphBuilder builder;
  for (const std::string& name : list.names) builder.node(name);
  for (const auto& [from, to] : list.links) {
    const double length = std::hypot(distance(list.points[from], list.points[to]),
                                     list.heights[from] - list.heights[to]);
    builder.add_arc(NodeId{from}, NodeId{to}, length);
    if (!directed) builder.add_arc(NodeId{to}, NodeId{from}, length);
  }
  builder.set_positions(std::move(list.points));
  return builder;
}

std::string write_adjacency_list(const FlatMesh& flat) {
  const Outline outline = outline_of(flat, flat.mesh);
  std::map<Point, std::size_t> numbers;
  std::map<std::size_t, std::set<std::size_t>> neighbours;
  std::string vertices;
  const auto number_of = [&](Point point) {
    const auto [entry, is_new] = numbers.emplace(point, numbers.size());
    if (is_new) {
      vertices += fmt::format("{}\n  \"v{}\": [{}, {}]", vertices.empty() ? "" : ",", entry->second,
                              point.x, point.y);
    }
    return entry->second;
  };
  const auto add_ring = [&](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const std::size_t from = number_of(ring[i]);
      const std::size_t to = number_of(ring[(i + 1) % ring.size()]);
      neighbours[from].insert(to);
      neighbours[to].insert(from);
    }
  };
  for (const Polygon& part : outline.parts) {
    add_ring(part.shell);
    std::ranges::for_each(part.holes, add_ring);
  }
  // A thin wall between two parts is in the rings of both, and is no border of free space.
  std::string walls;
  for (const Segment& wall : outline.thin_walls) {
    const std::size_t from = number_of(wall.from);
    const std::size_t to = number_of(wall.to);
    neighbours[from].erase(to);
    neighbours[to].erase(from);
    walls += fmt::format("{}\n  [\"v{}\", \"v{}\"]", walls.empty() ? "" : ",", from, to);
  }
  std::string out = "{\"vertices\": {" + vertices + "\n},\n\"adjacency\": {";
  for (const auto& [from, heads] : neighbours) {
    out += fmt::format("{}\n  \"v{}\": [", out.back() == '{' ? "" : ",", from);
    for (const std::size_t to : heads)
      out += fmt::format("{}\"v{}\"", out.back() == '[' ? "" : ", ", to);
    out += ']';
  }
  return out + (walls.empty() ? "\n}}\n" : "\n},\n\"walls\": [" + walls + "\n]}\n");
}

}  // namespace beeway
