// Turns a route through the hierarchy back into nodes of the graph.
#pragma once

#include <cstdint>
#include <vector>

#include "index/hierarchy/hierarchy.h"

namespace beeway::indexing {

class Unpacker {
 public:
  /// `up` climbs from the start to `top`, and `down` climbs from the goal to it.
  void unpack(const Hierarchy& hierarchy, std::span<const Ascent> up, Rank top,
              std::span<const Ascent> down, std::vector<Node>& path);

 private:
  struct Task {
    BypassId bypass;
    std::uint32_t count;
    std::size_t position;
  };
  void expand(const Hierarchy& hierarchy, Task task, Node* path);

  std::vector<Task> tasks_;
};

}  // namespace beeway::indexing
