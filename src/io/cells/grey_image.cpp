#include "io/cells/grey_image.h"

#include <stb_image.h>

#include <charconv>
#include <cstring>
#include <limits>
#include <memory>

#include "base/fail.h"
#include "maps/cells/lattice.h"

namespace beeway {
namespace {

// stb reads only some of this family, ignores its scale, and misses a file that ends early.
class NetpbmReader {
 public:
  explicit NetpbmReader(std::string_view bytes) : rest_{bytes.substr(2)}, kind_{bytes[1] - '0'} {}

  GreyImage read() {
    const std::uint32_t width = written_number();
    const std::uint32_t height = written_number();
    cells::check_grid_size(width, height);
    white_ = is_bitmap() ? 1 : written_number();
    if (white_ == 0 || white_ > GreyImage::white) fail("the image's white is {}", white_);
    if (kind_ > 3) take_byte();
    if (rest_.size() < std::size_t{width} * height / 8) fail("the image is cut short");
    GreyImage image{static_cast<int>(width), static_cast<int>(height), white_};
    image.pixels.reserve(std::size_t{width} * height);
    for (std::uint32_t y = 0; y < height; ++y) {
      for (std::uint32_t x = 0; x < width; ++x) {
        image.pixels.push_back({static_cast<std::uint16_t>(grey(x)), GreyImage::white});
      }
    }
    return image;
  }

 private:
  [[nodiscard]] bool is_bitmap() const { return kind_ % 3 == 1; }

  std::uint32_t grey(std::uint32_t column) {
    if (kind_ == 4 && column % 8 == 0) bits_ = take_byte();
    if (kind_ == 4) return (bits_ >> (7 - column % 8) & 1) != 0 ? 0 : GreyImage::white;
    if (is_bitmap()) return written_number(1) != 0 ? 0 : GreyImage::white;
    if (kind_ % 3 == 2) return sample();
    const std::uint32_t red = sample();
    const std::uint32_t green = sample();
    return (299 * red + 587 * green + 114 * sample() + 500) / 1000;
  }

  std::uint32_t sample() {
    std::uint32_t value = kind_ <= 3 ? written_number() : take_byte();
    if (kind_ > 3 && white_ > 255) value = value << 8 | take_byte();
    if (value > white_) fail("a pixel is {}, but the image's white is {}", value, white_);
    return white_ == 255 ? value * 257 : (value * GreyImage::white + white_ / 2) / white_;
  }

  std::uint32_t take_byte() {
    if (rest_.empty()) fail("the image is cut short");
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte;
  }

  std::uint32_t written_number(std::size_t most_digits = 12) {
    const auto skip_to = [&](std::size_t place) {
      rest_.remove_prefix(std::min(place, rest_.size()));
    };
    for (skip_to(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with('#');) {
      skip_to(rest_.find_first_of("\r\n"));
      skip_to(rest_.find_first_not_of(" \t\r\n"));
    }
    if (rest_.empty()) fail("the image is cut short");
    std::uint32_t value = 0;
    const std::string_view digits = rest_.substr(0, most_digits);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{}) fail("the image is damaged: a number is missing");
    skip_to(end - digits.data());
    return value;
  }

  std::string_view rest_;
  int kind_;  // 1 to 3 are a bitmap, grey and colour as text; 4 to 6 the same as bytes.
  std::uint32_t white_ = 1;
  std::uint32_t bits_ = 0;
};

}  // namespace

GreyImage decode_image(std::string_view bytes) {
  if (bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6') {
    return NetpbmReader{bytes}.read();
  }
  if (bytes.size() > std::numeric_limits<int>::max()) fail("an image may be at most 2 GB");
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  GreyImage image;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
    fail("it is not a PNG, JPEG, BMP, GIF, PBM, PGM or PPM image");
  }
  cells::check_grid_size(image.width, image.height);
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels{
      stbi_load_16_from_memory(data, size, &image.width, &image.height, &channels, 2),
      stbi_image_free};
  if (!pixels) fail("the image is damaged: {}", stbi_failure_reason());
  if (stbi_is_16_bit_from_memory(data, size) != 0) image.stored_white = GreyImage::white;
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(GreyImage::Pixel));
  return image;
}

}  // namespace beeway
