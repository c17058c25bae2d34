#include "maps/mesh/search/corner_graph.h"

#include "base/archive.h"

namespace beeway {

void CornerGraph::archive(Archive& archive, const Mesh& mesh) {
  archive("graph.first", first);
  archive("graph.heads", heads);
  archive("graph.lengths", lengths);
  archive("graph.pockets", pockets);
  archive("graph.landmarks", landmarks);
  archive("graph.landmark_distances", landmark_distances);
  archive("graph.landmark_unit", landmark_unit);
  archive("graph.usual_detour", usual_detour);
  if (!archive.opening() || !exists()) return;
  const std::size_t corners = mesh.corners.size();
  archive.require(pockets.fits(mesh), "graph.pockets");
  archive.require_offsets(first, 2 * corners, heads.size(), "graph.first");
  archive.require_below(heads, 2 * corners, "graph.heads");
  archive.require(lengths.size() == heads.size(), "graph.lengths");
  archive.require_all(lengths, [](double length) { return length >= 0; }, "graph.lengths");
  archive.require(landmarks % landmark_block == 0 &&
                      landmark_distances.size() == landmarks * corners &&
                      (corners > 0 || landmarks == 0),
                  "graph.landmark_distances");
  archive.require(usual_detour > 0, "graph.usual_detour");
  archive.require(landmark_unit > 0 && landmark_unit < 0x1p400, "graph.landmark_unit");
}

}  // namespace beeway
