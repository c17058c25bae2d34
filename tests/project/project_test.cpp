// Holds the project to its own rules: the order of its layers, and docs that are true.
#include <algorithm>
#include <sstream>

#include "support/support.h"

namespace beeway {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(const fs::path& file) {
  std::vector<std::string> lines;
  std::istringstream text{test::contents(file)};
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

std::vector<fs::path> files_below(std::string_view folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator{test::source_file(folder)}) {
    if (entry.is_regular_file() && entry.path().string().ends_with(extension))
      files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

bool may_include(const fs::path& file, const fs::path& included) {
  static const std::vector<fs::path> layers{"beeway", "base",    "geometry", "search", "maps",
                                            "index",  "convert", "io",       "app"};
  const auto own = std::ranges::find(layers, *file.begin());
  const auto other = std::ranges::find(layers, *included.begin());
  if (own == layers.end() || (other != layers.end() && other > own)) return false;
  return *own != "maps" || other != own || *++file.begin() == *++included.begin();
}

TEST(Layers, EachFolderIncludesOnlyThoseBeforeItAndNoOtherKindOfMap) {
  EXPECT_FALSE(may_include("search/a.h", "maps/graph/b.h"));
  EXPECT_FALSE(may_include("maps/cells/a.h", "maps/graph/b.h"));
  for (const fs::path& file : files_below("src", "")) {
    for (const std::string& line : lines_of(file)) {
      if (!line.starts_with("#include \"")) continue;
      EXPECT_TRUE(may_include(fs::relative(file, test::source_file("src")),
                              line.substr(10, line.find('"', 10) - 10)))
          << file << ": " << line;
    }
  }
}

/// The fenced blocks of one language in a Markdown file.
std::vector<std::vector<std::string>> blocks_in(const fs::path& file, const std::string& language) {
  std::vector<std::vector<std::string>> blocks;
  bool inside = false;
  for (const std::string& line : lines_of(file)) {
    if (line.starts_with("```")) {
      inside = line == "```" + language;
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back().push_back(line);
    }
  }
  return blocks;
}

std::vector<fs::path> manual() {
  std::vector<fs::path> pages = files_below("docs", ".md");
  pages.push_back(test::source_file("README.md"));
  return pages;
}

// A last line of "..." stands for the rest of the output.
void expect_output(const std::string& command, std::string shown) {
  const test::Outcome outcome = test::shell("(" + command + ") 2>&1");
  if (shown.ends_with("...\n")) {
    shown.resize(shown.size() - 4);
    EXPECT_THAT(outcome.out, testing::StartsWith(shown)) << command;
    EXPECT_NE(outcome.status, 2) << command;
  } else {
    EXPECT_EQ(outcome.out, shown) << command;
  }
}

TEST(Docs, CommandsPrintWhatTheyShow) {
  for (const fs::path& page : manual()) {
    SCOPED_TRACE(page);
    for (const auto& block : blocks_in(page, "console")) {
      for (auto line = block.begin(); line != block.end();) {
        ASSERT_THAT(*line, testing::StartsWith("$ "));
        std::string command = line++->substr(2);
        while (command.ends_with('\\') && line != block.end()) command += '\n' + *line++;
        std::string shown;
        while (line != block.end() && !line->starts_with("$ ")) shown += *line++ + '\n';
        expect_output(command, shown);
      }
    }
  }
}

TEST(Docs, CodeComesFromExamplesThatRun) {
  const auto without_spaces = [](std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  std::string examples;
  for (const fs::path& file : files_below("examples", ".cpp")) examples += test::contents(file);
  examples = without_spaces(examples);
  for (const fs::path& page : manual()) {
    for (const auto& block : blocks_in(page, "cpp")) {
      for (const std::string& line : block) {
        EXPECT_NE(examples.find(without_spaces(line)), std::string::npos) << page << ": " << line;
      }
    }
  }
}

TEST(Docs, LinksLeadToFiles) {
  for (const fs::path& page : manual()) {
    const std::string text = test::contents(page);
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(target.starts_with("http") || fs::exists(page.parent_path() / target))
          << page << ": " << target;
    }
  }
}

}  // namespace
}  // namespace beeway
