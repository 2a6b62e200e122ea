#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/state/reply.h"

#include <QObject>

namespace faultline {

class Notifier;
class WorkspaceThread;

/// Keeps the results of test suites up to date while they are on screen.
class ImportedSuites : public QObject
{
    Q_OBJECT

public:
    ImportedSuites(WorkspaceThread& thread, Notifier& notifier);

    const SuiteResultsPtr& results() const { return m_results; }
    void setOnScreen(bool onScreen);
    /// Reads the log of one attempt. A log that cannot be read is empty.
    void readLog(qint64 attempt, QObject* context, std::function<void(const TestLog&)> handler);

    void relabelFile(qint64 file, const SuiteLabels& labels, QObject* context, Reply<> reply);
    void removeFile(qint64 file);

signals:
    void changed();

private:
    void reload();

    WorkspaceThread& m_thread;
    Notifier& m_notifier;
    SuiteResultsPtr m_results = std::make_shared<const SuiteResults>();
    bool m_onScreen = false;
};

} // namespace faultline
