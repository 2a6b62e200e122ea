#include "views/draft/draftpane.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/workspace/edit/draftedits.h"
#include "views/code/codeview.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"
#include "views/draft/stepsdialog.h"

#include <QStackedLayout>

namespace faultline {

DraftPane::DraftPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent), m_current(current), m_editor(editor), m_stack(new QStackedLayout)
{
    QPushButton* trial = widgets::button(u"tryDraft"_s, u"Try…"_s, u"primary"_s);
    QPushButton* steps = widgets::button(u"draftSteps"_s, u"Files…"_s, u"link"_s);
    QPushButton* revision = widgets::button(u"keepRevision"_s, u"Replace the Program"_s, u"link"_s);
    QPushButton* control = widgets::button(u"keepControl"_s, u"As control…"_s, u"link"_s);
    QPushButton* discard = widgets::button(u"discardDraft"_s, u"Discard"_s, u"link"_s);
    steps->setToolTip(u"Add or remove files, and change how they are built and run"_s);
    trial->setToolTip(u"Run the draft on the selected cells. It decides none of them (Ctrl+R)"_s);
    revision->setToolTip(u"Make it the finding's program. Runs and verdicts of the older one turn stale"_s);
    control->setToolTip(u"Keep the draft as a control: the program with one change that makes it pass"_s);
    auto* bar = new QFrame;
    bar->setProperty("role", u"banner"_s);
    bar->setProperty("tone", keyOf(Tone::Quiet));
    bar->setLayout(widgets::row({trial, steps, nullptr, revision, control, discard}));
    bar->layout()->setContentsMargins(widgets::gap, 4, 0, 4);
    bar->layout()->setSpacing(0);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(bar);
    layout->addLayout(m_stack, 1);

    connect(trial, &QPushButton::clicked, this, &DraftPane::trialRequested);
    connect(revision, &QPushButton::clicked, this, [this] { m_editor.edit(edits::keepDraftAsRevision()); });
    connect(control, &QPushButton::clicked, this, &DraftPane::keepAsControl);
    connect(discard, &QPushButton::clicked, this, [this] { m_editor.edit(edits::discardDraft()); });
    connect(steps, &QPushButton::clicked, this, [this] {
        m_editor.whenFlushed(this, [this] {
            if (const FindingPtr finding = m_current.finding(); finding && finding->values.draft) {
                editSteps(m_editor, finding->id(), finding->values.draft->program, this);
            }
        });
    });
}

CodeView& DraftPane::showFile(const QString& name, Syntax syntax)
{
    CodeView*& view = m_editors[name];
    if (!view) {
        view = new CodeView(u"draft "_s + name);
        view->setAccessibleName(u"The draft of "_s + name);
        view->setReadOnly(false);
        view->setAcceptDrops(false);
        m_stack->addWidget(view);
        new LiveField(
            m_editor, view, LiveField::Saving::WhileTyping,
            [name](const Finding& finding) {
                const QList<SourceFile> files = finding.values.draft.value_or(Variant()).program.files;
                const auto file = std::ranges::find(files, name, &SourceFile::name);
                return file == files.end() ? QString() : file->text;
            },
            [name](const QString& text) { return edits::setDraftFile(name, text); });
    }
    view->setSyntax(syntax);
    m_stack->setCurrentWidget(view);
    return *view;
}

void DraftPane::keepAsControl()
{
    m_editor.flushEdits();
    dialogs::open(new AskDialog(
        {u"Keep as Control"_s,
         u"A control is the program with one change, and must pass. A confirmation runs it beside the program."_s,
         u"How it differs, such as: without the map clause"_s, u"Keep"_s},
        [this, id = m_current.selectedId()](const QString& what, QObject* context, const AskDialog::Done& done) {
            m_editor.edit({id}, edits::keepDraftAsControl(what), context, done);
        },
        this));
}

} // namespace faultline
