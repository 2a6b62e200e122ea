find_package(Qt6 6.8 REQUIRED COMPONENTS Test)

set(CMAKE_UNITY_BUILD OFF)
add_subdirectory(bench)
add_link_options(${fast_linker}) # The benchmarks above are linked like the product.

# Tests are mostly literals and run once: plain strings are allowed here, and compile time matters more than speed.
get_directory_property(definitions COMPILE_DEFINITIONS)
list(REMOVE_ITEM definitions QT_NO_CAST_FROM_ASCII)
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${definitions}")
# Qt 6.8's QTRY macros narrow a duration.
add_compile_options(-O0 -Wno-conversion)
add_compile_definitions(QTEST_THROW_ON_FAIL SOURCE_DIR="${PROJECT_SOURCE_DIR}" CACHE_DIR="${FAULTLINE_CACHE}"
                        FAULTLINE_PROGRAM="${PROJECT_BINARY_DIR}/bin/faultline")

# Each test includes its own moc output, and AUTOMOC would compile an empty file beside it.
set(CMAKE_AUTOMOC OFF)
include_directories(${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support CONFIGURE_DEPENDS support/*)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC faultline_domain Qt6::Test Qt6::Widgets)
target_precompile_headers(test_support PRIVATE ${core_headers} <QProcess> <QTemporaryDir> <QTest>)

# faultline_tests(FOLDER LIBRARY) makes one program for each tst_*.cpp in the folder.
function(faultline_tests folder library)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/tst_*.cpp)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM program)
        string(REPLACE "tst_" "${folder}." name ${program})
        add_executable(${program} ${source} ${CMAKE_CURRENT_BINARY_DIR}/${program}.moc)
        qt_generate_moc(${source} ${CMAKE_CURRENT_BINARY_DIR}/${program}.moc TARGET ${program})
        target_link_libraries(${program} PRIVATE ${library} test_support)
        target_precompile_headers(${program} REUSE_FROM test_support)
        add_test(NAME ${name} COMMAND ${program})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
    endforeach()
endfunction()

faultline_tests(domain faultline_domain)
faultline_tests(formats faultline_formats)
faultline_tests(remote faultline_jobs)
faultline_tests(trackers faultline_trackers)
faultline_tests(workspace faultline_workspace)
faultline_tests(items faultline_state)
faultline_tests(views faultline_views)
faultline_tests(app faultline_app)
# Test programs share a precompiled header, so these two paths reach the tests that need them through a header.
find_program(NINJA_PROGRAM ninja HINTS ${FAULTLINE_CACHE}/prefix/bin REQUIRED)
file(CONFIGURE OUTPUT buildtools.h CONTENT "#define CMAKE_PROGRAM \"@CMAKE_COMMAND@\"\n#define NINJA_PROGRAM \"@NINJA_PROGRAM@\"\n")
foreach(program IN ITEMS commandline crashes differential qualifywindow report slurm storage trackerwindow)
    add_dependencies(tst_${program} faultline)
endforeach()

# The same targets serve libFuzzer, under the fuzz preset, and a quick seeded test.
add_library(fuzz_targets STATIC fuzz/targets.cpp fuzz/capturetargets.cpp fuzz/outlinetargets.cpp
    fuzz/suitetargets.cpp fuzz/tickettargets.cpp fuzz/trackertargets.cpp fuzz/workspacetargets.cpp)
target_link_libraries(fuzz_targets PUBLIC faultline_workspace test_support nlohmann_json::nlohmann_json)
target_precompile_headers(fuzz_targets REUSE_FROM test_support)
faultline_tests(fuzz fuzz_targets)
if(FAULTLINE_FUZZ)
    add_executable(fuzzer fuzz/fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzzer OBJECT fuzz/fuzzer.cpp)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
include(rootonly.cmake)
