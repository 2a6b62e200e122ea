#pragma once

#include "models/workspace/edit/editguard.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace faultline {

class Banner;
class Desk;

/// One change to several findings, as one undo step.
class BulkEditDialog : public QDialog
{
    Q_OBJECT

public:
    BulkEditDialog(Desk& desk, QStringList ids, std::optional<Legality> verdict, QWidget* parent = nullptr);

    void accept() override;

private:
    struct Change {
        QString name;
        QString asksFor; ///< Empty if it needs no text.
        std::function<Result<Edit>(const QString&)> edit;
    };

    static QList<Change> changes();
    void showChange();
    void readFindings();
    void store(const Edit& edit);

    Desk& m_desk;
    QStringList m_ids;
    std::optional<QList<ShownPtr>> m_shown; ///< The findings as the list showed them, once they have been read.
    std::optional<Edit> m_waiting;          ///< An edit that was accepted before then.
    QList<Change> m_changes = changes();
    Banner* m_error;
    QComboBox* m_change;
    QLineEdit* m_text;
};

} // namespace faultline
