#include "maps/cells/passages.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"

namespace beeway::cells {
namespace {

std::uint64_t side_key(Node a, Node b) {
  return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

constexpr auto by_ends = [](const auto& a, const auto& b) {
  return std::pair{a.from, a.to} < std::pair{b.from, b.to};
};

}  // namespace

const StoredEdge* Passages::edge(Node a, Node b) const {
  const auto found = edges_.find(side_key(a, b));
  return found == edges_.end() ? nullptr : &found->second;
}

std::span<const StoredLink> Passages::links_from(Node node) const {
  const auto found = leaving_.find(node);
  return found == leaving_.end() ? std::span<const StoredLink>{} : found->second;
}

std::span<const StoredLink> Passages::links_to(Node node) const {
  const auto found = arriving_.find(node);
  return found == arriving_.end() ? std::span<const StoredLink>{} : found->second;
}

std::vector<StoredEdge> Passages::edges() const {
  std::vector<StoredEdge> all;
  all.reserve(edges_.size());
  for (const auto& [key, edge] : edges_) all.push_back(edge);
  std::sort(all.begin(), all.end(), by_ends);
  return all;
}

std::vector<StoredLink> Passages::links() const {
  std::vector<StoredLink> all;
  for_each_link([&](const StoredLink& link) { all.push_back(link); });
  std::sort(all.begin(), all.end(), by_ends);
  return all;
}

std::uint32_t Passages::door_number(std::string_view name) const {
  const auto found = door_numbers_.find(name);
  if (found == door_numbers_.end()) fail("the map has no door called \"{}\"", name);
  return found->second;
}

std::uint32_t Passages::add_door(const std::string& name) {
  const auto [entry, is_new] = door_numbers_.emplace(name, doors_.size());
  if (is_new) {
    door_names_.push_back(name);
    doors_.push_back(0);
  }
  return entry->second;
}

void Passages::set_edge(Node from, Node to, const GridEdge& edge) {
  if (edge == GridEdge{}) {
    edges_.erase(side_key(from, to));
    return;
  }
  const std::uint32_t door = edge.door.empty() ? no_door : add_door(edge.door);
  edges_[side_key(from, to)] = {from, to, edge.cost, door, edge.wall, edge.one_way};
}

void Passages::set_link(Node from, Node to, double cost) {
  // Lists stay sorted, so that equal maps choose equal routes however they were built.
  const auto update = [link = StoredLink{from, to, cost}](LinkTable& table, Node node) {
    std::vector<StoredLink>& links = table[node];
    const auto [first, last] = std::equal_range(links.begin(), links.end(), link, by_ends);
    const auto place = links.erase(first, last);
    if (link.cost < infinity) links.insert(place, link);
    if (links.empty()) table.erase(node);
  };
  update(leaving_, from);
  update(arriving_, to);
}

}  // namespace beeway::cells
