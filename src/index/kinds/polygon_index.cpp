// The index of a polygon map, over its taut visibility graph, in the plane or on the globe.
#include <algorithm>
#include <variant>

#include "index/kinds/corner_router.h"
#include "index/kinds/index_members.h"
#include "index/kinds/unsided_graph.h"
#include "maps/mesh/build_corner_graph.h"
#include "maps/mesh/gaze.h"
#include "maps/mesh/long_stretches.h"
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

// A map prepares little, so as to be ready at once. An index can afford a far larger graph, and
// gives up to half of its memory to landmarks.
template <class Geometry>
CornerGraph join_corners(const LaidMesh<Geometry>& laid, const IndexOptions& options,
                         std::size_t memory) {
  if (options.progress) options.progress("joining corners", 0);
  constexpr std::uint32_t block = CornerGraph::landmark_block;
  const std::size_t blocks = memory / 2 / (block * sizeof(float) * (laid.mesh.corners.size() + 1));
  GraphBudget budget{
      .last_hops = SIZE_MAX,
      .landmarks = block * static_cast<std::uint32_t>(std::clamp<std::size_t>(blocks, 1, 16))};
  if (options.method == IndexMethod::automatic) {
    // Where corners see even more of each other, sweeping toward the goal beats reading their arcs.
    const std::size_t useful =
        GraphBudget::for_vertices(laid.mesh.vertex_count).arcs + 140 * laid.mesh.corners.size();
    budget.arcs = std::min(useful, std::max<std::size_t>(20'000'000, memory / 24));
    budget.faces_crossed = 1'000'000'000 + 25 * budget.arcs;
  }
  return build_corner_graph(laid, budget, options.threads, options.progress);
}

// Among scattered obstacles a place sees many corners and routes are nearly straight. Labels are
// large there, and a search that looks only toward its goal is quicker for a single route.
bool is_open_ground(const CornerGraph& graph) { return graph.usual_detour < 0.06; }

template <class Geometry>
bool labels_pay(const LaidMesh<Geometry>& laid, const CornerGraph& graph) {
  // They cannot answer for routes half way round the globe.
  if (!Geometry::is_flat && laid.bounds.size() > least_long_stretch) return false;
  return !is_open_ground(graph) || graph.heads.size() < 400'000;
}

template <class Geometry>
void prepare_corners(const PolygonMap& map, const IndexOptions& options,
                     Prepared<PolygonMap>& prepared) {
  const LaidMesh<Geometry>& laid = free_space<Geometry>(map).laid;
  const std::size_t memory = memory_for(options, laid.mesh.corners.size(), 8000);
  CornerGraph& graph = prepared.graph = join_corners(laid, options, memory);
  const bool chooses = options.method == IndexMethod::automatic;
  if (!graph.exists() || options.method == IndexMethod::landmarks ||
      (chooses && !labels_pay(laid, graph)))
    return;
  const bool keeps_graph = chooses && is_open_ground(graph);
  const std::size_t room = memory - std::min(memory, keeps_graph ? graph.bytes() : 0);
  UnsidedGraph unsided{laid.mesh, laid.geometry(), graph};
  prepared.network =
      Network{unsided.arcs,
              options,
              {.memory = room, .arrivals = std::move(unsided.arrivals), .landmarks_help = false}};
  if (prepared.network.method == IndexMethod::none) return;
  if (!keeps_graph) graph = {};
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
  info.bytes += views.bytes() + graph.bytes();
  info.landmarks = graph.landmarks;
  if (info.method == IndexMethod::none && graph.exists()) {
    info.method = IndexMethod::landmarks;
    info.nodes = graph.first.size() / 2;
  }
  return info;
}

void Prepared<PolygonMap>::archive(Archive& archive, const PolygonMap& map) {
  const Mesh& mesh = map.impl().mesh();
  archive("network", network);
  archive("views", views);
  graph.archive(archive, mesh);
  archive.require(views.fits(mesh), "views");
  archive.require(
      network.method == IndexMethod::none ||
          (network.method == IndexMethod::hierarchy && network.nodes == mesh.corners.size()),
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
  static constexpr double most_cost =
      Geometry::is_flat ? infinity : least_long_stretch * (1 - most_waypoint_change);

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

// Landmarks serve the map's own router. Beside them, labels answer only for matrices.
template <class Geometry>
class PolygonRouter : public CornerRouter<PolygonMap, PolygonEnds<Geometry>> {
 public:
  PolygonRouter(const PolygonMap& map, const Prepared<PolygonMap>& prepared)
      : Base{map, prepared, {map, prepared.graph.exists() ? prepared.graph : map.impl().graph}},
        has_landmarks_{prepared.graph.exists()} {}

  [[nodiscard]] std::optional<std::string_view> method(const PolygonQuery& query) const {
    return has_landmarks_ && is_plain(query) ? "landmarks" : Base::method(query);
  }

  std::optional<PolygonRoute> route(Point from, Point to, const PolygonQuery& query,
                                    bool with_path) {
    return has_landmarks_ ? std::nullopt : Base::route(from, to, query, with_path);
  }
  std::optional<PolygonRoute> nearest(Point from, std::span<const Point> goals,
                                      const PolygonQuery& query) {
    return has_landmarks_ ? std::nullopt : Base::nearest(from, goals, query);
  }

 private:
  using Base = CornerRouter<PolygonMap, PolygonEnds<Geometry>>;

  bool has_landmarks_;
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
  using Either = std::variant<PolygonRouter<Plane>, PolygonRouter<Sphere>>;
  Either router_;
};

}  // namespace beeway::indexing

template class beeway::Index<beeway::PolygonMap>;
template class beeway::Router<beeway::Index<beeway::PolygonMap>>;
