faultline_layer(faultline_state PCH core USES faultline_items faultline_jobs)
