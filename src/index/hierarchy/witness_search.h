// Finds the shortcuts that removing one node calls for.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "index/hierarchy/overlay.h"
#include "search/labels.h"
#include "search/queues.h"

namespace beeway::indexing {

/// Two links of one node, to be joined.
struct Shortcut {
  Overlay::Link entry;
  Overlay::Link exit;
};

/// A way through the node needs a shortcut unless a witness, a way round that costs no more, is
/// found. Searches are cut short: a missed witness only costs a needless shortcut.
class alignas(64) WitnessSearch {
 public:
  /// `turns` numbers from 1 the nodes that are removed at once, and is 0 for the others.
  WitnessSearch(const Overlay& overlay, std::span<const std::uint32_t> turns);

  /// On a symmetric graph each shortcut is listed in one direction only.
  void find_shortcuts(Node node, std::vector<Shortcut>& shortcuts);

  /// The number of links looked at since the last call.
  std::uint64_t take_work();

 private:
  void search_round(Node node, const Overlay::Link& entry, std::span<const Overlay::Link> exits);

  const Overlay& overlay_;
  std::span<const std::uint32_t> turns_;
  Labels<double> labels_;
  HeapQueue<double> queue_;
  std::vector<Overlay::Link> exits_;
  std::vector<Overlay::Link> doubtful_;  // The exits for which no witness is known.
  std::uint64_t work_ = 0;
};

}  // namespace beeway::indexing
