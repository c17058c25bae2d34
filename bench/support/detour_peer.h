// Detour, the peer for navigation meshes, and the queries that come with the real meshes.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "beeway/places.h"

namespace beeway::bench {

/// Each is NAME.mesh and NAME.queries.csv in the data's meshes/ folder. The tiny arena is left out.
inline constexpr std::array<std::string_view, 6> real_meshes = {
    "AR0602SR-merged", "aurora", "aurora-merged", "brc202d", "brc202d-merged", "scene_mp_2p_01"};

struct MeshQuery {
  Point from;
  Point to;
  double cost;
};

/// The rows of a from_x,from_y,to_x,to_y,cost file that have a route.
[[nodiscard]] std::vector<MeshQuery> reachable_queries(const std::filesystem::path& file);

/// Detour on the faces of a .mesh file.
class DetourPeer {
 public:
  explicit DetourPeer(const std::filesystem::path& mesh_file);
  DetourPeer(const DetourPeer&) = delete;
  DetourPeer& operator=(const DetourPeer&) = delete;
  ~DetourPeer();

  /// Finds both ends' faces, a corridor and its straight path. Infinite without a whole path.
  double length(Point from, Point to);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway::bench
