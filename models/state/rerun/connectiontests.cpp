#include "models/state/rerun/connectiontests.h"

#include "models/jobs/connectiontest.h"
#include "models/jobs/jobs.h"

namespace faultline {

void ConnectionTests::start(const Machine& machine)
{
    Entry& entry = m_entries[machine.name];
    if (entry.test && !entry.test->isDone()) {
        if (entry.tested == machine) {
            return;
        }
        entry.test->cancel();
    }
    entry = {machine, new ConnectionTest(m_jobs.queueFor(machine), this)};
    connect(entry.test, &ConnectionTest::changed, this, &ConnectionTests::changed);
    entry.test->start();
}

void ConnectionTests::cancel(const QString& machine)
{
    if (ConnectionTest* test = latest(machine).test) {
        test->cancel();
    }
}

} // namespace faultline
