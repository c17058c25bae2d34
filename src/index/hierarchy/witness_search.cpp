#include "index/hierarchy/witness_search.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "search/best_first.h"

namespace beeway::indexing {

WitnessSearch::WitnessSearch(const Overlay& overlay, std::span<const std::uint32_t> turns)
    : overlay_{overlay}, turns_{turns}, labels_{turns.size()} {}

std::uint64_t WitnessSearch::take_work() { return std::exchange(work_, 0); }

void WitnessSearch::find_shortcuts(Node node, std::vector<Shortcut>& shortcuts) {
  shortcuts.clear();
  exits_ = overlay_.links(forward, node);
  std::ranges::sort(exits_, {},
                    [](const auto& link) { return std::pair{link.weight, link.other}; });
  const auto& entries = overlay_.symmetric ? exits_ : overlay_.links(backward, node);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Overlay::Link& entry = entries[i];
    const std::size_t count = overlay_.symmetric ? i : exits_.size();
    if (count == 0) continue;
    search_round(node, entry, std::span{exits_}.first(count));
    for (const Overlay::Link& exit : doubtful_) shortcuts.push_back({entry, exit});
  }
}

void WitnessSearch::search_round(Node node, const Overlay::Link& entry,
                                 std::span<const Overlay::Link> exits) {
  constexpr std::uint64_t most_work = 4000;
  const auto witnessed = [&](const Overlay::Link& exit) {
    return labels_.has(exit.other) &&
           labels_.cost(exit.other) <= (entry.weight + exit.weight) * overlay_.tie;
  };
  const double dearest = (entry.weight + exits.back().weight) * overlay_.tie;
  // Two nodes removed at once must not each be the other's witness. A toll on the one whose turn
  // is earlier lets it serve only where it is strictly cheaper.
  const double toll = dearest * 0x1p-40 + std::numeric_limits<double>::min();
  const std::uint64_t allowed = work_ + most_work;
  doubtful_.assign(exits.begin(), exits.end());

  BestFirst search{labels_, queue_};
  search.set_budget(dearest);
  search.start(entry.other);
  search.run(
      [&](Node at, auto&& step) {
        const double extra = turns_[at] != 0 && turns_[at] < turns_[node] ? toll : 0;
        const Overlay::Links& links = overlay_.links(forward, at);
        if (links.size() > most_work) return;
        work_ += links.size() + 8;
        for (const Overlay::Link& link : links) step(link.other, link.weight + extra, at);
      },
      [&](Node at, double cost) {
        if (at == node) return Next::skip;
        while (!doubtful_.empty() && witnessed(doubtful_.back())) doubtful_.pop_back();
        const bool over = doubtful_.empty() || cost > entry.weight + doubtful_.back().weight;
        return over || work_ > allowed ? Next::stop : Next::expand;
      });
  work_ += exits.size();
  std::erase_if(doubtful_, witnessed);
}

}  // namespace beeway::indexing
