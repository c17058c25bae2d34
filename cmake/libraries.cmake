# Finds the libraries that beeway links, for its own build and for the installed package alike.
# A part is core, files or command, as in packages.txt. What is cached or imported here has beeway
# in its name, so that it cannot clash with what a parent project finds.

# The Debian packages that some parts need; with MISSING, only those that are not installed.
function(beeway_packages result)
  file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/packages.txt" rows REGEX "^[a-z]")
  set(packages)
  foreach(row IN LISTS rows)
    string(REGEX MATCH "([^ ]+) +([^ ]+) +([^ ]+)" fields "${row}")
    set(beeway_found beeway_found-NOTFOUND)
    if(CMAKE_MATCH_3 IN_LIST ARGN)
      if("MISSING" IN_LIST ARGN)
        find_file(beeway_found "${CMAKE_MATCH_2}" NO_CACHE)
        find_program(beeway_found "${CMAKE_MATCH_2}" NO_CACHE)
      endif()
      if(NOT beeway_found)
        list(APPEND packages "${CMAKE_MATCH_1}")
      endif()
    endif()
  endforeach()
  set(${result} "${packages}" PARENT_SCOPE)
endfunction()

# Names everything that some parts lack at once, or gives nothing.
function(beeway_complaint result)
  beeway_packages(missing MISSING ${ARGN})
  list(JOIN missing " " text)
  if(missing)
    string(CONCAT text "beeway needs packages that are not installed. On Debian or Ubuntu:\n"
      "  sudo apt-get install ${text}\nElsewhere, install their equivalents.")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# pkg-config knows no such library.
function(beeway_import_library name)
  find_library(beeway_${name}_library ${name} REQUIRED)
  if(NOT TARGET beeway::${name})
    add_library(beeway::${name} UNKNOWN IMPORTED)
    set_target_properties(beeway::${name} PROPERTIES IMPORTED_LOCATION "${beeway_${name}_library}")
  endif()
endfunction()

function(beeway_find_core_libraries)
  find_package(Threads REQUIRED)
  find_package(fmt REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(beeway_highway REQUIRED QUIET IMPORTED_TARGET libhwy)
  pkg_check_modules(beeway_geodesics REQUIRED QUIET IMPORTED_TARGET geographiclib)
endfunction()

function(beeway_find_files_libraries)
  find_package(simdjson REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(beeway_formats REQUIRED QUIET IMPORTED_TARGET
    pugixml yaml-cpp zlib libzstd libxxhash stb cairo libpng)
  beeway_import_library(csv)
  beeway_import_library(Recast)
endfunction()
