#include "views/entry/pointingdialog.h"

#include "models/state/editor.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/entry/checkfields.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QTabBar>
#include <QTreeWidget>

namespace faultline {

namespace {

enum RunColumn { WhereColumn, ClassColumn, EndingColumn };
constexpr int buildLogTab = 1;

QColor colorOfClass(RunClass runClass)
{
    const Colors& colors = Theme::colors();
    if (runClass == RunClass::Pass) {
        return colors.good;
    }
    return showsSymptom(runClass) || runClass == RunClass::Other ? colors.failure : colors.muted;
}

} // namespace

PointingDialog::PointingDialog(Editor& editor, ShownPtr shown, const FindingPtr& finding,
                               const std::optional<CellKey>& cellKey, QWidget* parent)
    : QDialog(parent),
      m_editor(editor),
      m_shown(std::move(shown)),
      m_preview(finding),
      m_error(new Banner(u"pointingError"_s, Tone::Failure)),
      m_runs(new QTreeWidget),
      m_streams(new QTabBar),
      m_output(widgets::textField(u"pointingOutput"_s, u"It printed nothing."_s)),
      m_tolerance(widgets::lineField(u"tolerance"_s, u"exactly, or 1e-6, or 0.1%"_s)),
      m_anyOrder(new QCheckBox(u"Lines may come in &any order"_s)),
      m_check(new CheckFields)
{
    setObjectName(u"pointing"_s);
    setWindowTitle(u"Point at the Output"_s);
    m_runs->setObjectName(u"pointingRuns"_s);
    m_runs->setAccessibleName(u"Runs"_s);
    m_runs->setHeaderLabels({u"Run"_s, u"With these rules"_s, u"Ending"_s});
    m_runs->setRootIsDecorated(false);
    m_runs->setUniformRowHeights(true);
    for (const Run& run : m_preview.runs()) {
        new QTreeWidgetItem(
            m_runs, {run.cellKey.label(), QString(), run.id.isEmpty() ? u"reported"_s : run.observation.ending()});
    }

    auto* right = new QWidget;
    QVBoxLayout* column = widgets::stack(right);
    column->setContentsMargins(widgets::margin, 0, 0, 0);
    column->setSpacing(widgets::margin);
    column->addWidget(m_runs, 1);
    column->addWidget(m_check);
    auto* body = new QVBoxLayout;
    body->addWidget(m_error);
    body->addWidget(widgets::columns({makeOutputPane(), right}, {1, 1}), 1);
    dialogs::finish(this, body, u"Save the Rules"_s);
    dialogs::introduce(
        this,
        u"Show Faultline which output is correct and which is the bug. It writes the pass and fail rules from that."_s);
    resize(1120, 620);

    connect(m_runs, &QTreeWidget::currentItemChanged, this, &PointingDialog::showRun);
    connect(m_streams, &QTabBar::currentChanged, this, &PointingDialog::showOutput);
    connect(m_check, &CheckFields::changed, this, &PointingDialog::showClasses);
    m_check->setCheck(finding->values.check, m_preview.lastStep());
    m_runs->setCurrentItem(m_runs->topLevelItem(int(m_preview.indexFor(cellKey))));
    m_output->setFocus();
}

QWidget* PointingDialog::makeOutputPane()
{
    using enum CheckPreview::Meaning;
    const auto pointer = [this](const QString& name, const QString& text, CheckPreview::Meaning meaning,
                                const QString& tip, const QString& role = {}) {
        QPushButton* button = widgets::button(name, text, role);
        button->setToolTip(tip);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, meaning] { point(meaning); });
        return button;
    };
    m_streams->setObjectName(u"pointingStreams"_s);
    m_streams->setExpanding(false);
    m_streams->addTab(u"Output"_s);
    m_streams->addTab(u"Compiler's messages"_s);
    m_output->setAccessibleName(u"The run's output"_s);
    m_output->setReadOnly(true);
    m_output->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_output->setFont(Theme::codeFont());
    m_tolerance->setAccessibleName(u"Tolerance for the right numbers"_s);
    m_anyOrder->setObjectName(u"anyOrder"_s);
    m_anyOrder->setToolTip(u"Threads print in any order. This applies to a whole output that is taken as right."_s);
    QLabel* within = widgets::label({}, u"muted"_s);
    within->setText(u"Right numbers must match"_s);

    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->setSpacing(widgets::gap);
    layout->addWidget(
        widgets::hint(u"Choose a run on the right. Select the text that matters, or nothing to mean the run "
                      "as a whole. Then say what it is."_s));
    layout->addWidget(m_streams);
    layout->addWidget(m_output, 1);
    layout->addLayout(widgets::row(
        {pointer(u"pointBug"_s, u"This is the &bug"_s, Bug, u"Runs that print this show the bug"_s),
         pointer(u"pointRight"_s, u"This is &right"_s, Right, u"Runs that print this are correct"_s),
         pointer(u"pointWhole"_s, u"Take this compiler's &output as right"_s, WholeOutputRight,
                 u"Correct runs print the same, apart from spacing and numbers that vary between this cell's runs"_s),
         nullptr}));
    layout->addLayout(widgets::row({within, m_tolerance, m_anyOrder}));
    layout->addLayout(widgets::row({pointer(u"pointSlow"_s, u"This is too &slow"_s, Slow,
                                            u"Select a measured number with the words before it"_s, u"link"_s),
                                    pointer(u"pointRefused"_s, u"The compiler should re&fuse this program"_s,
                                            ShouldBeRefused, u"The program is invalid"_s, u"link"_s),
                                    nullptr}));
    return pane;
}

