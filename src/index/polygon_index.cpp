// The index of a polygon map, over its taut visibility graph.
#include <algorithm>

#include "geometry/vectors.h"
#include "index/corner_router.h"
#include "index/index_members.h"
#include "maps/mesh/gaze.h"
#include "maps/mesh/polygon_map_impl.h"

namespace beeway::indexing {
namespace {

// A route that bends at a corner leaves between the wall and the way straight on. Both are
// measured as an angle from that wall, in one of this many sectors of a half turn.
constexpr std::uint32_t sectors = 8;

// Gives a number from 0 to `sectors`, or nothing if rounding leaves the direction in doubt.
std::optional<double> sector_of(const Mesh& mesh, const Plane& plane, Node turn, Point heading,
                                double length) {
  const Mesh::Corner& corner = mesh.corners[corner_of(turn)];
  const Point at = plane.site(corner.vertex).at;
  const Point wall = plane.site(side_of(turn) == left_side ? corner.behind : corner.ahead).at - at;
  const double wall_length = std::sqrt(dot(wall, wall));
  if (!(std::min(length, wall_length) > magnitude(at) * 0x1p-32 + 1e-100)) return std::nullopt;
  const double cosine = dot(wall, heading) / (wall_length * length);
  return sectors * std::sqrt(std::max(0.0, 1 - cosine) / 2);
}

// The corner graph without its sides, where labels are far smaller. Sides return as arrivals.
struct UnsidedGraph {
  UnsidedGraph(const FlatMesh& flat, const CornerGraph& graph) {
    const auto for_each_arc = [&](auto use) {
      for (Node turn = 0; turn + 1 < graph.first.size(); ++turn) {
        for (std::uint32_t arc = graph.first[turn]; arc < graph.first[turn + 1]; ++arc) {
          use(turn, graph.heads[arc], graph.lengths[arc]);
          use(graph.heads[arc] ^ 1, turn ^ 1, graph.lengths[arc]);
        }
      }
    };
    std::vector<LooseArc> loose;
    loose.reserve(2 * graph.heads.size());
    for_each_arc([&](Node from, Node to, double length) {
      loose.push_back({corner_of(from), corner_of(to), length});
    });
    arcs = {flat.mesh.corners.size(), loose};
    taut.resize(arcs.head.size());
    const auto point = [&](Node turn) {
      return flat.points[flat.mesh.corners[corner_of(turn)].vertex];
    };
    for_each_arc([&](Node from, Node to, double length) {
      constexpr double doubt = 0.02;
      const double sector =
          sector_of(flat.mesh, flat.geometry(), from, point(to) - point(from), length).value_or(0);
      const auto first =
          std::min(static_cast<std::uint32_t>(std::max(0.0, sector - doubt)), sectors - 1);
      const auto row =
          arcs.head.slice(arcs.first[corner_of(from)], arcs.first[corner_of(from) + 1]);
      const auto arc = std::ranges::lower_bound(row, corner_of(to));
      const double arrival =
          sector_of(flat.mesh, flat.plane(), to, point(to) - point(from), length).value_or(sectors);
      Passing& passing = taut[&*arc - arcs.head.data()];
      passing.after |= ((1U << sectors) - (1U << first)) << sectors * side_of(from);
      passing.makes |= 1U << (sectors * side_of(to) +
                              static_cast<std::uint32_t>(std::min(sectors - 1.0, arrival)));
    });
  }

  Adjacency arcs;
  std::vector<Passing> taut;  // By arc.
};

}  // namespace

Prepared<PolygonMap>::Prepared(const PolygonMap& map, const IndexOptions& options) {
  if (options.method == IndexMethod::none || map.options().lon_lat) return;
  const PolygonMap::Impl& impl = map.impl();
  const std::size_t memory = memory_for(options, impl.plane.laid.mesh.corners.size(), 4000);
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
  const UnsidedGraph graph{impl.plane.laid, own.exists() ? own : impl.graph};
  own = {};
  const auto taut = [&](Node /*corner*/, std::uint32_t arc) { return graph.taut[arc]; };
  network = Network{graph.arcs, options, {.memory = memory, .arrivals = {2 * sectors, taut}}};
  const std::size_t left = memory - std::min(memory, network.info().bytes);
  views = FaceViews{impl.plane.laid.mesh, impl.plane.laid.geometry(), left};
}

IndexInfo Prepared<PolygonMap>::info() const {
  IndexInfo info = network.info();
  info.bytes += views.bytes();
  return info;
}

void Prepared<PolygonMap>::archive(Archive& archive, const PolygonMap& map) {
  archive("network", network);
  archive("views", views);
  archive.require(views.fits(map.impl().plane.laid.mesh), "views");
  archive.require(network.method == IndexMethod::none ||
                      network.nodes == map.impl().plane.laid.mesh.corners.size(),
                  "network");
}

class PolygonEnds {
 public:
  using End = Anchor<Plane>;
  static constexpr bool has_direct_routes = true;
  static constexpr double budget_slack = 0;

  PolygonEnds(const PolygonMap& map, const Prepared<PolygonMap>& prepared)
      : flat_{map.impl().plane.laid},
        views_{prepared.views},
        sweep_{flat_.mesh, flat_.geometry()},
        gaze_{sweep_} {}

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
  /// A route to a place is one from it, reversed.
  void attach(const End& end, Direction /*direction*/, std::vector<Attachment>& attachments) {
    turns_.clear();
    if (views_.exists()) {
      views_.find_turns(flat_.mesh, sweep_.geometry(), end, turns_);
    } else {
      beeway::attach(sweep_, end, [&](Node turn, double /*distance*/) { turns_.push_back(turn); });
    }
    const std::size_t known = attachments.size();
    attachments.resize(known + turns_.size());
    std::ranges::transform(turns_, attachments.begin() + known, [&](Node turn) {
      if (corner_of(turn) >= flat_.mesh.corners.size()) fail_damaged();
      const Point corner = sweep_.site_of_corner(corner_of(turn)).at;
      const double length = sweep_.geometry().length(end.site.at, corner);
      const auto sector =
          sector_of(flat_.mesh, sweep_.geometry(), turn, corner - end.site.at, length);
      return Attachment{corner_of(turn), length,
                        turn * sectors + static_cast<std::uint32_t>(
                                             std::min(sectors - 1.0, sector.value_or(sectors)))};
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
  std::vector<Point> path(const End& start, std::span<const Node> corners, const End& goal,
                          double /*cost*/) {
    trail_.assign(1, start.site);
    for (const Node corner : corners) extend(sweep_.site_of_corner(corner));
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
  const FaceViews& views_;
  Sweep<Plane> sweep_;
  Gaze<Plane> gaze_;
  Labels<bool> seen_;
  std::vector<Node> turns_;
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
