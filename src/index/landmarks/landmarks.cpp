#include "index/landmarks/landmarks.h"

#include <cmath>
#include <numeric>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "beeway/route.h"
#include "search/best_first.h"
#include "search/bucket_queue.h"

namespace beeway::indexing {
namespace {

constexpr std::uint32_t fewest_landmarks = 2;
constexpr std::uint32_t most_landmarks = 16;
constexpr std::uint32_t top_height = 1 << 23;  // Also that of a node which is never reached.

// What one search from a node shows of a graph.
struct Survey {
  std::size_t reached = 0;
  Node farthest = 0;
  double radius = 0;
  double mean_step = 1;
};

// Landmarks serve only the part that they lie in, so this looks for the largest.
Survey survey_largest_part(std::size_t nodes, const ListArcs& arcs) {
  Labels<double> labels{nodes};
  HeapQueue<double> queue;
  std::vector<Attachment> ends;
  std::vector<bool> seen(nodes);
  Survey best;
  std::size_t work = 0;
  for (std::size_t i = 0; i < nodes && 2 * best.reached < nodes && work < 4 * nodes; ++i) {
    const auto root = static_cast<Node>(i * 2654435761U % nodes);
    if (seen[root]) continue;
    Survey survey{.mean_step = 0};
    BestFirst search{labels, queue};
    search.start(root);
    search.run(
        [&](Node node, auto&& step) {
          arcs(forward, node, ends);
          for (const Attachment& end : ends) step(end.node, end.cost, node);
        },
        [&](Node node, double cost) {
          seen[node] = true;
          const double step = cost - labels.cost(labels.link(node));
          survey = {survey.reached + 1, node, cost, survey.mean_step + step};
          return Next::expand;
        });
    survey.mean_step /= static_cast<double>(survey.reached);
    work += survey.reached;
    if (survey.reached > best.reached) best = survey;
  }
  return best;
}

void measure_heights(const ListArcs& arcs, Direction direction, Node landmark, double unit,
                     double mean_step, std::span<float> heights) {
  const auto in_units = [per_unit = 1 / unit](double cost) {
    return static_cast<std::uint32_t>(std::min<double>(cost * per_unit, top_height));
  };
  Labels<std::uint32_t> labels{heights.size()};
  BucketQueue<std::uint32_t> queue{in_units(mean_step / 2)};
  std::vector<Attachment> ends;
  BestFirst search{labels, queue};
  search.set_budget(top_height);
  search.start(landmark);
  search.run([&](Node node, auto&& step) {
    arcs(direction, node, ends);
    for (const Attachment& end : ends) step(end.node, in_units(end.cost), node);
  });
  for (Node node = 0; node < heights.size(); ++node) {
    const auto height = static_cast<float>(labels.has(node) ? labels.cost(node) : top_height);
    heights[node] = direction == forward ? height : -height;
  }
}

// The node with the greatest product of costs to and from the landmarks so far. Unlike the
// farthest from the nearest of them, it always lies on the rim, where a landmark does most good.
Node most_remote(std::span<const float> from, std::span<const float> to,
                 std::vector<float>& remoteness) {
  for (std::size_t node = 0; node < remoteness.size(); ++node) {
    const float known =
        (from[node] < top_height ? from[node] : 0) - (-to[node] < top_height ? to[node] : 0);
    remoteness[node] += std::log(known + 1e-3F);
  }
  return static_cast<Node>(std::ranges::max_element(remoteness) - remoteness.begin());
}

}  // namespace

Landmarks::Landmarks(std::size_t nodes, const ListArcs& arcs, std::size_t memory, unsigned threads,
                     const Progress& progress)
    : nodes_{static_cast<std::uint32_t>(nodes)},
      count_{static_cast<std::uint32_t>(std::clamp<std::size_t>(
          memory / (2 * sizeof(float) * nodes + 1), fewest_landmarks, most_landmarks))} {
  if (nodes == 0) return;
  if (progress) progress("placing landmarks", 0);
  const Survey survey = survey_largest_part(nodes, arcs);
  unit_ = std::ldexp(1.0, std::clamp(std::ilogb(survey.radius), -900, 1000) - 20);

  std::vector<float> heights = large_room<float>(2 * nodes * count_);
  std::vector<float> remoteness(nodes);
  Node landmark = survey.farthest;
  for (std::uint32_t i = 0; i < count_; ++i) {
    if (progress) progress("placing landmarks", (i + 1.0) / (count_ + 1));
    heights.resize(heights.size() + 2 * nodes);
    const std::span<float> both = std::span{heights}.last(2 * nodes);
    parallel_for(2, threads, [&](unsigned, std::size_t direction) {
      measure_heights(arcs, static_cast<Direction>(direction), landmark, unit_, survey.mean_step,
                      both.subspan(direction * nodes, nodes));
    });
    landmark = most_remote(both.first(nodes), both.last(nodes), remoteness);
  }
  heights_ = std::move(heights);
}

LandmarkBound Landmarks::bound(Attachments from, Attachments to) const {
  struct Lane {
    const float* table;
    float start;
    float goal;
  };
  const auto in_units = [&](double cost) {
    return static_cast<float>(std::floor(std::min<double>(cost / unit_, top_height)));
  };
  std::array<Lane, 2 * std::size_t{most_landmarks}> all{};
  const std::span lanes = std::span{all}.first(2 * std::size_t{count_});
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const float* table = heights_.data() + i * nodes_;
    // Holding these within the range of heights keeps every difference exact.
    Lane lane{table, -float{top_height}, top_height};
    for (const auto& [node, part, cost] : from)
      lane.start = std::max(lane.start, table[node] - in_units(cost));
    for (const auto& [node, part, cost] : to)
      lane.goal = std::min(lane.goal, table[node] + in_units(cost));
    lanes[i] = lane;
  }
  LandmarkBound bound{.unit = unit_};
  for (std::size_t i = 0; i < LandmarkBound::lanes; ++i) {
    const auto best = std::ranges::max_element(
        lanes.subspan(i), {}, [](const Lane& lane) { return lane.goal - lane.start; });
    bound.tables[i] = best->table;
    bound.start[i] = best->start;
    bound.goal[i] = best->goal;
    *best = lanes[i];
  }
  return bound;
}

// Heights need no check: whatever they hold, a bound is finite and not negative.
void Landmarks::archive(Archive& archive) {
  archive("nodes", nodes_);
  archive("count", count_);
  archive("unit", unit_);
  archive("heights", heights_);
  archive.require(count_ >= fewest_landmarks && count_ <= most_landmarks &&
                      heights_.size() == 2 * std::size_t{nodes_} * count_,
                  "heights");
  archive.require(unit_ > 0 && unit_ < 0x1p990, "unit");
}

}  // namespace beeway::indexing
