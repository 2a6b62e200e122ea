#pragma once

#include <QWidget>

namespace faultline {

class OpenWorkspace;

/// Tells the user when the workspace is the demo or cannot be written, and offers what to do next.
class WorkspaceBar : public QWidget
{
    Q_OBJECT

public:
    explicit WorkspaceBar(OpenWorkspace& workspace, QWidget* parent = nullptr);

signals:
    void captureRequested();
    void rerunRequested();
    void comparisonRequested();
    void ticketRequested();
    void leavingRequested();
    void copyRequested();
    void reopeningRequested();
};

} // namespace faultline
