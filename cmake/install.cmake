# What cmake --install copies, as two components, and the Debian package of each.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/beeway")
function(beeway_install_library target part)
  install(TARGETS ${target} EXPORT beeway-${part} COMPONENT library
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT beeway-${part} NAMESPACE beeway:: DESTINATION "${config_folder}" COMPONENT library)
endfunction()

beeway_install_library(beeway_core core)
if(BEEWAY_FILES)
  beeway_install_library(beeway_io files)
endif()
write_basic_package_version_file(beeway-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/beeway-config.cmake cmake/libraries.cmake cmake/packages.txt
              "${PROJECT_BINARY_DIR}/beeway-config-version.cmake"
        DESTINATION "${config_folder}" COMPONENT library)
install(DIRECTORY include/beeway TYPE INCLUDE COMPONENT library)
install(FILES LICENSE RENAME copyright COMPONENT library
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/libbeeway-dev")

# Installs what `beeway generate` writes.
function(beeway_install_generated what folder name)
  set(file "${PROJECT_BINARY_DIR}/generated/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
  add_custom_command(OUTPUT "${file}" COMMAND beeway generate ${what} -o "${file}" DEPENDS beeway)
  add_custom_target(beeway_${what} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "${folder}" COMPONENT command)
endfunction()

if(BEEWAY_COMMAND)
  install(TARGETS beeway COMPONENT command)
  beeway_install_generated(man "${CMAKE_INSTALL_MANDIR}/man1" beeway.1)
  beeway_install_generated(bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" beeway)
  beeway_install_generated(zsh "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _beeway)
  install(FILES LICENSE RENAME copyright TYPE DOC COMPONENT command)
  install(FILES README.md LICENSE TYPE DOC COMPONENT command)
  install(DIRECTORY docs examples TYPE DOC COMPONENT command PATTERN CMakeLists.txt EXCLUDE)
endif()

# A parent project has its own packages.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_CONTACT "The beeway authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME beeway)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS xdg-utils)
string(CONCAT CPACK_DEBIAN_COMMAND_DESCRIPTION
  "The beeway command and its browser editor find shortest routes on hexagon maps,\n"
  "square grids, polygon maps in 2D, in 3D and on the globe, and weighted graphs.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libbeeway-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The headers, static libraries and CMake package of beeway.")
beeway_packages(core_packages core)
beeway_packages(files_packages files)
list(JOIN core_packages ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
list(JOIN files_packages ", " CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS)
include(CPack)
