// The parts of the grid benchmark, and the random maps that they share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/boost_grid_peer.h"

namespace beeway::bench {

void measure_mazes();
void measure_terrain();
void measure_scale();

enum class Ground : std::uint8_t { open, quarter_blocked, whole_costs, real_costs };

[[nodiscard]] std::string ground_name(Ground ground);
[[nodiscard]] Grid random_grid(int side, Ground ground, const GridOptions& options);
/// Connected pairs of cells that lie `fewest` to `most` steps apart, with their costs.
[[nodiscard]] std::vector<GridTrip> random_trips(const Grid& map, std::size_t count, int fewest,
                                                 int most);
/// The mean seconds that a route takes, with its path. Ends the program if a cost is wrong.
[[nodiscard]] double route_seconds(Router<Grid>& router, const std::vector<GridTrip>& trips,
                                   double tolerance = 1e-9);
void require_cost(double found, double expected, double tolerance);
/// "3.1 ms", in the unit that suits it.
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace beeway::bench
