#include <iconv.h>
#include <simdjson.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include "base/fail.h"
#include "base/zeroed_array.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

// Less than for other packed data, as a gzipped file does not declare its size.
constexpr std::size_t always_unpacked_bytes = std::size_t{128} << 20;

// Stops at the first byte that is not in the encoding, and says whether there was none.
std::pair<std::string, bool> to_utf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    fail("--encoding: {} is not a known encoding", in_quotes(encoding));
  }
  std::string text(bytes.size() * 3 + 8, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv(converter, nullptr, nullptr, &out, &out_left);  // It may hold back a letter for an accent.
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return {std::move(text), in_left == 0};
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size();) {
    text[kept++] = '\n';
    at += text[at + 1] == '\n' ? 2 : 1;
    const std::size_t size = std::min(text.find('\r', at), text.size()) - at;
    std::memmove(&text[kept], &text[at], size);
    kept += size;
    at += size;
  }
  text.resize(kept);
}

// `good` is the text before the fault.
[[noreturn]] void fail_to_decode(std::string good, const std::string& encoding,
                                 std::size_t lines_before) {
  if (good.starts_with("PK\3\4")) {
    fail("is a workbook or a zip archive; save the sheet as CSV, or unpack the archive");
  }
  unify_line_ends(good);
  fail(
      "line {}: it is not {} text; save it as UTF-8 or name its encoding, such as --encoding "
      "UTF-16 or --encoding windows-1252",
      lines_before + line_at(good, good.find('\0')), printable(encoding));
}

[[noreturn]] void fail_beyond_file_limit() {
  fail("is larger than the limit of {} GiB", max_file_bytes >> 30);
}

// Of a pipe, 0.
std::size_t stored_size(const std::filesystem::path& file) {
  std::error_code is_no_plain_file;
  const std::size_t size = std::filesystem::file_size(file, is_no_plain_file);
  return is_no_plain_file ? 0 : size;
}

}  // namespace

void check_packing(std::size_t packed, std::size_t unpacked, std::size_t always_admitted) {
  constexpr std::size_t max_ratio = 200;
  if (unpacked <= always_admitted || unpacked / max_ratio <= packed) return;
  fail("it unpacks to more than the limit of {} MiB and {} times its size", always_admitted >> 20,
       max_ratio);
}

void read_pieces(const std::filesystem::path& file,
                 const std::function<void(std::string_view)>& take) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream{gzopen(file.c_str(), "rbe"), gzclose};
  if (!stream) fail("cannot be opened: {}", std::strerror(errno));
  if (stored_size(file) > max_file_bytes) fail_beyond_file_limit();
  gzbuffer(stream.get(), 1 << 14);
  const bool packed = gzdirect(stream.get()) == 0;
  std::string piece(std::size_t{1} << 16, '\0');
  std::size_t total = 0;
  for (int got = 0; (got = gzread(stream.get(), piece.data(), piece.size())) > 0;) {
    total += got;
    if (total > max_file_bytes) fail_beyond_file_limit();
    if (packed) check_packing(gzoffset(stream.get()), total, always_unpacked_bytes);
    take({piece.data(), static_cast<std::size_t>(got)});
  }
  int problem = Z_OK;
  gzerror(stream.get(), &problem);
  if (problem == Z_ERRNO) fail("cannot be read: {}", std::strerror(errno));
  if (problem != Z_OK) fail("the gzip data is damaged or cut short");
}

std::string read_bytes(const std::filesystem::path& file) {
  // Raw numbers may begin as gzip does.
  if (std::ifstream raw; last_extension(file) == ".bin" && stored_size(file) <= max_file_bytes) {
    std::string bytes(stored_size(file), '\0');
    raw.open(file, std::ios::binary);
    if (raw.read(bytes.data(), std::ssize(bytes))) return bytes;
  }
  std::string bytes;
  // The room is never touched beyond the file's end, and spares JSON a padded copy.
  const auto make_room = [&](std::size_t size) {
    bytes.reserve(size + simdjson::SIMDJSON_PADDING);
    prefer_large_pages(bytes.data(), bytes.capacity());
  };
  read_pieces(file, [&](std::string_view piece) {
    if (bytes.empty()) make_room(stored_size(file));
    if (bytes.size() + piece.size() > bytes.capacity()) {
      const std::size_t needed = bytes.size() + piece.size();
      make_room(std::max(2 * needed, std::min(16 * needed, always_unpacked_bytes)));
    }
    bytes += piece;
  });
  return bytes;
}

std::string decode_text(std::string bytes, const std::string& encoding, std::size_t lines_before) {
  auto [text, is_whole] = encoding == "UTF-8" && simdjson::validate_utf8(bytes)
                              ? std::pair{std::move(bytes), true}
                              : to_utf8(std::move(bytes), encoding);
  if (!is_whole || text.find('\0') != std::string::npos) {
    fail_to_decode(std::move(text), encoding, lines_before);
  }
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  unify_line_ends(text);
  return std::move(text);
}

std::string read_text(const std::filesystem::path& file, const std::string& encoding) {
  return decode_text(read_bytes(file), encoding);
}

std::string last_extension(const std::filesystem::path& file) {
  return lower_case(file.extension().string());
}

std::string extension_of(const std::filesystem::path& file) {
  const std::filesystem::path name = lower_case(file.filename().string());
  return (name.extension() == ".gz" ? name.stem() : name).extension().string();
}

}  // namespace beeway
