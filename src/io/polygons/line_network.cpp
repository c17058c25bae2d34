#include "io/polygons/line_network.h"

#include <numbers>

#include "geometry/box_tree.h"
#include "geometry/hilbert.h"
#include "geometry/sphere.h"
#include "io/graph/graph_files.h"
#include "io/polygons/features.h"
#include "io/text.h"

namespace beeway {
namespace {

class LineJoiner {
 public:
  /// `ways` has an entry for each line.
  LineJoiner(const std::vector<Polyline>& lines, const std::vector<Way>& ways, bool lon_lat)
      : lon_lat_{lon_lat} {
    const std::vector<std::uint32_t> nodes = number_points(lines);
    const std::uint32_t* node = nodes.data();
    is_end_.resize(positions_.size());
    for (std::size_t line = 0; line < lines.size(); node += lines[line++].size()) {
      is_end_[node[0]] = is_end_[node[lines[line].size() - 1]] = true;
      for (std::size_t i = 1; i < lines[line].size(); ++i) {
        if (node[i - 1] != node[i]) edges_.push_back({node[i - 1], node[i], ways[line]});
      }
    }
  }

  /// Joins each end to an edge that it touches, or if it is loose to the nearest within reach.
  std::size_t join_loose_ends(std::optional<double> reach) {
    std::vector<Joint> joints = find_joints(reach.value_or(rounding()));
    std::ranges::sort(joints, {}, [&](const Joint& joint) {
      return std::tuple{joint.edge, distance(positions_[edges_[joint.edge].from], joint.foot),
                        joint.end};
    });
    for (const Joint& joint : joints) add_joint(joint);
    return joints.size();
  }

  Graph build() {
    GraphBuilder builder{positions_.size()};
    builder.reserve(2 * edges_.size());
    for (const auto [from, to, way] : edges_) {
      add_way(builder, {from}, {to}, length(positions_[from], positions_[to]), way);
    }
    builder.set_positions(std::move(positions_), lon_lat_);
    return builder.build();
  }

 private:
  struct Edge {
    std::uint32_t from, to;
    Way way;
  };
  struct Joint {
    std::uint32_t end, edge;
    Point foot;
  };

  [[nodiscard]] double length(Point a, Point b) const {
    return lon_lat_ ? Sphere::length(from_degrees(a), from_degrees(b)) : distance(a, b);
  }

  // Files keep seven decimals of a degree. In a plane only the arithmetic is known to round.
  [[nodiscard]] double rounding() const { return lon_lat_ ? 0.02 : 1e-12 * largest_coordinate_; }

  // The node of each point in turn. Nodes are numbered in the order in which they first appear.
  std::vector<std::uint32_t> number_points(const std::vector<Polyline>& lines) {
    std::vector<Point> points;
    for (const Polyline& line : lines) points.insert(points.end(), line.begin(), line.end());
    std::vector<Point> keys = points;
    for (Point& key : keys) key.x = lon_lat_ && key.x == -180 ? 180 : key.x;
    std::vector<std::uint32_t> nodes(points.size());
    const std::vector<std::uint32_t> order = hilbert_order(keys);
    for (auto run = order.begin(); run != order.end();) {
      const auto end =
          std::find_if(run, order.end(), [&](auto i) { return keys[i] != keys[*run]; });
      const std::uint32_t first = *std::min_element(run, end);
      for (; run != end; ++run) nodes[*run] = first;
    }
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      if (nodes[i] == i) positions_.push_back(flushed(points[i]));
      nodes[i] = nodes[i] == i ? positions_.size() - 1 : nodes[nodes[i]];
      largest_coordinate_ = std::max(largest_coordinate_, magnitude(points[i]));
    }
    return nodes;
  }

  // Ends are fewer than edges, so it is they that go into a tree, and each edge looks for them
  // there.
  [[nodiscard]] std::vector<Joint> find_joints(double reach) const {
    std::vector<std::uint32_t> degrees(positions_.size());
    for (const Edge& edge : edges_) ++degrees[edge.from], ++degrees[edge.to];
    std::vector<std::uint32_t> ends;
    std::vector<Point> places;
    for (std::uint32_t node = 0; node < degrees.size(); ++node) {
      if (!is_end_[node] || degrees[node] == 0) continue;
      ends.push_back(node);
      places.push_back(positions_[node]);
    }
    const auto reach_of = [&](std::uint32_t end) {
      return degrees[end] == 1 ? reach : std::min(reach, rounding());
    };
    std::vector<Joint> joints;
    std::vector<Box> boxes;
    for (const std::uint32_t i : hilbert_order(places)) {
      joints.push_back({ends[i], UINT32_MAX});
      const Point margin =
          lon_lat_ ? Point{1 / stretch_at(places[i]), 1} * (1.01 / metres_a_degree) : Point{1, 1};
      boxes.push_back(
          {places[i] - margin * reach_of(ends[i]), places[i] + margin * reach_of(ends[i])});
    }
    const BoxTree tree{std::move(boxes)};
    std::vector<double> gaps(joints.size(), infinity);
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      Box window;
      for (const auto node : {edges_[edge].from, edges_[edge].to}) window.add(positions_[node]);
      tree.search(window, [&](std::uint32_t i) {
        if (joints[i].end == edges_[edge].from || joints[i].end == edges_[edge].to) return true;
        const double own_reach = reach_of(joints[i].end);
        const Point foot = foot_on(edges_[edge], positions_[joints[i].end]);
        const double gap = length(foot, positions_[joints[i].end]);
        if (gap > own_reach || gap >= gaps[i] || leads_to(joints[i].end, edge, own_reach))
          return true;
        gaps[i] = gap;
        joints[i] = {joints[i].end, edge, foot};
        return true;
      });
    }
    std::erase_if(joints, [](const Joint& joint) { return joint.edge == UINT32_MAX; });
    return joints;
  }

