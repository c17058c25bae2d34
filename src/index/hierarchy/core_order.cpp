#include "index/hierarchy/core_order.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <random>
#include <utility>

namespace beeway::indexing {
namespace {

// Sampled trees, from which the routes through each chosen node are struck out.
class RouteSample {
 public:
  RouteSample(std::size_t nodes, std::span<const RouteTree> trees) : first_(nodes + 1) {
    for (const RouteTree& tree : trees) {
      const auto root = static_cast<std::uint32_t>(twigs_.size());
      for (const RouteTree::Branch& branch : tree.branches) {
        twigs_.push_back({root + branch.parent, 1, root});
        ++first_[branch.node];
      }
      for (std::size_t i = twigs_.size(); --i > root;)
        twigs_[twigs_[i].parent].routes += twigs_[i].routes;
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    places_.resize(twigs_.size());
    std::uint32_t place = 0;
    for (const RouteTree& tree : trees) {
      for (const RouteTree::Branch& branch : tree.branches)
        places_[--first_[branch.node]] = place++;
    }
  }

  std::vector<Node> take_best(std::size_t count) {
    std::vector<std::pair<double, Node>> scores;
    for (Node node = 0; node + 1 < first_.size(); ++node) {
      if (!places(node).empty()) scores.emplace_back(score(node), node);
    }
    // Scores only fall, so one that is still the best when brought up to date is the best.
    std::priority_queue queue{std::less{}, std::move(scores)};
    std::vector<Node> best;
    while (best.size() < count && !queue.empty()) {
      const auto [stale, node] = queue.top();
      queue.pop();
      for (const std::uint32_t place : places(node)) {
        if (is_struck(place)) twigs_[place].routes = 0;
      }
      const double fresh = score(node);
      if (fresh < stale) {
        queue.emplace(fresh, node);
        continue;
      }
      best.push_back(node);
      for (const std::uint32_t place : places(node)) strike(place);
    }
    return best;
  }

 private:
  struct Twig {
    std::uint32_t parent;
    std::uint32_t routes;  // Those from the root that reach or pass it.
    std::uint32_t root;
  };

  [[nodiscard]] std::span<const std::uint32_t> places(Node node) const {
    return std::span{places_}.subspan(first_[node], first_[node + 1] - first_[node]);
  }

  // A node near a root lies on most of its routes by luck, so its best trees count for little. A
  // node in many trees would join many labels.
  [[nodiscard]] double score(Node node) const {
    double total = 0;
    double most = 0;
    double second = 0;
    for (const std::uint32_t place : places(node)) {
      const double routes = twigs_[place].routes;
      total += routes;
      second = std::max(second, std::min(most, routes));
      most = std::max(most, routes);
    }
    return (total - 0.95 * most - 0.5 * second) / std::sqrt(places(node).size() + 4);
  }

  [[nodiscard]] bool is_struck(std::uint32_t place) const {
    while (twigs_[place].routes != 0 && twigs_[place].parent != place) place = twigs_[place].parent;
    return twigs_[place].routes == 0;
  }

  void strike(std::uint32_t place) {
    const std::uint32_t routes = std::exchange(twigs_[place].routes, 0);
    while (routes != 0 && twigs_[place].parent != place) {
      place = twigs_[place].parent;
      twigs_[place].routes -= routes;
    }
  }

  std::vector<Twig> twigs_;
  std::vector<std::uint32_t> first_;  // By node, into `places_`.
  std::vector<std::uint32_t> places_;
};

// Trees shrink as hubs are added, so ever more of them fit in a sample of one size.
std::vector<RouteTree> sample_trees(CoreCover& cover, bool is_hasty, std::mt19937& random) {
  std::vector<std::pair<Node, int>> roots;
  for (Node node = 0; node < cover.size(); ++node) {
    if (cover.rank(node) != no_node) continue;
    for (int direction = 0; direction < cover.directions(); ++direction) {
      roots.emplace_back(node, direction);
    }
  }
  const std::size_t wanted = 4 * roots.size() / cover.directions() +
                             std::min<std::size_t>(50'000, (is_hasty ? 8 : 32) * cover.size());
  std::vector<RouteTree> trees;
  for (std::size_t branches = 0; branches < wanted && !roots.empty();) {
    const std::size_t known = trees.size();
    while (trees.size() < known + 4 + known / 8 && !roots.empty()) {
      std::swap(roots[random() % roots.size()], roots.back());
      trees.push_back({roots.back().second, {{roots.back().first, 0, 0}}});
      roots.pop_back();
    }
    cover.grow(std::span{trees}.subspan(known));
    for (std::size_t i = known; i < trees.size(); ++i) branches += trees[i].branches.size();
  }
  return trees;
}

}  // namespace

void choose_hubs(CoreCover& cover, bool is_hasty, const Progress& progress) {
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every build must choose alike.
  while (cover.hubs().size() < cover.size()) {
    const std::vector<RouteTree> trees = sample_trees(cover, is_hasty, random);
    cover.foresee_effort(trees);
    const std::size_t more = is_hasty ? cover.hubs().size() : cover.hubs().size() * 2 / 5;
    const std::vector<Node> best = RouteSample{cover.size(), trees}.take_best(4 + more);
    for (std::span<const Node> left = best; !left.empty();) {
      if (progress) {
        progress("ordering", std::log1p(cover.hubs().size()) / std::log1p(cover.size()));
      }
      const std::size_t batch = std::min(left.size(), 1 + cover.hubs().size() / 32);
      cover.add_hubs(left.first(batch));
      left = left.subspan(batch);
    }
  }
}

}  // namespace beeway::indexing
