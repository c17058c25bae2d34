// Labels of a grid's connected parts.
#pragma once

#include <cstdint>
#include <vector>

#include "search/labels.h"

namespace beeway::cells {

class CellStore;

/// Edits only ever join parts, so cells of different parts have no route between them, while
/// cells of one part may since have been cut apart.
class Parts {
 public:
  /// Knows nothing, so that any two cells may connect.
  Parts() = default;
  explicit Parts(const CellStore& store);

  /// The number of parts when they were labelled.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::uint32_t part_of(Node node) const {
    return label_of_.empty() ? 0 : root(label_of_[node]);
  }
  [[nodiscard]] bool may_connect(Node a, Node b) const { return part_of(a) == part_of(b); }

  /// Joins an open cell to all that it can step or jump to or from.
  void connect(const CellStore& store, Node node);

 private:
  using Label = std::uint32_t;

  [[nodiscard]] Label root(Label label) const {
    while (parent_[label] != label) label = parent_[label];
    return label;
  }
  Label add_label();
  void unite(Label a, Label b);
  void flatten();

  std::vector<Label> label_of_;  // 0 for a cell that has never been open.
  std::vector<Label> parent_;    // A forest united by rank, since readers may not shorten paths.
  std::vector<std::uint8_t> rank_;
  std::size_t count_ = 0;
};

}  // namespace beeway::cells
