#include "index/labels/hub_labels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "base/large_vector.h"
#include "beeway/route.h"
#include "index/hierarchy/chunks.h"

namespace beeway::indexing {
namespace {

struct LabelEntry {
  Rank hub;
  std::uint16_t exit;
  double cost;
};

// Labels the hierarchy from the top down. A node's label is the union of those that its arcs lead
// to, less each hub for which a higher one serves as well.
template <class Cost>
class Labelling {
 public:
  Labelling(const Hierarchy& hierarchy, AllowedHubs allowed, std::size_t memory, unsigned threads)
      : hierarchy_{hierarchy},
        allowed_{allowed},
        room_{std::min<std::size_t>(memory / (sizeof(Cost) + 6), no_node)},
        threads_{threads},
        workers_(thread_count(threads)) {
    // Pages that stay untouched cost nothing, while growing would hold two copies at once.
    const std::size_t likely = std::min(room_, 256 * hierarchy.first.size()) + HubLabels::overrun;
    hubs_ = large_room<Rank>(likely);
    costs_ = large_room<Cost>(likely);
    exits_ = large_room<std::uint16_t>(likely);
  }

  // Gives nothing if a cost does not fit its type.
  std::optional<HubLabels> run(const Progress& progress) {
    for (std::size_t level = 1; level < hierarchy_.levels.size() && !full_; ++level) {
      while (ranks_ < hierarchy_.levels[level] && !full_) {
        if (progress) {
          progress("labelling",
                   std::max(static_cast<double>(ranks_) / static_cast<double>(hierarchy_.size()),
                            static_cast<double>(hubs_.size()) / static_cast<double>(room_ + 1)));
        }
        if (!label_batch(std::min<Rank>(hierarchy_.levels[level] - ranks_, 4096))) return {};
      }
    }
    hubs_.resize(hubs_.size() + HubLabels::overrun);
    costs_.resize(hubs_.size());
    exits_.resize(hubs_.size());
    HubLabels labels;
    labels.ranks = ranks_;
    labels.first = std::move(first_);
    labels.hubs = std::move(hubs_);
    labels.exits = std::move(exits_);
    if constexpr (std::is_integral_v<Cost>) {
      labels.whole_costs = std::move(costs_);
    } else {
      labels.real_costs = std::move(costs_);
    }
    return labels;
  }

 private:
  struct alignas(64) Worker {
    std::vector<double> costs;  // By hub; infinite between labels.
    std::vector<std::uint16_t> exits;
    std::vector<Rank> candidates;
  };

  bool label_batch(Rank count) {
    const int directions = hierarchy_.directions();
    batch_.resize(std::max<std::size_t>(batch_.size(), std::size_t{count} * directions));
    for_chunks(count, threads_, [&](unsigned worker, Rank i) {
      for (int direction = 0; direction < directions; ++direction) {
        label(direction, ranks_ + i, workers_[worker], batch_[hierarchy_.row(direction, i)]);
      }
    });
    for (Rank i = 0; i < count && !full_; ++i) {
      if (!append(std::span{batch_}.subspan(hierarchy_.row(0, i), directions))) return false;
    }
    return true;
  }

  bool append(std::span<const std::vector<LabelEntry>> labels) {
    std::size_t entries = hubs_.size() + first_.size();
    for (const auto& label : labels) entries += label.size();
    const std::size_t degree = hierarchy_.first[hierarchy_.row(0, ranks_ + 1)] -
                               hierarchy_.first[hierarchy_.row(0, ranks_)];
    full_ = entries > room_ || degree > std::numeric_limits<std::uint16_t>::max();
    if (full_) return true;
    for (const auto& label : labels) {
      for (const LabelEntry& entry : label) {
        if (std::is_integral_v<Cost> && entry.cost >= 0x1p31) return false;
        hubs_.push_back(entry.hub);
        costs_.push_back(static_cast<Cost>(entry.cost));
        exits_.push_back(entry.exit);
      }
      first_.push_back(static_cast<std::uint32_t>(hubs_.size()));
    }
    ++ranks_;
    return true;
  }

