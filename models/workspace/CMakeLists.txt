faultline_layer(faultline_workspace PCH core USES faultline_store faultline_formats faultline_remote
                faultline_tickets)
