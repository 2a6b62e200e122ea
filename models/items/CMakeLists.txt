faultline_layer(faultline_items PCH core USES faultline_workspace Qt6::Gui)
