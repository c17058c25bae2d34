// Many-to-many costs from hub labels.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "index/kernels.h"
#include "index/labels/hub_search.h"

namespace beeway::indexing {

/// The destinations' labels, turned round to list the destinations of each hub. A hub that many
/// of them share has a full row of costs, which vectors take far faster than a list.
class HubMatrix {
 public:
  explicit HubMatrix(std::size_t hubs) : slots_{hubs} {}

  void clear();
  void add_destination(std::span<const HubCost> label);
  /// Call it once, between the last destination and the first origin.
  void arrange();
  /// The cost to each destination, valid until the next call.
  std::span<const double> costs_from(std::span<const HubCost> label);

 private:
  struct Entry {
    std::uint32_t bucket;
    std::uint32_t column;
    double cost;
  };
  struct Bucket {
    Rank hub;
    std::uint32_t size = 0;
    std::size_t first = 0;  // In `rows_` or in `lists_`.
  };

  [[nodiscard]] bool has_row(const Bucket& bucket) const {
    return bucket.size >= least_.size() / 16;
  }

  ZeroedArray<std::uint32_t> slots_;  // By hub: its bucket's number plus 1, or 0.
  std::uint32_t columns_ = 0;
  std::vector<Bucket> buckets_;
  std::vector<Entry> entries_;
  std::vector<Entry> lists_;
  std::vector<double> rows_;
  std::vector<OffsetRow> chosen_;
  std::vector<double> least_;
};

}  // namespace beeway::indexing
