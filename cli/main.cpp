// Turns the tables of commands and options into a command line.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>

#include "commands.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

constexpr const char* overview = R"(Examples:
  beeway spiral 11 17
  beeway route maze.txt --from 0,0 --to 8,4 --draw maze.png
  beeway route roads.csv --queries trips.csv -o costs.csv
  beeway route --help

Exit status: )";

void declare(CLI::App& app, const Option& option, const std::string& group, Options& given) {
  const std::string name{option.name};
  const std::string spelled = fmt::format("{}", fmt::join(spellings(option), ","));
  const std::string help = help_of(option);
  if (option.value.empty()) {
    app.add_flag_callback(spelled, [&given, name] { given.add(name); }, help)->group(group);
    return;
  }
  const auto take = [&given, name, repeats = option.repeats](const CLI::results_t& values) {
    if (values.size() > 1 && !repeats) fail("--{} is given more than once", name);
    for (const std::string& value : values) given.add(name, value);
    return true;
  };
  app.add_option(spelled, CLI::callback_t{take}, help)
      ->type_name(std::string{option.value})
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group(group);
}

void declare(CLI::App& app, const Command& command, Invocation& invocation) {
  app.footer("Examples:\n" + std::string{command.examples});
  const auto take = [&invocation](const CLI::results_t& values) {
    invocation.operands = values;
    return true;
  };
  app.add_option(std::string{command.operand}, CLI::callback_t{take},
                 std::string{command.operand_help})
      ->expected(1, static_cast<int>(command.most_operands))
      ->allow_extra_args()
      ->required(command.least_operands > 0);
  for (const auto& [title, options] : option_groups(command)) {
    for (const Option& one : options) declare(app, one, std::string{title}, invocation.options);
  }
}

int run(int count, char** arguments) {
  CLI::App app{std::string{program_summary} + '.', "beeway"};
  app.set_version_flag("--version", "beeway " BEEWAY_VERSION);
  app.get_formatter()->column_width(34);
  const Command* chosen = nullptr;
  Invocation invocation;
  for (const Command& command : commands()) {
    CLI::App* own = app.add_subcommand(std::string{command.name}, std::string{command.summary});
    own->group("Commands");
    if (count < 2 || command.name != arguments[1]) continue;
    declare(*own, command, invocation);
    chosen = &command;
  }
  app.footer(overview + std::string{exit_statuses})->require_subcommand(0, 1);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request_for_help) {
    return app.exit(request_for_help);
  } catch (const CLI::ParseError& error) {
    // The value of an unknown option is taken for an operand, which CLI11 complains of first.
    for (const std::string& extra : app.remaining(true)) {
      if (chosen == nullptr || !extra.starts_with("--")) continue;
      fail("{0} has no option {1}; see beeway {0} --help", chosen->name, extra);
    }
    fail("{}; see beeway {}--help", error.what(),
         chosen != nullptr ? std::string{chosen->name} + ' ' : "");
  }
  if (chosen == nullptr) {
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_input;
  }
  invocation.command = chosen->name;
  return chosen->run(invocation);
}

void end_by_signal(int signal) {
  remove_drafts();  // NOLINT(bugprone-signal-handler): it only unlinks.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace
}  // namespace beeway

int main(int count, char** arguments) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    if (std::signal(signal, beeway::end_by_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  try {
    return beeway::run(count, arguments);
  } catch (const std::bad_alloc&) {
    std::fputs("beeway: there is not enough memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "beeway: %s\n", beeway::printable(error.what()).c_str());
  }
  return beeway::exit_bad_input;
}
