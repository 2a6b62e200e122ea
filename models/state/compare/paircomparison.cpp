#include "models/state/compare/paircomparison.h"

#include "models/domain/check/excerpt.h"
#include "models/items/displaytext.h"
#include "models/items/tables.h"
#include "models/state/compare/comparisonloader.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

/// Returns the two newest releases of the family that has the most releases.
Pairing likelyPairing(const QList<Toolchain>& toolchains)
{
    Pairing best{toolchains.value(0), toolchains.value(toolchains.size() - 1)};
    qsizetype most = 1;
    for (qsizetype index = 0, run = 0; index < toolchains.size(); ++index) {
        run = index > 0 && toolchains[index - 1].family == toolchains[index].family ? run + 1 : 1;
        if (run > most) {
            most = run;
            best = {toolchains[index - 1], toolchains[index]};
        }
    }
    return best;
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

Result<DifferenceTexts> textsOf(Workspace& workspace, const Comparison& comparison, const Difference& pair,
                                const CellKey& older, const CellKey& newer)
{
    if (pair.packedMatrix >= 0) {
        return workspace.finding(comparison.idOf(pair)).transform([&](const FindingPtr& finding) {
            SourceFile program = finding->program.files.value(0);
            for (const SourceFile& file : finding->program.files.mid(1)) {
                program.text += u'\n' + file.text;
            }
            return DifferenceTexts{
                .before = outputAt(*finding, older), .after = outputAt(*finding, newer), .program = program};
        });
    }
    if (pair.test < 0) {
        return DifferenceTexts();
    }
    const SuiteResults& results = *comparison.comparisonData.results;
    const auto logAt = [&](const CellKey& cellKey) {
        const SuiteResults::Attempt* attempt = results.latest(pair.test, results.columns.indexOf(cellKey));
        TestLog log = attempt ? workspace.logOf(attempt->id).value_or(TestLog()) : TestLog();
        log.output = u"(%1)\n"_s.arg(attempt ? labelOf(attempt->outcome) : reasons::notRun) +
                     QString::fromUtf8(endsOf(log.output.toUtf8()));
        return log;
    };
    const TestLog before = logAt(older);
    const TestLog after = logAt(newer);
    return DifferenceTexts{.before = before.output,
                           .after = after.output,
                           .program = {comparison.idOf(pair).section(u' ', 0, 0),
                                       after.program.isEmpty() ? before.program : after.program}};
}

} // namespace

PairComparison::PairComparison(WorkspaceThread& thread, const ComparisonLoader& loader)
    : m_thread(thread), m_loader(loader)
{
    // Half of another workspace's pair could make a pair that runs backwards.
    connect(&thread, &WorkspaceThread::leaving, this, [this] {
        m_pairing = {};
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
    // A lone toolchain is paired with itself. That was no choice of the user's, so it ends when a second one arrives.
    const bool wasAlone = std::exchange(m_toolchains, m_loader.data().toolchains()).size() == 1;
    Pairing next = wasAlone && m_pairing.oldTarget.isEmpty() ? Pairing() : m_pairing;
    if (m_wanted && m_toolchains.contains(m_wanted->newer)) {
        next = {m_wanted->older, m_wanted->newer};
        m_wanted.reset();
        m_filter.reset();
    }
    setPairing(next);
}

void PairComparison::setPairing(const Pairing& pairing)
{
    const Pairing likely = likelyPairing(m_toolchains);
    Pairing next{m_toolchains.contains(pairing.older) ? pairing.older : likely.older,
                 m_toolchains.contains(pairing.newer) ? pairing.newer : likely.newer};
    if (!pairing.oldTarget.isEmpty() && targetsOf(next.older).contains(pairing.oldTarget)) {
        const QStringList targets = targetsOf(next.newer);
        next.oldTarget = pairing.oldTarget;
        next.newTarget = targets.contains(pairing.newTarget)
                             ? pairing.newTarget
                             : targets.value(targets.indexOf(pairing.oldTarget), targets.value(0));
    }
    m_pairing = next;
    emit choicesChanged();
    m_thread.work(
        [data = m_loader.data(), next] { return std::make_shared<const Comparison>(Comparison::of(data, next)); }, this,
        [this](const std::shared_ptr<const Comparison>& result) {
            m_comparison = result;
            emit compared();
        });
}

void PairComparison::setFilter(std::optional<Change> filter)
{
    m_filter = filter;
    emit compared();
}

/// Returns the index of the difference in the table's first row. The differences are sorted by their kind of change.
qsizetype PairComparison::firstListed() const
{
    const QList<Difference>& all = m_comparison->differences;
    return m_filter ? std::ranges::lower_bound(all, *m_filter, {}, &Difference::change) - all.begin() : 0;
}

Table PairComparison::table() const
{
    return tables::comparison(m_comparison, firstListed(),
                              m_filter ? m_comparison->count(*m_filter) : m_comparison->differences.size());
}

QString PairComparison::advice() const
{
    const bool noneComparable = m_comparison->count(Change::NotComparable) == m_comparison->differences.size();
    return noneComparable && m_pairing.oldTarget.isEmpty()
               ? u"They share no result on one target. Pair two targets above."_s
               : QString();
}

QString PairComparison::findingAt(int row) const
{
    const Difference pair = m_comparison->differences.value(firstListed() + row);
    return row >= 0 && pair.packedMatrix >= 0 ? m_comparison->idOf(pair) : QString();
}

void PairComparison::readTexts(int row, QObject* context, std::function<void(const DifferenceTexts&)> handler)
{
    const Difference pair = row < 0 ? Difference() : m_comparison->differences.value(firstListed() + row);
    const CellKey older{m_comparison->pairing.older, pair.oldTarget};
    const CellKey newer{m_comparison->pairing.newer, pair.newTarget};
    m_thread.read([=, compared = m_comparison](
                      Workspace& workspace) { return textsOf(workspace, *compared, pair, older, newer); },
                  context,
                  [=, handler = std::move(handler)](const Result<DifferenceTexts>& read) {
                      DifferenceTexts texts = read.value_or(DifferenceTexts());
                      if (row >= 0) {
                          texts.oldTitle = older.label();
                          texts.newTitle = newer.label();
                      }
                      handler(texts);
                  });
}

bool PairComparison::hasMissingRuns() const
{
    return std::ranges::any_of(m_comparison->differences, [](const Difference& pair) {
        return pair.change == Change::NotComparable && pair.packedMatrix >= 0;
    });
}

BatchScope PairComparison::missingRuns() const
{
    const QMap<QString, QList<CellKey>> cells = m_comparison->unsettled();
    return {counted(cells.size(), u"finding"), cells.keys(),
            [cells](const Finding& finding, const QList<Machine>&) { return cells[finding.id()]; }};
}

} // namespace faultline
