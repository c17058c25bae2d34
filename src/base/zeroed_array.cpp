#include "base/zeroed_array.h"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace beeway {

void prefer_large_pages([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t large_page = std::size_t{2} << 20;
  void* first = const_cast<void*>(start);
  if (std::align(large_page, large_page, first, bytes) != nullptr) {
    madvise(first, bytes - bytes % large_page, MADV_HUGEPAGE);
  }
#endif
}

void* allocate_zeroed(std::size_t count, std::size_t size) {
  void* memory = std::calloc(std::max<std::size_t>(count, 1), size);
  if (memory == nullptr) throw std::bad_alloc{};
  prefer_large_pages(memory, count * size);
  return memory;
}

}  // namespace beeway
