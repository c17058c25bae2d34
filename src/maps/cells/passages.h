// What a grid has besides its cells: edges between neighbours, doors and links. They are few, so
// they live in hash tables, and a flag on the cell says when to look.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "beeway/grid.h"
#include "search/labels.h"

namespace beeway::cells {

inline constexpr std::uint32_t no_door = UINT32_MAX;

/// Whether each door, by its number, is open.
using DoorStates = std::vector<std::uint8_t>;

struct StoredEdge {
  Node from = 0;
  Node to = 0;
  double cost = 0;
  std::uint32_t door = no_door;
  bool wall = false;
  bool one_way = false;

  [[nodiscard]] bool is_solid(const DoorStates& doors) const {
    return wall || (door != no_door && doors[door] == 0);
  }
  /// What crossing it from `side` adds to a step.
  [[nodiscard]] double toll(Node side, const DoorStates& doors) const {
    return is_solid(doors) || (one_way && side != from) ? infinity : cost;
  }
};

struct StoredLink {
  Node from = 0;
  Node to = 0;
  double cost = 0;
};

class Passages {
 public:
  [[nodiscard]] bool has_edges() const { return !edges_.empty(); }
  [[nodiscard]] bool has_links() const { return !leaving_.empty(); }

  /// Null where the side is plain. The order of the two nodes does not matter.
  [[nodiscard]] const StoredEdge* edge(Node a, Node b) const;
  [[nodiscard]] std::span<const StoredLink> links_from(Node node) const;
  [[nodiscard]] std::span<const StoredLink> links_to(Node node) const;
  /// All of them, in an order that depends only on their ends.
  [[nodiscard]] std::vector<StoredEdge> edges() const;
  [[nodiscard]] std::vector<StoredLink> links() const;
  template <class Visit>
  void for_each_link(Visit visit) const {
    for (const auto& [node, links] : leaving_) {
      for (const StoredLink& link : links) visit(link);
    }
  }

  [[nodiscard]] const DoorStates& doors() const { return doors_; }
  [[nodiscard]] const std::vector<std::string>& door_names() const { return door_names_; }
  /// Throws Error for a name that no edge was ever given.
  [[nodiscard]] std::uint32_t door_number(std::string_view name) const;

  void set_edge(Node from, Node to, const GridEdge& edge);
  void set_link(Node from, Node to, double cost);
  std::uint32_t add_door(const std::string& name);
  void set_door(std::string_view name, bool open) { doors_[door_number(name)] = open ? 1 : 0; }

 private:
  using LinkTable = std::unordered_map<Node, std::vector<StoredLink>>;

  std::unordered_map<std::uint64_t, StoredEdge> edges_;
  LinkTable leaving_;
  LinkTable arriving_;
  std::map<std::string, std::uint32_t, std::less<>> door_numbers_;
  std::vector<std::string> door_names_;
  DoorStates doors_;
};

}  // namespace beeway::cells
