#include "maps/graph/node_names.h"

#include <bit>
#include <charconv>

#include "base/archive.h"
#include "base/fail.h"
#include "beeway/graph.h"

namespace beeway {
namespace {

void check_node_count(std::size_t count) {
  if (count > Graph::max_nodes) {
    fail("{} nodes are more than the limit of {}", count, Graph::max_nodes);
  }
}

}  // namespace

NodeNames::NodeNames(std::size_t count, std::uint32_t first_number)
    : numbered_{true}, count_{static_cast<std::uint32_t>(count)}, first_number_{first_number} {
  check_node_count(count);
}

std::string NodeNames::name(Node node) const {
  return numbered_ ? std::to_string(std::uint64_t{first_number_} + node) : std::string{text(node)};
}

std::size_t NodeNames::slot_of(std::string_view name) const {
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(name)&mask;
  while (table_[slot] != no_node && text(table_[slot]) != name) slot = (slot + 1) & mask;
  return slot;
}

std::optional<Node> NodeNames::find(std::string_view name) const {
  if (!numbered_) {
    const Node node = table_[slot_of(name)];
    return node == no_node ? std::nullopt : std::optional{node};
  }
  std::uint64_t number = 0;
  const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (problem != std::errc{} || end != name.data() + name.size()) return std::nullopt;
  if (number - first_number_ >= count_) return std::nullopt;
  return static_cast<Node>(number - first_number_);
}

Node NodeNames::intern(std::string_view name) {
  if (const auto known = find(name)) return *known;
  if (numbered_) fail("the nodes are numbered, and none is \"{}\"", name);
  check_node_count(size() + 1);
  if (characters_.size() + name.size() >= no_node) fail("the names pass the limit of 4 GiB");
  const auto node = static_cast<Node>(size());
  table_[slot_of(name)] = node;
  characters_ += name;
  ends_.push_back(static_cast<std::uint32_t>(characters_.size()));
  if (2 * size() > table_.size()) rebuild_table();
  return node;
}

void NodeNames::rebuild_table() {
  table_.assign(std::bit_ceil(2 * size() + 8), no_node);
  for (Node node = 0; node < size(); ++node) table_[slot_of(text(node))] = node;
}

void NodeNames::archive(Archive& archive) {
  archive("numbered", numbered_);
  if (numbered_) {
    archive("count", count_);
    archive("first_number", first_number_);
    archive.require(count_ <= Graph::max_nodes, "count");
    return;
  }
  archive("text", characters_);
  archive("offsets", ends_);
  if (!archive.opening()) return;
  archive.require_offsets(ends_, ends_.size() - 1, characters_.size(), "offsets");
  rebuild_table();
}

}  // namespace beeway
