faultline_layer(faultline_domain PCH core USES Qt6::Core)
