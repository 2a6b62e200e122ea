#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/machine/machine.h"

#include <QWidget>

class QComboBox;

namespace faultline {

class BarChart;
class Desk;
class SheetView;

/// One family's findings over all its releases.
class ReleasesPane : public QWidget
{
    Q_OBJECT

public:
    explicit ReleasesPane(Desk& desk, QWidget* parent = nullptr);

    void showCards(const QList<Card>& cards);

signals:
    void findingRequested(const QString& id);
    void checkLaunched(const faultline::Pairing& pairing, const QStringList& jobs);

private:
    void showFamily();
    void askForRelease();
    void checkRelease(const Toolchain& toolchain);

    Desk& m_desk;
    QList<Card> m_cards;
    Releases m_releases;
    QComboBox* m_family;
    BarChart* m_chart;
    SheetView* m_strips;
};

} // namespace faultline
