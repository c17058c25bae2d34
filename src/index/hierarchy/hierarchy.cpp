#include "index/hierarchy/hierarchy.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace beeway::indexing {
namespace {

// Within a level, nodes of one degree lie together, which suits a sweep.
std::vector<Node> nodes_from_the_top(const Overlay& overlay) {
  std::vector<std::pair<std::uint64_t, Node>> keys;
  for (Node node = 0; node < overlay.levels.size(); ++node) {
    const std::uint64_t depth = ~overlay.levels[node];
    keys.emplace_back(depth << 32 | overlay.links(backward, node).size(), node);
  }
  std::ranges::sort(keys);
  std::vector<Node> nodes;
  nodes.reserve(keys.size());
  for (const auto& key : keys) nodes.push_back(key.second);
  return nodes;
}

void append_nodes(std::span<const Bypass> bypasses, BypassId id, std::vector<Node>& nodes) {
  const Bypass& bypass = bypasses[id / 2];
  if (bypass.count == 0) return;
  const bool reversed = id % 2 == 1;
  append_nodes(bypasses, reversed ? bypass.after ^ 1 : bypass.before, nodes);
  nodes.push_back(bypass.middle);
  append_nodes(bypasses, reversed ? bypass.before ^ 1 : bypass.after, nodes);
}

// Bypasses of fewer nodes than this list them: as many as a modest amount of memory holds.
std::uint32_t run_limit(std::span<const Bypass> bypasses) {
  std::array<std::uint64_t, 33> totals{};
  for (const Bypass& bypass : bypasses) totals[std::bit_width(bypass.count)] += bypass.count;
  std::partial_sum(totals.begin(), totals.end(), totals.begin());
  const std::uint64_t room = std::min<std::uint64_t>(5 * bypasses.size() + (1 << 18), no_node);
  const auto width = std::ranges::upper_bound(totals, room) - totals.begin() - 1;
  return 1U << std::min<std::ptrdiff_t>(width, 10);
}

// Keeps the bypasses that arcs need. Each is made of earlier ones, and stays so.
void keep_bypasses(std::span<const Bypass> all, Hierarchy& hierarchy) {
  const std::uint32_t limit = run_limit(all);
  std::vector<BypassId> kept_ids(all.size());
  for (const BypassId id : hierarchy.passes) kept_ids[id / 2] = 1;
  for (std::size_t i = all.size(); i-- > 0;) {
    if (kept_ids[i] == 0 || all[i].count < limit) continue;
    kept_ids[all[i].before / 2] = kept_ids[all[i].after / 2] = 1;
  }
  const auto renumbered = [&](BypassId id) { return kept_ids[id / 2] + id % 2; };
  std::vector<Bypass> kept;
  std::vector<Node> runs;
  for (BypassId i = 0; i < all.size(); ++i) {
    if (kept_ids[i] == 0 && i > 0) continue;
    kept_ids[i] = static_cast<BypassId>(2 * kept.size());
    const auto [count, middle, before, after] = all[i];
    if (count >= limit) {
      kept.push_back({count, middle, renumbered(before), renumbered(after)});
    } else {
      kept.push_back({count, no_node, static_cast<std::uint32_t>(runs.size()), 0});
      append_nodes(all, 2 * i, runs);
    }
  }
  for (BypassId& id : hierarchy.passes.edit()) id = renumbered(id);
  hierarchy.bypasses = std::move(kept);
  hierarchy.runs = std::move(runs);
}

}  // namespace

Hierarchy::Hierarchy(Overlay overlay)
    : symmetric{overlay.symmetric},
      ranks(overlay.levels.size(), 0),
      nodes{nodes_from_the_top(overlay)} {
  std::vector<Rank> level_starts;
  for (Rank rank = 0; rank < size(); ++rank) {
    ranks.edit()[nodes[rank]] = rank;
    if (rank == 0 || overlay.levels[nodes[rank]] != overlay.levels[nodes[rank - 1]]) {
      level_starts.push_back(rank);
    }
  }
  level_starts.push_back(static_cast<Rank>(size()));
  levels = std::move(level_starts);

  std::vector<ArcId> row_starts{0};
  std::vector<Rank> arc_uppers;
  std::vector<double> arc_weights;
  std::vector<BypassId> arc_passes;
  for (const Node node : nodes) {
    for (int direction = 0; direction < directions(); ++direction) {
      Overlay::Links& links = overlay.links(direction, node);
      std::ranges::sort(links, {}, [&](const auto& link) { return ranks[link.other]; });
      for (const auto& link : links) {
        arc_uppers.push_back(ranks[link.other]);
        arc_weights.push_back(link.weight);
        arc_passes.push_back(link.bypass);
      }
      row_starts.push_back(static_cast<ArcId>(arc_uppers.size()));
    }
  }
  first = std::move(row_starts);
  uppers = std::move(arc_uppers);
  weights = std::move(arc_weights);
  passes = std::move(arc_passes);
  keep_bypasses(overlay.bypasses, *this);
}

Node Hierarchy::beside_lower(ArcId arc) const {
  Node beside = nodes[uppers[arc]];
  for (BypassId id = passes[arc]; bypasses[id / 2].count > 0;) {
    const auto [count, middle, before, after] = bypasses[id / 2];
    if (middle == no_node) return runs[id % 2 == 0 ? before : before + count - 1];
    beside = middle;
    id = id % 2 == 0 ? before : after ^ 1;
  }
  return beside;
}

std::size_t Hierarchy::bytes() const {
  return ranks.bytes() + nodes.bytes() + levels.bytes() + first.bytes() + uppers.bytes() +
         weights.bytes() + passes.bytes() + bypasses.bytes() + runs.bytes();
}

// Bypasses are checked as they are unpacked, since checking them here would take too long.
void Hierarchy::archive(Archive& archive) {
  archive("symmetric", symmetric);
  archive("ranks", ranks);
  archive("nodes", nodes);
  archive("levels", levels);
  archive("first", first);
  archive("uppers", uppers);
  archive("weights", weights);
  archive("passes", passes);
  archive("bypasses", bypasses);
  archive("runs", runs);
  if (!archive.opening()) return;
  archive.require(ranks.size() == size() && size() < no_node, "ranks");
  archive.require_below(ranks, size(), "ranks");
  bool inverse = true;
  for (Node node = 0; node < size(); ++node) inverse &= nodes[ranks[node]] == node;
  archive.require(inverse, "nodes");
  archive.require_below(runs, size(), "runs");
  archive.require_offsets(levels, levels.size() - 1, size(), "levels");
  archive.require_offsets(first, size() * directions(), uppers.size(), "first");
  archive.require(passes.size() == uppers.size(), "passes");
  bool climbs = true;
  for (Rank rank = 0; rank < size(); ++rank) {
    const ArcId last = first[row(0, rank + 1)];
    for (ArcId arc = first[row(0, rank)]; arc < last; ++arc) climbs &= uppers[arc] < rank;
  }
  archive.require(climbs, "uppers");
}

}  // namespace beeway::indexing
