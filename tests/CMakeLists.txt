find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support STATIC)
beeway_sources(test_support support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE
  BEEWAY_SOURCE="${PROJECT_SOURCE_DIR}" BEEWAY_BUILD="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC beeway_io fmt::fmt GTest::gmock GTest::gtest_main)

beeway_program_folders(suites)
foreach(suite IN LISTS suites)
  add_executable(test_${suite})
  beeway_sources(test_${suite} ${suite})
  # Tests spend their time in the library, and compile twice as fast like this.
  target_compile_options(test_${suite} PRIVATE -O1)
  target_link_libraries(test_${suite} PRIVATE test_support)
  gtest_discover_tests(test_${suite} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()
