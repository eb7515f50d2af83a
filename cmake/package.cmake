# A .deb and a tarball of all that is installed.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The snugpack maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "A C and C++ library for offline packing, dynamic atlases and streaming texture
caches, and a command for sprite sheets, font atlases, photo collages and
desktop wallpapers.")
string(TOLOWER snugpack-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "librsvg2-2, libheif1, libtiff6") # each is loaded when a file needs it
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglib2.0-bin, dbus-bin") # gsettings and dbus-send, for `wallpaper --install`
include(CPack)
