#include "models/state/compare/paircomparison.h"

#include "models/domain/check/excerpt.h"
#include "models/items/displaytext.h"
#include "models/items/tables.h"
#include "models/state/compare/comparisonloader.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

QList<int> rowsThatPass(const Comparison& comparison, const PairComparison::Filter& filter)
{
    const QStringList words = filter.search.split(u' ', Qt::SkipEmptyParts);
    QList<int> rows;
    for (int index = 0; index < comparison.rows.size(); ++index) {
        const Comparison::Row& row = comparison.rows[index];
        if (row.isApart == filter.apart && row.change == filter.change.value_or(row.change) &&
            comparison.matches(row, words)) {
            rows << index;
        }
    }
    return rows;
}

QString outputAt(const Finding& finding, const CellKey& cellKey)
{
    const Cell* cell = finding.matrix.find(cellKey);
    if (!cell) {
        return u"(not run)"_s;
    }
    if (cell->observation && cell->basis != Basis::ReportedCell) {
        return cell->observation->whole();
    }
    return cell->message.isEmpty() ? u"(%1)"_s.arg(displaytext::state(*cell, finding.kind)) : cell->message;
}

Result<DifferenceTexts> textsOf(Workspace& workspace, const Comparison& comparison, const Comparison::Row& row)
{
    const Difference& pair = comparison.leadOf(row);
    const CellKey older{comparison.pairing.older, comparison.targets[pair.targets].older};
    const CellKey newer{comparison.pairing.newer, comparison.targets[pair.targets].newer};
    const QString oldTitle = comparison.pairing.hasOlder() ? older.label() : u"Nothing earlier"_s;
    if (row.test < 0) {
        return workspace.finding(comparison.idOf(row)).transform([&](const FindingPtr& finding) {
            SourceFile program = finding->program.files.value(0);
            for (const SourceFile& file : finding->program.files.mid(1)) {
                program.text += u'\n' + file.text;
            }
            return DifferenceTexts{oldTitle, newer.label(), outputAt(*finding, older), outputAt(*finding, newer),
                                   program};
        });
    }
    const auto logAt = [&](const SuiteResults::Attempt* attempt) {
        TestLog log = attempt ? workspace.logOf(attempt->id).value_or(TestLog()) : TestLog();
        log.output = u"(%1)\n"_s.arg(attempt ? labelOf(attempt->outcome) : reasons::notRun) +
                     QString::fromUtf8(endsOf(log.output.toUtf8()));
        return log;
    };
    const TestLog before = logAt(comparison.attemptBefore(row, pair));
    const TestLog after = logAt(comparison.attemptAfter(row, pair));
    return DifferenceTexts{
        oldTitle,
        newer.label(),
        before.output,
        after.output,
        {comparison.idOf(row).section(u' ', 0, 0), after.program.isEmpty() ? before.program : after.program}};
}

} // namespace

PairComparison::PairComparison(WorkspaceThread& thread, const ComparisonLoader& loader)
    : m_thread(thread), m_loader(loader)
{
    connect(&thread, &WorkspaceThread::leaving, this, [this] {
        m_isChosen = false;
        m_filter = {};
        m_wanted.reset();
    });
    connect(&loader, &ComparisonLoader::loaded, this, &PairComparison::follow);
    connect(&loader, &ComparisonLoader::releaseChecked, this, [this](const Pairing& wanted) { m_wanted = wanted; });
}

QStringList PairComparison::targetsOf(const Toolchain& toolchain) const
{
    return m_loader.data().targetsOf(toolchain);
}

void PairComparison::follow()
{
    m_toolchains = m_loader.data().toolchains();
    if (m_wanted && m_toolchains.contains(m_wanted->newer)) {
        const Pairing wanted = *m_wanted;
        m_wanted.reset();
        m_filter = {};
        setPairing({wanted.older == wanted.newer ? Toolchain() : wanted.older, wanted.newer});
    } else if (m_isChosen && m_toolchains.contains(m_pairing.newer)) {
        setPairing(Pairing(m_pairing));
    } else {
        const QList<Toolchain> tested = m_loader.data().testedToolchains();
        setPairing(likelyPairing(tested.isEmpty() ? m_toolchains : tested));
        m_isChosen = false;
    }
}

