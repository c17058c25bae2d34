// The index of a polygon map, over its taut visibility graph, in the plane or on the globe.
#include <algorithm>
#include <variant>

#include "index/corner_router.h"
#include "index/index_members.h"
#include "index/unsided_graph.h"
#include "maps/mesh/gaze.h"
#include "maps/mesh/polygon_map_impl.h"
#include "maps/mesh/search_space.h"

namespace beeway::indexing {
namespace {

template <class Geometry>
const FreeSpace<Geometry>& free_space(const PolygonMap& map) {
  if constexpr (Geometry::is_flat) {
    return map.impl().plane;
  } else {
    return map.impl().globe;
  }
}

// A map sweeps on demand so as to be ready at once. An index can afford a far larger graph.
CornerGraph larger_graph(const PolygonMap& map, const IndexOptions& options) {
  if (options.progress) options.progress("joining corners", 0);
  GraphBudget budget{.last_hops = 0};
  if (options.method == IndexMethod::automatic) {
    budget.arcs = 20'000'000;
    budget.faces_crossed = 1'000'000'000;
  }
  return map.impl().build_graph(budget);
}

template <class Geometry>
void prepare_corners(const PolygonMap& map, const IndexOptions& options,
                     Prepared<PolygonMap>& prepared) {
  const auto& laid = free_space<Geometry>(map).laid;
  CornerGraph larger = map.impl().graph.exists() ? CornerGraph{} : larger_graph(map, options);
  const CornerGraph& sided = larger.exists() ? larger : map.impl().graph;
  if (!sided.exists()) return;
  UnsidedGraph graph{laid.mesh, laid.geometry(), sided};
  larger = {};
  const std::size_t memory = memory_for(options, laid.mesh.corners.size(), 8000);
  prepared.network =
      Network{graph.arcs, options, {.memory = memory, .arrivals = std::move(graph.arrivals)}};
  // The map's own search has landmarks too, and also keeps to taut routes.
  if (options.method == IndexMethod::automatic &&
      prepared.network.method == IndexMethod::landmarks && map.impl().graph.exists()) {
    prepared.network = {};
    return;
  }
  prepared.views =
      FaceViews{laid.mesh, laid.geometry(), memory - std::min(memory, prepared.info().bytes)};
}

}  // namespace

Prepared<PolygonMap>::Prepared(const PolygonMap& map, const IndexOptions& options) {
  if (options.method == IndexMethod::none) return;
  (map.options().lon_lat ? prepare_corners<Sphere> : prepare_corners<Plane>)(map, options, *this);
}

IndexInfo Prepared<PolygonMap>::info() const {
  IndexInfo info = network.info();
  info.bytes += views.bytes();
  return info;
}

void Prepared<PolygonMap>::archive(Archive& archive, const PolygonMap& map) {
  const Mesh& mesh = map.impl().mesh();
  archive("network", network);
  archive("views", views);
  archive.require(views.fits(mesh), "views");
  archive.require(network.method == IndexMethod::none || network.nodes == mesh.corners.size(),
                  "network");
}

template <class Geometry>
class PolygonEnds {
 public:
  struct End : Anchor<Geometry> {
    Point place;
  };
  static constexpr bool has_direct_routes = true;
  static constexpr double budget_slack = 0;

  PolygonEnds(const PolygonMap& map, const Prepared<PolygonMap>& prepared,
              Router<PolygonMap>& /*ordinary*/)
      : space_{free_space<Geometry>(map)},
        mesh_{space_.laid.mesh},
        views_{prepared.views},
        sweep_{mesh_, space_.laid.geometry()},
        gaze_{sweep_} {}

  static bool serves(const PolygonQuery& query) { return is_plain(query) && query.snap >= 0; }

  bool locate(Point place, End& end) const {
    end.site.at = space_.position(place);
    end.place = flushed(place);
    space_.laid.locate(mesh_, end.site.at, end.faces);
    return end.is_free();
  }
  [[nodiscard]] bool may_connect(const End& start, const End& goal) const {
    return start.is_connected(mesh_, goal);
  }

