// The only files that the editor reads and writes.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "io/source.h"
#include "server/request.h"

namespace beeway::editor {

/// The file on the command line. As a storage it is the disk, and notes what the file refers to,
/// such as a tileset, so that an edited copy may read those files and no others.
class GivenFile : public Storage {
 public:
  /// Throws Error unless `path` is a plain file, or could be made one.
  explicit GivenFile(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Differs whenever the file does; empty while there is none.
  [[nodiscard]] std::string stamp() const;
  /// Replaces the file atomically if it still has `expected_stamp`, and returns the new stamp.
  std::string save(std::string_view bytes, std::string_view expected_stamp);

  [[nodiscard]] std::string read(const std::filesystem::path& file) const override;
  [[nodiscard]] bool refers_to(const std::filesystem::path& file) const;

 private:
  std::filesystem::path path_;
  mutable std::mutex mutex_;
  mutable std::set<std::filesystem::path> read_;
};

/// The files in a request, of which the first is the map. They are found by name alone.
class Uploads : public Storage {
 public:
  /// `original` is the file of which the map is an edited copy, if it is one.
  Uploads(const Request& request, const GivenFile* original);

  [[nodiscard]] const std::filesystem::path& map_path() const { return map_path_; }

  [[nodiscard]] std::string read(const std::filesystem::path& file) const override;
  [[nodiscard]] bool holds(const std::filesystem::path& file) const override;
  [[nodiscard]] bool is_disk() const override { return false; }

 private:
  const GivenFile* original_;
  std::filesystem::path map_path_;
  std::map<std::filesystem::path, std::string_view> files_;
};

}  // namespace beeway::editor
