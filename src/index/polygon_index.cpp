// The index of a polygon map, over the turns of its taut visibility graph.
#include <algorithm>

#include "index/corner_router.h"
#include "index/index_members.h"
#include "maps/mesh/gaze.h"
#include "maps/mesh/polygon_map_impl.h"

namespace beeway::indexing {
namespace {

Adjacency turn_graph(const CornerGraph& graph) {
  std::vector<LooseArc> arcs;
  arcs.reserve(graph.heads.size());
  const std::size_t turns = graph.first.size() - 1;
  for (Node turn = 0; turn < turns; ++turn) {
    for (std::uint32_t arc = graph.first[turn]; arc < graph.first[turn + 1]; ++arc) {
      arcs.push_back({turn, graph.heads[arc], graph.lengths[arc]});
    }
  }
  return {turns, arcs};
}

}  // namespace

Prepared<PolygonMap>::Prepared(const PolygonMap& map, const IndexOptions& options) {
  if (options.method == IndexMethod::none) return;
  const PolygonMap::Impl& impl = map.impl();
  const std::size_t memory = memory_for(options, 2 * impl.flat.mesh.corners.size(), 1500);
  CornerGraph own;
  if (!impl.graph.exists()) {
    // A map sweeps on demand to be ready at once; an index can afford a far larger graph.
    if (options.progress) options.progress("joining corners", 0);
    GraphBudget budget{.last_hops = 0};
    if (options.method == IndexMethod::automatic) {
      budget.arcs = memory / 32;
      budget.faces_crossed = 100 * budget.arcs;
    }
    own = impl.build_graph(budget);
    if (!own.exists()) return;
  }
  network = Network{turn_graph(own.exists() ? own : impl.graph), options, {.memory = memory}};
}

void Prepared<PolygonMap>::archive(Archive& archive, const PolygonMap& map) {
  archive("network", network);
  archive.require(network.method == IndexMethod::none ||
                      network.nodes == 2 * map.impl().flat.mesh.corners.size(),
                  "network");
}

class PolygonEnds {
 public:
  using End = Anchor<Plane>;
  static constexpr bool has_direct_routes = true;
  static constexpr double budget_slack = 0;

  PolygonEnds(const PolygonMap& map, const Prepared<PolygonMap>& /*prepared*/)
      : flat_{map.impl().flat}, sweep_{flat_.mesh, flat_.plane()}, gaze_{sweep_} {}

  static bool serves(const PolygonQuery& query) { return is_plain(query) && query.snap >= 0; }

  bool locate(Point place, End& end) const {
    require_in_range(place);
    end.site.at = flushed(place);
    flat_.locate(flat_.mesh, end.site.at, end.faces);
    return end.is_free();
  }
  [[nodiscard]] bool may_connect(const End& start, const End& goal) const {
    return start.is_connected(flat_.mesh, goal);
  }
  void attach(const End& end, Direction direction, std::vector<Attachment>& attachments) {
    beeway::attach(sweep_, end, [&](Node turn, double distance) {
      attachments.push_back({direction == forward ? turn : turn ^ 1, distance});
    });
  }
  double direct_cost(const End& start, const End& goal) {
    return gaze_.sees(start, goal) ? sweep_.geometry().length(start.site.at, goal.site.at)
                                   : infinity;
  }
  /// A goal in a face that no cone enters is hidden, or is seen along a chain of corners, which
  /// the corner graph holds.
  auto may_be_direct(const End& start) {
    if (seen_.size() == 0) seen_ = Labels<bool>{flat_.mesh.first_edge_of_face.size()};
    seen_.clear();
    for (const std::uint32_t face : start.faces) seen_.open(face, true, face);
    FaceMarker marker{{}, flat_.mesh, seen_};
    sweep_.from_site(start.site, start.faces, marker);
    return [this](const End& goal) {
      return std::ranges::any_of(goal.faces, [&](std::uint32_t face) { return seen_.has(face); });
    };
  }
  static double true_cost(double cost) { return cost; }

  /// The ends and the corners between them, less those that the route passes straight.
  std::vector<Point> path(const End& start, std::span<const Node> turns, const End& goal,
                          double /*cost*/) {
    trail_.assign(1, start.site);
    for (const Node turn : turns) extend(sweep_.site_of_corner(corner_of(turn)));
    extend(goal.site);
    std::vector<Point> path(trail_.size());
    std::ranges::transform(trail_, path.begin(), &Plane::Site::at);
    return path;
  }

 private:
  struct FaceMarker : Sweep<Plane>::Visitor {
    const Mesh& mesh;
    Labels<bool>& seen;

    bool enter(const Sweep<Plane>::Cone& cone) {
      seen.open(mesh.face_of_edge[cone.edge], true, cone.edge);
      return true;
    }
  };

  void extend(const Plane::Site& site) {
    const std::size_t size = trail_.size();
    if (size > 1 && sweep_.geometry().turn(trail_[size - 1], trail_[size - 2], site) == 0)
      trail_.pop_back();
    if (site.at != trail_.back().at) trail_.push_back(site);
  }

  const FlatMesh& flat_;
  Sweep<Plane> sweep_;
  Gaze<Plane> gaze_;
  Labels<bool> seen_;
  std::vector<Plane::Site> trail_;
};

template <>
class KindRouter<PolygonMap> : public CornerRouter<PolygonMap, PolygonEnds> {
 public:
  using CornerRouter::CornerRouter;
};

}  // namespace beeway::indexing

template class beeway::Index<beeway::PolygonMap>;
template class beeway::Router<beeway::Index<beeway::PolygonMap>>;
