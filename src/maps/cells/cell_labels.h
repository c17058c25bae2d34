// The labels of a search on a grid.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/zeroed_array.h"
#include "maps/cells/lattice.h"

namespace beeway::cells {

/// The index may lie outside the array.
template <class Item>
void prefetch_item(const Item* items, std::int64_t index) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(items) + index * sizeof(Item);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// A cell's neighbours are all tested at each visit, so its cost is one word that needs no stamp:
/// its *rank*, which is 0 for no label, larger for a better one, and odd once it is closed. The
/// labels that a search set are listed, to be zeroed before the next.
///
/// Labels can slide over the map. Every search that stays near its start then uses the same
/// memory, which is why a short query on a huge map finds it in the cache.
class CellLabels {
 public:
  using Cost = double;
  using Link = Node;
  using Rank = std::uint64_t;

  static Rank rank_of(double cost) { return ~std::bit_cast<Rank>(cost) << 1; }
  static double cost_of(Rank rank) { return std::bit_cast<double>(~rank >> 1); }

  explicit CellLabels(std::size_t nodes = 0)
      : ranks_{nodes}, links_{nodes}, touched_{std::bit_ceil(nodes / 8)} {}

  void clear() {
    if (are_many()) {
      std::fill_n(ranks_.data(), size(), 0);
    } else {
      for (std::size_t i = 0; i < touched_count_; ++i) ranks_[touched_[i]] = 0;
    }
    touched_count_ = 0;
  }
  /// Only nodes less than half the map from `centre` can then be labelled.
  void centre_on(Node centre) { shift_ = static_cast<Node>(size() / 2) - centre; }
  void cover_map() { shift_ = 0; }

  [[nodiscard]] std::size_t size() const { return ranks_.size(); }
  /// Whether this search has set about an eighth of them, or more.
  [[nodiscard]] bool are_many() const { return touched_count_ > touched_.size(); }
  [[nodiscard]] bool has(Node node) const { return ranks_[node + shift_] != 0; }
  [[nodiscard]] bool is_open(Node node) const { return ranks_[node + shift_] % 2 == 0; }
  [[nodiscard]] double cost(Node node) const { return cost_of(ranks_[node + shift_]); }
  [[nodiscard]] Node link(Node node) const { return links_[node + shift_]; }

  void open(Node node, double cost, Node link) {
    ranks_[node + shift_] = rank_of(cost);
    Writer{*this}.link(node, link);
  }
  void close(Node node) { ranks_[node + shift_] |= 1; }

  /// The ranks of a node's neighbours lie round its own.
  [[nodiscard]] const Rank* rank(Node node) const { return &ranks_[node + shift_]; }

  /// For setting many labels in a loop, with everything at hand in registers.
  class Writer {
   public:
    explicit Writer(CellLabels& labels)
        : labels_{labels},
          ranks_{labels.ranks_.data()},
          links_{labels.links_.data()},
          touched_{labels.touched_.data()},
          mask_{labels.touched_.size() - 1},
          count_{labels.touched_count_},
          shift_{labels.shift_} {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { labels_.touched_count_ = count_; }

    [[nodiscard]] Rank& rank(Node node) const { return ranks_[node + shift_]; }
    /// Completes a label whose rank has been raised.
    void link(Node node, Node link) {
      touched_[count_++ & mask_] = node + shift_;
      links_[node + shift_] = link;
    }

   private:
    CellLabels& labels_;
    Rank* ranks_;
    Node* links_;
    Node* touched_;
    std::size_t mask_;
    std::size_t count_;
    Node shift_;
  };

 private:
  ZeroedArray<Rank> ranks_;
  ZeroedArray<Node> links_;
  ZeroedArray<Node> touched_;
  std::size_t touched_count_ = 0;
  Node shift_ = 0;  // Modulo 2^32.
};

}  // namespace beeway::cells
