#include "views/transfer/writebackdialog.h"

#include "models/state/transfer/writebackplanner.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/decide/rulingcommand.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace faultline {
namespace {

QString changesOf(const WriteBack& plan)
{
    constexpr qsizetype mostNamed = 12;
    const qsizetype more = plan.findings.size() - mostNamed;
    return plan.files.isEmpty() ? QString()
                                : u"This writes %1: %2%3.\n"_s.arg(counted(plan.findings.size(), u"finding"),
                                                                   plan.findings.mid(0, mostNamed).join(u", "_s),
                                                                   more > 0 ? u" and %1 more"_s.arg(more) : QString());
}

} // namespace

WriteBackDialog::WriteBackDialog(WriteBackPlanner& planner, QWidget* parent)
    : QDialog(parent),
      m_planner(planner),
      m_checkout(new QComboBox),
      m_other(widgets::button(u"otherCheckout"_s, {})),
      m_explanation(widgets::paragraph(u"writeBackExplanation"_s, u"muted"_s)),
      m_error(new Banner(u"writeBackError"_s, Tone::Failure)),
      m_additions(new QWidget),
      m_candidates(new QListWidget),
      m_proposes(new QCheckBox(u"Only &propose them to its maintainer"_s)),
      m_diff(new CodeView(u"writeBackDiff"_s)),
      m_keptTitle(widgets::label({}, u"muted"_s)),
      m_kept(widgets::textField(u"keptEdits"_s)),
      m_rulings(new RulingCommand(u"rulingCommands"_s))
{
    setWindowTitle(u"Write Edits Back"_s);
    m_checkout->setObjectName(u"checkout"_s);
    m_checkout->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_checkout->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_checkout->setPlaceholderText(u"No folder is chosen"_s);
    m_diff->setAccessibleName(u"What will be written"_s);
    m_keptTitle->setText(u"Not written, or left for you to do:"_s);
    m_kept->setAccessibleName(u"Edits that stay in the workspace, and what is left to do"_s);
    m_kept->setReadOnly(true);
    m_kept->setMaximumHeight(m_kept->fontMetrics().lineSpacing() * 11 / 2);
    layOutAdditions();

    QFormLayout* top = widgets::form();
    top->addRow(u"Write into"_s, widgets::row({m_checkout, m_other}));
    QHBoxLayout* middle = widgets::row({m_additions, m_diff});
    middle->setStretch(0, 1);
    middle->setStretch(1, 3);
    auto* body = new QVBoxLayout;
    body->addLayout(top);
    body->addWidget(m_explanation);
    body->addWidget(m_error);
    body->addLayout(middle, 1);
    body->addWidget(m_keptTitle);
    body->addWidget(m_kept);
    body->addWidget(m_rulings);
    m_write = dialogs::finish(this, body, {});
    showPlan();
    resize(QSize(1180, 700).boundedTo(widgets::roomOnScreen(*this)));

    connect(m_checkout, &QComboBox::textActivated, &planner, &WriteBackPlanner::choose);
    connect(m_other, &QPushButton::clicked, this, [this] {
        dialogs::chooseFolder(this, u"Checkout or Team Folder to Write Into"_s,
                              [this](const QString& path) { m_planner.choose(path); });
    });
    connect(m_candidates, &QListWidget::itemChanged, this, &WriteBackDialog::chooseAdditions);
    connect(m_proposes, &QCheckBox::clicked, this, &WriteBackDialog::chooseAdditions);
    connect(&planner, &WriteBackPlanner::changed, this, &WriteBackDialog::showPlan);
    connect(&planner, &WriteBackPlanner::finished, this, [this] { QDialog::accept(); });
}

void WriteBackDialog::layOutAdditions()
{
    m_candidates->setObjectName(u"newFindings"_s);
    m_candidates->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_proposes->setObjectName(u"propose"_s);
    m_proposes->setToolTip(u"They go into data/findings/proposed, without an entry in the index."_s);
    QVBoxLayout* layout = widgets::stack(m_additions);
    layout->setSpacing(widgets::gap);
    layout->addWidget(widgets::labelFor(u"&Add your new findings:"_s, m_candidates));
    layout->addWidget(m_candidates, 1);
    layout->addWidget(m_proposes);
}

void WriteBackDialog::chooseAdditions()
{
    QStringList ids;
    for (int row = 0; row < m_candidates->count(); ++row) {
        if (const QListWidgetItem* item = m_candidates->item(row); item->checkState() == Qt::Checked) {
            ids << item->data(Qt::UserRole).toString();
        }
    }
    m_planner.add({ids, m_proposes->isChecked()});
}

/// The rows are kept, so that a tick does not move the selection.
void WriteBackDialog::showCandidates(const WriteBack& plan)
{
    const QSignalBlocker blocker(m_candidates);
    while (m_candidates->count() > plan.candidates.size()) {
        delete m_candidates->takeItem(m_candidates->count() - 1);
    }
    for (int row = 0; const WriteBack::Candidate& candidate : plan.candidates) {
        QListWidgetItem* item =
            row < m_candidates->count() ? m_candidates->item(row) : new QListWidgetItem(m_candidates);
        item->setText(candidate.title == candidate.id ? candidate.id : candidate.id + u": "_s + candidate.title);
        item->setData(Qt::UserRole, candidate.id);
        item->setCheckState(candidate.isChosen ? Qt::Checked : Qt::Unchecked);
        ++row;
    }
    m_additions->setHidden(plan.candidates.isEmpty());
    m_proposes->setHidden(plan.isTeamFolder);
    m_proposes->setChecked(m_planner.additions().proposes);
}

void WriteBackDialog::showPlan()
{
    const Result<WriteBack>& result = m_planner.plan();
    const WriteBack plan = result.value_or(WriteBack());
    const bool hasFolder = !m_planner.checkout().isEmpty();
    widgets::showChoice(m_checkout, m_planner.checkouts(), m_planner.checkout());
    m_other->setText(hasFolder ? u"Another &folder…"_s : u"Choose a team &folder…"_s);
    m_write->setEnabled(!m_planner.isPlanning() && !plan.files.isEmpty());
    if (m_planner.isPlanning() && !plan.root.isEmpty()) {
        return; // The last plan stays on show until the next is ready.
    }
    m_explanation->setText(
        hasFolder
            ? changesOf(plan) + u"Commit and push with git afterwards. Colleagues pull, and then refresh."_s
            : u"This workspace follows no checkout. To share your own findings, choose a team folder: any folder in a "
              "git repository, even an empty one. Faultline writes their programs, decisions and runs there as "
              "plain files. Colleagues pull, and import that folder."_s);
    m_error->setText({});
    m_error->addText(result ? plan.refused.join(u'\n') : result.error().message);
    showCandidates(plan);
    const QString nothing = plan.candidates.isEmpty()
                                ? u"No edit is waiting to be written into this folder."_s
                                : u"Tick a new finding on the left to add it. No other edit is waiting."_s;
    m_diff->setPlaceholderText(plan.root.isEmpty() ? QString() : nothing);
    m_diff->setText(plan.diff().remove(u'\r'), u"Diff"_s);
    const QStringList remarks = plan.kept + plan.advice;
    m_kept->setPlainText(remarks.join(u'\n'));
    m_kept->setHidden(remarks.isEmpty());
    m_keptTitle->setHidden(remarks.isEmpty());
    m_rulings->showCommands(plan.rulings);
    m_write->setText(u"Write "_s + counted(plan.files.size(), u"file"));
}

void WriteBackDialog::accept()
{
    m_write->setEnabled(false);
    m_planner.write();
}

} // namespace faultline
