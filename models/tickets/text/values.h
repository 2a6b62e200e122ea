#pragma once

#include "models/tickets/bundle/bundle.h"
#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Returns the values for a template's placeholders. Each comes from a run, a reported cell, the program's author or
/// the triager. `project` is the id by which the centre knows the user's project.
Values valuesOf(const Material& material, const Bundle& bundle, const TicketWording& wording, const QString& project);

} // namespace faultline::tickets
