// A file that is being recognised and read.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "io/csv.h"

namespace beeway {

class JsonDocument;

/// Where files come from: the disk, unless a subclass holds them elsewhere. Threads may share one.
class Storage {
 public:
  virtual ~Storage() = default;

  /// A file's bytes, unpacked. Throws Error without naming the file.
  [[nodiscard]] virtual std::string read(const std::filesystem::path& file) const;
  [[nodiscard]] virtual bool holds(const std::filesystem::path& file) const;
  /// Whether a file may be opened by its path, as to map it into memory.
  [[nodiscard]] virtual bool is_disk() const { return true; }

  [[nodiscard]] static const Storage& disk();
};

/// Reads and parses at most once, however many formats look at it.
class Source {
 public:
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

  /// Another file that is written the same way, such as a tileset.
  [[nodiscard]] Source companion(std::filesystem::path file) const {
    return Source{std::move(file), encoding_, decimal_, *storage_};
  }
  [[nodiscard]] bool has_companion(const std::filesystem::path& file) const {
    return storage_->holds(file);
  }

 private:
  std::filesystem::path file_;
  std::string encoding_;
  Decimal decimal_;
  const Storage* storage_;
  std::optional<std::string> text_;
  std::shared_ptr<const JsonDocument> json_;
};

}  // namespace beeway
