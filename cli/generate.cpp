#include "generate.h"

#include "commands.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

std::string generated(std::string_view what) {
  if (what == "man") return manual_page();
  if (what == "bash") return bash_completion();
  if (what == "zsh") return zsh_completion();
  fail("generate makes man, bash or zsh, not {}", in_quotes(what));
}

int run_generate(const Invocation& invocation) {
  const std::string text = generated(invocation.operands[0]);
  if (const auto file = invocation.options.text("output")) {
    write_file(*file, text);
  } else {
    fmt::print("{}", text);
  }
  return exit_answered;
}

}  // namespace

Command generate_command() {
  return {.name = "generate",
          .summary = "Print the manual page, or a shell's completion script",
          .operand = "man|bash|zsh",
          .operand_help = "What to print",
          .options = {{"output", "FILE", "Write it to a file"}},
          .examples =
              "  beeway generate man | man -l -\n"
              "  source <(beeway generate bash)",
          .run = run_generate};
}

}  // namespace beeway
