faultline_layer(faultline_formats PCH core USES faultline_domain faultline_platform
                PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson yaml-cpp::yaml-cpp ZLIB::ZLIB
                LibArchive::LibArchive)
