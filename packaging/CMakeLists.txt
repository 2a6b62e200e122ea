include(GNUInstallDirs)

# Libraries outside the system's folders, such as those of the private prefix, are found where they were linked. The
# build uses the same path: CMake would pad one of its own with empty entries, which stand for the working folder.
set_target_properties(faultline PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS faultline)
install(FILES desktop/faultline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/org.faultline.Faultline.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/faultline-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME faultline.xml)
install(FILES ../resources/icons/faultline.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES desktop/faultline.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/faultline)
install(FILES ../README.md DESTINATION ${manual})
install(FILES ../LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY ../docs DESTINATION ${manual})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME faultline)
set(CPACK_PACKAGE_CONTACT "Faultline <faultline@localhost>" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for triaging GPU-offload compiler bugs")
set(CPACK_PACKAGE_DESCRIPTION "Shows each finding's compiler and GPU matrix beside its reproducer, reruns it
over SSH, compares compiler releases and writes vendor tickets.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These plugins and programs are not linked, so the scan of shared libraries cannot find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins, openssh-client")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, poppler-utils, gcc, g++, gfortran")
include(CPack)
