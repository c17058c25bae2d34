find_package(GTest REQUIRED)
include(GoogleTest)

if(BEEWAY_FUZZERS)
  add_compile_options(-fno-sanitize=fuzzer-no-link)
endif()

add_library(test_support STATIC)
beeway_sources(test_support support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE
  BEEWAY_SOURCE="${PROJECT_SOURCE_DIR}" BEEWAY_BUILD="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC beeway_io fmt::fmt GTest::gmock GTest::gtest_main)

# CGAL takes minutes to compile under the sanitizers, so the tests that need it skip there.
add_library(cgal_oracle STATIC EXCLUDE_FROM_ALL)
beeway_sources(cgal_oracle oracle)
target_include_directories(cgal_oracle PUBLIC .)
target_compile_definitions(cgal_oracle INTERFACE BEEWAY_HAS_CGAL)
target_compile_options(cgal_oracle PRIVATE -O2 -frounding-math)
target_link_libraries(cgal_oracle PRIVATE beeway_core mpfr gmp)

beeway_program_folders(suites)
list(REMOVE_ITEM suites oracle)
foreach(suite IN LISTS suites)
  add_executable(test_${suite})
  beeway_sources(test_${suite} ${suite})
  # Tests spend their time in the library, and compile twice as fast like this.
  target_compile_options(test_${suite} PRIVATE -O1)
  target_link_libraries(test_${suite} PRIVATE test_support)
  if(suite MATCHES "surfaces|differential" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_libraries(test_${suite} PRIVATE cgal_oracle)
  endif()
  gtest_discover_tests(test_${suite} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)
target_link_libraries(test_differential PRIVATE PkgConfig::beeway_geodesics)
target_link_libraries(test_polygons PRIVATE PkgConfig::beeway_geodesics PkgConfig::geos)

if(BEEWAY_INSTALL)
  foreach(check IN ITEMS find_package core_alone fetch_content deb completion)
    add_test(NAME install.${check} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh"
             ${check} "${PROJECT_BINARY_DIR}")
  endforeach()
  # Installing writes a manifest in the build folder.
  set_tests_properties(install.find_package install.core_alone install.deb
    PROPERTIES RESOURCE_LOCK manifest)
endif()
