find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE)
beeway_sources(_native native)
target_compile_definitions(_native PRIVATE BEEWAY_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE beeway_io fmt::fmt)
target_link_options(_native PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")

if(SKBUILD)
  install(TARGETS _native DESTINATION beeway)
  install(TARGETS beeway DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  return()
endif()

# In a build folder, python/ holds the whole package and can go on PYTHONPATH.
set(package "${CMAKE_CURRENT_BINARY_DIR}/beeway")
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/beeway" beeway/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/beeway/${module}" "${package}/${module}" SYMBOLIC)
endforeach()
