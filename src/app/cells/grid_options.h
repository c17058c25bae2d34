// From the options that a user gave to the library's own.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "app/options.h"
#include "beeway/grid.h"

namespace beeway {

/// The value of `--moves`, if it is `any`.
[[nodiscard]] bool wants_any_angle(const Options& options);
/// `hex` is the layout that the file itself gives, if any.
[[nodiscard]] GridOptions grid_options(const Options& options,
                                       std::optional<OffsetLayout> hex = {});
[[nodiscard]] GridQuery grid_query(const Grid& grid, const Options& options);
/// Empty without `--turns`.
[[nodiscard]] std::vector<double> turn_points(const Options& options);

[[nodiscard]] Cell typed_cell(std::string_view text);
/// The cells that a repeatable option names.
[[nodiscard]] std::vector<Cell> option_cells(const Options& options, std::string_view name);

/// Calls `take(key, cost)` for each KEY=COST that a repeatable option gives.
void for_each_cost(const Options& options, std::string_view name,
                   const std::function<void(std::string_view, double)>& take);

}  // namespace beeway
