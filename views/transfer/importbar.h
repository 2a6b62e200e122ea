#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QMap>
#include <QTimer>
#include <QWidget>

class QProgressBar;

namespace faultline {

class Banner;
class Importer;
class Imports;
class OpenWorkspace;

/// Shows, above the page, an import's progress and what it changed, and offers to refresh a checkout that has changed.
class ImportBar : public QWidget
{
    Q_OBJECT

public:
    ImportBar(Imports& imports, Importer& importer, OpenWorkspace& workspace, QWidget* parent = nullptr);

private:
    void showState();
    void showReport(const ImportOutcome& report);

    Imports& m_imports;
    Importer& m_importer;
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
