faultline_layer(faultline_platform PCH core USES Qt6::Core)
