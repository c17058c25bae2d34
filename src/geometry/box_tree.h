#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/array.h"
#include "geometry/vectors.h"

namespace beeway {

class Archive;

/// A packed tree over boxes, which should come in an order that keeps neighbours together.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::vector<Box> boxes);

  std::size_t size() const { return size_; }

  /// Calls `visit(index)` for each box that meets `window`, in order, until it returns false.
  /// The visitor may shrink the window as it goes.
  template <class Visit>
  void search(const Box& window, Visit visit) const {
    if (size_ > 0) search_group(levels_ - 1, 0, window, visit);
  }

  void archive(Archive& archive);

 private:
  static constexpr std::uint32_t fanout = 4;

  void lay_out();

  template <class Visit>
  bool search_group(int level, std::uint32_t first, const Box& window, Visit& visit) const {
    for (std::uint32_t index = first; index < first + fanout; ++index) {
      if (!boxes_[level_start_[level] + index].meets(window)) continue;
      if (index >= level_size_[level]) break;
      if (!(level == 0 ? visit(index) : search_group(level - 1, index * fanout, window, visit))) {
        return false;
      }
    }
    return true;
  }

  std::uint32_t size_ = 0;
  Array<Box> boxes_;  // Leaves first; each level is padded with empty boxes to whole groups.
  int levels_ = 0;
  std::array<std::size_t, 18> level_start_{};
  std::array<std::uint32_t, 18> level_size_{};
};

}  // namespace beeway
