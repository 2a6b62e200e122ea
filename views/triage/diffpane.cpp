#include "views/triage/diffpane.h"

#include "models/domain/program/indent.h"
#include "models/state/desk.h"
#include "views/code/diffview.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QComboBox>

namespace faultline {
namespace {

Program wholeProgramOf(const Finding& finding, const QList<SourceFile>& files)
{
    QString text;
    for (const SourceFile& file : files) {
        text += file.text.endsWith(u'\n') ? file.text : file.text + u'\n';
    }
    return programOf(finding, files.value(0).name, text);
}

} // namespace

Program programOf(const Finding& finding, const QString& name, const QString& text)
{
    const Syntax syntax = syntaxOf(name, finding.program.language);
    return {finding.origin.kind == SourceKind::Page ? withIndentation(text, syntax) : text, syntax};
}

DiffPane::DiffPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_other(new QComboBox),
      m_comments(new QCheckBox(u"Comments"_s)),
      m_count(widgets::label(u"diffCount"_s, u"muted"_s)),
      m_view(new DiffView)
{
    m_other->setObjectName(u"diffWith"_s);
    m_other->setAccessibleName(u"Compare with"_s);
    m_other->setPlaceholderText(u"Choose a finding to compare with"_s);
    m_other->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_other->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_comments->setObjectName(u"diffComments"_s);
    m_comments->setToolTip(u"Also compare comments, blank lines and spacing"_s);
    QPushButton* previous = widgets::button(u"previousDifference"_s, u"Previous"_s, u"link"_s);
    QPushButton* next = widgets::button(u"nextDifference"_s, u"Next"_s, u"link"_s);
    setFocusProxy(m_view);

    QHBoxLayout* top = widgets::row({});
    top->addLayout(widgets::row({m_count, previous, next, nullptr, m_comments}), 1);
    top->addWidget(m_other, 1);
    top->setContentsMargins(widgets::margin, 2, widgets::gap, 4);
    top->setSpacing(widgets::margin);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(top);
    layout->addWidget(m_view, 1);

    connect(m_other, &QComboBox::activated, this, &DiffPane::choose);
    connect(m_comments, &QCheckBox::toggled, this, &DiffPane::showDiff);
    connect(previous, &QPushButton::clicked, this, [this] { m_view->step(-1); });
    connect(next, &QPushButton::clicked, this, [this] { m_view->step(1); });
    connect(&desk, &Desk::currentChanged, this, &DiffPane::showFinding);
}

void DiffPane::showEvent(QShowEvent*)
{
    showFinding();
}

void DiffPane::showFinding()
{
    const FindingPtr finding = m_desk.current();
    if (!finding || !isVisible()) {
        return;
    }
    const QString name = finding->program.files.value(0).name;
    QList<Choice> own;
    if (const std::optional<Variant>& draft = finding->values.draft) {
        own << Choice{u"The draft"_s, {}, wholeProgramOf(*finding, draft->program.files)};
    }
    for (const Control& control : finding->controls) {
        if (!control.text.isEmpty()) {
            own << Choice{u"Control: "_s + control.what, {}, programOf(*finding, name, control.text)};
        }
    }
    if (finding->imported.hasRewrittenProgram()) {
        own << Choice{u"The finding's own file"_s, {}, wholeProgramOf(*finding, finding->imported.files)};
    }
    const CheckoutLink checkout = finding->imported.checkout.value_or(CheckoutLink());
    for (const FurtherCase& further : checkout.furtherCases) {
        if (!further.program.isEmpty()) {
            own << Choice{u"Further case: "_s + further.name, {}, programOf(*finding, name, further.program)};
        }
    }
    if (finding->values.program != finding->undecided.program) {
        own << Choice{u"The source's program"_s, {}, wholeProgramOf(*finding, finding->imported.program().files)};
    }
    for (const QString& id : finding->members) {
        if (id != finding->id() && std::ranges::contains(m_desk.all(), id, &Summary::id)) {
            own << Choice{u"Same defect: "_s + id, id};
        }
    }
    const Program program = wholeProgramOf(*finding, finding->program.files);
    if (finding->id() == m_id && own == m_own && program == m_program) {
        return;
    }
    m_id = finding->id();
    m_program = program;
    m_choices = m_own = own;
    m_other->clear();
    for (const Choice& choice : std::as_const(m_choices)) {
        m_other->addItem(choice.name);
    }
    m_other->addItem(u"Another finding…"_s);
    choose(m_choices.isEmpty() ? -1 : 0);
}

void DiffPane::compareWith(const QString& id)
{
    showFinding();
    if (!std::ranges::contains(m_choices, id, &Choice::id)) {
        m_other->insertItem(int(m_choices.size()), id);
        m_choices << Choice{id, id};
    }
    choose(int(std::ranges::find(m_choices, id, &Choice::id) - m_choices.begin()));
}

void DiffPane::choose(int index)
{
    const bool isAnother = index == m_choices.size();
    m_other->setCurrentIndex(isAnother ? -1 : index);
    showDiff();
    if (isAnother) {
        askForFinding();
    } else if (const QString id = m_choices.value(index).id; !id.isEmpty()) {
        m_desk.workspaceThread().read([id](Workspace& workspace) { return workspace.finding(id); }, this,
                                      [this, id](const Result<FindingPtr>& other) {
                                          const auto choice = std::ranges::find(m_choices, id, &Choice::id);
                                          if (!other) {
                                              emit m_desk.failed(other.error().message);
                                          } else if (choice != m_choices.end()) {
                                              choice->program = wholeProgramOf(**other, (*other)->program.files);
                                              showDiff();
                                          }
                                      });
    }
}

void DiffPane::askForFinding()
{
    auto* dialog = new AskDialog(
        {u"Compare with Another Finding"_s, u"Type any part of its id."_s, u"The finding's id"_s, u"Compare"_s},
        [this](const QString& id, QObject*, const AskDialog::Done& done) {
            QStringList ids;
            std::ranges::transform(m_desk.all(), std::back_inserter(ids), &Summary::id);
            ids =
                ids.contains(id.trimmed()) ? QStringList{id.trimmed()} : ids.filter(id.trimmed(), Qt::CaseInsensitive);
            if (ids.size() != 1) {
                done(fail(u"“%1” is part of %2."_s.arg(id, ids.isEmpty() ? u"no id"_s : counted(ids.size(), u"id"))));
                return;
            }
            done({});
            compareWith(ids.first());
        },
        this);
    new IdCompleter(m_desk, &dialog->field());
    dialogs::open(dialog);
}

void DiffPane::showDiff()
{
    const Program other = m_choices.value(m_other->currentIndex()).program;
    const bool withComments = m_comments->isChecked();
    m_view->setPrograms(m_program, other.text.isEmpty() ? std::nullopt : std::optional(other),
                        withComments ? ProgramDiff::Scope::Text : ProgramDiff::Scope::Code);
    const QString same = withComments ? u"The same text"_s : u"The same code"_s;
    m_count->setText(other.text.isEmpty()         ? QString()
                     : m_view->changeCount() == 0 ? same
                                                  : counted(m_view->changeCount(), u"difference"));
}

} // namespace faultline
