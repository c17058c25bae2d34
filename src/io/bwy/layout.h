// The fixed records of a .bwy file, and its checksum.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace beeway::bwy {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8,
              "a .bwy file is mapped as it is");

/// As in PNG, a transfer that changes line ends or drops the top bit spoils these.
inline constexpr std::array<char, 8> magic{'\x89', 'B', 'W', 'Y', '\r', '\n', '\x1a', '\n'};
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t field_alignment = 64;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t sections;
  std::uint64_t file_bytes;
};

struct SectionRecord {
  std::array<char, 16> name;
  std::uint32_t version;
  std::uint32_t fields;
  std::uint64_t offset;  // Of its first field's record.
};

struct FieldRecord {
  std::array<char, 108> name;
  std::uint32_t item_bytes;
  std::uint64_t offset;
  std::uint64_t bytes;
};

static_assert(sizeof(Header) == 24 && sizeof(SectionRecord) == 32 && sizeof(FieldRecord) == 128);

/// The checksum is the hash of the hashes of blocks of this size, so that cores can share it.
inline constexpr std::size_t checksum_block = std::size_t{4} << 20;

/// XXH3, 64 bits, with no seed.
[[nodiscard]] std::uint64_t hash(std::span<const std::byte> bytes);

}  // namespace beeway::bwy
