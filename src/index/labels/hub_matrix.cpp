#include "index/labels/hub_matrix.h"

#include <algorithm>

#include "beeway/route.h"

namespace beeway::indexing {

void HubMatrix::clear() {
  for (const Bucket& bucket : buckets_) slots_[bucket.hub] = 0;
  buckets_.clear();
  entries_.clear();
  columns_ = 0;
}

void HubMatrix::add_destination(std::span<const HubCost> label) {
  for (const auto& [hub, cost] : label) {
    if (slots_[hub] == 0) {
      buckets_.push_back({hub});
      slots_[hub] = static_cast<std::uint32_t>(buckets_.size());
    }
    ++buckets_[slots_[hub] - 1].size;
    entries_.push_back({slots_[hub] - 1, columns_, cost});
  }
  ++columns_;
}

void HubMatrix::arrange() {
  least_.resize((columns_ + column_block - 1) / column_block * column_block);
  std::size_t in_rows = 0;
  std::size_t in_lists = 0;
  for (Bucket& bucket : buckets_) {
    // A list is filled from its end.
    bucket.first =
        has_row(bucket) ? std::exchange(in_rows, in_rows + least_.size()) : in_lists += bucket.size;
  }
  rows_.assign(in_rows, infinity);
  lists_.resize(in_lists);
  for (const Entry& entry : entries_) {
    Bucket& bucket = buckets_[entry.bucket];
    if (has_row(bucket)) {
      rows_[bucket.first + entry.column] = entry.cost;
    } else {
      lists_[--bucket.first] = entry;
    }
  }
}

std::span<const double> HubMatrix::costs_from(std::span<const HubCost> label) {
  chosen_.clear();
  for (const auto& [hub, cost] : label) {
    if (slots_[hub] == 0) continue;
    const Bucket& bucket = buckets_[slots_[hub] - 1];
    if (has_row(bucket)) chosen_.push_back({rows_.data() + bucket.first, cost});
  }
  kernels()->least_of_rows(chosen_, least_);
  for (const auto& [hub, cost] : label) {
    if (slots_[hub] == 0 || has_row(buckets_[slots_[hub] - 1])) continue;
    const Bucket& bucket = buckets_[slots_[hub] - 1];
    for (const Entry& entry : std::span{lists_}.subspan(bucket.first, bucket.size)) {
      least_[entry.column] = std::min(least_[entry.column], cost + entry.cost);
    }
  }
  return std::span{least_}.first(columns_);
}

}  // namespace beeway::indexing
