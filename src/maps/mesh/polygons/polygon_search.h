#pragma once

#include <memory>
#include <vector>

#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/search/mesh_router.h"
#include "maps/mesh/shapes/snap.h"

namespace beeway {

/// What a polygon router does on either geometry: it sets the doors, finds and moves the ends, and
/// turns a search's result into an answer. `begin` comes before each query.
template <class Geometry>
class PolygonSearch {
 public:
  using Site = typename Geometry::Site;

  /// One end of a route. `anchor` is where the search takes it to be.
  struct End {
    Anchor<Geometry> anchor;
    /// Where the route begins or ends: the anchor, unless the end lies in a fringe, which is free
    /// but outside the mesh because the mesh's edges only approximate an arc or a curved edge.
    typename Geometry::Position position;
    Point place;
    double moved = 0;

    bool is_in_fringe() const { return position != anchor.site.at; }
  };

  PolygonSearch(const PolygonMap::Impl& map, const FreeSpace<Geometry>& space,
                const CornerGraph& graph)
      : map_(map), space_(space), as_given_(space.laid.mesh, space.laid.geometry(), &graph) {}

  /// Checks the query, and sets the doors for it.
  void begin(const PolygonQuery& query);
  /// Anchors an end without snapping it.
  void place(Point point, End& end) const;
  PolygonRoute route(Point from, Point to, const PolygonQuery& query, double budget,
                     bool with_path);
  PolygonReach reach(std::span<const Point> starts, const PolygonQuery& query);
  Sight line_of_sight(Point from, Point to);
  Sight cast_ray(Point from, Point direction, double budget);

  const FreeSpace<Geometry>& space() const { return space_; }
  MeshRouter<Geometry>& router() { return *active_; }

 private:
  // This router's copy of the mesh's links, made for the first query that moves a door.
  struct Altered {
    Altered(const LaidMesh<Geometry>& laid, const CornerGraph* graph,
            std::span<const std::uint8_t> as_given)
        : mesh(laid.mesh),
          unmoved(graph ? std::make_unique<UnmovedArcs<Geometry>>(laid.mesh, laid.geometry(),
                                                                  *graph, as_given)
                        : nullptr),
          router(mesh, laid.geometry(), nullptr, unmoved.get()) {}

    Mesh mesh;
    std::unique_ptr<UnmovedArcs<Geometry>> unmoved;
    MeshRouter<Geometry> router;
    std::vector<std::uint8_t> door_closed;
  };

  Snapper<Geometry> snapper() const { return {space_.laid, active_->mesh()}; }
  void snap_ends(double limit);
  LastTurn search(const PolygonQuery& query, double budget);
  double join_fringes();
  std::vector<Point> path() const;

  const PolygonMap::Impl& map_;
  const FreeSpace<Geometry>& space_;
  MeshRouter<Geometry> as_given_;
  std::unique_ptr<Altered> altered_;
  MeshRouter<Geometry>* active_ = &as_given_;
  std::vector<std::uint8_t> door_closed_;
  End start_;
  End goal_;
  std::vector<Site> trail_;
};

}  // namespace beeway
