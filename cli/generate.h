// What is made from the tables of commands and options, beside the command line itself.
#pragma once

#include <string>

namespace beeway {

/// In roff.
[[nodiscard]] std::string manual_page();
[[nodiscard]] std::string bash_completion();
[[nodiscard]] std::string zsh_completion();

}  // namespace beeway
