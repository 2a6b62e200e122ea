faultline_layer(faultline_domain PCH core USES Qt6::Core)
target_include_directories(faultline_domain SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