  /// A route to a place is one from it, reversed.
  void attach(const End& end, Direction /*direction*/, std::vector<Attachment>& attachments) {
    const Geometry& geometry = sweep_.geometry();
    turns_.clear();
    if (views_.exists()) {
      views_.find_turns<Geometry>(mesh_, geometry, end, turns_);
    } else {
      beeway::attach<Geometry>(sweep_, end,
                               [&](Node turn, double /*distance*/) { turns_.push_back(turn); });
    }
    attachments.resize(attachments.size() + turns_.size());
    std::ranges::transform(turns_, attachments.end() - std::ssize(turns_), [&](Node turn) {
      if (corner_of(turn) >= mesh_.corners.size()) fail_damaged();
      const auto corner = sweep_.site_of_corner(corner_of(turn)).at;
      return Attachment{corner_of(turn), geometry.length(end.site.at, corner),
                        part_for(mesh_, geometry, turn, corner - end.site.at)};
    });
  }

  double direct_cost(const End& start, const End& goal) {
    return gaze_.sees(start, goal) ? Geometry::length(start.site.at, goal.site.at) : infinity;
  }

  /// A goal in a face that no cone enters is hidden, or is seen along a chain of corners, which
  /// the corner graph holds.
  auto may_be_direct(const End& start) {
    if (seen_.size() == 0) seen_ = Labels<bool>{mesh_.face_count()};
    seen_.clear();
    for (const std::uint32_t face : start.faces) seen_.open(face, true, face);
    FaceMarker marker{{}, mesh_, seen_};
    sweep_.from_site(start.site, start.faces, marker);
    return [this](const End& goal) {
      return std::ranges::any_of(goal.faces, [&](std::uint32_t face) { return seen_.has(face); });
    };
  }

  static double true_cost(double cost) { return cost; }
  static double graph_cost(double cost) { return cost; }

  std::vector<Point> path(const End& start, std::span<const Node> corners, const End& goal,
                          double /*cost*/) {
    trail_.assign(1, start.site);
    for (const Node corner : corners)
      extend_trail(sweep_.geometry(), trail_, sweep_.site_of_corner(corner));
    extend_trail(sweep_.geometry(), trail_, goal.site);
    std::vector<Point> path(trail_.size());
    std::ranges::transform(trail_, path.begin(),
                           [&](const auto& site) { return space_.place(site); });
    path.back() = goal.place;
    path.front() = start.place;
    return path;
  }

 private:
  struct FaceMarker : Sweep<Geometry>::Visitor {
    const Mesh& mesh;
    Labels<bool>& seen;

    bool enter(const typename Sweep<Geometry>::Cone& cone) {
      seen.open(mesh.face_of_edge[cone.edge], true, cone.edge);
      return true;
    }
  };

  const FreeSpace<Geometry>& space_;
  const Mesh& mesh_;
  const FaceViews& views_;
  Sweep<Geometry> sweep_;
  Gaze<Geometry> gaze_;
  Labels<bool> seen_;
  std::vector<Node> turns_;
  std::vector<typename Geometry::Site> trail_;
};

template <>
class KindRouter<PolygonMap> {
 public:
  KindRouter(const PolygonMap& map, const Prepared<PolygonMap>& prepared)
      : router_{map.options().lon_lat ? Either{std::in_place_index<1>, map, prepared}
                                      : Either{std::in_place_index<0>, map, prepared}} {}

  template <class Use>
  decltype(auto) visit(Use use) {
    return std::visit(use, router_);
  }

 private:
  using Either = std::variant<CornerRouter<PolygonMap, PolygonEnds<Plane>>,
                              CornerRouter<PolygonMap, PolygonEnds<Sphere>>>;
  Either router_;
};

}  // namespace beeway::indexing

template class beeway::Index<beeway::PolygonMap>;
template class beeway::Router<beeway::Index<beeway::PolygonMap>>;
