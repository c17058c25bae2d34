#include "maps/cells/lattice.h"

#include <limits>

#include "base/fail.h"

namespace beeway::cells {
namespace {

void check_wrap(int width, int height, const GridOptions& options) {
  const auto check = [&](int count, HexOrientation staggered, const char* lines) {
    if (count < 3) fail("a map needs at least 3 {} to wrap round, found {}", lines, count);
    if (options.hex && orientation_of(*options.hex) == staggered && count % 2 != 0) {
      fail("these hexagons need an even number of {} to wrap round, found {}", lines, count);
    }
  };
  const bool both = options.wrap == Wrap::both;
  if (both || options.wrap == Wrap::x) check(width, HexOrientation::flat, "columns");
  if (both || options.wrap == Wrap::y) check(height, HexOrientation::pointy, "rows");
}

}  // namespace

void check_grid_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1)
    fail("a grid needs at least one cell, found {} by {}", width, height);
  constexpr std::int64_t most = std::int64_t{1} << node_bits;
  if (width > most || height > most || (width + 4) * (height + 4) > most) {
    fail("a grid of {} by {} cells is too large: the limit is about 16380 by 16380", width, height);
  }
}

Lattice::Lattice(int width, int height, const GridOptions& options, int hexagon_radius)
    : width_{width}, height_{height}, hexagon_radius_{hexagon_radius}, options_{options} {
  check_grid_size(width, height);
  constexpr std::int32_t last = std::numeric_limits<std::int32_t>::max();
  if (options.origin.x > last - width || options.origin.y > last - height) {
    fail("a grid's coordinates must be below {}", last);
  }
  directions_ = options.moves == Moves::four ? 4 : 8;
  if (options.hex) {
    directions_ = 6;
    doubling_ = 1;
    transposed_ = orientation_of(*options.hex) == HexOrientation::flat;
    const bool odd = options.hex == OffsetLayout::odd_q || options.hex == OffsetLayout::odd_r;
    const bool first_is_odd = ((transposed_ ? options.origin.x : options.origin.y) & 1) != 0;
    first_line_ = first_is_odd == odd ? 1 : 2;
  }
  lines_ = transposed_ ? width : height;
  places_ = transposed_ ? height : width;
  line_origin_ = (transposed_ ? options.origin.x : options.origin.y) - first_line_;
  place_origin_ = std::int64_t{transposed_ ? options.origin.y : options.origin.x} - 1;
  pitch_ = static_cast<std::uint32_t>(((places_ + 2) << doubling_) + doubling_);
  size_ = ((first_line_ + lines_ + 1) * pitch_ >> doubling_) + 1;
  doubled_pitch_ = std::int64_t{pitch_} * 2 >> doubling_;
  lines_per_node_ = (UINT64_MAX / doubled_pitch_ + 1) * 2;
  hexagon_centre_ = spot(Cell{0, 0});
  steps_ = steps_of(directions_);
  for (int direction = 0; direction < directions_; ++direction) {
    offsets_[direction] = node(steps_[direction]);
  }
  find_images();
}

void Lattice::find_images() {
  images_ = {Spot{}};
  if (!wraps()) return;
  if (hexagon_radius_ >= 0) {
    if (options_.wrap != Wrap::both) fail("a hexagon wraps round on all its sides or on none");
    if (hexagon_radius_ == 0) fail("a hexagon needs a radius of at least 1 to wrap round");
    for (int side = 0; side < 6; ++side) {
      const Hex mirror = rotate({2 * hexagon_radius_ + 1, -hexagon_radius_}, side);
      images_.push_back(spot(to_offset(mirror, *options_.hex)) - hexagon_centre_);
    }
    return;
  }
  check_wrap(width_, height_, options_);
  const Spot across = spot(Cell{width_, 0}) - spot(Cell{0, 0});
  const Spot down = spot(Cell{0, height_}) - spot(Cell{0, 0});
  const int columns = options_.wrap == Wrap::y ? 0 : 1;
  const int rows = options_.wrap == Wrap::x ? 0 : 1;
  for (int y = -rows; y <= rows; ++y) {
    for (int x = -columns; x <= columns; ++x) {
      if (x != 0 || y != 0) images_.push_back(across * x + down * y);
    }
  }
}

Node Lattice::find_wrapped(Spot spot) const {
  for (const Spot image : images_) {
    if (contains(spot + image)) return node(spot + image);
  }
  return no_node;
}

std::int64_t Lattice::wrapped_steps(Spot from, Spot to) const {
  std::int64_t fewest = std::numeric_limits<std::int64_t>::max();
  for (const Spot image : images_) fewest = std::min(fewest, count_steps(to + image - from));
  return fewest;
}

double Lattice::wrapped_length(Spot from, Spot to) const {
  double shortest = infinity;
  for (const Spot image : images_) shortest = std::min(shortest, length(to + image - from));
  return shortest;
}

std::vector<Node> Lattice::nodes_within(Spot centre, std::int64_t steps) const {
  std::vector<Node> nodes;
  const std::int64_t last_line = first_line_ + static_cast<std::int64_t>(lines_) - 1;
  for (const Spot image : images_) {
    const Spot middle = centre + image;
    const std::int64_t place = middle.along >> doubling_;
    const std::int64_t first = std::max<std::int64_t>(1, place - steps);
    const std::int64_t last = std::min(static_cast<std::int64_t>(places_), place + steps);
    const std::int64_t end = std::min(last_line, middle.line + steps) + 1;
    for (std::int64_t line = std::max(first_line_, middle.line - steps); line < end; ++line) {
      for (std::int64_t i = first; i <= last; ++i) {
        const Spot at{line, (i << doubling_) + (line & doubling_)};
        if (count_steps(at - middle) <= steps && contains(at)) nodes.push_back(node(at));
      }
    }
  }
  if (wraps()) {
    std::sort(nodes.begin(), nodes.end());
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  }
  return nodes;
}

}  // namespace beeway::cells
