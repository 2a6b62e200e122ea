#pragma once

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace faultline {

class CurrentFinding;
class Editor;
class SimilarFindings;

/// Lists the findings that may be duplicates of the one on display.
class SimilarPane : public QWidget
{
    Q_OBJECT

public:
    SimilarPane(SimilarFindings& similar, CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    /// The count includes those that the list has no room for.
    void countChanged(qsizetype findings);
    void comparisonRequested(const QString& id);
    /// The user wants to see the finding on display and this other one on the Duplicates page.
    void pairRequested(const QString& id, const QString& otherId);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showLikely();
    QString chosenId() const;

    SimilarFindings& m_similar;
    CurrentFinding& m_current;
    Editor& m_editor;
    QLabel* m_note;
    QTreeWidget* m_list;
    QWidget* m_buttons;
};

} // namespace faultline