void PairComparison::setPairing(const Pairing& pairing)
{
    Pairing next{pairing.older, pairing.newer};
    // A toolchain is compared with itself only on two different targets.
    const QStringList own = next.older == next.newer ? targetsOf(next.newer) : QStringList();
    if (own.size() > 1) {
        next.oldTarget = own[0];
        next.newTarget = own[1];
    } else if (next.older == next.newer || !m_toolchains.contains(next.older)) {
        next.older = releaseBefore(next.newer, m_loader.data().testedToolchains());
    }
    if (!pairing.oldTarget.isEmpty() && targetsOf(next.older).contains(pairing.oldTarget)) {
        const QStringList targets = targetsOf(next.newer);
        next.oldTarget = pairing.oldTarget;
        next.newTarget = targets.contains(pairing.newTarget)
                             ? pairing.newTarget
                             : targets.value(targets.indexOf(pairing.oldTarget), targets.value(0));
    }
    if (next.older == next.newer && next.oldTarget == next.newTarget) {
        next.newTarget = own.value(own.value(0) == next.oldTarget ? 1 : 0);
    }
    m_pairing = next;
    m_isChosen = true;
    m_mustCompare = true;
    emit choicesChanged();
    update();
}

void PairComparison::setFilter(const Filter& filter)
{
    m_filter = filter;
    m_mustList = true;
    update();
}

void PairComparison::update()
{
    if (m_isWorking || (!m_mustCompare && !m_mustList)) {
        return;
    }
    m_isWorking = true;
    m_mustList = false;
    const ComparisonPtr known = std::exchange(m_mustCompare, false) ? nullptr : m_comparison;
    m_thread.workAside(
        [known, data = m_loader.data(), pairing = m_pairing, filter = m_filter] {
            const ComparisonPtr comparison =
                known ? known : std::make_shared<const Comparison>(Comparison::of(data, pairing));
            return std::pair(comparison, rowsThatPass(*comparison, filter));
        },
        this,
        [this](const std::pair<ComparisonPtr, QList<int>>& result) {
            m_isWorking = false;
            m_listed = result.second;
            if (std::exchange(m_comparison, result.first) != result.first) {
                emit compared();
            }
            emit listed();
            update();
        });
}

Table PairComparison::table() const
{
    return tables::comparison(m_comparison, m_listed);
}

QString PairComparison::advice() const
{
    if (!m_filter.search.trimmed().isEmpty()) {
        Count found;
        for (const int index : m_listed) {
            found += m_comparison->rows[index].count();
        }
        return u"Found %1."_s.arg(found.text());
    }
    const Pairing& pairing = m_comparison->pairing;
    if (!pairing.hasOlder()) {
        return u"%1: %2"_s.arg(pairing.newer.label(), m_comparison->tally.summary());
    }
    const bool noneComparable = std::ranges::all_of(
        m_comparison->differences, [](const Difference& pair) { return pair.change == Change::NotComparable; });
    return noneComparable && pairing.oldTarget.isEmpty()
               ? u"They share no result on one target. Rerun what is missing, or pair two targets above."_s
               : QString();
}

QString PairComparison::findingAt(int row) const
{
    const Comparison::Row listed = m_comparison->rows.value(m_listed.value(row, -1));
    return listed.packedMatrix >= 0 ? m_comparison->idOf(listed) : QString();
}

void PairComparison::readTexts(int row, QObject* context, std::function<void(const DifferenceTexts&)> handler)
{
    m_thread.read(
        [index = m_listed.value(row, -1), compared = m_comparison](Workspace& workspace) {
            return index < 0 ? DifferenceTexts() : textsOf(workspace, *compared, compared->rows[index]);
        },
        context,
        [handler = std::move(handler)](const Result<DifferenceTexts>& read) {
            handler(read.value_or(DifferenceTexts()));
        });
}

bool PairComparison::hasMissingRuns() const
{
    return !m_comparison->unsettled().isEmpty();
}

BatchScope PairComparison::missingRuns() const
{
    const QMap<QString, QList<CellKey>> cells = m_comparison->unsettled();
    return {counted(cells.size(), u"finding"), cells.keys(),
            [cells](const Finding& finding, const QList<Machine>&) { return cells[finding.id()]; }};
}

} // namespace faultline
