#include "maps/mesh/surface/sightlines.h"

#include <numeric>

#include "base/archive.h"

namespace beeway {

Sightlines::Sightlines(const SurfaceMesh& surface, const std::vector<Window>& windows) {
  std::vector<std::uint32_t> first(surface.mesh.edges.size() + 2);
  for (const Window& window : windows) ++first[window.edge + 2];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Rays> rays(windows.size());
  std::vector<Trail> trails(windows.size());
  std::vector<std::uint32_t> moved_to;
  for (const Window& window : windows) {
    const std::uint32_t index = moved_to.emplace_back(first[window.edge + 1]++);
    rays[index] = window.rays;
    trails[index] = {window.root, window.edge,
                     window.trail == no_id ? no_id : moved_to[window.trail]};
  }
  first.pop_back();
  first_of_edge_ = std::move(first);
  rays_ = std::move(rays);
  trails_ = std::move(trails);
}

void Sightlines::list_crossings(const SurfaceMesh& surface, Point3 place, const Stop& stop,
                                std::vector<Point3>& points) const {
  points.clear();
  for (auto i = stop.window; i != no_id && points.size() < trails_.size(); i = trails_[i].before) {
    points.push_back(place = entry_point(surface, trails_[i].edge, rays_[i], place));
  }
}

void Sightlines::archive(Archive& archive, const SurfaceNetwork& surface) {
  archive("sightlines.first_of_edge", first_of_edge_);
  archive("sightlines.rays", rays_);
  archive("sightlines.trails", trails_);
  if (!archive.opening()) return;
  const std::size_t edges = surface.mesh.edges.size();
  archive.require_offsets(first_of_edge_, edges, rays_.size(), "sightlines.first_of_edge");
  archive.require(trails_.size() == rays_.size(), "sightlines.trails");
  const auto is_sound = [&](const Trail& trail) {
    return trail.root < surface.node_count() && trail.edge < edges &&
           (trail.before == no_id || trail.before < trails_.size());
  };
  archive.require_all(trails_, is_sound, "sightlines.trails");
}

}  // namespace beeway
