#include "base/zeroed_array.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace beeway {
namespace {

// From this size memory comes straight from the system: calloc would clear a reused block whole.
constexpr std::size_t least_mapped_bytes = std::size_t{1} << 20;

std::atomic<std::size_t> mapped_bytes{0};

}  // namespace

void prefer_large_pages([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = std::size_t{2} << 20;
  void* first = const_cast<void*>(start);
  if (std::align(large_page, large_page, first, bytes) != nullptr) {
    madvise(first, bytes - bytes % large_page, MADV_HUGEPAGE);
  }
#endif
}

std::unique_ptr<void, ReleaseZeroed> allocate_zeroed(std::size_t bytes) {
  void* memory = bytes < least_mapped_bytes
                     ? std::calloc(bytes + 1, 1)
                     : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc{};
  if (bytes >= least_mapped_bytes) mapped_bytes += bytes;
  prefer_large_pages(memory, bytes);
  return {memory, {bytes}};
}

void ReleaseZeroed::operator()(void* memory) const {
  if (bytes < least_mapped_bytes) return std::free(memory);
  munmap(memory, bytes);
  mapped_bytes -= bytes;
}

std::size_t zeroed_bytes_outside_the_heap() { return mapped_bytes; }

}  // namespace beeway
