#include "io/spiral/honeycomb_pictures.h"

#include <set>

#include "base/fail.h"

namespace beeway {
namespace {

using spiral::Number;

// Near the centre the whole honeycomb is shown, and far out only what surrounds the marked cells.
std::set<Hex> cells_to_show(std::span<const Number> marked) {
  constexpr std::int64_t most_whole_rings = 14;
  constexpr std::size_t most_marked = 20'000;
  if (marked.size() > most_marked) {
    fail("{} cells are more than the limit of {} for a picture", marked.size(), most_marked);
  }
  const Number outermost = std::min(*std::ranges::max_element(marked), spiral::max_number);
  const std::int64_t rings = spiral::ring_of(outermost).index + 1;
  std::set<Hex> shown;
  const auto show = [&](const std::vector<Hex>& hexes) {
    shown.insert(hexes.begin(), hexes.end());
  };
  if (rings <= most_whole_rings) show(hex_range({}, std::max<std::int64_t>(rings, 2)));
  for (const Number cell : marked) {
    if (cell > spiral::max_number) continue;
    show(hex_range(spiral::to_hex(cell),
                   rings <= most_whole_rings || cell > spiral::max_number / 2 ? 1 : 2));
  }
  return shown;
}

}  // namespace

std::string neighbour_sketch(Number cell) {
  const auto around = spiral::neighbours(cell);
  const std::size_t width = std::to_string(*std::ranges::max_element(around)).size() + 2;
  const auto row = [&](const auto& left, const auto& middle, const auto& right) {
    std::string line = fmt::format("{1:^{0}} {2:^{0}} {3:^{0}}", width, left, middle, right);
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  };
  return row("", around[0], "") + row(around[5], "", around[1]) +
         row("", fmt::format("({})", cell), "") + row(around[4], "", around[2]) +
         row("", around[3], "");
}

Scene honeycomb_scene(std::span<const Number> marked, bool is_route,
                      std::span<const Number> blocked) {
  const HexLayout layout;
  const std::set<Hex> shown = cells_to_show(marked);
  const std::set<Number> shaded(marked.begin(), marked.end());
  const std::set<Number> closed(blocked.begin(), blocked.end());
  const auto colour_of = [&](Number cell) -> std::size_t {
    if (closed.contains(cell)) return 1;
    if (is_route && cell == marked.front()) return 2;
    if (is_route && cell == marked.back()) return 3;
    return shaded.contains(cell) ? 4 : 0;
  };
  std::array<Areas, 5> fills{{{{}, palette::ground},
                              {{}, palette::wall},
                              {{}, {160, 222, 186}},
                              {{}, {244, 172, 178}},
                              {{}, {253, 222, 160}}}};
  Scene scene;
  Lines borders{{}, palette::faint_line, 1.2};
  std::size_t digits = 2;
  for (const Hex hex : shown) {
    const auto corners = layout.corners(hex);
    for (const Point corner : corners) scene.bounds.include(corner);
    fills.at(colour_of(spiral::from_hex(hex))).rings.emplace_back(corners.begin(), corners.end());
    borders.lines.emplace_back(corners.begin(), corners.end()).push_back(corners[0]);
    digits = std::max(digits, std::to_string(spiral::from_hex(hex)).size());
  }
  const double wanted_radius = 22 + 4.0 * static_cast<double>(digits);
  scene.side = std::min(1600.0, scene.side / scene.scale() * wanted_radius);
  for (Areas& fill : fills) scene.add(std::move(fill));
  scene.add(std::move(borders));

  // The line stops short of each centre, so that the numbers stay clear.
  Lines steps{{}, palette::route, std::clamp(scene.scale() / 7, 2.0, 5.0)};
  for (std::size_t i = 1; is_route && i < marked.size(); ++i) {
    if (std::max(marked[i - 1], marked[i]) > spiral::max_number) continue;
    const Point a = layout.centre(spiral::to_hex(marked[i - 1]));
    const Point b = layout.centre(spiral::to_hex(marked[i]));
    steps.lines.push_back({{0.65 * a.x + 0.35 * b.x, 0.65 * a.y + 0.35 * b.y},
                           {0.35 * a.x + 0.65 * b.x, 0.35 * a.y + 0.65 * b.y}});
  }
  scene.add(std::move(steps));

  const double size = std::min(16.0, 2.3 * scene.scale() / static_cast<double>(digits));
  if (size < 5) return scene;
  for (const Hex hex : shown) {
    const Number cell = spiral::from_hex(hex);
    scene.add(Label{layout.centre(hex), std::to_string(cell),
                    closed.contains(cell) ? palette::paper : palette::ink, size});
  }
  return scene;
}

}  // namespace beeway
