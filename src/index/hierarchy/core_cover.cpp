#include "index/hierarchy/core_cover.h"

#include "beeway/route.h"
#include "index/hierarchy/chunks.h"
#include "search/best_first.h"

namespace beeway::indexing {

namespace {

// Waiting for labels is most of the time that a search takes.
template <class Entry>
void prefetch_label(const std::vector<Entry>& label) {
  for (std::ptrdiff_t i = std::ssize(label) - 1; i >= 0; i -= 64 / sizeof(Entry)) {
    __builtin_prefetch(label.data() + i);
  }
}

}  // namespace

CoreCover::CoreCover(const Overlay& overlay, Effort& effort, unsigned threads)
    : directions_{overlay.directions()},
      tie_{overlay.tie},
      passings_{overlay.passings},
      first_passing_{overlay.first_passing},
      effort_{effort},
      threads_{threads},
      ranks_(overlay.core.size(), no_node),
      workers_(thread_count(threads)) {
  std::vector<Node> places(overlay.size());
  for (Node node = 0; node < size(); ++node) places[overlay.core[node]] = node;
  for (int direction = 0; direction < directions_; ++direction) {
    labels_[direction].resize(size());
    for (const Node node : overlay.core) {
      for (Overlay::Link& link : links_[direction].emplace_back(overlay.links(direction, node))) {
        link.other = places[link.other];
      }
    }
  }
  for (Worker& worker : workers_) {
    worker.labels = Labels<double, Parent>{size()};
    worker.root_costs.resize(size(), infinity);
  }
}

void CoreCover::grow(std::span<RouteTree> trees) {
  for_chunks(trees.size(), threads_,
             [&](unsigned worker, std::size_t i) { grow(trees[i], workers_[worker]); });
  for (Worker& worker : workers_) effort_.spend(std::exchange(worker.work, 0));
}

// Goes on from the tree's newest branch.
template <class Step>
[[gnu::always_inline]] inline void CoreCover::follow_links(const RouteTree& tree, Worker& worker,
                                                           Step&& step) const {
  const Node node = tree.branches.back().node;
  const auto place = static_cast<std::uint32_t>(tree.branches.size() - 1);
  const std::span links{links_[tree.direction][node]};
  if (passings_.empty()) {
    worker.work += links.size();
    for (std::uint32_t i = 0; i < links.size(); ++i)
      step(links[i].other, links[i].weight, Parent{place, i, 0});
    return;
  }
  const std::uint32_t arrivals = worker.labels.link(node).arrivals;
  const Passing* passings = passings_.data() + first_passing_[node];
  worker.taut.resize(std::max(worker.taut.size(), links.size()));
  std::uint32_t* const taut = worker.taut.data();
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    taut[count] = i;
    count += (passings[i].after & arrivals) != 0 ? 1 : 0;
  }
  worker.work += count + links.size() / 4;
  for (const std::uint32_t i : std::span{taut, count})
    step(links[i].other, links[i].weight, Parent{place, i, passings[i].makes});
}

void CoreCover::grow(RouteTree& tree, Worker& worker) const {
  const Node root = tree.branches.front().node;
  const auto& root_label = labels_[directions_ - 1 - tree.direction][root];
  double* root_costs = worker.root_costs.data();
  for (const Entry& entry : root_label) root_costs[entry.hub] = entry.cost;
  const auto is_covered = [&](Node node, double cost) {
    if (ranks_[node] < ranks_[root]) return true;
    const std::vector<Entry>& label = labels_[tree.direction][node];
    worker.work += label.size() / 4;
    if (!worker.queue.empty()) prefetch_label(labels_[tree.direction][worker.queue.top().node]);
    const double enough = cost * tie_;
    // The latest hubs are the nearest, and the likeliest to cover.
    return std::any_of(label.rbegin(), label.rend(), [&](const Entry& entry) {
      return root_costs[entry.hub] + entry.cost <= enough;
    });
  };

  tree.branches.clear();
  BestFirst search{worker.labels, worker.queue};
  search.start(root, 0, {0, 0, ~0U});
  search.run([&](Node /*node*/, auto&& step) { follow_links(tree, worker, step); },
             [&](Node node, double cost) {
               worker.work += 32;
               if (node != root && is_covered(node, cost)) return Next::skip;
               const Parent parent = worker.labels.link(node);
               tree.branches.push_back({node, parent.place, parent.link});
               return Next::expand;
             });
  for (const Entry& entry : root_label) root_costs[entry.hub] = infinity;
}

// Trees usually shrink about as fast as hubs are added, so the hubs to come add a few times as many
// entries as the hubs so far would with trees of the present size. On a graph without structure
// they hardly shrink, and far more is to come.
void CoreCover::foresee_effort(std::span<const RouteTree> sample) {
  std::size_t branches = 0;
  for (const RouteTree& tree : sample) branches += tree.branches.size();
  const std::size_t tree = branches / sample.size();
  largest_tree_ = std::max(largest_tree_, tree);
  const bool is_stuck = hubs_.size() >= 24 && 10 * tree > 9 * largest_tree_;
  const std::size_t hubs = std::min((is_stuck ? 24 : 3) * hubs_.size() + 8, size() - hubs_.size());
  const std::size_t to_come = tree * hubs * directions_;
  const std::size_t label = (entries_ + to_come) / (size() * directions_);
  effort_.require(to_come * (64 + label / 4));
}

void CoreCover::add_hubs(std::span<const Node> nodes) {
  const std::size_t known = trees_.size();
  for (const Node node : nodes) {
    ranks_[node] = static_cast<std::uint32_t>(hubs_.size());
    hubs_.push_back(node);
    for (int direction = 0; direction < directions_; ++direction) {
      trees_.push_back({direction, {{node, 0, 0}}});
    }
  }
  const std::span added = std::span{trees_}.subspan(known);
  grow(added);
  for (RouteTree& tree : added) {
    tree.branches.shrink_to_fit();
    record(tree);
  }
}

void CoreCover::record(const RouteTree& tree) {
  const std::uint32_t hub = ranks_[tree.branches.front().node];
  entries_ += tree.branches.size();
  costs_.assign(tree.branches.size(), 0);
  for (std::size_t i = 0; i < tree.branches.size(); ++i) {
    const auto [node, parent, link] = tree.branches[i];
    if (i > 0) {
      costs_[i] = costs_[parent] + links_[tree.direction][tree.branches[parent].node][link].weight;
    }
    labels_[tree.direction][node].push_back({hub, costs_[i]});
  }
}

}  // namespace beeway::indexing
