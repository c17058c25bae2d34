cmake_minimum_required(VERSION 3.22)
project(beeway VERSION 0.1.0 DESCRIPTION "Exact shortest routes, fast" LANGUAGES CXX)

option(BEEWAY_FILES "Build the file formats, pictures and the command" ON)
option(BEEWAY_TESTS "Build the tests and examples" OFF)
option(BEEWAY_BENCHMARKS "Build the benchmarks and their peers" OFF)
option(BEEWAY_FUZZERS "Build the fuzzers, which need Clang" OFF)
option(BEEWAY_PYTHON "Build the Python package" OFF)

include(cmake/check_packages.cmake)
include(cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(geodesics REQUIRED IMPORTED_TARGET geographiclib)

add_library(beeway_core STATIC)
add_library(beeway::core ALIAS beeway_core)
beeway_sources(beeway_core src/base src/geometry src/search src/maps src/index)
target_include_directories(beeway_core PUBLIC include)
target_compile_features(beeway_core PUBLIC cxx_std_20)
target_link_libraries(beeway_core PRIVATE Threads::Threads fmt::fmt PkgConfig::highway PkgConfig::geodesics)
# Large units compile in half the time, but change what is inlined into the searches.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(beeway_core PROPERTIES UNITY_BUILD OFF)
endif()

if(NOT BEEWAY_FILES)
  return()
endif()

pkg_check_modules(formats REQUIRED IMPORTED_TARGET pugixml yaml-cpp zlib libzstd libxxhash stb)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(models REQUIRED IMPORTED_TARGET tinygltf)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_package(simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_package(CLI11 REQUIRED)

add_library(beeway_io STATIC)
add_library(beeway::beeway ALIAS beeway_io)
beeway_sources(beeway_io src/convert src/io src/app)
target_link_libraries(beeway_io
  PUBLIC beeway_core
  PRIVATE fmt::fmt simdjson::simdjson PkgConfig::formats PkgConfig::cairo ${CSV_LIBRARY}
          PkgConfig::models ${RECAST_LIBRARY})

add_executable(beeway)
beeway_sources(beeway cli)
target_compile_definitions(beeway PRIVATE BEEWAY_VERSION="${PROJECT_VERSION}")
target_link_libraries(beeway PRIVATE beeway_io fmt::fmt CLI11::CLI11)
add_subdirectory(editor)

if(BEEWAY_PYTHON)
  add_subdirectory(python)
endif()
if(BEEWAY_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(BEEWAY_FUZZERS AND EXISTS "${PROJECT_SOURCE_DIR}/fuzz/CMakeLists.txt")
  add_subdirectory(fuzz)
endif()
if(BEEWAY_BENCHMARKS)
  add_subdirectory(bench)
endif()
