find_program(ESBUILD_PROGRAM esbuild REQUIRED)
pkg_check_modules(beeway_httplib REQUIRED IMPORTED_TARGET cpp-httplib)

set(bundle "${CMAKE_CURRENT_BINARY_DIR}/page")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT "${bundle}/files.cpp"
  COMMAND ${ESBUILD_PROGRAM} page/main.ts page/style.css page/index.html --loader:.html=copy
          --bundle --minify --target=es2022 --format=esm --log-level=warning "--outdir=${bundle}"
  COMMAND ${CMAKE_COMMAND} "-Dbundle=${bundle}" -P embed.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${page_sources} embed.cmake
  COMMENT "Bundling the editor's page"
  VERBATIM)

add_library(beeway_editor STATIC "${bundle}/files.cpp")
beeway_sources(beeway_editor server)
target_include_directories(beeway_editor PUBLIC .)
target_link_libraries(beeway_editor PRIVATE
  beeway_io fmt::fmt simdjson::simdjson PkgConfig::beeway_httplib)
target_link_libraries(beeway PRIVATE beeway_editor)