  void label(int direction, Rank rank, Worker& worker, std::vector<LabelEntry>& label) const {
    gather_candidates(direction, rank, worker);
    label.clear();
    const auto consider = [&](Rank hub) {
      if (is_covered(1 - direction, hub, worker.costs.data())) return;
      label.push_back({hub, worker.exits[hub], worker.costs[hub]});
    };
    if (allowed_.empty()) {
      std::ranges::for_each(worker.candidates, consider);
    } else {
      for (const Node node : allowed_[hierarchy_.nodes[rank]]) {
        if (const Rank hub = hierarchy_.ranks[node]; hub < ranks_ && worker.costs[hub] < infinity)
          consider(hub);
      }
    }
    for (const Rank hub : worker.candidates) worker.costs[hub] = infinity;
    std::ranges::sort(label, {}, &LabelEntry::hub);
    label.push_back({rank, 0, 0});
  }

  void gather_candidates(int direction, Rank rank, Worker& worker) const {
    worker.costs.resize(ranks_, infinity);
    worker.exits.resize(ranks_);
    worker.candidates.clear();
    const auto [first, last] = hierarchy_.arcs(direction, rank);
    for (ArcId arc = first; arc < last; ++arc) {
      const std::size_t row = hierarchy_.row(direction, hierarchy_.uppers[arc]);
      for (std::uint32_t entry = first_[row]; entry < first_[row + 1]; ++entry) {
        const Rank hub = hubs_[entry];
        const double cost = hierarchy_.weights[arc] + costs_[entry];
        if (cost >= worker.costs[hub]) continue;
        if (worker.costs[hub] == infinity) worker.candidates.push_back(hub);
        worker.costs[hub] = cost;
        worker.exits[hub] = static_cast<std::uint16_t>(arc - first);
      }
    }
  }

  // Whether a route through one of the hub's own hubs reaches it as cheaply. The nearest of those
  // come last in its label, and are the likeliest to.
  bool is_covered(int direction, Rank hub, const double* costs) const {
    const std::size_t row = hierarchy_.row(direction, hub);
    const double direct = costs[hub] * tie_;
    for (std::uint32_t entry = first_[row + 1] - 1; entry-- > first_[row];) {
      if (costs[hubs_[entry]] + costs_[entry] <= direct) return true;
    }
    return false;
  }

  const Hierarchy& hierarchy_;
  AllowedHubs allowed_;
  double tie_ = tie_factor(hierarchy_.weights);
  std::size_t room_;  // In entries.
  unsigned threads_;
  std::vector<Worker> workers_;
  std::vector<std::vector<LabelEntry>> batch_;
  Rank ranks_ = 0;
  bool full_ = false;
  std::vector<std::uint32_t> first_{0};
  std::vector<Rank> hubs_;
  std::vector<Cost> costs_;
  std::vector<std::uint16_t> exits_;
};

}  // namespace

HubLabels label_hubs(const Hierarchy& hierarchy, AllowedHubs allowed, std::size_t memory,
                     unsigned threads, const Progress& progress) {
  if (are_whole(hierarchy.weights)) {
    auto labels = Labelling<std::uint32_t>{hierarchy, allowed, memory, threads}.run(progress);
    if (labels) return std::move(*labels);
  }
  return Labelling<double>{hierarchy, allowed, memory, threads}.run(progress).value_or(HubLabels{});
}

std::size_t HubLabels::bytes() const {
  return first.bytes() + hubs.bytes() + whole_costs.bytes() + real_costs.bytes() + exits.bytes() +
         parts.bytes() + part_hubs.bytes();
}

// The entries are most of a file, so they are not checked here: queries are safe with any values.
void HubLabels::archive(Archive& archive) {
  archive("ranks", ranks);
  archive("first", first);
  archive("hubs", hubs);
  archive("whole_costs", whole_costs);
  archive("real_costs", real_costs);
  archive("exits", exits);
  archive("parts", parts);
  archive("part_hubs", part_hubs);
  if (!archive.opening()) return;
  const std::size_t costs = real_costs.empty() ? whole_costs.size() : real_costs.size();
  archive.require(costs == costed_hubs().size() && exits.size() == hubs.size() &&
                      std::min(costs, hubs.size()) >= overrun,
                  "hubs");
  archive.require_offsets(first, first.size() - 1, exits.size() - overrun, "first");
  const auto is_inside = [end = static_cast<std::uint32_t>(costs - overrun)](EntryRange part) {
    return (part.first <= part.last) & (part.last <= end);
  };
  archive.require_all(parts, is_inside, "parts");
}

}  // namespace beeway::indexing
