faultline_layer(faultline_store PCH core USES faultline_domain faultline_platform PRIVATE SQLite::SQLite3)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/sql/*.sql)
qt_add_resources(faultline_store migrations BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${migrations})
