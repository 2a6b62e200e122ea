#include "views/triage/diffpane.h"

#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "views/code/diffview.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QComboBox>

namespace faultline {

DiffPane::DiffPane(FindingList& list, CurrentFinding& current, QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_current(current),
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
    connect(&current, &CurrentFinding::changed, this, &DiffPane::showFinding);
}

void DiffPane::showEvent(QShowEvent*)
{
    showFinding();
}

void DiffPane::showFinding()
{
    const FindingPtr finding = m_current.finding();
    if (!finding || !isVisible()) {
        return;
    }
    const QList<DiffChoice> own = diffChoicesOf(*finding, m_list.all());
    const Program program = wholeProgramOf(*finding, finding->program.files);
    if (finding->id() == m_id && own == m_own && program == m_program) {
        return;
    }
    m_id = finding->id();
    m_program = program;
    m_choices = m_own = own;
    m_other->clear();
    for (const DiffChoice& choice : std::as_const(m_choices)) {
        m_other->addItem(choice.name);
    }
    m_other->addItem(u"Another finding…"_s);
    choose(m_choices.isEmpty() ? -1 : 0);
}

void DiffPane::compareWith(const QString& id)
{
    showFinding();
    if (!std::ranges::contains(m_choices, id, &DiffChoice::id)) {
        m_other->insertItem(int(m_choices.size()), id);
        m_choices << DiffChoice{id, id};
    }
    choose(int(std::ranges::find(m_choices, id, &DiffChoice::id) - m_choices.begin()));
}

void DiffPane::choose(int index)
{
    const bool isAnother = index == m_choices.size();
    m_other->setCurrentIndex(isAnother ? -1 : index);
    showDiff();
    if (isAnother) {
        askForFinding();
    } else if (const QString id = m_choices.value(index).id; !id.isEmpty()) {
        m_list.readFinding(id, this, [this, id](const FindingPtr& other) {
            if (const auto choice = std::ranges::find(m_choices, id, &DiffChoice::id); choice != m_choices.end()) {
                choice->program = wholeProgramOf(*other, other->program.files);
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
            const Result<QString> match = m_list.idMatching(id);
            done(match.transform([](const QString&) {}));
            if (match) {
                compareWith(*match);
            }
        },
        this);
    new IdCompleter(m_list, &dialog->field());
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
