faultline_layer(faultline_app PCH widgets USES faultline_views)

add_executable(faultline main.cpp)
target_link_libraries(faultline PRIVATE faultline_app)
target_compile_definitions(faultline PRIVATE FAULTLINE_VERSION="${PROJECT_VERSION}")
set_target_properties(faultline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