  // Whether the edge is on the end's own line, and so near along it that joining would cut a
  // corner.
  [[nodiscard]] bool leads_to(std::uint32_t end, std::size_t edge, double reach) const {
    for (const std::size_t step : {std::size_t{1}, SIZE_MAX}) {
      double along = 0;
      for (std::size_t at = edge; along <= 2 * reach; at += step) {
        const std::uint32_t ahead = step == 1 ? edges_[at].to : edges_[at].from;
        if (ahead == end) return true;
        if (at + step >= edges_.size()) break;
        const Edge& next = edges_[at + step];
        if ((step == 1 ? next.from : next.to) != ahead) break;
        along += length(positions_[next.from], positions_[next.to]);
      }
    }
    return false;
  }

  [[nodiscard]] double stretch_at(Point place) const {
    return lon_lat_ ? std::max(std::cos(place.y * std::numbers::pi / 180), 1e-6) : 1;
  }

  [[nodiscard]] Point foot_on(const Edge& edge, Point place) const {
    const Point from = positions_[edge.from];
    const Point to = positions_[edge.to];
    const auto scaled = [&](Point step) { return Point{step.x * stretch_at(place), step.y}; };
    const Point along = scaled(to - from);
    const double share = dot(scaled(place - from), along) / dot(along, along);
    if (share >= 1) return to;
    return share > 0 ? from + (to - from) * share : from;
  }

  // Joints come in their order along each edge, so the edge keeps what lies beyond the last one.
  void add_joint(const Joint& joint) {
    const Edge edge = edges_[joint.edge];
    std::uint32_t node = joint.end;
    if (joint.foot == positions_[edge.from] || joint.foot == positions_[edge.to]) {
      node = joint.foot == positions_[edge.from] ? edge.from : edge.to;
    } else {
      if (length(joint.foot, positions_[joint.end]) > rounding()) {
        node = positions_.size();
        positions_.push_back(joint.foot);
      }
      edges_.push_back({edge.from, node, edge.way});
      edges_[joint.edge].from = node;
    }
    if (node != joint.end) edges_.push_back({joint.end, node, Way::both});
  }

  bool lon_lat_;
  double largest_coordinate_ = 0;
  std::vector<Point> positions_;
  std::vector<bool> is_end_;
  std::vector<Edge> edges_;
};

PolygonFile read_geojson_lines(Source& source, const PolygonReading& reading,
                               std::vector<std::optional<Way>>* ways) {
  PolygonFile file;
  for_each_feature(source.json().root(), reading.where, [&](Json feature, std::size_t number) {
    const std::function<std::size_t()> own_number = [=] { return number; };
    for_each_part(feature, [&](PartType type, Json coordinates) {
      if (type == PartType::point) ++file.notes.points_ignored;
      if (type == PartType::polygon) file.shapes.obstacles.emplace_back();
      if (type != PartType::line) return;
      file.shapes.walls.push_back(PolygonFile::line(positions_of(coordinates)));
      for (const Point point : file.shapes.walls.back())
        file.note_point(point, "feature", own_number);
      if (ways == nullptr) return;
      const auto value = property(feature, "oneway");
      ways->push_back(way_of(value ? spelling_of(*value) : "", "the property \"oneway\""));
    });
  });
  if (!reading.planar) file.set_crs(crs_of(source.json().root()));
  return file;
}

}  // namespace

LineNetwork read_line_network(Source& source, const LineReading& reading) {
  if (reading.directed && source.extension().ends_with("sv")) {
    refuse_property_columns(wkt_table_columns(source), {"oneway", "one_way"});
  }
  std::vector<std::optional<Way>> stated;
  const PolygonFile file =
      source.extension().ends_with("json")
          ? read_geojson_lines(source, reading.shapes, reading.directed ? &stated : nullptr)
          : read_polygons(source, reading.shapes);
  const Shapes& shapes = file.shapes;
  if (const std::size_t areas = shapes.walkable.size() + shapes.obstacles.size();
      areas + file.notes.points_ignored > 0) {
    source.note(fmt::format("only lines make a network; left out are points: {}, polygons: {}",
                            file.notes.points_ignored, areas));
  }
  const bool as_drawn =
      reading.directed && std::ranges::none_of(stated, &std::optional<Way>::has_value);
  std::vector ways(shapes.walls.size(), as_drawn ? Way::forward : Way::both);
  for (std::size_t i = 0; i < stated.size(); ++i) ways[i] = stated[i].value_or(ways[i]);

  LineJoiner joiner{shapes.walls, ways, file.notes.lon_lat};
  if (const std::size_t joined = joiner.join_loose_ends(reading.join)) {
    source.note(fmt::format("ends that were joined to a line that they touch: {}", joined));
  }
  Graph graph = joiner.build();
  if (graph.arc_count() == 0) fail("there are no lines to read as a graph");
  return {std::move(graph), file.notes.crs};
}

}  // namespace beeway
