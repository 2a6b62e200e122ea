#pragma once

#include "models/domain/compare/suite.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

class Buckets;
class Editor;
class FindingList;
class ImportedSuites;
class TableView;
class TextPane;

/// Lists test failures grouped by their message, and decides on many such groups at once.
class BucketsPane : public QWidget
{
    Q_OBJECT

public:
    BucketsPane(Buckets& buckets, ImportedSuites& suites, FindingList& list, Editor& editor, QWidget* parent = nullptr);

signals:
    void testsRequested(const QString& signature);
    void findingRequested(const QString& id);

protected:
    /// Takes Ctrl+Z for the decisions on buckets, so that it never undoes an edit of a finding that is not on screen.
    bool event(QEvent* event) override;

private:
    QWidget* makeFilters();
    QWidget* makeActions();
    void filter();
    void noteSelection();
    void showRows();
    void showSelection();
    void showDetail(const TestLog& log);

    QList<int> selectedRows() const;
    /// Returns this ruling for each selected bucket.
    QList<BucketRuling> forSelected(const QString& finding, const QString& why) const;
    /// Returns a link to its finding for each selected bucket that is known and undecided.
    QList<BucketRuling> linksToMatches() const;
    void link();
    void dismiss();
    void makeFinding();

    Buckets& m_buckets;
    ImportedSuites& m_suites;
    FindingList& m_list;
    Editor& m_editor;
    QSet<QString> m_selected; ///< These signatures were selected before the rows changed.
    int m_currentRow = 0;
    bool m_isChanging = false;
    qint64 m_shownAttempt = 0;
    QLineEdit* m_search;
    QComboBox* m_scope;
    QComboBox* m_match;
    QComboBox* m_toolchain;
    QLabel* m_count;
    TableView* m_table;
    TextPane* m_detail;
    QPushButton* m_link;
    QPushButton* m_linkKnown;
    QPushButton* m_dismiss;
    QPushButton* m_create;
    QPushButton* m_tests;
    QPushButton* m_open;
    QPushButton* m_reopen;
    QPushButton* m_undo;
};

} // namespace faultline
