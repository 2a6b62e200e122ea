#pragma once

#include "models/domain/compare/comparison.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QLabel;
class QPushButton;

namespace faultline {

class Desk;
class DifferencePane;
class TableView;

/// What has changed from one toolchain to another.
class PairPane : public QWidget
{
    Q_OBJECT

public:
    explicit PairPane(Desk& desk, QWidget* parent = nullptr);

    void showComparisonData(const ComparisonData& comparisonData);
    /// Takes effect with the next standings.
    void choose(const Pairing& pairing) { m_wanted = pairing; }

signals:
    void findingRequested(const QString& id);

private:
    QWidget* makeCounts();
    void offerTargets();
    void compare();
    void showComparison();
    const Difference* difference() const;
    void planReruns();

    Desk& m_desk;
    ComparisonData m_comparisonData;
    QList<Toolchain> m_toolchains;
    std::optional<Pairing> m_wanted;
    std::shared_ptr<const Comparison> m_comparison = std::make_shared<const Comparison>();
    qsizetype m_first = 0; ///< The difference in the table's first row.
    QComboBox* m_older;
    QComboBox* m_newer;
    QComboBox* m_oldTarget;
    QComboBox* m_newTarget;
    QPushButton* m_settle;
    QButtonGroup* m_counts;
    QLabel* m_advice;
    TableView* m_table;
    DifferencePane* m_detail;
};

} // namespace faultline
