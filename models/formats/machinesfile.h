#pragma once

#include "models/domain/machine.h"

namespace faultline {

/// Reads the machines file's text. Unknown keys give warnings. An error gives the place in the text, not the file.
Result<QList<Machine>> parseMachines(const QString& text);

/// The text of a machines file with these machines' required keys, as a start for the user's own.
QString machinesTemplate(const QList<Machine>& machines);

} // namespace faultline
