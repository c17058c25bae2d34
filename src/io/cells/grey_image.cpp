// stb trusts its input: it takes what is missing from a file for black, and unpacks without end.
#include "io/cells/grey_image.h"

#include <stb_image.h>
#include <zlib.h>

#include <array>
#include <limits>
#include <vector>

#include "base/fail.h"
#include "io/files.h"
#include "maps/cells/lattice.h"

namespace beeway {
namespace {

// Of up to four bytes.
std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const unsigned char byte : bytes) value = value << 8 | byte;
  return value;
}

void check_png_unpacked_size(std::string_view file, std::size_t width, std::size_t height) {
  constexpr std::size_t most_that_deflate_packs = 1032;
  constexpr std::size_t harmless_bytes = std::size_t{64} << 20;
  constexpr std::array<std::size_t, 8> channels_by_type{1, 0, 3, 1, 2, 0, 4, 0};
  const std::size_t bits = big_endian(file.substr(24, 1)) * channels_by_type.at(file[25] & 7);
  const std::size_t needed = ((width * bits + 7) / 8 + 1) * height;
  check_packing(file.size(), needed);
  const std::size_t limit = needed + 4 * height + 1024;  // Interlacing makes more rows.
  if (file.size() * most_that_deflate_packs < std::max(limit, harmless_bytes)) return;
  z_stream stream{};
  inflateInit(&stream);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> release{&stream, inflateEnd};
  std::vector<Bytef> discarded(1 << 16);
  constexpr std::size_t framing = 12;
  for (std::size_t at = 8; at + framing <= file.size();) {
    const std::string_view chunk = file.substr(at + 8, big_endian(file.substr(at, 4)));
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(chunk.data()));
    stream.avail_in = file.substr(at + 4, 4) == "IDAT" ? chunk.size() : 0;
    while (stream.avail_in > 0) {
      stream.next_out = discarded.data();
      stream.avail_out = discarded.size();
      const int status = inflate(&stream, Z_NO_FLUSH);
      if (stream.total_out > limit) {
        fail("the image unpacks to more than the limit of {} bytes that its size sets", limit);
      }
      if (status == Z_STREAM_END) return;
      if (status != Z_OK) fail("the image is damaged");
    }
    at += framing + chunk.size();
  }
}

bool is_bmp_whole(std::string_view file, std::size_t width, std::size_t height) {
  const auto number = [&](std::size_t at, std::size_t size) {
    const std::string_view bytes = file.substr(std::min(at, file.size()), size);
    return big_endian(std::string{bytes.rbegin(), bytes.rend()});
  };
  const std::size_t bits = number(number(14, 4) == 12 ? 24 : 28, 2);
  return number(10, 4) + (width * bits + 31) / 32 * 4 * height <= file.size() + 3;
}

}  // namespace

GreyImage decode_image(std::string bytes) {
  if (bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6') {
    return decode_netpbm(std::move(bytes));
  }
  if (bytes.size() > std::numeric_limits<int>::max()) fail("is larger than the limit of 2 GiB");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  const bool is_png = bytes.starts_with("\x89PNG");
  const bool is_bmp = bytes.starts_with("BM");
  if (is_png && size < 33) fail("the image is cut short");
  if (is_png) {  // stb does not tell a size beyond its own limit.
    const auto side = [&](std::size_t at) {
      return static_cast<std::int64_t>(big_endian(bytes.substr(at, 4)));
    };
    cells::check_grid_size(side(16), side(20));
  }
  GreyImage image;
  int channels = 0;
  if (!(is_png || is_bmp || bytes.starts_with("GIF8") || bytes.starts_with("\xFF\xD8")) ||
      stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
    fail("it is not a PNG, JPEG, BMP, GIF, PBM, PGM or PPM image");
  }
  // A BMP whose rows run from the top has a negative height.
  cells::check_grid_size(image.width, std::abs(std::int64_t{image.height}));
  const std::size_t pixels = std::size_t{1} * image.width * std::abs(image.height);
  constexpr std::size_t most_pixels_to_a_byte = 10'000;
  if (pixels > most_pixels_to_a_byte * bytes.size() ||
      (is_bmp && !is_bmp_whole(bytes, image.width, std::abs(image.height))) ||
      (bytes.starts_with("GIF8") && !bytes.ends_with(';'))) {
    fail("the image is cut short");
  }
  if (is_png) check_png_unpacked_size(bytes, image.width, image.height);

  // One colour of a PNG may be transparent, which stb sees only on loading.
  image.has_opacity = channels % 2 == 0 || (is_png && bytes.find("tRNS") != std::string::npos);
  const int wanted = image.has_opacity ? 2 : 1;
  void* samples = nullptr;
  if (stbi_is_16_bit_from_memory(data, size) != 0) {
    image.stored_white = GreyImage::white;
    samples = stbi_load_16_from_memory(data, size, &image.width, &image.height, &channels, wanted);
  } else {
    samples = stbi_load_from_memory(data, size, &image.width, &image.height, &channels, wanted);
  }
  const char* reason = stbi_failure_reason();
  if (samples == nullptr) fail("the image cannot be read: {}", reason != nullptr ? reason : "");
  image.samples = {samples, stbi_image_free};
  return image;
}

}  // namespace beeway
