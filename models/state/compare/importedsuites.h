#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/state/reply.h"

#include <QObject>

namespace faultline {

class Notifier;
class WorkspaceThread;

/// Keeps the imported results of test suites up to date while they are on screen, and stores decisions about them.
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
    void linkBucket(const QString& signature, const QString& finding, QObject* context, Reply<> reply);
    /// Links the bucket, and reports a failure.
    void linkBucket(const QString& signature, const QString& finding);
    void dismissBucket(const QString& signature, const QString& why, QObject* context, Reply<> reply);
    void takeBackRuling(const QString& signature);

signals:
    void changed();

private:
    void reload();
    void rule(const QString& signature, const QString& finding, const QString& why, QObject* context, Reply<> reply);

    WorkspaceThread& m_thread;
    Notifier& m_notifier;
    SuiteResultsPtr m_results = std::make_shared<const SuiteResults>();
    bool m_onScreen = false;
};

} // namespace faultline
