#include "views/machines/foundpane.h"

#include "models/jobs/discoverer.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/machines/entrytable.h"

#include <QMenu>
#include <QTreeWidget>

namespace faultline {
namespace {

void showTick(QTreeWidgetItem& item, bool ticked, bool canChange)
{
    item.setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
    item.setFlags(item.flags().setFlag(Qt::ItemIsUserCheckable, canChange));
}

QString entryText(const Install& entry)
{
    QStringList lines{u"For %1:"_s.arg(entry.targets.value_or(QStringList()).join(u", "_s))};
    lines << nonBlankLines(entry.setup);
    for (const QString& flags : entry.flags) {
        for (const QString& compiler : entry.compilers) {
            lines << compiler + u' ' + flags;
        }
    }
    return lines.join(u"\n    "_s);
}

} // namespace

FoundPane::FoundPane(Discoverer& discoverer, QWidget* parent)
    : QWidget(parent),
      m_discoverer(discoverer),
      m_targets(plainTable(u"foundTargets"_s, {u"Target"_s, u"Found"_s})),
      m_addGpu(widgets::button(u"addGpu"_s, u"Add a GPU"_s, u"menu"_s)),
      m_askNode(widgets::button(u"askNode"_s, u"Ask a node"_s, u"link"_s)),
      m_count(widgets::label(u"foundCount"_s, u"muted"_s)),
      m_compilers(plainTable(u"foundCompilers"_s, {u"Compiler"_s, u"Found"_s, u"Note"_s, u"Result"_s, u"Why"_s})),
      m_detail(
          widgets::textField(u"foundDetail"_s, u"Select a compiler to see its commands, and why a probe failed."_s))
{
    m_targets->setAccessibleName(u"Targets that were found"_s);
    m_compilers->setAccessibleName(u"Compilers that were found"_s);
    m_detail->setAccessibleName(u"The selected compiler"_s);
    m_detail->setReadOnly(true);
    m_detail->setFont(Theme::codeFont());
    m_askNode->setToolTip(u"Runs one tiny job in the queue, which lists the GPUs of its node"_s);
    widgets::adviseWhenEmpty(m_compilers, u"No compiler was found. If the host needs a set-up first, give it above."_s);
    auto* gpus = new QMenu(this);
    for (const GpuKind& gpu : knownGpus()) {
        gpus->addAction(u"%1 (%2)"_s.arg(gpu.model, gpu.arch), this, [this, gpu] {
            m_discoverer.discovery()->addGpu(gpu, u"added by you"_s);
            emit ticked();
        });
    }
    // The two headings are equally tall, so that the tables below them line up.
    m_count->setMinimumHeight(m_addGpu->sizeHint().height());
    auto* left = new QVBoxLayout;
    left->addLayout(widgets::row({widgets::heading(u"Targets"_s), m_addGpu, m_askNode, nullptr}));
    left->addWidget(m_targets);
    auto* right = new QVBoxLayout;
    right->addLayout(widgets::row({widgets::heading(u"Compilers"_s), m_count, nullptr}));
    right->addWidget(m_compilers, 3);
    right->addWidget(m_detail, 2);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(widgets::margin);
    layout->addLayout(left, 3);
    layout->addLayout(right, 7);

    connect(m_addGpu, &QPushButton::clicked, this,
            [=, this] { gpus->popup(m_addGpu->mapToGlobal(m_addGpu->rect().bottomLeft())); });
    connect(m_askNode, &QPushButton::clicked, &discoverer, &Discoverer::askNode);
    connect(m_targets, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        m_discoverer.discovery()->tickTarget(m_targets->indexFromItem(item).row(), item->checkState(0) == Qt::Checked);
        emit ticked();
    });
    connect(m_compilers, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        m_discoverer.discovery()->tickCandidate(m_compilers->indexFromItem(item).row(),
                                                item->checkState(0) == Qt::Checked);
        emit ticked();
    });
    connect(m_compilers, &QTreeWidget::currentItemChanged, this, &FoundPane::showDetail);
}

void FoundPane::refresh()
{
    m_addGpu->setEnabled(!m_discoverer.isBusy());
    m_askNode->setEnabled(!m_discoverer.isBusy());
    m_askNode->setVisible(m_discoverer.discovery()->machine().scheduler != SchedulerKind::Direct);
    showTargets();
    showCompilers();
    showDetail();
}

void FoundPane::showTargets()
{
    const QList<Discovery::TargetChoice>& choices = m_discoverer.discovery()->targets();
    const QSignalBlocker quiet(m_targets);
    QList<QStringList> rows;
    for (const Discovery::TargetChoice& choice : choices) {
        rows << QStringList{choice.target.name, choice.origin};
    }
    fillTable(*m_targets, rows);
    for (int row = 0; row < choices.size(); ++row) {
        showTick(*m_targets->topLevelItem(row), choices[row].isTicked, !m_discoverer.isBusy());
    }
}

void FoundPane::showCompilers()
{
    const Discovery& found = *m_discoverer.discovery();
    const QList<Candidate>& candidates = found.candidates();
    const QSignalBlocker quiet(m_compilers);
    QList<QStringList> rows;
    for (const Candidate& candidate : candidates) {
        const bool isIdle = candidate.results.isEmpty() && found.entriesOf(candidate).isEmpty();
        rows << QStringList{candidate.toolchain.label(), candidate.origin(), candidate.note(),
                            isIdle ? u"builds for no ticked target"_s : candidate.outcome(),
                            candidate.failures().value(0)};
    }
    fillTable(*m_compilers, rows);
    for (int row = 0; row < candidates.size(); ++row) {
        const Candidate& candidate = candidates[row];
        QTreeWidgetItem& item = *m_compilers->topLevelItem(row);
        showTick(item, candidate.isTicked, !m_discoverer.isBusy());
        const Tone tone = candidate.results.isEmpty()            ? Tone::Quiet
                          : candidate.workingEntries().isEmpty() ? Tone::Failure
                          : candidate.failures().isEmpty()       ? Tone::Good
                                                                 : Tone::Warning;
        item.setForeground(3, Theme::colorOf(tone));
    }
    const qsizetype fresh = std::ranges::count_if(candidates, &Candidate::isNew);
    m_count->setText(
        u"%1 found%2"_s.arg(QString::number(candidates.size()), fresh > 0 ? u", %1 new since last time"_s.arg(fresh)
                                                                : found.hasLastTime() ? u", none new since last time"_s
                                                                                      : QString()));
}

void FoundPane::showDetail()
{
    const Discovery* found = m_discoverer.discovery();
    const int row = m_compilers->currentIndex().row();
    QStringList parts;
    if (found && row >= 0 && row < found->candidates().size()) {
        parts = found->candidates()[row].failures();
        std::ranges::transform(found->entriesOf(found->candidates()[row]), std::back_inserter(parts), entryText);
    }
    if (const QString text = parts.join(u'\n'); text != m_detail->toPlainText()) {
        m_detail->setPlainText(text);
    }
}

} // namespace faultline
