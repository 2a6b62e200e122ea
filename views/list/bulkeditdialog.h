#pragma once

#include "models/state/triage/bulkedit.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace faultline {

class Banner;
class Editor;
class FindingList;

/// Applies one change to several findings, as one undo step.
class BulkEditDialog : public QDialog
{
    Q_OBJECT

public:
    BulkEditDialog(FindingList& list, Editor& editor, const QStringList& ids, std::optional<Legality> verdict,
                   QWidget* parent = nullptr);

    void accept() override;

private:
    void showChange();

    FindingList& m_list;
    BulkEdit m_edit;
    QList<BulkChange> m_changes = bulkChanges();
    Banner* m_error;
    QComboBox* m_change;
    QLineEdit* m_text;
};

} // namespace faultline
