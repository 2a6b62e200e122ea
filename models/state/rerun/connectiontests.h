#pragma once

#include "models/domain/machine/machine.h"

#include <QMap>
#include <QObject>

namespace faultline {

class ConnectionTest;
class Jobs;

/// Keeps the latest connection test of each machine.
class ConnectionTests : public QObject
{
    Q_OBJECT

public:
    struct Entry {
        Machine tested; ///< A test holds only for the machine's settings as they were tested.
        ConnectionTest* test = nullptr;
    };

    explicit ConnectionTests(Jobs& jobs) : m_jobs(jobs) {}

    Entry latest(const QString& machine) const { return m_entries.value(machine); }
    /// Starts a test, unless one with the same settings is under way. A test of older settings is cancelled.
    void start(const Machine& machine);
    void cancel(const QString& machine);

signals:
    void changed();

private:
    Jobs& m_jobs;
    QMap<QString, Entry> m_entries;
};

} // namespace faultline
