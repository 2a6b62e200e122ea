faultline_layer(faultline_app PCH widgets USES faultline_views)
# Imports and text layout make many small allocations, which jemalloc serves faster than glibc. The sanitizers need
# their own allocator.
if(JEMALLOC_LIBRARY)
    target_link_libraries(faultline_app PUBLIC $<$<CONFIG:Release>:${JEMALLOC_LIBRARY}>)
    target_link_options(faultline_app PUBLIC LINKER:--undefined=malloc_conf) # This links allocator.cpp.
endif()

add_executable(faultline main.cpp)
target_link_libraries(faultline PRIVATE faultline_app)
target_compile_definitions(faultline PRIVATE FAULTLINE_VERSION="${PROJECT_VERSION}")
set_target_properties(faultline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
