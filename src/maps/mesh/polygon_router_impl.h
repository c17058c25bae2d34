#pragma once

#include <memory>
#include <vector>

#include "maps/mesh/mesh_router.h"
#include "maps/mesh/polygon_map_impl.h"
#include "maps/mesh/snap.h"

namespace beeway {

struct Router<PolygonMap>::Impl {
  /// One end of a route. `anchor` is where the search takes it to be.
  struct End {
    Anchor<Plane> anchor;
    /// Where the route begins or ends: the anchor, unless the end lies in the fringe of an arc.
    Point place;
    double moved = 0;

    bool is_in_fringe() const { return place != anchor.site.at; }
  };

  explicit Impl(PolygonMap shared);

  /// Checks the query, and makes `active` the router for its doors.
  void begin(const PolygonQuery& query);
  /// Anchors an end without snapping it.
  void place(Point point, End& end) const;
  /// Follows `begin`.
  PolygonRoute route(Point from, Point to, const PolygonQuery& query, double budget,
                     bool with_path);

  Snapper snapper() const { return {map.flat, active->mesh()}; }

  PolygonMap keeper;
  const PolygonMap::Impl& map;
  MeshRouter<Plane> as_given;
  MeshRouter<Plane>* active = &as_given;
  std::vector<std::uint8_t> door_closed;
  End start;
  End goal;

 private:
  // This router's copy of the mesh's links, made for the first query that moves a door.
  struct Altered {
    explicit Altered(const FlatMesh& flat) : mesh(flat.mesh), router(mesh, flat.plane(), nullptr) {}

    Mesh mesh;
    MeshRouter<Plane> router;
    std::vector<std::uint8_t> door_closed;
  };

  void snap_ends(double limit);
  void join_fringes(PolygonRoute& route) const;

  std::unique_ptr<Altered> altered_;
};

}  // namespace beeway
