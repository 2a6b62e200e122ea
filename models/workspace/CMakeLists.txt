faultline_layer(faultline_workspace PCH core USES faultline_store faultline_formats faultline_remote
                faultline_tickets)
file(GLOB demo_project CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/demo/project/*)
qt_add_resources(faultline_workspace demo BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
                 FILES ${PROJECT_SOURCE_DIR}/resources/demo/demo.json ${demo_project})
file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/profiles/*.json)
qt_add_resources(faultline_workspace profiles BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${profiles})
