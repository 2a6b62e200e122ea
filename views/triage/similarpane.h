#pragma once

#include "models/domain/finding/summary.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QTreeWidget;

namespace faultline {

class Desk;

/// Findings that may be the defect on display.
class SimilarPane : public QWidget
{
    Q_OBJECT

public:
    explicit SimilarPane(Desk& desk, QWidget* parent = nullptr);

signals:
    void countChanged(qsizetype findings);
    void comparisonRequested(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void search();
    void showLikely(const QList<Likeness>& likely);
    QString chosenId() const;

    Desk& m_desk;
    QString m_id;
    QTimer m_pause; ///< Someone who is only passing through does not wait for a search.
    QLabel* m_note;
    QTreeWidget* m_list;
    QWidget* m_buttons;
};

} // namespace faultline
