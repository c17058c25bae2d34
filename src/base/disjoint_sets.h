// Union-find, for the connected parts of any map.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace beeway {

/// Each set is named by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(size) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  struct Numbering {
    std::vector<std::uint32_t> set_of;
    std::uint32_t count = 0;
  };

  /// Numbers the sets from 0, in the order of their least members.
  [[nodiscard]] Numbering number() && {
    std::uint32_t count = 0;
    for (std::uint32_t item = 0; item < parent_.size(); ++item) {
      parent_[item] = parent_[item] == item ? count++ : parent_[parent_[item]];
    }
    return {std::move(parent_), count};
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace beeway
