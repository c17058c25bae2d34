#include "index/hierarchy/contraction.h"

#include <algorithm>
#include <utility>

#include "index/hierarchy/chunks.h"
#include "index/hierarchy/witness_search.h"

namespace beeway::indexing {
namespace {

// Each round places, at once, nodes that matter less than all their neighbours. A node's priority
// is brought up to date only when it is chosen, which also yields its shortcuts.
class Contraction {
 public:
  Contraction(Overlay& overlay, Effort& effort, unsigned threads)
      : overlay_{overlay},
        effort_{effort},
        threads_{threads},
        turns_(overlay.size()),
        growth_(overlay.size()),
        placed_(overlay.size()) {
    for (unsigned i = 0; i < thread_count(threads); ++i) searches_.emplace_back(overlay, turns_);
  }

  void run(const Progress& progress) {
    const std::vector<Node>& core = overlay_.core;
    if (!is_sparse()) return;
    for (const Node node : core) growth_[node] = guessed_growth(node);
    while (is_sparse()) {
      if (progress) {
        progress("contracting",
                 1 - static_cast<double>(core.size()) / static_cast<double>(overlay_.size()));
      }
      const std::vector<Node> chosen = choose();
      if (chosen.empty()) return;
      for (std::uint32_t i = 0; i < chosen.size(); ++i) turns_[chosen[i]] = i + 1;
      simulate(chosen);
      for (const Node node : chosen) {
        turns_[node] = 0;
        placed_[node] = is_least(node) ? 1 : 0;
      }
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (placed_[chosen[i]] != 0) place(chosen[i], shortcuts_[i]);
      }
      drop_placed();
    }
  }

 private:
  static constexpr std::size_t most_links = 64;  // A node with more is left in the core.
  static constexpr std::size_t sparse_degree = 14;
  static constexpr std::size_t small_core = 2048;
  static constexpr float never = 1e30F;

  [[nodiscard]] bool is_sparse() const {
    std::size_t links = 0;
    for (const Node node : overlay_.core) links += overlay_.links(forward, node).size();
    // Ordering the core costs far more for each node, and would be most of a small map's build.
    const std::size_t enough = std::clamp(
        overlay_.size() / 16, std::min<std::size_t>(128, overlay_.size() / 8), small_core);
    return overlay_.core.size() > enough && links < sparse_degree * overlay_.core.size();
  }

  [[nodiscard]] float priority(Node node) const {
    return 0.3F * static_cast<float>(overlay_.levels[node]) + growth_[node];
  }

  [[nodiscard]] bool is_least(Node node) const {
    const auto key = [&](Node at) { return std::pair{priority(at), at * 0x9E3779B1U}; };
    for (int direction = 0; direction < overlay_.directions(); ++direction) {
      for (const Overlay::Link& link : overlay_.links(direction, node)) {
        if (key(link.other) < key(node)) return false;
      }
    }
    return growth_[node] < never;
  }

  [[nodiscard]] std::vector<Node> choose() const {
    const std::vector<Node>& core = overlay_.core;
    std::vector<float> sample;
    for (std::size_t i = 0; i < core.size(); i += 1 + core.size() / 1024) {
      sample.push_back(priority(core[i]));
    }
    const auto cut = sample.begin() + std::ssize(sample) / 3;
    std::ranges::nth_element(sample, cut);
    std::vector<Node> chosen;
    for (const Node node : core) {
      if (priority(node) <= *cut && is_least(node)) chosen.push_back(node);
    }
    return chosen;
  }

  void simulate(std::span<const Node> nodes) {
    shortcuts_.resize(nodes.size());
    for_chunks(nodes.size(), threads_, [&](unsigned worker, std::size_t i) {
      const Node node = nodes[i];
      growth_[node] = never;
      if (overlay_.links(forward, node).size() > most_links ||
          overlay_.links(backward, node).size() > most_links) {
        return;
      }
      searches_[worker].find_shortcuts(node, shortcuts_[i]);
      growth_[node] = growth(node, shortcuts_[i]);
    });
    for (WitnessSearch& search : searches_) effort_.spend(search.take_work());
  }

  // Before any witness is sought: as if half of the ways through the node needed a shortcut.
  [[nodiscard]] float guessed_growth(Node node) const {
    const auto entries = static_cast<float>(overlay_.links(backward, node).size());
    const auto exits = static_cast<float>(overlay_.links(forward, node).size());
    return overlay_.symmetric ? 1.5F * exits * (exits - 1) / (1 + exits)
                              : 3 * entries * exits / (1 + entries + exits);
  }

  // What placing the node adds over what it removes, in links and in the arcs they stand for.
  [[nodiscard]] float growth(Node node, std::span<const Shortcut> shortcuts) const {
    std::uint64_t added_hops = 0;
    std::uint64_t removed = 1;
    std::uint64_t removed_hops = 1;
    for (const Shortcut& shortcut : shortcuts) {
      added_hops += overlay_.hops(shortcut.entry.bypass) + overlay_.hops(shortcut.exit.bypass);
    }
    for (int direction = 0; direction < overlay_.directions(); ++direction) {
      for (const Overlay::Link& link : overlay_.links(direction, node)) {
        ++removed;
        removed_hops += overlay_.hops(link.bypass);
      }
    }
    return 2 * static_cast<float>(shortcuts.size()) / static_cast<float>(removed) +
           2 * static_cast<float>(added_hops) / static_cast<float>(removed_hops);
  }

  void place(Node node, std::span<const Shortcut> shortcuts) {
    overlay_.place(node);
    for (const auto& [entry, exit] : shortcuts) {
      const BypassId bypass = overlay_.join(entry.bypass ^ 1, node, exit.bypass);
      const double weight = entry.weight + exit.weight;
      add(overlay_.links(forward, entry.other), {exit.other, bypass, weight});
      add(overlay_.links(backward, exit.other), {entry.other, bypass ^ 1, weight});
    }
  }

  void add(Overlay::Links& links, const Overlay::Link& link) {
    effort_.spend(links.size());
    const auto old = std::ranges::find(links, link.other, &Overlay::Link::other);
    if (old == links.end()) {
      links.push_back(link);
    } else if (link.weight < old->weight) {
      *old = link;
    }
  }

  void drop_placed() {
    std::vector<Node>& core = overlay_.core;
    std::erase_if(core, [&](Node node) { return placed_[node] != 0; });
    effort_.spend(16 * core.size());
    for_chunks(core.size(), threads_, [&](unsigned, std::size_t i) {
      for (int direction = 0; direction < overlay_.directions(); ++direction) {
        std::erase_if(overlay_.links(direction, core[i]),
                      [&](const Overlay::Link& link) { return placed_[link.other] != 0; });
      }
    });
  }

  Overlay& overlay_;
  Effort& effort_;
  unsigned threads_;
  std::vector<std::uint32_t> turns_;
  std::vector<float> growth_;
  std::vector<std::uint8_t> placed_;
  std::vector<WitnessSearch> searches_;
  std::vector<std::vector<Shortcut>> shortcuts_;
};

}  // namespace

void contract(Overlay& overlay, Effort& effort, unsigned threads, const Progress& progress) {
  Contraction{overlay, effort, threads}.run(progress);
}

}  // namespace beeway::indexing
