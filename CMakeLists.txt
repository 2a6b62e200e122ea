cmake_minimum_required(VERSION 3.25)
project(Faultline VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # No layer waits for the one below to compile.

find_package(Qt6 6.8 QUIET COMPONENTS Core Gui Network Widgets)
find_package(KF6SyntaxHighlighting QUIET)
if(NOT Qt6_FOUND OR NOT KF6SyntaxHighlighting_FOUND)
    message(FATAL_ERROR "Faultline needs Qt 6.8 or later and KF6 SyntaxHighlighting. "
                        "Run `packaging/dev setup`, then `cmake --preset default --fresh`.")
endif()
find_package(SQLite3 3.43 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp 0.8 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-16 REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(JEMALLOC_LIBRARY jemalloc)
find_library(ZLIB_NG_LIBRARY z-ng)

include_directories(${PROJECT_SOURCE_DIR})
# Designated initialisers leave most members at their defaults on purpose. GCC takes the payload of an empty
# std::optional for uninitialised, and clang does not know that warning.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                    -Wno-missing-field-initializers -Wno-maybe-uninitialized -Wno-unknown-warning-option -fPIC)
# Without this, -fPIC keeps the compiler from inlining any function that another file could call.
add_compile_options(-fno-semantic-interposition)
# GCC spends about a fifth of its time collecting garbage, and frees little. This lets its heap reach 1 GB first.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_FOREACH QT_NO_CONTEXTLESS_CONNECT
                        QT_DISABLE_DEPRECATED_UP_TO=0x060800)

# mold and lld link several times faster than the default linker, which matters with a program for each test. Debug
# builds use one for everything. Other builds use it only for the tests, so a package does not depend on what is installed.
include(CheckLinkerFlag)
foreach(linker IN ITEMS mold lld)
    find_program(FAULTLINE_${linker}_PROGRAM ld.${linker})
    if(FAULTLINE_${linker}_PROGRAM)
        check_linker_flag(CXX -fuse-ld=${linker} FAULTLINE_${linker}_WORKS)
        if(FAULTLINE_${linker}_WORKS)
            set(fast_linker -fuse-ld=${linker})
            break()
        endif()
    endif()
endforeach()
add_link_options($<$<CONFIG:Debug>:${fast_linker}>)

# Two precompiled headers serve every target: `core` is for the layers below the views, and `widgets` for the rest.
file(CONFIGURE OUTPUT empty.cpp CONTENT "// Carries a precompiled header.\n")
add_library(pch_core OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(pch_core PRIVATE Qt6::Core)
set(core_headers <QDateTime> <QFile> <QHash> <QList> <QMap> <QObject> <QRegularExpression> <QSet> <QString> <QVariant>
                 <algorithm> <expected> <functional> <memory> <optional> <ranges>)
target_precompile_headers(pch_core PRIVATE ${core_headers})
add_library(pch_widgets OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(pch_widgets PRIVATE Qt6::Widgets)
target_precompile_headers(pch_widgets PRIVATE ${core_headers} <QAbstractItemView> <QApplication> <QBoxLayout> <QDialog>
                          <QKeyEvent> <QLabel> <QLineEdit> <QPainter> <QPlainTextEdit> <QPushButton>)

# faultline_layer(NAME PCH core|widgets USES library... PRIVATE library...)
# Makes one static library from all source files under the current folder. With CMAKE_UNITY_BUILD, each folder is compiled
# as one file, which is several times faster. A name in an anonymous namespace must therefore be unique in its folder.
function(faultline_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "PCH" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
    target_precompile_headers(${name} REUSE_FROM pch_${layer_PCH})
endfunction()

add_subdirectory(models/platform)
add_subdirectory(models/domain)
add_subdirectory(models/store)
add_subdirectory(models/formats)
add_subdirectory(models/remote)
add_subdirectory(models/tickets)
add_subdirectory(models/trackers)
add_subdirectory(models/workspace)
add_subdirectory(models/jobs)
add_subdirectory(models/items)
add_subdirectory(models/state)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(packaging)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
