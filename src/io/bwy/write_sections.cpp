#include <algorithm>
#include <stdexcept>
#include <vector>

#include "io/bwy/container.h"
#include "io/bwy/layout.h"

namespace beeway::bwy {
namespace {

class SummedFile {
 public:
  explicit SummedFile(const Sink& sink) : sink_{sink} { block_.reserve(checksum_block); }

  template <class Item>
  void write(std::span<Item> items) {
    for (std::span<const std::byte> left = std::as_bytes(items); !left.empty();) {
      const auto part = left.first(std::min(left.size(), checksum_block - block_.size()));
      block_.insert(block_.end(), part.begin(), part.end());
      left = left.subspan(part.size());
      if (block_.size() == checksum_block) flush();
    }
  }

  void pad() {
    constexpr std::array<std::byte, field_alignment> zeros{};
    write(std::span{zeros}.first(-block_.size() % field_alignment));
  }

  void finish() {
    if (!block_.empty()) flush();
    const auto checksum =
        std::bit_cast<std::array<char, 8>>(hash(std::as_bytes(std::span{hashes_})));
    sink_({checksum.data(), checksum.size()});
  }

 private:
  void flush() {
    hashes_.push_back(hash(block_));
    sink_({reinterpret_cast<const char*>(block_.data()), block_.size()});
    block_.clear();
  }

  const Sink& sink_;
  std::vector<std::byte> block_;
  std::vector<std::uint64_t> hashes_;
};

template <class Record>
Record named(const std::string& name, Record record) {
  if (name.size() >= record.name.size()) throw std::logic_error("too long a name: " + name);
  std::ranges::copy(name, record.name.begin());
  return record;
}

std::uint64_t aligned(std::uint64_t offset) { return offset + -offset % field_alignment; }

}  // namespace

void write_sections(const Sections& sections, const Sink& sink) {
  std::vector<SectionRecord> section_records;
  std::uint64_t offset = sizeof(Header) + sections.size() * sizeof(SectionRecord);
  for (const auto& [name, section] : sections) {
    const auto count = static_cast<std::uint32_t>(section.fields.fields().size());
    section_records.push_back(named(name, SectionRecord{{}, section.version, count, offset}));
    offset += count * sizeof(FieldRecord);
  }
  std::vector<FieldRecord> field_records;
  std::vector<std::span<const std::byte>> contents;
  for (const auto& [section_name, section] : sections) {
    for (const auto& [name, field] : section.fields.fields()) {
      offset = aligned(offset);
      field_records.push_back(
          named(name, FieldRecord{{}, field.item_bytes, offset, field.bytes.size()}));
      contents.push_back(field.bytes);
      offset += field.bytes.size();
    }
  }
  const Header header{magic, format_version, static_cast<std::uint32_t>(sections.size()),
                      aligned(offset) + sizeof(std::uint64_t)};

  SummedFile out{sink};
  out.write(std::span{&header, 1});
  out.write(std::span{section_records});
  out.write(std::span{field_records});
  out.pad();
  for (const std::span<const std::byte> bytes : contents) {
    out.write(bytes);
    out.pad();
  }
  out.finish();
}

}  // namespace beeway::bwy
