// The table of commands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/options.h"

namespace beeway {

inline constexpr int exit_answered = 0;
inline constexpr int exit_no_route = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr std::string_view exit_statuses =
    "0 answered, 1 there is no route, 2 bad input or usage.";

inline constexpr std::string_view program_summary =
    "Exact shortest routes on hexagons, grids, polygons and graphs";

struct Invocation {
  std::string_view command;
  std::vector<std::string> operands;
  Options options;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view operand;  ///< For the help.
  std::string_view operand_help;
  std::size_t least_operands = 1;
  std::size_t most_operands = 1;
  unsigned uses = 0;  ///< Which of the maps' options it offers.
  std::vector<Option> options;
  std::string_view examples;
  int (*run)(const Invocation&) = nullptr;
};

[[nodiscard]] Command spiral_command();
[[nodiscard]] Command route_command();
[[nodiscard]] Command reach_command();
[[nodiscard]] Command matrix_command();
[[nodiscard]] Command sight_command();
[[nodiscard]] Command info_command();
[[nodiscard]] Command convert_command();
[[nodiscard]] Command index_command();
[[nodiscard]] Command edit_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] const std::vector<Command>& commands();

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};
/// A command's own options, and then those that it takes of each kind of map.
[[nodiscard]] std::vector<OptionGroup> option_groups(const Command& command);
/// With their dashes.
[[nodiscard]] std::vector<std::string> spellings(const Option& option);
[[nodiscard]] std::string help_of(const Option& option);

/// Options that several commands have.
namespace option {
inline constexpr Option format{"format", "text|json|csv|geojson", "What is printed"};
inline constexpr Option output{"output", "FILE",
                               "Write the answer to a file, in the format of its extension"};
inline constexpr Option draw{
    "draw", "FILE",
    "Also draw the map and the answer, as .svg or .png; a surface also as .glb, .gltf or .obj"};
inline constexpr Option cost_only{"cost-only", "", "Skip building the path"};
inline constexpr Option threads{"threads", "N", "The threads to use; the default is every core"};
inline constexpr Option stats{"stats", "", "End standard error with timings, as JSON"};
}  // namespace option

}  // namespace beeway
