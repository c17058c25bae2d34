// One thread's way between a polygon map's places and its corners: see "corner_router.h".
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "index/index_impl.h"
#include "index/kinds/unsided_graph.h"
#include "maps/mesh/globe/long_stretches.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "maps/mesh/search/gaze.h"
#include "maps/mesh/search/search_space.h"

namespace beeway::indexing {

template <class Geometry>
const FreeSpace<Geometry>& free_space(const PolygonMap& map) {
  if constexpr (Geometry::is_flat) {
    return map.impl().plane;
  } else {
    return map.impl().globe;
  }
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

}  // namespace beeway::indexing
