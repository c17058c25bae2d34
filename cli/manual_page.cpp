#include <fmt/format.h>

#include <set>

#include "app/kinds.h"
#include "commands.h"
#include "generate.h"
#include "io/text.h"

namespace beeway {
namespace {

// One line of text that roff prints as it stands.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    const std::size_t special = std::string_view{"-'\\"}.find(letter);
    escaped += special == std::string_view::npos ? std::string(1, letter)
                                                 : std::array{"\\-", "\\(aq", "\\e"}[special];
  }
  return escaped;
}

std::string roff_entry(std::string_view term, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(term), roff(value), roff(meaning));
}

std::string roff_option(const Option& option, const std::string& remark = {}) {
  return roff_entry(fmt::format("{}", fmt::join(spellings(option), ", ")), option.value,
                    help_of(option) + remark);
}

std::string roff_command(const Command& command) {
  std::string text = fmt::format(".SS beeway {} {}\n{}.\n", command.name, roff(command.operand),
                                 roff(command.summary));
  text += roff_entry(command.operand, "", command.operand_help);
  for (const Option& option : command.options) text += roff_option(option);
  text += ".PP\n.EX\n";
  for_each_line(command.examples, [&](std::string_view line) { text += roff(line) + '\n'; });
  return text + ".EE\n";
}

std::string roff_kind(const Kind& kind) {
  std::string text = fmt::format(".SS {}\n", roff(kind.title));
  std::set<std::string_view> extensions;
  for (const Format& format : kind.formats) {
    extensions.insert(format.extensions.begin(), format.extensions.end());
  }
  if (!extensions.empty()) text += fmt::format("Files: {}\n", fmt::join(extensions, " "));
  for (const Option& option : kind.options) {
    std::vector<std::string_view> takers;
    for (const Command& command : commands()) {
      if ((option.use & command.uses) != 0) takers.push_back(command.name);
    }
    text += roff_option(option, fmt::format(". For {}", fmt::join(takers, ", ")));
  }
  return text;
}

}  // namespace

std::string manual_page() {
  std::string text = fmt::format(R"(.TH BEEWAY 1 "" "beeway {}" "User Commands"
.nh
.ad l
.SH NAME
beeway \- {}
.SH SYNOPSIS
\fBbeeway\fR \fICOMMAND\fR [\fIMAP\fR] [\fIOPTION\fR]...
.br
\fBbeeway\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBbeeway \-\-version\fR
.SH DESCRIPTION
A \fIMAP\fR is a file of any kind under MAPS, and may be gzipped.
A \fIPLACE\fR is x,y or lon,lat or x,y,z or the name of a node.
Cells count from 0 at the top left.
An option that has no meaning for the map or the query is refused.
.SH COMMANDS
)",
                                 BEEWAY_VERSION, roff(program_summary));
  for (const Command& command : commands()) text += roff_command(command);
  text += ".SH MAPS\n";
  for (const Kind& kind : kinds()) text += roff_kind(kind);
  return text + fmt::format(
                    ".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe guides and the example maps in "
                    "share/doc/beeway, below the folder that beeway was installed in.\n",
                    exit_statuses);
}

}  // namespace beeway
