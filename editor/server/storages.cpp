#include "server/storages.h"

#include <sys/stat.h>

#include "io/files.h"
#include "io/text.h"

namespace beeway::editor {

namespace fs = std::filesystem;

GivenFile::GivenFile(fs::path path) : path_{std::move(path)} {
  std::error_code absent;
  if (path_.empty() || (fs::exists(path_, absent) && !fs::is_regular_file(path_))) {
    fail("{}: is not a plain file", path_.string());
  }
  if (!fs::is_directory(fs::absolute(path_).parent_path(), absent)) {
    fail("{}: its folder does not exist", path_.string());
  }
}

std::string GivenFile::stamp() const {
  struct stat file{};
  if (stat(path_.c_str(), &file) != 0) return {};
  return fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec,
                     file.st_mtim.tv_nsec);
}

std::string GivenFile::save(std::string_view bytes, std::string_view expected_stamp) {
  const std::scoped_lock lock{mutex_};
  OutputFile output{path_};
  output.write(bytes);
  if (stamp() != expected_stamp) throw Refusal{409, "the file has changed on disk"};
  output.commit();
  return stamp();
}

std::string GivenFile::read(const fs::path& file) const {
  std::string bytes = Storage::read(file);
  const std::scoped_lock lock{mutex_};
  read_.insert(file);
  return bytes;
}

bool GivenFile::refers_to(const fs::path& file) const {
  const std::scoped_lock lock{mutex_};
  return read_.contains(file);
}

Uploads::Uploads(const Request& request, const GivenFile* original) : original_{original} {
  std::string_view rest = request.bytes();
  for (const Json file : as_array(request.json("files"), "files")) {
    const fs::path name = fs::path{as_text(required_member(file, "name"), "a name")}.filename();
    const auto size = static_cast<std::size_t>(as_whole(required_member(file, "size"), "a size"));
    if (size > rest.size()) fail("{}: the upload is cut short", name.string());
    if (files_.empty())
      map_path_ = original != nullptr ? original->path().parent_path() / name : name;
    files_.emplace(name, rest.substr(0, size));
    rest.remove_prefix(size);
  }
  if (files_.empty()) fail("no file was sent");
}

std::string Uploads::read(const fs::path& file) const {
  if (!holds(file)) fail("is not among the opened files; choose it together with the map");
  const auto upload = files_.find(file.filename());
  return upload != files_.end() ? std::string{upload->second} : Storage::read(file);
}

bool Uploads::holds(const fs::path& file) const {
  return files_.contains(file.filename()) || (original_ != nullptr && original_->refers_to(file));
}

}  // namespace beeway::editor
