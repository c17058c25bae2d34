#include <charconv>
#include <vector>

#include "base/fail.h"
#include "io/cells/grey_image.h"
#include "maps/cells/lattice.h"

namespace beeway {
namespace {

// stb reads only some of this family, ignores its scale, and misses a file that ends early.
class NetpbmReader {
 public:
  explicit NetpbmReader(std::string bytes)
      : file_{std::make_shared<const std::string>(std::move(bytes))},
        rest_{std::string_view{*file_}.substr(2)},
        kind_{(*file_)[1] - '0'} {}

  GreyImage read() {
    const std::uint32_t width = written_number();
    const std::uint32_t height = written_number();
    cells::check_grid_size(width, height);
    white_ = is_bitmap() ? 1 : written_number();
    if (white_ == 0 || white_ > GreyImage::white) fail("the image's white is {}", white_);
    if (kind_ > 3) take_byte();
    const std::size_t count = std::size_t{width} * height;
    if (rest_.size() < (kind_ == 4 ? count / 8 : count)) fail("the image is cut short");
    GreyImage image{static_cast<int>(width), static_cast<int>(height), white_};
    if (kind_ == 5 && white_ == 255) {
      image.samples = {file_, rest_.data()};
    } else {
      image.samples = white_ == 255 ? samples<std::uint8_t>(width, count, 255)
                                    : samples<std::uint16_t>(width, count, GreyImage::white);
    }
    return image;
  }

 private:
  template <class Sample>
  std::shared_ptr<const void> samples(std::uint32_t width, std::size_t count, std::uint32_t top) {
    const auto all = std::make_shared<std::vector<Sample>>();
    all->reserve(count);
    while (all->size() < count) {
      for (std::uint32_t x = 0; x < width; ++x) all->push_back(GreyImage::rescaled(grey(x), top));
    }
    return {all, all->data()};
  }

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

  std::shared_ptr<const std::string> file_;
  std::string_view rest_;
  int kind_;  // 1 to 3 are a bitmap, grey and colour as text; 4 to 6 the same as bytes.
  std::uint32_t white_ = 1;
  std::uint32_t bits_ = 0;
};

}  // namespace

GreyImage decode_netpbm(std::string bytes) { return NetpbmReader{std::move(bytes)}.read(); }

}  // namespace beeway
