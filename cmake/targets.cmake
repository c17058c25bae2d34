# Gives a target every source file below some folders, and the project's compiler settings.
# In a unity build each folder is one unit, so names local to a file are unique in its folder.
function(beeway_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      get_filename_component(directory "${source}" DIRECTORY)
      file(RELATIVE_PATH directory "${PROJECT_SOURCE_DIR}" "${directory}")
      string(MAKE_C_IDENTIFIER "${directory}" unit)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${unit}")
      # Highway includes a file again for each instruction set, and peers' names clash.
      if(source MATCHES "_(simd|peer)\\.cpp$")
        set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      endif()
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # Exact predicates need every product rounded as written, so nothing is fused.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
  # A unit includes its source files, so GCC takes their private types for a header's.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  # GCC 12 sees faults that are not there in std::string and std::variant (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  # A parent project's flags reach these files too, and fast maths knows no infinity.
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} BEFORE PRIVATE -w -fno-fast-math)
  endif()
endfunction()

# A static library that users know as beeway::NAME, in the build and once it is installed.
function(beeway_library target name)
  add_library(${target} STATIC)
  add_library(beeway::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  beeway_sources(${target} ${ARGN})
endfunction()

# The folders beside the calling file, each of which is one program, but for support/.
function(beeway_program_folders result)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/*.cpp")
  list(TRANSFORM sources REPLACE "/.*" "")
  list(REMOVE_DUPLICATES sources)
  list(REMOVE_ITEM sources support)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
