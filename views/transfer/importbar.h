#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QMap>
#include <QTimer>
#include <QWidget>

class QProgressBar;

namespace faultline {

class Banner;
class Desk;

/// Above the page: an import's progress, what it changed, and the offer to refresh a checkout that has changed.
class ImportBar : public QWidget
{
    Q_OBJECT

public:
    explicit ImportBar(Desk& desk, QWidget* parent = nullptr);

private:
    void showState();
    void showReport(const ImportOutcome& report);

    Desk& m_desk;
    QTimer m_tick;
    Banner* m_running;
    QProgressBar* m_progress;
    Banner* m_offer;
    Banner* m_changes;
    Banner* m_problems;
    ImportOutcome m_report;
    QMap<QString, QStringList> m_declined;
};

} // namespace faultline
