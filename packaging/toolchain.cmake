# Uses the private prefix that `packaging/dev` makes on Debian 12. Without one, the system's compiler and libraries serve.

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(FAULTLINE_CACHE "$ENV{XDG_CACHE_HOME}/faultline" CACHE PATH "Where packaging/dev keeps private dependencies")
else()
    set(FAULTLINE_CACHE "$ENV{HOME}/.cache/faultline" CACHE PATH "Where packaging/dev keeps private dependencies")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FAULTLINE_CACHE)

if(EXISTS "${FAULTLINE_CACHE}/prefix.done" AND EXISTS "${FAULTLINE_CACHE}/kf6.done")
    set(prefix "${FAULTLINE_CACHE}/prefix")
    set(machine "${CMAKE_HOST_SYSTEM_PROCESSOR}")
    set(CMAKE_CXX_COMPILER "${prefix}/bin/${machine}-conda-linux-gnu-g++")
    set(CMAKE_MAKE_PROGRAM "${prefix}/bin/ninja" CACHE FILEPATH "Build tool")
    set(CMAKE_PREFIX_PATH "${prefix}")
    set(CMAKE_INCLUDE_PATH "${FAULTLINE_CACHE}/kf6/usr/include")
    set(KF6SyntaxHighlighting_DIR "${FAULTLINE_CACHE}/kf6/usr/lib/${machine}-linux-gnu/cmake/KF6SyntaxHighlighting")
    set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath-link,${prefix}/lib -Wl,--allow-shlib-undefined")
endif()
