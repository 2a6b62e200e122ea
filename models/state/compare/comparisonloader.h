#pragma once

#include "models/domain/compare/comparison.h"

#include <QObject>

namespace faultline {

class Jobs;
class Notifier;
class WorkspaceThread;

/// Keeps the matrices and suite results that can be compared up to date, for as long as they are on screen.
class ComparisonLoader : public QObject
{
    Q_OBJECT

public:
    ComparisonLoader(WorkspaceThread& thread, const Jobs& jobs, Notifier& notifier);

    const ComparisonData& data() const { return m_data; }
    void setOnScreen(bool onScreen);
    /// Emits `releaseChecked` once all these jobs have ended.
    void awaitJobs(const Pairing& pairing, const QStringList& jobs);

signals:
    void loaded();
    /// The reruns for a new release have ended, and this pairing compares it with the release before.
    void releaseChecked(const faultline::Pairing& pairing);

private:
    void reload();

    WorkspaceThread& m_thread;
    const Jobs& m_jobs;
    Notifier& m_notifier;
    ComparisonData m_data;
    bool m_onScreen = false;
};

} // namespace faultline
