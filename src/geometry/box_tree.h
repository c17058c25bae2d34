#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/archive.h"
#include "geometry/vectors.h"

namespace beeway {

/// A packed tree over boxes, which should come in an order that keeps neighbours together.
template <class Box>
class BoxTreeOf {
 public:
  BoxTreeOf() = default;
  explicit BoxTreeOf(std::vector<Box> boxes) : size_(static_cast<std::uint32_t>(boxes.size())) {
    lay_out();
    boxes.resize(level_start_[levels_]);
    for (int level = 1; level < levels_; ++level) {
      for (std::uint32_t child = 0; child < level_size_[level - 1]; ++child) {
        boxes[level_start_[level] + child / fanout].add(boxes[level_start_[level - 1] + child]);
      }
    }
    boxes_ = std::move(boxes);
  }

  std::size_t size() const { return size_; }

  /// Calls `visit(index)` for each box that meets `window`, in order, until it returns false.
  /// The visitor may shrink the window as it goes.
  template <class Visit>
  void search(const Box& window, Visit visit) const {
    if (size_ > 0) search_group(levels_ - 1, 0, window, visit);
  }

  void archive(Archive& archive) {
    archive("size", size_);
    archive("boxes", boxes_);
    if (!archive.opening()) return;
    lay_out();
    archive.require(boxes_.size() == level_start_[levels_], "boxes");
  }

 private:
  static constexpr std::uint32_t fanout = 4;

  void lay_out() {
    levels_ = 0;
    for (std::size_t count = size_; count > 0; ++levels_) {
      const std::size_t groups = (count + fanout - 1) / fanout;
      level_size_[levels_] = static_cast<std::uint32_t>(count);
      level_start_[levels_ + 1] = level_start_[levels_] + groups * fanout;
      count = groups == 1 ? 0 : groups;
    }
  }

  template <class Visit>
  bool search_group(int level, std::uint32_t first, const Box& window, Visit& visit) const {
    // Gathering the four answers first leaves one branch to mispredict, not four.
    const Box* group = &boxes_[level_start_[level] + first];
    unsigned met = 0;
    for (std::uint32_t i = 0; i < fanout; ++i) met |= unsigned{group[i].meets(window)} << i;
    for (; met != 0; met &= met - 1) {
      const std::uint32_t index = first + std::countr_zero(met);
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

using BoxTree = BoxTreeOf<Box>;

}  // namespace beeway
