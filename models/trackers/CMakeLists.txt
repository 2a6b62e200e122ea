faultline_layer(faultline_trackers PCH core USES faultline_formats PRIVATE Qt6::Network)
