#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/fail.h"
#include "io/graph/graph_files.h"
#include "io/graph/layout.h"
#include "io/picture/scene.h"

namespace beeway {
namespace {

constexpr std::size_t most_named_nodes = 100;
constexpr std::size_t most_weighed_arcs = 80;

class GraphPainter {
 public:
  explicit GraphPainter(const Graph& graph)
      : graph_{graph}, positions_(graph.positions().begin(), graph.positions().end()) {
    if (positions_.empty()) positions_ = lay_out(graph);
    for (const Point position : positions_) scene_.bounds.include(position);
    scene_.y_up = true;
    if (graph.is_lon_lat()) {
      const double latitude = (scene_.bounds.low.y + scene_.bounds.high.y) / 2;
      scene_.x_stretch = std::max(0.1, std::cos(latitude * std::numbers::pi / 180));
    }
    if (graph.node_count() <= 25) scene_.side = 680;
    if (!is_small()) return;
    const Point room{45 / scene_.scale() / scene_.x_stretch, 20 / scene_.scale()};  // For names.
    const auto [low, high] = scene_.bounds;
    scene_.bounds = {{low.x - room.x, low.y - room.y}, {high.x + room.x, high.y + room.y}};
  }

  Scene paint(const Overlay& overlay) && {
    add_arcs();
    if (overlay.reach != nullptr) add_tree(std::get<Reach<NodeId>>(overlay.reach->reached));
    if (overlay.route != nullptr) {
      scene_.add(Dots{points(overlay.route->explored), palette::explored, is_small() ? 11 : 1.2});
      scene_.add_route(points(overlay.route->path));
    }
    if (is_small()) scene_.add(Dots{positions_, palette::wall, 4});
    scene_.add_ends(points(overlay.starts), points(overlay.goals));
    if (is_small()) add_names();
    if (graph_.arc_count() <= most_weighed_arcs) add_weights();
    return std::move(scene_);
  }

 private:
  [[nodiscard]] bool is_small() const { return graph_.node_count() <= most_named_nodes; }
  [[nodiscard]] Point at(NodeId node) const { return positions_[node.index]; }

  [[nodiscard]] std::vector<Point> points(const AnyPath& path) const {
    std::vector<Point> drawn;
    for (const NodeId node : std::get<std::vector<NodeId>>(path)) drawn.push_back(at(node));
    return drawn;
  }
  [[nodiscard]] std::vector<Point> points(const std::vector<AnyPlace>& places) const {
    std::vector<Point> drawn;
    drawn.reserve(places.size());
    for (const AnyPlace& place : places) drawn.push_back(at(std::get<NodeId>(place)));
    return drawn;
  }

  /// The point `fraction` of the way along an arc, moved by pixels along it and to its left.
  [[nodiscard]] Point beside(NodeId from, NodeId to, double fraction, double on,
                             double left) const {
    const Point a = at(from);
    const Point b = at(to);
    const double angle = std::atan2(b.y - a.y, (b.x - a.x) * scene_.x_stretch);
    const double x = (on * std::cos(angle) - left * std::sin(angle)) / scene_.x_stretch;
    const double y = on * std::sin(angle) + left * std::cos(angle);
    return {std::lerp(a.x, b.x, fraction) + x / scene_.scale(),
            std::lerp(a.y, b.y, fraction) + y / scene_.scale()};
  }

  /// Calls `use(from, to, weight, one_way)` once for each edge and each arc without its like.
  template <class Use>
  void for_each_link(Use use) const {
    for (NodeId from; from.index < graph_.node_count(); ++from.index) {
      for (const Graph::Arc arc : graph_.arcs_from(from)) {
        const auto returns = [&](Graph::Arc back) {
          return back.to == from && back.weight == arc.weight;
        };
        const bool one_way =
            graph_.is_directed() &&
            (!is_small() || std::ranges::none_of(graph_.arcs_from(arc.to), returns));
        if (one_way || from < arc.to) use(from, arc.to, arc.weight, one_way);
      }
    }
  }

  void add_arcs() {
    Lines arcs{
        {}, is_small() ? Colour{160, 160, 158} : palette::faint_line, is_small() ? 1.6 : 0.7};
    for_each_link([&](NodeId from, NodeId to, double, bool one_way) {
      arcs.lines.push_back({at(from), at(to)});
      if (!one_way || !is_small()) return;
      arcs.lines.push_back(
          {beside(from, to, 1, -24, 5), beside(from, to, 1, -12, 0), beside(from, to, 1, -24, -5)});
    });
    scene_.add(std::move(arcs));
  }

  void add_tree(const Reach<NodeId>& table) {
    constexpr int bands = 24;
    double dearest = 0;
    for (const auto& row : table) dearest = std::max(dearest, row.cost);
    std::vector<Lines> trees(bands);
    for (const auto& row : table) {
      const int band = dearest > 0 ? static_cast<int>(row.cost / dearest * (bands - 1)) : 0;
      trees[band].lines.push_back({at(row.previous), at(row.place)});
    }
    for (int band = 0; band < bands; ++band) {
      // The lightest shades would not show as thin lines.
      const Colour colour = palette::distance(0.25 + 0.75 * band / (bands - 1));
      scene_.add(Lines{std::move(trees[band].lines), colour, is_small() ? 5 : 1.2});
    }
  }

  void add_names() {
    const double size = graph_.node_count() <= 25 ? 14 : 10;
    for (NodeId node; node.index < graph_.node_count(); ++node.index) {
      const Point above{at(node).x, at(node).y + (size + 4) / scene_.scale()};
      scene_.add(Label{above, graph_.name(node), palette::ink, size});
    }
  }

  void add_weights() {
    for_each_link([&](NodeId from, NodeId to, double weight, bool one_way) {
      scene_.add(Label{beside(from, to, one_way ? 0.6 : 0.5, 0, 13),
                       fmt::format("{:.4g}", weight),
                       {110, 114, 122},
                       12});
    });
  }

  const Graph& graph_;
  std::vector<Point> positions_;
  Scene scene_;
};

}  // namespace

Scene graph_scene(const Graph& graph, const Overlay& overlay) {
  return GraphPainter{graph}.paint(overlay);
}

}  // namespace beeway
