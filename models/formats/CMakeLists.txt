faultline_layer(faultline_formats PCH core USES faultline_domain faultline_platform
                PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson yaml-cpp::yaml-cpp LibArchive::LibArchive)
if(ZLIB_NG_LIBRARY)
    target_link_libraries(faultline_formats PRIVATE ${ZLIB_NG_LIBRARY})
    target_compile_definitions(faultline_formats PRIVATE FAULTLINE_ZLIB_NG)
else()
    target_link_libraries(faultline_formats PRIVATE ZLIB::ZLIB)
endif()
