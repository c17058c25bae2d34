#include "index/hierarchy/unpacker.h"

#include <algorithm>

namespace beeway::indexing {
namespace {

const Bypass& bypass_of(const Hierarchy& hierarchy, BypassId id) {
  if (id / 2 >= hierarchy.bypasses.size()) fail_damaged();
  return hierarchy.bypasses[id / 2];
}

}  // namespace

// Every bypass's length is known, so each has its place in the path from the outset. Expanding
// them breadth first lets the memory fetch many at once.
void Unpacker::unpack(const Hierarchy& hierarchy, std::span<const Ascent> up, Rank top,
                      std::span<const Ascent> down, std::vector<Node>& path) {
  tasks_.clear();
  std::size_t size = 1;
  const auto add = [&](BypassId id) {
    const std::uint32_t count = bypass_of(hierarchy, id).count;
    tasks_.push_back({id, count, size});
    size += std::size_t{count} + 1;
  };
  for (const Ascent& ascent : up) add(hierarchy.passes[ascent.arc]);
  for (std::size_t i = down.size(); i-- > 0;) add(hierarchy.passes[down[i].arc] ^ 1);
  // A route can repeat nodes along arcs that cost nothing, but never nearly this often.
  if (size > 64 * hierarchy.size()) fail_damaged();

  path.resize(size);
  for (std::size_t i = 0; i < up.size(); ++i) {
    path[tasks_[i].position - 1] = hierarchy.nodes[up[i].lower];
  }
  path[down.empty() ? size - 1 : tasks_[up.size()].position - 1] = hierarchy.nodes[top];
  for (std::size_t i = 0; i < down.size(); ++i) {
    const Task& task = tasks_[tasks_.size() - 1 - i];
    path[task.position + task.count] = hierarchy.nodes[down[i].lower];
  }
  // NOLINTNEXTLINE(modernize-loop-convert): expanding a task appends others.
  for (std::size_t i = 0; i < tasks_.size(); ++i) expand(hierarchy, tasks_[i], path.data());
}

inline void Unpacker::expand(const Hierarchy& hierarchy, Task task, Node* path) {
  if (task.count == 0) return;
  const Bypass& bypass = bypass_of(hierarchy, task.bypass);
  const bool reversed = task.bypass % 2 == 1;
  if (bypass.middle == no_node) {
    if (std::size_t{bypass.before} + task.count > hierarchy.runs.size()) fail_damaged();
    const Node* run = hierarchy.runs.data() + bypass.before;
    if (reversed) {
      std::reverse_copy(run, run + task.count, path + task.position);
    } else {
      std::copy_n(run, task.count, path + task.position);
    }
    return;
  }
  const BypassId before = reversed ? bypass.after ^ 1 : bypass.before;
  const BypassId after = reversed ? bypass.before ^ 1 : bypass.after;
  __builtin_prefetch(&bypass_of(hierarchy, after));
  const std::uint32_t count = bypass_of(hierarchy, before).count;
  if (count >= task.count || bypass.middle >= hierarchy.size()) fail_damaged();
  path[task.position + count] = bypass.middle;
  tasks_.push_back({before, count, task.position});
  tasks_.push_back({after, task.count - count - 1, task.position + count + 1});
}

}  // namespace beeway::indexing
