#include "models/state/wiring/windowstate.h"

namespace faultline {

WindowState::WindowState()
{
    // Looking for this computer's compilers takes a moment, and the first finding should not wait for it.
    QObject::connect(&list, &FindingList::listed, &machines, &MachineList::loadIfChanged, Qt::SingleShotConnection);
}

} // namespace faultline
