#pragma once

#include "models/state/reply.h"
#include "models/workspace/workspace.h"

#include <QObject>

namespace faultline {

class Notifier;
class WorkspaceThread;

/// Holds a search, and the finding that is selected beside it.
struct Selected {
    QString query;
    QString id;

    bool operator==(const Selected&) const = default;
};

/// Says which workspace the window has open, opens others, and has typed text stored before anything depends on it.
class OpenWorkspace : public QObject
{
    Q_OBJECT

public:
    OpenWorkspace(WorkspaceThread& thread, Notifier& notifier);

    /// Returns an empty text until a workspace is open.
    const QString& path() const;
    Storage storage() const;
    bool isDemo() const;
    bool hasWritesPending() const;

    /// Opens a workspace, and selects this finding in it, or else the first. An empty demo is filled first.
    void open(const QString& path, Workspace::Missing missing, const Selected& selection);
    /// Opens the same workspace again, or a copy of it. The selection stays, and text that was refused is stored there.
    void continueIn(const QString& path);
    void saveCopy(const QString& path, QObject* context, Reply<> reply);

    /// Has every field store the text that is still being typed in it.
    void flushEdits();
    /// Flushes the edits, and calls `handler` once every write is answered and every snapshot is up to date.
    void whenFlushed(QObject* context, std::function<void()> handler);

signals:
    void flushingEdits();
    /// A workspace has been opened. It may be the same one again, or a copy of it.
    void opened();
    void storageChanged();
    /// An unrelated workspace is open now, so text that the last one refused must be dropped. `switched` follows.
    void abandoning();
    void switched(const faultline::Selected& selection);
    /// A workspace could not be opened, and none was open before.
    void leftWithoutWorkspace();

private:
    WorkspaceThread& m_thread;
    Notifier& m_notifier;
};

} // namespace faultline
