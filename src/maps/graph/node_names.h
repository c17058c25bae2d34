// The names of a graph's nodes, in both directions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/labels.h"

namespace beeway {

class Archive;

/// Either texts, or consecutive numbers, which take no memory.
class NodeNames {
 public:
  NodeNames() = default;
  NodeNames(std::size_t count, std::uint32_t first_number);

  [[nodiscard]] std::size_t size() const { return numbered_ ? count_ : ends_.size() - 1; }
  [[nodiscard]] std::string name(Node node) const;
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;
  /// The node of that name. Among texts a new name is added; among numbers it is an Error.
  Node intern(std::string_view name);

  void archive(Archive& archive);

 private:
  [[nodiscard]] std::string_view text(Node node) const {
    return {characters_.data() + ends_[node], characters_.data() + ends_[node + 1]};
  }
  [[nodiscard]] std::size_t slot_of(std::string_view name) const;
  void rebuild_table();

  bool numbered_ = false;
  std::uint32_t count_ = 0;
  std::uint32_t first_number_ = 0;
  std::string characters_;
  std::vector<std::uint32_t> ends_{0};
  std::vector<Node> table_ = std::vector<Node>(8, no_node);  // Open addressing, at most half full.
};

}  // namespace beeway
