#include <array>

#include "beeway/route.h"

namespace beeway {

std::string_view to_string(Status status) {
  constexpr std::array<std::string_view, 6> names{
      "ok", "unreachable", "start_blocked", "goal_blocked", "budget_exceeded", "partial"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view to_string(Algorithm algorithm) {
  constexpr std::array<std::string_view, 4> names{"auto", "bfs", "dijkstra", "astar"};
  return names.at(static_cast<std::size_t>(algorithm));
}

}  // namespace beeway
