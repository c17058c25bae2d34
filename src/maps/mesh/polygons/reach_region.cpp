// Sweeps from the start, and from each turn in the directions that are taut there, give the ground
// in pieces. The map's own clean-up unites them.
#include "maps/mesh/polygons/reach_region.h"

#include "maps/mesh/globe/gnomonic.h"
#include "maps/mesh/polygons/reach_front.h"
#include "maps/mesh/shapes/outline.h"

namespace beeway {
namespace {

constexpr double max_globe_budget = 9'000'000;

std::vector<Polygon> whole_parts(const FlatMesh& flat, const Mesh& state,
                                 std::span<const Anchor<Plane>> starts) {
  std::vector<Polygon> parts = outline_of(flat, state).parts;
  std::vector<Polygon> region;
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    const auto holds = [&](const Anchor<Plane>& start) { return start.reaches_part(state, part); };
    if (std::ranges::none_of(starts, holds)) continue;
    if (parts[part].shell.empty()) fail("the open plane has no end, so reach needs a budget");
    region.push_back(std::move(parts[part]));
  }
  return region;
}

// Floods from one start after another, and keeps the cheapest way to each corner.
template <class Geometry>
class Surveyor : public Sweep<Geometry>::Visitor {
 public:
  Surveyor(const FreeSpace<Geometry>& space, MeshRouter<Geometry>& router, double budget)
      : space_(space),
        router_(router),
        mesh_(router.mesh()),
        sweep_(router.space().sweep),
        budget_(budget),
        corners_(mesh_.corners.size(), {.cost = infinity}) {}

  void survey(const Anchor<Geometry>& start, Point place) {
    router_.flood(start, budget_);
    const SearchSpace<Geometry>& found = router_.space();
    std::vector<Node> turns;
    for (Node turn = 0; turn < found.labels.size(); ++turn) {
      if (found.labels.has(turn) && !found.is_outdone(turn)) turns.push_back(turn);
    }
    const auto root_at = [&](Node turn) {
      return Root{found.site_of(turn).at, found.labels.cost(turn)};
    };
    // Faces that their own corners fill need no look at the cones that enter them.
    front_.emplace(mesh_, sweep_.geometry(), start.site.at, budget_);
    for (const std::uint32_t face : start.faces) front_->add_root({start.site.at, 0}, face);
    std::vector<std::uint32_t> faces;
    for (const Node turn : turns) {
      mesh_.faces_at(corner_of(turn), faces);
      for (const std::uint32_t face : faces) front_->add_root(root_at(turn), face);
    }
    root_ = {start.site.at, 0};
    root_place_ = place;
    sweep_.from_site(start.site, start.faces, *this);
    for (const Node turn : turns) {
      root_ = root_at(turn);
      root_place_ = space_.place(found.site_of(turn));
      sweep_.from_turn(turn, found.site_before(turn, start.site), *this);
    }
  }

  /// Adds the ground of the last survey, as `flatten` charts it.
  template <class Flatten>
  void add_ground(Flatten flatten, BoundariesOf<Point>& ground, double& overlap) const {
    const auto add = [&](Chains::Role role, const auto& positions) {
      Ring ring;
      for (const auto position : positions) ring.push_back(flushed(flatten(position)));
      ground.add(role, no_id, ring);
    };
    add(Chains::seam, front_->whole_outline());
    for (const auto& piece : front_->pieces(overlap)) add(Chains::walkable_shell, piece);
  }

  bool enter(const typename Sweep<Geometry>::Cone& cone) {
    if (front_->is_whole(mesh_.face_of_edge[cone.edge])) return true;
    const auto nearest =
        Geometry::nearest_on_edge(root_.at, space_.laid.points[mesh_.edges[cone.edge].vertex],
                                  space_.laid.points[mesh_.head(cone.edge)]);
    if (root_.cost + Geometry::length(root_.at, nearest) > budget_) return false;
    if (budget_ <= max_coordinate) front_->add_cone(root_, cone);
    return true;
  }

  void corner(std::uint32_t edge) {
    const std::uint32_t corner = mesh_.edges[edge].corner;
    const auto site = sweep_.site_of_corner(corner);
    const double cost = root_.cost + Geometry::length(root_.at, site.at);
    if (cost <= budget_ && cost < corners_[corner].cost)
      corners_[corner] = {space_.place(site), root_place_, cost};
  }

  Reach<Point> table(std::span<const Point> starts) const {
    Reach<Point> reached;
    for (const Point start : starts) reached.push_back({start, start, 0});
    std::ranges::copy_if(corners_, std::back_inserter(reached), [&](const Reached<Point>& corner) {
      return corner.cost < infinity && std::ranges::count(starts, corner.place) == 0;
    });
    return reached;
  }

 private:
  using Root = typename ReachFront<Geometry>::Root;

  const FreeSpace<Geometry>& space_;
  MeshRouter<Geometry>& router_;
  const Mesh& mesh_;
  Sweep<Geometry>& sweep_;
  double budget_;
  Reach<Point> corners_;
  std::optional<ReachFront<Geometry>> front_;
  Root root_{};
  Point root_place_;
};

BoundariesOf<Point> no_ground() {
  BoundariesOf<Point> shapes;
  shapes.open_plane = false;
  return shapes;
}

}  // namespace

PolygonReach reach_region(const FreeSpace<Plane>& space, MeshRouter<Plane>& router,
                          std::span<const Anchor<Plane>> starts, std::span<const Point> places,
                          double budget) {
  const bool bounded = budget <= max_coordinate;
  PolygonReach reach;
  if (!bounded) reach.region = whole_parts(space.laid, router.mesh(), starts);
  Surveyor surveyor(space, router, budget);
  BoundariesOf<Point> ground = no_ground();
  double overlap = 0;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    surveyor.survey(starts[i], places[i]);
    if (bounded) surveyor.add_ground(std::identity{}, ground, overlap);
  }
  if (bounded) reach.region = unite(ground, std::min(16 * overlap, 1e-6 * budget));
  reach.corners = surveyor.table(places);
  return reach;
}

// Each start's pieces are united on a chart of its own, and the starts' regions in degrees.
PolygonReach reach_region(const FreeSpace<Sphere>& space, MeshRouter<Sphere>& router,
                          std::span<const Anchor<Sphere>> starts, std::span<const Point> places,
                          double budget) {
  if (budget > max_globe_budget)
    fail("on the globe, reach needs a budget of at most {} m", max_globe_budget);
  Surveyor surveyor(space, router, budget);
  BoundariesOf<Point> regions = no_ground();
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Gnomonic chart(starts[i].site.at, std::min(space.edge_tolerance, 2e-6 * budget));
    BoundariesOf<Point> ground = no_ground();
    double overlap = 0;
    surveyor.survey(starts[i], places[i]);
    surveyor.add_ground(chart, ground, overlap);
    for (const Polygon& polygon : unite(ground, 64 * overlap / Sphere::polar_radius))
      chart.add(polygon, regions);
  }
  return {unite(regions, 1e-11), surveyor.table(places)};
}

}  // namespace beeway
