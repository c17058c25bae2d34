#include <iconv.h>
#include <simdjson.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "base/fail.h"
#include "base/zeroed_array.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

// Real maps shrink to a twentieth at best, but for nearly empty grids, which this floor admits.
constexpr std::size_t always_unpacked_bytes = std::size_t{320} << 20;
constexpr std::size_t max_packing_ratio = 200;

std::string to_utf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    fail("--encoding: {} is not a known encoding", in_quotes(encoding));
  }
  std::string text(bytes.size() * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) fail("byte {}: the text is not {}", bytes.size() - in_left + 1, encoding);
  text.resize(text.size() - out_left);
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

std::string read_bytes(const std::filesystem::path& file) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream{gzopen(file.c_str(), "rb"), gzclose};
  if (!stream) fail("cannot be opened: {}", std::strerror(errno));
  std::error_code is_no_plain_file;
  const std::size_t size = std::filesystem::file_size(file, is_no_plain_file);
  const std::size_t stored = is_no_plain_file ? 0 : size;
  if (stored > max_file_bytes) fail("is larger than the limit of {} GiB", max_file_bytes >> 30);

  gzbuffer(stream.get(), 1 << 16);
  const bool packed = gzdirect(stream.get()) == 0;
  const std::size_t limit =
      packed ? std::clamp(stored * max_packing_ratio, always_unpacked_bytes, max_file_bytes)
             : max_file_bytes;
  constexpr unsigned piece = 1 << 18;
  std::string bytes;
  bytes.reserve((packed ? 5 * stored : stored) + piece);
  prefer_large_pages(bytes.data(), bytes.capacity());
  for (int got = piece; got == piece;) {
    const std::size_t before = bytes.size();
    if (before > limit) fail("unpacks to more than the limit of {} MiB", limit >> 20);
    bytes.resize(before + piece);
    got = gzread(stream.get(), bytes.data() + before, piece);
    bytes.resize(before + std::max(got, 0));
  }
  int problem = Z_OK;
  gzerror(stream.get(), &problem);
  if (problem == Z_ERRNO) fail("cannot be read: {}", std::strerror(errno));
  if (problem != Z_OK) fail("the gzip data is damaged or cut short");
  return bytes;
}

std::string decode_text(std::string bytes, const std::string& encoding) {
  std::string text = encoding == "UTF-8" ? std::move(bytes) : to_utf8(std::move(bytes), encoding);
  if (!simdjson::validate_utf8(text) || text.find('\0') != std::string::npos) {
    fail(
        "is not UTF-8 text; save it as UTF-8 or name its encoding, such as --encoding UTF-16 or "
        "--encoding windows-1252");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  unify_line_ends(text);
  return text;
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
