// Changing bytes anywhere would mostly hit padding, so a change goes into one field or its record.
#include <cstring>
#include <random>

#include "io/bwy/layout.h"
#include "targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace beeway::fuzz {
namespace {

using Bytes = std::span<std::uint8_t>;

// As much of the range as lies in the file.
Bytes part_of(Bytes file, std::uint64_t offset, std::uint64_t size) {
  const Bytes rest = file.subspan(std::min(offset, file.size()));
  return rest.first(std::min(size, rest.size()));
}

template <class Record>
Record record_in(Bytes bytes) {
  Record record{};
  std::memcpy(&record, bytes.data(), bytes.size());
  return record;
}

Bytes some_part(Bytes file, std::minstd_rand& random) {
  using namespace bwy;
  const auto header = record_in<Header>(part_of(file, 0, sizeof(Header)));
  const Bytes section_bytes = part_of(
      file, sizeof header + random() % std::max(header.sections, 1U) * sizeof(SectionRecord),
      sizeof(SectionRecord));
  const auto section = record_in<SectionRecord>(section_bytes);
  const Bytes field_bytes =
      part_of(file, section.offset + random() % std::max(section.fields, 1U) * sizeof(FieldRecord),
              sizeof(FieldRecord));
  const auto field = record_in<FieldRecord>(field_bytes);
  const auto choice = random() % 32;
  if (choice == 0) return file;
  if (choice == 1) return section_bytes;
  if (choice < 7) return part_of(field_bytes, offsetof(FieldRecord, bytes), 2);
  return part_of(file, field.offset, field.bytes);
}

}  // namespace

void mutate_stored_map(Bytes file, unsigned seed) {
  std::uint64_t checksum = 0;
  if (file.size() < sizeof(bwy::Header) + sizeof checksum) return;
  std::minstd_rand random{seed};
  if (const Bytes part = some_part(file, random); !part.empty()) {
    LLVMFuzzerMutate(part.data(), part.size(), part.size());
  }
  const Bytes summed = file.first(file.size() - sizeof checksum);
  const std::uint64_t only_block = bwy::hash(std::as_bytes(summed));
  checksum = bwy::hash(std::as_bytes(std::span{&only_block, 1}));
  std::memcpy(file.data() + summed.size(), &checksum, sizeof checksum);
}

}  // namespace beeway::fuzz
