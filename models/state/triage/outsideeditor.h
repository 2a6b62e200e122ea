#pragma once

#include "models/domain/finding/finding.h"
#include "models/state/reply.h"

#include <QTemporaryDir>
#include <QTimer>
#include <QUrl>

namespace faultline {

class Editor;
class Notifier;
class OpenWorkspace;
class WorkspaceThread;

/// Returns the file that holds the finding in its source, or an empty text if it has none.
QString pathOf(const DerivedFinding& finding);
/// Returns the finding's page on OffTarget's website, or an empty address if it does not come from that catalog.
QUrl websiteOf(const DerivedFinding& finding);

/// Lets the user change a program in an editor of their own.
///
/// They edit a copy, and each save of it becomes the finding's draft. So old results never stand for the new text, as
/// they could if a checkout's file were edited in place.
class OutsideEditor : public QObject
{
    Q_OBJECT

public:
    OutsideEditor(WorkspaceThread& thread, OpenWorkspace& workspace, Editor& editor, Notifier& notifier);

    /// Replies with the file to open. `name` is one of the program's files, or is empty for its first.
    void prepare(const FindingPtr& finding, const QString& name, QObject* context, Reply<QString> reply);

private:
    struct Copy {
        QString finding;
        QString name;
        QString text; ///< The file held this when it was last read or written.
        QString workspace;
    };

    void takeSaved();
    void store(const QString& path, const QString& text);
    void giveUp(const QString& path, const QString& why);

    WorkspaceThread& m_thread;
    Editor& m_editor;
    Notifier& m_notifier;
    std::optional<QTemporaryDir> m_folder;
    QHash<QString, Copy> m_copies; ///< The keys are paths.
    int m_copiesMade = 0;
    QTimer m_watch;
};

} // namespace faultline
