#pragma once

#include "models/domain/machine/machine.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace faultline {

class BarChart;
class Exporter;
class FamilyReleases;
class JobLauncher;
class MachineEditor;
class TableView;

/// Shows one family's findings across all its releases.
class ReleasesPane : public QWidget
{
    Q_OBJECT

public:
    ReleasesPane(FamilyReleases& releases, JobLauncher& launcher, MachineEditor& machineEditor, Exporter& exporter,
                 QWidget* parent = nullptr);

signals:
    void findingRequested(const QString& id);

private:
    void showReleases();

    FamilyReleases& m_releases;
    JobLauncher& m_launcher;
    QComboBox* m_family;
    QLineEdit* m_search;
    BarChart* m_chart;
    TableView* m_strips;
};

} // namespace faultline
