#include "maps/mesh/corner_graph.h"

#include "base/archive.h"

namespace beeway {

void CornerGraph::archive(Archive& archive, std::size_t corners) {
  archive("graph.first", first);
  archive("graph.heads", heads);
  archive("graph.lengths", lengths);
  archive("graph.landmark_distances", landmark_distances);
  if (!archive.opening() || !exists()) return;
  archive.require_offsets(first, 2 * corners, heads.size(), "graph.first");
  archive.require_below(heads, 2 * corners, "graph.heads");
  archive.require(lengths.size() == heads.size(), "graph.lengths");
  archive.require_all(lengths, [](double length) { return length >= 0; }, "graph.lengths");
  archive.require(landmark_distances.empty() || landmark_distances.size() == landmarks * corners,
                  "graph.landmark_distances");
}

}  // namespace beeway
