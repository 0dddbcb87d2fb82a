# What is installed on Linux, and the Debian package of it.
include(GNUInstallDirs)

# The programs look for their workers beside themselves, so all four lie together, and two have links on the PATH.
set(home ${CMAKE_INSTALL_LIBEXECDIR}/winnow)
install(TARGETS winnow winnow-cli winnow-reader winnow-trainer DESTINATION ${home})
foreach(program winnow winnow-cli)
    file(CREATE_LINK ../${home}/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program} TYPE BIN)
endforeach()

set(CPACK_PACKAGE_CONTACT "The Winnow maintainers <maintainers@winnow.example>")
add_custom_target(pages ALL VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:winnow-cli> -DPROJECT_VERSION=${PROJECT_VERSION}
                          -DCONTACT=${CPACK_PACKAGE_CONTACT} -P ${CMAKE_CURRENT_SOURCE_DIR}/linux/pages.cmake)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/winnow.1.gz ${CMAKE_CURRENT_BINARY_DIR}/winnow-cli.1.gz
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES linux/winnow.desktop DESTINATION ${share}/applications)
install(FILES ../resources/winnow.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES server.sql DESTINATION ${share}/winnow)
install(FILES ../README.md ../CHANGELOG.md linux/copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz
        DESTINATION ${share}/doc/winnow)
install(FILES ../resources/starter-practices.csv DESTINATION ${share}/doc/winnow/resources)
install(DIRECTORY ../docs DESTINATION ${share}/doc/winnow)

# dpkg-shlibdeps finds the libraries. Plugins, fonts and data are the "Running" section of the one list.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packages.txt)
file(READ packages.txt packages)
string(REGEX MATCH "\n# Running\n([^#]*)" packages "${packages}")
string(STRIP "${CMAKE_MATCH_1}" packages)
string(REPLACE "\n" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${packages}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME winnow)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop workbench for legal document review")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Winnow imports mailboxes, office files, scans and load files, searches them
exactly, and learns from every coding decision which document to serve next.
It then validates the review, and writes the production and its privilege log.")
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
include(CPack)
