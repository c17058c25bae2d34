#include "app/network/edge_finder.h"

#include "geometry/box_tree.h"
#include "geometry/hilbert.h"
#include "maps/mesh/shapes/free_space.h"

namespace beeway {
namespace {

template <class Geometry>
class EdgeFinderOn : public EdgeFinder {
 public:
  explicit EdgeFinderOn(const Graph& graph) : places_{graph.positions()} {
    positions_.reserve(places_.size());
    for (const Point place : places_) positions_.push_back(FreeSpace<Geometry>::position(place));
    for (const std::uint32_t node : hilbert_order(places_)) {
      for (const Graph::Arc& arc : graph.arcs_from({node})) {
        const bool is_two_way =
            !graph.is_directed() ||
            std::ranges::count(graph.arcs_from(arc.to), NodeId{node}, &Graph::Arc::to) > 0;
        if (!is_two_way || node < arc.to.index)
          edges_.push_back({{node}, arc.to, arc.weight, is_two_way});
      }
    }
    std::vector<typename Geometry::Box> boxes(edges_.size());
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      boxes[i].add(positions_[edges_[i].from.index]);
      boxes[i].add(positions_[edges_[i].to.index]);
      boxes[i] = Geometry::enclosure(boxes[i], 0);
      first_radius_ += edges_[i].length / static_cast<double>(edges_.size());
    }
    boxes_ = BoxTreeOf{std::move(boxes)};
  }

  // Searches in widening circles, until the nearest edge found lies within one.
  [[nodiscard]] std::optional<Foothold> nearest(Point place, double limit) const override {
    const Position origin = FreeSpace<Geometry>::position(place);
    double least = infinity;
    std::size_t best = 0;
    Position foot;
    for (double radius = first_radius_ + Geometry::grain(origin);; radius *= 4) {
      boxes_.search(Geometry::enclosure({origin, origin}, radius), [&](std::uint32_t edge) {
        const Position point = Geometry::nearest_on_edge(
            origin, positions_[edges_[edge].from.index], positions_[edges_[edge].to.index]);
        const double gap = Geometry::length(origin, point);
        if (gap < least) std::tie(least, best, foot) = std::tuple{gap, edge, point};
        return true;
      });
      if (least <= radius || radius >= limit) break;
    }
    if (least > limit + 4 * Geometry::grain(origin) || least == infinity) return std::nullopt;
    Foothold hold = foothold(best, foot, least);
    if (least <= 4 * Geometry::grain(origin) && hold.exits[0].cost > 0) {
      hold.point = place;
      hold.moved = 0;
    }
    return hold;
  }

 private:
  using Position = typename Geometry::Position;
  struct Edge {
    NodeId from, to;
    double length;
    bool is_two_way;
  };

  [[nodiscard]] Foothold foothold(std::size_t index, Position foot, double moved) const {
    const Edge& edge = edges_[index];
    Foothold hold{.moved = moved, .edge = index, .is_two_way = edge.is_two_way};
    for (const NodeId node : {edge.from, edge.to}) {
      if (foot != positions_[node.index]) continue;
      hold.point = places_[node.index];
      hold.along = node == edge.from ? 0 : edge.length;
      hold.exits = hold.entries = {{node, 0}};
      return hold;
    }
    if constexpr (Geometry::is_flat) {
      hold.point = foot;
    } else {
      hold.point = to_degrees(foot);
    }
    hold.along = std::min(Geometry::length(positions_[edge.from.index], foot), edge.length);
    hold.entries = {{edge.from, hold.along}};
    hold.exits = {{edge.to, edge.length - hold.along}};
    if (edge.is_two_way) hold.exits = hold.entries = {hold.entries[0], hold.exits[0]};
    return hold;
  }

  std::span<const Point> places_;
  std::vector<Position> positions_;
  std::vector<Edge> edges_;
  BoxTreeOf<typename Geometry::Box> boxes_;
  double first_radius_ = 0;
};

}  // namespace

double Foothold::cost_along(const Foothold& to) const {
  return edge == to.edge && (is_two_way || along <= to.along) ? std::abs(to.along - along)
                                                              : infinity;
}

std::unique_ptr<EdgeFinder> EdgeFinder::of(const Graph& graph) {
  if (graph.is_lon_lat()) return std::make_unique<EdgeFinderOn<Sphere>>(graph);
  return std::make_unique<EdgeFinderOn<Plane>>(graph);
}

}  // namespace beeway
