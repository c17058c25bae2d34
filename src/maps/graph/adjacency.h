// Arcs grouped by the node that they leave.
#pragma once

#include <cstdint>
#include <span>

#include "base/array.h"
#include "search/labels.h"

namespace beeway {

class Archive;

struct LooseArc {
  Node from;
  Node to;
  double weight;
};

/// Compressed rows in which arcs may come in any order, loop and repeat.
struct LooseRows {
  std::vector<std::uint32_t> first;
  std::vector<Node> head;
  std::vector<double> weight;
};

/// Compressed rows, each sorted by head, with no loops and no parallel arcs.
struct Adjacency {
  Array<std::uint32_t> first;  ///< The arcs of node n are first[n] up to first[n + 1].
  Array<Node> head;
  Array<double> weight;

  Adjacency() = default;
  explicit Adjacency(LooseRows rows);
  Adjacency(std::size_t nodes, std::span<const LooseArc> arcs);

  [[nodiscard]] std::size_t node_count() const { return first.size() - 1; }
  [[nodiscard]] Adjacency reversed() const;
  [[nodiscard]] bool is_symmetric() const;

  /// Calls `use(from, to, weight)` for every arc.
  template <class Use>
  void for_each_arc(Use use) const {
    for (Node from = 0; from < node_count(); ++from) {
      for (std::uint32_t arc = first[from]; arc < first[from + 1]; ++arc) {
        use(from, head[arc], weight[arc]);
      }
    }
  }

  /// The successors for `BestFirst`.
  [[nodiscard]] auto successors() const {
    return [this](Node node, auto&& step) {
      for (std::uint32_t arc = first[node], end = first[node + 1]; arc < end; ++arc) {
        step(head[arc], weight[arc], node);
      }
    };
  }

  /// The same for waves. Most rows are short, so a row is taken four arcs at a time, filled up
  /// with loops, and the loop's length is predictable.
  struct PaddedSuccessors {
    const std::uint32_t* first;
    const Node* head;
    const double* weight;

    [[gnu::always_inline]] void prefetch(Node node) const {
      __builtin_prefetch(head + first[node]);
      __builtin_prefetch(weight + first[node]);
    }

    template <class Step>
    [[gnu::always_inline]] void operator()(Node node, Step&& step) const {
      for (std::uint32_t arc = first[node], end = first[node + 1]; arc < end; arc += 4) {
#pragma GCC unroll 4
        for (std::uint32_t i = 0; i < 4; ++i) {
          const std::uint32_t taken = std::min(arc + i, end - 1);
          const Node real = -static_cast<Node>(arc + i < end);
          step(node ^ ((head[taken] ^ node) & real), weight[taken], node);
        }
      }
    }
  };
  [[nodiscard]] PaddedSuccessors padded_successors() const {
    return {first.data(), head.data(), weight.data()};
  }

  void archive(Archive& archive, std::size_t nodes);
};

}  // namespace beeway
