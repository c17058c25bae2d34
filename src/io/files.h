// Reading a whole file, and writing one so that it is never seen half written.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace beeway {

/// No file is read, or unpacked, beyond this size.
inline constexpr std::size_t max_file_bytes = std::size_t{4} << 30;

/// Throws Error if `packed` bytes unpack to more than real data does. Maps shrink to a twentieth at
/// best, but for nearly empty grids, which are admitted up to `always_admitted` bytes.
void check_packing(std::size_t packed, std::size_t unpacked,
                   std::size_t always_admitted = std::size_t{256} << 20);

/// A file's bytes, unpacked if it is gzipped. Errors here and in every parser leave out the
/// file's name, which whoever chose the file adds with `within`.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& file);

/// The same bytes, a piece at a time.
void read_pieces(const std::filesystem::path& file,
                 const std::function<void(std::string_view)>& take);

/// A file as valid UTF-8, with no byte-order mark and with every line end as "\n". `encoding`
/// is a name that iconv knows.
[[nodiscard]] std::string read_text(const std::filesystem::path& file,
                                    const std::string& encoding = "UTF-8");

/// The same for bytes that are already in memory, and come after `lines_before` lines.
[[nodiscard]] std::string decode_text(std::string bytes, const std::string& encoding = "UTF-8",
                                      std::size_t lines_before = 0);

/// The extension in lower case, looking past ".gz": ".csv" for "Roads.CSV.gz".
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

/// The same without looking past ".gz", as for a file to write.
[[nodiscard]] std::string last_extension(const std::filesystem::path& file);

/// Writes beside `file` and replaces it only on `commit`. An error, or a signal that ends the
/// program, leaves any older file whole. Its errors name the file.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Puts what was written on the disk, after which only renaming is left to fail.
  void flush();
  void commit();

 private:
  [[noreturn]] void fail_with_cause() const;

  std::filesystem::path file_;
  std::filesystem::path target_;  // Where `file_` leads, if it is a link.
  std::string draft_;             // Empty for a device or a pipe, which is written directly.
  std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Removes the drafts of unfinished `OutputFile`s. Safe to call in a signal handler.
void remove_drafts();

}  // namespace beeway
