// A seeded random map of any kind, some places on it, and what a slow solver says of them.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "app/any_map.h"

namespace beeway::test {

struct Scenario {
  std::unique_ptr<AnyMap> map;
  Options rules;  ///< Given to every router: doors, blocked cells.
  std::vector<AnyPlace> places;
  std::vector<bool> is_free;         ///< For each place.
  std::vector<bool> forbids_ending;  ///< For each place, or empty.
  std::vector<double> costs;         ///< Between every two places, origin by origin.
  /// What walking a path costs, or infinity if a step of it is illegal.
  std::function<double(const AnyPath&)> price;
  /// How far a cost may be off, as a fraction, and a place, in its coordinates.
  double rounding = 1e-11;
  double hair = 1e-9;
  /// Set where the slow solver samples, so that its costs are only upper bounds: how much more
  /// than the best the map's routes may cost.
  std::optional<double> tolerance;
  bool reach_lists_every_place = false;

  /// Fills `places`, `is_free` and `costs`. `costs_from` gives a row, and is not asked of a place
  /// that is blocked.
  template <class Place, class IsFree, class CostsFrom>
  void solve(const std::vector<Place>& some, const IsFree& place_is_free, CostsFrom costs_from) {
    for (const Place from : some) {
      places.emplace_back(from);
      is_free.push_back(place_is_free(from));
      const std::vector<double> row =
          is_free.back() ? costs_from(from) : std::vector(some.size(), infinity);
      costs.insert(costs.end(), row.begin(), row.end());
    }
  }
};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine{seed} {}

  int below(std::size_t count) { return static_cast<int>(engine() % count); }
  bool one_in(int count) { return below(count) == 0; }
  double between(double low, double high) {
    return std::uniform_real_distribution{low, high}(engine);
  }
  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  std::mt19937 engine;
};

Scenario four_move_grid(Dice& dice);
Scenario eight_move_grid(Dice& dice);
Scenario hex_grid(Dice& dice);
Scenario grid_with_radius(Dice& dice);
Scenario robot_on_cells(Dice& dice);
Scenario weighted_graph(Dice& dice);

Scenario any_angle_grid(Dice& dice);
Scenario polygons(Dice& dice);
Scenario polygons_with_doors(Dice& dice);
Scenario polygons_with_radius(Dice& dice);
Scenario robot_at_any_angle(Dice& dice);
Scenario polygons_on_the_globe(Dice& dice);

Scenario cost_regions(Dice& dice);
Scenario flat_surface(Dice& dice);
#ifdef BEEWAY_HAS_CGAL
Scenario hills_with_links(Dice& dice);
#endif

/// Asks every verb of the map as it is, with an index, and after saving and opening each. Returns
/// the number of queries; a wrong answer fails the running test.
std::size_t examine(Scenario scenario, Dice& dice);

}  // namespace beeway::test
