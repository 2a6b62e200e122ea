faultline_layer(faultline_formats PCH core USES faultline_domain PRIVATE nlohmann_json::nlohmann_json)
