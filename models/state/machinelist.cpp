#include "models/state/machinelist.h"

#include "models/state/notifier.h"
#include "models/workspace/machines.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

MachineList::MachineList(WorkspaceThread& thread, Notifier& notifier) : m_thread(thread), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::lookingOutside, this, &MachineList::loadIfChanged);
}

void MachineList::load(QObject* context, Reply<> reply)
{
    m_thread.work([] { return std::pair(machines::lastChange(), machines::load()); }, context,
                  [this, reply = std::move(reply)](const std::pair<QDateTime, Result<QList<Machine>>>& loaded) {
                      m_fileDate = loaded.first;
                      m_machines = loaded.second.value_or(QList<Machine>());
                      emit changed();
                      reply(loaded.second.transform([](const auto&) {}));
                  });
}

void MachineList::loadIfChanged()
{
    m_thread.work(&machines::lastChange, this, [this](const QDateTime& date) {
        if (std::exchange(m_fileDate, date) != date) {
            load(this, m_notifier.reporter());
        }
    });
}

} // namespace faultline
