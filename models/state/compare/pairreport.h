#pragma once

#include "models/domain/report/reportpage.h"

#include <QObject>

namespace faultline {

class Notifier;
class PairComparison;
class WorkspaceThread;

/// Keeps the report on the chosen pair up to date, for as long as it is on screen.
class PairReport : public QObject
{
    Q_OBJECT

public:
    PairReport(WorkspaceThread& thread, const PairComparison& pair, Notifier& notifier);

    void setOnScreen(bool onScreen);
    /// Returns the report as rich text, or an empty text if there is none yet.
    QString html(ReportPage::Shade shade) const;
    /// Puts the summary on the clipboard, as both rich and plain text.
    void copyForMail();

signals:
    void changed();

private:
    void update();

    WorkspaceThread& m_thread;
    const PairComparison& m_pair;
    Notifier& m_notifier;
    ReportPagePtr m_page;
    Pairing m_pairing; ///< The page is about this pair.
    bool m_onScreen = false;
    bool m_isOutdated = false;
    bool m_isWorking = false;
};

} // namespace faultline
