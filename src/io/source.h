// A file that is being recognised and read.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/csv.h"

namespace beeway {

class JsonDocument;

/// Where files come from: the disk, unless a subclass holds them elsewhere. Threads may share one.
class Storage {
 public:
  virtual ~Storage() = default;

  /// A file's bytes, unpacked. Throws Error without naming the file.
  [[nodiscard]] virtual std::string read(const std::filesystem::path& file) const;
  /// Only plain files count, so that a name inside a map cannot lead to a device that never ends.
  [[nodiscard]] virtual bool holds(const std::filesystem::path& file) const;
  /// Whether a file may be opened by its path, as to map it into memory.
  [[nodiscard]] virtual bool is_disk() const { return true; }

  [[nodiscard]] static const Storage& disk();
};

/// Reads and parses at most once, however many formats look at it.
class Source {
 public:
  /// `encoding` is one for every file, or a list such as "trips.csv=UTF-16,roads.csv=latin1".
  explicit Source(std::filesystem::path file, std::string encoding = "UTF-8",
                  Decimal decimal = Decimal::detect, const Storage& storage = Storage::disk());

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] Decimal decimal() const { return decimal_; }
  [[nodiscard]] bool is_on_disk() const { return storage_->is_disk(); }
  /// For formats that are not text. Each call reads the file.
  [[nodiscard]] std::string bytes() const { return storage_->read(file_); }
  [[nodiscard]] const std::string& text();
  [[nodiscard]] const JsonDocument& json();
  /// Calls `take(text, is_last)` at least once, with whole lines of about a megabyte. A file in
  /// UTF-8 on disk is never held whole.
  void for_each_piece(const std::function<void(std::string_view, bool)>& take);

  /// Leaves a remark for the user about something in the file that was read all the same.
  void note(std::string remark) { notes_.push_back(std::move(remark)); }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// Another file that is written the same way, such as a tileset.
  [[nodiscard]] Source companion(std::filesystem::path file) const {
    return Source{std::move(file), encoding_, decimal_, *storage_};
  }
  [[nodiscard]] bool has_companion(const std::filesystem::path& file) const {
    return storage_->holds(file);
  }

 private:
  [[nodiscard]] std::string own_encoding() const;

  std::filesystem::path file_;
  std::string encoding_;
  Decimal decimal_;
  const Storage* storage_;
  std::optional<std::string> text_;
  std::shared_ptr<const JsonDocument> json_;
  std::vector<std::string> notes_;
};

}  // namespace beeway
