#include "convert/grid_clearance.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

// Lowers each of a row's squared distances, so far only to walls in its own column, to that of the
// nearest wall in any. A wall in another column is nearest at a side that it shares with the next
// one, so this is the lower envelope of a parabola on each side (Felzenszwalb and Huttenlocher
// 2012). All values are multiples of a quarter, and exact.
class RowEnvelope {
 public:
  void lower(std::span<double> squares) {
    parabolas_.clear();
    for (std::size_t side = 0; side <= squares.size(); ++side) {
      const bool is_border = side == 0 || side == squares.size();
      add({static_cast<double>(side), is_border ? 0 : std::min(squares[side - 1], squares[side])});
    }
    std::size_t lowest = 0;
    for (std::size_t x = 0; x < squares.size(); ++x) {
      const double centre = static_cast<double>(x) + 0.5;
      while (lowest + 1 < parabolas_.size() &&
             parabolas_[lowest + 1].at(centre) <= parabolas_[lowest].at(centre)) {
        ++lowest;
      }
      squares[x] = std::min(squares[x], parabolas_[lowest].at(centre));
    }
  }

 private:
  struct Parabola {
    double place;
    double height;
    [[nodiscard]] double at(double x) const { return (x - place) * (x - place) + height; }
  };

  void add(Parabola next) {
    for (; parabolas_.size() >= 2; parabolas_.pop_back()) {
      const Parabola last = parabolas_.back();
      const Parabola before = parabolas_[parabolas_.size() - 2];
      if ((next.at(0) - last.at(0)) * (last.place - before.place) >
          (last.at(0) - before.at(0)) * (next.place - last.place)) {
        break;
      }
    }
    parabolas_.push_back(next);
  }

  std::vector<Parabola> parabolas_;
};

}  // namespace

std::vector<double> cell_clearances(int width, int height, std::span<const std::uint8_t> walkable) {
  const std::size_t row = width;
  const std::size_t count = row * height;
  // First the rows to the nearest wall in the column.
  std::vector<double> distances(count);
  for (std::size_t i = 0; i < count; ++i) {
    distances[i] = walkable[i] == 0 ? 0 : 1 + (i < row ? 0 : distances[i - row]);
  }
  for (std::size_t i = count; i-- > 0;) {
    distances[i] = std::min(distances[i], 1 + (i + row < count ? distances[i + row] : 0));
  }
  for (double& distance : distances) distance = std::pow(std::max(0.0, distance - 0.5), 2);
  RowEnvelope envelope;
  for (std::size_t first = 0; first < count; first += row) envelope.lower({&distances[first], row});
  for (double& distance : distances) distance = std::sqrt(distance);
  return distances;
}

void keep_clearance(Grid& grid, double radius) {
  if (grid.options().hex || grid.options().wrap != Wrap::none ||
      grid.impl().passages().has_edges()) {
    fail("a radius needs square cells, without wrapping or edges");
  }
  const auto cell = [&, origin = grid.options().origin](std::size_t i) {
    return Cell{origin.x + static_cast<int>(i % grid.width()),
                origin.y + static_cast<int>(i / grid.width())};
  };
  std::vector<std::uint8_t> walkable(static_cast<std::size_t>(grid.width()) * grid.height());
  for (std::size_t i = 0; i < walkable.size(); ++i) walkable[i] = grid.walkable(cell(i)) ? 1 : 0;
  const std::vector<double> clearances = cell_clearances(grid.width(), grid.height(), walkable);
  for (std::size_t i = 0; i < walkable.size(); ++i) {
    if (walkable[i] == 0 || fits_radius(clearances[i], radius)) continue;
    grid.set_opaque(cell(i), grid.opaque(cell(i)));
    grid.set_cost(cell(i), infinity);
  }
  grid.refresh();
}

}  // namespace beeway
