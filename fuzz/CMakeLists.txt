# One program holds every target: `fuzz --target=NAME CORPUS_FOLDER [LIBFUZZER_OPTION...]`.
add_executable(fuzz)
beeway_sources(fuzz .)
target_include_directories(fuzz PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(fuzz PRIVATE BEEWAY_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz PRIVATE beeway_io fmt::fmt fuzz_oracle)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# The slow solver's branches would only mislead the search for new ones.
add_library(fuzz_oracle OBJECT "${PROJECT_SOURCE_DIR}/tests/support/solvers/brute_force.cpp")
target_include_directories(fuzz_oracle PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(fuzz_oracle PRIVATE -O2 -fno-sanitize=all)
target_link_libraries(fuzz_oracle PRIVATE beeway_core)

foreach(target text_grid moving_ai image json edge_list dimacs geojson wkt mesh obj gltf tiled ros
               tables queries bwy polygons)
  add_test(NAME Fuzz.${target}
           COMMAND fuzz --target=${target} corpus/${target} -seed=1 -max_total_time=2 -timeout=60)
endforeach()
