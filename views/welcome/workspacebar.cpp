#include "views/welcome/workspacebar.h"

#include "models/state/openworkspace.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

WorkspaceBar::WorkspaceBar(OpenWorkspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* demo = new Banner(u"demo"_s, Tone::Quiet);
    auto* readOnly = new Banner(u"readOnly"_s, Tone::Warning);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(demo);
    layout->addWidget(readOnly);

    const auto offer = [this](Banner* banner, const QString& name, const QString& text,
                              void (WorkspaceBar::*signal)()) {
        connect(banner->addButton(name, text), &QPushButton::clicked, this, signal);
    };
    offer(demo, u"demoCapture"_s, u"Start from a failing build"_s, &WorkspaceBar::captureRequested);
    offer(demo, u"demoRerun"_s, u"Rerun on this computer"_s, &WorkspaceBar::rerunRequested);
    offer(demo, u"demoCompare"_s, u"Compare two releases"_s, &WorkspaceBar::comparisonRequested);
    offer(demo, u"demoTicket"_s, u"Draft a ticket"_s, &WorkspaceBar::ticketRequested);
    offer(demo, u"demoLeave"_s, u"Leave the demo"_s, &WorkspaceBar::leavingRequested);
    offer(readOnly, u"saveCopy"_s, u"Work on a copy…"_s, &WorkspaceBar::copyRequested);
    offer(readOnly, u"reopen"_s, u"Open it again"_s, &WorkspaceBar::reopeningRequested);

    connect(&workspace, &OpenWorkspace::storageChanged, this, [=, &workspace] {
        demo->setText(workspace.isDemo() ? u"Demo: real runs, on no GPU."_s : QString());
        const Storage storage = workspace.storage();
        const QString cause = storage == Storage::Full ? u"The disk of this workspace is full."_s
                              : storage == Storage::Moved
                                  ? u"The workspace's file was moved, replaced or deleted. This is what it held."_s
                                  : u"This workspace or its folder is read-only."_s;
        readOnly->setText(isWritable(storage)
                              ? QString()
                              : cause + u" You can read, compare and export, but no edit or rerun can be stored."_s);
    });
}

} // namespace faultline
