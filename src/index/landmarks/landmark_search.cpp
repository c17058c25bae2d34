#include "index/landmarks/landmark_search.h"

#include <algorithm>

#include "beeway/route.h"
#include "search/best_first.h"

namespace beeway::indexing {

LandmarkSearch::LandmarkSearch(const std::array<Adjacency, 2>& arcs, const Landmarks& landmarks)
    : arcs_{arcs},
      landmarks_{landmarks},
      labels_{Labels<double>{landmarks.nodes()}, Labels<double>{landmarks.nodes()}} {}

// The two searches take opposite bounds (Ikeda and others 1994), so that they see the same reduced
// weights and can stop as two of Dijkstra's would. Where the bounds are weak that is what they are.
double LandmarkSearch::cost(Attachments from, Attachments to, double budget) {
  const LandmarkBound bound = landmarks_.bound(from, to);
  const auto side = [&](Direction direction, Attachments ends) {
    const double half = direction == forward ? 0.5 : -0.5;
    BestFirst search{labels_[direction], queues_[direction], [&bound, half](Node node) {
                       return half * (bound.to_goal(node) - bound.from_start(node));
                     }};
    for (const Attachment& end : ends) search.start(end.node, end.cost);
    return search;
  };
  std::array searches{side(forward, from), side(backward, to)};
  double best = infinity;
  const auto meet = [&](Node node) {
    if (!labels_[forward].has(node) || !labels_[backward].has(node)) return;
    const double cost = labels_[forward].cost(node) + labels_[backward].cost(node);
    if (cost >= best) return;
    best = cost;
    meeting_ = node;
  };
  for (const Attachment& end : from) meet(end.node);

  const auto& [ahead, behind] = queues_;
  while (!ahead.empty() && !behind.empty() &&
         ahead.top().key + behind.top().key < std::min(best, budget * 1.000001 + 1e-300)) {
    const Direction direction = ahead.size() <= behind.size() ? forward : backward;
    searches[direction].advance(
        [&](Node node, auto&& step) {
          arcs_[direction].successors()(node, [&](Node next, double weight, Node link) {
            step(next, weight, link);
            meet(next);
          });
        },
        [](Node, double) { return Next::expand; });
  }
  return best;
}

void LandmarkSearch::path(std::vector<Node>& nodes) const {
  nodes.assign(1, meeting_);
  for (const Direction direction : {forward, backward}) {
    const Labels<double>& labels = labels_[direction];
    while (labels.link(nodes.back()) != nodes.back()) nodes.push_back(labels.link(nodes.back()));
    if (direction == forward) std::ranges::reverse(nodes);
  }
}

}  // namespace beeway::indexing
