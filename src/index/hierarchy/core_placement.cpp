#include "index/hierarchy/core_placement.h"

#include <algorithm>
#include <ranges>

#include "beeway/route.h"
#include "index/hierarchy/core_cover.h"
#include "index/hierarchy/core_order.h"

namespace beeway::indexing {
namespace {

// Any two nodes share a hub in whose trees both lie on a shortest route between them. So links
// that climb each tree, at its costs, are all that the hierarchy needs.
class TreeClimber {
 public:
  TreeClimber(Overlay& overlay, const CoreCover& cover)
      : overlay_{overlay}, cover_{cover}, costs_(cover.size(), infinity), exits_(cover.size()) {
    for (auto& lists : links_) lists.resize(cover.size());
  }

  void link(const RouteTree& tree) {
    costs_[tree.branches.front().node] = 0;
    for (const auto& [node, parent, which] : tree.branches | std::views::drop(1)) {
      const Node before = tree.branches[parent].node;
      const Overlay::Link& down = cover_.links(tree.direction, before)[which];
      const double cost = costs_[before] + down.weight;
      Overlay::Links& links = links_[cover_.directions() - 1 - tree.direction][node];
      const auto serves = std::ranges::find_if(links, [&](const Overlay::Link& up) {
        return costs_[up.other] + up.weight <= cost * overlay_.tie;
      });
      exits_[node] = serves != links.end()
                         ? *serves
                         : climb(node, {before, down.bypass ^ 1, down.weight}, links);
      costs_[node] = cost;
    }
    for (const RouteTree::Branch& branch : tree.branches) costs_[branch.node] = infinity;
  }

  void place_all() {
    for (const Node hub : cover_.hubs() | std::views::reverse) {
      const Node node = overlay_.core[hub];
      for (int direction = 0; direction < cover_.directions(); ++direction) {
        for (Overlay::Link& link : links_[direction][hub]) link.other = overlay_.core[link.other];
        overlay_.links(direction, node) = std::move(links_[direction][hub]);
      }
      overlay_.place(node);
    }
    overlay_.core.clear();
  }

 private:
  // Extends a first step toward the root until it reaches a node above its own.
  Overlay::Link climb(Node node, Overlay::Link step, Overlay::Links& links) {
    Node end = step.other;
    double weight = step.weight;
    for (; cover_.rank(end) > cover_.rank(node); end = exits_[end].other)
      weight += exits_[end].weight;
    const auto old = std::ranges::find(links, end, &Overlay::Link::other);
    if (old != links.end() && old->weight <= weight * overlay_.tie) return *old;
    while (step.other != end) {
      const Overlay::Link& next = exits_[step.other];
      step = {next.other, overlay_.join(step.bypass, overlay_.core[step.other], next.bypass),
              step.weight + next.weight};
    }
    return old == links.end() ? links.emplace_back(step) : *old = step;
  }

  Overlay& overlay_;
  const CoreCover& cover_;
  std::array<std::vector<Overlay::Links>, 2> links_;
  std::vector<double> costs_;         // In the present tree.
  std::vector<Overlay::Link> exits_;  // Toward its root.
};

}  // namespace

void place_core(Overlay& overlay, Effort& effort, unsigned threads, const Progress& progress) {
  CoreCover cover{overlay, effort, threads};
  // The order of a small top hardly changes the labels, and would be much of a small map's build.
  const bool is_hasty = cover.size() < 512 && 12 * cover.size() < overlay.size();
  choose_hubs(cover, is_hasty, progress);
  TreeClimber climber{overlay, cover};
  for (const RouteTree& tree : cover.trees() | std::views::reverse) climber.link(tree);
  climber.place_all();
  if (overlay.passings.empty()) return;
  overlay.hubs.resize(overlay.size());
  for (const RouteTree& tree : cover.trees()) {
    for (const RouteTree::Branch& branch : tree.branches | std::views::drop(1)) {
      overlay.hubs[branch.node].push_back(tree.branches.front().node);
    }
  }
}

}  // namespace beeway::indexing
