#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

#include "base/fail.h"
#include "base/parallel.h"
#include "io/bwy/container.h"
#include "io/bwy/layout.h"

namespace beeway::bwy {
namespace {

struct Mapping {
  std::span<const std::byte> bytes;
  std::shared_ptr<const void> keeper;
};

[[noreturn]] void fail_to_read() { fail("{}", std::generic_category().message(errno)); }

Mapping map_file(const Source& source) {
  const std::filesystem::path& file = source.file();
  if (!source.is_on_disk() || file.extension() == ".gz" ||
      !std::filesystem::is_regular_file(file)) {
    const auto bytes = std::make_shared<const std::string>(source.bytes());
    return {std::as_bytes(std::span{*bytes}), bytes};
  }
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read();
  const std::unique_ptr<const int, void (*)(const int*)> closer{
      &descriptor, [](const int* open) { close(*open); }};
  struct stat status{};
  if (fstat(descriptor, &status) != 0) fail_to_read();
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return {};
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) fail_to_read();
  return {{static_cast<const std::byte*>(start), size},
          {start, [size](void* mapped) { munmap(mapped, size); }}};
}

void require_whole(bool holds, std::string_view fault) {
  if (!holds) fail("the file is damaged: {}", fault);
}

template <class Record>
Record record_at(std::span<const std::byte> bytes, std::uint64_t offset) {
  require_whole(offset <= bytes.size() && sizeof(Record) <= bytes.size() - offset,
                "it is cut short");
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

template <class Record>
std::string name_of(const Record& record) {
  return {record.name.begin(), std::ranges::find(record.name, '\0')};
}

std::uint64_t checksum(std::span<const std::byte> bytes) {
  std::vector<std::uint64_t> hashes((bytes.size() + checksum_block - 1) / checksum_block);
  parallel_for(hashes.size(), 0, [&](unsigned, std::size_t block) {
    const auto rest = bytes.subspan(block * checksum_block);
    hashes[block] = hash(rest.first(std::min(rest.size(), checksum_block)));
  });
  return hash(std::as_bytes(std::span{hashes}));
}

Header checked_header(std::span<const std::byte> bytes) {
  if (bytes.size() < magic.size() || record_at<std::array<char, 8>>(bytes, 0) != magic) {
    fail("this is not a .bwy file, or its start is damaged");
  }
  const auto header = record_at<Header>(bytes, 0);
  if (header.version > format_version) {
    fail("the file is of format {}, which needs a newer beeway; this one reads format {}",
         header.version, format_version);
  }
  if (header.file_bytes != bytes.size()) {
    fail("the file is damaged: it should have {} bytes, and has {}", header.file_bytes,
         bytes.size());
  }
  const std::size_t summed = bytes.size() - sizeof(std::uint64_t);
  require_whole(header.version > 0 &&
                    record_at<std::uint64_t>(bytes, summed) == checksum(bytes.first(summed)),
                "its checksum is wrong");
  return header;
}

Archive read_fields(const Mapping& file, const SectionRecord& section) {
  Archive::Fields fields;
  for (std::uint64_t i = 0; i < section.fields; ++i) {
    const auto field = record_at<FieldRecord>(file.bytes, section.offset + i * sizeof(FieldRecord));
    require_whole(field.offset % field_alignment == 0 && field.offset <= file.bytes.size() &&
                      field.bytes <= file.bytes.size() - field.offset,
                  "a field lies outside it");
    fields[name_of(field)] = {field.item_bytes, file.bytes.subspan(field.offset, field.bytes),
                              file.keeper};
  }
  return Archive{std::move(fields)};
}

}  // namespace

std::uint64_t hash(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

Sections read_sections(const Source& source) {
  constexpr std::uint32_t most_sections = 64;
  const Mapping mapping = map_file(source);
  const Header header = checked_header(mapping.bytes);
  require_whole(header.sections <= most_sections, "it lists too many sections");
  Sections sections;
  for (std::uint32_t i = 0; i < header.sections; ++i) {
    const auto record =
        record_at<SectionRecord>(mapping.bytes, sizeof header + i * sizeof(SectionRecord));
    sections[name_of(record)] = {record.version, read_fields(mapping, record)};
  }
  return sections;
}

}  // namespace beeway::bwy
