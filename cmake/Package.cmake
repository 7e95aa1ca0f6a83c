# cmake --install, and the .deb that cpack makes. The programs find each other
# and the corpus beside their own file, so all go in one folder.

install(TARGETS miscount DESTINATION ${MISCOUNT_HOME})
install(DIRECTORY corpus/ DESTINATION ${MISCOUNT_HOME}/miscount-corpus)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/package")
file(CREATE_LINK ../${MISCOUNT_HOME}/miscount "${PROJECT_BINARY_DIR}/package/miscount" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/package/miscount" DESTINATION bin)
if(LLVM_SOURCE AND CMAKE_GENERATOR STREQUAL "Ninja")
  configure_file(cmake/InstallFixed.cmake.in package/InstallFixed.cmake @ONLY)
  install(SCRIPT "${PROJECT_BINARY_DIR}/package/InstallFixed.cmake")
endif()
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/miscount)
install(DIRECTORY docs DESTINATION share/doc/miscount)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Finds the bugs in LLVM that make programs slower without breaking them")
set(CPACK_PACKAGE_CONTACT "The miscount project" CACHE STRING "The package's maintainer")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Reducing runs llvm-reduce, and checks its test with the release's own tools.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-${LLVM_VERSION_MAJOR}, llvm-${LLVM_VERSION_MAJOR}-tools")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, valgrind")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "afl++, csmith, libcsmith-dev, clang-${LLVM_VERSION_MAJOR}")
include(CPack)
