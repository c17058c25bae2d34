#include "commands.h"

#include "app/kinds.h"

namespace beeway {

const std::vector<Command>& commands() {
  static const std::vector<Command> table{
      spiral_command(), route_command(),   reach_command(), matrix_command(), sight_command(),
      info_command(),   convert_command(), index_command(), edit_command(),   generate_command()};
  return table;
}

std::vector<OptionGroup> option_groups(const Command& command) {
  std::vector<OptionGroup> groups{{"Options", command.options}};
  for (const Kind& kind : kinds()) {
    OptionGroup& group = groups.emplace_back(OptionGroup{kind.title, kind.options});
    std::erase_if(group.options, [&](const Option& one) { return (one.use & command.uses) == 0; });
  }
  return groups;
}

std::vector<std::string> spellings(const Option& option) {
  if (option.name == "output") return {"-o", "--output"};
  return {"--" + std::string{option.name}};
}

std::string help_of(const Option& option) {
  return std::string{option.help} + (option.repeats ? " (repeatable)" : "");
}

}  // namespace beeway
