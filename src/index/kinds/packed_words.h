// An array of numbers in as few bits each as the largest needs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "base/archive.h"

namespace beeway::indexing {

class PackedWords {
 public:
  PackedWords() = default;
  explicit PackedWords(std::span<const std::uint32_t> words)
      : width_{words.empty()
                   ? 1
                   : static_cast<std::uint32_t>(std::bit_width(std::ranges::max(words) | 1))} {
    std::vector<std::uint8_t> bytes(words.size() * width_ / 8 + sizeof(std::uint64_t));
    for (std::size_t i = 0, bit = 0; i < words.size(); ++i, bit += width_) {
      const std::uint64_t window = load(&bytes[bit / 8]) | std::uint64_t{words[i]} << bit % 8;
      std::memcpy(&bytes[bit / 8], &window, sizeof window);
    }
    bytes_ = std::move(bytes);
  }

  /// Cheap to copy, so that a loop can keep it in registers.
  [[nodiscard]] auto reader() const {
    return [bytes = bytes_.data(), width = std::size_t{width_},
            mask = ~0U >> (32 - width_)](std::size_t i) {
      return static_cast<std::uint32_t>(load(bytes + i * width / 8) >> i * width % 8) & mask;
    };
  }
  [[nodiscard]] bool holds(std::size_t count) const {
    return bytes_.size() >= count * width_ / 8 + sizeof(std::uint64_t);
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

  void archive(Archive& archive) {
    archive("width", width_);
    archive("bytes", bytes_);
    archive.require(width_ >= 1 && width_ <= 32, "width");
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  static std::uint64_t load(const std::uint8_t* bytes) {
    std::uint64_t window = 0;
    std::memcpy(&window, bytes, sizeof window);
    return window;
  }

  std::uint32_t width_ = 1;
  Array<std::uint8_t> bytes_;
};

}  // namespace beeway::indexing
