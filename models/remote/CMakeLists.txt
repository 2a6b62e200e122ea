faultline_layer(faultline_remote PCH core USES faultline_domain faultline_platform PRIVATE Qt6::Network)
file(GLOB job_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/jobs/*)
qt_add_resources(faultline_remote jobs BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${job_files})