qsizetype PointingDialog::currentRun() const
{
    return std::max(0, m_runs->currentIndex().row());
}

void PointingDialog::showRun()
{
    const Observation seen = m_preview.runs().value(currentRun()).observation;
    const bool hasOwnLog = !seen.buildLog.trimmed().isEmpty() && seen.buildLog != seen.body() && seen.wasBuilt();
    m_streams->setTabEnabled(buildLogTab, hasOwnLog);
    m_streams->setCurrentIndex(hasOwnLog && seen.output.trimmed().isEmpty() ? buildLogTab : 0);
    showOutput();
}

void PointingDialog::showOutput()
{
    const Observation seen = m_preview.runs().value(currentRun()).observation;
    m_output->setPlainText(m_streams->currentIndex() == buildLogTab ? seen.buildLog : seen.body());
}

void PointingDialog::showClasses()
{
    for (int row = 0; const RunClass runClass : m_preview.classesUnder(m_check->check())) {
        QTreeWidgetItem* item = m_runs->topLevelItem(row++);
        item->setText(ClassColumn, runClass == RunClass::Reproduces ? u"shows the bug"_s : labelOf(runClass));
        item->setForeground(ClassColumn, colorOfClass(runClass));
    }
    m_runs->header()->resizeSections(QHeaderView::ResizeToContents);
}

void PointingDialog::point(CheckPreview::Meaning meaning)
{
    const pointing::Selection selection{m_output->textCursor().selectedText().replace(QChar::ParagraphSeparator, u'\n'),
                                        m_streams->currentIndex() == buildLogTab, m_tolerance->text(),
                                        m_anyOrder->isChecked()};
    const Result<Check> check = m_preview.pointAt(m_check->check(), currentRun(), meaning, selection);
    m_error->setText(check ? QString() : check.error().message);
    if (check) {
        m_check->setCheck(*check, m_preview.lastStep());
    }
}

void PointingDialog::accept()
{
    const Check check = m_check->check();
    m_editor.editAsShown({m_shown}, edits::setPatterns(check.expect, check.symptoms), this,
                         [this](const EditOutcome& outcome) {
                             if (outcome.result) {
                                 QDialog::accept();
                             } else {
                                 m_error->setText(outcome.result.error().message);
                             }
                         });
}

} // namespace faultline
