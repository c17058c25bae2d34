#include "support/support.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "beeway/error.h"

namespace beeway::test {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  fs::path path = fs::temp_directory_path() / fmt::format("beeway-test-{}", getpid());

  ScratchFolder() {
    fs::remove_all(path);
    fs::create_directory(path);
    fs::create_directory_symlink(source_file("examples"), path / "examples");
  }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

fs::path data_folder() {
  const char* folder = std::getenv("BEEWAY_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace

bool has_data() { return fs::is_directory(data_folder()); }
fs::path data_file(std::string_view name) { return fs::absolute(data_folder() / name); }
fs::path source_file(std::string_view name) { return fs::path{BEEWAY_SOURCE} / name; }

fs::path scratch_file(std::string_view name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

fs::path write_scratch(std::string_view name, std::string_view content) {
  fs::path file = scratch_file(name);
  std::ofstream{file, std::ios::binary} << content;
  return file;
}

std::string contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream{file, std::ios::binary}.rdbuf();
  return text.str();
}

std::vector<std::vector<std::string>> csv_rows(std::string_view text) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines{std::string{text}};
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream fields{line + ','};
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) rows.back().push_back(field);
  }
  return rows;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Outcome shell(const std::string& line) {
  const std::string script =
      fmt::format("cd '{}' && PATH='{}':$PATH && {{ {}\n}} >.out 2>.err </dev/null",
                  scratch_file("").string(), BEEWAY_BUILD, line);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(scratch_file(".out")),
          contents(scratch_file(".err"))};
}

}  // namespace beeway::test
