#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/machine/machine.h"

#include <QWidget>

class QComboBox;

namespace faultline {

class BarChart;
class Desk;
class TableView;

/// One family's findings over all its releases.
class ReleasesPane : public QWidget
{
    Q_OBJECT

public:
    explicit ReleasesPane(Desk& desk, QWidget* parent = nullptr);

    void showMatrices(const QList<PackedMatrix>& packedMatrices);

signals:
    void findingRequested(const QString& id);
    void checkLaunched(const faultline::Pairing& pairing, const QStringList& jobs);

private:
    void showFamily();
    void askForRelease();
    void checkRelease(const Toolchain& toolchain);

    Desk& m_desk;
    QList<PackedMatrix> m_packedMatrices;
    Releases m_releases;
    QComboBox* m_family;
    BarChart* m_chart;
    TableView* m_strips;
};

} // namespace faultline
