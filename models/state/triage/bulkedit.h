#pragma once

#include "models/workspace/edit/editguard.h"

#include <QObject>

namespace faultline {

class Editor;

/// A change that can be made to many findings at once.
struct BulkChange {
    QString name;
    QString asksFor; ///< This describes the text that the change needs. It is empty if there is none.
    std::function<Result<Edit>(const QString&)> edit;
    bool takesId = false;
};

/// Returns the changes on offer. The verdicts come first, in the order of `Legality`.
QList<BulkChange> bulkChanges();

/// Applies one change to several findings, as the list showed them, in one undo step.
class BulkEdit : public QObject
{
    Q_OBJECT

public:
    BulkEdit(Editor& editor, QStringList ids);

    void apply(const BulkChange& change, const QString& text);

signals:
    void stored();
    void failed(const QString& message);

private:
    void readFindings();
    void store(const Edit& edit);

    Editor& m_editor;
    QStringList m_ids;
    std::optional<QList<ShownPtr>> m_shown; ///< This is empty until the findings have been read.
    std::optional<Edit> m_waiting;          ///< This edit was applied before then.
};

} // namespace faultline
