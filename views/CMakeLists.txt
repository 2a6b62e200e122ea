faultline_layer(faultline_views PCH widgets USES faultline_state Qt6::Widgets KF6::SyntaxHighlighting)
file(GLOB look CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/style.qss)
qt_add_resources(faultline_views look BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${look})
