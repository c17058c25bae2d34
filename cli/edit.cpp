#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "commands.h"
#include "io/text.h"
#include "server/editor.h"

namespace beeway {
namespace {

// The address is printed anyway, so a desktop without a browser is no error.
void open_browser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // Ctrl-C must not end the browser.
  pid_t child = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, &attributes, arguments.data(), environ) == 0) {
    waitpid(child, nullptr, 0);
  }
  posix_spawnattr_destroy(&attributes);
}

int run_edit(const Invocation& invocation) {
  const Options& options = invocation.options;
  editor::Settings settings{.port = static_cast<int>(options.whole("port", 0, 65535).value_or(0))};
  if (!invocation.operands.empty()) settings.file = invocation.operands[0];
  options.for_each_value([&](std::string_view name, const std::string& value) {
    if (name == "port" || name == "no-browser") return;
    if (!settings.file) fail("--{} needs a MAP", name);
    settings.options.add(name, value);
  });
  editor::serve(settings, [&](const std::string& address) {
    fmt::print("{}\n", address);
    std::fflush(stdout);
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "Ctrl-C ends the editor.\n");
    if (!options.flag("no-browser")) std::thread{open_browser, address}.detach();
  });
  return exit_answered;
}

}  // namespace

Command edit_command() {
  return {.name = "edit",
          .summary = "Draw a map in the browser and watch the route",
          .operand = "MAP",
          .operand_help = "A map file, or the name of one to make",
          .least_operands = 0,
          .uses = editor::option_uses,
          .options = {{"port", "N", "The port on 127.0.0.1; the default is any free one"},
                      {"no-browser", "", "Only print the address"}},
          .examples =
              "  beeway edit\n"
              "  beeway edit room.geojson\n"
              "  beeway edit hills.csv --as costs --hex odd-r",
          .run = run_edit};
}

}  // namespace beeway
