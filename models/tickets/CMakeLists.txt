faultline_layer(faultline_tickets PCH core USES faultline_domain)
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/tickets/*)
qt_add_resources(faultline_tickets templates BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${templates})
file(GLOB script_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/bundle/*)
qt_add_resources(faultline_tickets bundle BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
                 FILES ${script_parts} ${PROJECT_SOURCE_DIR}/resources/jobs/modules.sh)
