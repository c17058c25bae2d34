find_package(Boost REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

add_library(bench_support STATIC)
beeway_sources(bench_support support)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC beeway_io fmt::fmt Boost::headers ${DETOUR_LIBRARY})

beeway_program_folders(benchmarks)
foreach(benchmark IN LISTS benchmarks)
  add_executable(bench_${benchmark})
  beeway_sources(bench_${benchmark} ${benchmark})
  target_link_libraries(bench_${benchmark} PRIVATE bench_support)
endforeach()
