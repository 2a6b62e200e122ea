faultline_layer(faultline_domain PCH core USES Qt6::Core PRIVATE ${PCRE2_LIBRARY} OpenSSL::Crypto ${ZSTD_LIBRARY})
target_include_directories(faultline_domain SYSTEM PRIVATE ${DTL_INCLUDE_DIR} ${PCRE2_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
file(GLOB check_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/checks/*)
qt_add_resources(faultline_domain checks BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${check_files})
