#pragma once

#include "models/tickets/bundle/commandsteps.h"
#include "models/tickets/bundle/judgement.h"

namespace faultline::tickets {

/// The script of a bundle or of one of its controls. The parts that all such scripts share are in resources/bundle.
struct RunScript {
    QStringList heading; ///< These sentences open the script as a comment.
    QStringList files;   ///< These are the names of the program's files.
    CommandSteps steps;
    QStringList needs; ///< The script stops, and says so, unless these variables are set.
    Judgement judgement;
    int buildSeconds = 0;
    int runSeconds = 0;
    QString baseline; ///< A relative timing is compared with this script of a control.

    QString text() const;
    /// Returns the time after which the script has surely ended.
    int mostSeconds() const;
};

} // namespace faultline::tickets
