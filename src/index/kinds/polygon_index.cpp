// The index of a polygon map, over its taut visibility graph, in the plane or on the globe.
#include <algorithm>
#include <variant>

#include "index/kinds/corner_router.h"
#include "index/kinds/index_members.h"
#include "index/kinds/polygon_ends.h"
#include "index/kinds/unsided_graph.h"
#include "maps/mesh/globe/long_stretches.h"
#include "maps/mesh/search/build_corner_graph.h"

namespace beeway::indexing {
namespace {

// A map prepares little, so as to be ready at once. An index can afford a far larger graph, and
// gives up to half of its memory to landmarks.
template <class Geometry>
CornerGraph join_corners(const LaidMesh<Geometry>& laid, const IndexOptions& options,
                         std::size_t memory) {
  if (options.progress) options.progress("joining corners", 0);
  constexpr std::uint32_t block = CornerGraph::landmark_block;
  const std::size_t blocks = memory / 2 / (block * sizeof(float) * (laid.mesh.corners.size() + 1));
  GraphBudget budget{
      .last_hops = std::max<std::size_t>(100'000'000, memory / sizeof(Node)),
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
