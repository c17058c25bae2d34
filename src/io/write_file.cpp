#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <random>

#include "base/fail.h"
#include "io/files.h"

namespace beeway {
namespace {

// A signal handler may take no lock, so the drafts are listed in a fixed row of atomics.
std::array<std::atomic<const char*>, 16> open_drafts;

void replace_listed_draft(const char* old_name, const char* new_name) {
  for (auto& slot : open_drafts) {
    const char* expected = old_name;
    if (slot.compare_exchange_strong(expected, new_name)) return;
  }
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path file) : file_{std::move(file)} {
  namespace fs = std::filesystem;
  std::error_code absent;
  const fs::file_status older = fs::status(file_, absent);
  // The file behind one of the program's own streams belongs to whoever opened it.
  const bool is_stream = file_ == "/dev/stdout" || file_.parent_path() == "/dev/fd";
  if (fs::exists(older) && (is_stream || !fs::is_regular_file(older))) {
    stream_ = std::fopen(file_.c_str(), "abe");
    if (stream_ == nullptr) fail_with_cause();
    return;
  }
  // Renaming would replace even a file that is protected from writing.
  if (fs::exists(older) && access(file_.c_str(), W_OK) != 0) fail_with_cause();
  target_ = fs::exists(older) ? fs::canonical(file_) : file_;
  draft_ = target_.parent_path() / fmt::format(".beeway-{:08x}.part", std::random_device{}());
  replace_listed_draft(nullptr, draft_.c_str());
  stream_ = std::fopen(draft_.c_str(), "wbxe");
  if (stream_ == nullptr) {
    replace_listed_draft(draft_.c_str(), nullptr);
    fail_with_cause();
  }
  if (fs::exists(older)) fs::permissions(draft_, older.permissions(), absent);
}

OutputFile::~OutputFile() {
  std::fclose(stream_);
  if (draft_.empty()) return;
  std::remove(draft_.c_str());
  replace_listed_draft(draft_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_with_cause();
}

void OutputFile::flush() {
  if (std::fflush(stream_) != 0 || (!draft_.empty() && fsync(fileno(stream_)) != 0)) {
    fail_with_cause();
  }
}

void OutputFile::commit() {
  flush();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail_with_cause();
}

void OutputFile::fail_with_cause() const {
  const char* cause = std::strerror(errno);
  fail("{}: cannot be written: {}", file_.string(), cause);
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  OutputFile output{file};
  output.write(bytes);
  output.commit();
}

void remove_drafts() {
  for (const auto& slot : open_drafts) {
    if (const char* name = slot) unlink(name);
  }
}

}  // namespace beeway
