// Completion scripts. What an option or operand takes is read from its name in the help: choices
// have bars between them, and a FILE or a MAP is a path.
#include <fmt/format.h>

#include "commands.h"
#include "generate.h"
#include "io/text.h"

namespace beeway {
namespace {

bool is_path(std::string_view value) { return value.starts_with("FILE") || value == "MAP"; }

std::string choices_in(std::string_view value) {
  const std::vector<std::string_view> choices = split(value, '|');
  return choices.size() > 1 ? fmt::format("{}", fmt::join(choices, " ")) : "";
}

std::vector<Option> offered_options(const Command& command) {
  std::vector<Option> options{{"help", "", "List the options"}};
  for (const OptionGroup& group : option_groups(command)) {
    options.insert(options.end(), group.options.begin(), group.options.end());
  }
  return options;
}

std::string bash_offer(std::string_view value) {
  return is_path(value) ? "offer=(-f)" : fmt::format("offer=(-W '{}')", choices_in(value));
}

std::string bash_case(const Command& command) {
  std::string values;
  std::string names;
  for (const Option& option : offered_options(command)) {
    names += fmt::format("--{} ", option.name);
    if (option.value.empty()) continue;
    values += fmt::format("        {}:*) {} ;;\n", fmt::join(spellings(option), ":* | "),
                          bash_offer(option.value));
  }
  return fmt::format(R"(    *:{})
      case $before:$word in
{}        *:-*) offer=(-W '{}') ;;
        *) {} ;;
      esac
      ;;
)",
                     command.name, values, trim(names), bash_offer(command.operand));
}

// For use between single quotes, in a description that zsh's _arguments reads.
std::string zsh_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view{"[]:\\"}.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return escaped;
}

std::string zsh_offer(std::string_view value) {
  const std::string choices = choices_in(value);
  const std::string words = choices.empty() ? " " : '(' + choices + ')';
  return fmt::format(":{}:{}", zsh_text(value), is_path(value) ? "_files" : words);
}

std::string zsh_case(const Command& command) {
  std::string text = fmt::format("    {}) _arguments -S \\\n", command.name);
  for (const Option& option : offered_options(command)) {
    const bool is_flag = option.value.empty();
    for (const std::string& spelling : spellings(option)) {
      text += fmt::format("      '{}{}{}[{}]{}' \\\n", option.repeats ? "*" : "", spelling,
                          is_flag || spelling.size() == 2 ? "" : "=", zsh_text(option.help),
                          is_flag ? "" : zsh_offer(option.value));
    }
  }
  return text + fmt::format("      '{}{}' ;;\n", command.most_operands > 1 ? "*" : "",
                            zsh_offer(command.operand));
}

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("{} ", command.name);
    cases += bash_case(command);
  }
  return fmt::format(R"(# Completion of beeway for bash.
_beeway() {{
  local word=$2 before=$3 offer=(-W '')
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $COMP_CWORD:${{COMP_WORDS[1]}} in
    1:*) offer=(-W '{}--help --version') ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -o filenames -F _beeway beeway
)",
                     names, cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("      '{}:{}'\n", command.name, zsh_text(command.summary));
    cases += zsh_case(command);
  }
  return fmt::format(R"(#compdef beeway
  if ((CURRENT == 2)); then
    local -a names=(
{}    )
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
)",
                     names, cases);
}

}  // namespace beeway
