// The windows that leave a start, a link's end, or a vertex at which a route turns.
#include <numbers>

#include "maps/mesh/surface/window_search.h"

namespace beeway {

// Labels all that lies in one face with the node.
void WindowSearch::light_face(Node node, std::uint32_t face) {
  for_each_resident(face, [&](Node resident) {
    label(resident, costs_[node] + distance(position(node), position(resident)),
          {{}, no_id, node, no_id, true});
  });
}

void WindowSearch::leave_site(Node node) {
  const SurfaceSite& site = site_of(node);
  const Window parent{{}, costs_[node], no_id, node, no_id};
  for (const std::uint32_t face : site.faces) {
    light_face(node, face);
    for (const Mesh::Edge& edge : surface_.mesh.edges_of(face)) {
      if (!plan_.landmarks.empty() && costs_[edge.vertex] == infinity) cap(edge.vertex);
    }
    for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
      const SurfaceMesh::Unfolding& flat = surface_.unfoldings[edge];
      const Point at = surface_.beside(edge, site.at);
      const Node apex = surface_.tail(SurfaceMesh::previous(edge));
      label(apex, costs_[node] + distance(site.at, surface_.points[apex]),
            {at, edge, node, no_id, true});
      // From a site on the edge, the face beyond is one of its own.
      if (at.y > surface_.rounding / 2)
        cross(edge, surface_.tail(edge), {at.x, at.y, 0, flat.length}, parent);
    }
  }
  if (node >= surface_.node_count() || !plan_.takes_links) return;
  const Node end = node - surface_.vertex_count();
  const LandedLink& link = surface_.links[end / 2];
  if (end % 2 == 1 && link.one_way != 0) return;
  label(surface_.vertex_count() + (end ^ 1), costs_[node] + link.cost,
        {{}, by_link, node, no_id, true});
}

// A shortest route leaves at least a half turn on both sides of a vertex. Where those directions
// pass the end of a closed fan, they are two spans.
std::array<WindowSearch::Span, 2> WindowSearch::shadows_of(Node vertex) const {
  constexpr Span nowhere{infinity, -infinity};
  const SurfaceMesh::Fan& fan = surface_.fans[vertex];
  const Arrival& arrival = arrivals_[vertex];
  if (arrival.edge >= by_link || fan.bend == SurfaceMesh::Bend::any_way) {
    return {Span{-infinity, infinity}, nowhere};
  }
  const Point apex = surface_.unfoldings[arrival.edge].apex;
  const Point back = arrival.source - apex;
  const double doubt = 1e-7 + 16 * surface_.rounding / magnitude(back);
  if (doubt > 0.1) return {Span{-infinity, infinity}, nowhere};
  const double behind = surface_.angle_of_edge[SurfaceMesh::previous(arrival.edge)] +
                        std::atan2(beeway::cross(back, apex), -dot(back, apex));
  const double half = std::numbers::pi - doubt;
  if (fan.bend == SurfaceMesh::Bend::rim)
    return {Span{behind + half, infinity}, Span{-infinity, behind - half}};
  return {Span{behind + half, behind + fan.angle - half},
          Span{behind + half - fan.angle, behind - half}};
}

// Sends rays across the face of `edge`, which leaves the vertex, within angles from that edge.
void WindowSearch::shine(Node vertex, std::uint32_t edge, Span span) {
  const std::uint32_t far = SurfaceMesh::next(edge);
  const double length = surface_.unfoldings[far].length;
  const Point apex = surface_.unfoldings[far].apex;
  const auto meets_far_edge = [&](double angle) {
    if (angle <= 0) return 0.0;
    if (angle >= std::numbers::pi) return length;
    const Point back = rotated(apex, angle);
    return back.y <= 0 ? length : std::clamp(apex.x - back.x * apex.y / back.y, 0.0, length);
  };
  cross(far, surface_.tail(far),
        {apex.x, apex.y, meets_far_edge(span.from), meets_far_edge(span.to)},
        {{}, costs_[vertex], no_id, vertex, no_id});
}

void WindowSearch::leave_vertex(Node vertex) {
  const std::array<Span, 2> shadows = shadows_of(vertex);
  const std::span<const std::uint32_t> fan = surface_.fan_of(vertex);
  const double cost = costs_[vertex];
  for (const std::uint32_t edge : fan) {
    const std::uint32_t far = SurfaceMesh::next(edge);
    const std::uint32_t back = SurfaceMesh::next(far);
    light_face(vertex, edge / 3);
    label(surface_.tail(far), cost + surface_.unfoldings[edge].length,
          {{surface_.unfoldings[back].length, 0}, back, vertex, no_id, true});
    if (surface_.mesh.edges[back].twin != no_id) continue;
    label(surface_.tail(back), cost + surface_.unfoldings[back].length,
          {{0, 0}, edge, vertex, no_id, true});
  }
  shine_into(vertex, shadows);
}

void WindowSearch::record_lines(Node start, std::vector<Window>& windows) {
  record_ = &windows;
  plan_.turns = false;
  horizon_ = infinity;
  if (start >= surface_.vertex_count()) {
    leave_site(start);
  } else if (const SurfaceMesh::Fan& fan = surface_.fans[start];
             fan.bend == SurfaceMesh::Bend::rim) {
    constexpr double half = std::numbers::pi - 1e-7;
    shine_into(start, {Span{half, infinity}, Span{-infinity, fan.angle - half}});
  } else if (fan.bend != SurfaceMesh::Bend::never) {
    shine_into(start, shadows_of(start));
  }
  run();
  record_ = nullptr;
}

void WindowSearch::shine_into(Node vertex, const std::array<Span, 2>& shadows) {
  const std::span<const std::uint32_t> fan = surface_.fan_of(vertex);
  for (std::size_t i = 0; i < fan.size(); ++i) {
    const double from = surface_.angle_of_edge[fan[i]];
    const double to =
        i + 1 < fan.size() ? surface_.angle_of_edge[fan[i + 1]] : surface_.fans[vertex].angle;
    for (const Span& shadow : shadows) {
      if (shadow.from >= to || shadow.to <= from) continue;
      shine(vertex, fan[i], {shadow.from - from, shadow.to >= to ? infinity : shadow.to - from});
    }
  }
}

}  // namespace beeway
