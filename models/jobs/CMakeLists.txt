faultline_layer(faultline_jobs PCH core USES faultline_workspace)
