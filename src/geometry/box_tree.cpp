#include "geometry/box_tree.h"

#include "base/archive.h"

namespace beeway {

BoxTree::BoxTree(std::vector<Box> boxes) : size_(static_cast<std::uint32_t>(boxes.size())) {
  lay_out();
  boxes.resize(level_start_[levels_]);
  for (int level = 1; level < levels_; ++level) {
    for (std::uint32_t child = 0; child < level_size_[level - 1]; ++child) {
      boxes[level_start_[level] + child / fanout].add(boxes[level_start_[level - 1] + child]);
    }
  }
  boxes_ = std::move(boxes);
}

void BoxTree::lay_out() {
  levels_ = 0;
  for (std::size_t count = size_; count > 0; ++levels_) {
    const std::size_t groups = (count + fanout - 1) / fanout;
    level_size_[levels_] = static_cast<std::uint32_t>(count);
    level_start_[levels_ + 1] = level_start_[levels_] + groups * fanout;
    count = groups == 1 ? 0 : groups;
  }
}

void BoxTree::archive(Archive& archive) {
  archive("size", size_);
  archive("boxes", boxes_);
  if (!archive.opening()) return;
  lay_out();
  archive.require(boxes_.size() == level_start_[levels_], "boxes");
}

}  // namespace beeway
